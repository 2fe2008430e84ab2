"""One suite that every registered game passes, and Pig and Heads or Tails with them."""

import gc
import re
from itertools import islice
from pathlib import Path

import pytest

from engine.chance import Chance
from engine.games.registry import GAMES
from engine.messages import translate
from engine.moves import MAX_KEY, MAX_PROMPT_ID, Action
from engine.options import describe
from engine.refusals import Refusal
from engine.render_context import RenderContext
from engine.screen import MAX_NAME, Screen
from engine.table import board, clocks, seats
from engine.table.model import Player, Table
from engine.table.offers import host_choices
from tests.engine.games import scenes, secrecy, wording
from tests.engine.games.highlights import MOST_MOVES, highlights
from tests.engine.games.playing import (
    forms,
    later,
    main_forms,
    move_on,
    moves,
    names,
    recording,
    register,
    replayed,
    started,
)
from tests.hosted_game import HeadsOrTails
from tests.pig import Pig
from tests.screens import LANGUAGES, check_fits, words


def pytest_generate_tests(metafunc):
    chosen = metafunc.config.getoption("--game")
    games = [register(chosen)] if chosen else [*GAMES.values(), Pig(), HeadsOrTails()]
    if "form" in metafunc.fixturenames:
        cases = [(game, form) for game in games for form in forms(game)]
        ids = ["-".join([game.key, *(f"{k}={v}" for k, v in form.items())]) for game, form in cases]
        metafunc.parametrize(("game", "form"), cases, ids=ids)
    else:
        metafunc.parametrize("game", games, ids=[game.key for game in games])


@pytest.fixture(autouse=True)
def _registered(game, monkeypatch):
    monkeypatch.setitem(GAMES, game.key, game)


@pytest.fixture(autouse=True, scope="module")
def _recordings():
    """Keep the games that the tests share until the last test, and seldom search so many objects for garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)
    recording.cache_clear()


def counts(game, form):
    return game.seats(game.options_type.model_validate(form))


def checked_keys(choices):
    """Give the keys of some choices, which must differ and be fit for a control's id."""
    keys = [choice.key for choice in choices]
    assert len(set(keys)) == len(keys)
    for key in keys:
        assert key == key.lower()[:MAX_KEY].replace(":", "").replace(" ", "")
    return keys


def test_describes_itself(game):
    assert 0 < sum(map(len, game.how_to_play)) <= 2800
    for language in (None, *LANGUAGES):
        summaries = [game.summary, *(option.summary for option in describe(game.options_type))]
        assert [each for each in translate(summaries, language) if not 0 < len(each) <= 100] == []
    assert "normal" in game.levels
    for option in describe(game.options_type):
        assert (
            option.choices
            or option.name in ("bank", "topic")
            or option.minimum <= option.default <= option.maximum
        )


def test_random_play_ends_and_every_state_round_trips(game, form):
    update = started(game, max(counts(game, form)[0], 2), form)
    answered, last_round = set(), 1
    for before, seat, _, update in moves(update):  # noqa: B020
        if seat is not None:
            prompt = before.table.prompts[seat]
            assert len(prompt.id) <= MAX_PROMPT_ID
            assert ":" not in prompt.id
            # A game that is in step takes a second answer in place of the first.
            assert game.traits.in_step or (seat, prompt.id) not in answered, (
                "a double click would count twice"
            )
            answered.add((seat, prompt.id))
        assert Table.model_validate_json(update.table.model_dump_json()) == update.table
        standing = game.standing(update.table.state)
        assert standing.round >= last_round
        assert standing.over == (not game.prompts(update.table.state) and not update.table.awaits_host)
        last_round = standing.round
    assert update.table.ending == "finished"
    assert update.table.winners or game.traits.cooperative


def test_every_offered_choice_is_legal_and_others_are_refused(game, form):
    players, seen = min(counts(game, form)[-1], 3), {"no-such-move"}
    for before, seat, _, _ in islice(replayed(game, players, form), 120):
        state, materials = before.table.state, before.materials
        for key in checked_keys(host_choices(before.table, materials)):
            later(before).host_move(key)
        if seat is None:
            continue
        offered = checked_keys(game.choices(game.view(state, seat, materials)))
        assert offered or before.table.prompts[seat].text
        for key in offered:
            game.play(state, seat, Action(key), materials, Chance("any"))
        seen.update(offered)
        idle = [
            (other, key)
            for other in range(players)
            if other not in before.table.prompts
            for key in offered[:1]
        ]
        for actor, key in [*((seat, key) for key in sorted(seen - set(offered))[:4]), *idle]:
            with pytest.raises(Refusal):
                game.play(state, actor, Action(key), materials, Chance("any"))


def test_the_same_seed_gives_the_same_game(game):
    def logs(seed):
        return [after.log for *_, after in islice(moves(started(game, 2, seed=seed)), 60)]

    assert logs("one") == logs("one") != logs("two")


def test_a_timeout_always_has_a_legal_result(game, form):
    played = replayed(game, min(counts(game, form)[-1], 3), form)
    for before, seat, _, _ in islice((move for move in played if move[1] is not None), 120):
        update = later(before)
        clocks.time_out(update, seat)
        after = update.table.prompts.get(seat)
        assert after is None or after.id != before.table.prompts[seat].id
        assert Table.model_validate_json(update.table.model_dump_json()) == update.table


