"""Shared devices, two rooms and sign-in cards, in Chromium."""

import re

from playwright.async_api import expect

from adapters.web.pictures import MOST_WRONG_TRIES
from adapters.web.presence import AWAY_SECONDS, IDLE_SECONDS
from tests.adapters.web.browsers import (
    CHROMEBOOK,
    IN_CHROMIUM,
    button,
    check_access,
    double_tap,
    profiles,
    two_rooms,
    type_in,
)
from tests.adapters.web.devices import words
from tests.adapters.web.hosting import Hosted

__all__ = ["profiles", "two_rooms"]
pytestmark = IN_CHROMIUM

QUIZ = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": b"question,answer\nTwo and two?,4\n"}


async def put_away(page, school, seconds):
    await page.goto("about:blank")
    await school.teacher.until(
        lambda: [p["here"] for p in school.teacher.latest["door"]["pupils"]] == [False]
    )
    school.hosted.seconds += seconds
    page.frames_heard.clear()


async def tap(page, pictures):
    for picture in pictures:
        await button(page, picture).click()


async def test_a_link_opens_its_own_room_on_a_device_last_used_in_another(two_rooms):
    school, url = two_rooms.school, two_rooms.hosted.url
    page = await two_rooms.pupil("Ana")
    await school.id_of("Ana")
    await put_away(page, school, 0)
    await page.goto(f"{url}/#code={two_rooms.other.code}")
    await expect(page.get_by_role("heading", level=1)).to_have_text("7B")
    await page.get_by_label("Nickname").fill("Ben")
    assert page.frames_heard == []
    await page.keyboard.press("Enter")
    await expect(page.locator("#me")).to_have_text("Ben")
    await two_rooms.other.id_of("Ben")

    await page.goto(url)
    await expect(page.locator("#me")).to_have_text("Ben")
    await page.goto(f"{url}/?room=7a")
    await expect(page.get_by_role("heading", name="Are you Ana?")).to_be_visible()


async def test_after_a_gap_the_page_asks_who_you_are_before_it_shows_anything(two_rooms):
    school, url = two_rooms.school, two_rooms.hosted.url
    page = await two_rooms.pupil("Ana")
    await school.id_of("Ana")
    await put_away(page, school, AWAY_SECONDS)
    await page.goto(url)
    await expect(button(page, "Yes, I am Ana")).to_be_visible()
    await check_access(page)
    assert page.frames_heard == []
    await button(page, "Yes, I am Ana").click()
    await type_in(page, "/grades mine")
    await expect(page.locator("#reply")).to_be_visible()

    # Left open on the desk this time, and now she has a card.
    pictures = await school.card(await school.id_of("Ana"))
    school.hosted.seconds += IDLE_SECONDS
    await type_in(page, "/grades mine")
    await button(page, "Yes, I am Ana").click()
    await expect(page.locator("#reply")).to_be_hidden()
    await tap(page, pictures)
    await expect(page.locator("#me")).to_have_text("Ana")

    await put_away(page, school, AWAY_SECONDS)
    await page.goto(f"{url}/#code={school.code}")
    await button(page, "No, I am somebody else").click()
    await page.get_by_label("Nickname").fill("Ben")
    await page.keyboard.press("Enter")
    await expect(page.locator("#me")).to_have_text("Ben")


async def test_a_device_that_wakes_after_a_gap_does_not_go_on_showing_the_last_pupils_things(two_rooms):
    page = await two_rooms.pupil("Ana")
    await type_in(page, "/grades mine")
    await expect(page.locator("#reply")).to_be_visible()
    await page.evaluate(f"const woken = Date.now() + {AWAY_SECONDS * 1000 + 1}; Date.now = () => woken; null")
    await expect(page.locator("#reply")).to_be_hidden()


async def test_each_of_a_teachers_tabs_is_its_own_room_and_says_so(two_rooms):
    first = await two_rooms.teacher()
    second = await two_rooms.open(two_rooms.hosted.links["7B"], CHROMEBOOK, beside=first)
    await expect(second).to_have_title("7B - Recess")
    await first.reload()
    await expect(first).to_have_title("7A - Recess")
    await expect(first.get_by_role("heading", level=1)).to_have_text("7A")

    await first.get_by_label("File", exact=True).set_input_files(QUIZ)
    await button(first, "Send").click()
    await expect(first.locator("#reply")).to_contain_text("1 imported")
    await button(first, "Pupils").click()
    await button(first, "New code").click()
    await button(first, "Lock the room").click()
    await expect(button(first, "Unlock the room")).to_be_visible()
    for school, changed in ((two_rooms.school, True), (two_rooms.other, False)):
        banks = words((await school.teacher.type("/questions list"))["reply"]["screen"])
        door = school.teacher.latest["door"]
        assert ("quiz" in banks, door["locked"], door["code"] != school.code) == (changed,) * 3

    async with first.context.expect_page() as opening:
        await first.get_by_role("link", name="Projector view").click()
    await expect(await opening.value).to_have_title("7A - Recess")


