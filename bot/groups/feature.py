"""What groups add to the bot. Each kind of group adds its own documents and commands."""

from bot.groups import service
from bot.registry import Feature
from bot.tables.hooks import TABLE_CHANGED

feature = Feature()
feature.add(TABLE_CHANGED, service.follow_table)
