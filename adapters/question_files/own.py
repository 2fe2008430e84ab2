"""Recess's own ways in and out: the export, the template and the form."""

from collections.abc import Sequence

from adapters.question_files.limits import Unplayable, UnreadableFile
from adapters.question_files.question_draft import QuestionDraft
from adapters.question_files.sheet import SHUFFLED
from adapters.spreadsheet import Cell, csv_bytes
from engine.messages import msg, plural
from engine.questions.model import MAX_OPTIONS, Bank, Question

# Not translated: the reader goes by these headers, and the rest is question content.
_TEMPLATE = (
    "Question|Correct answer|Also accept|Wrong answer 1|Wrong answer 2|Wrong answer 3|Topic|Difficulty|Explanation",
    "Which planet is nearest the Sun?|Mercury||Venus|Mars|Neptune|Space|easy|Venus is hotter, but further out.",
    "Which gas do plants take in to make food?|carbon dioxide|CO2||||Plants|medium|No wrong answers means typing.",
    "A spider has six legs.|False||True|||Animals|easy|A spider has eight.",
)


def template() -> bytes:
    """Give a CSV file to fill in, with an example of each sort of question."""
    return csv_bytes(line.split("|") for line in _TEMPLATE)


def export_csv(bank: Bank) -> bytes:
    """Give a CSV file that imports back as the same questions."""
    rights = max(len(question.correct) for question in bank.questions)
    wrongs = max(3, *(len(question.wrong) for question in bank.questions))
    # Not translated: the reader goes by these headers.
    header = [
        *("Question", "Type", "Correct answer"),
        *(f"Correct answer {number}" for number in range(2, rights + 1)),
        *(f"Wrong answer {number}" for number in range(1, wrongs + 1)),
        *("Topic", "Difficulty", "Explanation", "Accepted range", "Order of options"),
    ]
    return csv_bytes([header, *(_row(question, rights, wrongs) for question in bank.questions)])


def from_form(prompt: str, answers: str, wrong: str = "", topic: str = "", explanation: str = "") -> Question:
    """Make a question from a form, whose answers are one to a line. With no wrong ones it is typed."""
    draft = QuestionDraft(
        "choice" if wrong.strip() else "typed", prompt, answers.splitlines(), wrong.splitlines()
    )
    options = sum(bool(line.strip()) for line in (*draft.correct, *draft.wrong))
    try:
        if draft.kind == "choice" and options > MAX_OPTIONS:
            raise Unplayable(plural("only {count} option fits", "only {count} options fit", MAX_OPTIONS))
        return draft.about(topic, explanation).finish()
    except Unplayable as reason:
        raise UnreadableFile(
            msg("That question was not added: {reason}. Mend it and send it again.", reason=str(reason))
        ) from reason


def _row(question: Question, rights: int, wrongs: int) -> list[Cell]:
    options = question.correct + question.wrong
    order = " ".join(str(options.index(option) + 1) for option in question.order if option in options)
    return [
        question.prompt,
        "card" if question.card and question.kind == "typed" else question.kind,
        *_padded(question.correct, rights),
        *_padded(question.wrong, wrongs),
        question.topic,
        question.difficulty or "",
        question.explanation,
        "; ".join(f"{low} to {high}" for low, high in question.ranges),
        (order or SHUFFLED) if question.kind == "choice" else "",
    ]


def _padded(answers: Sequence[str], width: int) -> list[str]:
    return [*answers, *[""] * (width - len(answers))]
