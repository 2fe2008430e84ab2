"""Turn Slack's error codes into errors that say what to do."""

from adapters.chat import ChannelGone, ChatError, MessageGone, NotAllowed, TryLater

HOW_TO_INVITE = "Type /invite @Recess in the channel to let me in."
HOW_TO_REINSTALL = "open the app at api.slack.com/apps and reinstall it under Install App"

_TOKEN = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}
_MESSAGE_GONE = {
    "block_mismatch",
    "cant_delete_message",
    "cant_update_message",
    "edit_window_closed",
    "message_not_found",
}
_THREAD_GONE = {"cannot_reply_to_message", "invalid_thread_ts", "thread_not_found"}
_FAULTS = {
    "external_channel_migrating",
    "fatal_error",
    "internal_error",
    "org_login_required",
    "request_timeout",
    "service_unavailable",
    "team_added_to_org",
    "update_failed",
}
_SPENT_TRIGGER = {"exchanged_trigger_id", "expired_trigger_id"}
_LIMITS = {"message_limit_exceeded", "rate_limited", "ratelimited"}
_NO_UPLOADS = {
    "file_type_not_allowed",
    "file_uploads_disabled",
    "file_uploads_except_images_disabled",
    "slack_connect_file_upload_sharing_blocked",
}
_NO_POSTING = {"ekm_access_denied", "posting_to_channel_denied"}

UNSTATED_WAIT = 30  # after a 429 that does not say how long
UNSTATED_CODE_WAIT = 5  # after an error code that means the same


class RateLimited(TryLater):
    """Slack has asked for a wait."""

    def __init__(self, seconds: float) -> None:
        super().__init__("Slack is busy. Try again in a moment.", seconds)


class Unreachable(TryLater):
    """Slack gave no answer, or a fault of its own. The call may have had its effect all the same."""


class Expired(TryLater):
    """A response URL or a trigger is used up, or too old."""

    def __init__(self) -> None:
        super().__init__("Slack no longer takes answers to that. Please try it again.", 0)


def unreachable() -> TryLater:
    return Unreachable("Slack did not answer. Try again in a moment.")


def from_status(status: int, retry_after: str | None) -> TryLater | None:
    """Give the error that an HTTP status stands for, whatever the call was."""
    if status == 429:
        return RateLimited(float(retry_after) if retry_after and retry_after.isdecimal() else UNSTATED_WAIT)
    return unreachable() if status >= 500 else None


def from_code(code: str, needed: str | None = None) -> ChatError:
    """Give the error for one of the Web API's codes. `needed` is the scope that it asked for."""
    if code in _LIMITS:
        return RateLimited(UNSTATED_CODE_WAIT)
    if code in _SPENT_TRIGGER:
        return Expired()
    if code in _FAULTS:
        return unreachable()
    return _forbidden(code, needed) or _gone(code) or ChatError(f"Slack refused that ({code}).")


def _forbidden(code: str, needed: str | None) -> NotAllowed | None:
    if code in _TOKEN:
        return NotAllowed(
            "Slack no longer accepts my token. Whoever runs Recess can mend it with: recess doctor"
        )
    if code == "missing_scope":
        return NotAllowed(f"I need Slack's {needed} scope. Ask an admin to add it, then {HOW_TO_REINSTALL}.")
    if code in {"not_in_channel", "no_permission"}:
        return NotAllowed(f"I am not in this channel yet. {HOW_TO_INVITE}")
    if code == "messages_tab_disabled":
        return NotAllowed(
            "My direct messages are switched off. Ask an admin to open the app at api.slack.com/apps and "
            "switch on the Messages Tab under App Home."
        )
    if code in _NO_UPLOADS:
        return NotAllowed(
            "This workspace does not allow that kind of file. Ask an admin to allow file uploads."
        )
    if code.startswith("restricted_action") or code in _NO_POSTING:
        return NotAllowed("I may not post here. Ask an admin to add me to the channel's posting permissions.")
    return None


def _gone(code: str) -> ChatError | None:
    if code in {"channel_not_found", "user_not_visible"}:
        return ChannelGone(f"I cannot see this channel. {HOW_TO_INVITE}")
    if code in {"is_archived", "is_inactive"}:
        return ChannelGone("This channel has been archived.")
    if code in _THREAD_GONE:
        return ChannelGone("This thread has been deleted.")
    if code in _MESSAGE_GONE:
        return MessageGone("That message can no longer be changed.")
    return None
