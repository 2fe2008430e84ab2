from engine.chance import Chance
from engine.render_context import RenderContext
from engine.roll_off import describe_roll_off, roll_off

STAGE = RenderContext(("Ana", "Ben", "Cy", "Dee"), "text")


def told(seats, *dice):
    first, events = roll_off(seats, Chance.scripted(*dice))
    return first, [describe_roll_off(event, STAGE) for event in events]


def test_the_highest_starts_and_a_lower_tie_does_not_matter():
    assert told(3, 2, 2, 5) == (2, ["Roll-off: Ana 2, Ben 2, Cy 5. Cy starts."])


def test_only_those_tied_for_highest_roll_again_until_one_wins():
    assert told(4, 6, 6, 1, 6, 2, 4, 4, 3, 1) == (
        1,
        [
            "Roll-off: Ana 6, Ben 6, Cy 1, Dee 6. A tie, so roll again.",
            "Roll-off: Ana 2, Ben 4, Dee 4. A tie, so roll again.",
            "Roll-off: Ben 3, Dee 1. Ben starts.",
        ],
    )


def test_the_first_seat_can_start():
    assert told(2, 4, 3) == (0, ["Roll-off: Ana 4, Ben 3. Ana starts."])


def test_one_player_starts_without_rolling():
    assert told(1) == (0, [])
