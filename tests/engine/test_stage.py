from adapters.languages import language_of
from engine.messages import msg, translate
from engine.render_context import RenderContext

EMOJI, TEXT = RenderContext(("Ana", "Ben")), RenderContext(("Ana", "Ben"), "text")


def test_a_player_has_an_animal_unless_the_style_is_text():
    assert (EMOJI.who(1), TEXT.who(1)) == ("🐸 Ben", "Ben")


def test_pieces_repeat_after_twelve_seats():
    assert [TEXT.piece(seat) for seat in (0, 11, 12)] == ["A", "L", "A"]
    assert len({EMOJI.piece(seat) for seat in range(100)}) == 12


def test_a_nameless_drawing_takes_any_names_as_text_and_is_still_translated():
    context = RenderContext(("{1}", "Everybody is level.", msg("Everybody is level.")))
    for seat in range(3):
        blank = msg("{who} has finished.", who=context.nameless.who(seat))
        direct = msg("{who} has finished.", who=context.who(seat))
        assert context.with_names(blank) == direct
        german = language_of("de")
        assert translate(context.with_names(blank), german) == translate(direct, german) != direct


def test_only_the_faces_of_an_ordinary_die_are_emoji():
    assert [EMOJI.die(1), EMOJI.die(6), EMOJI.die(7), TEXT.die(6)] == ["1️⃣", "6️⃣", "7", "6"]
