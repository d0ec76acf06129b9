"""A task that one worker codes has no draft, so that worker makes up themes and subjects."""

import json

import pytest

from tests.analysis.coding import sizes, texts_of
from tests.hooks.test_workers import Worker

BRANDS = ["Aurel"] * 3 + ["Kestro"] * 2 + ["1MORE"] * 4
CODEBOOK = "bat|Battery|How long it lasts\nfit|Fit|Comfort\n@Aurel|own\n@Kestro\n@1MORE|万魔"
INVITATION = "several brands or shops"


def deliver(desk, name):
    story = "I wear them on the train and at my desk, and I charge them every single night. " * 3
    rows = [[f"My {brand} buds died on {name} {day}. {story}"] for day, brand in enumerate(BRANDS)]
    desk.table(f"data/{name}.csv", ("content",), *rows, [f"They arrived in {name}"])
    desk.prepare(name="Buds")
    desk.session().run("context", "auto", "on")
    worker = Worker(desk, name)
    return worker, worker.call("next_unit", read=True)


def code(desk, worker, taken, codebook, label="bat-@{brand}fit+@{brand}"):
    unit = taken.data["unitId"]
    lines = [codebook]
    for ref, text in texts_of(desk, unit).items():
        lines += [f"{ref}{label.format(brand=brand)}" for brand in set(BRANDS) if brand in text]
    labels = "\n".join([*lines, "rest other"])
    reply = worker.call("checkpoint", unitId=unit, summary="They die.", labels=labels, next=True)
    assert not reply.error_code, reply.message
    return reply


def conclude(desk):
    return desk.ok("context", "report", "--conclusions", "-", stdin=json.dumps({"answer": "Bad."}))


@pytest.fixture
def second_wave(desk, monkeypatch):
    code(desk, *deliver(desk, "may"), CODEBOOK)
    conclude(desk)
    monkeypatch.setenv("VOC_WORKER_TOKENS", "1000")  # Either wave fits, and both do not.
    return deliver(desk, "june")


def test_one_reading_gives_the_brands_and_the_clients_own(desk):
    worker, taken = deliver(desk, "may")
    assert INVITATION in taken.message
    code(desk, worker, taken, CODEBOOK)
    assert desk.ok("context", "status")["nextUnitId"] is None
    assert sizes(desk, "subject", "--theme", "Battery") == {"Aurel": 3, "Kestro": 2, "1MORE": 4}
    subjects = desk.ok("context", "codebook")["subjects"]
    assert [each["subject"] for each in subjects if each["own"]] == ["Aurel"]
    assert "1MORE" in desk.text(conclude(desk)["reportPath"]).replace("My 1MORE", "")


def test_brands_do_not_begin_in_a_later_wave(desk):
    code(desk, *deliver(desk, "may"), "bat|Battery|How long it lasts", label="bat-")
    conclude(desk)
    _, taken = deliver(desk, "june")
    assert INVITATION not in taken.message


def test_the_refusal_of_a_subject_gives_calls_that_work(desk):
    code(desk, *deliver(desk, "may"), "bat|Battery|How long it lasts", label="bat-")
    refused = desk.run("context", "query", "--where", "subject=Aurel")
    assert refused["error"]["code"] == "no_subjects"
    assert 'recode with themes ["subjects"]' in refused["assistantMessage"]
    desk.ok("context", "codebook", "--subjects", "-", stdin="Aurel|own\nKestro")
    assert "error" not in desk.run("context", "recode", "subjects")


def test_a_wave_that_adds_nothing_has_no_merge(desk, second_wave):
    code(desk, *second_wave, "")
    assert desk.ok("context", "status")["nextUnitId"] is None


def test_a_waves_merge_leaves_what_was_reported(desk, second_wave):
    code(desk, *second_wave, "pow|Power|Charge\n@Nimbo", label="pow-@{brand}")
    worker = Worker(desk, "merger")
    merge = worker.call("next_unit", read=True)
    assert "pow|Power (9)" in merge.page and "@Nimbo" in merge.page
    assert "Battery" not in merge.page and "Kestro (" not in merge.page
    labels = "pow fit -> bat\n@Kestro -> @Aurel"
    assert not worker.call("checkpoint", unitId="merge-1", labels=labels).error_code
    assert sizes(desk, "theme") == {"Battery": 18, "Fit": 9, "other": 2}
    assert sizes(desk, "subject")["Kestro"] == 4
