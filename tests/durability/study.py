"""A small task with one of everything that can be lost, and the ways to look at it.

Its records are invented.
"""

import json
import shutil
import sqlite3
from contextlib import closing

from tests.desk import STATE, UNITS

DATABASE = ".claude/task-state/voc-context.db"
MATERIAL = ".claude/task-state/material.db"
NOTES = ".claude/task-state/voc-context-notes.json"
OUTPUTS = "outputs/voc-context"
FINDINGS = "SELECT * FROM findings WHERE NOT is_replaced ORDER BY unit_id, theme"
STATUSES = {
    "completed": "completed",
    "in_progress": "inProgress",
    "pending": "pending",
    "stale": "stale",
    "skipped": "skipped",
}

_COMMENTS = {
    "XHS-001_1": ["太贵了，买不起", "涨价以后就不买了", "瓶口总是漏"],
    "XHS-002_1": ["价格有点高", "用着很清爽\n夏天正合适"],
    "XHS-003_1": ["哪里有卖的", "敏感肌能用吗"],
    "XHS-004_1": ["包装很好看"],
}


def make(desk):
    """The material grows at the top, so its refs and batches are not those of a first look."""
    desk.write("earlier/XHS-001_1/a.txt", "快递很慢\n")
    desk.prepare(root="earlier", name="Earlier")
    save(desk, "XHS-001_1", "Delivery is slow.", {"Slow delivery": ["快递很慢"]})

    for unit, comments in _COMMENTS.items():
        write_comments(desk, unit, comments)
    desk.write("data/XHS-004_1/stray.txt", "其实说的是第三篇\n")
    desk.table("data/survey.csv", ["反馈"], ["客服不理人"], ["退货很麻烦"])
    desk.prepare("--question", "Why do people leave?")
    write_comments(desk, "XHS-001_1", ["比去年贵了一倍", *_COMMENTS["XHS-001_1"]])
    desk.table("data/survey.csv", ["反馈"], ["会员价也不便宜"], ["客服不理人"], ["退货很麻烦"])
    edit_units(
        desk, lambda units: units["XHS-003_1"]["files"].append(units["XHS-004_1"]["files"].pop())
    )
    desk.prepare()

    save(desk, "XHS-001_1", "A first version.", {"Price": ["太贵了，买不起"]})
    save(
        desk,
        "XHS-001_1",
        "People mind the price.",
        {"Price": ["比去年贵了一倍", "涨价以后就不买了"], "Leaks": ["瓶口总是漏"]},
    )
    save(
        desk,
        "XHS-002_1",
        "It feels light.",
        {"Costly": ["价格有点高"], "Feel": ["用着很清爽\n夏天正合适"]},
    )
    save(desk, "survey-002", "Members mind it too.", {"Price": ["会员价也不便宜"]})
    save(desk, "XHS-003_1", "Half done.", {"Where to buy": ["哪里有卖的"]}, "in_progress")
    desk.finish("XHS-004_1", "Nothing of use.", "--status", "skipped")
    invented = "## Evidence\n\n> 没有人说过这句话"
    refused = desk.run(
        "context", "checkpoint", "--unit", "XHS-003_1", "--summary", "-", stdin=invented
    )
    assert refused["error"]["code"] == "unverified_evidence"
    summary = f"{OUTPUTS}/unit-summaries/XHS-002_1.md"
    desk.write(summary, desk.text(summary).replace("light.", "light, as the user corrected."))
    desk.ok("context", "themes", "merge", "Costly", "--into", "Price")
    desk.ok("context", "note", "decision", "Count people, not likes")
    finding = {
        "theme": "Price",
        "claim": "The price drives them away.",
        "action": "Offer a smaller bottle.",
    }
    desk.ok(
        "context",
        "report",
        "--conclusions",
        "-",
        stdin=json.dumps({"answer": "The price.", "findings": [finding]}),
    )


def write_comments(desk, unit, comments):
    rows = "".join(f'"{text}",u{sum(text.encode())},{len(text)}\n' for text in comments)
    desk.write(f"data/{unit}/comments.csv", f"评论,user_id,点赞\n{rows}")


def save(desk, unit, summary, themes, status="completed"):
    """`themes` gives the texts of each."""
    refs = desk.refs(unit)
    findings = [
        {
            "theme": theme,
            "stance": "negative",
            "refs": [refs[text] for text in texts],
            "quote": texts[0],
        }
        | {"definition": f"About {theme}"}
        for theme, texts in themes.items()
    ]
    (path := desk.root / "findings.json").write_text(json.dumps(findings), encoding="utf-8")
    return desk.finish(unit, summary, "--status", status, "--findings", path)


