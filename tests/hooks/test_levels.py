import pytest

from tests.desk import HANDOFF, STATE, chinese

NOTICE, HANDOFF_LEVEL, STOP = 120_000, 137_000, 152_000


@pytest.fixture
def session(task):
    session = task.session()
    session.answer(20_000)
    session.next()
    return session


def work(session, tokens):
    session.answer(tokens)
    return session.use("Bash", {"stdout": "ok", "stderr": ""}, command="ls")


def test_each_level_acts_once(task, session):
    assert work(session, 100_000).output == {}
    notice = work(session, NOTICE)
    assert "72%" in notice.model
    assert "72%" in notice.user
    assert task.json(STATE)["budgetCheckpoints"] == 0
    assert work(session, NOTICE + 1_000).output == {}
    assert "checkpoint --unit XHS-001_1" in work(session, HANDOFF_LEVEL).model
    assert work(session, HANDOFF_LEVEL + 1_000).output == {}
    assert "no more raw files" in work(session, STOP).model
    assert work(session, STOP + 1_000).output == {}


def test_a_jump_to_stop_still_writes_the_handoff_with_the_breakpoint(task, session):
    session.read("data/XHS-001_1/note.txt")
    work(session, STOP)
    state = task.json(STATE)
    assert (state["lastCheckpoint"]["reason"], state["budgetCheckpoints"]) == ("budget", 1)
    assert STOP <= state["lastCheckpoint"]["usedTokens"] < STOP + 200
    assert state["inProgress"] == ["XHS-001_1"]
    read, unread = (line for line in task.text(HANDOFF).splitlines() if ".txt" in line)
    assert read.startswith("- Read") and read.endswith("note.txt")
    assert unread.startswith("- Still to read") and unread.endswith("comments.txt")


def test_growth_since_the_last_usage_is_estimated(task, session):
    task.write("big.txt", chinese(16_000))
    session.answer(NOTICE - 15_000)
    assert session.read("big.txt").model


def test_at_stop_raw_reads_end_and_saving_works(task, session):
    work(session, STOP)
    assert "stop level" in session.read("data/XHS-001_1/note.txt").refusal
    assert not session.read(HANDOFF).refusal
    assert session.finish("XHS-001_1")["progress"]["completed"] == 1


def test_no_unit_is_started_at_the_handoff_level(session):
    work(session, HANDOFF_LEVEL)
    assert session.next() == "XHS-001_1"
    session.finish("XHS-001_1")
    session.prompt()
    assert session.next() == "context_full"


def test_levels_act_again_after_a_compaction(session):
    assert work(session, NOTICE).model
    session.append(type="system", subtype="compact_boundary", compactMetadata={"postTokens": 3_000})
    session.hook("SessionStart", source="compact")
    assert work(session, 25_000).output == {}
    assert work(session, NOTICE).model


def test_with_no_room_the_cause_is_named_in_place_of_clear(task):
    task.set(VOC_CONTEXT_LIMIT=32_000)
    session = task.session()
    session.prompt("go")
    session.answer(19_000)
    reply = session.run("context", "next")
    assert reply["error"]["code"] == "no_room"
    assert "system prompt" in reply["assistantMessage"]
    assert "/clear" not in reply["assistantMessage"] + session.heard.user + session.heard.model


def test_a_session_that_has_not_joined_hears_nothing_of_the_task_and_leaves_its_handoff(task):
    before, other = task.text(HANDOFF), task.session("other")
    assert work(other, NOTICE).output == {}
    heard = work(other, STOP)
    assert not heard.model
    assert "Reviews" not in heard.user
    for event in ("Stop", "PreCompact", "SessionEnd"):
        assert not other.hook(event).output
    assert task.text(HANDOFF) == before


def test_settings_move_the_levels(task, session):
    task.write(
        ".claude/voc-context.json",
        '{"workingWindow": "100k", "reserve": 0, "levels": [50, "60", "0.7"]}',
    )
    assert "50%" in work(session, 50_100).user
    task.set(VOC_WORKING_WINDOW=80_000)
    assert "handoff" in work(session, 50_200).model


def test_a_setting_that_makes_no_sense_is_reported(task):
    task.set(VOC_CONTEXT_LIMIT="lots")
    assert "VOC_CONTEXT_LIMIT: lots" in task.ok("context", "status")["message"]


def test_levels_act_again_after_a_wrong_limit_is_corrected(task, session):
    task.set(VOC_CONTEXT_LIMIT=60_000)
    assert "no more raw files" in work(session, 39_000).model
    task.set(VOC_CONTEXT_LIMIT=272_000)
    assert work(session, 40_000).output == {}
    assert "handoff" in work(session, HANDOFF_LEVEL).model
    assert work(session, HANDOFF_LEVEL - 15_000).output == work(session, HANDOFF_LEVEL).output == {}


def test_a_forked_sessions_history_is_not_taken_for_its_fixed_prompt(task):
    fork = task.session("fork")
    fork.hook("SessionStart", source="resume")
    for tokens in (20_000, 139_000, 140_000):
        fork.answer(tokens)
    assert "after /clear it is restored" in fork.prompt().user
