"""The engine's released names that have since moved or changed. New code never uses one."""

from engine.aliases import Aliases

WRAPPERS = "engine.compat.wrappers"
TRAITS = "engine.compat.traits"
BARON_MAP = "engine.compat.baron_map"

ALIASES = Aliases(
    gone={
        "engine.calls": ["engine.parity"],
        "engine.questions.asking": ["engine.asking"],
        "engine.questions.marking.slips": ["engine.questions.marking.typos"],
        "engine.games.robots.slips": ["engine.games.robots.mistakes"],
        "engine.stage": ["engine.render_context"],
        "engine.table.sitting": ["engine.table.update"],
    },
    moved_out={
        # The core
        # Tables, classes and tournaments
        "engine.classroom.dashboard": ["engine.classroom.progress"],
        # Questions
        # Odds, Samurai and the duel
        # Baron, brew and Robots
        "engine.games.brew.map_drawing": ["engine.compat.brew_map"],
        "engine.games.brew.world": ["engine.games.brew.model"],
    },
    names={
        # The core
        "engine.controls:control": f"{WRAPPERS}:control",
        "engine.dice:Dice": "engine.compat.dice:Dice",
        "engine.dice:MOST_BONUS": "engine.dice.notation:MOST_NUMBER",
        "engine.dice:read_dice": "engine.compat.dice:read_dice",
        "engine.moves:IllegalMove": "engine.refusals:Refusal",  # it was every kind of refusal
        "engine.roll_off:tell_roll_off": "engine.roll_off:describe_roll_off",
        "engine.stage:Stage": "engine.render_context:RenderContext",
        "engine.words:count": f"{WRAPPERS}:count",
        # Tables, classes and tournaments
        "engine.table.model:Clock": "engine.table.model:Countdown",
        "engine.table.sitting:Sitting": "engine.table.update:TableUpdate",
        "engine.tournament.drawing:tell_line": "engine.tournament.drawing:describe_standing",
        "engine.tournament.drawing:tell_match": "engine.tournament.drawing:describe_match",
        "engine.tournament.model:is_quiz": f"{WRAPPERS}:is_quiz",
        "engine.tournament.standings:Line": "engine.tournament.standings:StandingsLine",
        # Questions
        "engine.questions.marking.reading:Reading": "engine.questions.marking.reading:ParsedAnswer",
        "engine.questions.marking.slips:MOST_SLIPS": "engine.questions.marking.typos:MOST_TYPOS",
        "engine.questions.marking.slips:ONE_SLIP_FROM": "engine.questions.marking.typos:ONE_TYPO_FROM",
        "engine.questions.marking.slips:Slip": "engine.questions.marking.typos:Typo",
        "engine.questions.marking.slips:TWO_SLIPS_FROM": "engine.questions.marking.typos:TWO_TYPOS_FROM",
        "engine.questions.marking.slips:find_slips": "engine.questions.marking.typos:find_typos",
        # Odds, Samurai and the duel
        "engine.calls:Call": "engine.parity:Parity",
        "engine.games.duel.screen:review": f"{WRAPPERS}:duel_review",
        "engine.games.odds.drawing:Marks": "engine.games.odds.drawing:TrackSymbols",
        "engine.games.odds.drawing:marks_of": "engine.games.odds.drawing:symbols_of",
        "engine.games.odds.iteration:Table": "engine.games.odds.iteration:ChanceTable",
        "engine.games.odds.replay:Decision": "engine.games.odds.replay:ReplayedMove",
        "engine.games.odds.state:Turn": "engine.games.odds.state:FinishedTurn",
        "engine.games.odds.stories:tell": "engine.games.odds.stories:describe_event",
        "engine.games.samurai.board:Space": "engine.games.samurai.board:RingSpace",
        "engine.games.samurai.state:Card": "engine.games.samurai.state:QuestionInPlay",
        "engine.games.samurai.stories:tell": "engine.games.samurai.stories:describe_event",
        # Baron, brew and Robots
        "engine.games.baron.choices:PERCH_BUTTONS": "engine.games.baron.choices:BARON_BUTTONS",
        "engine.games.baron.computer:best_perches": "engine.games.baron.computer:best_baron_places",
        "engine.games.baron.europe:DRAWINGS": f"{BARON_MAP}:DRAWINGS",
        "engine.games.baron.marks:BARON_LETTER": f"{BARON_MAP}:BARON_LETTER",
        "engine.games.baron.marks:NUMBERS": f"{BARON_MAP}:NUMBERS",
        "engine.games.baron.marks:VIPS": f"{BARON_MAP}:VIPS",
        "engine.games.baron.marks:emoji_marks": f"{BARON_MAP}:emoji_marks",
        "engine.games.baron.marks:text_marks": f"{BARON_MAP}:text_marks",
        "engine.games.baron.screen:TILES": f"{BARON_MAP}:TILES",
        "engine.games.baron.screen:TOWN": f"{BARON_MAP}:TOWN",
        "engine.games.baron.screen:tell": "engine.games.baron.stories:describe_event",
        "engine.games.brew.dice:Attempt": "engine.games.brew.dice:JobAttempt",
        "engine.games.brew.phrases:outcome": f"{WRAPPERS}:brew_outcome",
        "engine.games.brew.phrases:outcome_emoji": f"{WRAPPERS}:brew_outcome_emoji",
        "engine.games.brew.state:Turn": "engine.games.brew.state:HeroTurn",
        "engine.games.brew.stories:tell": "engine.games.brew.stories:describe_event",
        "engine.games.brew.world:Hex": "engine.games.brew.model:MapHex",
        "engine.games.brew.world:Kind": "engine.games.brew.model:Creature",
        "engine.games.brew.world:Recipe": "engine.games.brew.model:DrinkRecipe",
        "engine.games.robots.cards:Card": "engine.games.robots.cards:RobotCard",
        "engine.games.robots.screen:BAR": f"{WRAPPERS}:POWER_BAR",
        "engine.games.robots.slips:Slip": "engine.games.robots.mistakes:Mistake",
        "engine.games.robots.state:Player": "engine.games.robots.state:Builder",
        "engine.games.robots.stories:tell": "engine.games.robots.stories:describe_event",
    },
    members={
        # The core
        "engine.game:Game.__init_subclass__": f"{TRAITS}:init_subclass",
        "engine.game:Game.cooperative": f"{TRAITS}:cooperative",
        "engine.game:Game.forfeits": f"{TRAITS}:forfeits",
        "engine.game:Game.traits": f"{TRAITS}:inferred_traits",
        "engine.game:Played.stage": "context",
        # Tables, classes and tournaments
        "engine.tournament.board:Scene.button": f"{WRAPPERS}:scene_button",
        "engine.tournament.board:Scene.stage": "context",
        # Games
    },
    arguments={"sitting": "update", "stage": "context"},
    arguments_in=(
        "engine.game",
        "engine.games.baron",
        "engine.games.baron.coach",
        "engine.games.baron.screen",
        "engine.games.brew",
        "engine.games.brew.coach",
        "engine.games.brew.details",
        "engine.games.brew.map_drawing",
        "engine.games.brew.phrases",
        "engine.games.brew.screen",
        "engine.games.brew.stories",
        "engine.games.duel",
        "engine.games.duel.screen",
        "engine.games.odds.coach",
        "engine.games.odds.drawing",
        "engine.games.odds.screen",
        "engine.games.odds.stories",
        "engine.games.robots",
        "engine.games.robots.coach",
        "engine.games.robots.drawing",
        "engine.games.robots.screen",
        "engine.games.robots.stories",
        "engine.games.samurai",
        "engine.games.samurai.coach",
        "engine.games.samurai.ring",
        "engine.games.samurai.screen",
        "engine.games.samurai.stories",
        "engine.roll_off",
        "engine.table.board",
        "engine.table.buttons",
        "engine.table.choosing",
        "engine.table.clocks",
        "engine.table.lobby",
        "engine.table.news",
        "engine.table.seats",
    ),
)
