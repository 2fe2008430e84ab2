"""`/questions`: looking after a space's banks."""

from adapters import question_files
from adapters.chat import File, Parameter, Reply
from bot.commands.appeals import waiting_button
from bot.commands.bank_screens import bank_buttons, bank_screen, draw_question, openness, undo_button
from bot.commands.importing import IMPORT_BUTTON
from bot.commands.opening import bank_names
from bot.records import banks
from bot.records.documents import Channel, Revision, Shelved
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.questions.built_in import BUILT_IN, DEFAULT_BANK
from engine.questions.model import MAX_EXPLANATION, MAX_PROMPT, MAX_QUESTIONS, MAX_TOPIC, Bank
from engine.refusals import IllegalMove
from engine.screen import Bold, Button, Field, Form, Heading, Note, Text, say
from engine.words import count

command = Section("questions", "Question banks, for teachers")

OWN_BANK = "my-questions"  # where a question goes if no bank is named
_BANK = Parameter("bank", "The bank's name", required=True, completes=True)
_ANY_BANK = Parameter("bank", "The bank's name; this channel's unless you say", completes=True)
_FIELDS = (
    Field("question", "Question", "paragraph", max_length=MAX_PROMPT),
    Field("answer", "Right answers, one to a line", "paragraph", max_length=1000),
    Field("wrong", "Wrong options (none for a typed answer)", "paragraph", required=False, max_length=1000),
    Field("topic", "Topic", required=False, max_length=MAX_TOPIC),
    Field("explanation", "Explanation", "paragraph", required=False, max_length=MAX_EXPLANATION),
)


async def _channel_bank(call: Call) -> str:
    return (await call.channel()).bank or DEFAULT_BANK


async def _meant(call: Call) -> Bank:
    return await banks.current(call.draft, call.aimed(0) or call.arg("bank") or await _channel_bank(call))


@command("list", "See your banks and the built-in ones", access="teacher")
async def list_banks(call: Call) -> Reply:
    here = await _channel_bank(call)
    about = {
        shelved.id: f"{count(shelved.size, 'question')}, "
        + ("open for practice" if shelved.shared else "teachers only")
        + (", your copy of a built-in bank" if shelved.id in BUILT_IN else "")
        for shelved in await call.draft.find(Shelved)
    }
    about |= {name: f"built in. {summary}" for name, summary in BUILT_IN.items() if name not in about}
    rows = [Text(Bold(name), " (used here)" * (name == here), f": {words}") for name, words in about.items()]
    head = (Heading("Question banks"), Note("Read one with /questions show and its name."))
    buttons = (IMPORT_BUTTON, *await waiting_button(call))
    return call.paged(head, rows, call.aimed(0), control("questions list"), buttons)


@command("show", "Read a bank's questions and answers", _ANY_BANK, access="teacher", bank=bank_names)
async def show(call: Call) -> Reply:
    bank = await _meant(call)
    shared = await banks.is_shared(call.draft, bank.name)
    strict = " Typed answers need their accents." * bank.strict_accents
    head = (
        Heading(f"{bank.name}: {count(len(bank.questions), 'question')}"),
        Note(openness(bank.name, shared=shared) + strict),
    )
    body = [draw_question(number, question) for number, question in enumerate(bank.questions, 1)]
    stem = control("questions show", bank.name)
    return call.paged(head, body, call.aimed(1), stem, bank_buttons(bank.name, shared=shared))


@command("use", "Make a bank the one that this channel's games use", _BANK, access="teacher", bank=bank_names)
async def use(call: Call) -> Reply:
    draft, name = call.draft, (await _meant(call)).name
    draft.save((await call.channel()).but(bank=name))
    news = Text(f"New games in this channel now take their questions from {name}.")
    return call.private(bank_screen(name, [news], shared=await banks.is_shared(draft, name)))


@command(
    "share",
    "Open a bank for pupils to practise on, or close it",
    _BANK,
    Parameter("practice", "on, unless you say off", choices=("on", "off")),
    access="teacher",
    bank=bank_names,
)
async def share(call: Call) -> Reply:
    bank, shared = await _meant(call), "off" not in (call.arg("practice"), call.aimed(1))
    if shared != await banks.is_shared(call.draft, bank.name):
        await banks.shelve(call.draft, bank, shared=shared)
    news = Text(f"{bank.name} is {'open' if shared else 'closed'} for practice.")
    return call.private(bank_screen(bank.name, [news], shared=shared))


