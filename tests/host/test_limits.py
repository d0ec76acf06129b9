"""Limits that cannot be false, in the real Claude Code."""

import shutil

import pytest

from tests.desk import chinese
from tests.hooks.test_locks import locked
from tests.host.test_no_overflow import WORDING, join_task
from tests.host.version import host_version
from tests.rig import REPO, Gateway, Host, Refusal, call
from voc_hooks.task.project import DATABASE

FORGET = "claude-voc budget --forget"


def start(host, model="house-model", **env):
    for number in range(20):
        (host.project / f"{number}.py").write_text(chinese(9_000, number), encoding="utf-8")
    tools = ["Bash", "Workflow"]
    return host.headless(
        plugin_dir=REPO, model=model, allowed_tools=tools, env={"VOC_LANG": "en"} | env
    )


def read(host, numbers):
    """Read files of 9,000 tokens, one at a time, up to the first refusal.

    Returns how many were read.
    """
    for count, number in enumerate(numbers):
        (result,) = yield [call("Read", file_path=host.project / f"{number}.py")]
        if result.is_error:
            return count
    return len(numbers)


def shown(*turns):
    return " ".join(line for turn in turns for line in turn.shown)


def test_an_unrelated_400_costs_no_later_read(tmp_path):
    def main(prompt):
        yield from read(host, range(4))
        gateway.refuse = lambda request: Refusal("Param Incorrect")
        yield [call("Bash", command="true")]
        count = yield from read(host, range(10))
        return f"Read {count}."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        first = start(host)
        assert first.send("Read them").is_error
        first.close()
        gateway.refuse = lambda request: None
        turn = start(host).send("Read them")
    assert turn.text == "Read 10."
    assert shown(turn).count(FORGET) == 1


def test_a_stated_limit_lifts_when_the_provider_grows(tmp_path):
    def main(prompt):
        while not gateway.refused:
            yield from read(host, [len(gateway.requests) % 20])
        count = yield from read(host, range(14))
        assert count < 13
        yield "The limit is near."
        for _ in range(2):  # The first file may fit after all, once the transcript has caught up.
            count += yield from read(host, range(count, 14))
        yield f"Read {count}."
        count = yield from read(host, range(14))
        return f"Read {count}."

    gateway = Gateway(main, limit=120_000, wording=WORDING)
    with gateway, Host(tmp_path, gateway) as host:
        session = start(host)
        assert session.send("Read them").is_error
        gateway.limit = 1_000_000
        session.send("/clear")
        assert session.send("Read them").text == "The limit is near."
        assert session.send("Try anyway").text == "Read 14."
        session.send("/clear")
        assert session.send("Read them").text == "Read 14."


def test_a_switch_of_model_is_followed_before_the_next_request(tmp_path):
    if host_version() < (2, 1, 287):
        pytest.skip("This host has /model only in the terminal.")

    def main(prompt):
        yield from read(host, range(11))

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        session = start(host, "house-model[1m]")
        assert "is taken to hold" not in shown(session.send("Read them"), session.send("And?"))
        session.send("/model deepseek-chat")
        hooks = session.send("Go on").hooks
    (at_prompt,) = (hook["stdout"] for hook in hooks if hook["hook_event"] == "UserPromptSubmit")
    assert "deepseek-chat is taken to hold 99,072" in at_prompt
    assert "handoff" in at_prompt


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_a_switch_of_model_in_the_terminal(tmp_path):
    def main(prompt):
        yield from read(host, range(11))
        return "All read."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        start(host).close()
        terminal = host.terminal(plugin_dir=REPO, model="house-model")
        terminal.type("Read them")
        terminal.wait_for("All read.")
        terminal.type("/model deepseek-chat")
        terminal.wait_for("Switch model?")
        terminal.press("Enter")
        terminal.wait_for("Set model to")
        terminal.type("Go on")
        assert "99,072" in terminal.wait_for("deepseek-chat is taken to hold")


