from engine.render_context import RenderContext

EMOJI, TEXT = RenderContext(("Ana", "Ben")), RenderContext(("Ana", "Ben"), "text")


def test_a_player_has_an_animal_unless_the_style_is_text():
    assert (EMOJI.who(1), TEXT.who(1)) == ("🐸 Ben", "Ben")


def test_pieces_repeat_after_twelve_seats():
    assert [TEXT.piece(seat) for seat in (0, 11, 12)] == ["A", "L", "A"]
    assert len({EMOJI.piece(seat) for seat in range(100)}) == 12


def test_only_the_faces_of_an_ordinary_die_are_emoji():
    assert [EMOJI.die(1), EMOJI.die(6), EMOJI.die(7), TEXT.die(6)] == ["1️⃣", "6️⃣", "7", "6"]
