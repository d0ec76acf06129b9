"""Labels follow the content, whatever becomes of its files."""

import json

import pytest

from tests.analysis.coding import code_all, code_next, labels, query, sizes
from tests.desk import STATE
from tests.durability import study
from tests.report.conftest import A, B, checkpoint

THEMES = {"价格": "贵", "物流": "慢"}
COMMENTS = [
    f"第{number}次买，{'还是太贵' if number % 3 else '快递太慢'}" for number in range(10)
] + ["好评", "好评"]


def write(desk, name="data/评论.csv", comments=COMMENTS):
    desk.table(
        name,
        ("评论", "城市"),
        *(
            (text, ("上海", "北京")[len(text) % 2 if text == "好评" else index % 2])
            for index, text in enumerate(comments)
        ),
    )


@pytest.fixture(params=["in place", "in a clone"])
def before(desk, request):
    write(desk)
    desk.prepare()
    code_all(desk, THEMES)
    found = labels(desk)
    if request.param == "in a clone":
        study.copy(desk, "clone", "*.db")
    return found


def assert_done(desk, before):
    status = desk.ok("context", "status")
    assert (labels(desk), status["nextUnitId"], status["warnings"]) == (before, None, [])
    assert "<mark>贵</mark>" in desk.text(desk.ok("context", "report")["reportPath"])


def test_a_renamed_file(desk, before):
    (desk.project / "data/评论.csv").rename(desk.project / "data/三月.csv")
    assert desk.prepare()["unitCount"] == 1
    assert_done(desk, before)


def test_a_renamed_folder(desk, before):
    (desk.project / "data").rename(desk.project / "资料")
    assert "data is now 资料" in desk.prepare(root="资料")["message"]
    assert_done(desk, before)


def test_another_grouping_and_back(desk, before):
    desk.prepare("--group-by", "城市")
    assert sizes(desk, "unit").keys() == {"上海", "北京"}
    assert_done(desk, before)
    desk.prepare("--group-by", "")
    assert_done(desk, before)


def test_a_second_export_with_one_more_row(desk, before):
    write(desk, "data/评论 (1).csv", [*COMMENTS, "涨价以后更贵了"])
    desk.prepare()
    assert code_all(desk, THEMES) == ["涨价以后更贵了"]
    assert query(desk)["total"]["records"] == 13
    (desk.project / "data/评论.csv").unlink()
    desk.prepare()
    assert_done(desk, sorted([*before, ("涨价以后更贵了", "价格 negative")]))


def test_other_peoples_same_words_are_no_repeats(desk, before):
    write(desk, "data/四月.csv", ["好评", "一般", "还行吧"])
    desk.prepare()
    assert (query(desk, "--text", "好评")["total"]["records"], query(desk)["base"]["records"]) == (
        3,
        12,
    )
    assert code_all(desk, THEMES) == ["好评", "一般", "还行吧"]


def test_material_that_has_gone_is_named_until_it_returns(desk, before):
    write(desk, comments=COMMENTS[:1])
    gone = "11 records that were read earlier are no longer in the material, "
    gone += "and in no figure: 评论.csv (11)"
    assert gone in desk.prepare()["warnings"][0] and gone in desk.ok("context", "status")["message"]
    reply = desk.ok("context", "report")
    assert gone in reply["message"]
    assert gone.partition(":")[0] in desk.text(reply["reportPath"])
    write(desk)
    desk.prepare()
    assert_done(desk, before)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            ("review_id", "asin", "review"),
            lambda n: (f"R0000000{n % 400}", f"B{n // 400}", f"Review {n % 400}"),
        ),
        (("user", "date", "review"), lambda n: (f"u{n % 400}", "2024-03-01", f"Review {n % 400}")),
        (
            ("user", "date", "rating", "asin", "review"),
            lambda n: (f"u{n % 400}", "2024-03-01", 4, f"B{n // 400}", "Ok"),
        ),
    ],
)
def test_repeats_are_found_across_units(desk, header, row):
    desk.table("data/reviews.csv", header, *map(row, range(1_000)))
    desk.prepare()
    assert query(desk)["total"]["records"] == 400
    assert desk.ok("context", "status")["material"]["rows"]["repeated"] == 600
    assert all(desk.refs(unit) for unit in desk.units())


@pytest.mark.parametrize("is_cloned", [False, True])
def test_one_late_comment_is_all_that_is_read(coded, is_cloned):
    desk, before = coded.desk, labels(coded.desk)
    coded.add(A, "Dearer than ever")
    if is_cloned:
        coded.prepare()
        study.copy(desk, "clone", "*.db")
    else:
        assert coded.prepare().desk.json(STATE)["stale"] == [A]
    assert len(desk.refs(A)) == 8
    assert code_next(desk, {"Price": "Dearer"}) == ["Dearer than ever"]
    assert labels(desk) == sorted([*before, ("Dearer than ever", "Price negative")])
    summary = desk.text(desk.units()[A]["summaryPath"])
    assert "People talk." in summary and "Read 1 texts." in summary
    assert len(desk.refs(A)) == 8 and desk.ok("context", "next")["unitId"] is None


def test_a_late_reply_comes_with_its_note_and_its_parent(desk):
    header, first = (
        ("comment_id", "note_id", "content", "parent_comment_id"),
        ("c1", A, "Is it dear?", ""),
    )
    desk.table("data/notes.csv", ("note_id", "title", "desc"), (A, "Sunscreen", "I tried it"))
    desk.table("data/comments.csv", header, first, ("c2", A, "Nice", ""))
    desk.prepare()
    code_all(desk, {"Price": "dear"})
    desk.table("data/comments.csv", header, first, ("c2", A, "Nice", ""), ("c3", A, "Very", "c1"))
    desk.prepare()
    desk.ok("context", "next")
    assert desk.pack(A).endswith("^|Sunscreen\n^|I tried it\n^|Is it dear?\n>5|Very")


