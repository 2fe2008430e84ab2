"""Reaching Discord through the proxy that HTTPS_PROXY names, except for the hosts in NO_PROXY.

discord.py reads neither variable, and takes only one proxy for all hosts. But the web API, the gateway and
downloads all get their connections from one connector, so that is where the proxy is chosen.
"""

from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from adapters.chat import CannotStart
from engine.messages import msg


class ProxyConnector(aiohttp.TCPConnector):
    """Chooses a proxy for each request. Raises CannotStart if the environment names one that cannot work."""

    def __init__(self) -> None:
        self._secure_proxy = _proxy_for("https")
        self._plain_proxy = _proxy_for("http")
        self._bypassed: dict[str, bool] = {}
        super().__init__(limit=0)

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        proxy = self._secure_proxy if req.is_ssl() else self._plain_proxy
        if proxy and not self._bypasses(req.url):
            req.update_proxy(proxy, None, None)
        return await super().connect(req, *args, **kwargs)

    def _bypasses(self, url: URL) -> bool:
        host = f"{url.host}:{url.port}"
        if host not in self._bypassed:  # macOS and Windows can be slow to say
            self._bypassed[host] = bool(proxy_bypass(host))
        return self._bypassed[host]


def _proxy_for(scheme: str) -> URL | None:
    address = getproxies().get(scheme)
    if not address:
        return None
    if "://" not in address:
        address = f"http://{address}"
    # The address may hold a password, so no message quotes it.
    try:
        proxy = URL(address)
    except ValueError:
        raise _bad_proxy(scheme) from None
    if proxy.scheme not in ("http", "https") or not proxy.host:
        raise _bad_proxy(scheme)
    return proxy


def _bad_proxy(scheme: str) -> CannotStart:
    setting = f"{scheme.upper()}_PROXY"
    return CannotStart(
        msg(
            "Recess cannot use the proxy in {setting}. Write it like http://proxy.example:8080.",
            setting=setting,
        )
    )
