import re
import shutil
import subprocess

import pytest

from tests.desk import HANDOFF, STATE, SUMMARY

CHECKPOINT = ("context", "checkpoint", "--unit")


def headings(text):
    return re.findall(r"^#+ (.*)", text, re.MULTILINE)


def test_next_names_the_unit_and_asking_twice_gives_the_same(task):
    first = task.ok("context", "next")
    assert first == task.ok("context", "next")
    assert first["unitId"] == "XHS-001_1"
    assert first["allowedFiles"] == ["data/XHS-001_1/comments.txt", "data/XHS-001_1/note.txt"]
    assert first["forbiddenPaths"] == ["data/XHS-002_1", "data/XHS-003_1"]
    assert first["summaryPath"] == "outputs/voc-context/unit-summaries/XHS-001_1.md"


def test_checkpoints_lead_to_the_end(task):
    saved = task.finish("XHS-001_1")
    assert (saved["progress"], saved["nextUnitId"]) == ({"completed": 1, "total": 3}, "XHS-002_1")
    assert saved["resumePrompt"] in task.text(HANDOFF)
    assert task.json(STATE)["lastCheckpoint"]["reason"] == "unit"
    task.finish("XHS-002_1", "Only an advertisement.", "--status", "skipped")
    assert task.finish("XHS-003_1")["nextUnitId"] is None
    assert task.ok("context", "next")["unitId"] is None
    assert task.json(STATE)["reportGaps"] == [{"unitId": "XHS-002_1", "reason": "skipped"}]


def test_chinese_headings_are_the_contracts(desk):
    desk.add_units(2)
    desk.prepare(name="防晒")
    own = [
        "小红书趋势关键词",
        "用户评论与真实顾虑",
        "可验证话题方向",
        "博主真实度/商业痕迹判断",
        "证据片段",
        "待复核问题",
    ]
    saved = desk.finish("XHS-001_1", "".join(f"## {name}\n无\n" for name in own))
    assert saved["warnings"] == []
    assert headings(desk.text(saved["summaryPath"])) == [
        "XHS-001_1 样本摘要",
        "已读取资料",
        "账号/笔记信息",
        *own,
        "不要重复读取的原始文件",
    ]
    assert headings(desk.text(HANDOFF)) == [
        "新会话交接摘要",
        "当前任务",
        "已完成",
        "不要重新读取",
        "新会话只读取",
        "下一步",
        "可直接复制给 Claude Code 的 Prompt",
    ]


def test_a_replaced_summary_and_a_hand_edit_are_kept(task):
    path = task.finish("XHS-001_1", "First thoughts.")["summaryPath"]
    task.write(path, task.text(path) + "The analyst's own remark.")
    task.finish("XHS-001_1", "Second thoughts.")
    kept = "".join(task.text(old) for old in (task.project / path).parent.glob("history/*"))
    assert "First thoughts." in kept
    assert "own remark" in kept
    assert "First" not in task.text(path)


def test_saving_the_summary_file_again_doubles_nothing(task):
    path = task.finish("XHS-001_1")["summaryPath"]
    before = task.text(path)
    task.ok(*CHECKPOINT, "XHS-001_1", "--summary", path)
    assert task.text(path) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_summary_file_as_editors_save_it(task, encoding):
    task.write(
        "s.md", "## 用户评论\r\n\r\n大家都觉得价格偏高，而且一出汗就辣眼睛。\r\n".encode(encoding)
    )
    saved = task.ok(*CHECKPOINT, "XHS-001_1", "--summary", "s.md")
    assert "## 用户评论\n\n大家都觉得价格偏高，而且一出汗就辣眼睛。\n" in task.text(
        saved["summaryPath"]
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "code"),
    [
        ((*CHECKPOINT, "XHS-009_1", "--summary", "-"), SUMMARY, "unknown_unit"),
        ((*CHECKPOINT, "XHS-001_1", "--summary", "-"), "", "empty_summary"),
        ((*CHECKPOINT, "XHS-001_1", "--summary", "-"), "# Title\n\n## Evidence\n", "empty_summary"),
        ((*CHECKPOINT, "XHS-001_1", "--summary", "-"), bytes(range(256)) * 9, "not_text"),
        ((*CHECKPOINT, "XHS-001_1", "--summary", "gone.md"), "", "missing_file"),
        ((*CHECKPOINT, "XHS-001_1", "--summary", "-", "--status", "great"), SUMMARY, "bad_usage"),
        (("context", "next", "--unit", "../x"), "", "unknown_unit"),
        (("context", "note", "whim", "x"), "", "unknown_note_kind"),
        (("context", "note", "decision", " "), "", "empty_note"),
        (("context", "reopen", "XHS-001_1"), "", "not_finished"),
        (("context", "allow", "gone.txt"), "", "missing_file"),
        (("context", "fly"), "", "bad_usage"),
        (("hook", "Lunch"), "", "unknown_event"),
        (("hook", "Stop", "--payload", "-"), "{broken", "bad_payload"),
        (("hook", "Stop", "--payload", "-"), "[]", "bad_payload"),
    ],
)
def test_bad_input_changes_nothing(task, arguments, stdin, code):
    assert task.refused(*arguments, stdin=stdin) == code


