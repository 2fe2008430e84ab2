"""Making one record of a pupil who has two, as after signing in afresh on another device."""

from adapters.storage.store import Erase
from bot.records.documents import Account, Appeal
from bot.records.draft import Draft
from bot.records.forgetting import people_in
from bot.records.kinds import MARK
from bot.records.places import going_on, space_of
from engine.classroom.attempt import Attempt
from engine.person import Person
from engine.refusals import IllegalMove


async def merge(draft: Draft, spare: Person, main: Person) -> None:
    """Give one person both records' marks and sign-ins, under the name of `main`."""
    busy = {person for one in await going_on(draft) for person in people_in(one)}
    if {spare.id, main.id} <= busy:
        raise IllegalMove(
            "Both records are in a game, class or tournament that is going on. Merge them once it is over."
        )
    # Whatever is going on keeps the id that it knows, so that no game has to be rewritten.
    old, new = (main.id, spare.id) if spare.id in busy else (spare.id, main.id)
    merged = _combined(spare, main).but(id=new)
    draft.delete(main if old == main.id else spare)
    draft.save(merged)
    for account in (await draft.get_all(Account, merged.accounts)).values():
        draft.save(account.but(person=new))
    await _move_marks(draft, old, new)
    await _move_attempts(draft, old, new)
    await _move_references(draft, old, new)


def _combined(spare: Person, main: Person) -> Person:
    accounts = (*main.accounts, *spare.accounts)
    games = {*main.awards, *spare.awards}
    return main.but(
        account=accounts[0] if accounts else "",
        other_accounts=accounts[1:],
        extra_time=max(main.extra_time, spare.extra_time),
        awards={game: (*main.awards.get(game, ()), *spare.awards.get(game, ())) for game in sorted(games)},
        seen=max(main.seen, spare.seen),
        wants_erasure=main.wants_erasure or spare.wants_erasure,
    )


async def _move_marks(draft: Draft, old: str, new: str) -> None:
    for fact in await draft.store.facts(draft.space, MARK, person=old):
        draft.copy_fact(fact._replace(person=new))
    draft.erasures.append(Erase(person=old))


async def _move_attempts(draft: Draft, old: str, new: str) -> None:
    """Where both records were set one quiz, the pupil was set it once: the further attempt is the whole one."""
    moving = await draft.find(Attempt, old)
    staying = await draft.find(Attempt, new)
    for attempt in moving:
        twins = [other for other in staying if other.quiz == attempt.quiz]
        moved = attempt.but(person=new)
        if any(twin.marked >= attempt.marked for twin in twins):
            moved = moved.cut_short()
        elif len(twins) == 1:
            draft.save(twins[0].cut_short())
        draft.save(moved)


async def _move_references(draft: Draft, old: str, new: str) -> None:
    def renamed(people: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if person == old else person for person in people))

    for appeal in await draft.find(Appeal):
        if old in appeal.people:
            draft.save(appeal.but(people=renamed(appeal.people)))
    space = await space_of(draft)
    apart = tuple(dict.fromkeys(pair for pair in map(renamed, space.apart) if len(pair) == 2))
    merged = {former: new if now == old else now for former, now in space.merged.items()}
    rated_since = {person: at for person, at in space.rated_since.items() if person != old}
    if old in space.rated_since:
        rated_since[new] = max(space.rated_since[old], rated_since.get(new, 0))
    draft.save(space.but(apart=apart, merged={**merged, old: new}, rated_since=rated_since))
