"""What announcements add to the bot."""

from bot.people.hooks import ERASE, EXPORT, MERGE
from bot.registry import Feature
from bot.routing.section import COMMANDS
from bot.scheduler.tasks import TASKS, Task
from bot.store.documents import DOCUMENTS

from . import commands, personal_data, service
from .models import ANNOUNCEMENT

feature = Feature()
feature.add(DOCUMENTS, ANNOUNCEMENT)
feature.add(COMMANDS, commands.section)
feature.add(TASKS, Task(ANNOUNCEMENT.name, service.post))
feature.add(EXPORT, personal_data.export)
feature.add(ERASE, personal_data.erase)
feature.add(MERGE, personal_data.merge)
