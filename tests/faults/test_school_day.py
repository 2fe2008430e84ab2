"""The whole product on a bad day, through the real client libraries, with rate limits and latency."""

import pytest

from tests.faults.in_process import in_process
from tests.faults.pupils import Timetable
from tests.faults.school_day import school_day

__all__ = ["in_process"]

pytestmark = [pytest.mark.linux, pytest.mark.virtual_time]


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("unlucky", "outage_in"), [("slack", "tournament"), ("discord", "class")])
async def test_two_classes_lose_nothing_to_an_outage_and_a_sigterm(in_process, tmp_path, unlucky, outage_in):
    timetable = Timetable(minutes=2, rounds=5)
    async with school_day(in_process, str(tmp_path / "recess.db"), timetable, unlucky, outage_in) as day:
        await day.run()
        faults = await day.faults()
        assert not faults, "\n".join(faults)
        assert any(action.answer is None for action in day.classes[unlucky].app.actions)
