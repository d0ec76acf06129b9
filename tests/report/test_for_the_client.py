"""No file that a client receives has ids, statuses, sticker codes or advice for the analyst."""

import html
import json
import re
import zipfile

import openpyxl

from tests.analysis.coding import code_all
from tests.report.conftest import A, B, C, checkpoint

FAULTS = {
    "a platform's id": r"(?<![\d.])[0-9a-f]{15,}",
    "a unit's id": r"XHS-\d|reviews-\d{3}|sample-\d",
    "a status": r"已完成|未处理|已过期|抽样之外$|\b(?:completed|pending|stale|unfinished)\b",
    "a sticker": r"\[(?:笑哭R|捂脸|话题)\]",
    "a share of one": r"% \(\d/1\)",
    "nested brackets": r"[(（][^()（）\n]*[(（][^()（）\n]*[)）][^()（）\n]*[)）]",
    "a second kind of quotation mark": r"[「」]",
    "advice": r"ask to|would correct|if it is split|可以要求|即可校正|请重新|随机核对",
    "a period as numbers": r"\d{4}-\d\d to \d{4}-\d\d, ",
}
OF_BATCHES = {
    "notes": r"\b(?:other|one|single|\d+) notes?\b",
    "parts": r"\d+ of \d+ parts|\d+ parts,",
    "people and records": r"(\d+) of (\d+) people.{0,30}\1 of \2 records",
}
# The records themselves are data, which stays as it was written.
RAW_COLUMNS = ("Text", "Quoted part", "Source", "ID", "原文", "被引用的部分", "来源")


def seen_in(path):
    """Give what a reader sees of a file, without the addresses of links and the raw records."""
    if path.suffix == ".xlsx":
        return "\n".join(_visible_cells(path))
    if path.suffix in (".pptx", ".docx"):
        with zipfile.ZipFile(path) as package:
            parts = [package.read(name) for name in package.namelist() if name.endswith(".xml")]
        xml = b"".join(parts).decode()
        texts = re.findall(r"<[aw]:p[ >].*?</[aw]:p>|<c:v>.*?</c:v>", xml, re.DOTALL)
        texts = [re.sub(r"<w:instrText.*?</w:instrText>|<[^>]*>", "", text) for text in texts]
        return html.unescape("\n".join(texts))
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return re.sub(r"\]\(\.\./[^)]*\)|\\", "", text)
    text = re.sub(r"<(script|style)\b.*?</\1>|</?mark>", "", text, flags=re.DOTALL)
    return html.unescape(re.sub(r"<[^>]*>", " ", text))


def _visible_cells(path):
    for sheet in openpyxl.load_workbook(path):
        for column in sheet.columns:
            is_hidden = sheet.column_dimensions[column[0].column_letter].hidden
            if not is_hidden and column[0].value not in RAW_COLUMNS:
                yield from (cell.value for cell in column if isinstance(cell.value, str))


def files_of(desk):
    return {each.suffix: seen_in(each) for each in desk.project.glob("outputs/*/final/*")}


def faults_in(files, faults):
    return [
        (suffix, name, found[0])
        for suffix, text in files.items()
        for name, pattern in faults.items()
        for found in [re.search(f".{{0,30}}(?:{pattern}).{{0,30}}", text, re.MULTILINE)]
        if found
    ]


def conclude(desk, answer, *findings):
    fields = ("theme", "stance", "claim", "action")
    listed = [dict(zip(fields, each, strict=True)) for each in findings]
    given = json.dumps({"answer": answer, "findings": listed})
    return desk.ok("context", "report", "--conclusions", "-", stdin=given)


