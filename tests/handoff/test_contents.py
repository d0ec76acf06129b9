"""What a handoff holds."""

import json
import subprocess

import pytest

from tests.desk import chinese

GIT = "git -c user.name=A -c user.email=a@example.com"
TURNED_DOWN = (
    "The user doesn't want to proceed with this tool use. "
    "To tell you how to proceed, the user said:\n"
)


def notification(call_id, status, rest):
    return (
        f"<task-notification>\n<task-id>x</task-id>\n<tool-use-id>{call_id}</tool-use-id>\n"
        f"<status>{status}</status>\n{rest}\n</task-notification>"
    )


@pytest.mark.parametrize(
    ("prompt", "kept"),
    [
        ("Some context. " * 80 + "Never touch legacy.py", "Never touch legacy.py"),
        ("<spec>Use RFC 4180</spec>", "> <spec>Use RFC 4180</spec>"),
        ("<ide_selection>x = 1</ide_selection>\nRename this", "> Rename this"),
        (
            "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n"
            "<command-args>only the lexer</command-args>",
            "> /fix only the lexer",
        ),
        (
            "<command-name>/compact</command-name><command-args>keep the spec</command-args>",
            "> /compact keep the spec",
        ),
        ("A spec:\n## Where it stands\nfast", "> ## Where it stands\n> fast"),
    ],
)
def test_a_prompt_is_kept_as_the_user_typed_it(chat, prompt, kept):
    chat.turn(prompt)
    assert kept in chat.page()


@pytest.mark.parametrize(
    "row",
    [
        {"message": {"content": "<local-command-stdout>HOST</local-command-stdout>"}},
        {
            "message": {
                "content": "<command-name>/model</command-name><command-args>HOST</command-args>"
            }
        },
        {"message": {"content": "<bash-stdout>HOST</bash-stdout>"}},
        {"message": {"content": "[voc] HOST"}},
        {"message": {"content": "HOST"}, "isMeta": True},
        {"message": {"content": "HOST"}, "isCompactSummary": True},
        {"message": {"content": "HOST"}, "isSidechain": True},
    ],
)
def test_what_the_host_says_in_the_users_name_is_no_request(chat, row):
    chat.append(type="user", **row)
    assert "HOST" not in chat.page()


def test_words_typed_in_mid_turn_follow_the_request_that_they_change(chat):
    chat.prompt("migrate the prod database")
    chat.attach("stop, use staging")
    chat.call("Bash", TURNED_DOWN + "never drop a table", failed=True, command="psql -c drop")
    chat.append(type="queue-operation", operation="enqueue", content="and keep a backup")
    page = chat.page()
    said = [
        "prod database",
        "stop, use staging",
        "psql -c drop",
        "never drop a table",
        "keep a backup",
    ]
    assert [page.index(words) for words in said] == sorted(page.index(words) for words in said)
    assert "last run failed" not in page
    chat.append(type="queue-operation", operation="remove", content="and keep a backup")
    chat.attach("and keep a backup")
    assert chat.page().count("keep a backup") == 1


def test_a_short_reply_comes_with_its_question(chat):
    chat.say("A: a flag. B: a setting. Which one?")
    chat.turn("B", "I would also drop the cache.")
    chat.turn("ok", "Dropped.")
    chat.turn("continue")
    chat.call("AskUserQuestion", details={"answers": {"Which database?": "Postgres"}})
    page = chat.page()
    assert "B: a setting. Which one?” The user replied:\n> B" in page
    assert "drop the cache.” The user replied:\n> ok" in page
    assert "Which database?” The user replied:\n> Postgres" in page
    assert "> continue" not in page


@pytest.mark.parametrize("is_read_between", [False, True])
def test_what_was_rewound_is_left_out(chat, is_read_between):
    chat.fails("pytest")
    chat.say("One test fails.")
    before = chat.leaf
    chat.prompt("REWOUND: delete the tests")
    chat.call("Write", file_path="REWOUND.py")
    chat.passes("pytest")
    chat.say("REWOUND answer")
    if is_read_between:
        assert "REWOUND" in chat.page()
    chat.leaf = before
    chat.turn("Mend the failing test instead")
    page = chat.page()
    assert "REWOUND" not in page
    assert "accept tabs" in page and "Mend the failing" in page and "Command: pytest" in page


