import json
import time

import pytest

from tests.desk import HANDOFF, STATE, chinese
from voc_hooks.budget.limits import CLOUD_VARIABLES, current_gateway
from voc_hooks.budget.overflow import is_overflow, stated_limit

OVERFLOWS = {
    "400 Input tokens exceed the configured limit of 272000 tokens.": 272_000,
    "400 prompt is too long: 215000 tokens > 200000 maximum": 200_000,
    "400 This model's maximum context length is 131072 tokens. "
    "However, you requested 140000 tokens "
    "(108000 in the messages, 32000 in the completion).": 99_072,
    "400 input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000": 168_000,
    "400 request (140000 tokens) exceeds the available context size (131072 tokens)": 99_072,
    "400 Range of input length should be [1, 129024]": 129_024,
    "400 Your request exceeded model token limit: 262144": 230_144,
    "500 输入长度超过上限 128000 tokens，当前 150000": 128_000,
    "502 请求的 token 数 150000 超出了最大输入 12.8万": 128_000,
    r'413 {"message": "\u8f93\u5165\u8fc7\u957f"}': None,
    "500 上下文长度超出限制": None,
    "400 context_length_exceeded": None,
}
OTHER_ERRORS = [
    "429 Rate limit reached: 30000 tokens per minute exceeded",
    "400 This request would exceed your organization's rate limit "
    "of 80,000 input tokens per minute",
    "529 Overloaded",
    "502 Bad Gateway",
    "504 context deadline exceeded",
    "413 Request exceeds the maximum allowed number of bytes",
    "400 Too many images: the request exceeds the limit of 100 images",
    "400 请求体过大，超过 32MB",
    "429 每分钟 token 数超过限制 100000",
    "402 余额不足",
    "400 max_tokens: 64000 > 32000, which is the maximum allowed number of output tokens",
]


@pytest.mark.parametrize(("error", "limit"), OVERFLOWS.items())
def test_an_overflow_and_its_limit_are_recognised(error, limit):
    assert is_overflow(f"API Error: {error}")
    assert stated_limit(f"API Error: {error}") == limit


@pytest.mark.parametrize("error", OTHER_ERRORS)
def test_other_errors_teach_nothing(error):
    assert not is_overflow(f"API Error: {error}")


def limit_of(session):
    session.shell("ls")
    figures = session.budget()
    return figures["limitTokens"], figures["limitSource"]


def test_the_order_of_sources(desk):
    session = desk.session()
    assert limit_of(session) == (200_000, "assumed")
    desk.set(ANTHROPIC_BASE_URL="")
    assert limit_of(session) == (1_000_000, "host")
    session.fields["model"] = "zhipu/glm-4.6"
    assert limit_of(session) == (168_000, "published")
    session.fail("400 输入超过上限 90000")
    assert limit_of(session) == (90_000, "learned")
    desk.set(CLAUDE_CODE_MAX_CONTEXT_TOKENS=150_000)
    assert limit_of(session) == (150_000, "setting")
    desk.write(".claude/voc-context.json", '{"contextLimit": 140000}')
    assert limit_of(session) == (140_000, "setting")


@pytest.mark.parametrize("event", ["StopFailure", "UserPromptSubmit", "SessionEnd"])
def test_a_lesson_is_learned_at_any_of_three_moments_and_holds_for_that_gateway_and_model(
    task, event
):
    session = task.session()
    session.next()
    session.answer(17_000)
    session.answer(80_000)
    if event == "StopFailure":
        session.hook(event, error="unknown", error_details="400 输入超过上限 90000")
    else:
        session.fail("400 输入超过上限 90000")
        heard = session.hook(event, prompt="继续")
        assert ("/clear" in heard.user) == (event == "UserPromptSubmit")
    assert task.json(STATE)["lastCheckpoint"]["reason"] == "overflow"
    later = task.session("two")
    assert limit_of(later) == (90_000, "learned")
    later.fields["model"] = "another-model"
    assert limit_of(later)[1] == "assumed"
    elsewhere = task.session("three")
    task.set(ANTHROPIC_BASE_URL="http://other.invalid")
    assert limit_of(elsewhere)[1] == "assumed"


def test_with_no_task_an_overflow_leaves_a_handoff(desk):
    session = desk.session()
    session.prompt("总结这些文件")
    session.answer(17_000)
    session.answer(80_000)
    session.fail("500 上下文过长")
    assert "/clear" in session.prompt().user
    assert "总结这些文件" in desk.text(HANDOFF)


def test_a_wrong_lesson_does_not_last(desk, monkeypatch):
    session = desk.session()
    session.answer(80_000)
    session.fail("500 上下文过长")
    assert limit_of(session) == (80_000, "learned")
    session.answer(79_000)
    assert limit_of(session) == (80_000, "learned")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time(): now + 8 * 24 * 3600)  # noqa: B008
        assert session.budget()["limitSource"] == "assumed"
    assert desk.ok("budget", "--forget")["limitSource"] == "assumed"


def test_a_guess_rises_with_what_goes_through_and_ends_at_the_size_that_was_refused(desk):
    session = desk.session()
    session.answer(80_000)
    session.read(desk.write("a.py", chinese(20_000)))
    session.fail("500 上下文过长")
    assert limit_of(session) == (80_000, "learned")
    session.answer(90_000)
    assert limit_of(session) == (90_000, "learned")
    session.answer(110_000)
    assert limit_of(session) == (200_000, "assumed")


