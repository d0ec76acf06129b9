"""When a handoff is written, when it comes back, and who may read it."""

import os
import subprocess

import pytest

from tests.desk import HANDOFF
from voc_hooks import fastjson

ROLLOVER = ".claude/task-state/rollover-one.tmp"


def test_a_full_session_is_restored_through_any_number_of_clears(desk, chat):
    chat.fails("pytest", "FAILED test_tabs")
    assert chat.path in chat.fill_up().user
    assert desk.text(HANDOFF) == desk.text(chat.path)
    for number in range(4):
        chat = chat.clear(f"later{number}")
        assert "accept tabs" in chat.started.model and "accept tabs" in chat.started.user
        assert "FAILED test_tabs" in chat.started.model
        assert all(f"Rule {earlier}" in chat.started.model for earlier in range(1, number))
        assert not chat.turn("continue").model
        if number:  # In the first, nothing else is typed.
            chat.turn(f"Rule {number} holds from now on, in every file")
    chat.passes("pytest")
    assert "test_tabs" not in chat.clear("last").started.model


def test_a_second_clear_at_once_drops_it(chat):
    chat.fill_up()
    later = chat.clear("two").clear("three")
    assert "accept tabs" not in later.started.model
    assert "accept tabs" in later.prompt("continue").model


@pytest.mark.parametrize(
    "prompt", ["OK, continue where you left off", "carry on", "请继续上次的工作"]
)
def test_other_ways_to_say_continue(start, chat, prompt):
    assert "accept tabs" in start("two", pid=4_000_001).prompt(prompt).model


def test_a_last_answer_that_no_stop_hook_saw_counts_too(chat):
    chat.answer(140_000)
    assert "accept tabs" in chat.clear("two").started.model


def test_each_terminal_gets_its_own(desk, start):
    chats = [start(name, pid=pid) for name, pid in (("left", os.getpid()), ("right", os.getppid()))]
    for chat in chats:
        chat.turn(f"Work on the {chat.name} side")
        chat.turn("And be quick about it, please")
        chat.fill_up()
    assert start("third").started.output == {}
    for chat, other in (chats, reversed(chats)):
        told = chat.clear(f"{chat.name}2").started.model
        assert f"{chat.name} side" in told and f"{other.name} side" not in told


@pytest.mark.parametrize("ending", ["killed", "closed", "cleared while small"])
def test_one_line_points_to_the_last_session_and_continue_takes_it_up(desk, start, chat, ending):
    chat.turn("Do not touch legacy.py, whatever happens")
    if ending == "closed":
        chat.hook("SessionEnd", reason="other")
    later = chat.clear("two") if ending == "cleared while small" else start("two", pid=4_000_001)
    for line in (later.started.model, later.started.user):
        assert chat.path in line and "\n" not in line and "legacy" not in line
    assert "legacy.py" in desk.text(chat.path)
    heard = later.turn("继续")
    assert "legacy.py" in heard.model and chat.path in heard.user
    assert not later.turn("继续").model
    assert "legacy.py" in later.clear("three").started.model


def test_other_work_is_undisturbed_and_becomes_the_goal(start, chat):
    chat.fails("pytest", "FAILED test_tabs")
    later = start("two", pid=4_000_001)
    assert later.turn("Write a poem about the sea").output == {}
    later.passes("ls")
    assert later.turn("continue").output == {}
    goal, _, background = later.page().partition("perhaps about other work")
    assert "poem" in goal and "accept tabs" not in goal and "accept tabs" in background
    assert "test_tabs" not in goal + background


def test_reading_the_handoff_carries_its_work_on(start, chat):
    later = start("two", pid=4_000_001)
    later.prompt("Finish what we began yesterday")
    later.call("Read", file_path=str(chat.desk.project / chat.path))
    assert "perhaps about other work" not in later.page() and "accept tabs" in later.page()


def test_a_mere_question_leaves_nothing(desk, start):
    chat = start("one")
    chat.turn("What is a monad?")
    assert chat.clear("two").started.output == {}
    assert start("three", pid=4_000_001).started.output == {}
    assert list(desk.project.iterdir()) == []


def test_it_comes_back_after_a_compaction(chat):
    heard = chat.hook("SessionStart", source="compact")
    assert "accept tabs" in heard.model and chat.path in heard.user
    assert chat.desk.session("one", agent="a").hook("SessionStart", source="compact").output == {}


