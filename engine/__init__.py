"""The rules of everything: pure and synchronous, with no clock, database or chat library."""

from engine.compat import ALIASES

ALIASES.install()
