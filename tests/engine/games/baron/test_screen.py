import pytest

from engine.games.baron.europe import FACES, PLACES
from engine.games.baron.marks import NUMBERS, emoji_marks, text_marks
from engine.screen import plain
from tests.engine.games.baron.flying import GAME, at, context, offered, play, scene, story, view


def drawn(state, style):
    return [plain(block) for block in GAME.draw(view(state), context(state, style))]


def buttons(state):
    return [f"{choice.emoji} {choice.label}".strip() for choice in offered(state).values() if choice.button]


BUSY = scene(at("Lyon", 1, 2, "Rome"), at("England", card="Oslo"), at("Germany", 2, card=None))


def test_the_emoji_board_shows_every_plane_and_pickup_point():
    picture, _, pilots, _ = drawn(BUSY, "emoji")
    assert [picture.count(mark) for mark in "🦊🐸💥💎🎀🏠👹"] == [1, 1, 1, 1, 1, 1, 0]
    assert pilots.splitlines() == [
        "🦊 Ana 🏠 2 of 6 · in Lyon with 1 VIP aboard · fetch 💎 Rome",
        "🐸 Ben 🏠 0 of 6 · in England · fetch 🎀 Oslo",
        "🐼 Cy 🏠 0 of 6 · in Germany with 2 VIPs aboard",
        "💥 The Baron is in Germany with 🐼 Cy.",
    ]


def test_the_text_board_is_ascii_with_a_sentence_for_each_pilot():
    board = drawn(BUSY, "text")
    assert "".join(board).isascii()
    assert all(mark in board[0] for mark in ("[A]---Mil", ":B::", "X+C--War", "*a*", "*b*--Sto"))
    assert board[2].splitlines() == [
        "Ana (A) is in Lyon with 1 VIP aboard and 2 of 6 delivered. The next VIP is in Rome.",
        "Ben (B) is in England with 0 VIPs aboard and 0 of 6 delivered. The next VIP is in Oslo.",
        "Cy (C) is in Germany with 2 VIPs aboard and 0 of 6 delivered.",
        "The Baron is in Germany with Cy.",
    ]


def test_the_player_to_move_is_on_top_of_a_shared_place():
    sky = scene(at("Lyon"), at("Lyon"), at("Lyon", card="Lyon"), turn=2).sky
    assert emoji_marks(sky) == {"England": "🏠", "Germany": "👹", "Lyon": "🐸", "Athens": "🎀"}
    assert text_marks(sky) == {"Germany": "[X]", "Lyon": "BC+", "Athens": "b*a"}


def test_each_destination_says_what_it_does():
    state = scene(at("Zurich", 2, card="Lyon"), phase="flight", steps=2)
    assert buttons(state)[:2] == ["💎 Lyon: pick up your VIP", "🏠 England: deliver 2 VIPs"]
    assert {choice.label for choice in offered(state).values()} >= {
        "Germany: fight the Baron",
        "Brest: 6 in 6 to reach home",
    }
    assert buttons(state.with_pilot(0, delivered=4))[0] == "🏠 England: deliver 2 VIPs and win"
    assert "👹 Lyon: fight the Baron, then pick up" in buttons(state.with_sky(baron="Lyon"))


def test_an_empty_plane_is_told_its_chance_of_a_pickup():
    assert buttons(scene(at("Lyon", card="Madrid"), phase="flight", steps=1, baron="Oslo"))[0] == (
        "1️⃣ Paris: 2 in 6 to reach VIP"
    )
    far = scene(at("Oslo", card="Madrid"), phase="flight", steps=1)
    assert offered(far)["stockholm"].label == "Stockholm"


def test_each_target_says_what_is_at_stake():
    state = scene(at("Madrid"), at("Naples"), at("Milan", 2), phase="hunt", steps=1, baron="Rome")
    assert buttons(state) == [
        "👹 Attack {rival}, 2 VIPs aboard",
        "👹 Attack {rival}, no VIP: send them home",
        "Leave him in Rome",
    ]


def test_only_the_best_places_for_the_baron_get_buttons():
    state = scene(at("Madrid"), phase="hunt", steps=12)
    assert (len(buttons(state)), len(offered(state))) == (5, 25)
    assert buttons(state)[0] == "1️⃣ Send him to Helsinki, 10 away"


@pytest.mark.parametrize("start", PLACES)
def test_every_button_for_a_flight_wears_a_mark_that_is_on_the_map_once(start):
    for die in FACES:
        state = scene(at(start, card="Vienna"), phase="flight", steps=die)
        picture, choices = drawn(state, "emoji")[0], offered(state)
        marks = [choice.emoji for choice in choices.values() if choice.button]
        assert [picture.count(mark) for mark in marks] == [1] * len(marks)
        assert [number for number in NUMBERS if number in picture] == [m for m in marks if m in NUMBERS]
        assert all(choices[key].button for key in {"england", "germany", "vienna"} & set(choices))


@pytest.mark.parametrize(
    ("sky", "advice"),
    [
        ({}, "Roll to fly. Land exactly on your VIP, and bring them to England."),
        ({"phase": "flight", "steps": 1}, "Fly 1 step. Pick where to land."),
        (
            {"phase": "hunt", "steps": 4},
            "The Baron can fly up to 4 steps. Other places are under More moves.",
        ),
        ({"phase": "defence", "fought": (0,)}, "Get it wrong and you lose a VIP."),
        ({"phase": "defence", "fought": (1,)}, "Get it wrong and you go back to England."),
        ({"phase": "drive", "fought": (1,), "steps": 1}, "Drive the Baron up to 1 step away."),
        ({"phase": "over"}, "The Baron is in Germany."),
    ],
)
def test_the_board_ends_with_what_to_do(sky, advice):
    assert drawn(scene(at("Lyon", 1), at("Rome"), **sky), "text")[-1].endswith(advice)


def test_big_moments_get_an_emoji():
    step = play(scene(at("Madrid", card="Lyon")), "roll", dice=[2])
    assert story(step, "emoji") == ["🦊 Ana rolled 2.", "🎉 🦊 Ana picked up a VIP in Lyon!"]
