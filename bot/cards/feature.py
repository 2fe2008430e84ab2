"""What cards add to the bot. They are kept in the `Person`, and so are exported and erased with that."""

from bot.cards import commands
from bot.registry import Feature
from bot.routing.section import COMMANDS

feature = Feature()
feature.add(COMMANDS, commands.section)
