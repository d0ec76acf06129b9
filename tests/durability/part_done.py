"""A part-done study with all that a format can hold, and its figures. Its records are invented.

It uses only commands, so that any release can make it: see make_fixture.py.
"""

import csv
import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import openpyxl
from PIL import Image

from voc_hooks.cli.main import run

STOCK = "求分享"  # Many people write just this, under every note.
NOTES = 12
_SKIPPED = 6  # The units after this one are left unread.
THEMES = {
    "贵": ("Price", "negative"),
    "不值": ("Value", "negative"),
    "快递": ("Shipping", "negative"),
    "好用": ("Feel", "positive"),
    "漏": ("Leaks", "negative"),
    STOCK: ("Sharing", "question"),
}
_COMMENTS = [
    "太贵了，{}买不起",
    "{}觉得不值这个价",
    "{}等快递等了一周，还这么贵",
    "{}说很好用",
    "{}的瓶口总是漏",
    "{}路过",
    "{}的电话是13800138000，问问为什么贵",
]
_PEOPLE = [
    "妈妈", "姐姐", "室友", "同事", "邻居", "表妹", "阿姨", "同学", "老师", "朋友", "嫂子", "奶奶",
]  # fmt: skip
_TOTALS = ("records", "people", "likes")


def command(*arguments):
    """The data of a command that must succeed."""
    with redirect_stdout(io.StringIO()) as output:
        run(["context", *map(str, arguments), "--json"])
    reply = json.loads(output.getvalue())
    assert "error" not in reply, reply
    return reply["data"] | {"message": reply["assistantMessage"]}


def unit_id(number):
    return f"XHS-{number:03}_1"


def make(version):
    """Make the study in the current folder, with all that the format `version` had."""
    _write_material("shop", notes=3)
    command("prepare", "--root", "shop", "--task", "Shop")
    if version >= 2:
        command("prepare", "--root", "shop", "--task", "Shop", "--sample", 12)
        code(command("status")["pending"][0])
    else:
        code(unit_id(1))
    command("note", "decision", "Leave out staff")

    _write_material("data", notes=NOTES)
    Image.new("RGB", (400, 300), "red").save(Path("data", unit_id(1), "photo.png"))
    command("prepare", "--root", "data", "--task", "Study", "--question", "Why do people leave?")
    for number in (1, 2, 3, 4):
        code(unit_id(number))
    code(unit_id(5), "--status", "in_progress", only="贵")
    command("checkpoint", "--unit", unit_id(_SKIPPED), *_summary(), "--status", "skipped")
    command("themes", "merge", "Value", "--into", "Price")
    command("themes", "rename", "Feel", "Texture")
    command("note", "decision", "Count people, not likes")
    if version >= 2:
        _correct_and_review()
    _conclude(version)


def code(unit, *flags, only=""):
    """Give each of a unit's records the themes whose words it has, and call the rest noise."""
    findings = []
    records = command("read", "--unit", unit)["records"]
    coded = set()
    for word, (theme, stance) in THEMES.items():
        found = [record for record in records if word in record["text"]]
        if found and only in word:
            refs = [record["ref"] for record in found]
            finding = {"theme": theme, "stance": stance, "refs": refs, "quote": found[0]["text"]}
            findings.append(finding | {"definition": f"About {theme}"})
            coded.update(refs)
    rest = [record["ref"] for record in records if record["ref"] not in coded]
    if rest and not only:
        findings.append({"theme": "noise", "refs": rest})
    command("checkpoint", "--unit", unit, *_summary(), "--findings", _given(findings), *flags)


def figures():
    """What the report says of the active task."""
    status = command("status")
    report = command("report")
    statuses = ("completed", "inProgress", "pending", "stale", "skipped")
    themes = {}
    for theme in report["themes"]:
        themes[theme["theme"]] = {name: theme[name] for name in _TOTALS}
    return {
        "status": {name: status[name] for name in statuses},
        "themes": themes,
        "concluded": report["concluded"],
    }


def labels():
    """Each record's labels and their makers, in formats that have `query`."""
    first = command("query")
    records = first["records"]
    for page in range(2, first["pageCount"] + 1):
        records += command("query", "--page", page)["records"]
    found = {}
    for record in records:
        found[record["id"]] = sorted(
            f"{label['theme']} {label['stance']} {label['by']}" for label in record["labels"]
        )
    return found


def _write_material(root, notes):
    for number in range(1, notes + 1):
        rows = []
        for place, text in enumerate(_texts_of(number)):
            row = [f"{root}{number:04}{place:04}", text, f"u{number}-{place}", place]
            rows.append(row)
            if number > _SKIPPED and text == STOCK:
                rows.append(row)  # The export has it twice, as crawlers often do.
        path = Path(root, unit_id(number), "comments.csv")
        path.parent.mkdir(parents=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["comment_id", "评论", "user_id", "点赞"], *rows])


def _texts_of(number):
    own = [comment.format(_PEOPLE[number - 1]) for comment in _COMMENTS]
    if number == _SKIPPED:
        return own
    if number == NOTES:
        return [STOCK] * 3
    return own + [STOCK] * 3


def _correct_and_review():
    command("label", _id_of("妈妈说很好用"), "Leaks", "--stance", "neutral")
    command("label", _id_of("姐姐等快递"), "Shipping", "--remove")
    command("label", _id_of("室友的瓶口"), "Shipping", "--instead-of", "Leaks")
    path = command("review", "--size", 10)["reviewPath"]
    book = openpyxl.load_workbook(path)
    rows = list(book.worksheets[0].iter_rows(min_row=2))
    checked, theme, stance = 3, 4, 5
    for row in rows[:6]:
        row[checked].value = "yes"
    rows[0][theme].value = "Texture"
    rows[0][stance].value = "negative"
    book.save(path)
    command("review", "--import", path)


def _conclude(version):
    answer = "The price drives them away."
    if version >= 2:
        answer += " {Price.people} people say so."
    finding = {"theme": "Price", "claim": "It costs too much.", "action": "Offer a small bottle."}
    command("report", "--conclusions", _given({"answer": answer, "findings": [finding]}))


def _id_of(words):
    return command("query", "--text", words)["records"][0]["id"]


def _summary():
    Path("../summary.md").write_text("People mind the price.", encoding="utf-8")
    return "--summary", "../summary.md"


def _given(document):
    Path("../given.json").write_text(json.dumps(document), encoding="utf-8")
    return "../given.json"
