"""What can be pressed about a bank."""

from typing import NamedTuple

from engine.controls import AtPage, Nothing, Route


class AtBank(NamedTuple):
    """A bank, by name, and perhaps a page of it."""

    bank: str
    page: int | None = None


class AtSharing(NamedTuple):
    """A bank, and `on` or `off`."""

    bank: str
    practice: str


class AtRevision(NamedTuple):
    """One revision of a bank."""

    revision: str


class AtImport(NamedTuple):
    """The options that were typed, which the form for the file carries back."""

    name: str | None = None
    ask: str | None = None
    keys: str | None = None
    accents: str | None = None


ADD = Route("questions add", AtBank)
EXPORT = Route("questions export", AtBank)
IMPORT = Route("questions import", AtImport)
LIST = Route("questions list", AtPage)
REMOVE = Route("questions remove", AtBank)
RESTORE = Route("questions restore", AtRevision)
SHARE = Route("questions share", AtSharing)
SHOW = Route("questions show", AtBank)
TEMPLATE = Route("questions template", Nothing)
USE = Route("questions use", AtBank)
