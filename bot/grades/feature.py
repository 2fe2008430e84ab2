"""What the gradebook adds to the bot."""

from bot.banks.commands import LIST_BUTTONS
from bot.banks.edit_commands import KEY_CHANGED_BUTTONS
from bot.banks.replacing import ACCEPTED_ANSWERS
from bot.banks.service import SHUT_QUESTIONS
from bot.grades import (
    activities,
    appeal_commands,
    appeals,
    attempts,
    commands,
    personal_data,
    quiz_commands,
    recording,
    regrade_commands,
    review_commands,
    tidying,
)
from bot.grades.models import ACTIVITY_SUMS, APPEAL, ATTEMPT, GRADED_ACTIVITY, OPEN_PAPER, REGRADE, SUMS_GUARD
from bot.groups.service import GROUP_CLOSED
from bot.people.hooks import COUNT_ANSWERS, ERASE, ERASE_PRACTICE, EXPORT, MERGE, SET_BY_TEACHER
from bot.registry import Feature
from bot.rosters.models import ROSTER_USERS
from bot.routing.section import COMMANDS
from bot.spaces.erasing import ERASE_PIECE
from bot.spaces.housekeeping import ERASE_GAME, TIDY
from bot.store.documents import DOCUMENTS
from bot.tables.hooks import TABLE_CHANGED

feature = Feature()
feature.add(DOCUMENTS, ATTEMPT, OPEN_PAPER, APPEAL, REGRADE, GRADED_ACTIVITY, ACTIVITY_SUMS, SUMS_GUARD)
feature.add(
    COMMANDS, appeal_commands.section, commands.section, review_commands.section, regrade_commands.section
)
feature.add(COMMANDS, quiz_commands.section)
feature.add(LIST_BUTTONS, appeal_commands.waiting_button)
feature.add(KEY_CHANGED_BUTTONS, regrade_commands.regrade_button)
feature.add(ACCEPTED_ANSWERS, appeals.accepted_answers)

feature.add(TABLE_CHANGED, recording.record, attempts.follow, activities.follow)
feature.add(GROUP_CLOSED, attempts.open_key)
feature.add(ROSTER_USERS, GRADED_ACTIVITY)
feature.add(SHUT_QUESTIONS, attempts.shut_questions)

feature.add(EXPORT, personal_data.export)
feature.add(COUNT_ANSWERS, personal_data.count_answers)
feature.add(SET_BY_TEACHER, personal_data.has_grades)
feature.add(ERASE_PRACTICE, personal_data.erase_practice)
feature.add(ERASE, personal_data.erase)
feature.add(ERASE_PIECE, personal_data.erase_piece)
feature.add(MERGE, personal_data.merge)
feature.add(TIDY, tidying.tidy)
feature.add(ERASE_GAME, tidying.erase_game)
