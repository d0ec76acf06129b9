"""What is learned from the requests that a gateway refuses."""

import json
import os
from unittest.mock import Mock

import pytest
from PIL import Image

from tests.desk import HANDOFF, SHARED, STATE, chinese, needs_shared
from voc_hooks.budget.api_errors import ApiError
from voc_hooks.budget.error_wording import stated_bytes
from voc_hooks.material.ingest import ocr

NONSENSE = "400 E1042 the teapot is displeased"
ERRORS = SHARED / "host/errors.jsonl"
ROWS = (
    [json.loads(line) for line in ERRORS.read_text(encoding="utf-8").splitlines()]
    if ERRORS.exists()
    else []
)


def grown(desk, name="one", tokens=80_000):
    session = desk.session(name)
    session.prompt("总结这些文件")
    session.answer(17_000)
    session.shell("ls")
    session.answer(tokens)
    return session


def look(session, name, kilobytes):
    """Read a picture of this size. Returns the refusal, if any."""
    session.desk.image(name)
    with (session.desk.project / name).open("ab") as file:
        file.write(os.urandom(kilobytes * 1000))
    return session.use(
        "Read", {"type": "image", "file": {}}, file_path=str(session.desk.project / name)
    ).refusal


def fresh_budget(desk):
    session = desk.session("later")
    session.shell("ls")
    return session.budget()


@needs_shared
def test_there_are_real_errors_to_judge():
    assert len(ROWS) > 40


@needs_shared
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:40])
def test_every_real_error_is_judged_right(desk, row):
    session = grown(desk)
    session.fail(f"{row['status'] or ''} {row['text']}")
    session.hook("SessionEnd")
    figures = fresh_budget(desk)
    learned = figures["limitTokens"] if figures["limitSource"] == "learned" else None
    assert learned == ((row["limit"] or 80_000) if row["overflow"] else None)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("400 当前模型不支持图片输入", "no_images"),
        ("400 image_url is only supported by certain models", "no_images"),
        ("400 Unsupported image format", "unknown_error"),
        ("400 Content Exists Risk", "content_filter"),
        ("400 系统检测到输入或生成内容可能包含不安全或敏感内容", "content_filter"),
        ("451 no", "content_filter"),
        ("413 no", "too_many_bytes"),
        ("400 Your credit balance is too low", "outage"),
        ("401 invalid x-api-key", "outage"),
        ("403 no", "outage"),
        ("503 no", "outage"),
        ("Connection error.", "outage"),
    ],
)
def test_the_cause_that_an_error_names(error, cause):
    assert ApiError(f"API Error: {error}").cause == cause


@pytest.mark.parametrize(
    ("error", "size"),
    [
        ("Exceeded limit on max bytes to request body : 6291456", 6_291_456),
        ("total message size 5943865 exceeds limit 2097152", 2_097_152),
        ("request body over 4.5 MB", 4_500_000),
        ("Request too large (max 32MB)", None),
    ],
)
def test_the_cap_that_an_error_states(error, size):
    assert stated_bytes(error) == size


def test_an_error_in_unknown_words_is_an_overflow_once_it_repeats(desk):
    session = grown(desk)
    session.hook("StopFailure", error="unknown", last_assistant_message=f"API Error: {NONSENSE}")
    session.fail(NONSENSE)  # The same error, now in the transcript.
    assert "/clear" in session.prompt().user and "总结这些文件" in desk.text(HANDOFF)
    assert session.budget()["limitSource"] == "assumed"
    session.fail(NONSENSE)
    assert "超出了模型的上限" in session.prompt().user
    assert fresh_budget(desk)["limitTokens"] == 80_000


