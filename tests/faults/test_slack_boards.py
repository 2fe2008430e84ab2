"""On Slack a table's board heads its thread, and one that a crash left spare is reused or removed."""

import asyncio

import pytest

from engine.table.model import Table
from tests.faults.bots import Site

PUPILS = ("ana", "ben")


@pytest.fixture
async def site(slack, tmp_path):
    async with Site(slack, str(tmp_path / "recess.db")) as site:
        await site.add_bot()
        yield site


async def open_class(site, pupils=PUPILS):
    await site.say("teacher", "/class open odds-evens size=2 timer=0")
    for pupil in pupils:
        await site.say(pupil, "/class join")


async def grant_history(site):
    site.platform.scopes.add("channels:history")
    await site.restart()


async def start_and_crash_after_the_post(site):
    """The board is posted, and the bot stops before it has Slack's answer."""
    bot = site.bots[0]
    start_thread = bot.chats[0].start_thread

    async def post_and_die(*arguments):
        await start_thread(*arguments)
        raise asyncio.CancelledError

    bot.chats[0].start_thread = post_and_die
    await site.say("teacher", "/class start")
    await site.restart()
    (spare,) = site.boards(await site.table())
    return spare


async def test_a_table_costs_one_post_and_is_played_in_the_channel(site, slack):
    await open_class(site)
    posts = slack.count("post")
    await site.say("teacher", "/class start")
    table = await site.table()
    (board,) = site.boards(table)
    assert (board.ts, board.thread) == (table.thread, None)
    assert slack.count("post") - posts == 2  # with the class's own board, which was typed for
    await site.move()
    assert ((await site.table()).moves, await site.shows()) == (table.moves + 1, [True])


async def test_the_bell_is_announced_once_where_the_boards_are(site, slack):
    await open_class(site, ("ana", "ben", "cy", "di"))
    await site.say("teacher", "/class start")
    await site.say("teacher", "/class bell 10")
    assert len(await site.all(Table)) == 2
    assert [message.thread for message in slack.public() if "rings in 10" in message.text] == [None]


async def test_a_deleted_board_comes_back_at_the_head_of_a_new_thread(site, slack):
    await open_class(site)
    await site.say("teacher", "/class start")
    turn = await site.turn()
    slack.delete(turn[1])
    await site.do(slack.push(*turn))
    table = await site.table()
    assert (table.live, await site.shows()) == (True, [True])
    assert site.boards(table)[0].ts == table.thread != turn[1].ts


async def test_a_resumed_class_has_its_boards_at_the_foot_of_the_channel(site, slack):
    await open_class(site)
    await site.say("teacher", "/class start")
    await site.say("teacher", "/class pause")
    await site.say("teacher", "/class resume")
    table = await site.table()
    last = slack.public()[-1]
    assert (site.boards(table), last.ts, last.thread) == ([last], table.thread, None)
    assert sum("Table 1: Odds" in message.text for message in slack.public()) == 1


async def test_with_the_history_scope_a_spare_board_becomes_the_tables(site):
    await grant_history(site)
    await open_class(site)
    spare = await start_and_crash_after_the_post(site)
    await site.wait(60)
    table = await site.table()
    assert (site.boards(table), table.thread, await site.shows()) == ([spare], spare.ts, [True])


async def test_with_the_history_scope_a_typed_board_is_found_again(site, slack):
    await grant_history(site)
    await site.begin()
    assert "conversations.history" not in slack.calls
    await site.bots[0].jobs.close()
    await site.say("ana", "/board")
    await site.restart()
    _, newer = site.boards(await site.table())
    await site.wait(60)
    assert (site.boards(await site.table()), await site.shows()) == ([newer], [True])


async def test_without_it_a_spare_that_is_pressed_in_time_becomes_the_tables(site):
    await open_class(site)
    spare = await start_and_crash_after_the_post(site)
    await site.move()
    await site.wait(60)
    table = await site.table()
    assert (site.boards(table), table.thread, await site.shows()) == ([spare], spare.ts, [True])


async def test_without_it_a_spare_that_is_pressed_later_is_removed_and_the_move_counts(site, slack):
    await open_class(site)
    spare = await start_and_crash_after_the_post(site)
    await site.wait(60)
    before = await site.table()
    who, board, control = await site.turn()
    assert site.boards(before) == [spare, board]
    await site.do(slack.push(who, spare, control))
    assert (site.boards(before), await site.shows()) == ([board], [True])
    assert (await site.table()).moves == before.moves + 1
    assert "conversations.history" not in slack.calls
