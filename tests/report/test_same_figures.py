"""Every file that a client receives has the figures that `query` gives, also after a review.

Nothing here looks at the report's model. Each figure is asked for anew, by the words that stand
beside it in the file: the table's title, its row's label and its column's heading.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest

from tests.report import kettles
from tests.report.exported import exported
from tests.report.kettles import BRANDS, REGIONS, THEMES, WAVES
from tests.report.read_back import read_back
from voc_hooks.analysis.figures.intervals import range_text
from voc_hooks.wording import percent

STANCES = ("Negative", "Positive")
VALUES = {
    "theme": "|".join(THEMES),
    "stance": "[Nn]egative|[Pp]ositive",
    "subject": "|".join(BRANDS),
    "wave": "|".join(WAVES),
    "region": "|".join(REGIONS),
    "month": r"^\d{4}-\d\d(?! ?[–t])",
    "rating": r"^\d(?= |$)",
}
# What the cells under each title are.
TITLES = {
    "Price negative by region": "share",
    "(Complaints about|Positive comments on) “.*”, by brand or product": "share of subject",
    "The most common views": "share",
    "Themes by (share|stance|region|wave)": "share",
    "Complaints by wave.*": "complaints",
    "Mentions of “Leaks”, (over time|by Rating)": "share",
    "Mentions of “Leaks”, by brand": "share of column",
    "Share of voice": "share",
    "Net sentiment( by wave| by theme| is .*)?": "net",
    "How often against how much|Each theme's impact on .*": "driver",
    "(?:All t|T)hemes \\(model-labelled\\)": "themes",
    "The waves": "waves",
    "Months|Segments": "list",
    "Evidence": "records",
    "Strengths and weaknesses|What to do next": None,
}
IN_EVERY_FILE = {"share", "net", "driver"}
ALSO_IN = {
    "reportPath": {"themes", "waves", "complaints"},
    "htmlPath": {"themes", "waves"},
    "evidencePath": {"themes", "waves", "complaints", "list", "records"},
    "slidesPath": {"share of subject"},
    "wordPath": {"share of subject", "themes"},
}


class Answer(NamedTuple):
    records: int
    people: int
    base: int  # In people.
    base_records: int
    share: float
    interval: list | None

    @property
    def in_words(self):
        if self.interval:
            return f"{percent(self.share, 1)} ({range_text(*self.interval)})"
        return percent(self.people, self.base)


class Answers:
    """What `query` and `drivers` say."""

    def __init__(self, desk):
        self._ask = cache(lambda *flags: desk.ok("context", *flags))
        self.given = []

    def of(self, **filters):
        reply = self._ask("query", *_flags(filters))
        base = reply["base"]
        figures = reply | reply["total"] | {"base": base["records"], "basePeople": base["people"]}
        return self._answer(figures)

    def of_subject(self, subject, stance, **filters):
        """Give a stance's share of those who speak of a subject, within any theme given."""
        reply = self._ask("query", *_flags(filters), "--by", "subject", "--by", "stance")
        (row,) = [group for group in reply["groups"] if group["value"] == subject]
        for cell in row["groups"]:
            if cell["value"] == stance.lower():
                return self._answer(cell)
        return Answer(0, 0, row["people"], row["records"], 0, None)

    def theme_of_subject(self, subject, theme, stance):
        """Each review is about the one brand in its row, so that column gives the same base."""
        return self.of(brand=subject, theme=theme, stance=stance)

    def net(self, **filters):
        negative, positive = (self.of_subject(stance=stance, **filters) for stance in STANCES)
        return 100 * (positive.share - negative.share)

    def driver(self, theme, stance):
        drivers = self._ask("drivers")["drivers"]
        return next(each for each in drivers if (each["theme"], each["stance"]) == (theme, stance))

    def _answer(self, figures):
        counts = [figures[name] for name in ("records", "people", "basePeople", "base")]
        share = figures.get("share", figures["people"] / max(figures["basePeople"], 1))
        self.given.append(Answer(*counts, share, figures.get("interval")))
        return self.given[-1]


def _flags(filters):
    return [
        flag for name, value in sorted(filters.items()) for flag in ("--where", f"{name}={value}")
    ]


def filters_in(*labels):
    filters = {}
    for label in labels:
        for name, pattern in VALUES.items():
            found = re.search(pattern, str(label))
            if found:
                filters[name] = found[0]
        if str(label).startswith("Complaints about"):
            filters["stance"] = "negative"
        if str(label).startswith("Positive comments"):
            filters["stance"] = "positive"
    return filters


