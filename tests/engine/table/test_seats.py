import pytest

from engine.refusals import Refusal
from engine.table import clocks, seats
from engine.table.model import Player
from engine.traits import Traits
from tests.engine.games.playing import START
from tests.engine.table.tables import (
    ANA,
    BEN,
    COMPUTER,
    CY,
    GUEST,
    at,
    changed,
    crowd,
    duel,
    ended,
    opened,
    outcome,
    paused,
    pig,
    pig_with,
    ticked,
    told,
)

pytestmark = pytest.mark.usefixtures("pig_on_offer")


def without(update, *people):
    for person in people:
        seats.leave(update := at(update, 10, 1), person)
    return update


def test_leaving_a_lobby_frees_the_seat():
    table = without(opened(ANA, BEN, CY), "p1").table
    assert (table.status, table.players, table.host, table.touched) == ("lobby", (ANA, CY), "p0", START + 10)


def test_hosting_passes_to_the_next_person_who_is_still_there():
    assert without(opened(ANA, COMPUTER, GUEST, BEN), "p0").table.host == "p1"
    assert without(pig(3), "p1", "p0").table.host == "p2"
    assert without(opened(BEN), "p0").table.host == "p1"


def test_a_table_ends_when_nobody_is_left_to_press():
    assert outcome(without(opened(ANA, COMPUTER, GUEST), "p0")) == ("ended", ())
    assert outcome(without(pig(), "p1", "p0")) == ("ended", ())


def test_a_table_goes_on_with_only_a_host_or_only_players():
    assert without(opened(BEN, GUEST), "p1").table.live
    assert without(opened(ANA, BEN, host=""), "p1").table.live


def test_only_somebody_at_a_live_table_can_leave():
    with pytest.raises(Refusal, match="not in this game"):
        without(pig(3), "p1", "p1")
    with pytest.raises(Refusal, match="over"):
        without(ended(pig()), "p0")


def test_a_computer_takes_the_seat_and_the_turn_of_whoever_leaves():
    update = without(changed(pig(), 0, away=True), "p0")
    assert told(update) == [("table was replaced", 0), ("bust", 0)]
    assert update.table.players[0] == ANA.but(left=True, helped=True)


def test_a_crowd_goes_on_without_the_seat():
    update = without(crowd(), "p1")
    assert told(update)[0] == ("table left", 1)
    assert (update.table.players[1], list(update.table.prompts)) == (
        BEN.but(left=True, removed=True),
        [0, 2],
    )


def test_leaving_a_match_is_a_forfeit():
    update = without(pig(match=True), "p1")
    assert (outcome(update), told(update)) == (("forfeit", (0,)), [("table left", 1)])


def test_a_table_pauses_when_the_last_one_awake_leaves():
    assert without(changed(pig(), 1, away=True), "p0").table.paused_by == "absence"


def away(update, *people):
    for person in people:
        seats.send_away(update := at(update, 10, 1), person)
    return update


def test_somebody_known_to_be_absent_gets_a_stand_in_at_once():
    assert told(away(pig(), "p0")) == [("table went away", 0), ("bust", 0)]


def test_coming_back_takes_back_the_hosts_seat_and_the_guests():
    update = at(changed(away(pig(players=(BEN, ANA, GUEST)), "p0"), 1, misses=2), 20)
    assert seats.come_back(update, "p0")
    assert update.table.players == (BEN, ANA, GUEST)
    assert told(update) == [("table came back", 1), ("table came back", 2)]


def test_coming_back_wakes_a_deserted_table_with_the_clock_where_it_stopped():
    update = at(away(pig(), "p1", "p0"), 1010)
    assert seats.come_back(update, "p0")
    assert (update.table.status, update.table.clocks[0].deadline) == ("playing", START + 1090)


def test_coming_back_does_not_undo_a_players_pause():
    update = paused(away(pig(), "p1"))
    assert seats.come_back(update, "p1")
    assert update.table.status == "paused"


def test_there_is_no_coming_back_when_not_away_or_the_game_is_over_or_the_teacher_paused():
    for update in (pig(), ended(away(pig(), "p1")), paused(away(pig(), "p1"), "teacher")):
        before = update.table
        assert not seats.come_back(update, "p1")
        assert update.table == before


def test_after_a_break_one_miss_brings_a_stand_in():
    seats.resume_after_break(update := paused(pig(players=(ANA, BEN, COMPUTER)), "teacher"))
    assert [player.misses for player in update.table.players] == [1, 1, 0]
    assert ticked(update, 90).table.players[0].away


def test_a_break_puts_no_duellist_on_notice():
    seats.resume_after_break(update := paused(duel(), "teacher"))
    assert (update.table.status, update.table.players) == ("playing", (ANA, BEN))


def test_an_open_seat_is_ones_own_old_one_or_else_the_first():
    update = without(pig(players=(ANA, COMPUTER, CY)), "p2")
    assert seats.open_seat(update.table, "p2") == 2
    assert seats.open_seat(paused(update).table, "new") == 1


def test_no_seat_is_open_in_a_lobby_or_a_duel_or_once_it_is_gone():
    for update in (
        opened(ANA, COMPUTER),
        ended(pig(players=(ANA, COMPUTER))),
        duel(players=(ANA, COMPUTER)),
        without(crowd(), "p1"),
        away(pig(), "p1"),
    ):
        assert seats.open_seat(update.table, "p1") is None


def test_taking_over_a_seat_restarts_its_clock_and_no_other():
    seats.take_over(update := at(crowd(), 50), 1, "new")
    assert (update.table.players[1], told(update)) == (
        Player(person="new", helped=True),
        [("table took over", 1)],
    )
    assert [clock.deadline - START for clock in update.table.clocks.values()] == [90, 140, 90]


def test_taking_over_wakes_a_deserted_table():
    seats.take_over(update := at(away(pig(players=(ANA, COMPUTER)), "p0"), 50, 1), 1, "new")
    assert (update.table.status, list(update.table.prompts)) == ("playing", [1])


def test_a_seat_taken_over_in_a_pause_gets_its_whole_time_after_it():
    seats.take_over(update := at(paused(pig(), "teacher"), 50), 0, "new")
    clocks.resume(update := at(update, 1000))
    assert update.table.clocks[0].deadline == START + 1090


def test_a_game_is_rated_once_two_people_are_playing_against_each_other():
    assert seats.is_rated(pig(rated=True).table)
    assert not seats.is_rated(pig().table)
    assert not seats.is_rated(opened(ANA, BEN, rated=True).table)
    assert not seats.is_rated(pig(rated=True, players=(ANA, GUEST, COMPUTER)).table)
    pig_with(traits=Traits(cooperative=True))
    assert not seats.is_rated(pig(rated=True).table)


def test_a_game_ends_by_agreement_of_the_people_still_in_it():
    update = at(without(pig(players=(ANA, BEN, CY, GUEST, COMPUTER)), "p2"), 20)
    seats.ask_to_end(update, "p1")
    assert (update.table.live, told(update)) == (True, [("table asked to end", 1)])
    with pytest.raises(Refusal, match="Only its players"):
        seats.ask_to_end(update, "p2")
    seats.ask_to_end(update, "p0")
    assert outcome(update) == ("ended", ())
