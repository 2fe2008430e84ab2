"""The bot's released names that have since moved or changed. New code never uses one."""

from engine.aliases import Aliases

# The wrappers, which are imported only when one is asked for
CALLS = "bot.compat.calls"
HANDLERS = "bot.compat.handlers"
RECORDS = "bot.compat.records"


def _under(word: str, handlers: str) -> dict[str, str]:
    """Give the commands of some handlers that were named after their second words."""
    return {handler: f"{word} {handler.rstrip('_')}".strip() for handler in handlers.split()}


# Each module of commands: the module that has them now, and the command that each of its handlers ran.
COMMAND_MODULES = {
    "appeals": (
        "bot.grades.appeal_commands",
        {"appeal": "appeal", "review": "questions appeals", "rule": "questions rule"},
    ),
    "cards": ("bot.cards.commands", _under("cards", "award take") | {"list_cards": "cards list"}),
    "coach": ("bot.tables.learning_commands", _under("table", "debrief review") | {"coach": "coach"}),
    "grades": ("bot.grades.commands", _under("grades", "export mine missed report revise")),
    "help": ("bot.help.commands", {"help_": "recess help", "rules": "rules"}),
    "importing": (
        "bot.banks.import_commands",
        {"import_file": "questions import", "template": "questions template"},
    ),
    "lesson": (
        "bot.classes.commands",
        _under("class", "again bell controls debrief end join open_ pause resume start status table"),
    ),
    "moves": (
        "bot.tables.move_commands",
        _under("", "answer hand move nominate roll") | {"board_again": "board"},
    ),
    "play": ("bot.tables.play_commands", _under("play", "menu picked")),
    "privacy": ("bot.privacy.commands", _under("recess", "export forget")),
    "pupils": ("bot.classes.pupil_commands", _under("class", "absent apart extra move remove undo")),
    "questions": (
        "bot.banks.commands",
        _under("questions", "add export remove restore share show use") | {"list_banks": "questions list"},
    ),
    "ratings": ("bot.ratings.commands", _under("recess", "leaderboard stats")),
    "settings": ("bot.spaces.commands", _under("recess", "settings teacher")),
    "table": (
        "bot.tables.commands",
        _under("table", "add another back computer crowd end join pause quit_ rematch resume start"),
    ),
    "tournament": ("bot.tournaments.commands", _under("tournament", "create end next_ result start")),
    "tournament_players": (
        "bot.tournaments.player_commands",
        _under("tournament", "drop export join play review standings_"),
    ),
}

GONE = {
    "bot.database": ["bot.ops.storage"],
    "bot.health": ["bot.ops.health"],
    "bot.interpreter": ["bot.ops.interpreter"],
    "bot.logs": ["bot.ops.logs"],
    "bot.metrics": ["bot.ops.metrics"],
    "bot.probe": ["bot.ops.probe"],
    "bot.settings": ["bot.ops.settings"],
    "bot.commands": ["bot.features"],
    **{f"bot.commands.{module}": [home] for module, (home, _) in COMMAND_MODULES.items()},
    "bot.commands.bank_screens": ["bot.banks.screens"],
    "bot.commands.finding": ["bot.tables.finding"],
    "bot.commands.grouping": ["bot.groups.finding"],
    "bot.commands.opening": [
        "bot.spaces.options",
        "bot.spaces.service",
        "bot.banks.commands",
        "engine.games.registry",
    ],
    "bot.commands.scope": ["bot.grades.scope"],
    "bot.commands.turns": ["bot.tables.turns"],
    "bot.records": [],
    "bot.records.appeals": ["bot.grades.appeals"],
    "bot.records.banks": ["bot.banks.revisions", "bot.banks.service"],
    "bot.records.desk": ["bot.store.database"],
    "bot.records.documents": [
        "bot.store.documents",
        "bot.delivery.models",
        "bot.scheduler.models",
        "bot.spaces.models",
        "bot.people.models",
        "bot.banks.models",
        "bot.grades.models",
    ],
    "bot.records.draft": ["bot.store.unit_of_work"],
    "bot.records.drawing": ["bot.tables.drawing", "bot.delivery.subjects"],
    "bot.records.forgetting": ["bot.compat.forgetting", "bot.privacy.service", "bot.people.removal"],
    "bot.records.groups": ["bot.groups.service"],
    "bot.records.kinds": [
        "bot.store.documents",
        "bot.people.models",
        "bot.banks.models",
        "bot.tables.models",
        "bot.grades.models",
        "bot.ratings.models",
    ],
    "bot.records.lessons": ["bot.classes.service", "bot.classes.seating", "bot.classes.drawing"],
    "bot.records.marks": ["bot.grades.marks", "bot.people.names"],
    "bot.records.people": ["bot.people.service", "bot.people.names"],
    "bot.records.places": ["bot.spaces.service", "bot.delivery.subjects"],
    "bot.records.ratings": ["bot.compat.ratings", "bot.ratings.recounting"],
    "bot.records.reseating": ["bot.classes.seating"],
    "bot.records.tables": ["bot.tables.changes", "bot.tables.opening", "bot.tables.calls"],
    "bot.records.tournaments": [
        "bot.tournaments.rounds",
        "bot.tournaments.service",
        "bot.tournaments.drawing",
    ],
    "bot.upkeep": [],
    "bot.upkeep.boards": ["bot.delivery.boards"],
    "bot.upkeep.housekeeping": ["bot.spaces.housekeeping", "bot.people.removal"],
    "bot.upkeep.jobs": ["bot.jobs"],
    "bot.upkeep.notices": ["bot.delivery.notices"],
    "bot.upkeep.postings": ["bot.delivery.postings"],
    "bot.upkeep.subjects": ["bot.tables.drawing"],
    "bot.upkeep.sweeper": ["bot.scheduler.scheduler", "bot.scheduler.uptime"],
}

