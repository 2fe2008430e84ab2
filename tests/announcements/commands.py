"""`/announce`."""

from adapters.chat import Parameter, Reply
from bot.routing.call import Call
from bot.routing.section import Section
from engine.messages import msg, plural

from . import service

section = Section()


@section.command(
    "announce",
    msg("Post some words here later"),
    Parameter("minutes", msg("How long to wait"), "integer", required=True, minimum=1, maximum=600),
    Parameter("text", msg("What to say"), required=True),
    access="teacher",
)
async def announce(call: Call, minutes: int, text: str) -> Reply:
    await service.schedule(call.uow, await call.actor(), call.place.channel, text, minutes)
    return call.private(
        plural("I will post it in {count} minute.", "I will post it in {count} minutes.", minutes)
    )