@command(
    "add",
    "Add one question to a bank; with no question, a form opens",
    Parameter("bank", f"The bank, new or old; {OWN_BANK} unless you say", completes=True),
    Parameter("question", "The question"),
    Parameter("answer", "The right answer, or several with ; between"),
    Parameter("wrong", "Wrong options with ; between, or none for a typed answer"),
    Parameter("topic", "Its topic, for the gradebook"),
    Parameter("explanation", "A line to show with the answer"),
    access="teacher",
    bank=bank_names,
)
async def add(call: Call) -> Reply:
    name = banks.bank_name(call.aimed(0) or call.arg("bank")) or OWN_BANK
    form_id = control("questions add", name)
    if not (call.arg("question") or call.arg("answer")):
        intro = f'It goes into {name}. Or type: /questions add bank={name} question="..." answer="..."'
        return call.form(Form(form_id, "Add a question", _FIELDS, intro))
    between = "\n" if call.request.press else ";"
    right, wrong = (call.arg(field).replace(between, "\n") for field in ("answer", "wrong"))
    try:
        question = question_files.from_form(
            call.arg("question"), right, wrong, call.arg("topic"), call.arg("explanation")
        )
    except question_files.Unreadable as error:
        raise IllegalMove(str(error)) from None
    old = await banks.find(call.draft, name)
    if old and question in old.questions:
        raise IllegalMove(f"That question is in {name} already.")
    if old and len(old.questions) >= MAX_QUESTIONS:
        raise IllegalMove(f"{name} is full, at {MAX_QUESTIONS:,} questions. Add this to another bank.")
    bank = old.but(questions=(*old.questions, question)) if old else Bank(name=name, questions=(question,))
    shelved = await banks.shelve(call.draft, bank)
    news = (Heading(f"Added to {name}"), draw_question(shelved.size, question))
    another = Button(form_id, "Add another", opens_form=True)
    return call.private(bank_screen(name, news, another, shared=shelved.shared))


@command("export", "Get a bank as a file to edit or keep", _ANY_BANK, access="teacher", bank=bank_names)
async def export(call: Call) -> Reply:
    bank = await _meant(call)
    strict = " with accents=strict" * bank.strict_accents
    return call.private(
        f"Here is {bank.name}, with {count(len(bank.questions), 'question')}."
        f" To change it, edit the file and import it again{strict}.",
        files=[File(f"{bank.name}.csv", question_files.export_csv(bank))],
    )


@command("remove", "Take a bank away; its grades are kept", _BANK, access="teacher", bank=bank_names)
async def remove(call: Call) -> Reply:
    draft, name = call.draft, (await _meant(call)).name
    shelved = await draft.get(Shelved, name)
    if shelved is None:
        raise IllegalMove(f"{name} is built in, so it stays. Close it with /questions share {name} off.")
    draft.delete(shelved)
    news = f"{name} is removed. Games under way carry on, and its grades are kept."
    if name in BUILT_IN:
        news = f"Your copy is removed. {name} is the built-in bank again, and is open for practice."
    elif using := [channel for channel in await draft.find(Channel) if channel.bank == name]:
        for channel in using:
            draft.save(channel.but(bank=""))
        news += f" {count(len(using), 'channel')} that used it will use {DEFAULT_BANK}."
    return call.private(say(news, undo_button(shelved.revision)))


@command("restore", access="teacher")
async def restore(call: Call) -> Reply:
    """Put back a revision that was removed or replaced."""
    revision = await call.draft.get(Revision, call.aimed(0))
    if revision is None:
        raise IllegalMove("Those questions are no longer kept. Import their file again.")
    shelved = await banks.shelve(call.draft, revision.bank, shared=False)
    news = Text(f"{shelved.id} is back, with its {count(shelved.size, 'question')}.")
    return call.private(bank_screen(shelved.id, [news], shared=False))