@pytest.mark.parametrize(
    "why", ["it went through after all", "it was small", "larger ones go through", "a 502"]
)
def test_errors_in_unknown_words_that_teach_nothing(desk, why):
    if why == "larger ones go through":
        grown(desk, "other", 150_000).shell("ls")
    session = grown(desk, tokens=22_000 if why == "it was small" else 80_000)
    for step in (1, 2):
        session.fail("502 teapot" if why == "a 502" else NONSENSE)
        session.prompt()
        if why == "it went through after all":
            session.answer(80_000 + step)
    session.hook("SessionEnd")
    assert fresh_budget(desk)["limitSource"] == "assumed"


@pytest.mark.parametrize("told_by", ["transcript", "StopFailure"])
@pytest.mark.parametrize(("times", "source"), [(1, "assumed"), (2, "learned")])
def test_a_413_with_nothing_attached_is_an_overflow_only_once_it_repeats(
    desk, told_by, times, source
):
    session = grown(desk)
    for _ in range(times):
        session.prompt()
        if told_by == "transcript":
            session.fail("413 teapot")
        else:  # The status is not in the line that is kept as the error's words.
            session.hook(
                "StopFailure",
                error_details="teapot",
                last_assistant_message="API Error: 413 teapot",
            )
    session.hook("SessionEnd")
    assert fresh_budget(desk)["limitSource"] == source


@pytest.mark.parametrize("error", ["400 context length exceeded: the limit is 8192", NONSENSE])
def test_an_error_before_anything_is_read_teaches_nothing(desk, error):
    session = desk.session()
    session.fields = {}
    for _ in range(2):
        session.prompt("你好")
        session.fail(error)
    assert "CLAUDE_CODE_MAX_OUTPUT_TOKENS" in session.prompt().user
    assert fresh_budget(desk)["limitSource"] == "assumed"


def test_a_cap_on_bytes_is_learned_and_its_level_says_so(desk):
    session = grown(desk, tokens=18_000)
    assert not any(look(session, f"{number}.png", 425) for number in range(16))
    session.fail("400 Exceeded limit on max bytes to request body : 6291456")
    assert "6.3 MB" in session.prompt().user
    later = grown(desk, "two", 18_000)
    refusals = [look(later, f"{number}.png", 425) for number in range(16)]
    assert refusals.count(None) == 10 and "6.3 MB" in refusals[-1]
    figures = later.budget()
    assert (figures["levelMeasure"], figures["limitSource"]) == (
        "bytes",
        "assumed",
    ) and "MB" in figures["message"]
    assert desk.ok("budget", "--forget")["limitBytes"] == 32_000_000


def test_the_compaction_that_follows_a_413_teaches_no_limit(desk):
    session = grown(desk, tokens=90_000)
    look(session, "a.png", 3_000)
    session.hook("PreCompact", trigger="auto")
    session.hook("StopFailure", error="invalid_request", error_details="request_too_large: 413 no")
    figures = fresh_budget(desk)
    assert figures["limitSource"] == "assumed" and figures["limitBytes"] < 4_000_000
    assert "doctor" not in session.prompt().user


def test_hidden_overflows_are_told_once_with_the_step_that_ends_them(desk):
    told = []
    for name in ("one", "two"):
        session = grown(desk, name, 94_000)
        session.hook("PreCompact", trigger="auto")
        told.append("doctor --fix" in session.hook("SessionStart", source="compact").user)
    assert told == [True, False]


def test_a_model_that_takes_no_images_is_learned_for_that_model_and_told_once(desk):
    session = grown(desk, tokens=18_000)
    look(session, "a.png", 50)
    session.fail("400 this model does not support image input")
    heard = session.prompt().user
    assert "takes no images" in heard and "/clear" in heard
    later = desk.session("two")
    assert not later.prompt().user
    assert "no images" in look(later, "a.png", 50)
    desk.set(VOC_IMAGES="on")
    assert not look(later, "a.png", 50)
    desk.set(VOC_IMAGES="")
    later.fields["model"] = "another"
    assert not look(later, "b.png", 50)


