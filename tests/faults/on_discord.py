"""The loopback Discord, in the words that the fault tests use for both platforms."""

import math
from fnmatch import fnmatchcase

from adapters.discord import DiscordChat
from tests.fakes.classroom import SeenControl
from tests.fakes.discord_server import DiscordServer

ON_DISCORD = {
    "reply": "POST /interactions/*",
    "post": "POST /channels/*/messages",
    "edit": "PATCH /channels/*",
    "retire": "DELETE /channels/*",
}


class Discord(DiscordServer):
    """Limits are off unless asked for, since most fault tests keep real time."""

    def __init__(self, *, strict=False, deadline=60, limits=False, latency=0.0):
        super().__init__(strict=strict, deadline=deadline, limits=limits, latency=latency)
        self.space, self.secrets = self.guild.space, [self.token, "interaction-secret"]

    @property
    def connections(self):
        return self.gateway.live

    def chat(self):
        return DiscordChat(self.token, api_url=self.api_url, gateway_url=self.gateway_url, defer_after=60)

    def channel(self, name="general"):
        known = (channel for channel in self.guild.channels if channel.name == name)
        return next(known, None) or self.add_channel(self.guild, name)

    def say(self, who, text, channel="general"):
        return self.type(self.person(who), text, self.channel(channel))

    def push(self, who, message, control_id):
        return self.press(self.person(who), message, SeenControl(control_id, ""))

    def buttons(self, message):
        return {control.id: control.label for control in message.controls}

    def public(self, channel="general"):
        top = self.channel(channel)
        return [message for each in (top, *top.threads) for message in each.public]

    def spoil(self, call, status, times=1):
        """Fail some calls with an HTTP status."""
        self.fail(ON_DISCORD[call], status=status, times=times)

    def stall(self, call, release):
        self.fail(ON_DISCORD[call], hold=release)

    def count(self, call):
        return sum(fnmatchcase(made, ON_DISCORD[call]) for made in self.calls)

    def mend(self):
        self.faults.clear()
        self.general.hidden = False

    def expire_replies(self):
        self.fail("POST /interactions/*", status=404, code=10062, times=math.inf)

    def forbid(self):
        self.general.hidden = True

    def delete(self, message):
        message.delete()

    def remove_channel(self):
        self.delete_channel(self.general)

    async def cut_sockets(self):
        await self.drop_sockets()
