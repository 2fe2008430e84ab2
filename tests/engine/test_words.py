import pytest

from engine.words import did_you_mean, duration, listed, ordinal, shown


def test_a_list_reads_as_a_sentence():
    assert [listed("ABC"[:length]) for length in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed("ABC", "or", most=3) == "A, B or C"
    assert listed("ABCDE", most=2) == "A, B and 3 more"


def test_ordinals():
    places = (1, 2, 3, 4, 10, 11, 12, 13, 14, 21, 22, 103, 111, 113)
    assert (
        " ".join(map(ordinal, places))
        == "1st 2nd 3rd 4th 10th 11th 12th 13th 14th 21st 22nd 103rd 111th 113th"
    )


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (1, "1 second"),
        (119, "119 seconds"),
        (120, "2 minutes"),
        (170, "3 minutes"),
        (7200, "2 hours"),
        (86400, "24 hours"),
        (2 * 86400, "2 days"),
    ],
)
def test_a_duration_is_in_the_largest_unit_that_leaves_two(seconds, words):
    assert duration(seconds) == words


def test_what_was_typed_is_quoted_in_at_most_forty_characters():
    assert shown("x" * 40) == f'"{"x" * 40}"'
    assert shown("x" * 41) == f'"{"x" * 37}..."'


def test_only_a_near_miss_gets_a_suggestion():
    assert did_you_mean("SAMURI", ["duel", "samurai"], "/play ") == "Did you mean /play samurai?"
    assert did_you_mean("chess", ["duel", "samurai"]) == ""
