"""A space's question banks.

A table names a revision, which never changes. A built-in bank is copied into the space when it is first played,
so that a later release can correct it without moving the questions under a running game.
"""

from collections import OrderedDict
from hashlib import blake2b

from bot.records.documents import ONLY, Kept, Revision, Shelved, Space
from bot.records.draft import Draft
from bot.records.places import channel_of, space_of
from engine.questions.built_in import BUILT_IN, DEFAULT_BANK, built_in_bank
from engine.questions.model import Bank
from engine.refusals import IllegalMove
from engine.words import did_you_mean, shown

MOST_BANKS = 200  # in one space
MOST_CACHED_QUESTIONS = 20_000

_cache: OrderedDict[tuple[str, str], Bank] = OrderedDict()


def bank_name(typed: str) -> str:
    """Give the name that a bank is kept under: lower-case words joined by hyphens."""
    return "-".join("".join(c if c.isalnum() else " " for c in typed.casefold()).split())[:40].strip("-")


async def revision_of(draft: Draft, revision: str) -> Bank:
    if bank := _cache.get((draft.space, revision)):
        _cache.move_to_end((draft.space, revision))
        return bank
    stored = await draft.get(Revision, revision)
    if stored is None:
        raise IllegalMove("This game's questions can no longer be read. End it with /table end.")
    _cache[draft.space, revision] = stored.bank
    while sum(len(bank.questions) for bank in _cache.values()) > MOST_CACHED_QUESTIONS:
        _cache.popitem(last=False)
    return stored.bank


async def keep_revision(draft: Draft, bank: Bank) -> str:
    id_ = blake2b(bank.model_dump_json().encode(), digest_size=10).hexdigest()
    if not await draft.get(Revision, id_):
        draft.save(Revision(id=id_, bank=bank))
    # Writing the label conflicts with a tidy that is about to drop the revision.
    if await draft.get(Kept, id_) != Kept(id=id_):
        draft.save(Kept(id=id_))
    return id_


async def shelve(draft: Draft, bank: Bank, *, shared: bool | None = None) -> Shelved:
    """Make a bank the current one of its name. Games under way keep the revision that they have.

    Unless `shared` says otherwise, it stays as open for practice as it was.
    """
    await check_room(draft, bank.name)
    shelved = Shelved(
        id=bank.name,
        revision=await keep_revision(draft, bank),
        size=len(bank.questions),
        shared=await is_shared(draft, bank.name) if shared is None else shared,
    )
    draft.save(shelved)
    if not await draft.get(Space, ONLY):
        draft.save(await space_of(draft))
    return shelved


async def check_room(draft: Draft, name: str) -> None:
    if name in BUILT_IN or await draft.get(Shelved, name):
        return
    if sum(shelved.id not in BUILT_IN for shelved in await draft.find(Shelved)) >= MOST_BANKS:
        raise IllegalMove(
            f"There is room for {MOST_BANKS} banks. Take one away with /questions remove first."
        )


async def is_shared(draft: Draft, name: str) -> bool:
    shelved = await draft.get(Shelved, name)
    return shelved.shared if shelved else name in BUILT_IN


async def playable(draft: Draft, *, teacher: bool) -> list[str]:
    """Name the banks that somebody may start a game on."""
    shared = {shelved.id: shelved.shared for shelved in await draft.find(Shelved)}
    return [name for name in dict.fromkeys([*shared, *BUILT_IN]) if teacher or shared.get(name, True)]


async def find(draft: Draft, name: str) -> Bank | None:
    """Give the space's own bank of a name, or failing that the built-in one."""
    if shelved := await draft.get(Shelved, name):
        return await revision_of(draft, shelved.revision)
    return built_in_bank(name) if name in BUILT_IN else None


async def current(draft: Draft, typed: str) -> Bank:
    """Give a bank by name, for a teacher."""
    name = bank_name(typed)
    if bank := await find(draft, name):
        return bank
    hint = did_you_mean(name, await playable(draft, teacher=True))
    raise IllegalMove(
        f"There is no bank called {shown(typed)}. {hint or 'Type /questions list to see them.'}"
    )


async def for_play(draft: Draft, typed: str, channel: str, *, teacher: bool) -> tuple[str, str]:
    """Give the name and revision of the bank that a new game asks for, or of the channel's own."""
    name = bank_name(typed) or (await channel_of(draft, channel)).bank or DEFAULT_BANK
    shelved = await draft.get(Shelved, name)
    if shelved and (teacher or shelved.shared):
        return name, shelved.revision
    if shelved:
        others = await playable(draft, teacher=False)
        raise IllegalMove(
            f"The bank {name} is not open for practice. Ask a teacher to open it with /questions share"
            + (f", or add bank={others[0]}." if others else ".")
        )
    if name not in BUILT_IN:
        names = await playable(draft, teacher=teacher)
        raise IllegalMove(
            f"There is no bank called {shown(typed)}. {did_you_mean(name, names) or f'Try bank={DEFAULT_BANK}.'}"
        )
    return name, await keep_revision(draft, built_in_bank(name))