def test_with_no_task_commands_say_so_and_create_nothing(desk):
    assert desk.refused("context", "next") == "no_task"
    assert desk.ok("context", "status")["taskName"] is None
    assert list(desk.project.iterdir()) == []


def test_every_kind_of_note_is_in_every_handoff(task):
    kinds = ("constraint", "decision", "ruled-out", "failure", "done")
    for kind in kinds:
        task.ok("context", "note", kind, f"about {kind}")
    task.finish("XHS-001_1")
    handoff = task.text(task.ok("context", "handoff")["handoffPath"])
    assert all(f"about {kind}" in handoff for kind in kinds)


def test_reopen_keeps_the_summary(task):
    path = task.finish("XHS-001_1")["summaryPath"]
    task.ok("context", "reopen", "XHS-001_1")
    assert task.ok("context", "next")["unitId"] == "XHS-001_1"
    assert "mind the price" in task.text(path)


def test_close_sets_the_task_aside_whole(task):
    task.finish("XHS-001_1")
    task.ok("context", "close")
    assert task.refused("context", "next") == "no_task"
    assert task.prepare()["nextUnitId"] == "XHS-002_1"


def test_keys_never_reach_a_file(task):
    secrets = [
        "sk-ant-api03-" + "a1B2" * 8,
        "npm_" + "x9Y8" * 9,
        "voc_" + "k3J4" * 7,
        "hunter2hunter2",
    ]
    text = f"密钥是{secrets[0]} and {secrets[1]}, {secrets[2]}, VOC_TOKEN={secrets[3]}"
    task.prepare("--question", text)
    task.ok("context", "note", "failure", text)
    path = task.write("outputs/voc-context/unit-summaries/XHS-001_1.md", text)
    assert task.ok(*CHECKPOINT, "XHS-001_1", "--summary", path)["warnings"]
    stored = b"".join(task.files().values())
    assert [secret for secret in secrets if secret.encode() in stored] == []


def test_a_unit_with_an_awkward_name_gets_a_safe_summary_file(desk):
    desk.write("data/a/it's $(x)?/x.txt", "one")
    desk.write("data/a/other/x.txt", "two")
    desk.write("data/b/x.txt", "three")
    desk.prepare()
    path = desk.finish("a/it's $(x)?")["summaryPath"]
    assert re.fullmatch(r"outputs/voc-context/unit-summaries/[^/?]+\.md", path)
    assert "price" in desk.text(path)


def test_commands_find_the_task_from_a_subfolder_and_a_worktree(task, monkeypatch):
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for command in (["init"], ["add", "-A"], ["commit", "-m", "x"], ["worktree", "add", "../tree"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    task.finish("XHS-001_1")
    for folder in (task.project / "data/XHS-003_1", task.root / "tree/data"):
        monkeypatch.chdir(folder)
        assert task.ok("context", "status")["progress"]["completed"] == 1


def test_a_copy_without_the_database_is_rebuilt_from_the_public_files(task, monkeypatch):
    task.finish("XHS-001_1")
    task.ok("context", "note", "decision", "Count people")
    shutil.copytree(task.project, task.root / "copy", ignore=shutil.ignore_patterns("*.db"))
    task.project = task.root / "copy"
    monkeypatch.chdir(task.project)
    assert task.ok("context", "next")["allowedFiles"][0] == "data/XHS-002_1/comments.txt"
    assert "Count people" in task.text(HANDOFF)
    assert "is finished" in task.session().read("data/XHS-001_1/note.txt").refusal
