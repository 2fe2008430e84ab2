"""The bot's own recent messages, where an admin has chosen to let it read them."""

from adapters.chat import NotAllowed, Place, Sent
from adapters.slack.api import Api, Json
from adapters.slack.tokens import Installation

# The manifest asks for neither, since they would also let the bot read what pupils write.
SCOPES = frozenset({"channels:history", "groups:history"})
MOST_READ = 100


async def recent_posts(api: Api, installation: Installation, place: Place) -> list[Sent]:
    if SCOPES.isdisjoint(installation.scopes):
        return []
    if place.thread:
        request = api.web.conversations_replies(channel=place.channel, ts=place.thread, limit=MOST_READ)
    else:
        request = api.web.conversations_history(channel=place.channel, limit=MOST_READ)
    try:
        answer = await api.call(request)
    except NotAllowed:  # the scope is for the other kind of channel, or the bot was never invited
        return []
    if place.thread and answer.get("has_more"):
        return []  # a thread is read from its start, so these are not its latest
    own = [message for message in answer["messages"] if message.get("bot_id") == installation.bot]
    own.sort(key=lambda message: message["ts"])
    return [Sent(message["ts"], _controls(message)) for message in own]


def _controls(message: Json) -> tuple[str, ...]:
    rows = [block for block in message.get("blocks", ()) if block["type"] == "actions"]
    return tuple(element["action_id"] for row in rows for element in row["elements"])
