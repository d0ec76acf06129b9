"""An ordinary coding session in the real Claude Code hands its work on."""

import re
import shutil
import subprocess
import time

import pytest

from tests.host.version import host_version
from tests.rig import REPO, Gateway, Host, Step, call
from tests.rig.analyst import tool
from voc_hooks.hooks.rollover import FIRST_WITH_MODULES

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed.")

GOAL = (
    "<goal>Add CSV export.</goal> "
    + "It matters to the sales team. " * 15
    + "Don't touch legacy.py."
)
SPEC = "".join(f"Column {number} is text.\n" for number in range(12)) + "Dates are ISO 8601."
SECRET = "tangerine-otter"
FACTS = [
    *(GOAL, "Dates are ISO 8601.", "/review only the exporter", "stop, use staging"),
    *("B: semicolons. Which?", "> B", "Write the manual", "Stream the rows", "feature/export"),
    *(
        "by_sed.py",
        "by_agent.py",
        "The slow part is in cache.py",
        "lint is unhappy",
        "The exporter works.",
    ),
]
NOT_FACTS = ["REWOUND", "test is red", "Pick a delimiter", "OTHER TERMINAL", "other_terminal.py"]
ENV = {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1", "CLAUDE_CODE_ENABLE_TASKS": "1"}


def make_repository(project):
    (project / "by_sed.py").write_text("a = 1\n", encoding="utf-8")
    (project / "check").write_text(
        "test -e fixed || { echo test is red; exit 1; }\n", encoding="utf-8"
    )
    (project / ".claude/commands").mkdir(parents=True)
    (project / ".claude/commands/review.md").write_text("Review this: $ARGUMENTS", encoding="utf-8")
    commit = "git -c user.name=A -c user.email=a@example.com commit -qm first"
    subprocess.run(
        f"git init -qb feature/export && git add -A && {commit}",
        shell=True,
        check=True,
        cwd=project,
    )


def assert_facts(arrival, *more):
    """The host's own reminders name the branch and the changed files too, so they are cut off."""
    text = re.findall(r"## What the user said.*?This handoff is also in", arrival, re.DOTALL)[-1]
    assert [fact for fact in (*FACTS, *more) if fact not in text] == []
    assert [fact for fact in NOT_FACTS if fact in text] == []


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@needs_tmux
def test_every_kind_of_fact_outlasts_two_clears_a_compaction_and_a_kill(tmp_path):
    arrivals = {}

    def agent(prompt):
        yield [call("Write", file_path=host.project / "by_agent.py", content="b = 2\n")]
        return "The slow part is in cache.py"

    def main(prompt):
        yield [call("EnterPlanMode")]
        plan = re.search(r"(/[^\n:]*?/plans/\S+\.md)", gateway.requests[-1].text)[1]
        yield [call("Write", file_path=plan, content="1. Stream the rows")]
        yield [call("ExitPlanMode")]
        yield [
            call("TaskCreate", subject=name, description="")
            for name in ("Pick a delimiter", "Write the manual")
        ]
        yield [
            call(
                "Agent", description="Profile", prompt="Profile it", subagent_type="general-purpose"
            )
        ]
        yield [
            call("Bash", command="sh check"),
            call("Bash", command=f"echo lint is unhappy {SECRET}; exit 2"),
        ]
        yield [call("Bash", command="sed -i s/1/3/ by_sed.py && touch fixed && sh check")]
        yield [call("Bash", command="until test -e ../typed; do sleep 0.1; done")]
        yield "A: commas. B: semicolons. Which?"
        yield [call("TaskUpdate", taskId="1", status="completed")]
        yield "Chosen."
        yield "Read the spec."
        yield "Reviewed."
        yield "REWOUND answer."
        arrivals["first clear"] = yield Step("The exporter works.", usage=140_000)
        arrivals["second clear"] = yield "Going on."
        arrivals["compaction"] = yield "Going on again."
        yield Step(
            [call("Write", file_path=host.project / "late.py", content="c\n")], usage=330_000
        )
        yield [call("Bash", command="touch ../working; sleep 60")]

    def after_the_kill(prompt):
        arrivals["kill"] = prompt
        yield "Taken up."

    def other(prompt):
        yield [call("Bash", command="touch other_terminal.py")]
        yield Step("OTHER TERMINAL is done.", usage=150_000)

    with (
        Gateway(main, agent) as gateway,
        Gateway(other) as second,
        Gateway(after_the_kill) as third,
        Host(tmp_path, gateway) as host,
    ):
        make_repository(host.project)
        options = {"plugin_dir": REPO, "allowed_tools": ["Bash", "Write"]}
        terminal = host.terminal(env=ENV, **options)

        def say(text, answer):
            terminal.type(text)
            terminal.wait_for(answer)
            time.sleep(1)

        terminal.type(GOAL)
        terminal.wait_for("Would you like to proceed")
        time.sleep(1)
        terminal.press("Down", "Enter")
        wait_for(
            lambda: (host.project / "fixed").exists() and (host.project / "by_agent.py").exists()
        )
        time.sleep(2)
        say("stop, use staging", "use staging")
        (host.home / "typed").touch()
        terminal.wait_for("Which?")
        say("B", "Chosen.")
        terminal.paste(SPEC)
        terminal.wait_for("Read the spec.")
        beside = host.headless(env={"ANTHROPIC_BASE_URL": second.url}, **options)
        assert "CSV export" not in " ".join(beside.send("OTHER TERMINAL: mend the docs").shown)
        say("/review only the exporter", "Reviewed.")
        say("REWOUND: use Excel", "REWOUND answer.")
        terminal.rewind()
        say("Is it working by now, in your own view?", "The exporter works.")
        say("/clear", "The handoff is restored")
        say("continue", "Going on.")
        say("/clear", "The handoff is restored")
        say("Also keep the header row in English", "Going on again.")
        say("/compact", "with your instructions")
        terminal.type("continue")
        wait_for((host.home / "working").exists)
        time.sleep(1)
        terminal.close()

        restarted = host.terminal(env={"ANTHROPIC_BASE_URL": third.url}, **options)
        restarted.wait_for("left a handoff")
        restarted.type("continue")
        restarted.wait_for("Taken up.")

    assert_facts(arrivals["first clear"].text)
    assert_facts(arrivals["second clear"].text)
    assert_facts(arrivals["compaction"].text, "header row in English")
    assert_facts(arrivals["kill"].text, "header row in English", "late.py", "sleep 60")
    subprocess.run(["git", "add", "-A"], check=True, cwd=host.project)
    assert SECRET.encode() not in subprocess.check_output(
        ["git", "diff", "--cached"], cwd=host.project
    )
    assert not host.crashes(), host.crashes()


def test_the_handoff_command_needs_no_task(tmp_path):
    def main(prompt):
        yield "Hello."
        (result,) = yield [tool("handoff")]
        assert not result.is_error and "handoffs/" in result.text
        restored = yield "Next, write the tests."
        assert "Build a parser" in restored and "Next, write the tests." in restored

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        session = host.headless(plugin_dir=REPO)
        session.wait_for_servers()
        for prompt in ("Build a parser", "/voc:handoff", "/clear", "Go ahead with them"):
            session.send(prompt)
    assert gateway.finished


def test_with_rollover_on_a_full_session_clears_itself_and_goes_on(tmp_path):
    if host_version() < FIRST_WITH_MODULES:
        pytest.skip("This Claude Code loads no module, so nothing can clear a session.")

    def main(prompt):
        for number in range(2):
            yield [call("Bash", command=f"touch part{number}.py")]
            restored = yield Step(f"Part {number} is done.", usage=140_000)
            assert "Port all the parts" in restored and f"part{number}.py" in restored
            assert "This message is automatic" in restored
        return "All done."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        session = host.headless(plugin_dir=REPO, allowed_tools=["Bash"], env={"VOC_ROLLOVER": "on"})
        turn = session.send("Port all the parts")
        while turn.text != "All done.":
            turn = session.next_turn(60)
    assert len({request.session_id for request in gateway.requests if request.kind == "main"}) == 3
