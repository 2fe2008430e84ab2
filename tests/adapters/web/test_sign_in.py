"""Who gets in, and as whom."""

import asyncio

import aiohttp
import pytest

from adapters.web import Address
from adapters.web.limits import MOST_SOCKETS, SEAT_CODE_SECONDS
from tests.adapters.web.devices import control, words


async def test_a_code_is_read_in_any_case_and_gives_a_cookie_that_scripts_and_other_sites_cannot_use(school):
    typed = f" {school.code[:3].lower()}-{school.code[3:]} "
    cookie = (await school.device().post("/enter", code=typed, nickname="Ana")).cookies["recess"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")


async def test_nicknames_that_are_empty_long_taken_or_the_teachers_are_refused(school):
    await school.pupil("Ana")
    device = school.device()
    for nickname in (
        "",
        "  ",
        "x" * 25,
        "ana",
        "A\u200bna!",
        "Ａｎａ",
        "teacher",
        "T e a c h e r",
        "Computer",
    ):
        response = await device.post("/enter", code=school.code, nickname=nickname)
        assert not response.ok, nickname
        assert "nickname" in await response.text()


async def test_two_pupils_who_ask_for_one_nickname_at_once_do_not_both_get_it(school):
    knocks = (school.device().post("/enter", code=school.code, nickname="Sam") for _ in range(2))
    assert sorted(response.status for response in await asyncio.gather(*knocks)) == [200, 409]


async def test_a_pupil_cannot_become_the_teacher(school):
    ana = await school.pupil("Ana")
    assert (await ana.post("/manage", do="lock")).status == 403
    assert (await ana.http.get(f"{school.hosted.url}/code.svg")).status == 403
    for ticket in ("", school.code, "é"):
        assert (await ana.post("/enter", ticket=ticket)).status == 403
    said = await ana.ask(kind="type", text="/grades report", user="teacher", admin=True)
    assert "Only a teacher" in words(said["reply"]["screen"])
    assert "door" not in ana.latest

    signature = next(iter(ana.http.cookie_jar)).value.partition(".")[2]
    for cookie in (f"teacher.{signature}", "teacher.", "teacher"):
        forger = school.device()
        forger.http.cookie_jar.update_cookies({"recess": cookie})
        assert not await forger.is_let_in()


async def test_a_lock_or_a_new_code_keeps_newcomers_out_but_not_those_who_are_in(school):
    ana, ben = await school.pupil("Ana"), school.device()
    await school.teacher.manage("lock")
    assert "locked" in await (await ben.post("/enter", code=school.code, nickname="Ben")).text()
    await school.teacher.manage("unlock")
    await school.teacher.manage("new code")
    assert (await ben.post("/enter", code=school.code, nickname="Ben")).status == 403
    await school.teacher.until(lambda: school.teacher.latest["door"]["code"] != school.code)
    assert (await ben.post("/enter", code=school.teacher.latest["door"]["code"], nickname="Ben")).ok
    assert await ana.is_let_in()


async def test_a_new_link_signs_out_whoever_had_the_old_one(school):
    other = await school.teach(school.hosted.link)
    ticket = (await school.teacher.manage("new link"))["ticket"]
    assert await other.signed_out()
    assert (await other.post("/enter", ticket=school.hosted.link.partition("=")[2])).status == 403
    assert await school.teacher.is_let_in()
    assert (await other.post("/enter", ticket=ticket)).ok


async def test_a_seat_code_moves_a_pupil_and_their_hand_to_a_new_device_once(school):
    old, new = await school.pupil("Ana"), school.device()
    await school.game("/play robots computers=1", old)
    hand = await old.until(lambda: old.hand)
    await school.teacher.manage("lock")
    code = (await school.teacher.manage("seat", pupil=old.id))["code"]
    await new.post("/enter", code=code)
    await new.connect()
    assert await new.until(lambda: new.hand) == hand
    assert await old.signed_out()
    assert not await old.is_let_in()
    assert (await old.post("/enter", code=code)).status == 403


async def test_a_seat_code_runs_out(school):
    code = (await school.teacher.manage("seat", pupil=(await school.pupil("Ana")).id))["code"]
    school.hosted.seconds += SEAT_CODE_SECONDS
    assert (await school.device().post("/enter", code=code)).status == 403


async def test_renaming_and_removing_show_on_the_board_at_once(school):
    rude = await school.pupil("Stinky")
    await school.teacher.type("/play odds-evens")
    await rude.type("/table join")
    await school.teacher.board_saying("Stinky")
    await rude.socket.close()
    await school.teacher.manage("rename", pupil=rude.id, nickname="Sam")
    assert "Stinky" not in words((await school.teacher.board_saying("Sam"))["screen"])

    await rude.connect()
    await school.teacher.manage("remove", pupil=rude.id)
    assert await rude.signed_out()
    assert "Sam" not in words((await school.teacher.board_saying("Players: 1 "))["screen"])
    assert (await school.teacher.post("/manage", do="rename", pupil=rude.id, nickname="Sam")).status == 404


async def test_a_pupil_who_is_forgotten_is_signed_out(school):
    ana = await school.pupil("Ana")
    await ana.type("/play duel")
    asked = (await school.teacher.type("/recess forget Ana"))["reply"]["screen"]
    await school.teacher.ask(kind="press", text=control(asked, "Yes"))
    assert await ana.signed_out()
    await school.teacher.until(lambda: school.teacher.latest["door"]["pupils"] == [])


async def test_links_codes_and_seats_outlast_a_restart(school):
    ana, link = await school.pupil("Ana"), school.hosted.link
    await school.game("/play evens-up computers=1", ana)
    board = await ana.board_saying("Ana's move")
    await asyncio.gather(school.hosted.restart(), ana.close_code(), school.teacher.close_code())
    assert school.hosted.link == link
    await school.pupil("Ben")
    await ana.connect()
    assert "reply" not in await ana.press(board, "Roll")
    await ana.board_saying("Ana rolled")


async def test_rooms_share_nothing(open_school):
    school = await open_school(rooms=("7A", "7B"))
    ana, other = await school.pupil("Ana"), await school.teach(school.hosted.links["7B"])
    await ana.type("/play duel")
    lobby = await ana.board_saying("Ana")
    assert "not here any more" in words((await other.press(lobby, "Start"))["reply"]["screen"])
    assert (await other.post("/manage", do="remove", pupil=ana.id)).status == 404
    assert "Ana" not in other.transcript


async def test_a_class_at_one_address_can_all_mistype_the_code_but_guessing_is_stopped(school):
    device = school.device()
    for number in range(40):
        for _ in range(3):
            assert (await device.post("/enter", code="WRONG", nickname="x")).status == 403
        assert (await device.post("/enter", code=school.code, nickname=f"Pupil {number}")).ok
    statuses = [(await device.post("/enter", code="WRONG")).status for _ in range(81)]
    assert statuses == [403] * 80 + [429]
    assert (await device.post("/enter", code=school.code, nickname="Late")).status == 429
    school.hosted.seconds += 2
    assert (await device.post("/enter", code=school.code, nickname="Late")).ok


async def test_one_person_has_only_so_many_sockets(school):
    address = f"{school.hosted.url}/socket"
    sockets = [await school.teacher.http.ws_connect(address) for _ in range(MOST_SOCKETS - 1)]
    await sockets[-1].receive()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await school.teacher.http.ws_connect(address)


async def test_only_the_rooms_own_hosts_and_origins_are_answered(open_school):
    school = await open_school(address=Address("https://play.school.test/recess", ("Staff-PC",)))
    url, http = school.hosted.url, school.teacher.http
    assert school.hosted.link.startswith("https://play.school.test/recess/#teacher=")
    hosts = {"localhost:1": 200, "[::1]:80": 200, "staff-pc:8080": 200, "play.school.test": 200}
    for host, status in (hosts | {"other.test": 421, "localhost.other.test": 421, "[": 421}).items():
        assert (await http.get(url, headers={"Host": host, "Origin": ""})).status == status, host
    for origin in ("https://other.test", "null", "", "http://127.0.0.1:1", "http://play.school.test"):
        assert (
            await http.post(f"{url}/manage", json={"do": "lock"}, headers={"Origin": origin})
        ).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(f"{url}/socket", headers={"Origin": origin})
    proxied = await http.post(
        f"{url}/manage", json={"do": "lock"}, headers={"Origin": "https://play.school.test"}
    )
    assert proxied.cookies["recess"]["secure"]
    assert "default-src 'none'" in proxied.headers["Content-Security-Policy"]
