"""Laying teachers' rulings over stored marks. A worker process imports this, so it imports little itself."""

from collections.abc import Sequence

from adapters.storage.store import Fact
from bot.grades.models import Appeal
from engine.classroom.gradebook import Line, appeal_ids, grouped
from engine.classroom.marks import Mark
from engine.classroom.regrade import Regrade
from engine.ids import PersonId


class Rulings:
    """A space's accepted appeals and its regrades."""

    def __init__(self, accepted: Sequence[Appeal], regrades: Sequence[Regrade]) -> None:
        self._appealed = {appeal.question for appeal in accepted}
        self._upheld = {appeal.id for appeal in accepted}
        latest_first = sorted(regrades, key=lambda regrade: -regrade.number)
        self._regrades = grouped(latest_first, lambda regrade: regrade.question.id)

    def on(self, fact: Fact) -> tuple[Mark, Line | None]:
        """Give a fact's mark as it is stored, and as it now stands unless its question is withdrawn."""
        mark = Mark.model_validate_json(fact.body)
        line = Line(PersonId(fact.person), fact.at, mark, activity=fact.subject)
        if self._regrades and (regrade := self._covering(mark, fact)):
            if regrade.withdrawn:
                return mark, None
            line = line._replace(mark=regrade.applied(mark), regraded_by=regrade.question)
        # The question is compared first, since working out an answer's ids is slow.
        if line.mark.question in self._appealed and line.disputable and self._upheld & appeal_ids(line.mark):
            line = line._replace(upheld=True)
        return mark, line

    def _covering(self, mark: Mark, fact: Fact) -> Regrade | None:
        for regrade in self._regrades.get(mark.asked_id, ()):
            if regrade.covers(mark, fact.at, fact.subject):
                return regrade
        return None
