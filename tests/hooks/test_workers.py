"""A worker takes several small units at once, and is ended when it has saved them."""

import unicodedata
import uuid

import pytest

from tests.desk import STATE, SUMMARY, chinese
from voc_hooks.context import WORKER
from voc_hooks.mcp.server import run_tool
from voc_hooks.session.driver import end_turn

UNITS = [f"XHS-{number:03}_1" for number in range(1, 9)]


class Worker:
    def __init__(self, desk, name):
        self.session = desk.session(agent=name)
        self.session.answer(2_000)

    def call(self, name, **arguments):
        call = {
            "tool_name": f"mcp__plugin_voc_context__voc_context_{name}",
            "tool_input": arguments,
        }
        call |= {"tool_use_id": uuid.uuid4().hex, "agent_type": WORKER}
        before = self.session.hook("PreToolUse", **call)
        reply = run_tool(f"voc_context_{name}", arguments, call["tool_use_id"])
        if reply.error_code:  # The host ends no turn from this hook.
            self.session.hook("PostToolUseFailure", **call, error=reply.message)
        after = (
            None
            if reply.error_code
            else self.session.hook("PostToolUse", **call, tool_response=reply.message)
        )
        self.is_ended = any(
            heard.output.get("continue") is False for heard in (before, after) if heard
        )
        return reply

    def take(self):
        reply = self.call("next_unit", read=True)
        assert all(f"{unit} page 1/" in reply.page for unit in reply.data.get("unitIds", ()))
        return reply.data.get("unitIds", [reply.data["unitId"]])

    def save(self, unit, summary=SUMMARY):
        return self.call("checkpoint", unitId=unit, summary=summary, next=True)


@pytest.fixture
def driver(desk):
    desk.add_units(8)
    for unit in UNITS[5:]:  # A unit with a picture goes alone.
        desk.image(f"data/{unit}/shot.png", seed=int(unit[6]))
    desk.prepare()
    session = desk.session()
    session.run("context", "auto", "on")
    return session


def test_small_units_of_text_go_together_and_to_one_worker_only(desk, driver):
    first, second, third = (Worker(desk, name) for name in "abc")
    assert (first.take(), second.take(), third.take()) == (UNITS[:5], [UNITS[5]], [UNITS[6]])
    assert second.save(UNITS[1]).error_code == "unit_held"
    assert not first.call("read", unitId=UNITS[1]).error_code


def test_it_is_ended_once_all_are_saved_in_any_order_and_code_hands_back(desk, driver):
    worker = Worker(desk, "a")
    first, *others = worker.take()
    assert worker.save(first, "## Evidence\n> Made up entirely").error_code == "unverified_evidence"
    for unit in reversed(others):
        assert worker.save(unit).data == {"nextUnitId": first} and not worker.is_ended
    assert not worker.save(first).page and worker.is_ended
    assert (desk.json(STATE)["completed"], desk.json(STATE)["reportGaps"]) == (UNITS[:5], [])
    heard = driver.use("Agent", {"status": "completed", "agentId": "a", "content": []})
    assert heard.replacement["content"][0]["text"].startswith("Units saved: 5. Left: 3.")


def test_it_is_not_ended_before_it_has_heard_of_uncoded_refs(desk, driver):
    worker = Worker(desk, "a")
    first, *others = worker.take()
    findings = [{"theme": "Price", "stance": "negative", "refs": [1]}]
    assert (
        "count as uncoded"
        in worker.call(
            "checkpoint", unitId=first, summary=SUMMARY, findings=findings, next=True
        ).message
    )
    for unit in others:
        worker.save(unit)
    assert not worker.is_ended


def test_the_units_of_a_worker_that_died_are_tried_one_by_one(desk, driver):
    worker = Worker(desk, "a")
    worker.save(worker.take()[0])
    driver.hook("Stop", background_tasks=[])
    assert [Worker(desk, name).take() for name in "bcde"] == [[unit] for unit in UNITS[1:5]]


def test_a_worker_in_the_background_is_replaced_only_if_it_saved_something(desk, driver):
    def news_of(name):
        return driver.prompt(
            f"<task-notification>\n<task-id>{name}</task-id>\n</task-notification>"
        ).model

    worker = Worker(desk, "a")
    for unit in worker.take():
        worker.save(unit)
    assert f"start 2 {WORKER}" in news_of("a")  # A worker takes two small ones in turn.
    assert not news_of("b")
    for unit in UNITS[5:]:
        desk.finish(unit)
    assert "voc_context_report" in news_of("a")


FALSE_QUOTE = "## Evidence\n> Made up entirely"


def test_a_third_try_is_the_last_and_if_it_is_saved_no_other_unit_is_blamed(desk, driver):
    worker = Worker(desk, "a")
    first, *others = worker.take()
    for _ in range(2):
        assert worker.save(first, FALSE_QUOTE).error_code and not worker.is_ended
    assert not worker.save(first).error_code and worker.is_ended
    driver.hook("Stop")
    assert Worker(desk, "b").take() == others[:1]


def test_a_worker_past_its_budget_gets_one_more_save(desk, driver):
    worker = Worker(desk, "a")
    first, *_ = worker.take()
    worker.session.answer(170_000)
    assert worker.save(first, FALSE_QUOTE).error_code and worker.is_ended
    assert "Made up" in desk.text(f"outputs/voc-context/drafts/{first}.md")


def test_a_worker_that_keeps_asking_for_a_closed_file_is_ended(desk, driver):
    worker = Worker(desk, "a")
    worker.take()
    heard = [worker.session.read(f"data/{UNITS[7]}/note.txt") for _ in range(3)]
    assert [each.output.get("continue") for each in heard] == [None, None, False]


