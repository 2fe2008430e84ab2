"""Turning a URL that was written for libpq, as hosting services hand them out, into asyncpg's arguments.

asyncpg sends any option that it does not know to the server as a setting, and the server then refuses the login.
"""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from adapters.storage.store import CannotOpen
from engine.messages import msg

# These only tune libpq's own socket. A dead connection is found here by the timeout on every call.
_NOT_NEEDED = (
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
    "fallback_application_name",
    "sslcompression",
)
# asyncpg has neither. A demand for protection must never be dropped in silence.
_UNSUPPORTED = ("channel_binding", "gssencmode")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


def connection_arguments(url: str, timeout: float) -> dict[str, Any]:
    """Give the arguments for `asyncpg.connect`, with `timeout` unless the URL sets one. Raises CannotOpen."""
    address, _, query = url.partition("?")
    # A question mark in a password also splits the URL here. The strict parse then raises ValueError.
    options = dict(parse_qsl(query, strict_parsing=bool(query)))
    for name in _NOT_NEEDED:
        options.pop(name, None)
    for name in _UNSUPPORTED:
        if options.pop(name, None) == "require":
            raise CannotOpen(
                msg(
                    "Recess's PostgreSQL driver cannot do {name}=require. Take that out of RECESS_DB, "
                    "and set sslmode=verify-full, which also proves who the server is.",
                    name=name,
                )
            )
    arguments: dict[str, Any] = {"timeout": _seconds(options.pop("connect_timeout", "0")) or timeout}
    if options.get("sslmode", "prefer") not in _SSL_MODES:
        raise CannotOpen(msg("The sslmode in RECESS_DB must be one of {modes}.", modes=", ".join(_SSL_MODES)))
    _check_files(options)
    if _trusts_the_system(options):
        arguments["ssl"] = _system_trust(options)
    elif options.get("sslmode") == "verify-ca" and not _has_own_authority(options):
        raise CannotOpen(
            msg(
                "With sslmode=verify-ca, RECESS_DB needs sslrootcert= and the path of the authority's "
                "certificate."
            )
        )
    arguments["dsn"] = f"{address}?{urlencode(options, quote_via=quote)}" if options else address
    return arguments


def _seconds(text: str) -> int:
    if not text.isdecimal():
        raise CannotOpen(msg("The connect_timeout in RECESS_DB must be a whole number of seconds."))
    return int(text)


def _check_files(options: dict[str, str]) -> None:
    for name in _FILES:
        file = options.get(name)
        if file and (name, file) != ("sslrootcert", "system") and not os.access(file, os.R_OK):
            raise CannotOpen(
                msg("The file that {name} names in RECESS_DB cannot be read. Check its path.", name=name)
            )


def _has_own_authority(options: dict[str, str]) -> bool:
    if "sslrootcert" in options or os.environ.get("PGSSLROOTCERT"):
        return True
    usual = (os.path.expanduser("~/.postgresql"), os.path.expandvars("%APPDATA%/postgresql"))  # noqa: PTH111 (never raises)
    return any(os.access(Path(folder, "root.crt"), os.R_OK) for folder in usual)


def _trusts_the_system(options: dict[str, str]) -> bool:
    if options.get("sslrootcert") == "system":
        return True
    return options.get("sslmode") == "verify-full" and not _has_own_authority(options)


def _system_trust(options: dict[str, str]) -> ssl.SSLContext:
    """Check the server's name and certificate as a browser would."""
    context = ssl.create_default_context()
    if "sslcert" in options:
        context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    if "sslcrl" in options:
        context.load_verify_locations(options["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    return context
