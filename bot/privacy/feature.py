"""What privacy adds to the bot."""

from bot.privacy import commands
from bot.registry import Feature
from bot.routing.section import COMMANDS

feature = Feature()
feature.add(COMMANDS, commands.section)
