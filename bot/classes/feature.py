"""What classes add to the bot."""

from bot.classes import commands, drawing, personal_data, pupil_commands, service
from bot.classes.models import LESSON, WORDS
from bot.delivery.subjects import BOARDS, BoardSubject
from bot.people.hooks import BAR, ERASE, EXPORT, LEAVE, MERGE, SET_BY_TEACHER
from bot.registry import Feature
from bot.routing.section import COMMANDS
from bot.scheduler.tasks import TASKS, Task
from bot.spaces.service import ACTIVITIES
from bot.store.documents import DOCUMENTS
from bot.tables.hooks import GROUP_KINDS, GroupKind
from engine.classroom.lesson import Lesson

_KIND = GroupKind(Lesson, WORDS, "/class table", has_matches=False, no_threads=drawing.explain_no_threads)

feature = Feature()
feature.add(DOCUMENTS, LESSON)
feature.add(COMMANDS, commands.section, pupil_commands.section)
feature.add(BOARDS, BoardSubject(LESSON.name, drawing.draw, service.close, is_summary=True))
feature.add(TASKS, Task(LESSON.name, service.advance))
feature.add(ACTIVITIES, Lesson)
feature.add(GROUP_KINDS, _KIND)

feature.add(EXPORT, personal_data.export)
feature.add(SET_BY_TEACHER, personal_data.is_barred_or_kept_apart)
feature.add(LEAVE, personal_data.leave)
feature.add(BAR, personal_data.bar)
feature.add(ERASE, personal_data.erase)
feature.add(MERGE, personal_data.merge)
