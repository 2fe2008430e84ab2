import pytest

from engine.chance import Chance
from engine.games.brew.map_drawing import draw_map
from engine.games.brew.state import Batch, Deeds
from engine.games.brew.valley import HEXES
from engine.games.brew.world import WORLD
from engine.render_context import RenderContext
from engine.screen import MAX_LABEL, MAX_MENU_OPTIONS
from tests.engine.games.brew.scenes import (
    GAME,
    NOTHING,
    PICTURES,
    WORDS,
    drawn,
    hero,
    labels,
    play,
    scene,
    told,
    trouble,
)


def test_the_map_shows_everyone_on_their_hex():
    state = scene(hero(), hero(at="Ginger Hill"), troubles=(trouble("goat", "Pip Corner"),))
    picture = draw_map(state, PICTURES)[0]
    assert picture.rows == (
        "⬛⬛🌱🟫🌱🟩💧🦋⬛⬛",
        "⬛⬛🐸🟫🟩🟩🟩🟩⬛⬛",
        "⬛💧🟩🍯🟫💧🟩🍋🟩⬛",
        "⬛🟩🟩🟫🟫🟩🟩🟩🟩⬛",
        "🍯🦋💧🟩🏠🟫🍯🟫🍋🟫",
        "🟩🟩🟩🟩🦊🟫🟫🟫🟫🟫",
        "⬛🍓🟩💧🟫🍯🟩💧🟩⬛",
        "⬛🟩🟩🟫🟫🟩🟩🟩🟩⬛",
        "⬛⬛🍓🟫🍏🟩🍏🦋⬛⬛",
        "⬛⬛🟫🟫🐐🟩🟩🟩⬛⬛",
    )
    assert {hex_.move for hex_ in picture.hexes} - {""} == {key for key in labels(state) if "go-" in key}
    rows = draw_map(state, WORDS)[0].rows
    assert (rows[1], rows[5], rows[9]) == (
        r"      \B___/\____/\____/",
        r"\____/\____/\A___/\____/\____/",
        r"      \____/\!___/\____/",
    )


def test_a_crowd_never_hides_the_player_whose_turn_it_is():
    state = scene(*[hero()] * 6).with_turn(seat=5)
    assert [row[4:6] for row in draw_map(state, PICTURES)[0].rows[4:6]] == ["🏠👥", "🐧🦊"]
    assert r"\FAB+/" in drawn(state)


def test_the_board_shows_the_days_the_order_and_what_is_still_needed():
    maker = hero(batches=(Batch(recipe="lemonade", successes=1, spilt=("lemon",)),))
    state = scene(
        maker, hero(bag=("apple", "water")), day=3, order=("lemonade", "apple-punch"), served=("ginger-beer",)
    )
    assert drawn(state).splitlines()[:5] == [
        "Day 3 of 12: 9 more days",
        "1 of 1 ginger beer",
        "0 of 1 lemonade: 2 lemons and 1 honey",
        "0 of 1 apple punch: 2 apples and 1 honey",
        "Find 1 apple, 1 honey and 1 lemon",
    ]
    assert "A: Ana the Warrior is at the Still, lemonade needs 1 lemon" in drawn(state)


def test_dice_are_shown_as_faces():
    state = play(scene(hero(at="Lemon Grove")), "search", dice=(2, 6, 2, 5)).state
    assert "You rolled 6️⃣ 5️⃣ 2️⃣ 2️⃣\nKeep two!" in drawn(state, PICTURES)


def test_a_hand_shows_its_own_character():
    hand = drawn(scene(hero(), hero("clever genie", treasures=("drum",))), seat=1)
    assert "Ben the Scholar\nDice: 3 to shoo, 3 to search and 5 to brew." in hand
    assert "Drum: +1 die to shoo." in hand


def test_troubles_are_named_on_the_board_and_explained_in_a_hand():
    troubles = (trouble("goat", "Pip Corner"), trouble("hare", "Bee Lane"))
    state = scene(hero(), troubles=troubles, arrivals=2)
    assert "✋ Shoo 🐇 (today!) 🐐\n🚨 1 more trouble at the Still and you lose!" in drawn(state, PICTURES)
    explained = "Hasty hare takes 1 star, and gets to the Still tonight."
    assert (explained in drawn(state), explained in drawn(state, seat=0)) == (False, True)


def test_the_ending_tells_what_each_player_did():
    busy = hero(deeds=Deeds(found=7, given=1, drinks=2, shooed=1, helped=2))
    assert drawn(scene(busy, hero(), ending="late")).splitlines()[-3:] == [
        "Ana found 7 things, gave 1 gift, brewed 2 drinks, shooed 1 trouble away and helped a friend 2 times.",
        "Ben cheered everyone on.",
        "Luck is not always fair. Try again!",
    ]


@pytest.mark.parametrize("style", ["emoji", "text"])
def test_a_very_busy_board_still_fits(style):
    bag = tuple(sorted([*WORLD.ingredients] * 12))
    batches = (Batch(recipe="apple-punch", spilt=("apple", "honey")),)
    team = [
        hero("speedy giant", bag=bag, treasures=(key,), batches=batches, bumps=2) for key in WORLD.treasures
    ]
    troubles = tuple(trouble(kind, hex_.name) for kind, hex_ in zip(WORLD.troubles, HEXES, strict=False))
    recipes = tuple(WORLD.recipes)
    state = scene(*team, troubles=troubles, order=recipes[:4] * 2, surprises=recipes[4:])
    assert len(drawn(state, RenderContext(("W" * 24,) * 6, style))) < 2600
    assert len(labels(state)) <= MAX_MENU_OPTIONS
    assert max(map(len, labels(state).values())) <= MAX_LABEL


def test_a_game_stopped_by_the_bell_still_thanks_everyone():
    step, winners = GAME.stop(scene(hero(deeds=Deeds(found=2))), NOTHING, Chance("bell"))
    assert (winners, told(step)) == ((), ["Time to put the pots away."])
    assert drawn(step.state).endswith("Ana found 2 things.\nThank you for helping!")


@pytest.mark.parametrize(("context", "road", "drawn_roads"), [(PICTURES, "🟫", 20), (WORDS, "=", 6)])
def test_hidden_roads_are_not_drawn(context, road, drawn_roads):
    near, far = (scene(hero(), troubles=(trouble("wind", at),)) for at in ("Mill Pond", "Lily Pond"))
    assert ["".join(draw_map(state, context)[0].rows).count(road) for state in (near, far)] == [
        0,
        drawn_roads,
    ]
