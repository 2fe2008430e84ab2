import pytest

from engine.chance import Chance
from engine.moves import Action, Prompt, Step, happened
from engine.refusals import Refusal
from engine.table.model import Countdown
from engine.table.update import MOST_RECENT
from tests.engine.games.playing import START, later
from tests.engine.table.tables import (
    ANA,
    BEN,
    COMPUTER,
    at,
    bank,
    changed,
    crowd,
    duel,
    ended,
    opened,
    outcome,
    paused,
    pig,
    pig_with,
    press,
    roll,
    told,
)

pytestmark = pytest.mark.usefixtures("pig_on_offer")


def actors(update):
    return [(line.move, line.seat, line.by, line.key) for line in update.log]


def test_a_move_is_numbered_logged_and_starts_a_fresh_clock():
    update = roll(at(pig(), 10), 0, 4)
    assert (update.table.state.pot, update.table.moves, update.table.touched) == (4, 2, START + 10)
    assert actors(update) == [(1, 0, "person", "roll")]
    assert update.log[0].events == (happened("rolled", 0, die=4),)
    assert update.table.clocks == {0: Countdown("m2", START + 10, START + 100, START + 70)}


def test_dice_depend_on_the_seed_and_the_move_but_not_on_the_time():
    before = pig()
    for seconds in (1, 50):
        assert later(before, seconds).chance.below(10**9) == Chance("seed", 1).below(10**9)


def test_only_an_open_game_takes_a_move():
    for update, why in (
        (opened(ANA, BEN), "not started"),
        (paused(pig()), "paused"),
        (ended(pig()), "over"),
    ):
        with pytest.raises(Refusal, match=why):
            update.move(0, Action("roll"))


def test_a_refused_move_changes_nothing():
    before = pig()
    update = later(before)
    with pytest.raises(Refusal, match="not your turn"):
        update.move(1, Action("roll"))
    assert (update.table, update.log) == (before.table, [])


@pytest.mark.parametrize("before", [{}, {"misses": 1}, {"misses": 1, "acted": True}])
def test_moving_shows_that_a_player_is_here(before):
    assert roll(changed(pig(), 0, **before), 0, 4).table.players == (ANA.but(acted=True), BEN)


def test_the_winning_move_ends_the_table_and_its_clocks():
    update = bank(at(pig(), 5), 0, 5, 5)
    assert outcome(update) == ("finished", (0,))
    assert (update.table.clocks, update.table.prompts, update.table.touched) == ({}, {}, START + 5)


@pytest.mark.parametrize(
    ("player", "actor", "helped"), [(COMPUTER, "computer", False), (BEN.but(away=True), "stand-in", True)]
)
def test_a_computer_takes_its_whole_turn_at_once(player, actor, helped):
    update = roll(pig(players=(ANA, player)), 0, 1, 3, 1)
    assert actors(update) == [(1, 0, "person", "roll"), (2, 1, actor, "roll"), (3, 1, actor, "roll")]
    assert (update.table.players[1].helped, list(update.table.clocks)) == (helped, [0])


def test_a_computer_does_not_wait_for_the_seats_before_it_and_earns_no_marks():
    update = duel(players=(ANA, COMPUTER))
    assert (len(update.table.state.duellists[1].marks), update.answers) == (2, [])
    assert list(update.table.prompts) == [0]


def test_a_computer_that_passes_does_not_hold_up_the_next():
    pig_with(
        prompts=lambda _, state: {} if state.turns else {1: Prompt(optional=True), 2: Prompt()},
        view=lambda _, state, seat, materials: seat,
        computer=lambda _, seat, level, chance: Action("hold") if seat == 2 else None,
    )
    assert actors(pig(players=(ANA, COMPUTER, COMPUTER)))[1:] == [(1, 2, "computer", "hold")]


@pytest.mark.parametrize(("stretch", "counted"), [({}, 12_000), ({0: 1.5}, 8_000)])
def test_extra_time_is_discounted_from_how_long_an_answer_took(stretch, counted):
    update = duel()
    update.stretch = stretch
    update = at(press(at(update, 100), 0), 112)
    update = press(update, 0)
    assert update.table.state.duellists[0].milliseconds == counted
    assert [answer.seat for answer in update.answers] == [0]


def test_extra_time_moves_the_deadline_but_not_the_public_reminder():
    update = pig()
    update.stretch = {1: 2}
    assert roll(update, 0, 1).table.clocks == {1: Countdown("m2", START, START + 180, START + 60)}


