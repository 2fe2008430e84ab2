"""What tournaments add to the bot."""

from bot.delivery.subjects import BOARDS, BoardSubject
from bot.people.hooks import LEAVE
from bot.registry import Feature
from bot.routing.section import COMMANDS
from bot.scheduler.tasks import TASKS, Task
from bot.spaces.service import ACTIVITIES
from bot.store.documents import DOCUMENTS
from bot.tables.hooks import GROUP_KINDS, GroupKind
from bot.tournaments import commands, drawing, player_commands, rounds, service
from bot.tournaments.models import TOURNAMENT, WORDS
from engine.tournament.model import Tournament

feature = Feature()
feature.add(DOCUMENTS, TOURNAMENT)
feature.add(COMMANDS, commands.section, player_commands.section)
feature.add(BOARDS, BoardSubject(TOURNAMENT.name, drawing.draw, service.close, is_summary=True))
feature.add(TASKS, Task(TOURNAMENT.name, rounds.advance))
feature.add(ACTIVITIES, Tournament)
feature.add(GROUP_KINDS, GroupKind(Tournament, WORDS, "/tournament play", has_matches=True))
feature.add(LEAVE, service.drop_from_all)
