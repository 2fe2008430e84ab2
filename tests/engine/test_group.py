import pytest

from engine.group import Result
from engine.traits import Traits
from tests.engine.table.tables import ANA, BEN, COMPUTER, CY, GUEST, bank, ended, pig, pig_with

pytestmark = pytest.mark.usefixtures("pig_on_offer")


def test_a_result_records_who_sat_where_and_who_did_not_see_it_through():
    players = (ANA, BEN.but(helped=True), GUEST, CY.but(left=True), COMPUTER)
    assert Result.of(bank(pig(players=players, rated=True), 0, 5, 6).table) == Result(
        table="k3f9x2abcd",
        game="pig",
        people=("p0", "p1", "g", "p2", ""),
        scores=(11, 0, 0, 0, 0),
        winners=(0,),
        ending="finished",
        rated=(0, 1, 3),
        unfinished=(1, 3),
        left=(3,),
    )


@pytest.mark.parametrize(("ending", "rated"), [("bell", (0, 1)), ("ended", ()), ("expired", ())])
def test_a_game_with_no_result_changes_no_rating(ending, rated):
    assert Result.of(ended(pig(rated=True), ending).table).rated == rated


def test_only_a_rated_game_between_people_changes_ratings():
    for update in (pig(), pig(rated=True, players=(ANA, COMPUTER))):
        assert Result.of(ended(update, "finished").table).rated == ()
    pig_with(traits=Traits(cooperative=True))
    assert Result.of(ended(pig(rated=True), "finished").table).rated == ()


@pytest.mark.parametrize(
    ("ending", "rival", "rated"),
    [
        ("forfeit", {"left": True, "acted": True}, (0, 1)),
        ("forfeit", {"left": True}, ()),
        ("forfeit", {"misses": 2, "acted": True}, ()),
        ("ended", {"left": True, "acted": True}, ()),
    ],
)
def test_a_forfeit_is_rated_only_if_somebody_walked_out_of_a_game_they_had_begun(ending, rival, rated):
    update = pig(rated=True, players=(ANA, BEN.but(**rival)))
    assert Result.of(ended(update, ending, (0,)).table).rated == rated
