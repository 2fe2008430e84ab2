"""`recess questions check` and `recess questions mark`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.words import count

if TYPE_CHECKING:
    from adapters.question_files import Reading

app = typer.Typer(help="Try question files and marking, with no bot running.", no_args_is_help=True)


@app.command()
def check(
    file: Path,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    ask: Annotated[
        Literal["term", "definition"] | None, typer.Option(help="The side of a card to show.")
    ] = None,
    keys: Annotated[
        Literal["positions", "text"] | None, typer.Option(help="What a key that is a number is.")
    ] = None,
) -> None:
    """Show what would be imported. Exit 1 if nothing would be."""
    from adapters.question_files import MAX_BYTES, Reading, Skipped, UnreadableFile, read

    try:
        with file.open("rb") as opened:
            reading = read(opened.read(MAX_BYTES + 1), file.name, ask=ask, keys=keys)
    except (OSError, UnreadableFile) as error:
        reason = (
            f"Cannot read {file}: {error.strerror}. Check the path."
            if isinstance(error, OSError)
            else str(error)
        )
        typer.echo(reason, err=True)
        if as_json:
            typer.echo(_as_json(Reading("unknown", (), (Skipped("file", reason),), ())))
        raise typer.Exit(1) from None
    typer.echo(_as_json(reading) if as_json else _report(reading))
    raise typer.Exit(not reading.questions)


def _as_json(reading: "Reading") -> str:
    return json.dumps(
        {
            "format": reading.format,
            "questions": [question.model_dump(mode="json") for question in reading.questions],
            "skipped": [{"where": skip.where, "reason": skip.reason} for skip in reading.skipped],
            "notes": reading.notes,
        }
    )


def _report(reading: "Reading") -> str:
    rows = []
    for number, question in enumerate(reading.questions, 1):
        rows.append(f"{number}. ({question.kind}) {question.prompt}")
        rows += [f"   right: {' | '.join(question.correct)}"]
        rows += [f"   wrong: {' | '.join(question.wrong)}"] if question.wrong else []
    rows += (f"{skip.where} skipped: {skip.reason}" for skip in reading.skipped)
    found = count(len(reading.questions), "question")
    total = f"{reading.format}: {found} to import, {len(reading.skipped)} skipped."
    return "\n".join([*rows, *reading.notes, total])


@app.command()
def mark(key: str, typed: str) -> None:
    """Say whether an answer would be accepted. Exit 1 if not. Put -- first if it starts with a minus."""
    from engine.questions.marking import mark_key

    verdict = mark_key(key, typed)
    typer.echo(f"{'Accepted' if verdict.right else 'Refused'}: {verdict.reason}")
    raise typer.Exit(not verdict.right)
