"""Deliveries of reviews whose true figures are known, for the tests of waves."""

import json
import re

from tests.analysis.coding import label_all, set_codebook

HEADER = ("review_id", "user_id", "content", "date", "region")
CODEBOOK = "P|Price|What it costs\nS|Smell|How it smells"
RULES = {"dear": "P-", "cheap": "P+", "stinks": "S-"}


def reviews(month, size=200, dear=14, stinks=20, leaks=0, region="North"):
    """So many say that it is dear, the next that it stinks, and the next that it leaks."""
    words = ["dear"] * dear + ["stinks"] * stinks + ["leaks"] * leaks
    words += ["arrived"] * (size - len(words))
    return [
        (
            f"review-{month:02}-{number:04}",
            f"user-{month}-{number}",
            f"Bottle {month}x{number} {word}",
            f"2026-{month:02}-{1 + number % 28:02}",
            region,
        )
        for number, word in enumerate(words)
    ]


def deliver(desk, name, rows, header=HEADER):
    desk.table(f"data/{name}", header, *rows)


def code(desk, rules=RULES):
    label_all(desk, rules, rest="other")


def conclude(desk, answer="It is the price."):
    given = json.dumps({"answer": answer})
    return desk.ok("context", "report", "--conclusions", "-", stdin=given)


def first_wave(desk, *flags, rows=None, name="Reviews"):
    deliver(desk, "may.csv", rows or reviews(5))
    desk.prepare(*flags, name=name)
    set_codebook(desk, CODEBOOK)
    code(desk)
    conclude(desk)


def markdown(desk):
    return desk.text(desk.ok("context", "report")["reportPath"])


def wave_section(desk):
    return markdown(desk).partition("## What changed between waves\n")[2].partition("\n## ")[0]


def cells(section, theme):
    """The cells of a theme's first row."""
    section = section.replace("\\", "")
    return re.search(rf"^\| {theme} \| (.*) \|$", section, re.MULTILINE)[1].split(" | ")