def test_it_is_kept_fresh_in_the_middle_of_a_turn_and_at_its_end(desk, chat):
    chat.fill_up()
    chat.prompt("Go through all the modules now")
    for tokens in (160_000, 250_000, 330_000):
        chat.tokens = tokens
        chat.call("Edit", file_path=f"at{tokens}.py")
        assert not chat.shell("ls").model
        assert f"at{tokens}.py" in desk.text(chat.path)
    chat.hook("Stop", last_assistant_message="The transcript lacks this so far.")
    assert "lacks this so far" in desk.text(chat.path)


def test_only_what_the_transcript_has_gained_is_read(chat, monkeypatch):
    for number in range(30):
        chat.turn(f"The old request number {number}, at some length")
    chat.page()
    chat.turn("One new request, which is long enough")
    chat.hook("Stop")
    parsed = []
    monkeypatch.setattr(
        fastjson, "loads", lambda data, loads=fastjson.loads: parsed.append(data) or loads(data)
    )
    chat.turn("Another new request, which is long enough")
    assert "Another new" in chat.page()
    assert not [row for row in parsed if b"parentUuid" in row and b"old request" in row]


@pytest.mark.parametrize("damage", ["the story", "the transcript"])
def test_it_starts_again_where_a_file_was_replaced(desk, chat, damage):
    chat.page()
    if damage == "the story":
        (desk.data / "handoffs/one.json").write_text("{", encoding="utf-8")
    else:
        chat.transcript.write_bytes(b"\n" + chat.transcript.read_bytes())
    assert chat.page().count("accept tabs") == 1


def test_the_command_works_with_no_task_and_makes_the_next_clear_restore_it(desk, chat):
    assert desk.ok("context", "handoff")["handoffPath"] == chat.path
    assert "accept tabs" in chat.clear("two").started.model


def test_beside_a_task_continue_means_the_work_that_was_restored(task, start):
    task.ok("context", "auto", "on")
    chat = start("one")
    chat.prompt("Mend my spreadsheet macro")
    chat.passes("ls")
    chat.fill_up()
    later = chat.clear("two")
    assert "macro" in later.started.model and "macro" not in task.text(HANDOFF)
    assert "unit-worker" not in later.prompt("continue").model


def test_what_the_user_said_in_a_task_is_not_lost_either(task, start):
    chat = start("one")
    chat.turn("Analyse the data folder")
    chat.next()
    chat.turn("Leave the shop's own replies out of every count")
    told = chat.clear("two").started.model
    assert "XHS-001_1" in told and chat.path in told
    assert "own replies" in task.text(chat.path)


@pytest.mark.parametrize(
    ("setting", "jobs", "is_cleared"),
    [("", [], False), ("on", [], True), ("on", [{"status": "running"}], False)],
)
def test_a_full_session_asks_to_be_cleared_only_if_the_user_chose_that(
    desk, chat, setting, jobs, is_cleared
):
    desk.set(VOC_ROLLOVER=setting)
    assert chat.hook("Stop").output == {}
    chat.answer(140_000)
    assert ("end your turn" in chat.shell("ls").model) == (setting == "on")
    chat.hook("Stop", background_tasks=jobs)
    assert (desk.project / ROLLOVER).exists() == is_cleared
    chat.prompt("Wait, one more thing")
    assert not (desk.project / ROLLOVER).exists()


@pytest.mark.parametrize("is_tracked", [False, True])
def test_no_secret_reaches_git_or_another_user(desk, start, is_tracked):
    subprocess.run(["git", "init", "-q"], check=True)
    if is_tracked:
        desk.write(HANDOFF, "An earlier release wrote this, and the user committed it.")
        subprocess.run(["git", "add", "-A"], check=True)
    chat = start("one")
    chat.prompt("Log in with tangerine-otter, and TOKEN=abc123xyz")
    chat.fails("TOKEN=abc123xyz ./login tangerine-otter")
    chat.say(
        [
            {
                "type": "tool_use",
                "id": "a",
                "name": "Bash",
                "input": {"command": "TOKEN=abc123xyz ./again"},
            }
        ]
    )
    chat.fill_up()
    subprocess.run(["git", "add", "-A"], check=True)
    assert b"tangerine" not in subprocess.check_output(["git", "diff", "--cached"])
    written = [
        path for path in [*desk.project.rglob("*.md"), *desk.data.rglob("*")] if path.is_file()
    ]
    quoting = [path for path in written if b"tangerine" in path.read_bytes()]
    assert len(quoting) == 3 - is_tracked
    assert not [path for path in written if b"abc123xyz" in path.read_bytes()]
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in quoting} == {0o600}
