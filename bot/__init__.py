"""The application: commands, the router, and the work that keeps boards and clocks going."""

from bot.compat import ALIASES

ALIASES.install()