def test_open_todos_and_the_approved_plan(chat):
    todos = [
        {"content": "Lexer", "status": "completed"},
        {"content": "Docs", "status": "in_progress"},
    ]
    chat.call("TodoWrite", todos=todos)
    for number, subject in enumerate(["Benchmark", "Release"], 1):
        chat.call("TaskCreate", f"Task #{number} created", subject=subject)
    chat.call("TaskUpdate", taskId="1", status="completed")
    chat.call("ExitPlanMode", details={"plan": "1. Split the lexer"})
    chat.call("ExitPlanMode", TURNED_DOWN + "no", failed=True, plan="Rewrite it in Rust")
    page = chat.page()
    assert "- [in progress] Docs\n\n- [to do] Release" in page and "> 1. Split the lexer" in page
    assert not any(words in page for words in ("Lexer", "Benchmark", "Rust"))


@pytest.mark.parametrize(
    ("failed", "passed", "is_settled"),
    [
        ("pytest -q", "pytest -q", True),
        ("pytest tests/test_a.py::test_tabs -x", "pytest", True),
        ("cd app && pytest tests/test_a.py", "pytest tests 2>&1", True),
        ("sed -i s/a/b/ a.py && npm test", "npm test && git status", True),
        ("pytest", "pytest tests/test_a.py", False),
        ("pytest tests/test_a.py", "pytest tests/test_b.py", False),
        ("pytest", "pytest --version", False),
        ("npm test", "npm install", False),
        ("sh check", "bash check", True),
        ("python -m pytest tests/a.py", "pytest", True),
        ("python3 build.py", "python3 - <<EOF\nprint(1)\nEOF", False),
        ("node build.js", "node -v", False),
        ("cd api && npm test", "cd web && npm test", False),
        ("ruff check && pytest", "pytest", False),
        ("pytest", "pytest | tail -n 3", False),
        ("pytest", "pytest || true", False),
    ],
)
def test_a_failure_stands_until_a_run_that_covers_it_passes(chat, failed, passed, is_settled):
    chat.fails(failed)
    chat.passes(passed)
    assert ("Command:" not in chat.page()) == is_settled


def test_of_each_command_only_the_last_failure_is_given(chat):
    chat.fails("pytest", "FAILED test_tabs")
    chat.fails("mypy", "error in lexer.py")
    chat.fails("pytest -q", "FAILED test_quotes")
    chat.call("Bash", "PreToolUse:Bash hook error: [voc] closed", failed=True, command="cat closed")
    chat.say("Two checks fail.")
    page = chat.page()
    assert "test_quotes" in page and "error in lexer.py" in page
    assert "test_tabs" not in page and "cat closed" not in page and "edited after" not in page
    chat.call("Edit", file_path="lexer.py")
    assert "edited after" in chat.page()


def test_what_ends_in_the_background(chat):
    build = chat.call("Bash", details={"backgroundTaskId": "x"}, command="make all")
    agent = chat.call(
        "Agent", "launched", details={"status": "async_launched"}, description="Find the leak"
    )
    chat.call("Agent", details={"content": [{"type": "text", "text": "Tabs are in lexer.py"}]})
    assert "launched" not in chat.page()
    chat.attach(notification(build, "failed", "<summary>exit code 2</summary>"))
    chat.turn(notification(agent, "completed", "<result>The leak is in cache.py</result>"))
    page = chat.page()
    assert "Command: make all\n> exit code 2" in page and "task-notification" not in page
    assert (
        "Subagent: Find the leak\n> The leak is in cache.py" in page
        and "Tabs are in lexer.py" in page
    )


