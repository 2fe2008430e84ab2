"""A move is drawn for its own table, and sent only to those who are looking."""

import pytest

from adapters.web.presence import IDLE_SECONDS
from bot.tables import changes
from tests.adapters.web.devices import words


async def start(school, word, opening):
    pupils = [await school.pupil(name) for name in ("Ana", "Ben", "Cy", "Di")]
    for pupil in pupils:
        await pupil.socket.close()
        await pupil.connect("?looks")
    await school.teacher.type(opening)
    for pupil in pupils:
        await pupil.type(f"/{word} join")
    await school.teacher.type(f"/{word} start")
    for pupil in pupils:
        await pupil.until(lambda pupil=pupil: pupil.latest["own"]["table"])
    return pupils


def thread_of(pupil):
    return pupil.latest["own"]["table"]["thread"]


def board_at(device, thread):
    return [board for board in device.boards if board["thread"] == thread][0]  # noqa: RUF015 (`until` waits on a LookupError)


def look(device, thread):
    return device.socket.send_json({"kind": "look", "text": "", "thread": thread})


async def hear_all(device):
    await device.ask(kind="complete", text="/")


@pytest.fixture(name="tables")
async def _tables(school):
    """Give whoever is to move at one table of a class, their partner, and somebody at the other table."""
    pupils = await start(school, "class", "/class open evens-up size=2 timer=0")
    await school.hosted.bot.drained()
    mover = next(pupil for pupil in pupils if pupil.latest["own"]["table"]["turn"])
    partner = next(each for each in pupils if each is not mover and thread_of(each) == thread_of(mover))
    other = next(each for each in pupils if thread_of(each) != thread_of(mover))
    for pupil in (mover, partner, other):
        await pupil.until(lambda pupil=pupil: len(pupil.boards) == 3)
        await look(pupil, thread_of(pupil))
        await hear_all(pupil)
    return mover, partner, other


async def test_a_move_reaches_its_table_and_whoever_then_turns_to_it(school, tables):
    mover, partner, other = tables
    thread = thread_of(mover)
    other.heard.clear()
    await mover.type("/roll", thread)
    await partner.board_saying("rolled")
    await school.teacher.board_saying("rolled")  # whose page has not said where it is looking
    await hear_all(other)
    assert [frame["kind"] for frame in other.heard] == ["suggestions", "done"]
    assert board_at(other, thread)["screen"]["blocks"] == []
    await look(other, thread)
    await other.until(lambda: board_at(other, thread)["screen"] == board_at(partner, thread)["screen"])


async def test_a_page_that_is_looking_elsewhere_hears_that_a_table_has_ended(school, tables):
    mover, _, other = tables
    thread = thread_of(mover)
    await school.teacher.type("/table end", thread)
    await other.until(lambda: board_at(other, thread)["over"])
    await look(other, thread)
    await other.until(lambda: words(board_at(other, thread)["screen"]))


async def test_a_move_asks_the_bot_about_no_other_table_and_no_other_pupil(school, tables, monkeypatch):
    mover, partner, _ = tables
    bot, asked = school.hosted.bot, set()
    own_views = bot.own_views

    def noting(place, users):
        asked.update(user.id for user in users)
        return own_views(place, users)

    async def roll_until_the_turn_passes(roller, waiter):
        while roller.latest["own"]["table"]["turn"]:
            await roller.type("/roll", thread_of(roller))
            await roller.type("/hand", thread_of(roller))
        await waiter.until(lambda: waiter.latest["own"]["table"]["turn"])

    await roll_until_the_turn_passes(
        mover, partner
    )  # by which the start of the class has been caught up with
    monkeypatch.setattr(bot, "own_views", noting)
    await roll_until_the_turn_passes(partner, mover)
    assert asked == {mover.id, partner.id}


async def test_a_table_that_ends_shows_its_result_and_no_other_is_drawn(school, tables, monkeypatch):
    mover, partner, other = tables
    thread = thread_of(mover)
    await mover.type("/roll", thread)
    await partner.board_saying("rolled")  # by which the start of the class has been caught up with
    bot, listings = school.hosted.bot, []
    boards = bot.boards
    monkeypatch.setattr(bot, "boards", lambda space: listings.append(space) or boards(space))
    table_id = board_at(partner, thread)["id"]
    await bot.database.transact("web:classroom", lambda uow: changes.close(uow, table_id))
    await other.until(lambda: board_at(other, thread)["over"])
    await partner.until(lambda: partner.latest["own"]["table"] is None)
    await partner.board_saying("no result")
    assert listings == []


async def test_a_page_that_reuses_sprites_is_sent_only_the_new_ones(school, tables):
    mover, partner, _ = tables
    thread = thread_of(mover)
    await partner.socket.close()
    await partner.connect("?looks&reuses")
    known = board_at(partner, thread)["screen"]["scene"]["sprites"]
    await mover.type("/roll", thread)
    sent = (await partner.board_saying("rolled"))["screen"]["scene"]["sprites"]
    whole = (await mover.board_saying("rolled"))["screen"]["scene"]["sprites"]
    assert [known[each] if isinstance(each, int) else each for each in sent] == whole
    assert {type(each) for each in sent} == {int, dict}


async def test_a_match_that_has_no_board_leaves_the_hand_when_its_time_runs_out(school):
    ana, *_ = await start(school, "tournament", "/tournament create rounds=1")
    await ana.play()
    await school.hosted.wait(3600)
    await ana.until(lambda: ana.latest["own"]["table"] is None)


async def test_looking_does_not_keep_an_idle_page_signed_in(school, tables):
    mover, partner, _ = tables
    school.hosted.seconds += IDLE_SECONDS - 1
    await hear_all(mover)
    await look(partner, None)
    await hear_all(mover)
    school.hosted.seconds += 1
    await mover.type("/roll", thread_of(mover))
    assert await partner.signed_out()


async def test_an_old_name_leaves_a_board_that_a_page_has_turned_away_from(school, tables):
    mover, _, other = tables
    thread, name = thread_of(mover), mover.latest["you"]["name"]
    await look(other, thread)
    await other.until(lambda: name in words(board_at(other, thread)["screen"]))
    await look(other, thread_of(other))
    await hear_all(other)
    await school.teacher.manage("rename", pupil=mover.id, nickname="Zed")
    await other.until(lambda: not any(name in words(board["screen"]) for board in other.boards))
