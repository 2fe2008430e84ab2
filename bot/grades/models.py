"""What is stored for the gradebook. A `Mark`, an `Attempt` and a `Regrade` are the engine's."""

from bot.store.documents import LIVE, ONLY, DocumentKind
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt
from engine.classroom.regrade import Regrade
from engine.classroom.sums import Sums
from engine.frozen import Frozen
from engine.ids import PersonId, TableId

MARK = "mark"  # the kind of fact. Its subject is its table's group, or a lone table itself

# The tags of attempts
KEY_SHUT = "key shut"
UNFINISHED = "unfinished"

# The tags of appeals
OPEN = "open"
ACCEPTED = "accepted"
APPEAL_STATES = {None: OPEN, True: ACCEPTED, False: "refused"}


class Appeal(Frozen):
    """One answer to one question, and what a teacher made of it. The pupils who asked are in `people`.

    Its id is a hash of the answer. The words stay in the pupils' marks, and are erased with them.
    """

    id: str
    bank: str  # a name
    question: str
    expected: str = ""  # with `question_id`, it finds the question again once that has been reworded
    question_id: str = ""
    people: tuple[PersonId, ...]
    activities: tuple[str, ...] = ()  # in which they gave it, so that only those rosters' teachers are asked
    accepted: bool | None = None
    at: float  # the time of day of its last change


class OpenPaper(Frozen):
    """The questions of homework, a live quiz, or a quiz that is open for a stated time. It shares that one's id.

    It keeps them shut although they may be in nobody's attempt yet. It goes when the key opens.
    """

    id: TableId
    bank: str  # a revision
    questions: tuple[int, ...]


class ActivitySums(Frozen):
    """An activity's marks, added up. It can always be made again from them.

    Attributes:
        id: The activity's, for the copy that has no detail.
        made_from: A hash of all that the sums depend on, which tells whether they still hold.
        asked: Its questions' ids and hashes of their words, which tell what rulings could change it.
        size: How many marks it has, whether or not they count. `people`, `first` and `last` are of those too.
    """

    id: str
    made_from: str
    asked: tuple[str, ...]
    size: int
    people: tuple[PersonId, ...]
    first: float
    last: float
    graded: Sums | None
    practice: Sums | None


class SumsGuard(Frozen):
    """Whoever stores or erases sums writes this too, so that a report cannot store what has just been erased."""

    id: str = ONLY


def key_shut_in(quiz: str) -> str:
    return f"key shut in {quiz}"


def _activity_tags(activity: GradedActivity) -> set[str]:
    tags = {activity.roster, activity.owner, *activity.extensions, *activity.excused}
    return (tags | {LIVE} if activity.is_open else tags) - {""}


def _attempt_tags(attempt: Attempt) -> list[str]:
    tags: list[str] = [attempt.person, attempt.quiz]
    if attempt.unreached:
        tags.append(UNFINISHED)
    if not attempt.key_open:
        tags += [KEY_SHUT, key_shut_in(attempt.quiz)]
    return tags


ATTEMPT = DocumentKind(Attempt, "attempt", _attempt_tags)
GRADED_ACTIVITY = DocumentKind(GradedActivity, "graded activity", _activity_tags)
ACTIVITY_SUMS = DocumentKind(ActivitySums, "activity sums")
SUMS_GUARD = DocumentKind(SumsGuard, "sums guard")
REGRADE = DocumentKind(Regrade, "regrade")
OPEN_PAPER = DocumentKind(OpenPaper, "open paper")
APPEAL = DocumentKind(Appeal, "appeal", lambda appeal: [APPEAL_STATES[appeal.accepted]])
