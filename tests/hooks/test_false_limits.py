"""A limit that may be false refuses nothing in a session with no task, or does not last."""

import time

import pytest

from tests.desk import chinese
from tests.hooks.test_gateways import NONSENSE, grown, look

STATED = "400 Input tokens exceed the configured limit of 120000 tokens."
HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
def big(desk):
    return desk.write("big.py", chinese(16_000))


def stray_error(desk, tokens):
    session = grown(desk, "first", tokens)
    session.fail("400 Param Incorrect")
    session.hook("SessionEnd")


def overflow(session):
    session.fail(STATED)
    session.prompt()


def nearly_full(desk, name):
    return grown(desk, name, 105_000)


def move_clock(monkeypatch, seconds):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)


def test_a_guess_is_told_once_in_any_project_and_keeps_nothing_out(desk, monkeypatch):
    stray_error(desk, 56_000)
    desk.project = desk.root / "another project"
    monkeypatch.chdir(desk.write("a.py", chinese(16_000)).parent)
    session = desk.session("two")
    assert "claude-voc budget --forget" in session.hook("SessionStart", source="startup").user
    assert not desk.session("three").hook("SessionStart", source="startup").user
    session.answer(55_000)
    heard = [session.read("a.py"), session.shell("./build", chinese(20_000))]
    assert not any(each.refusal or each.replacement or "continue" in each.output for each in heard)
    assert "handoff" in heard[0].user
    assert session.budget()["limitIsGuess"]


def test_a_guess_does_not_take_away_a_published_limit(desk, big):
    session = desk.session()
    session.fields["model"] = "deepseek-chat"
    session.answer(17_000)
    session.shell("ls")
    session.answer(95_000)
    session.fail("500 上下文过长")
    assert "99,072" in session.read(big).refusal


def test_in_a_task_a_guess_makes_steps_smaller_but_leaves_room_for_one(task, big):
    stray_error(task, 40_000)
    session = task.session("two")
    session.prompt()
    session.answer(36_000)  # As much as 2.1.150 holds before any work.
    unit = session.next()
    assert not session.read(f"data/{unit}/note.txt").refusal
    assert not session.read(big).refusal
    assert "left in the budget" in session.read(big).refusal


@pytest.mark.parametrize("kilobytes", [50, 3_000], ids=["no images", "bytes"])
def test_a_guess_about_pictures_keeps_none_out_and_ends_when_one_goes_through(desk, kilobytes):
    first = grown(desk, "first", 18_000)
    look(first, "a.png", kilobytes)
    first.fail(NONSENSE)
    first.hook("SessionEnd")
    session = desk.session("two")
    assert "claude-voc budget --forget" in session.prompt().user
    session.answer(17_000)
    assert not look(session, "a.png", kilobytes)
    figures = session.budget()
    assert (figures["takesImages"], figures["limitBytes"]) != (True, 32_000_000)
    session.answer(19_000)
    figures = session.budget()
    assert (figures["takesImages"], figures["limitBytes"]) == (True, 32_000_000)


def test_asking_again_tries_a_stated_limit_and_success_ends_it_for_everyone(desk, big):
    overflow(nearly_full(desk, "first"))
    session = nearly_full(desk, "two")
    assert "ask for the same read again" in session.read(big).refusal
    assert not session.read(big).refusal
    session.answer(121_500)
    assert session.budget()["limitSource"] == "assumed"
    assert not grown(desk, "three", 300_000).read(big).refusal


def test_a_trial_that_fails_is_not_repeated_at_once(desk, big, monkeypatch):
    overflow(nearly_full(desk, "first"))
    second = nearly_full(desk, "two")
    assert [bool(second.read(big).refusal) for _ in range(2)] == [True, False]
    overflow(second)
    third = nearly_full(desk, "three")
    assert all("--forget" in third.read(big).refusal for _ in range(3))
    move_clock(monkeypatch, 2 * HOUR)
    assert not third.read(big).refusal


def test_behind_an_unchanged_gateway_ever_fewer_sessions_try_the_limit(desk, big):
    overflow(nearly_full(desk, "first"))
    trials = []
    for number in range(1, 25):
        session = nearly_full(desk, f"session-{number}")
        if not session.read(big).refusal:
            trials.append(number)
            overflow(session)
    assert trials == [4, 11, 24]


@pytest.mark.parametrize(("days", "is_refused"), [(0.5, True), (1.5, False)])
def test_a_stated_limit_is_tried_after_a_day(desk, big, monkeypatch, days, is_refused):
    overflow(nearly_full(desk, "first"))
    session = nearly_full(desk, "two")
    session.shell("ls")
    move_clock(monkeypatch, days * DAY)
    assert bool(session.read(big).refusal) == is_refused


def test_a_limit_that_the_user_set_is_never_tried(desk, big):
    desk.set(VOC_CONTEXT_LIMIT=120_000)
    session = nearly_full(desk, "one")
    assert all(session.read(big).refusal for _ in range(3))
