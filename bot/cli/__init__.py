"""The `recess` command. Each subcommand imports what it needs when it runs, so that starting stays quick."""

import sys
from io import TextIOWrapper

import typer

from adapters.chat import CannotStart
from adapters.storage.store import CannotOpen, Unavailable
from bot.cli import questions, running, setting_up, simulate
from engine.messages import msg
from engine.refusals import Refusal

app = typer.Typer(
    help=msg("Classroom tabletop games for Discord, Slack and the browser."),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, tokens among them
)
for command in (
    running.serve,
    running.console,
    setting_up.setup,
    setting_up.doctor,
    simulate.simulate,
    running.backup,
    running.restore,
    running.copy,
):
    app.command()(command)
app.add_typer(questions.app, name="questions")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal with no emoji gets question marks, not a crash
    try:
        app()
    except (CannotStart, CannotOpen, Refusal) as error:
        sys.exit(str(error))
    except Unavailable as error:
        sys.exit(
            msg(
                "The database cannot be used just now ({reason}). Check its disk or server, then try again.",
                reason=str(error),
            )
        )
