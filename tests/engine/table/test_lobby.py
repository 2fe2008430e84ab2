import pytest

from engine.refusals import Refusal
from engine.table import lobby
from engine.table.lobby import TableFull
from engine.table.model import Player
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
    paused,
    pig,
)

pytestmark = pytest.mark.usefixtures("pig_on_offer")


def test_players_sit_in_the_order_that_they_come_and_keep_the_lobby_open():
    update = at(opened(ANA), 60)
    for player in (COMPUTER, BEN, COMPUTER):
        lobby.seat(update, player)
    assert (update.table.players, update.table.touched) == ((ANA, COMPUTER, BEN, COMPUTER), START + 60)


@pytest.mark.parametrize(
    ("make", "player", "why", "try_elsewhere"),
    [
        (lambda: opened(ANA), ANA, "already in this game", False),
        (lambda: opened(GUEST), GUEST, "name has a seat", False),
        (opened, COMPUTER.but(level="perfect"), "can be normal", False),
        (lambda: ended(opened()), ANA, "over", False),
        (lambda: opened(*[COMPUTER] * 6), ANA, "seats 6", True),
        (pig, CY, "already started", True),
        (lambda: changed(crowd(), 2, left=True), CY, "You left", True),
    ],
)
def test_a_seat_is_refused_with_the_reason(make, player, why, try_elsewhere):
    with pytest.raises(Refusal, match=why) as refusal:
        lobby.seat(make(), player)
    assert isinstance(refusal.value, TableFull) == try_elsewhere


def test_a_latecomer_to_a_crowd_gets_the_next_seat_and_a_whole_clock():
    lobby.seat(update := at(crowd(2), 30), CY)
    assert (update.table.players, update.log[0].seat) == ((ANA, BEN, CY), 2)
    assert [clock.deadline - START for clock in update.table.clocks.values()] == [90, 90, 120]


def test_a_game_that_nobody_has_moved_in_is_dealt_again_for_a_latecomer():
    lobby.squeeze_in(update := at(pig(), 30), CY)
    table = update.table
    assert (table.status, table.players, table.state.scores) == ("playing", (ANA, BEN, CY), (0, 0, 0))
    assert table.clocks[0].deadline == START + 120


@pytest.mark.parametrize("begun", [{"acted": True}, {"misses": 1}, {"helped": True}, {"left": True}])
def test_a_game_under_way_is_never_dealt_again(begun):
    with pytest.raises(TableFull):
        lobby.squeeze_in(changed(pig(), 1, **begun), CY)


def test_nobody_squeezes_into_a_full_or_paused_table():
    for update in (pig(6), paused(pig())):
        with pytest.raises(TableFull):
            lobby.squeeze_in(update, Player(person="new"))


def test_a_lobby_grows_to_seat_a_crowd_and_keeps_its_other_options():
    lobby.seat_crowd(update := at(opened(game="evens-up", options={"length": 12}), 5))
    assert (lobby.capacity(update.table), update.table.options.length) == (100, 12)
    assert update.table.touched == START + 5
    for grown in (update, opened(), ended(opened(game="evens-up"))):
        with pytest.raises(Refusal, match="any bigger"):
            lobby.seat_crowd(grown)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: opened(ANA), "needs 2 players. Wait for somebody"),
        (lambda: opened(GUEST, shared=True), "needs 2 players. Add a name"),
        (lambda: opened(COMPUTER, COMPUTER), "Only computers"),
        (pig, "already started"),
        (lambda: ended(opened(ANA, BEN)), "over"),
    ],
)
def test_a_start_is_refused_with_the_reason(make, why):
    with pytest.raises(Refusal, match=why):
        lobby.start(make())


def test_a_games_time_limit_holds_unless_the_screen_is_shared_or_a_deadline_was_set():
    assert duel().table.ends_at == START + 600
    assert duel(ends_at=START + 5000).table.ends_at == START + 5000
    assert duel(shared=True).table.ends_at is pig().table.ends_at is None


def test_a_rematch_seats_afresh_those_who_are_still_there():
    easy = COMPUTER.but(level="easy")
    players = (
        ANA.but(away=True, misses=2),
        BEN.but(away=True),
        CY.but(left=True),
        GUEST.but(acted=True),
        easy,
    )
    assert lobby.rematch_players(opened(*players).table, asking="p0") == (ANA, GUEST, easy)
