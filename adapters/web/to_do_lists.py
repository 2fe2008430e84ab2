"""Each pupil's to-do list, which is on their first page.

A list costs several reads, and seldom changes. So it is fetched for a new page, after anything that could have
changed it, and otherwise only when it is old enough for a due date to have passed.
"""

from collections.abc import Callable, Iterable, Sequence

from adapters.chat import Bot, Place, User
from adapters.web.clients import PageClient
from adapters.web.wire import screen_json
from engine.controls import read_control
from engine.screen import Screen

TOPIC = "to do"
KEPT_SECONDS = 300


class ToDoLists:
    """The sender of to-do lists. `clients` gives the pages that are open."""

    def __init__(
        self, bot: Bot, place: Place, clients: Callable[[], Sequence[PageClient]], now: Callable[[], float]
    ) -> None:
        self._bot = bot
        self._place = place
        self._clients = clients
        self._now = now
        self._fetched: dict[str, float] = {}  # when, by user id
        self._shown: dict[str, Screen] = {}  # by user id

    def expire_after(self, user: User) -> None:
        """Note that somebody has done something. What a teacher does can change anybody's list."""
        if user.admin:
            self._fetched.clear()
        else:
            self._fetched.pop(user.id, None)

    def expire(self, ids: Iterable[str]) -> None:
        for id_ in ids:
            self._fetched.pop(id_, None)

    def lists(self, user: User, subject: str) -> bool:
        """Say whether one of the buttons on somebody's list is for a subject, such as a slow game."""
        shown = self._shown.get(user.id)
        return shown is not None and any(subject in read_control(each.id)[1] for each in shown.controls)

    def stale_pages(self) -> list[PageClient]:
        oldest = self._now() - KEPT_SECONDS
        self._fetched = {id_: when for id_, when in self._fetched.items() if when > oldest}
        self._shown = {id_: shown for id_, shown in self._shown.items() if id_ in self._fetched}
        return [
            client
            for client in self._clients()
            if _has_a_list(client)
            if not (client.user.id in self._fetched and client.knows(TOPIC))
        ]

    async def send(self) -> None:
        await self._send_to(self.stale_pages())

    async def send_expired(self) -> None:
        """Send only the lists that something has changed, which is quicker to find out after every move."""
        expired = [client for client in self._clients() if client.user.id not in self._fetched]
        await self._send_to(filter(_has_a_list, expired))

    async def _send_to(self, pages: Iterable[PageClient]) -> None:
        users = {client.user.id: client.user for client in pages}
        if not users:
            return
        # Beforehand, so that whatever expires during the wait stays expired.
        self._fetched.update(dict.fromkeys(users, self._now()))
        try:
            lists = await self._bot.to_do_lists(self._place, list(users.values()))
        except BaseException:
            self._fetched.clear()
            raise
        for client in self._clients():
            if client.user.id in lists and not client.projector:
                found = lists[client.user.id]
                self._shown[client.user.id] = found.screen
                frame = {"kind": "todo", "owed": found.turn, "screen": screen_json(found.screen)}
                client.send_if_changed(TOPIC, frame)


def _has_a_list(client: PageClient) -> bool:
    return not (client.user.admin or client.projector)