@pytest.mark.parametrize("has_git", [True, False])
def test_files_changed_by_any_means_and_by_nobody_else(desk, start, pause, has_git):
    for name in ("by sed.py", "old.py", "committed.py", "users.py", "same.py"):
        desk.write(f"源/{name}", "a")
    if has_git:
        command = f"git init -qb feature/tabs && git add -A && {GIT} commit -qm first"
        subprocess.run(command, shell=True, check=True)
    pause()
    chat = start("one")
    chat.prompt("Tidy up")
    chat.call("Edit", file_path=str(desk.write("edited.py")))
    chat.call("Edit", failed=True, file_path="refused.py")
    commit = f" && {GIT} commit -qm more 源/committed.py" if has_git else ""
    chat.call("Bash", during=f"echo b > 源/committed.py{commit}", command="x")
    chat.call("Bash", during="sed -i.bak s/a/b/ 源/by*; mv 源/old.py 源/new.py", command="x")
    agent = desk.session("one", agent="helper")
    agent.transcript = agent.transcript.parent / "workflows/run/agent-helper.jsonl"
    write = {
        "type": "tool_use",
        "id": "w",
        "name": "Write",
        "input": {"file_path": str(desk.write("agents.py"))},
    }
    agent.answer(9_000, [write])
    agent.append(type="user", message={"content": [{"type": "tool_result", "tool_use_id": "w"}]})
    pause()
    with (desk.project / "源/users.py").open("a", encoding="utf-8") as file:
        file.write("The user's own edit")
    line = next(line for line in chat.page().split("\n") if "Files changed" in line)
    assert all(
        name in line
        for name in ("edited.py", "源/by sed.py", "new.py", "committed.py", "agents.py")
    )
    assert not any(name in line for name in ("users.py", "same.py", "refused.py"))
    assert ("old.py (deleted)" in line and "Branch: feature/tabs" in chat.page()) == has_git


def test_the_last_answer_and_a_turn_that_was_cut_short(chat):
    chat.say("Tabs work. Quotes are next.")
    assert "last words\n\n> Tabs work" in chat.page() and "not finished" not in chat.page()
    chat.prompt("Now run the whole migration")
    chat.say("Starting with the users table.")
    chat.passes("./migrate users")
    page = chat.page()
    assert "not finished" in page and "Bash ./migrate users" in page
    assert "before further calls:\n> Starting with" in page and "Quotes are next" in page


@pytest.mark.parametrize(
    "write", [lambda n: chinese(20_000, n), lambda n: f"line {n} of a log\n" * 3_000]
)
def test_the_size_is_bounded_and_short_instructions_outlast_long_pastes(chat, write):
    for number in range(60):
        chat.turn(f"Rule {number}: leave module {number} alone, whatever happens")
        chat.turn(f"{write(number)}\nExplain paste {number}", write(-number))
    chat.fill_up()
    briefing, page = chat.clear("two").started.model, chat.desk.text(chat.path)
    assert len(briefing.encode()) < 9_100 and len(page.encode()) < 57_000
    assert (
        "accept tabs" in briefing
        and "Rule 59" in briefing
        and f"read them in {chat.path}" in briefing
    )
    assert all(f"Rule {number}: leave module {number} alone" in page for number in range(60))
    assert "Explain paste 59" in page and str(chat.transcript) in page
    line = int(page.split("It is whole on line ")[1].split()[0])
    row = json.loads(chat.transcript.read_text(encoding="utf-8").split("\n")[line - 1])
    assert row["message"]["content"].endswith("Explain paste 0")


def test_early_rules_outlast_small_talk_after_long_answers(chat):
    offer = "Here is what I found, at some length. " * 40 + "Shall I go on?"
    chat.turn("Never change the originals, and leave out the names of staff", offer)
    for number in range(40):
        chat.turn(["thanks", "yes"][number % 2], f"{number}: {offer}")
    chat.turn("What are my choices here?", "1. Keep it. 2. Drop it. " + offer)
    chat.turn("2")
    chat.fill_up()
    briefing = chat.clear("two").started.model
    assert "Never change the originals, and leave out the names of staff" in briefing
    assert "2. Drop it." in briefing and "Shall I go on?” The user replied:\n> 2" in briefing


def test_a_conclusion_outlasts_the_last_line_of_its_turn(chat):
    chat.say("The cause is the new default of 32 workers. " * 5)
    chat.passes("ls")
    chat.say("That is all.")
    for number in range(8):
        chat.turn(f"And what of part {number}, in your own view?")
    assert "32 workers" in chat.page()


def test_a_long_goal_is_given_whole(start):
    chat = start("one")
    goal = " ".join(f"Requirement {number} must hold." for number in range(250))
    chat.turn(goal)
    chat.turn("Keep the old API too, since others call it")
    chat.fill_up()
    assert goal in chat.clear("two").started.model


def test_half_an_emoji_does_not_cost_the_handoff(chat):
    with chat.transcript.open("a", encoding="utf-8") as file:
        file.write(
            json.dumps(
                {"type": "user", "message": {"content": "Keep \ud83d this one please, always"}}
            )
            + "\n"
        )
    assert "this one please" in chat.page()
