"""The board and the hand."""

import pytest

from engine.games.robots.robot import Letters
from engine.render_context import RenderContext
from engine.screen import MAX_NAME, size
from tests.engine.games.robots.tables import GAME, TEXT, drawn, fighter, play, player, table, view


@pytest.fixture
def second_round():
    ana = player("d8 poke fire", "fire", hand="d6 juggler")
    ben = player("d8 speed magic", "d4 poke square switch")
    return play(table(ana, ben), "0 send-1", "1 send-1", dice=(5, 7)).state


def test_the_board_shows_the_last_battle_and_every_mat(second_round):
    assert drawn(second_round).split("\n") == [
        "💥 Last battle",
        "🦊🟦🟦🟦🟦🟦🟦💥",
        "🐸🟨🟨🟨🟨🟨🟨🟨🟨🟨🟨🏆",
        "🦊 Ana: power 17",
        "5 → 5 + 4 = 9 → 2(9) − 1 = 17",
        "f(x) = 2(x + 4) − 1 = 2x + 7",
        "🐸 Ben: power 25",
        "7 → 2(7) − 2 = 12 → 2(12) + 1 = 25",
        "f(x) = 2(2x − 2) + 1 = 4x − 3",
        "🛠️ Round 2: build!",
        "🦊 Ana 🏆 0",
        "2️⃣ ❓ (base) → 🔥 2x − 1 → ❓ (second)",
        "Hand 2, pile 0, junkyard 1",
        "🐸 Ben 🏆 1",
        "2️⃣ 🥫 d4 → 👆 x + 4 → 📐 x² 🔀",
        "🔋 Recharging: 🦿 d8 → 💨 2x − 2 → ✨ 2x + 1",
        "Hand 0, pile 0, junkyard 0",
        "Play up to 3 cards from your hand, and send a robot to the arena.",
    ]


def test_a_hand_shows_its_draft_in_plain_ascii(second_round):
    assert drawn(play(second_round, "0 d6-2").state, 0, TEXT).split("\n") == [
        "Round 2: build!",
        "Tokens: Ana 0, Ben 1",
        "Rivals' robots",
        "Ben",
        "d4 -> x + 4 -> x^2, Switch",
        "Your hand",
        "Juggler 2x + b: b is the cards left in your hand",
        "Your stations",
        "1: (base) -> (first) -> (second)",
        "2: d6 -> 2x - 1 -> (second)",
        "Hand 1, pile 0, junkyard 1",
        "Play up to 2 more cards, then press Ready.",
    ]


def test_the_board_marks_who_is_ready(second_round):
    state = play(second_round, "1 send-2").state
    assert "Ana has 0 tokens\n" in drawn(state, context=TEXT)
    assert "Ben has 1 token, ready\n" in drawn(state, context=TEXT)
    assert drawn(state, 1).endswith("Robot 2 is on its way!")


def test_the_arena_shows_the_rolls_the_cards_and_who_has_answered():
    state = table(player("d8 poke fire"), player("d8 champion magic", tokens=2), maths="pupils")
    state = play(state, "0 send-1", "1 send-1", "0 =17", dice=(5, 7)).state
    assert drawn(state, context=TEXT).split("\n")[:5] == [
        "Round 1: battle!",
        "Ana rolled 5 (answered)",
        "d8 -> x + 4 -> 2x - 1",
        "Ben rolled 7",
        "d8 -> x + 4a -> 2x + 1, a = 2",
    ]
    assert drawn(state, 1).endswith("through 2x + 1, where a = 2. What is your robot's power?")


def test_the_end_shows_a_bar_for_any_power_above_zero_and_ranks_the_tokens():
    state = table(player("d4 poke poke"), player("d12 square square"), player("d4 poke backfire"))
    rows = drawn(play(state, "0 send-1", "1 send-1", "2 send-1", dice=(1, 12, 1)).state, context=TEXT).split(
        "\n"
    )
    assert rows[1:4] == ["A #          9", "B ########## 20736 wins", "C            -10"]
    assert rows[-4:] == ["Final tokens", "Ben: 1 token", "Ana: 0 tokens", "Cy: 0 tokens"]


@pytest.mark.parametrize("style", ["emoji", "text"])
@pytest.mark.parametrize("seat", [None, 0])
def test_six_full_mats_and_the_longest_working_fit(style, seat):
    full = "d12 champion backfire switch"
    hand = "juggler mirror salvage refit switch"
    state = table(*[player(full, full, full, hand=hand, tokens=10)] * 6)
    longest = fighter("d12 champion square", 12)._replace(letters=Letters(10, 5))
    state = state.but(round=12, last_battle=tuple(longest._replace(seat=each) for each in range(6)))
    assert size(GAME.draw(view(state, seat), RenderContext(("W" * MAX_NAME,) * 6, style))) <= 2600
