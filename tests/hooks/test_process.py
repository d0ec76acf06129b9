"""A hook as the host runs it: a fresh process."""

import json
import subprocess
import sys

import pytest

from tests.rig import REPO
from voc_hooks.hooks.main import HANDLERS

START = "import sys; sys.path.append(sys.argv.pop()); from voc_hooks.hooks.main import main, run; "
LIST_IMPORTS = (
    "before = set(sys.modules); run(); print(*set(sys.modules) - before, file=sys.stderr)"
)

# Each of these was measured. `json`, `re`, `typing` or `pathlib` would cost another Python start.
# The last rows are what `_sqlite3` imports.
HOT_PATH = {
    *("os", "os.path", "posixpath", "genericpath", "stat", "_stat", "_collections_abc"),
    *("_json", "_sqlite3", "itertools", "unicodedata", "zlib", "__future__"),
    *(
        "functools",
        "_functools",
        "collections",
        "_collections",
        "keyword",
        "operator",
        "_operator",
        "reprlib",
        "types",
    ),
    *("_types", "collections.abc"),  # On 3.15, where they come with `types` and `collections`.
}


def hook_command(code="main()"):
    return [sys.executable, "-I", "-S", "-X", "utf8", "-c", START + code, REPO]


def run_hook(stdin, code="main()"):
    return subprocess.run(hook_command(code), input=stdin, capture_output=True, timeout=30)


@pytest.mark.parametrize(
    ("event", "tool"),
    [*((event, "Read") for event in HANDLERS if event != "StopFailure"), ("PreToolUse", "Bash")],
)
def test_the_hot_path_imports_little(task, event, tool):
    session = task.session()
    session.next()
    session.answer(20_000)
    arguments = {"file_path": "data/XHS-001_1/note.txt", "command": "cat data/*/note.txt"}
    payload = session.payload(event, tool_name=tool, tool_input=arguments)
    imported = run_hook(json.dumps(payload).encode(), LIST_IMPORTS).stderr.decode().split()
    assert not task.log()
    assert {name for name in imported if not name.startswith("voc_hooks")} <= HOT_PATH


@pytest.mark.parametrize("event", ["UserPromptSubmit", "Stop"])
def test_auto_mode_imports_little_too(task, event):
    session = task.session()
    session.answer(20_000)
    session.run("context", "auto", "on")
    payload = session.payload(event, prompt="continue")
    done = run_hook(json.dumps(payload).encode(), LIST_IMPORTS)
    assert b"unit-worker" in done.stdout
    imported = done.stderr.decode().split()
    assert {name for name in imported if not name.startswith("voc_hooks")} <= HOT_PATH


@pytest.mark.parametrize(
    "stdin", [b"", b"{", b"[]", b"\xff\xfe", b'{"hook_event_name": "Stop", "cwd": "\\u0000"}']
)
def test_a_broken_payload_lets_the_call_through(desk, stdin):
    done = run_hook(stdin)
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.parametrize("sent", [b"", b'{"hook_event_name": "PostToolUse", "tool_response": "lo'])
def test_a_host_that_is_killed_before_it_has_sent_the_payload_is_no_crash(desk, sent):
    run_hook(sent)
    assert desk.log() == ""


def test_a_host_that_is_killed_before_it_reads_the_answer_is_no_crash(task):
    payload = task.session().payload("SessionStart", source="startup")
    sent = json.dumps(payload).encode()
    assert run_hook(sent).stdout

    with subprocess.Popen(hook_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as hook:
        hook.stdout.close()
        hook.stdin.write(sent)

    assert hook.returncode == 0
    assert task.log() == ""


def test_a_payload_that_came_whole_and_cannot_be_read_is_logged(desk):
    run_hook(b"{hook_event_name: Stop}\n")
    assert "JSONDecodeError" in desk.log()


def test_a_crash_is_logged_without_keys_and_lets_the_call_through(desk):
    crash = "import os; os.getcwd = lambda: int('npm_' + 'a1' * 18); main()"
    done = run_hook(b'{"hook_event_name": "Stop"}', crash)
    assert (done.returncode, done.stdout) == (0, b"")
    assert "ValueError" in desk.log()
    assert "a1a1" not in desk.log()


def test_a_closed_file_stays_closed_when_the_data_folder_cannot_be_written(task):
    task.set(VOC_DATA=task.write("a file"))
    payload = task.session().payload(
        "PreToolUse", tool_name="Read", tool_input={"file_path": "data/XHS-001_1/note.txt"}
    )
    assert b'"deny"' in run_hook(json.dumps(payload).encode()).stdout
