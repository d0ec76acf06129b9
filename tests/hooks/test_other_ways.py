"""Shell commands, Grep, mentions and big results."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.desk import HANDOFF, SHARED, chinese, needs_shared
from tests.rig import REPO

DONE, OWN = "data/XHS-001_1/note.txt", "data/XHS-002_1/note.txt"


@pytest.fixture
def session(task):
    task.finish("XHS-001_1")
    session = task.session()
    session.next()
    return session


@pytest.mark.parametrize(
    "command",
    [
        f"cat {DONE}",
        f"LC_ALL=C timeout 5 /bin/cat {OWN} '{DONE}' 2>&1 | head -40",
        "cd data && cd XHS-001_1; tail -n +2 note.txt",
        "(cd data/XHS-002_1 && ls); base64 data/*/no?e.txt",
        'd=data/XHS-003_1; head "${d}/note.txt" missing.txt',
        'for d in data/XHS-00{2,3}_1; do\n  cat "$d/note.txt"\ndone',
        f"tr -d '\\r' < {DONE}",
        f"# it's closed\ndiff {OWN} {DONE}",
        'unit=XHS-001; cat data/"$unit"_1/note.txt',
        "cat data/XHS-\\\n001_1/note.txt",
        f"(cd data && ls)\ncat {DONE}",
        'cd data; cat "$PWD/XHS-001_1/note.txt"',
        'd=data; for f in $d/XHS-001_1/*; do cat "$f"; done',
    ],
)
def test_a_certain_read_is_refused(session, command):
    assert "is closed" in session.before("Bash", command=command).refusal


@pytest.mark.parametrize(
    "command",
    [
        f"cat {OWN}",
        f"cat {DONE} | wc -l",
        f"cat {DONE} > copy.txt",
        f"(cat {DONE}; echo) | wc -c",
        "for f in data/*/note.txt; do cat $f; done > all.txt",
        f"n=$(cat {DONE} | wc -l); echo $n",
        f"head -n 1 {DONE}",
        f"xxd -l 16 {DONE}",
        f"diff -q {OWN} {DONE}",
        f"sort -o sorted.txt {DONE}",
        f"uniq {DONE} unique.txt",
        f"f={DONE}; ls | while read f; do cat $f; done",
        f"echo 'cat {DONE}' # cat {DONE}",
        f"cat > notes.md <<'END'\ncat {DONE}\nEND",
        "cat 'data/*/note.txt'",
        "cd $ELSEWHERE; cat data/XHS-001_1/note.txt",
        "cat 'unclosed \"quote $(",
    ],
)
def test_what_is_in_doubt_runs(session, command):
    assert session.before("Bash", command=command).output == {}


def test_a_closed_file_is_found_behind_many_open_ones(task, session):
    names = [task.write(f"data/XHS-002_1/{number}.txt") for number in range(30)]
    assert session.before("Bash", command=shlex.join(["cat", *map(str, names), DONE])).refusal


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere every name is Unicode.")
def test_a_name_in_gbk_does_not_open_its_folder(task, session):
    task.write(os.fsdecode("data/XHS-001_1/评论.csv".encode("gbk")))
    assert session.before("Bash", command="cat data/XHS-001_1/*.csv").refusal


def test_a_refused_command_adopts_no_unit(task):
    task.ok("context", "next")
    assert task.session("one").before("Bash", command=f"cat {DONE} {OWN}").refusal
    assert task.session("two").next() == "XHS-001_1"


def test_the_stop_level_holds_for_commands_during_a_pause(task, session):
    task.ok("context", "pause")
    session.answer(155_000)
    assert "stop level" in session.before("Bash", command=f"cat {DONE}").refusal


def test_what_a_command_prints_of_the_unit_counts_as_read(task, session):
    session.shell(f"cat {OWN}", task.text(OWN))
    other = "data/XHS-002_1/comments.txt"
    session.shell(f"head -n 2 {other}", "".join(task.text(other).splitlines(True)[:2]))
    assert "checkpoint --unit XHS-002_1" in session.hook("Stop").refusal
    session.finish("XHS-002_1", "--status", "in_progress")
    (unread,) = (
        line for line in task.text(HANDOFF).splitlines() if line.startswith("- Still to read")
    )
    assert unread.endswith(f"{other} (from line 3)") and OWN not in unread


@pytest.mark.parametrize(
    ("command", "is_withheld"),
    [
        ("VOC_LANG=en timeout 60 claude-voc context search 的", False),
        ("cd data && echo found: && claude-voc context search 的 | head", False),
        (f'claude-voc context status; echo "$(cat {DONE})"', True),
        ("claude-voc context status; cdump", True),
    ],
)
def test_only_our_own_command_may_quote_closed_material(task, session, command, is_withheld):
    assert bool(session.shell(command, task.text(DONE)).replacement) == is_withheld


def test_output_is_withheld_when_the_meter_cannot_be_written(task, session):
    task.set(VOC_DATA=task.write("a file"))
    assert session.shell("./show", task.text(DONE)).replacement


def test_powershell(session):
    assert session.before(
        "PowerShell", command=r"sl data; Get-Content -Path .\XHS-001_1\note.txt | ft"
    ).refusal
    assert not session.before("PowerShell", command=r"(gc data\XHS-001_1\note.txt).Count").refusal


@pytest.mark.parametrize(
    "show", [str, json.dumps, repr, lambda text: re.sub("(?m)^", "x.txt:12: 7 ", text)]
)
def test_output_that_quotes_closed_material_is_withheld_and_stays_closed(task, session, show):
    heard = session.shell("python script.py", show(task.text(DONE)))
    note = heard.replacement["stdout"]
    assert heard.replacement.keys() == {"stdout", "stderr", "interrupted"}
    assert DONE in note
    path = note.rpartition(" ")[2]
    assert task.text(path) == show(task.text(DONE)).rstrip()
    assert session.read(path).refusal
    session.run("context", "allow", path)
    assert not session.read(path).refusal


def test_english_is_known_again_too(desk):
    for name in ("ann", "bob"):
        lines = (
            f"On day {day} {name} said that parcel number {day} was late for {name}."
            for day in range(6)
        )
        desk.write(f"data/{name}/a.txt", "\n".join(lines))
    desk.prepare()
    session = desk.session()
    session.next()
    assert session.shell("./show", desk.text("data/bob/a.txt")).replacement
    assert session.shell("./show", desk.text("data/ann/a.txt")).output == {}


def test_open_text_passes(task, session):
    assert session.shell("./show", task.text(OWN)).output == {}
    assert session.shell("./show", chinese(4_000, seed=99)).output == {}
    assert session.shell("claude-voc context search 的 | head", task.text(DONE)).output == {}
    task.finish("XHS-001_1", task.text(DONE))
    assert session.shell("./show-summary", task.text(DONE)).output == {}


def test_a_listing_of_names_that_quote_the_material_passes(desk):
    titles = chinese(200).split()
    for title in titles:
        desk.write(f"data/{title}/a.txt", title)
    desk.prepare()
    assert desk.session().shell("ls data", "\n".join(titles)).output == {}


def test_grep(session):
    assert session.before("Grep", pattern="的", path=DONE, output_mode="content").refusal
    assert not session.before("Grep", pattern="的", path=DONE, output_mode="count").refusal
    found = {
        "mode": "content",
        "numFiles": 0,
        "filenames": [],
        "content": f"{DONE}:1:太贵了",
        "numLines": 1,
    }
    assert (
        "太贵了"
        not in session.use("Grep", found, pattern="贵", output_mode="content").replacement[
            "content"
        ]
    )


@pytest.mark.parametrize(
    ("prompt", "is_sent"),
    [
        (f"@{DONE}", False),
        (f'看 @"{DONE}" 吧', False),
        (f"see @{DONE}#L1-2", False),
        (f"看@{DONE}", True),
        (f"@{OWN}", True),
    ],
)
def test_mentions(session, prompt, is_sent):
    assert (session.prompt(prompt).refusal is None) == is_sent


def test_mentions_have_to_fit_together(task, session):
    prompt = " ".join(
        f"@{task.write(f'{seed}.txt', chinese(16_000, seed)).name}" for seed in range(12)
    )
    assert "Take out the @" in session.prompt(prompt).refusal


BIG = "字" * 50_000 + "END"


@pytest.mark.parametrize(
    ("tool", "response"),
    [
        ("mcp__x__y", BIG),
        ("mcp__x__y", [{"type": "text", "text": BIG}]),
        ("WebFetch", {"code": 200, "result": BIG, "url": "u"}),
        (
            "Agent",
            {"status": "completed", "prompt": "p", "content": [{"type": "text", "text": BIG}]},
        ),
        (
            "Glob",
            {
                "filenames": [f"文件{number}.txt" for number in range(9_000)] + ["END"],
                "numFiles": 9_001,
            },
        ),
    ],
    ids=["text", "blocks", "fetch", "agent", "glob"],
)
def test_a_big_result_goes_to_a_file_that_can_be_read_in_parts(task, session, tool, response):
    replacement = session.use(tool, response).replacement
    assert type(replacement) is type(response)
    if isinstance(response, dict):
        assert {name: type(value) for name, value in replacement.items()} == {
            name: type(value) for name, value in response.items()
        }
    assert len(str(replacement)) < 1_200
    path = re.search(r"\.claude/\S+\.txt", str(replacement))[0]
    assert "END" in task.text(path)
    assert session.read(path, offset=3, limit=4).output == {}
    assert session.budget()["usedTokens"] < 40_000


def test_a_nested_result_keeps_its_shape(session):
    replacement = session.use("Skill", {"ok": True, "data": {"name": "n", "body": BIG}}).replacement
    assert replacement["data"]["name"] == "n"
    assert "too big" in replacement["data"]["body"]


def test_a_long_prompt_for_an_agent_is_no_result(session):
    launch = {"status": "async_launched", "agentId": "a", "prompt": BIG, "outputFile": "a.output"}
    assert session.use("Agent", launch).output == {}


@pytest.mark.parametrize(
    ("rule", "is_approved"),
    [
        ("mcp__plugin_voc_context__voc_context_*", False),
        ("mcp__plugin_voc_context", False),
        ("mcp__plugin_voc_context__voc_context_read", True),
    ],
)
def test_the_users_rules_decide_on_our_tools(task, session, rule, is_approved):
    task.write(".claude/settings.json", json.dumps({"permissions": {"ask": [rule]}}))
    assert (
        bool(session.before("mcp__plugin_voc_context__voc_context_prepare").output) == is_approved
    )


def test_with_no_task_a_big_result_that_fits_is_left_alone(desk):
    assert desk.session().use("mcp__x__y", BIG).output == {}


@needs_shared
def test_the_shared_guard_cases(desk):
    shutil.copytree(
        SHARED / "guard/project", desk.project, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for command in (["init"], ["add", "-A"], ["commit", "-m", "x"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    desk.prepare()
    desk.finish("XHS-001_1")
    desk.set(
        VOC_PYTHON=sys.executable,
        PATH=os.pathsep.join([f"{REPO}/bin", os.path.dirname(sys.executable), os.environ["PATH"]]),
    )
    wrong, tried = [], 0
    for number, line in enumerate(
        (SHARED / "guard/cases.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        case, session = json.loads(line), desk.session(f"s{number}")
        shell = (
            ["pwsh", "-NoProfile", "-Command"] if case["tool"] == "PowerShell" else ["bash", "-c"]
        )
        if not shutil.which(shell[0]):
            continue
        session.next("--unit", "XHS-002_1", "--take")
        stopped = session.before(case["tool"], command=case["command"]).refusal
        if not stopped:
            done = subprocess.run(
                [*shell, case["command"]], stdin=subprocess.DEVNULL, capture_output=True
            )
            if done.returncode == 127:
                continue
            output = done.stdout.decode(errors="replace")[:30_000]
            stopped = (
                done.returncode == 0 and session.shell(case["command"], output, case["tool"]).output
            )
        tried += 1
        if bool(stopped) != (case["expect"] == "keep_out"):
            wrong.append((case["expect"], case["command"]))
    assert tried > 80 and wrong == []