@pytest.mark.parametrize(
    ("misreport", "news"),
    [
        (lambda tokens: 2 * tokens, "twice the tokens"),
        (lambda tokens: min(tokens, 50_000 - tokens % 97), "dropping the older part"),
    ],
    ids=["doubled", "truncated"],
)
def test_false_usage_is_told_once_and_moves_no_refusal(tmp_path, misreport, news):
    def main(prompt):
        yield from read(host, range(20))

    gateway = Gateway(main, limit=128_000, misreport=misreport)
    with gateway, Host(tmp_path, gateway) as host:
        session = start(host, VOC_CONTEXT_LIMIT="128000", DISABLE_COMPACT="1")
        turns = [session.send("Read them"), session.send("And?")]
    peak = max(request.tokens for request in gateway.requests if request.kind == "main")
    assert peak > 85_000
    assert not gateway.refused
    assert shown(*turns).count(news) == 1


def test_absurd_usage_is_told_once_and_reaches_no_level(tmp_path):
    gateway = Gateway(misreport=lambda tokens: 68_000_000 + tokens)
    with gateway, Host(tmp_path, gateway) as host:
        session = start(host)
        told = shown(session.send("Hello"), session.send("And?"), session.send("Well?"))
    assert told.count("cannot be true") == 1
    assert "%" not in told


def test_an_overflow_teaches_behind_a_foundry_address(tmp_path):
    def main(prompt):
        yield from read(host, range(12))

    gateway = Gateway(
        main, limit=90_000, wording="prompt is too long: {tokens} tokens > {limit} maximum"
    )
    with gateway, Host(tmp_path, gateway) as host:
        del host.env["ANTHROPIC_BASE_URL"]
        session = start(
            host,
            "claude-opus-4-7",
            CLAUDE_CODE_USE_FOUNDRY="1",
            CLAUDE_CODE_SKIP_FOUNDRY_AUTH="1",
            ANTHROPIC_FOUNDRY_API_KEY="not-a-real-key",
            ANTHROPIC_FOUNDRY_BASE_URL=gateway.url,
        )
        told = shown(session.send("Read them"), session.send("Go on"))
    assert gateway.refused
    # 2.1.358 hides the error by compacting, and 2.1.150 shows it.
    assert "seems to refuse requests above" in told or "over the model's limit" in told
    assert "Read them" in "".join(path.read_text("utf-8") for path in host.project.rglob("*.md"))


def test_a_workflows_agent_is_held_to_its_reported_usage(tmp_path):
    if host_version() < (2, 1, 287):
        pytest.skip("This host has no Workflow tool.")
    counts = []

    def main(prompt):
        script = (
            "export const meta = {name: 'w', description: 'Read'}\nreturn await agent('Read them')"
        )
        yield [call("Workflow", script=script)]

    def agent(prompt):
        # Only its transcript shows these words.
        yield [{"type": "text", "text": chinese(50_000)}, call("Bash", command="true")]
        counts.append((yield from read(host, range(20))))

    with Gateway(main, agent, limit=128_000) as gateway, Host(tmp_path, gateway) as host:
        session = start(host, VOC_CONTEXT_LIMIT="128000")
        session.send("Use a workflow")
        session.next_turn()
    assert not gateway.refused
    assert 4 <= counts[0] <= 7


def test_a_closed_file_stays_closed_under_a_lock_and_failing_open_is_told(tmp_path):
    def main(prompt):
        yield from join_task()
        with locked(host.project / DATABASE):
            (result,) = yield [call("Read", file_path=host.project / "资料/XHS-002_1/a.txt")]
        assert "is closed" in result.text
        yield "Refused."
        assert (yield from read(host, range(2))) == 2

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        for number in (1, 2):
            (host.project / f"资料/XHS-00{number}_1").mkdir(parents=True)
            (host.project / f"资料/XHS-00{number}_1/a.txt").write_text(
                chinese(200, number), encoding="utf-8"
            )
        session = start(host)
        assert session.send("Begin").text == "Refused."
        (meters,) = host.config.rglob("meters.db")
        meters.unlink()
        meters.mkdir()
        turn = session.send("Go on")
    assert gateway.finished
    assert shown(turn).count("could not do its check") == 1
