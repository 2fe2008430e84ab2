"""The benchmark's lesson on virtual time, which shows what the rate limits and the latency alone cost."""

import asyncio

import pytest

from benchmarks.slack_lesson import GAMES, slack_lesson

pytestmark = pytest.mark.virtual_time
every_game = pytest.mark.parametrize("game", GAMES)


@every_game
async def test_pressed_moves_reach_their_boards_at_once(game, tmp_path):
    async with slack_lesson(tmp_path, typed=False) as lesson:
        waits = await lesson.play(game, 80)
    assert waits.first_move <= 3
    assert waits.boards_up <= 9
    assert waits.nine_in_ten <= 3
    assert len(waits.lags) > 80
    assert lesson.room.slack.limited == []


@every_game
async def test_typed_moves_share_the_edits_evenly(game, tmp_path):
    async with slack_lesson(tmp_path, typed=True) as lesson:
        waits = await lesson.play(game, 80)
    assert waits.first_move <= 3
    assert waits.boards_up <= 9
    assert max(waits.buttons) <= 1
    assert max(waits.lags) <= 12
    assert len(waits.lags) > 80
    assert lesson.room.slack.limited == []


async def test_if_response_urls_count_as_edits_the_boards_are_only_delayed(tmp_path):
    async with slack_lesson(tmp_path, typed=False) as lesson:
        lesson.room.slack.meters_response_urls = True
        waits = await lesson.play("odds-evens", 120)
    assert "response_url" in lesson.room.slack.limited
    assert max(waits.lags) <= 75  # Slack's minute, and a round of the tables
    assert len(lesson.room.slack.limited) <= 3


@pytest.mark.parametrize(("burst", "seconds"), [(2, 9), (1, 10)])
async def test_a_smaller_burst_than_we_guess_only_delays_the_boards(burst, seconds, tmp_path):
    async with slack_lesson(tmp_path, typed=False) as lesson:
        lesson.room.slack.rates.post_burst = burst
        waits = await lesson.play("odds-evens", 4)
    assert waits.first_move <= 3
    assert waits.boards_up <= seconds


async def test_a_pupil_who_floods_the_channel_does_not_hold_up_the_boards(tmp_path):
    async with slack_lesson(tmp_path, typed=False) as lesson:

        async def flood():
            await lesson.room.slack.until(lesson.room.slack.messages)
            while True:
                await lesson.room.slack.command("pest", "/roll")
                await asyncio.sleep(0.2)

        flooding = asyncio.create_task(flood())
        waits = await lesson.play("odds-evens", 4)
        flooding.cancel()
    assert waits.boards_up <= 9
    assert lesson.room.slack.limited == []
