"""What the commands of classes and tournaments have in common."""

from collections.abc import Mapping
from typing import Any, TypeVar

from adapters.chat import Parameter, Place, Reply
from bot.commands import turns
from bot.commands.opening import prepare
from bot.records import groups
from bot.routing.call import Call
from bot.routing.catalogue import OPTIONS
from engine.classroom.lesson import Lesson
from engine.game import AnyGame
from engine.group import MOST_MEMBERS, Group
from engine.refusals import IllegalMove
from engine.screen import Jump, Screen, Text
from engine.table.board import title

G = TypeVar("G", bound=Group)

GAME_OPTIONS = Parameter(OPTIONS, "The game's own options, such as length=10")


async def meant_group(call: Call, model: type[G]) -> G:
    """Give the group whose control was pressed, or else the channel's latest."""
    if call.target:
        group = await call.draft.get(model, call.aimed(0))
    else:
        group = await groups.latest(call.draft, model, call.place.channel)
    if group is None:
        how = "/class open" if model is Lesson else "/tournament create"
        raise IllegalMove(f"There is no {model.word} here. A teacher can open one with {how}.")
    return group


async def owned_group(call: Call, model: type[G], *, live: bool = True) -> G:
    """Give the meant group if the caller opened it or is a teacher, and unless `live` is False it is not over."""
    group = await meant_group(call, model)
    if not await call.leads(group):
        raise IllegalMove(f"Only a teacher, or whoever opened this {model.word}, can do that.")
    if live and not group.live:
        raise IllegalMove(f"That {model.word} is over.")
    return group


async def group_fields(
    call: Call, model: type[Group], game: AnyGame, given: Mapping[str, Any]
) -> dict[str, Any]:
    """Check that the caller may open a group here, and give the fields that every group has."""
    draft, word = call.draft, model.word
    current = await groups.latest(draft, model, call.place.channel)
    if current and current.live:
        raise IllegalMove(f"This channel has a {word} already. Finish it first with /{word} end.")
    options, revision = await prepare(call, game, given)
    return {
        "id": draft.luck.id(),
        "game": game.key,
        "options": options.model_dump(),
        "bank": revision,
        "channel": call.place.channel,
        "owner": await call.enrol(),
        "practice": not await call.is_teacher(),
        "opened": draft.now,
        "touched": draft.now,
    }


async def with_caller(call: Call, group: G) -> G:
    """Give the group with the caller as its newest member."""
    word = group.word
    if not group.live:
        raise IllegalMove(f"That {word} is over.")
    if call.person.id in group.members:
        raise IllegalMove(f"You have joined this {word} already.")
    if len(group.members) >= MOST_MEMBERS:
        raise IllegalMove(f"This {word} is full: it takes {MOST_MEMBERS}.")
    return group.but(members=(*group.members, await call.enrol()))


def show_group(call: Call, group: Group, screen: Screen) -> Reply:
    """Answer with the group's board."""
    return call.public(group.id, screen, here=call.is_at(group.channel, None))


async def own_table(call: Call, group: Group) -> Reply | None:
    """Take the caller to their current table: a link to its thread, and their hand. None if they have none."""
    seated = [t for t in await groups.tables_of(call.draft, group) if t.seat_of(call.person.id) is not None]
    if not seated:
        return None
    table = next((table for table in seated if table.live), seated[-1])
    reply = await turns.own_hand(call, table)
    link = [Text("You are at ", Jump(title(table), table.channel, table.thread), ".")] if table.thread else []
    screen = Screen((*link, *reply.screen.blocks), reply.screen.controls)
    return Reply(screen, reply.to, goto=Place(call.place.space, table.channel, table.thread))
