"""What ratings add to the bot."""

from bot.people.hooks import ERASE, ERASE_PRACTICE, EXPORT, MERGE
from bot.ratings import commands, personal_data
from bot.registry import Feature
from bot.routing.section import COMMANDS

feature = Feature()
feature.add(COMMANDS, commands.section)
feature.add(EXPORT, personal_data.export)
feature.add(ERASE, personal_data.erase)
feature.add(ERASE_PRACTICE, personal_data.erase_ratings)
feature.add(MERGE, personal_data.merge)
