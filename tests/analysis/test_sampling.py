"""Coding a random sample, and then the rest."""

import random
import sqlite3

import pytest

from tests.analysis.coding import clone, every_record, label_all, query, set_codebook, sizes, study
from voc_hooks.analysis.figures.intervals import interval_text, wilson
from voc_hooks.store.draws import Draws
from voc_hooks.store.material import MaterialStore


def sample(desk, size):
    return desk.prepare("--sample", size, name="评论")


@pytest.fixture
def large(desk):
    study(desk, notes=5, copies=5)
    set_codebook(desk)
    return desk


def test_a_sample_is_read_with_its_notes_and_the_rest_without_it(large):
    whole = sample(large, 0)["estimatedBill"]
    assert sample(large, 40)["estimatedBill"] < whole
    assert "^|标题" in large.pack("sample-1")
    first = label_all(large)
    assert len(first) == 40 and sizes(large, "theme")[None] == 160
    report = large.text(large.ok("context", "report")["reportPath"])
    price = query(large, "--theme", "价格")
    assert interval_text(price["total"]["people"], price["base"]["people"]) in price["message"]
    assert price["interval"] == list(wilson(price["total"]["people"], price["base"]["people"]))
    assert "200 条记录中的 40 条" in report and "–" in report and "至少" not in report
    clone(large)
    sample(large, 0)
    rest = [text for text in label_all(large) if not text.startswith(("标题", "正文"))]
    assert len(rest) == 160 and not set(first) & set(rest)
    assert sizes(large, "theme")["价格"] == 100 and "interval" not in query(
        large, "--theme", "价格"
    )


def test_it_is_the_same_anywhere_and_a_larger_one_holds_it(large):
    sample(large, 30)
    before = large.pack("sample-1")
    clone(large)
    assert large.pack("sample-1") == before
    label_all(large)
    sample(large, 50)
    assert len(label_all(large)) == 20


def test_late_material_joins_at_the_same_rate(large):
    sample(large, 100)
    label_all(large)
    study(large, notes=10, copies=5)
    assert 70 < len(label_all(large)) < 130
    assert "interval" in query(large, "--theme", "价格")


def test_whole_units_beside_it_take_the_intervals_away(large):
    unit = large.ok("context", "next")["unitId"]
    large.ok(
        "context",
        "checkpoint",
        "--unit",
        unit,
        "--labels",
        "-",
        "--summary",
        large.write("s.md"),
        stdin="3-42 价-",
    )
    sample(large, 40)
    label_all(large)
    assert "不附置信区间" in large.text(large.ok("context", "report")["reportPath"])


def test_a_skipped_unit_is_in_no_sample_and_no_base(large):
    unit = large.ok("context", "next")["unitId"]
    large.finish(unit, "跑题了。", "--status", "skipped")
    sample(large, 100)
    label_all(large)
    assert not any(record["labels"] for record in every_record(large, "--where", f"unit={unit}"))
    sample(large, 0)
    label_all(large)
    report = large.ok("context", "report")
    assert report["totals"]["base"] == 140 and "至少" not in large.text(report["reportPath"])


def test_a_bad_size_is_refused(large):
    assert (
        large.refused("context", "prepare", "--root", "data", "--task", "评论", "--sample", "-1")
        == "bad_size"
    )


def test_the_intervals_hold_the_true_share(tmp_path):
    """The product's own draw, with 200 seeds, from records whose themes go by unit."""
    pick, shares, store = (
        random.Random(13),
        (0.01, 0.05, 0.2, 0.5),
        MaterialStore(str(tmp_path / "material.db")),
    )
    ids = [pick.getrandbits(60) for _ in range(20_000)]
    with sqlite3.connect(store.path) as database:
        rows = ((record, f"unit {place // 100}", place) for place, record in enumerate(ids))
        database.executemany(
            "INSERT INTO records (id, unit, ref, voice) VALUES (?, ?, ?, 'customer')", rows
        )
    held = []
    for seed in range(200):
        drawn = Draws(store).lowest(seed, (), 2_000)
        for share in shares:
            low, high = wilson(sum(record.ref < share * len(ids) for record in drawn), len(drawn))
            held.append(low <= share <= high)
    print(sum(held) / len(held))
    assert sum(held) / len(held) >= 0.93
