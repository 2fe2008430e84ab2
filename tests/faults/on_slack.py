"""The loopback Slack, in the words that the fault tests use for both platforms."""

from adapters.slack import SlackChat, Timing
from tests.fakes.slack_class import UNRATIONED
from tests.fakes.slack_server import FakeSlack
from tests.fakes.slack_workspace import label_of

ON_SLACK = {
    "reply": "response_url",
    "post": "chat.postMessage",
    "edit": "chat.update",
    "retire": "chat.delete",
}


class Slack(FakeSlack):
    def __init__(self):
        super().__init__()
        self.space, self.secrets = f"slack:{self.team}", [self.bot_token, self.app_token, "response_url/"]

    @property
    def environment(self):
        return self.env

    @property
    def connections(self):
        return self.sockets.live

    def chat(self):
        timing = Timing(edits=UNRATIONED, posts=UNRATIONED, patience=10, backoff=0.01)
        return SlackChat(self.bot_token, self.app_token, api_url=self.api_url, timing=timing)

    def say(self, who, text, channel="general"):
        return self.command(who, text, channel)

    def push(self, who, message, control_id):
        return self.press(who, message, control_id)

    def buttons(self, message):
        return {control["action_id"]: label_of(control) for control in message.controls}

    def public(self, channel="general"):
        return self.messages(channel)

    def spoil(self, call, status, times=1):
        self.fail(ON_SLACK[call], status, times=times, retry_after=0)

    def stall(self, call, release):
        self.fail(ON_SLACK[call], release)

    def count(self, call):
        return self.calls.count(ON_SLACK[call])

    def mend(self):
        super().mend()
        self.channel().has_bot = True

    def expire_replies(self):
        self.fail("response_url", "expired_url", times=100)

    def forbid(self):
        self.scopes.discard("chat:write.public")
        self.channel().has_bot = False

    def delete(self, message):
        message.deleted = True

    def remove_channel(self):
        self.delete_channel("general")

    async def cut_sockets(self):
        self.sockets.drop()
