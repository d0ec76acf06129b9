"""A record on its way through the store, and pages that are made when they are read."""

import sqlite3
from contextlib import closing

import pytest

from tests.desk import chinese
from voc_hooks.material.packs.pages import PackSize
from voc_hooks.record import Record
from voc_hooks.store.material import MaterialStore

NOTE = "XHS-001_1"


def stored(desk, query):
    with closing(sqlite3.connect(desk.project / ".claude/task-state/material.db")) as database:
        return database.execute(query).fetchall()


def write_long_and_short(desk):
    desk.write(f"data/{NOTE}/comments.txt", chinese(20_000))
    desk.write("data/XHS-002_1/comments.txt", chinese(200, seed=1))


def test_every_field_comes_back_from_the_store(tmp_path):
    full = Record(
        kind="record",
        text="Too dear",
        sheet="May",
        number=2,
        id=1 << 59,
        person=4,
        date="2024-05-01",
        time="10:05",
        likes=0,
        rating=4.5,
        question="Why?",
        attributes=7,
        key="note",
        own_key="",
        certainty=-1,
        export_id="007",
        parent="c1",
        replies=3,
        extra='{"picture": true}',
        formerly="abc",
    )
    bare = [Record("paragraph", f'"{number}"\n\0😀', None, number) for number in range(95)]
    records = [*bare[:50], full, *bare[50:]]
    with closing(MaterialStore(str(tmp_path / "material.db"))) as store:
        store.add_items(1, records)
        assert list(store.items(list(range(96, 0, -1)))) == records[::-1]


def test_only_the_pages_of_a_long_unit_that_was_read_are_kept(desk):
    write_long_and_short(desk)
    desk.prepare()
    assert stored(desk, "SELECT unit FROM pages") == []
    count = len(desk.pages(NOTE))
    assert len(desk.pages("XHS-002_1")) == 1
    assert count > 2
    assert stored(desk, "SELECT unit, count(*) FROM pages GROUP BY unit") == [(NOTE, count)]


@pytest.mark.parametrize("estimate", [2, 30])
def test_a_wrong_estimate_hides_no_page(desk, monkeypatch, estimate):
    write_long_and_short(desk)
    size = PackSize(pages=estimate, tokens=20_000)
    monkeypatch.setattr("voc_hooks.material.packs.builder.size_of", lambda text: size)
    desk.prepare()
    assert desk.units()[NOTE]["pageCount"] == estimate
    count = desk.ok("context", "next")["pageCount"]
    assert count != estimate
    assert desk.units()[NOTE]["pageCount"] == count
    assert len(desk.refs(NOTE)) == 500


def test_an_update_reads_the_files_again_and_keeps_the_progress(desk, monkeypatch):
    desk.write(f"data/{NOTE}/comments.txt", "The wifi password is sunshine123, and it is slow.\n")
    with monkeypatch.context() as patch:
        for module in ("material.ingest.files", "material.packs.builder", "operations.refresh"):
            patch.setattr(f"voc_hooks.{module}.own_fingerprint", lambda: "earlier")
        patch.setattr("voc_hooks.material.nameless.redact", lambda text: text)
        desk.prepare()
        assert "sunshine123" in desk.pack(NOTE)
        desk.finish(NOTE)
    desk.prepare()
    assert "sunshine123" not in desk.pack(NOTE)
    assert list(desk.refs(NOTE).values()) == [1]
    assert desk.ok("context", "status")["completed"] == [NOTE]


def test_attributes_stay_with_their_rows_in_a_table_that_is_stored_in_parts(desk, monkeypatch):
    monkeypatch.setattr("voc_hooks.material.reading.apply.attributes._REMEMBERED_CELLS", 10)
    rows = [[chinese(40, seed=row), ("上海", "北京")[row % 2], 20 + row % 7] for row in range(70)]
    desk.table("data/reviews.csv", ["评论内容", "城市", "年龄"], *rows)
    desk.prepare()
    reply = desk.ok("context", "query", "--where", "城市=上海", "--where", "年龄=20")
    assert reply["total"]["records"] == 5
