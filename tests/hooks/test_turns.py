import pytest

from tests.desk import HANDOFF, STATE, chinese
from voc_hooks.budget.estimate import UNKNOWN, text_tokens


@pytest.fixture
def session(task):
    session = task.session()
    session.next()
    return session


def test_stop_refreshes_the_checkpoint_and_asks_for_a_summary_once(task, session):
    assert session.hook("Stop").output == {}
    session.read("data/XHS-001_1/note.txt")
    assert session.hook("Stop", permission_mode="plan").output == {}
    assert "checkpoint --unit XHS-001_1" in session.hook("Stop").refusal
    assert session.hook("Stop").output == {}
    assert task.json(STATE)["lastCheckpoint"]["reason"] == "stop"
    assert "note.txt" in task.text(HANDOFF)


def test_a_turn_does_one_unit(session):
    session.finish("XHS-001_1")
    assert session.next() == "one_unit_per_turn"
    assert "wait" in session.read("data/XHS-002_1/note.txt").refusal
    session.prompt("<task-notification>An agent has finished.")
    assert session.next() == "one_unit_per_turn"
    session.prompt()
    assert session.next() == "XHS-002_1"


def test_after_three_units_it_suggests_clear(task, session):
    task.add_units(5)
    task.prepare()
    told = []
    for _ in range(3):
        session.prompt()
        session.finish(session.next())
        told.append("/clear" in session.hook("Stop").user)
    assert told == [False, False, True]


def test_going_on_with_no_progress_suggests_clear(session):
    told = []
    for prompt in ("继续", "What is a unit?", "继续", "继续"):
        session.prompt(prompt)
        told.append("/clear" in session.hook("Stop").user)
    assert told == [False, False, False, True]


def test_a_file_read_in_parts_is_resumed_at_its_line(task, session):
    session.read("data/XHS-001_1/note.txt", limit=3)
    session.finish("XHS-001_1", "--status", "in_progress")
    assert "note.txt (from line 4)" in task.text(HANDOFF)


@pytest.mark.parametrize("source", ["startup", "clear", "resume", "compact"])
def test_session_start_gives_the_breakpoint(task, session, source):
    session.read("data/XHS-001_1/note.txt")
    told = task.session("two").hook("SessionStart", source=source).model
    assert all(
        part in told for part in ("Reviews", "XHS-001_1", "comments.txt", "unless the user asks")
    )


def test_with_no_task_session_start_says_and_creates_nothing(desk):
    assert desk.session().hook("SessionStart", source="startup").output == {}
    assert list(desk.project.iterdir()) == []


def test_the_briefing_and_the_state_are_short_at_any_size(desk):
    for number in range(400):
        desk.write(f"data/{'很长的名字' * 12}{number}/a.txt", f"unit {number}")
        desk.write(f"data/{'很长的名字' * 12}0/{'文件' * 30}{number}.txt", f"file {number}")
    desk.prepare("--question", chinese(2_000), name="任务" * 80)
    for number in range(30):
        desk.ok("context", "note", "decision", chinese(400, number))
    desk.ok("context", "next")
    assert text_tokens(desk.session().hook("SessionStart", source="clear").model, UNKNOWN) < 600
    assert len(desk.text(".claude/task-state/voc-context-state.md")) < 4_000


@pytest.mark.parametrize(
    ("prompt", "goes_on"),
    [
        *(
            (text, True)
            for text in ("继续", "好的，请继续吧", "继续任务。", "OK, continue with the next unit")
        ),
        *(
            (text, False)
            for text in (
                "next.js fails",
                "继续教育是什么",
                "不要继续",
                "continued fractions?",
                "ok",
            )
        ),
    ],
)
def test_only_a_prompt_that_says_go_on_restarts_auto_mode(task, prompt, goes_on):
    task.ok("context", "auto", "on")
    assert bool(task.session().prompt(prompt).model) == goes_on