def edit_units(desk, change):
    document = desk.json(UNITS)
    change({unit["unitId"]: unit for unit in document["units"]})
    desk.write(UNITS, json.dumps(document, ensure_ascii=False, indent=2))


def go_to(desk, project):
    desk.project = project
    desk.monkeypatch.chdir(project)


def copy(desk, name, *left_out):
    """Go on in a copy of the project."""
    go_to(
        desk,
        shutil.copytree(desk.project, desk.root / name, ignore=shutil.ignore_patterns(*left_out)),
    )


def rows(desk, query, database=DATABASE):
    with closing(sqlite3.connect(desk.project / database)) as connection:
        return connection.execute(query).fetchall()


def notes(desk):
    """As their file has them. A task with none has no file."""
    if not (desk.project / NOTES).exists():
        return []
    return desk.json(NOTES)["notes"]


def everything(desk):
    """All that must come back, as the commands and the store give it."""
    status, report = desk.ok("context", "status"), desk.ok("context", "report")
    assert status["warnings"] == []
    units = desk.units()
    return {
        "status": {name: status[name] for name in ("taskName", "question", *STATUSES.values())},
        "report": {name: report[name] for name in ("themes", "totals", "concluded")},
        "isAnswered": "The price drives them away." in desk.text(report["reportPath"]),
        "themes": desk.ok("context", "themes")["themes"],
        "units": {name: [unit["files"], unit["rows"]] for name, unit in units.items()},
        "refs": {name: desk.refs(name) for name, unit in units.items() if unit.get("pageCount")},
        "summaries": {
            name: _words(desk.text(path)) for name, path in desk.json(STATE)["summaries"].items()
        },
        "history": rows(desk, "SELECT unit_id, count(*) FROM summaries GROUP BY unit_id"),
        "findings": rows(desk, FINDINGS),
        "labels": sorted(
            [
                each["text"],
                each["id"],
                *(f"{label['theme']} {label['stance']}" for label in each["labels"]),
            ]
            for each in desk.ok("context", "query")["records"]
        ),
        "notes": rows(desk, "SELECT kind, text FROM notes ORDER BY id"),
        "drafts": sorted(path.name for path in desk.project.glob(f"{OUTPUTS}/drafts/*")),
    }


def assert_files_agree(desk):
    """The public files say what the store does, and nothing is left half done."""
    state, units = desk.json(STATE), desk.units()
    statuses = rows(desk, "SELECT id, status FROM units ORDER BY position")
    assert [(name, unit["status"]) for name, unit in units.items()] == statuses
    assert [unit["unitId"] for unit in desk.json(f"{OUTPUTS}/grouping.json")["units"]] == list(
        units
    )
    for status, field in STATUSES.items():
        assert state[field] == [name for name, its in statuses if its == status]
    assert rows(desk, "SELECT revision FROM task") == [(state["revision"],)]
    assert rows(desk, "SELECT kind, text FROM notes ORDER BY id") == [
        tuple(note.values()) for note in notes(desk)
    ]
    assert state["summaries"].keys() == {
        name for (name,) in rows(desk, "SELECT unit_id FROM summaries")
    }
    for name, path in state["summaries"].items():
        *older, (current,) = rows(
            desk, f"SELECT text FROM summaries WHERE unit_id = '{name}' ORDER BY id"
        )
        assert desk.text(path).replace(", as the user corrected", "") == current.replace(
            ", as the user corrected", ""
        )
        for number, (text,) in enumerate(older, 1):
            assert desk.text(f"{OUTPUTS}/unit-summaries/history/{name}.{number}.md") == text
        findings = [
            (each["theme"], each["refs"])
            for each in desk.json(f"{OUTPUTS}/findings/{name}.json")["findings"]
        ]
        assert findings == rows(
            desk, f"SELECT theme, refs FROM findings WHERE unit_id = '{name}' AND NOT is_replaced"
        )
    assert rows(desk, "SELECT name FROM outdated") == []
    assert (
        rows(desk, "PRAGMA integrity_check")
        == rows(desk, "PRAGMA integrity_check", MATERIAL)
        == [("ok",)]
    )
    assert not list(desk.project.glob(f"{OUTPUTS}/**/.draft.tmp"))


def assert_nothing_is_torn(desk):
    for folder in (".claude/task-state", OUTPUTS, f"{OUTPUTS}/findings"):
        for path in desk.project.glob(f"{folder}/*.json"):
            try:
                assert json.loads(path.read_bytes())
            except FileNotFoundError:  # Its task has just been set aside.
                continue


def _words(summary):
    """Without the sections that code writes, whose wording may change."""
    parts = summary.replace("\r\n", "\n").strip().split("\n\n")
    return [
        part for part in parts if not part.startswith("#") and not part.endswith("<!-- voc -->")
    ]
