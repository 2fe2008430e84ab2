"""A logger for Slack's libraries, which would otherwise write out payloads, tokens and response URLs."""

import logging
import re
import traceback

_SECRET = re.compile(r"\b(?:xox[a-z]|xapp)[-.][\w.-]+|\b(?:https?|wss?)://[^\s'\"]+")


def redacted(text: str) -> str:
    return _SECRET.sub("[hidden]", text)


def _redact(record: logging.LogRecord) -> bool:
    text = record.getMessage()
    if record.exc_info:
        text += "\n" + "".join(traceback.format_exception(*record.exc_info))
    record.msg = redacted(text)
    record.args = ()
    record.exc_info = None
    return True


sdk_log = logging.getLogger("adapters.slack.sdk")
sdk_log.setLevel(logging.ERROR)
sdk_log.addFilter(_redact)
