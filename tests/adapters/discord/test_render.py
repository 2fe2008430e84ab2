import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from simcord.components import walk_components

from adapters.discord.markdown import escape, paragraphs
from adapters.discord.render import render, render_form
from engine import screen as limits
from engine.screen import (
    Bold,
    Button,
    Field,
    Form,
    Heading,
    Jump,
    Menu,
    MenuOption,
    Moment,
    Mono,
    Note,
    Picture,
    Screen,
    Text,
    plain,
    say,
)
from tests.fakes.discord_limits import COMPONENTS_V2, check_form, check_message, check_screen
from tests.fakes.discord_reading import text_of

PIECES = [
    *"\\*_~|`[]()<>@#:&-+=.!1a \n",
    "```",
    "https://x.org",
    "<@1>",
    "<t:1:R>",
    ":smile:",
    "&amp;",
    "1. ",
    "-# ",
]
nasty = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
repeatable = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def written(*blocks):
    return paragraphs(blocks, 4000)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("2*3*4", r"2\*3\*4"),
        ("@everyone <@1> <#2> <t:3:R>", r"\@everyone \<\@1> \<\#2> \<t\:3\:R>"),
        ("[win](https://x.org)", r"\[win](https\://x.org)"),
        ("discord.gg/abc", r"discord\.gg/abc"),
        (":smile: ||x|| ~~y~~", r"\:smile: \|\|x\|\| \~\~y\~\~"),
        ("# a\n-# b\n - c\n> d\n12. e", "\\# a\n\\-\\# b\n \\- c\n\\> d\n12\\. e"),
        ("Ana: 3 - 1 = 2 (well done!) #️⃣", "Ana: 3 - 1 = 2 (well done!) #️⃣"),
        ("3.5 is more", "3.5 is more"),
    ],
)
def test_markup_is_escaped_and_ordinary_words_are_not(text, escaped):
    assert escape(text) == escaped


@repeatable
@given(nasty)
def test_a_markdown_parser_finds_only_the_words(text):
    text = "\n".join(line.strip() for line in text.splitlines() if line.strip())
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(escape(text))
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} <= {"text", "softbreak"}
    assert "".join("\n" if part.type == "softbreak" else part.content for part in parts) == text


@repeatable
@given(st.lists(nasty | nasty.map(Bold), max_size=4))
def test_no_markup_forms_where_spans_meet(spans):
    block = Text(*spans)
    for markdown in written(block):
        assert text_of([{"type": 10, "content": markdown}]) == plain(block)
        assert not re.search(r"[<@`_~|\[]|:\w+:|://|\*{3}", re.sub(r"\\.", " ", markdown))


def test_structure_becomes_markdown():
    assert written(
        Heading("Two\nlines"),
        Text(Bold(" Ana "), "ends ", Moment(90.4), " in ", Jump("Table 1", "5", "6")),
        Note("one\n\ntwo"),
        Text(" "),
        Picture(("🟩🟩", "🐢⬜"), "A race"),
        Mono(("a*b ``` c",)),
    ) == [
        "## Two lines",
        " **Ana** ends <t:90:R> in <#6>",
        "-# one\n-# two",
        "🟩🟩\n🐢⬜",
        "```\na*b ``ˋ c\n```",
    ]


@pytest.mark.parametrize("character", "*`\\<")
@pytest.mark.parametrize("count", [1, 6, 7, 12, limits.MAX_BLOCKS])
@pytest.mark.parametrize(
    "kind", [Text, Heading, Note, lambda text: Text(Bold(text)), lambda text: Mono((text,))]
)
def test_the_fullest_screen_fits_and_loses_nothing(character, count, kind):
    text = character * (limits.MAX_CHARACTERS // count - 1)
    options = tuple(MenuOption(str(number), "x" * 200) for number in range(limits.MAX_MENU_OPTIONS))
    buttons = [
        Button(str(number), "x" * 200, "🎲", "minor" if number == 0 else "plain")
        for number in range(limits.MAX_BUTTONS)
    ]
    screen = Screen((kind(text),) * count, (*buttons, Menu("menu", "Pick", options)))
    check_screen(screen)
    assert text_of(render(screen).to_components()).replace("ˋ", "`") == "\n".join([text] * count)


@pytest.mark.parametrize("character", ["語", "🎲", "↔️", "1️⃣", "👩‍🏫", "*語"])
@pytest.mark.parametrize("count", [1, 2, 20, limits.MAX_BLOCKS])
@pytest.mark.parametrize(
    "kind", [Text, Note, lambda text: Picture((text,), "A map"), lambda text: Mono((text,))]
)
def test_no_text_takes_a_message_past_the_limits_on_bytes_and_emoji(character, count, kind):
    text = character * ((limits.MAX_CHARACTERS // count - 1) // len(character))
    buttons = tuple(Button(str(number), "Go") for number in range(limits.MAX_BUTTONS))
    for ping in ([], [str(10**18 + number) for number in range(50)]):
        view = render(Screen((kind(text),) * count, buttons), ping=ping)
        check_message(view.to_components(), COMPONENTS_V2)


def test_only_a_block_with_too_many_emoji_becomes_code():
    assert written(Text("🎲" * 199), Text("🎲" * 200)) == ["🎲" * 199, f"```\n{'🎲' * 200}\n```"]


def test_only_the_longest_block_is_cut_for_its_bytes():
    heading, passage, question = written(Heading("読解"), Text("語" * 3500), Text("答えは?"))
    assert (heading, question) == ("## 読解", "答えは?")
    assert passage.endswith("語...")
    assert len(passage) > 3200


def test_only_the_block_that_does_not_fit_becomes_code():
    assert written(Heading("Sums"), Text("*" * 3000)) == ["## Sums", f"```\n{'*' * 3000}\n```"]


def test_pings_and_files_leave_a_full_screen_within_the_limits():
    screen = Screen((Text("x" * 94),) * limits.MAX_BLOCKS)
    view = render(screen, ping=[str(10**18 + number) for number in range(50)], files=["a.csv", "b.csv"])
    check_message(view.to_components(), COMPONENTS_V2)


def test_buttons_share_rows_evenly_and_minor_ones_come_last():
    buttons = [Button("rules", "Rules", tone="minor"), *(Button(key, key) for key in "abcdefg")]
    rows = [
        each for each in walk_components(render(say("Go", *buttons)).to_components()) if each["type"] == 1
    ]
    assert [[each["custom_id"] for each in row["components"]] for row in rows] == [
        [*"abcd"],
        [*"efg"],
        ["rules"],
    ]


@pytest.mark.parametrize(
    "screen",
    [
        say("x" * 5000),
        say("語" * 3500),
        Screen((Picture(("🟦" * 10,) * 20, "The sea"),)),
        say("Go", Button("same", "One"), Button("same", "Two")),
        say("Go", Button("x" * 101, "Long")),
        say("Go", Button("die", "Roll", "⚀")),
        say("Go", Menu("menu", "Pick", tuple(MenuOption(str(number), "x") for number in range(26)))),
    ],
)
def test_the_check_refuses_what_discord_would(screen):
    with pytest.raises((AssertionError, ValueError)):
        check_screen(screen)


@pytest.mark.parametrize("count", [1, 5])
def test_a_form_keeps_its_introduction_however_many_fields_it_has(count):
    form = Form(
        "form", "Answer", tuple(Field(str(number), "Box") for number in range(count)), "What is 6 x 7?"
    )
    check_form(form)
    assert "What is 6 x 7?" in str(render_form(form).to_dict())
