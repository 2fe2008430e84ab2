"""What the gradebook stores of an answer."""

from engine.frozen import Frozen
from engine.ids import TableId
from engine.questions.model import Question


class Mark(Frozen):
    """One answer that a pupil gave, or with `given` None ran out of time to give.

    It holds a copy of the question, so that it still makes sense once its bank has been changed or deleted.
    """

    game: str
    table: TableId
    practice: bool
    question: str
    topic: str
    expected: str
    given: str | None
    right: bool
    typed: bool = False
    slip: str = ""  # a code, which `explain_slip` puts into words
    bank: str = ""  # a revision
    index: int | None = None  # in that revision

    def is_of(self, question: Question) -> bool:
        """Say whether this answered a question, in whichever revision of its bank."""
        return (question.prompt, question.correct[0]) == (self.question, self.expected)
