"""The games that do not yet pass a test of the common suite. `--game` runs every test, whatever is here."""

PENDING = {
    "test_nothing_that_a_seat_sees_depends_on_a_secret": {"baron", "brew", "robots"},
    "test_every_word_comes_from_the_catalogue": {
        # One to a line, so that each can go by itself.
        "baron",
        "brew",
        "robots",
    },
}