@pytest.mark.parametrize("played", [0, 7, 30])
def test_stand_ins_can_finish_it(game, played):
    update = started(game, 3)
    for *_, update in islice(moves(update), played):  # noqa: B007, B020
        pass
    update = later(update)
    update.change(players=tuple(player.but(away=True) for player in update.table.players))
    update.settle()
    while update.table.awaits_host:
        move_on(update)
    assert update.table.ending == "finished"
    assert not update.answers, "a stand-in's answers reached the gradebook"


def test_a_table_with_everyone_away_pauses_or_runs_out_of_time(game):
    update = started(game, 2)
    for _ in range(50):
        if update.table.status == "playing" and update.table.awaits_host:
            update = later(update)
            move_on(update)
        elif update.table.status == "playing":
            update = later(update, clocks.next_deadline(update.table) - update.now)
            clocks.tick(update)
    runs_out = game.traits.self_paced or game.traits.in_step
    assert (update.table.status, update.table.winners) == ("over" if runs_out else "paused", ())


def test_the_rest_play_on_when_somebody_quits(game):
    *_, (_, _, _, update) = islice(moves(started(game, 3)), 5)
    update = later(update)
    seats.leave(update, "p0")
    *_, (_, _, _, update) = moves(update, wildness=0)
    assert (update.table.ending, update.table.host) == ("finished", "p1")


def test_the_bell_ends_it_and_the_board_still_draws(game):
    *_, (_, _, _, update) = islice(moves(started(game, 3)), 5)
    update = later(update)
    clocks.ring_bell(update, grace=60)
    update = later(update, 60)
    clocks.tick(update)
    assert update.table.ending == "bell"
    check_fits(board.board(update.table, update.materials, RenderContext(names(3))))


def test_no_seat_is_told_a_secret_or_what_another_typed(game):
    context = RenderContext(names(3))
    for _, seat, action, after in islice(replayed(game, 3), 150):
        table = after.table
        others = [board.hand(table, other, after.materials, context) for other in range(3) if other != seat]
        shown = "\n".join(map(words, [board.board(table, after.materials, context), *others]))
        if action.text == "987654":
            assert action.text not in shown + table.model_dump_json() + repr(after.log)
        if seat is None:
            continue  # the host has no secrets
        hushed = table.but(recent=tuple(e for e in table.recent if not (e.secret and e.seat == seat)))
        assert board.board(hushed, after.materials, context) == board.board(table, after.materials, context)
        assert others == [board.hand(hushed, o, after.materials, context) for o in range(3) if o != seat]


def test_nothing_that_a_seat_sees_depends_on_a_secret(game):
    assert secrecy.problems(game) == set()


def test_every_word_comes_from_the_catalogue(game, form):
    assert wording.untranslated(game, form) == set()


def test_every_screen_fits_at_the_most_players_and_the_longest_names(game, form):
    players = counts(game, form)[-1]
    longest_names = tuple(f"{seat}".rjust(MAX_NAME, "*") for seat in range(players))
    played = islice(replayed(game, players, form, wildness=0.1), MOST_MOVES)
    for _, seat, _, after in highlights(game, form, played, every=13 if form in main_forms(game) else 41):
        for style in ("emoji", "text"):
            context = RenderContext(longest_names, style)
            check_fits(board.board(after.table, after.materials, context), style)
            check_fits(board.hand(after.table, seat or 0, after.materials, context), style)


def test_no_drawing_is_remembered_by_the_players_names(game, monkeypatch):
    """A cache that had them in its key would grow with every table, and keep the name of a pupil who is erased."""
    hashed = []
    monkeypatch.setattr(RenderContext, "__hash__", lambda context: hashed.append(context) or 0)
    context = RenderContext(names(counts(game, game.short_form)[-1]))
    played = islice(replayed(game, len(context.names), game.short_form, wildness=0.1), MOST_MOVES)
    for _, seat, _, after in highlights(game, game.short_form, played, every=41):
        board.board(after.table, after.materials, context)
        board.hand(after.table, seat or 0, after.materials, context)
    assert hashed == []


@pytest.mark.parametrize("style", ["emoji", "text"])
def test_a_shared_screen_always_offers_a_move_and_the_coach_fits(game, style):
    context = RenderContext(names(2), style)
    for number, (before, seat, _, _) in enumerate(islice(moves(started(game, 2, shared=True)), 60)):
        screen = board.board(before.table, before.materials, context)
        check_fits(screen, style)
        assert any(
            control.id.startswith("table.host:" if seat is None else "move:") for control in screen.controls
        )
        assert not re.search(r"\d seconds|in secret|in private", words(screen)), "it has no clocks or secrets"
        if number % 6 == 0 and seat is not None:
            check_fits(
                Screen(tuple(game.coach(game.view(before.table.state, seat, before.materials), context))),
                style,
            )


def test_a_scene_stays_in_its_frame_can_be_read_on_a_phone_and_keeps_its_backdrop(game, form):
    assert scenes.problems(game, form) == set()


def test_golden_transcript(game, golden):
    context = RenderContext(("Ana", "Computer"), "text")
    update = started(game, 2, game.short_form, players=(Player(person="p0"), Player(kind="computer")))
    pages = [words(board.board(update.table, update.materials, context))]
    for number, (_, _, action, after) in enumerate(moves(update, wildness=0)):
        if number < 12 or not after.table.live:
            typed = f"/move {action.key}" if action.key else f"/answer {action.text}"
            pages += [
                f">>> move {number + 1}, Ana: {typed}",
                words(board.board(after.table, after.materials, context)),
            ]
    golden(Path(__file__).parent / "transcripts" / f"{game.key}.txt", "\n\n".join(pages) + "\n")
