"""All input and output, one outside thing to a folder. None knows any particular game."""

from adapters.compat import ALIASES

ALIASES.install()
