import pytest

from adapters.slack.blocks import BlockKit
from engine import screen as s
from tests.fakes.slack_limits import Rejected, check_message, check_screen, check_view, walk
from tests.fakes.slack_workspace import Message

KIT = BlockKit("http://127.0.0.1/", str)
NASTY = "<!channel> <@U1> @everyone *x* _y_ ```z``` :smile: 2*3*4 &amp; <http://a|b>"


@pytest.mark.parametrize("words", ["", " ", "\n", NASTY, "&" * 3800, "word " * 760], ids=len)
def test_slack_takes_any_words_and_none_of_them_ping(words):
    for block in (
        s.Heading(words),
        s.Note(words),
        s.Mono((words,)),
        s.Picture((words,), words),
        s.Text(words),
        s.Text("", s.Bold(words), s.Moment(1.5)),
    ):
        body = KIT.message(s.Screen((block,)))
        check_message(body)
        assert Message(None, body).pings == []


def test_words_are_shown_exactly_and_never_as_markup():
    screen = s.Screen(
        (s.Heading(NASTY), s.Text(NASTY), s.Text(s.Bold(NASTY)), s.Note(NASTY), s.Mono((NASTY,)))
    )
    body = KIT.message(screen)
    assert Message(None, body).text == "\n".join([NASTY] * 5)
    assert not any(node.get("type") == "mrkdwn" or node.get("emoji") for node in walk(body))


def test_a_screen_reader_gets_a_pictures_words():
    assert KIT.message(s.Screen((s.Picture(("🟩🟥",), "Ana leads"), s.Text("Go"))))["text"] == "Ana leads\nGo"


def test_a_time_and_a_link_are_slacks_own():
    body = KIT.message(
        s.Screen((s.Text(s.Moment(99.6), s.Jump("Table 1", "C1", "12.034"), s.Jump("Art", "C2")),))
    )
    moment, thread, channel = body["blocks"][0]["elements"][0]["elements"]
    assert (moment["type"], moment["timestamp"]) == ("date", 100)
    assert moment["format"] == "{date_short_pretty} at {time_secs}"
    assert thread["url"] == "http://127.0.0.1/archives/C1/p12034"
    assert channel["url"] == "http://127.0.0.1/archives/C2"


def test_minor_buttons_come_last_on_a_row_of_their_own():
    screen = s.say(
        "Go",
        s.Button("rules", "Rules", tone="minor"),
        s.Button("roll", "Roll", "🎲", "primary"),
        s.Menu("pick", "Pick", (s.MenuOption("a", "A"),)),
    )
    first, menu, last = (block["elements"] for block in KIT.message(screen)["blocks"][1:])
    assert [(button["text"]["text"], button["style"]) for button in first] == [("🎲 Roll", "primary")]
    assert [menu[0]["action_id"], last[0]["action_id"]] == ["pick", "rules"]


def test_the_biggest_screen_that_the_engine_allows_fits_uncut():
    label = "x" * s.MAX_LABEL
    buttons = [s.Button(str(n).zfill(s.MAX_CONTROL_ID), label, "➡️") for n in range(s.MAX_BUTTONS)]
    menu = s.Menu("menu", label, tuple(s.MenuOption(str(n), label) for n in range(s.MAX_MENU_OPTIONS)))
    check_screen(
        s.Screen((s.Text("<" * (s.MAX_CHARACTERS // s.MAX_BLOCKS)),) * s.MAX_BLOCKS, (*buttons, menu))
    )


@pytest.mark.parametrize(
    "screen",
    [
        s.Screen((s.Text("x"),) * 51),
        s.Screen((s.Heading("x" * 151),)),
        s.say("x", s.Button("a", "x" * 76)),
        s.say("x", s.Button("a", "One"), s.Button("a", "Two")),
        s.say("x", s.Menu("a", "Empty", ())),
        s.say("🟨" * 700),
    ],
)
def test_check_screen_catches_what_would_be_refused_or_cut(screen):
    with pytest.raises(Rejected):
        check_screen(screen)


def test_an_overgrown_form_is_trimmed_to_fit():
    view = KIT.modal(s.Form("f", "x" * 30, (s.Field("a", "A", "paragraph", max_length=4000),)), "{}")
    check_view(view)
    assert view["title"]["text"] == "x" * 21 + "..."


def test_peoples_own_text_is_shortened_rather_than_refused():
    options = tuple(s.MenuOption(str(n), "😀" * s.MAX_LABEL) for n in range(s.MAX_MENU_OPTIONS))
    screen = s.Screen((s.Text("😀" * 3000), s.Text("It is Ana's move.")), (s.Menu("pick", "Pick", options),))
    body = KIT.message(screen)
    check_message(body)
    shown = Message(None, body)
    assert shown.text.endswith("😀...\nIt is Ana's move.")
    assert len(shown.controls[0]["options"]) == s.MAX_MENU_OPTIONS