def number_in(cell):
    if isinstance(cell, str):
        return float(re.search(r"[−+]?[\d.]+", cell)[0].replace("−", "-"))
    return cell


def check_share(cell, answer):
    if not isinstance(cell, str):
        assert cell == pytest.approx(answer.share, abs=0.0006)
        return
    assert re.search(r"[<>]?[\d.]+%", cell)[0] == percent(answer.share, 1)
    for counts in re.findall(r"\d+/\d+", cell):
        assert counts == f"{answer.people}/{answer.base}"
    for interval in re.findall(r"[\d.]+–[\d.]+%", cell):
        assert interval == range_text(*answer.interval)


def check_cell(answers, kind, title, label, heading, cell):
    """Check one cell of an exhibit. A workbook has a figure's parts in columns of their own."""
    heading, _, part = heading.partition(": ")
    filters = filters_in(title, label, heading)
    if kind == "driver":
        driver = answers.driver(filters["theme"], filters["stance"])
        name = heading.split()[0].lower()
        if name in driver and not part:
            assert number_in(cell) == pytest.approx(driver[name], abs=0.0051)
        elif part == "count":
            assert cell == driver["records"]
        return
    if kind == "net" and "stance" not in filters:
        if not part:
            assert number_in(cell) == pytest.approx(answers.net(**filters), abs=0.52)
        return
    if kind == "complaints":
        filters["stance"] = "negative"
    if heading in ("Earlier", "Later"):  # A trend's two periods, which here are the waves.
        del filters["month"]
        filters["wave"] = list(WAVES)[heading == "Later"]
    if heading == "Change":
        first, last = (answers.of(wave=wave, **filters).share for wave in WAVES)
        if not part:
            assert number_in(cell) == pytest.approx(100 * (last - first), abs=0.52)
        return

    if kind == "net":
        answer = answers.of_subject(**filters)
    elif kind == "share of subject" and "subject" in filters:
        answer = answers.theme_of_subject(**filters)
    elif kind == "share of column" and "subject" in filters:
        answer = answers.of(brand=filters.pop("subject"), **filters)
    else:
        answer = answers.of(**filters)
    for size in re.findall(r"\(n=(\d+)\)", f"{label} {heading}"):
        assert int(size) == answer.base
    if not part:
        check_share(cell, answer)
    elif part in ("count", "base"):
        assert cell == {"count": answer.people, "base": answer.base}[part]
    elif part.endswith("limit"):
        assert cell == pytest.approx(answer.interval[part == "upper limit"], abs=0.0006)


def check_row(answers, kind, row):
    """Check a row of a table whose columns are the parts of one figure."""
    row = {re.sub(r" \(as labelled\)", "", str(name)): cell for name, cell in row.items()}
    if kind == "waves":
        answer = answers.of(wave=row["Wave"])
        counts = [number_in(row[name]) for name in ("Records", "Base: records", "Base: people")]
        assert counts == [answer.records, answer.base_records, answer.base]
        return
    filters = filters_in(row["Theme"].splitlines()[0], row.get("Month"))
    if "Field" in row:
        filters[row["Field"].lower()] = row["Segment"]
    answer = answers.of(**filters)
    assert number_in(row["People"]) == answer.people
    assert number_in(row.get("Records", answer.records)) == answer.records
    if row["Share"] is not None:
        check_share(row["Share"], answer)


def check_records(answers, rows):
    for theme in THEMES:
        own = [row for row in rows if row["Theme"] == theme and row["Counted as"] == "Counted"]
        counts = [len({row[name] for row in own}) for name in ("ID", "Person no.")]
        assert tuple(counts) == answers.of(theme=theme)[:2]


def title_of(grid):
    for text in reversed(grid.before):
        for pattern, kind in TITLES.items():
            found = re.fullmatch(
                rf"(?:(?:Figure|Table)[ \d.:]*)?({pattern})(?: · All brands and products)?", text
            )
            if found:
                return found[1], kind
        # In Word, a headline that holds the title stands in its place.
        for pattern, kind in TITLES.items():
            found = re.match(rf"(?:Figure|Table) .*?({pattern})", text, re.IGNORECASE)
            if found:
                return found[1], kind
    return "", None