def test_grouping_by_a_column_keeps_notes_and_authors_apart(coded):
    before = labels(coded.desk), coded.themes()["Price"]["people"]
    coded.desk.prepare("--group-by", "create_time")
    assert (labels(coded.desk), coded.themes()["Price"]["people"]) == before


def test_a_new_save_says_how_many_labels_went_and_keeps_them(coded):
    reply = coded.save(
        B,
        ("Price", "positive", ["Cheaper than the others"]),
        ("Value", "negative", ["Not worth the money"]),
    )
    assert "replaced 2 earlier labels" in reply["assistantMessage"]
    saved = coded.desk.json(f"outputs/voc-context/findings/{B}.json")
    assert [[label["theme"] for label in save["labels"]] for save in saved["saves"]][-1] == [
        "Value"
    ]
    assert len(saved["saves"]) == 2
    assert {"Price", "Value"} <= {finding["theme"] for finding in saved["findings"]}


@pytest.mark.parametrize("resends", ["nothing", "the corrected one"])
def test_a_correction_keeps_the_drafted_findings(desk, resends):
    write(desk)
    desk.prepare()
    price = {"theme": "价格", "stance": "negative", "refs": [2, 3]}
    findings = [price | {"quote": "没人说过"}, {"theme": "物流", "stance": "negative", "refs": [1]}]
    assert "error" in checkpoint(desk, "评论-001", "Dear.", findings)
    reply = checkpoint(
        desk, "评论-001", "Dear.", None if resends == "nothing" else [price | {"quote": "太贵"}]
    )
    assert "refused draft" in reply["assistantMessage"]
    assert sizes(desk, "theme") == {"价格": 2, "物流": 1, None: 9}


def test_a_record_keeps_its_label_when_more_of_it_is_masked(desk, monkeypatch):
    write(desk, comments=[*COMMENTS, "The wifi password is sunshine123, 还是太贵"])
    with monkeypatch.context() as patch:
        patch.setattr("voc_hooks.material.nameless.redact", lambda text: text)
        desk.prepare()
        code_all(desk, THEMES)
        before = sizes(desk, "theme")
    study.copy(desk, "clone", "*.db")
    assert desk.ok("context", "status")["nextUnitId"] is None
    assert sizes(desk, "theme") == before
    assert query(desk, "--text", "sunshine123")["total"]["records"] == 0


def mask_otherwise(patch):
    """As a release might that masked what this one does not."""
    patch.setattr(
        "voc_hooks.material.nameless.masked", lambda text, **_: text.replace("次买", "[…]")
    )


def code_with_other_masking(desk, monkeypatch, *flags):
    """Code every record and correct one. Returns the themes' sizes."""
    write(desk)
    with monkeypatch.context() as patch:
        mask_otherwise(patch)
        desk.prepare(*flags)
        code_all(desk, THEMES)
        record = query(desk, "--text", "第4[…]")["records"][0]
        desk.ok("context", "label", record["id"], "物流", "--stance", "request")
        return sizes(desk, "theme")


def assert_followed(desk, before):
    status = desk.ok("context", "status")
    assert (sizes(desk, "theme"), status["nextUnitId"], status["warnings"]) == (before, None, [])
    assert ("第4次买，还是太贵", "价格 negative", "物流 request") in labels(desk)
    assert ("第3次买，快递太慢", "物流 negative") in labels(desk)
    assert "<mark>贵</mark>" in desk.text(desk.ok("context", "report")["reportPath"])


@pytest.mark.parametrize("lost", ["material.db", "*.db"])
def test_a_record_in_the_same_row_is_the_same_however_it_is_masked(desk, monkeypatch, lost):
    before = code_with_other_masking(desk, monkeypatch)
    study.copy(desk, "clone", lost)
    assert_followed(desk, before)


def test_a_text_keeps_its_ref_however_it_is_masked(desk, monkeypatch):
    before = code_with_other_masking(desk, monkeypatch, "--group-by", "城市")
    study.copy(desk, "clone", "*.db")
    assert_followed(desk, before)
    assert desk.refs("上海")["第4次买，还是太贵"] == 3


@pytest.mark.parametrize("flags", [(), ("--group-by", "城市")])
def test_records_that_were_saved_with_no_place_are_known_by_their_order(desk, monkeypatch, flags):
    before = code_with_other_masking(desk, monkeypatch, *flags)
    for path in (desk.project / "outputs/voc-context/findings").iterdir():
        document = desk.json(path) | {"formatVersion": 2}
        for entry in document["records"]:
            del entry["places"]
        desk.write(path, json.dumps(document))
    study.copy(desk, "clone", "*.db")
    assert_followed(desk, before)


def test_other_words_in_the_same_row_of_a_changed_file_are_read(desk, before):
    write(desk, comments=["包装很好看", *COMMENTS[1:]])
    desk.prepare()
    assert ("包装很好看",) in labels(desk)


def test_places_are_kept_up_to_date_when_a_file_grows(desk, monkeypatch):
    code_with_other_masking(desk, monkeypatch)
    with monkeypatch.context() as patch:
        mask_otherwise(patch)
        write(desk, comments=[*COMMENTS, "涨价以后更贵了"])
        desk.prepare()
        assert code_all(desk, THEMES) == ["涨价以后更贵了"]
        before = sizes(desk, "theme")
    study.copy(desk, "clone", "*.db")
    assert_followed(desk, before)
