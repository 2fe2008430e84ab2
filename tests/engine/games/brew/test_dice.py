from itertools import combinations, permutations, product

import pytest

from engine.games.brew.dice import Effect, JobAttempt, average_gain, effect, offers, rolls
from engine.games.brew.model import JOBS

EVERY_PAIR = list(product(range(1, 7), repeat=2))


def test_every_cell_of_the_search_table():
    things = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 2}
    for a, b in EVERY_PAIR:
        assert effect(JobAttempt("search", prize=True), (a, b)) == Effect(things[a] + things[b], prize=a == b)


def test_every_cell_of_the_brewing_table():
    made = {1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 6: 1}
    spilt = {1: 1, 2: 1, 3: 0, 4: 0, 5: 0, 6: 0}
    for a, b in EVERY_PAIR:
        expected = Effect(made[a] + made[b], prize=a == b, spills=spilt[a] + spilt[b])
        assert effect(JobAttempt("brew", prize=True), (a, b)) == expected


def test_every_cell_of_the_trouble_table():
    goods = {1: (0, False), 2: (0, False), 3: (0, True), 4: (0, True), 5: (1, False), 6: (1, False)}
    bads = {
        1: (True, True),
        2: (True, True),
        3: (True, False),
        4: (True, False),
        5: (False, False),
        6: (False, False),
    }
    for good, bad in EVERY_PAIR:
        (gain, reroll), (harm, out) = goods[good], bads[bad]
        expected = Effect(gain, reroll=reroll and not out, harm=harm, knocked_out=out)
        assert effect(JobAttempt("shoo", may_reroll=True), (good, bad)) == expected


@pytest.mark.parametrize(
    ("job", "power", "pair", "expected"),
    [
        ("shoo", "twice", (5, 6), Effect(2)),
        ("shoo", "twice", (4, 6), Effect(0)),
        ("shoo", "both", (5, 5), Effect(2)),
        ("shoo", "both", (1, 5), Effect(1)),
        ("shoo", "both", (5, 4), Effect(1, harm=True)),
        ("shoo", "steady", (5, 2), Effect(1, harm=True)),
        ("shoo", "padded", (5, 3), Effect(1)),
        ("shoo", "padded", (5, 2), Effect(1, harm=True, knocked_out=True)),
        ("search", "extra", (1, 2), Effect(1)),
        ("brew", "sixes", (6, 5), Effect(3)),
        ("brew", "fours", (4, 3), Effect(1)),
        ("brew", "tidy", (1, 2), Effect(0, spills=1)),
        ("brew", "tidy", (3, 4), Effect(0)),
    ],
)
def test_powers_bend_the_table(job, power, pair, expected):
    assert effect(JobAttempt(job, frozenset([power])), pair) == expected


def test_a_finished_drink_cannot_spill_and_spare_successes_are_not_counted():
    assert (
        effect(JobAttempt("brew", needs=1), (6, 1))
        == effect(JobAttempt("brew", needs=1), (6, 5))
        == Effect(1)
    )


def test_there_is_no_reroll_against_a_trouble_that_has_gone():
    assert effect(JobAttempt("shoo", frozenset(["both"]), needs=1, may_reroll=True), (4, 5)) == Effect(1)


def test_the_goat_cannot_eat_what_was_not_found():
    assert [effect(JobAttempt("search", nibbled=True), pair).gain for pair in ((1, 2), (3, 5))] == [0, 2]


def test_the_child_chooses_between_things_and_a_treasure():
    assert offers(JobAttempt("search", prize=True), (2, 2, 5, 6)) == {
        (6, 5): Effect(4),
        (2, 2): Effect(0, prize=True),
        (6, 2): Effect(2),
    }


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("pool", [2, 3, 4, 5])
def test_a_few_different_pairs_are_offered_and_no_better_one_is_hidden(job, pool):
    attempt = JobAttempt(job, prize=job != "shoo", may_reroll=True)
    for roll, _ in rolls(pool):
        offered = offers(attempt, roll)
        assert 1 <= len(offered) == len(set(offered.values())) <= 4
        assert set(offered) <= set(permutations(roll, 2))
        for pair in (permutations if job == "shoo" else combinations)(roll, 2):
            merits = effect(attempt, pair).merits
            assert any(
                all(a >= b for a, b in zip(one.merits, merits, strict=True)) for one in offered.values()
            )


def test_averages_agree_with_counting_every_roll():
    attempt = JobAttempt("search")
    best = [
        max(effect(attempt, p).gain for p in combinations(roll, 2)) for roll in product(range(1, 7), repeat=3)
    ]
    assert average_gain(attempt, 3) == pytest.approx(sum(best) / 216)
