"""A report on two monthly files of reviews of two brands, which are neither notes nor segments."""

import re

from tests.analysis.coding import set_codebook, texts_of
from tests.report.conftest import checkpoint
from tests.report.waves import CODEBOOK, conclude, deliver, markdown, reviews

COMMON = "It came on the day that they had promised, and it is cheap"


def code_brands(desk):
    unit = desk.ok("context", "next")["unitId"]
    findings = []
    for ref, text in texts_of(desk, unit).items():
        theme = "Smell" if "stinks" in text else "Price"
        stance = "negative" if "dear" in text or "stinks" in text else "positive"
        subject = "Bolt" if "stinks" in text else "Acme"
        findings.append({"theme": theme, "stance": stance, "subject": subject, "refs": [ref]})
    assert "error" not in checkpoint(desk, unit, "Read.", findings)


def test_a_rise_between_waves_is_named_once_and_with_no_false_caution(desk):
    for month, size, stinks in ((5, 100, 4), (6, 40, 24)):
        rows = reviews(month, size, dear=8, stinks=stinks)
        rows.append((f"review-{month}", f"other-{month}", COMMON, f"2026-0{month}-03", "North"))
        deliver(desk, f"month-{month}.csv", rows)
        desk.prepare(name="Reviews")
        if month == 5:
            set_codebook(desk, CODEBOOK)
        code_brands(desk)
        conclude(desk)

    report = markdown(desk).replace("\\", "")
    assert "“Smell” went from 4% to 59%" in report
    for words in ("is rising", "where File is", "planted", "Mostly from one"):
        assert words not in report
    by_wave = report.partition("Net sentiment by wave")[2]
    assert re.search(r"Acme \| \+84 \(n=97\) \| \+6† \(n=17\)", by_wave)