@pytest.mark.parametrize(
    ("prompt", "fields", "deadline", "reminder"),
    [
        (Prompt(), {"timer": 0}, None, None),
        (Prompt(seconds=0), {}, None, None),
        (Prompt(seconds=30), {"timer": 0}, START + 30, START + 20),
        (Prompt(seconds=30), {"shared": True}, None, None),
        (Prompt(optional=True), {}, START + 90, None),
    ],
)
def test_a_clock_is_the_prompts_or_else_the_tables(prompt, fields, deadline, reminder):
    pig_with(prompts=lambda *_: {0: prompt})
    assert pig(**fields).table.clocks == {0: Countdown("m1", START, deadline, reminder)}


def test_a_duel_sends_no_reminders():
    assert press(duel(), 0).table.clocks[0] == Countdown("q1", START, START + 30, None)


def test_prompts_that_name_one_clock_share_its_deadline():
    before = crowd()
    after = roll(at(before, 30), 0, 2)
    assert after.table.prompts[0].id != before.table.prompts[0].id
    assert after.table.clocks == before.table.clocks


def test_news_stays_until_there_is_more():
    update = roll(pig(players=(ANA, COMPUTER)), 0, 1, 3, 1)
    assert told(update) == [("bust", 0), ("rolled", 1), ("bust", 1)]
    assert told(roll(update, 0, 2)) == [("rolled", 0)]


def happen(update, seat, *events):
    """Record each event as a step of one update."""
    update = later(update)
    for event in events:
        update.record(Step(update.table.state, (event,)), seat, "person")
    return update


def secret(what, seat):
    return happened(what, seat, secret=True)


def test_a_secret_replaces_only_its_own_seats_older_secrets():
    update = happen(happen(roll(pig(), 0, 4), 0, secret("drew", 0)), 1, secret("drew", 1))
    update = happen(update, 0, secret("peeked", 0), secret("hid", 0))
    assert told(update) == [("rolled", 0), ("drew", 1), ("peeked", 0), ("hid", 0)]


def test_public_news_keeps_the_secrets_that_led_to_it():
    update = happen(roll(pig(), 0, 4), 0, secret("peeked", 0), secret("hid", 0), happened("showed", 0))
    assert told(update) == [("peeked", 0), ("hid", 0), ("showed", 0)]


def test_only_the_latest_news_is_stored():
    events = [happened("rolled", 0, die=die) for die in range(MOST_RECENT + 1)]
    assert happen(pig(), 0, *events).table.recent == tuple(events[1:])


def test_an_announcement_is_logged_but_is_not_a_move():
    update = later(pig())
    update.announce("came back", 1)
    assert (actors(update), update.table.moves) == ([(1, 1, "table", "")], 1)
    assert told(update) == [("table came back", 1)]


def test_a_stopped_game_goes_to_its_leaders():
    for update, winners in ((pig(), (0, 1)), (bank(pig(), 0, 3), (0,))):
        update.stop("bell")
        assert outcome(update) == ("bell", winners)


HERE, MISSED = {"acted": True}, {"misses": 1}


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ((HERE, HERE), ("deadline", (0, 1))),
        (({}, HERE), ("forfeit", (1,))),
        ((HERE, {}), ("deadline", (0, 1))),  # the second was never asked
        ((HERE, MISSED), ("forfeit", (0,))),
        ((HERE, HERE | MISSED), ("deadline", (0, 1))),
        ((HERE, HERE | {"left": True}), ("forfeit", (0,))),
        ((MISSED, MISSED), ("forfeit", ())),
        ((HERE, MISSED, HERE), ("deadline", (0, 2))),
    ],
)
def test_whoever_never_came_cannot_win_a_match(players, expected):
    update = pig(len(players), match=True)
    for seat, changes in enumerate(players):
        update.change_player(seat, **changes)
    update.stop("deadline")
    assert outcome(update) == expected


def test_a_leader_who_left_a_match_gives_way_to_whoever_stayed():
    update = changed(roll(bank(pig(match=True), 0, 5), 1, 2), 0, left=True)
    update.stop("deadline")
    assert outcome(update) == ("forfeit", (1,))


def test_a_duel_that_only_one_player_began_is_a_forfeit():
    update = press(duel(), 1)
    update.stop("deadline")
    assert outcome(update) == ("forfeit", (1,))
