"""`/questions import` and `/questions template`: from a teacher's file to a bank and a receipt."""

import asyncio
from functools import partial
from pathlib import PurePath
from typing import Any, get_args
from weakref import WeakKeyDictionary

from adapters import question_files
from adapters.chat import ChatError, File, Parameter, Reply, Upload
from adapters.question_files import MAX_BYTES, Ask, Keys, Reading, UnreadableFile
from adapters.question_files.limits import MEGABYTE, SPLIT_IT
from adapters.spreadsheet import csv_bytes
from adapters.worker import TooMuch, run_apart
from bot.commands.bank_screens import bank_screen, draw_question, undo_button
from bot.records import banks
from bot.records.documents import Shelved
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.questions.built_in import BUILT_IN
from engine.questions.model import Bank
from engine.refusals import IllegalMove
from engine.screen import Block, Button, Field, Form, Heading, Note, Screen, Text, lines, shorten
from engine.words import count

command = Section("questions")

READING_SECONDS = 60
SMALL_BYTES = 32 * 1024  # read sooner than a process starts
_ZIP = b"PK"  # which may hold far more than its size says
_PREVIEWED, _SKIPS_SHOWN, _NOTES_SHOWN = 3, 6, 3

_OPTIONS = (
    Parameter("name", "What to call the bank; the file's name unless you say"),
    Parameter("ask", "For flash cards, the side that pupils are shown", choices=get_args(Ask)),
    Parameter(
        "keys", "Whether an answer key of 2 is the second option or the text 2", choices=get_args(Keys)
    ),
    Parameter("accents", "strict: a typed answer needs its accents", choices=("loose", "strict")),
)

# A handler runs again after a conflict. Each reading lasts as long as its request's upload does.
_readings: WeakKeyDictionary[object, Reading] = WeakKeyDictionary()


@command(
    "import",
    "Make a bank from a spreadsheet, Kahoot, Quizlet, Moodle or other question file",
    Parameter("file", "The question file", "file"),
    *_OPTIONS,
    access="teacher",
)
async def import_file(call: Call) -> Reply:
    draft, upload, options = call.draft, call.request.upload, _options(call)
    if upload is None:
        return call.form(_form(options))
    wanted = options["name"] or banks.bank_name(PurePath(upload.name).stem) or "questions"
    name = f"my-{wanted}" if wanted in BUILT_IN else wanted
    await banks.check_room(draft, name)
    if upload.read not in _readings:
        _readings[upload.read] = await _read(upload, ask=options["ask"] or None, keys=options["keys"] or None)
    reading = _readings[upload.read]
    remarks, files = _remarks(reading)
    if not reading.questions:
        screen = Screen((Heading("Nothing was imported"), *remarks), (_TEMPLATE_BUTTON,))
        return call.private(screen, ok=False, files=files)
    old = await draft.get(Shelved, name)
    bank = Bank(name=name, questions=reading.questions, strict_accents=options["accents"] == "strict")
    await banks.shelve(draft, bank, shared=False)
    news = (
        Heading(f"{len(bank.questions):,} imported into {name}"),
        Text(_summary(reading, old, renamed_from=wanted if name != wanted else "")),
        *remarks,
        *(draw_question(n, q, width=100) for n, q in enumerate(bank.questions[:_PREVIEWED], 1)),
    )
    undo = [undo_button(old.revision)] if old else []
    return call.private(bank_screen(name, news, *undo, shared=False), files=files)


@command("template", "Get a spreadsheet to fill in with your own questions", access="teacher")
async def template(call: Call) -> Reply:
    advice = Text(
        "Open this in Excel or Sheets, and put your own questions in place of the examples, one to a row."
        " Leave the wrong answers empty for a question whose answer is typed. Then save it and import it."
    )
    return call.private(
        Screen((advice,), (IMPORT_BUTTON,)), files=[File("questions.csv", question_files.template())]
    )


IMPORT_BUTTON = Button(control("questions import"), "Import a file", tone="primary", opens_form=True)
_TEMPLATE_BUTTON = Button(control("questions template"), "Get a template")


def _options(call: Call) -> dict[str, str]:
    """Give the options that were typed, or that the form's id has carried from the command."""
    given = {p.name: call.arg(p.name) or call.aimed(place) for place, p in enumerate(_OPTIONS)}
    checked = {p.name: given[p.name] if given[p.name] in p.choices else "" for p in _OPTIONS}
    return checked | {"name": banks.bank_name(given["name"])}


def _form(options: dict[str, str]) -> Form:
    naming = Field("name", "Name of the bank (or the file's is used)", required=False, max_length=60)
    return Form(
        control("questions import", *options.values()),
        "Import questions",
        (Field("file", "Question file", "file"), *([] if options["name"] else [naming])),
        "Choose a question file: a spreadsheet, or an export from Kahoot, Quizlet, Blooket, Moodle and others.",
    )


async def _read(upload: Upload, **wishes: Any) -> Reading:
    if upload.size > MAX_BYTES:
        raise IllegalMove(f"That file is larger than {MAX_BYTES // MEGABYTE} MB. {SPLIT_IT}")
    try:
        data = await upload.read()
        job = partial(question_files.read, data, upload.name, **wishes)
        if len(data) <= SMALL_BYTES and not data.startswith(_ZIP):
            return await asyncio.to_thread(job)
        return await run_apart(job, READING_SECONDS)
    except (ChatError, UnreadableFile) as error:
        raise IllegalMove(f"Nothing was imported. {error}") from None
    except TooMuch:
        raise IllegalMove(f"Nothing was imported, as that file takes too long to read. {SPLIT_IT}") from None


def _summary(reading: Reading, old: Shelved | None, renamed_from: str) -> str:
    words = [f"Format: {reading.format}.", f"{len(reading.skipped) or 'None'} skipped."]
    if renamed_from:
        words.append(f"{renamed_from} is built in, so yours has a name of its own.")
    if old:
        words.append(f"This replaces the {count(old.size, 'question')} that the bank had.")
    if old and old.shared:
        words.append("It was open for practice, and is now closed until you open it again.")
    return " ".join(words)


def _remarks(reading: Reading) -> tuple[list[Block], list[File]]:
    """Show what was skipped or assumed, with all of it in a file if a message is too small."""
    skips = [shorten(f"{skip.where} skipped: {skip.reason}", 180) for skip in reading.skipped[:_SKIPS_SHOWN]]
    blocks: list[Block] = [lines(skips)] if skips else []
    blocks += (Text(shorten(note, 300)) for note in reading.notes[:_NOTES_SHOWN])
    if len(reading.skipped) <= _SKIPS_SHOWN and len(reading.notes) <= _NOTES_SHOWN:
        return blocks, []
    rows = [
        ("Where", "What happened"),
        *((skip.where, f"skipped: {skip.reason}") for skip in reading.skipped),
        *(("", note) for note in reading.notes),
    ]
    return [*blocks, Note("The whole list is in skipped.csv.")], [File("skipped.csv", csv_bytes(rows))]
