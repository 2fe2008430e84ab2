"""The commands, a module to each group of them.

The modules that are not in the catalogue hold what several groups share: `finding` and `turns` for tables,
`opening` and `grouping` for classes and tournaments, `scope` for grades and `bank_screens` for questions.
"""

from bot.commands import (
    appeals,
    cards,
    coach,
    grades,
    help,
    importing,
    lesson,
    moves,
    people,
    play,
    privacy,
    pupils,
    questions,
    ratings,
    review,
    settings,
    table,
    tournament,
    tournament_players,
)
from bot.routing.catalogue import Catalogue


def build_catalogue() -> Catalogue:
    return Catalogue(
        (
            play.section(),
            moves.command,
            coach.command,
            help.rules_command,
            table.command,
            lesson.command,
            pupils.command,
            tournament.command,
            tournament_players.command,
            importing.command,
            questions.command,
            appeals.command,
            grades.command,
            review.command,
            cards.command,
            help.command,
            settings.command,
            people.command,
            privacy.command,
            ratings.command,
        )
    )
