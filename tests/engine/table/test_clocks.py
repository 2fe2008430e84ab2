import pytest

from engine.moves import Prompt, Step
from engine.refusals import Refusal
from engine.table import clocks
from engine.table.model import Countdown
from tests.engine.games.playing import START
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
    ticked,
    told,
)

pytestmark = pytest.mark.usefixtures("pig_on_offer")

MONTH = 30 * 86400


def wait(update):
    return clocks.next_deadline(update.table) - START


def test_the_next_deadline_is_the_soonest_thing_to_do():
    assert wait(opened(ANA)) == 20 * 60
    assert wait(pig()) == 60
    assert wait(ticked(pig(), 60)) == 90
    assert wait(pig(ends_at=START + 30)) == 30
    assert wait(pig(timer=0)) == wait(paused(pig(ends_at=START + 30))) == MONTH
    assert clocks.next_deadline(ended(pig()).table) is None


def test_a_slow_player_is_reminded_once_after_two_thirds_of_the_time():
    assert ticked(pig(), 59).reminded == []
    assert ticked(pig(), 60).reminded == [0]
    assert ticked(pig(), 60, 61).reminded == []


def test_when_time_runs_out_the_safe_move_is_made():
    before = roll(pig(), 0, 4)
    assert ticked(before, 89).table.state == before.table.state
    update = ticked(before, 90)
    assert told(update) == [("table ran out of time", 0), ("held", 0)]
    assert (update.table.state.scores, update.log[-1].by, update.log[-1].seat) == ((4, 0), "clock", 0)
    assert update.table.players[0] == ANA.but(acted=True, misses=1)
    assert update.table.clocks == {1: Countdown("m3", START + 90, START + 180, START + 150)}


def test_everybody_who_is_late_is_timed_out_together():
    update = ticked(crowd(), 90)
    assert [player.misses for player in update.table.players] == [1, 1, 1]
    assert {clock.deadline for clock in update.table.clocks.values()} == {START + 180}


def test_one_players_timeout_leaves_the_others_clocks_running():
    before = press(at(press(duel(), 0), 10), 1)
    assert ticked(before, 30).table.clocks[1] == before.table.clocks[1]


def test_a_prompt_that_outlives_its_timeout_gets_a_fresh_clock():
    pig_with(prompts=lambda *_: {0: Prompt("same")}, timeout=lambda _, state, *__: Step(state))
    assert ticked(pig(), 90).table.clocks[0].deadline == START + 180


def test_a_computer_stands_in_after_two_misses_in_a_row():
    update = ticked(roll(ticked(pig(), 90), 1, 1), 180)
    assert (update.table.status, [player.away for player in update.table.players]) == (
        "playing",
        [True, False],
    )
    assert told(update)[-1] == ("table went away", 0)


def test_a_safe_move_that_wins_is_a_win_and_not_a_second_miss():
    update = ticked(changed(roll(roll(pig(match=True), 0, 5), 0, 5), 0, misses=1), 90)
    assert outcome(update) == ("finished", (0,))


def test_an_optional_prompt_and_a_duels_question_are_no_miss():
    pig_with(prompts=lambda _, state: {state.seat: Prompt(optional=True)})
    for update in (ticked(pig(), 90), ticked(press(duel(), 0), 30)):
        assert [line.by for line in update.log] == ["clock"]
        assert update.table.players[0].misses == 0


@pytest.mark.parametrize(
    ("rival", "winners"),
    [({}, (1,)), ({"acted": True}, (1,)), ({"acted": True, "misses": 1}, (1,)), ({"misses": 1}, ())],
)
def test_two_misses_forfeit_a_match_to_a_rival_who_came(rival, winners):
    update = changed(changed(pig(match=True), 0, acted=True, misses=1), 1, **rival)
    assert outcome(ticked(update, 90)) == ("forfeit", winners)


def test_computers_do_not_play_on_to_an_empty_room():
    table = ticked(changed(pig(players=(ANA, COMPUTER)), 0, misses=1), 90).table
    assert (table.status, table.paused_by, table.state.turns) == ("paused", "absence", 1)


@pytest.mark.parametrize(
    ("make", "seconds"),
    [(opened, 20 * 60), (lambda: pig(timer=0), MONTH), (lambda: paused(pig(ends_at=START + 5)), MONTH)],
)
def test_a_table_that_nobody_touches_expires(make, seconds):
    assert ticked(make(), seconds - 1).table == make().table
    assert outcome(ticked(make(), seconds)) == ("expired", ())


def test_a_finished_table_never_expires():
    assert outcome(ticked(bank(pig(), 0, 5, 5), 2 * MONTH)) == ("finished", (0,))


def test_a_game_stops_at_its_deadline():
    update = bank(pig(ends_at=START + 30), 0, 3)
    assert ticked(update, 29).table.live
    assert outcome(ticked(update, 30)) == ("deadline", (0,))


def test_a_pause_counts_against_nobody():
    update = at(paused(at(pig(ends_at=START + 600), 20)), 1020)
    clocks.resume(update)
    assert (update.table.status, update.table.paused_by) == ("playing", "")
    assert update.table.clocks == {0: Countdown("m1", START + 1000, START + 1090, START + 1060)}
    assert update.table.ends_at == START + 1600


def test_resuming_invents_no_deadline():
    clocks.resume(update := at(paused(pig(timer=0)), 50))
    assert (update.table.clocks, update.table.ends_at) == ({0: Countdown("m1", START + 50, None, None)}, None)


def test_a_teacher_can_take_over_a_pause_without_moving_its_start():
    table = paused(at(paused(pig()), 50), "teacher").table
    assert (table.paused_by, table.touched) == ("teacher", START)


def test_a_table_with_everybody_away_stays_paused():
    update = changed(paused(pig(players=(ANA, COMPUTER)), "teacher"), 0, away=True)
    clocks.resume(update)
    assert (update.table.status, update.table.paused_by) == ("paused", "absence")


def test_pausing_and_resuming_are_refused_out_of_place():
    with pytest.raises(Refusal, match="is paused"):
        paused(paused(pig(), "teacher"))
    with pytest.raises(Refusal, match="not started"):
        paused(opened(ANA, BEN), "teacher")
    with pytest.raises(Refusal, match="not paused"):
        clocks.resume(pig())


def rung(update, grace=30):
    clocks.ring_bell(update, grace)
    return update


def test_after_the_bell_everybody_finishes_the_round():
    update = bank(rung(pig()), 0, 3)
    assert update.table.live
    assert outcome(bank(update, 1, 4)) == ("bell", (1,))


def test_a_last_round_that_drags_on_is_stopped():
    update = bank(rung(pig()), 0, 3)
    assert wait(update) == 30
    assert outcome(ticked(update, 30)) == ("bell", (0,))


def test_the_bell_never_puts_a_deadline_back():
    assert wait(rung(pig(ends_at=START + 10))) == 10
    assert wait(rung(pig(ends_at=START + 50))) == 30


def test_the_bell_closes_a_table_that_is_not_being_played():
    assert outcome(rung(opened(ANA))) == ("ended", ())
    assert outcome(rung(paused(bank(pig(), 0, 3)))) == ("bell", (0,))
    assert rung(ended(pig())).table == ended(pig()).table
