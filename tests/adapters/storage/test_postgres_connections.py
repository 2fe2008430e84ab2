"""URLs as hosting services write them, and connections that die without a word."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from adapters.storage import postgres as postgres_store
from adapters.storage.store import CannotOpen, Change, Fact, Unavailable
from tests.postgres import PASSWORD, open_database, run_sql

MOVE = Change("school", facts=[Fact("log", "a", "", 1, "roll")])


@pytest.fixture(autouse=True)
def _no_certificates_of_the_users(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)


@asynccontextmanager
async def relay_to(port):
    """Give a relay's port, and a function that makes its open connections drop everything from then on."""
    live, writers = set(), []

    async def pass_on(reader, writer, client):
        with suppress(OSError):
            while data := await reader.read(65536):
                if client in live:
                    writer.write(data)
        writer.close()

    async def relay(client_reader, client):
        server_reader, server = await asyncio.open_connection("127.0.0.1", port)
        live.add(client)
        writers.extend((client, server))
        await asyncio.gather(pass_on(client_reader, server, client), pass_on(server_reader, client, client))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], live.clear
        for writer in writers:
            writer.close()


@pytest.mark.parametrize("call", ["read", "commit"])
async def test_after_a_failover_only_one_call_times_out(postgres, postgres_url, monkeypatch, call):
    monkeypatch.setattr(postgres_store, "ANSWER_SECONDS", 2)
    async with relay_to(postgres.port) as (port, fail_over):
        store = await open_database(postgres_url.replace(f":{postgres.port}/", f":{port}/"))
        await asyncio.gather(*(store.commit(MOVE) for _ in range(10)))
        assert store._pool.get_idle_size() > 2
        fail_over()
        with pytest.raises(Unavailable):
            await (store.facts("school", "log") if call == "read" else store.commit(MOVE))
        await asyncio.gather(*(store.commit(MOVE) for _ in range(10)))
        assert len(await store.facts("school", "log")) == 20
        await store.close()


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10",
        "channel_binding=prefer&gssencmode=disable",
        "keepalives=1&keepalives_idle=30&application_name=school",
        "options=-c%20statement_timeout%3D5000",
    ],
)
async def test_the_usual_options_work(postgres_url, opened, options):
    store = await opened(f"{postgres_url}&{options}")
    await store.commit(MOVE)
    assert len(await store.facts("school", "log")) == 1


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("channel_binding=require", "cannot do channel_binding=require"),
        ("connect_timeout=soon", "whole number of seconds"),
        ("pgbouncer=true", "does not know one of the options"),
        ("sslmode=on", "must be one of"),
        ("sslmode=verify-full", "does not offer TLS"),
        ("sslmode=verify-ca", "needs sslrootcert"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "sslrootcert names in RECESS_DB cannot be read"),
        (f"sslmode=verify-full&sslrootcert={__file__}", "PEM files"),
    ],
    ids=lambda value: value[:40],
)
async def test_an_option_that_cannot_work_is_named(postgres_url, options, advice):
    with pytest.raises(CannotOpen, match=advice) as refusal:
        await open_database(postgres_url.replace("sslmode=disable", options))
    assert PASSWORD not in str(refusal.value)


@pytest.mark.linux
async def test_verify_full_trusts_a_named_authority_or_the_systems(postgres, postgres_url, monkeypatch):
    by_number = postgres_url.replace("disable", "verify-full")
    url = by_number.replace("127.0.0.1", "localhost")

    async def works(url):
        store = await open_database(url)
        await store.commit(MOVE)
        await store.close()

    with postgres.offering_tls() as certificate:
        await works(f"{url}&sslrootcert={certificate}")
        with pytest.raises(CannotOpen, match="certificate could not be verified"):
            await works(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await works(url)
        await works(f"{url}&sslrootcert=system")
        with pytest.raises(CannotOpen, match="use the host name that is on it"):
            await works(by_number)


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
async def test_first_starts_together_work_whatever_the_default_isolation(postgres_url, opened, level):
    ((name,),) = await run_sql(postgres_url, "SELECT current_database()")
    await run_sql(postgres_url, f"ALTER DATABASE {name} SET default_transaction_isolation = '{level}'")
    first, *_, last = await asyncio.gather(*(opened(postgres_url) for _ in range(4)))
    await first.commit(MOVE)
    assert len(await last.facts("school", "log")) == 1