@pytest.mark.parametrize(
    "error", ["502 Bad Gateway", "529 Overloaded", "Connection error.", "401 bad key"]
)
def test_an_outage_pauses_the_run_until_the_user_says_continue(desk, driver, error):
    for name in "abcde":
        assert not desk.json(STATE)["outage"]
        (worker := Worker(desk, name)).take()
        worker.session.hook(
            "StopFailure", error="unknown", last_assistant_message=f"API Error: {error}"
        )
    launch = driver.before("Agent", subagent_type=WORKER)
    assert launch.refusal and error in launch.output["stopReason"]
    stop = driver.hook("Stop")
    assert error in stop.user and not stop.refusal and not desk.json(STATE)["skipped"]
    assert error in desk.ok("context", "status")["message"]
    assert "8 units are left" in driver.prompt().model and not desk.json(STATE)["outage"]


def test_an_outage_that_is_noted_while_the_turn_ends_is_told_and_holds(desk, driver, monkeypatch):
    def fail(name):
        (worker := Worker(desk, name)).take()
        worker.session.hook(
            "StopFailure", error="unknown", last_assistant_message="API Error: 502 Bad Gateway"
        )

    def end_turn_after_a_failure(*arguments):
        fail("e")
        return end_turn(*arguments)

    for name in "abcd":
        fail(name)
    monkeypatch.setattr("voc_hooks.session.driver.end_turn", end_turn_after_a_failure)
    stop = driver.hook("Stop")
    assert "502 Bad Gateway" in stop.user and not stop.refusal
    assert driver.before("Agent", subagent_type=WORKER).refusal


def test_the_cause_of_a_skipped_unit_outlives_the_database_and_holds_no_key(desk, driver):
    for name in "abc":
        (worker := Worker(desk, name)).take()
        worker.session.hook(
            "StopFailure",
            last_assistant_message="API Error: 400 sensitive, sk-ant-abcdefgh12345678",
        )
    assert "content filter" in driver.hook("Stop").user
    (desk.project / ".claude/task-state/voc-context.db").unlink()
    reply = desk.ok("context", "report")
    report = desk.text(reply["reportPath"])
    assert "could not be analysed" in report
    assert "content filter" in reply["message"]
    assert "abcdefgh" not in reply["message"] + report + desk.text(STATE)


def test_a_picture_that_only_a_failed_worker_read_is_still_to_read(desk, driver):
    shot = f"data/{UNITS[6]}/shot.png"
    first, second = Worker(desk, "a"), Worker(desk, "b")
    first.call("next_unit", unitId=UNITS[6], read=True)
    first.session.use("Read", {"type": "image", "file": {}}, file_path=str(desk.project / shot))
    first.session.hook("StopFailure", error="server_error", error_details="502", agent_type=WORKER)
    assert (
        f"Still to read (1): {shot}" in second.call("next_unit", unitId=UNITS[6], read=True).message
    )
    second.call("checkpoint", unitId=UNITS[6], summary=SUMMARY, status="in_progress")
    assert shot in second.call("read").message


@pytest.mark.parametrize(
    ("agent_type", "step"), [(WORKER, "pack"), ("general-purpose", "with a command")]
)
def test_only_an_agent_with_a_shell_is_told_to_print_a_long_line(desk, driver, agent_type, step):
    path = desk.write("one-line.txt", chinese(300_000).replace("\n", ""))
    read = {"tool_name": "Read", "tool_input": {"file_path": str(path), "allow_large": True}}
    assert (
        step in Worker(desk, "a").session.hook("PreToolUse", **read, agent_type=agent_type).refusal
    )


def test_a_unit_can_be_skipped_unread(desk):
    desk.add_units(2)
    desk.prepare()
    assert (
        not Worker(desk, "a")
        .call("checkpoint", unitId=UNITS[1], summary="Filtered.", status="skipped")
        .error_code
    )
    assert desk.json(STATE)["skipped"] == [UNITS[1]]


def test_a_refusal_names_a_step_that_its_reader_can_take(desk, driver):
    desk.write("data/late.txt", chinese(8_000))
    desk.finish(UNITS[7], SUMMARY, "--status", "skipped")
    Worker(desk, "a").take()
    worker, session = Worker(desk, "b"), desk.session("two")
    for name in (f"{UNITS[0]}/note.txt", f"{UNITS[5]}/note.txt", "late.txt"):
        assert "claude-voc" not in worker.session.read(f"data/{name}").refusal
        assert "voc_context_" in session.read(f"data/{name}").refusal
    replies = [worker.call("next_unit", unitId=unit) for unit in (UNITS[0], UNITS[7], UNITS[5])]
    replies += [worker.call("read"), worker.call("checkpoint", unitId=UNITS[5], summary=SUMMARY)]
    assert "claude-voc" not in str([reply.as_json() for reply in replies])
    assert (
        "claude-voc context reopen"
        in desk.run("context", "next", "--unit", UNITS[7])["assistantMessage"]
    )


@pytest.mark.parametrize(("stored", "given"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_unit_answers_to_either_spelling_of_its_name(desk, stored, given):
    for name in ("café", "がっこう"):
        desk.write(f"data/{unicodedata.normalize(stored, name)}/a.txt", chinese(400, len(name)))
    desk.prepare()
    worker, unit = Worker(desk, "a"), unicodedata.normalize(given, "がっこう")
    for _ in range(2):
        assert not worker.call("next_unit", unitId=unit).error_code
    assert not worker.call("read", unitId=unit).error_code
    assert not worker.call("checkpoint", unitId=unit, summary=SUMMARY).error_code