RENAMED = {
    "bot.commands.cards:Card": "bot.cards.service:Card",
    "bot.commands.cards:MOST_AWARDS": "bot.cards.service:MOST_AWARDS",
    "bot.commands.help:rules_command": "bot.tables.learning_commands:section",
    "bot.commands.importing:READING_SECONDS": "bot.banks.importing:READING_SECONDS",
    "bot.commands.questions:OWN_BANK": "bot.banks.service:OWN_BANK",
    "bot.commands.importing:SMALL_BYTES": "bot.banks.importing:SMALL_BYTES",
    "bot.commands.moves:MOST_ANSWER": "bot.tables.typed_moves:MOST_ANSWER",
    "bot.commands.moves:MOVED_ON": "bot.tables.typed_moves:MOVED_ON",
    "bot.commands.play:MOST_HOSTED": "bot.tables.opening:MOST_HOSTED",
    "bot.commands.table:SHARED_SCREEN": "bot.tables.service:SHARED_SCREEN",
    "bot.commands.tournament:JUST_BEGUN": "bot.tournaments.service:JUST_BEGUN",
    "bot.records.banks:shelve": "bot.banks.service:save_bank",
    "bot.records.documents:Kept": "bot.banks.models:RevisionUsage",
    "bot.records.documents:Note": "bot.spaces.models:PlatformValue",
    "bot.records.documents:Posted": "bot.delivery.models:BoardMessage",
    "bot.records.documents:Shelved": "bot.banks.models:BankEntry",
    "bot.records.documents:Spot": "bot.spaces.models:Occupancy",
    "bot.records.draft:Unreadable": "bot.store.unit_of_work:UnreadableDocument",
    "bot.records.drawing:stage_of": "bot.tables.drawing:context_of",
    "bot.records.places:spot_at": "bot.spaces.service:occupancy_of",
    "bot.records.tournaments:LONGEST_SITTING": "engine.tournament.model:LONGEST_LIVE_ROUND",
    "bot.routing.call:PAGE_BLOCKS": "engine.paging:PAGE_BLOCKS",
    "bot.routing.call:PAGE_CHARACTERS": "engine.paging:PAGE_CHARACTERS",
    "bot.routing.call:whole": "engine.controls:whole",
    "bot.routing.catalogue:Section": "bot.routing.section:Section",
    "bot.upkeep.notices:Courier": "bot.delivery.notices:NoticeSender",
    "bot.upkeep.sweeper:Sweeper": "bot.scheduler.scheduler:Scheduler",
    **{f"bot.commands.{module}:command": f"{home}:section" for module, (home, _) in COMMAND_MODULES.items()},
}

# The names whose shape has changed. Each has a wrapper of the same name.
WRAPPED = {
    CALLS: {
        "bot.commands.finding": ("is_in_charge", "meant_table", "pressed_table"),
        "bot.commands.grouping": ("group_fields", "meant_group", "owned_group", "with_caller"),
        "bot.commands.opening": ("prepare", "timer_for"),
        "bot.commands.play": ("open_lobby", "play", "section"),
        "bot.commands.privacy": ("self_or_pupil",),
        "bot.commands.scope": ("PARTS", "Scope", "marks_in", "meant_scope", "other_scopes"),
        "bot.commands.turns": ("awaited_seat",),
    },
    RECORDS: {
        "bot.records.desk": ("Desk",),
        "bot.records.draft": ("Draft",),
        "bot.records.groups": ("seat_table",),
        "bot.records.kinds": ("KINDS", "Kind"),
        "bot.records.lessons": ("live_tables",),
        "bot.records.places": ("notify",),
        "bot.records.tables": ("group_type",),
        "bot.upkeep.subjects": ("SUBJECTS", "Subject"),
    },
}

ALIASES = Aliases(
    gone=GONE,
    names={
        **RENAMED,
        **{
            f"{module}:{name}": f"{wrappers}:{name}"
            for wrappers, modules in WRAPPED.items()
            for module, names in modules.items()
            for name in names
        },
        **{
            f"bot.commands.{module}:{name}": f"{HANDLERS}:{command}"
            for module, (_, handlers) in COMMAND_MODULES.items()
            for name, command in handlers.items()
        },
    },
    members={
        "bot.delivery.models:Notice.table": "follows",
        "bot.recess:Recess.desk": "database",
        "bot.recess:Recess.sweeper": "scheduler",
        "bot.routing.call:Call.draft": "uow",
        "bot.routing.section:Section.__call__": f"{CALLS}:section_call",
        **{
            f"bot.routing.call:Call.{method}": f"{CALLS}:call_{method}"
            for method in ("aimed", "arg", "channel", "enrol", "leads", "paged", "somebody", "stage")
        },
    },
    arguments={"desk": "database", "draft": "uow", "stage": "context"},
    arguments_in=(
        "bot.delivery.boards",
        "bot.delivery.notices",
        "bot.overview",
        "bot.routing.call",
        "bot.routing.router",
        "bot.scheduler.scheduler",
    ),
)