def test_one_bad_picture_does_not_blind_a_model_that_has_seen_others(desk):
    session = grown(desk, tokens=18_000)
    look(session, "a.png", 50)
    session.answer(19_000)
    look(session, "b.png", 40)
    for _ in range(2):
        session.fail("400 Could not process image")
        session.prompt()
    assert fresh_budget(desk)["takesImages"]


@pytest.mark.parametrize("has_ocr", [False, True])
def test_with_no_images_a_unit_is_finished_from_its_words(desk, monkeypatch, has_ocr):
    monkeypatch.setattr(ocr, "is_installed", lambda: has_ocr)
    monkeypatch.setattr(ocr, "recognise", lambda path: ["图里写着太贵了"])
    desk.write("data/XHS-001_1/a.txt", chinese(200))
    desk.image("data/XHS-001_1/a, b.png")
    desk.prepare()
    desk.set(VOC_IMAGES="off")
    session = desk.session()
    session.next()
    page = session.run("context", "read")["data"]
    assert (
        not page["images"]
        and "a, b.png" not in page["text"]
        and ("太贵了" in page["text"]) == has_ocr
    )
    assert "error" not in session.run(
        "context", "checkpoint", "--unit", "XHS-001_1", "--summary", "-", stdin="Done."
    )
    assert desk.json(STATE)["reportGaps"][0]["cause"] == "no_images"
    assert "were not seen" in desk.text(desk.ok("context", "report")["reportPath"])


def test_a_picture_that_was_read_and_refused_is_not_asked_for_again_and_counts_as_unseen(desk):
    desk.write("data/XHS-001_1/a.txt", chinese(200))
    desk.image("data/XHS-001_1/a.png")
    desk.prepare()
    session = grown(desk, tokens=18_000)
    session.next()
    session.run("context", "read")
    session.use(
        "Read", {"type": "image", "file": {}}, file_path=str(desk.project / "data/XHS-001_1/a.png")
    )
    session.fail("400 this model does not support image input")
    session.hook("SessionEnd")
    later = grown(desk, "two", 18_000)
    assert "a.png" not in later.run("context", "next")["assistantMessage"]
    later.finish("XHS-001_1")
    assert desk.json(STATE)["reportGaps"][0]["images"] == ["data/XHS-001_1/a.png"]


def test_ocr_that_does_not_load_stops_neither_a_read_nor_a_save(desk, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(ocr, "_engine", Mock(side_effect=ImportError("libGL.so.1")))
    desk.write("data/XHS-001_1/a.txt", chinese(200))
    desk.image("data/XHS-001_1/a.png")
    desk.prepare()
    desk.set(VOC_IMAGES="off")
    session = desk.session()
    session.next()
    assert session.run("context", "read")["data"]["records"]
    assert "error" in session.run("context", "ocr")
    summary = "## Evidence\n> too salty (picture 1)"
    assert "error" not in session.run(
        "context", "checkpoint", "--unit", "XHS-001_1", "--summary", "-", stdin=summary
    )
    assert "unchecked" in desk.text(desk.json(STATE)["summaries"]["XHS-001_1"])


def test_a_picture_over_the_cap_is_read_as_a_lighter_copy_and_a_saved_one_is_not_listed_again(desk):
    Image.effect_noise((1500, 1500), 60).save(desk.write("data/XHS-001_1/big.png"))
    desk.image("data/XHS-001_1/small.png")
    desk.prepare()
    first = grown(desk, "first")
    first.fail("400 request body over 1 MB")
    first.prompt()
    session = desk.session("two")
    session.next()
    copy, small = session.run("context", "read")["data"]["images"]
    assert (desk.project / copy).stat().st_size <= 150_000 and small.endswith("small.png")
    assert "lighter copy" in session.read("data/XHS-001_1/big.png").refusal
    assert not session.use(
        "Read", {"type": "image", "file": {}}, file_path=str(desk.project / copy)
    ).refusal
    session.finish("XHS-001_1", "--status", "in_progress")
    assert session.run("context", "read")["data"]["images"] == [small]
