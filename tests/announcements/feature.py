"""What announcements add to the bot."""

from bot.people.hooks import ERASE, EXPORT
from bot.registry import Feature
from bot.routing.section import COMMANDS
from bot.scheduler.tasks import TASKS, Task
from bot.store.documents import DOCUMENTS

from . import commands, service
from .models import ANNOUNCEMENT

feature = Feature()
feature.add(DOCUMENTS, ANNOUNCEMENT)
feature.add(COMMANDS, commands.section)
feature.add(TASKS, Task(ANNOUNCEMENT.name, service.post))
feature.add(EXPORT, service.export)
feature.add(ERASE, service.erase)