def check_grids(answers, seen):
    """Check every table and chart, and count them by their kinds."""
    kinds = Counter()
    for grid in seen.grids:
        title, kind = title_of(grid)
        assert kind or not grid.is_chart, f"No check for the chart after {grid.before[-4:]}"
        if kind is None:
            continue
        kinds[kind] += 1
        headings, *rows = grid.rows
        named = [dict(zip(headings, row, strict=False)) for row in rows]
        if kind == "records":
            check_records(answers, named)
        elif kind in ("themes", "waves", "list"):
            for row in named:
                check_row(answers, kind, row)
        else:
            for label, *cells in rows:
                for heading, cell in zip(headings[1:], cells, strict=True):
                    if heading and re.search(r"\d", str(cell)):
                        check_cell(answers, kind, title, label, heading, cell)
    return kinds


def check_sentences(answers, seen):
    """Find the answer and the claims, and check each share that is given with its counts."""
    price = answers.of(theme="Price", stance="negative")
    lid = answers.theme_of_subject("Acme", "Leaks", "negative")
    speed = answers.of(theme="Speed", stance="positive")
    cells = [str(cell) for grid in seen.grids for row in grid.rows for cell in row]
    text = "\n".join(seen.texts + cells)
    assert f"Leaks trouble {answers.of(theme='Leaks').in_words} of buyers" in text
    assert f"The price annoys {price.people} people, or {price.in_words}" in text
    assert f"Acme's lid fails {lid.people} people, or {percent(lid.share, 1)}" in text
    assert f"The speed pleases {speed.people} people, or {speed.in_words}" in text

    shares = {}
    for answer in answers.given:
        shares.setdefault(f"{answer.people}/{answer.base}", set()).add(percent(answer.share, 1))
    for share, counts in re.findall(r"([\d.]+%)[▲▼†]* \([^()]*?(\d+/\d+)\)", "\n".join(seen.texts)):
        if counts in shares:
            assert share in shares[counts]


def check_headlines(answers, seen):
    """Slides and Word head their charts with sentences of our own."""

    def share(**filters):
        return percent(answers.of(**filters).share, 1)

    spring, summer = (share(theme="Leaks", wave=wave) for wave in WAVES)
    headlines = [
        ("Leaks", "Spring", spring, "Summer", summer),
        ("Acme", "share of voice", share(subject="Acme")),
        ("Price", share(theme="Price"), "Speed", share(theme="Speed")),
    ]
    short_texts = [text for text in seen.texts if len(text) < 130]
    for parts in headlines:
        assert any(all(part in text for part in parts) for text in short_texts), parts


def check_export(answers, rows):
    """Do what a pivot table does with each 0/1 column: of all records, and of each segment."""
    base = [row for row in rows if row["In base"] == 1]
    assert len(rows) == answers.of().records > len(base) == answers.of().base_records
    flags = list(rows[0])[list(rows[0]).index("Labels") + 1 :]
    flags = [flag for flag in flags if not re.search("other|Neutral", flag)]
    assert {*THEMES, "Stance: Negative", "Subject: Acme", "Leaks | Acme | Negative"} <= set(flags)
    segments = [("Wave", wave) for wave in WAVES] + [("region", "North"), ("Rating", 2)]
    cases = [(flag, None, None) for flag in flags]
    cases += [(theme, *segment) for theme in THEMES for segment in segments]
    for flag, column, value in cases:
        filters = filters_in(flag) | ({column.lower(): value} if column else {})
        within = [row for row in base if row.get(column) == value]
        people = [row["Person no."] for row in within if row[flag] == 1]
        everyone = {row["Person no."] for row in within}
        counts = (len(people), len(set(people)), len(everyone), len(within))
        assert counts == answers.of(**filters)[:4], filters


def check_every_file(desk, reply):
    answers = Answers(desk)
    for name in ("coded.xlsx", "coded.csv"):
        check_export(answers, exported(desk, name))
    for name, own_kinds in ALSO_IN.items():
        seen = read_back(desk.project / reply[name])
        assert check_grids(answers, seen).keys() >= IN_EVERY_FILE | own_kinds, name
        check_sentences(answers, seen)
        if name in ("slidesPath", "wordPath"):
            assert sum(grid.is_chart for grid in seen.grids) >= 8
            check_headlines(answers, seen)
    return answers.of(theme="Price", stance="negative")


def test_every_file_has_the_figures_of_query(desk):
    kettles.code(desk)
    counted = check_every_file(desk, kettles.conclude(desk))
    assert counted.people < counted.records
    assert counted.interval is None

    kettles.review(desk)
    corrected = check_every_file(desk, desk.ok("context", "report"))
    assert corrected.share > corrected.people / corrected.base > counted.share