async def test_a_pupil_comes_back_on_another_device_with_the_card_that_the_teacher_printed(two_rooms):
    school = two_rooms.school
    old = await school.pupil("Mary Jo")
    await school.game("/play evens-up computers=1", old)
    teacher = await two_rooms.teacher()
    await button(teacher, "Pupils").click()
    await button(teacher, "Lock the room").click()
    await button(teacher, "Sign-in cards").click()
    await button(teacher, "Yes, show the cards").click()
    await expect(teacher.locator(".sign-in-card")).to_contain_text("Mary Jo")
    await check_access(teacher)
    await teacher.emulate_media(media="print")
    pictures = re.findall(r"\d ([a-z]+)", await teacher.locator(".sign-in-card ol").inner_text())
    assert school.code not in await teacher.locator("body").inner_text()
    await teacher.emulate_media(media="screen")
    await teacher.keyboard.press("Escape")

    for _ in range(MOST_WRONG_TRIES):
        await school.device().post("/enter", card=old.id, pictures=pictures[::-1])
    page = await two_rooms.open(f"{school.hosted.url}/#code={school.code}")
    await page.get_by_label("Nickname").fill("mary jo")
    await page.keyboard.press("Enter")
    await tap(page, pictures)
    await expect(page.get_by_role("alert")).to_contain_text("Ask your teacher to unlock")
    await check_access(page)
    await expect(teacher.locator("#invite")).to_have_text("Pupils (1 locked)")
    await button(teacher, "Unlock their cards").click()
    await expect(teacher.locator("#invite")).to_have_text("Pupils")
    await tap(page, [pictures[0], *pictures])  # with a double tap
    await expect(page.locator(".board.turn")).to_contain_text("Mary Jo")

    await button(teacher, "Card: Mary Jo").click()
    await button(teacher, "New pictures").click()
    await expect(page.get_by_label("Room code")).to_be_visible()
    await page.goto(f"{school.hosted.url}/#card={old.id}")
    await tap(page, await school.card(old.id))
    await expect(page.locator("#me")).to_have_text("Mary Jo")


async def test_a_double_tap_on_join_joins_once(two_rooms):
    page = await two_rooms.open(f"{two_rooms.hosted.url}/#code={two_rooms.code}")
    await page.get_by_label("Nickname").fill("Ana")
    held = []
    await page.route("**/enter*", lambda route: held.append(route))  # a slow network
    await double_tap(page, button(page, "Join"), 200)
    await page.wait_for_timeout(100)
    assert len(held) == 1
    await held[0].continue_()
    await expect(page.locator("#me")).to_have_text("Ana")
    await expect(page.locator("#join")).to_be_hidden()


async def test_a_second_teacher_has_a_link_and_a_name_of_their_own(two_rooms):
    first = await two_rooms.teacher()
    await button(first, "Pupils").click()
    await button(first, "Add a teacher").click()
    await first.get_by_label("Name", exact=True).fill("Mr Okafor")
    await first.keyboard.press("Enter")
    second = await two_rooms.open(await first.locator("p.link").inner_text())
    await expect(second.locator("#me")).to_have_text("Mr Okafor")
    await expect(button(second, "Pupils")).to_be_visible()

    await second.goto(f"{two_rooms.hosted.url}/#code={two_rooms.code}")
    await expect(second.get_by_role("heading", name="Are you Mr Okafor?")).to_be_visible()


async def test_the_default_room_stays_open_once_others_are_named(two_rooms):
    hosted = two_rooms.hosted
    await two_rooms.school.close()
    await two_rooms.other.close()
    hosted.rooms = ("Classroom",)
    await hosted.restart()
    teacher = await two_rooms.teacher()
    await two_rooms.pupil("Ana")
    hosted.rooms = ("7A", "7B")
    await hosted.restart()
    await teacher.goto(hosted.links["Classroom"])
    await button(teacher, "Pupils").click()
    await expect(button(teacher, "Rename: Ana")).to_be_visible()


async def test_two_installations_on_one_host_share_a_browser(two_rooms, tmp_path):
    first = await two_rooms.teacher()
    async with Hosted(tmp_path / "other.db", rooms=("7A",)) as other:
        second = await first.context.new_page()
        await second.goto(other.link)
        await expect(second.locator("#me")).to_have_text("Teacher")
        for page in (first, second):
            await page.reload()
            await expect(page.locator("#me")).to_have_text("Teacher")
        await second.close()


async def test_a_cookie_from_before_each_room_had_its_own_still_signs_its_pupil_in(two_rooms):
    ana = await two_rooms.school.pupil("Ana")
    (cookie,) = (each.value for each in ana.http.cookie_jar if each.key == "recess")
    profile = two_rooms.unused[-1]
    await profile.add_cookies([{"name": "recess", "value": cookie, "url": two_rooms.hosted.url}])
    page = await two_rooms.open(two_rooms.hosted.url)
    await expect(page.locator("#me")).to_have_text("Ana")
    await expect(page).to_have_title("7A - Recess")


async def test_a_seat_code_brings_a_pupil_to_a_device_last_used_in_another_room(two_rooms):
    ana = await two_rooms.school.pupil("Ana")
    seat = await two_rooms.school.teacher.manage("seat", pupil=ana.id)
    page = await two_rooms.pupil("Ben", two_rooms.other.code)
    await button(page, "Ben").click()
    await button(page, "Sign out").click()
    await page.get_by_label("Room code").fill(seat["code"])
    await page.keyboard.press("Enter")
    await expect(page.locator("#me")).to_have_text("Ana")
    await expect(page).to_have_title("7A - Recess")
    assert await ana.signed_out()
