"""`recess serve`, `recess console`, `recess backup`, `recess restore` and `recess copy`."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from adapters.storage import sqlite_backup
from adapters.storage.sqlite import SqliteStore
from bot.ops.interpreter import loading, tune
from bot.ops.logs import start_logging
from bot.ops.settings import load_settings
from bot.ops.storage import copy_to_postgres, open_store, sqlite_path_of
from engine.messages import msg, plural


def serve() -> None:
    """Run every platform that has tokens; with none, the browser room."""
    tune()
    with loading():
        from bot import app

    settings = load_settings()
    start_logging(settings.secrets)
    with suppress(KeyboardInterrupt):
        asyncio.run(app.serve(settings))


def console(
    db: Annotated[str | None, typer.Option(help=msg("The database, in place of RECESS_DB."))] = None,
    seed: Annotated[int | None, typer.Option(help=msg("Make the dice and shuffles repeatable."))] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help=msg("Read and write one JSON object a line."))
    ] = False,
) -> None:
    """Play in a terminal: `ana: /roll`."""
    tune()
    from bot.console import Console, converse
    from bot.features import REGISTRY
    from bot.pages.commands import PUBLIC_URL

    settings = load_settings()
    if db:
        settings = settings.model_copy(update={"recess_db": db})
    registry = REGISTRY.adding(PUBLIC_URL, settings.recess_web_url)
    start_logging(settings.secrets)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with asyncio.Runner() as runner:
        store = runner.run(open_store(settings))
        if isinstance(store, SqliteStore):
            store.may_block = True  # it answers one line at a time
        try:
            with suppress(KeyboardInterrupt):
                converse(runner, runner.run(Console.open(store, seed, registry=registry)), as_json=as_json)
        finally:
            runner.run(store.close())


def backup(file: Annotated[Path, typer.Argument(help=msg("The new file to make."))]) -> None:
    """Make a consistent copy of the SQLite database, even while the bot runs."""
    path = sqlite_path_of(load_settings(), instead=msg("Back it up with pg_dump."))
    with sigterm_as_interrupt():
        sqlite_backup.back_up(path, file)
    typer.echo(msg("Copied {database} to {file}.", database=path, file=file))


def restore(file: Annotated[Path, typer.Argument(help=msg("A file that `recess backup` made."))]) -> None:
    """Check a backup and put it in the SQLite database's place. Stop the bot first."""
    path = sqlite_path_of(load_settings(), instead=msg("Restore it with pg_restore or psql."))
    with sigterm_as_interrupt():
        replaced = sqlite_backup.restore(file, path)
    typer.echo(msg("Restored {database} from {file}.", database=path, file=file))
    if replaced:
        typer.echo(
            msg("The database that it replaced is now {file}. Delete that once you are sure.", file=replaced)
        )


@contextmanager
def sigterm_as_interrupt() -> Iterator[None]:
    """Treat SIGTERM as Ctrl-C, so that whatever is unfinished is cleaned up."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def copy(
    file: Annotated[Path, typer.Argument(help=msg("The SQLite database, which no bot may be using."))],
) -> None:
    """Copy a SQLite database into the empty PostgreSQL database that RECESS_DB names."""
    rows = asyncio.run(copy_to_postgres(file, load_settings()))
    typer.echo(
        plural(
            "Copied {count:,} rows from {file} into PostgreSQL. The games carry on from where they were.",
            "Copied {count:,} rows from {file} into PostgreSQL. The games carry on from where they were.",
            rows,
            file=file,
        )
    )
