"""Databases written by released versions open whole, and everything in them can be played to its end.

A frozen file is never rewritten. A release that changes what is stored adds another.
"""

import json
import shutil
from pathlib import Path

from engine.chance import Chance
from tests.bot.school import School
from tests.frozen.freeze import make_a_move, summary

FROZEN = sorted(Path(__file__).parent.glob("*.sqlite"))


async def test_every_released_database_opens_whole_and_plays_to_the_end(tmp_path):
    assert FROZEN
    for frozen in FROZEN:
        school = School(shutil.copy(frozen, tmp_path / frozen.name))
        await school.start()
        try:
            assert await summary(school) == json.loads(frozen.with_suffix(".json").read_bytes())
            assert "Jupiter" in (await school.do("teacher", "/questions show friday")).private
            assert "ana 50%" in (await school.do("teacher", "/class extra")).private
            await school.do("teacher", "/class resume", channel="class")
            await play_everything(school)
            assert "over" in (await school.do("teacher", "/class status", channel="class")).text
            assert "🥇" in (await school.do("ana", "/tournament standings", channel="tournament")).text
        finally:
            await school.stop()


async def play_everything(school):
    chance = Chance("after")
    while unfinished := [table["id"] for table in await school.tables() if table["status"] != "over"]:
        assert await make_a_move(school, unfinished[0], chance)
        while await make_a_move(school, unfinished[0], chance):
            pass