def test_notes_with_stickers_a_skipped_one_and_unclear_dates(desk):
    notes = [
        (A, "防晒实测[笑哭R]", "正文"),
        (B, "", "通勤用的 #防晒[话题]#"),
        (C, "广告", "正文三"),
    ]
    desk.table("data/notes.csv", ("note_id", "title", "desc"), *notes)
    texts = [f"第{n}次买了还是觉得太贵[捂脸]" for n in range(12)]
    texts += ["[质地]很轻薄[笑哭R]不过[已退货]", "哪里能买到正品呢[笑哭R]"]
    texts += [f"路过看看第{n}回" for n in range(16)]
    rows = [
        (f"c{n}", (A, B)[n % 2], f"u{n}", text, f"2026-0{n % 3 + 1}-05")
        for n, text in enumerate(texts)
    ]
    rows += [(f"d{n}", C, f"v{n}", f"广告下的留言{n}", "上周三") for n in range(5)]
    header = ("comment_id", "note_id", "user_id", "content", "create_time")
    desk.table("data/comments.csv", header, *rows)
    desk.write("data/下载失败.jpg", "<html>")
    desk.prepare("--question", "用户在意什么？", name="防晒")
    book = [
        {"theme": theme, "definition": theme, "group": group}
        for theme, group in (("价格", "购买"), ("质地", "使用"), ("渠道", "购买"))
    ]
    desk.ok("context", "codebook", "--set", desk.write("book.json", json.dumps(book)))
    rules = [("价格", "negative", "贵"), ("质地", "positive", "轻薄"), ("渠道", "question", "正品")]
    for note in (A, B):
        refs = desk.refs(note)
        findings = [
            {"theme": theme, "stance": stance, "refs": [refs[t] for t in refs if word in t]}
            for theme, stance, word in [*rules, ("other", None, "路过")]
        ]
        findings = [finding for finding in findings if finding["refs"]]
        assert "error" not in checkpoint(desk, note, f"{note} 下都在聊价格[笑哭R]", findings)
    desk.finish(C, "广告。", "--status", "skipped")
    claims = ["用户嫌贵", "质地受到认可", "有人问哪里买"]
    findings = [(*rule[:2], claim, "跟进。") for rule, claim in zip(rules, claims, strict=True)]
    reply = conclude(desk, "价格是主要顾虑。", *findings)

    files = files_of(desk)
    assert faults_in(files, FAULTS) == []
    for text in files.values():
        assert sorted(claims, key=text.index) == claims
        assert "[质地]很轻薄 不过[已退货]" in text
    markdown = files[".md"]
    assert "相反意见" not in markdown.partition("有人问哪里买")[2]
    assert "有 5 条记录未编码：5 条在被跳过的笔记里" in markdown
    assert "有 5 行的日期无法识别：comments.csv" in markdown
    assert "可以要求重新编码" in reply["message"]
    assert "请重新下载" in reply["message"]
    workbook = openpyxl.load_workbook(desk.project / reply["evidencePath"])
    assert workbook.active.title == "主要发现"
    assert any(texts[12] in row for row in workbook["证据明细"].values)


def test_a_sample_of_rows_with_two_ratings(desk):
    rows = []
    for number in range(700):
        is_dear = number % 4 == 0
        text = f"Review {number}: it is {'too dear' if is_dear else 'as described'}"
        stars = 1 if is_dear and number % 20 else 5
        verdict = "unhappy" if stars == 1 else "happy"
        rows.append((text, f"user{number}", f"2026-0{number % 6 + 1}-05", stars, verdict))
    desk.table("data/reviews.csv", ("content", "user_id", "date", "rating", "mood"), *rows)
    desk.prepare("--sample", "300")
    desk.ok("context", "columns", "--confirm")
    code_all(desk, {"Price": "dear"})
    conclude(desk, "People mind the price.", ("Price", "negative", "It is dear.", "Cut it."))

    files = files_of(desk)
    assert faults_in(files, FAULTS | OF_BATCHES) == []
    assert "Compared by: Rating · mood" in files[".md"]
    assert len(re.findall(r"- Price.* is (?:commoner|rarer) where", files[".md"])) == 1
    assert "400 records are uncoded: 400 outside the sample." in files[".md"]


def test_a_collectors_folders(desk):
    desk.add_units(3)
    desk.prepare(name="口碑")
    for unit in desk.units():
        refs = list(desk.refs(unit).values())
        findings = [{"theme": "价格", "stance": "negative", "refs": refs}]
        assert "error" not in checkpoint(desk, unit, f"{unit} 在聊价格。", findings)
    desk.ok("context", "report")
    assert faults_in(files_of(desk), FAULTS) == []


def test_every_sentence_on_uncoded_records_has_the_same_total(shop):
    shop.add(A, "Too dear")
    for number in range(10):
        shop.add((B, C)[number % 2], f"Off topic {number}")
    shop.prepare().save(A, ("Price", "negative", ["Too dear"]))
    shop.desk.finish(B, "Off topic.", "--status", "skipped")
    shop.report()
    assert "Of 10 uncoded records, 5 are still to be coded" in shop.markdown
    assert "| Uncoded | 10 |" in shop.markdown
    assert "10 records are uncoded: 5 still to be coded, 5 in notes that" in shop.markdown


def test_a_sample_that_is_not_read_yet_is_told_from_the_rest(desk):
    desk.table("data/a.csv", ("content",), *((f"Review {n} is good",) for n in range(200)))
    desk.prepare("--sample", "50")
    markdown = desk.text(desk.ok("context", "report")["reportPath"])
    assert "50 drawn for the sample but not coded, 150 outside the sample" in markdown
