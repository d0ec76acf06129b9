import pytest

from tests.desk import STATE

RUNNING = [{"id": "w", "type": "subagent", "status": "running", "agent_type": "voc:unit-worker"}]


@pytest.fixture
def driver(task):
    session = task.session()
    session.answer(20_000)
    assert "voc:unit-worker" in session.run("context", "auto", "on")["assistantMessage"]
    return session


def stop(session, jobs=()):
    return session.hook("Stop", background_tasks=list(jobs))


@pytest.mark.parametrize("concludes", [True, False])
def test_stop_keeps_the_driver_going_and_asks_once_for_the_report(task, driver, concludes):
    for number, left in enumerate((3, 2, 1)):
        assert f"{left} unit{' is' if left == 1 else 's are'} left" in stop(driver).refusal
        worker = task.session(agent=f"w{number}")
        worker.finish(worker.next())
    assert "voc_context_report" in stop(driver).refusal
    if concludes:
        task.ok("context", "report", "--conclusions", "-", stdin='{"answer": "The price."}')
    told = stop(driver).user
    assert "3 of 3" in told and ("voc-context/final" if concludes else "/voc:report") in told
    assert task.json(STATE)["auto"] is False


def test_it_does_not_spin_while_workers_run(driver):
    assert [stop(driver, RUNNING).refusal for _ in range(9)] == [None] * 9
    assert stop(driver).refusal


def test_it_ends_by_itself_with_no_progress(task, driver):
    assert [bool(stop(driver).refusal) for _ in range(5)] == [True, True, True, False, False]
    assert task.json(STATE)["auto"] is False


def test_a_dead_workers_unit_returns_with_its_draft(task, driver):
    task.ok("context", "note", "constraint", "Only 2026")
    worker = task.session(agent="w")
    worker.next()
    worker.run("context", "read")
    worker.finish("XHS-001_1", "--status", "in_progress")
    stop(driver)
    reply = task.session(agent="w2").run("context", "next")
    assert reply["data"]["unitId"] == "XHS-001_1"
    assert "draft" in reply["assistantMessage"] and "Only 2026" in reply["assistantMessage"]


def test_a_unit_that_fails_three_times_is_set_aside_and_a_rate_limit_is_no_failure(task, driver):
    for number in range(5):
        worker = task.session(agent=f"w{number}")
        assert worker.next() == "XHS-001_1"
        if number < 2:
            worker.hook("StopFailure", error="rate_limit")
        heard = stop(driver)
    assert "XHS-001_1 failed three times" in heard.user
    assert "2 units are left" in heard.refusal
    assert "three failures: XHS-001_1" in task.ok("context", "status")["message"]


def test_a_worker_goes_on_only_while_its_context_is_small(task, driver):
    worker = task.session(agent="w")
    worker.answer(3_000)
    worker.finish(worker.next())
    worker.finish(worker.next())
    worker.answer(13_000)
    assert worker.next() is None


def test_an_interrupt_suspends_it_until_the_user_says_continue(driver):
    driver.append(type="user", message={"content": "[Request interrupted by user]"})
    assert "suspended" in driver.prompt("What time is it?").user
    assert not stop(driver).refusal
    assert "voc:unit-worker" in driver.prompt("继续").model
    assert stop(driver).refusal
    driver.prompt("先停一下")
    assert not stop(driver).refusal


@pytest.mark.parametrize(
    ("prompt", "stops"),
    [
        *[(said, True) for said in ("停", "停！", "停止分析", "暂停任务", "Stop it", "stop吧")],
        *[(said, False) for said in ("停车方便吗", "先停产的是哪款", "Stopwatch reviews?")],
    ],
)
def test_only_a_whole_word_for_stop_suspends_it(driver, prompt, stops):
    driver.prompt(prompt)
    assert bool(stop(driver).refusal) != stops


def test_other_sessions_are_never_drawn_in(task, driver):
    other = task.session("two")
    other.answer(20_000)
    other.next()
    assert other.prompt("继续").output == {}
    assert not stop(other).refusal
    driver.hook("SessionEnd")
    coding = task.session("three")
    coding.answer(20_000)
    assert coding.prompt("continue").output == stop(coding).output == {}
    assert "voc:unit-worker" in task.session("four").prompt("继续").model


def test_turned_on_at_a_terminal_it_waits_for_a_session_that_joins(task):
    task.ok("context", "auto", "on")
    assert stop(task.session("two")).output == {}
    session = task.session()
    session.finish(session.next())
    assert session.next() == "XHS-002_1"
    assert stop(session).refusal


@pytest.mark.parametrize(
    ("version", "words"), [("2.1.358", "fresh conversation"), ("2.1.150", "Type /clear")]
)
def test_rollover_waits_for_the_workers(task, driver, version, words):
    driver.answer(140_000)
    driver.append(type="system", version=version)
    assert driver.before("Agent", subagent_type="voc:unit-worker").refusal
    stop(driver, RUNNING)
    assert not list(task.project.rglob("rollover-*"))
    heard = stop(driver)
    assert words in heard.user and not heard.refusal
    prompt = task.text(".claude/task-state/rollover-one.tmp")
    driver.hook("SessionEnd", reason="clear")
    assert not list(task.project.rglob("rollover-*"))
    assert "voc:unit-worker" in task.session("two").prompt(prompt).model


def test_outside_auto_mode_there_is_no_rollover(task):
    session = task.session()
    session.next()
    session.answer(140_000)
    stop(session)
    assert not list(task.project.rglob("rollover-*"))


@pytest.mark.parametrize(
    ("rule", "mode", "name", "is_approved"),
    [
        ("Bash", "default", "checkpoint", True),
        ("mcp__plugin_voc_context", "default", "read", False),
        ("mcp__plugin_voc_context__*", "default", "read", False),
        ("Bash", "plan", "checkpoint", False),
        ("Bash", "plan", "status", True),
    ],
)
def test_only_our_own_tools_skip_the_prompt(task, rule, mode, name, is_approved):
    task.write(".claude/settings.json", f'{{"permissions": {{"ask": ["{rule}"]}}}}')
    session = task.session()
    heard = session.hook(
        "PreToolUse", tool_name=f"mcp__plugin_voc_context__voc_context_{name}", permission_mode=mode
    )
    assert ("allow" in str(heard.output)) == is_approved
    assert session.before("mcp__other__voc_context_read").output == {}