@pytest.mark.parametrize(("switch", "address"), CLOUD_VARIABLES.items())
def test_a_clouds_base_url_is_a_gateway_only_while_that_cloud_is_used(desk, switch, address):
    desk.set(
        ANTHROPIC_BASE_URL="http://plain.invalid", **{address: "https://me:key@cloud.invalid/v1"}
    )
    desk.set(**{switch: "0"})
    assert current_gateway() == "plain.invalid"
    desk.set(**{switch: "true"})
    assert current_gateway() == "cloud.invalid"
    desk.set(**{address: ""})
    assert current_gateway() == ""


def test_a_workflows_agent_is_metered_and_keeps_its_unit_while_the_workflow_runs(task):
    agent = task.session(agent="a1")
    agent.transcript = task.root / "one/subagents/workflows/wf_1/agent-a1.jsonl"
    agent.answer(9_000)
    unit = agent.next()
    jobs = [{"id": "w1", "type": "workflow", "status": "running"}]
    task.session().hook("Stop", background_tasks=jobs)
    assert task.session("two").next("--unit", unit) == "unit_held"
    agent.answer(160_000)
    assert "stop level" in agent.read(f"data/{unit}/note.txt").refusal
    task.session().hook("Stop", background_tasks=[])
    assert task.session("two").next("--unit", unit) == unit


@pytest.mark.parametrize("told_by", ["the module", "the transcript"])
def test_a_switch_of_model_is_followed_before_the_next_request(desk, told_by):
    def switch(model):
        session.fields = {}  # A prompt's payload names no model.
        if told_by == "the module":
            desk.set(HOOK_NEXT_MODEL=model, HOOK_NEXT_WINDOW=1_000_000)
        else:
            command = f"<command-name>/model</command-name>\n<command-args>{model}</command-args>"
            session.append(type="user", message={"content": command})
        return session.prompt().user

    session = desk.session()
    session.answer(17_000)
    session.answer(110_000)
    session.shell("ls")
    assert "deepseek-chat is taken to hold 99,072" in switch("deepseek-chat")
    session.fail("400 输入超过上限 90000")
    assert "over the model's limit" not in switch("some-model")
    assert session.budget()["limitSource"] == "assumed"
    switch("deepseek-chat")
    assert session.budget()["limitTokens"] == 90_000


def test_an_early_compaction_teaches_a_limit_that_refuses_nothing_without_a_task(desk):
    session = desk.session()
    session.answer(94_000)
    session.hook("PreCompact", trigger="manual")
    assert limit_of(session)[1] == "assumed"
    session.hook("PreCompact", trigger="auto")
    assert limit_of(session) == (94_000, "learned")
    desk.write("a.py", chinese(20_000))
    assert not session.read("a.py").refusal


def test_a_compaction_that_the_user_set_teaches_nothing(desk):
    desk.write(".claude/settings.json", '{"autoCompactWindow": 130000}')
    session = desk.session()
    session.answer(98_000)
    session.hook("PreCompact", trigger="auto")
    assert limit_of(session)[1] == "assumed"


@pytest.mark.parametrize("usage", [0, 1_000, 5_000])
def test_useless_usage_is_replaced_by_an_estimate(desk, usage):
    session = desk.session()
    for seed in range(4):
        session.answer(usage)
        session.read(desk.write(f"{seed}.py", chinese(16_000, seed)))
    figures = session.budget()
    assert figures["estimated"] and "estimate" in figures["message"]
    assert 80_000 < figures["usedTokens"] < 110_000


def test_budget_breaks_a_transcript_down(desk):
    session = desk.session()
    session.append(type="user", message={"content": "Read it"})
    session.answer(
        15_000, [{"type": "tool_use", "id": "a", "name": "Read", "input": {"file_path": "big.txt"}}]
    )
    session.append(
        type="user",
        message={
            "content": [{"type": "tool_result", "tool_use_id": "a", "content": chinese(8_000)}]
        },
    )
    session.answer(30_000)
    figures = desk.ok("budget", "--transcript", session.transcript)
    assert (figures["usedTokens"], figures["budgetTokens"], figures["level"]) == (
        30_000,
        167_000,
        "ok",
    )
    assert sum(figures["breakdown"].values()) == 30_000
    assert 14_900 < figures["breakdown"]["fixedPrompt"] <= 15_000
    assert figures["largestItems"] == [{"item": "big.txt", "tokens": figures["breakdown"]["text"]}]


@pytest.mark.parametrize("stdin", ["", "{broken", "[]"])
def test_the_status_line_survives_any_input(task, stdin):
    assert task.ok("statusline", stdin=stdin)["line"] == "voc 0/3 · XHS-001_1"


def test_the_status_line_and_the_notification(task):
    task.set(VOC_NOTIFY="on")
    session = task.session()
    session.next()
    session.answer(140_000)
    assert session.shell("ls").output["terminalSequence"].startswith("\x1b]9;")
    line = task.ok("statusline", stdin=json.dumps({"session_id": "one"}))["line"]
    assert line == "voc 0/3 · XHS-001_1 · 84% (140k/167k) · saved: /clear"
