"""The lesson of a race, or a class's races: how the dice fell, who was lucky, and what the choices cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.game import Played
from engine.games.odds.chances import best_key, is_exact
from engine.games.odds.choices import choices, space
from engine.games.odds.replay import Decision, decisions
from engine.games.odds.state import CROWD, Options
from engine.games.odds.track import FACES
from engine.render_context import RenderContext
from engine.screen import MAX_NAME, Block, Bold, Mono, Note, Picture, Text, lines, shorten
from engine.table.choosing import label
from engine.words import count

_BAR = 11
_ROOM = 2600  # characters for the list of players
_NOTICEABLE = 0.001


@dataclass(slots=True)
class _Player:
    """One player's totals, as chances of winning."""

    name: str
    luck: float = 0.0
    cost: float = 0.0


def debrief(games: Sequence[Played[Options]]) -> list[Block]:
    players: list[_Player] = []
    dice: Counter[int] = Counter()
    costliest: tuple[Decision, RenderContext] | None = None
    exact = True
    for game in games:
        seats: dict[int, _Player] = {}
        for decision in decisions(game.options.track, game.events):
            player = seats.setdefault(decision.seat, _Player(game.context.names[decision.seat]))
            player.luck += decision.luck
            player.cost += decision.cost
            dice.update([decision.die] if decision.die else [])
            exact &= is_exact(decision.view)
            if decision.cost > (costliest[0].cost if costliest else _NOTICEABLE):
                costliest = decision, game.context
        players += seats.values()
    if not players:
        return [Text("No dice were rolled, so there is nothing to look back on.")]
    context = games[0].context
    return [
        *_dice(dice, context),
        Text(Bold(context.icon("🍀", "Luck and decisions"))),
        lines(_players(players)),
        Note(
            "Luck is what your own rolls added to your chance of winning, in percentage points. Decisions is "
            f"what your choices cost, so 0.0 is perfect.{'' if exact else ' Each figure is an estimate.'}"
        ),
        Text(Bold(context.icon("🤔", "The decision that cost most"))),
        Text(_costliest(*costliest) if costliest else "None! Every choice was as good as the best."),
    ]


def _dice(dice: Counter[int], context: RenderContext) -> list[Block]:
    expected = dice.total() / len(FACES)
    scale = min(1, _BAR / max(dice.values()))
    fair = round(expected * scale)
    usual, extra, short = ("🟦", "🔶", "⬜") if context.emoji else "#+."
    bars = {}
    for face in FACES:
        size = round(dice[face] * scale)
        bars[face] = usual * min(size, fair) + extra * (size - fair) + short * (fair - size)
    counts = ", ".join(f"{face}s: {dice[face]}" for face in FACES)
    chart = (
        Picture(
            tuple(context.die(face) + bar for face, bar in bars.items()),
            f"A bar chart of the dice. {counts}.",
        )
        if context.emoji
        else Mono(tuple(f"{face} {bar}".rstrip() for face, bar in bars.items()))
    )
    return [
        Text(Bold(context.icon("🎲", "The dice"))),
        chart,
        Text(f"{counts}. In {count(dice.total(), 'roll')}, we expected about {expected:.1f} of each number."),
        Note(f"{extra} is more than expected, and {short} is fewer."),
    ]


def _players(players: list[_Player]) -> list[str]:
    """List the luckiest first, as fully as there is room for."""
    players = sorted(players, key=lambda player: -player.luck)
    rows = [_row(player, "{name}: luck {luck}, decisions {cost}") for player in players]
    if sum(len(row) + 1 for row in rows) <= _ROOM:
        return rows
    unlisted = max(0, len(players) - CROWD)
    del players[CROWD // 2 : CROWD // 2 + unlisted]
    figures = sum(len(_row(player, " {luck}, {cost}\n")) for player in players)
    letters = min(MAX_NAME, (_ROOM - figures) // len(players))
    rows = [_row(player, "{name} {luck}, {cost}", letters) for player in players]
    if unlisted:
        rows.insert(CROWD // 2, f"({unlisted} more, with middling luck)")
    return ["Name, luck, decisions", *rows]


def _row(player: _Player, form: str, letters: int = MAX_NAME) -> str:
    luck, cost = f"{100 * player.luck:+z.1f}", f"{-100 * player.cost:z.1f}"
    return form.format(name=shorten(player.name, letters), luck=luck, cost=cost)


def _costliest(decision: Decision, context: RenderContext) -> str:
    view, best = decision.view, best_key(decision.chances)
    labels = {choice.key: label(choice, context) for choice in choices(view)}
    hits = f" with hits of {' + '.join(map(str, view.racer.hits))}" if view.racer.hits else ""
    return (
        f"In round {view.round}, {context.names[decision.seat]} was on {space(view.racer.position)}{hits}. "
        f'"{labels[decision.key]}" gave a {decision.chances[decision.key]:.1%} chance of winning, but '
        f'"{labels[best]}" would have given {decision.chances[best]:.1%}.'
    )
