"""The documents that were lately read or written, so that one which has not changed is not parsed again.

An entry is used only for the very text that the store has just given. So it cannot be stale, whatever other
processes do, and even if the commit that it was kept for failed. Models never change, so requests can share one.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from adapters.recent import Recent
from adapters.storage.store import Record
from bot.store.documents import Document

MOST_CHARACTERS = 12_000_000  # of JSON. Parsed, that takes several times as many bytes
_OVERHEAD = 200  # so that tiny documents count for something


class Draft(str):
    """An empty text in place of a document's, while later requests in the same commit may yet change that."""

    document: Document
    write_out: Callable[[], str]


class ParsedDocuments:
    """A bounded cache from a document's text to its model."""

    def __init__(self) -> None:
        self._entries: Recent[tuple[str, type[Document], str], tuple[str, Any]] = Recent(MOST_CHARACTERS)

    def read(self, space: str, model: type[Document], record: Record, *, keep: bool) -> Any:
        """Raises ValidationError."""
        entry = self._entries.get((space, model, record.id))
        if entry and entry[0] == record.body:
            return entry[1]
        if isinstance(record.body, Draft):
            return record.body.document
        document = model.model_validate_json(record.body)
        if keep:
            self.keep(space, document, record.body)
        return document

    def write(self, space: str, document: Document) -> str:
        body = document.model_dump_json()
        self.keep(space, document, body)
        return body

    def draft(self, space: str, document: Document) -> Draft:
        draft = Draft()
        draft.document = document
        draft.write_out = partial(self.write, space, document)
        return draft

    def keep(self, space: str, document: Document, body: str) -> None:
        self._entries.put((space, type(document), document.id), (body, document), len(body) + _OVERHEAD)
