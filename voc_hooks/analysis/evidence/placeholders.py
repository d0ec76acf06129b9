"""Read and write placeholders, by which a model's words cite a query.

    {Price.negative.share; region=Shanghai; month=2026-01..2026-03; text=refund}

The theme, the stance and the filters are those of `query`, and only the measure is required. With
no theme, a placeholder speaks of the finding that it stands in. `all` stands for any theme.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.wording import clip

ALL = "all"
EFFECTS = ("effect", "impact")  # Of a theme and stance on an outcome: see analysis/drivers.
EVERY_SUBJECT = "subject=*"  # It filters nothing, and says that this is meant.
SHARES = (
    "share",
    "shareOfRecords",
    "shareOfTheme",
    "shareOfSubject",
    "shareOfAnswers",
    "shareOfVoice",
    "netSentiment",
)
BASES = ("basePeople", "base", "total")
MEASURES = ("people", "records", "likes", "units", *BASES, *SHARES)
BRACES = re.compile(r"\{\{[^{}]+\}\}|\{[^{}]+\}")  # A model sometimes doubles them.

_WORDS = "text"  # The field of a filter that looks for words.
_PARTS = re.compile(
    rf"""(?: (?P<theme>.+?)\. )??
         (?: (?P<stance>{"|".join(STANCES)})\. )?
         (?P<measure>{"|".join((*MEASURES, *EFFECTS, *STANCES))})
         (?: \s*(?:[;；,，|]|\swhere\s)\s* (?P<filters>.*) )?""",
    re.VERBOSE,
)
# A value may hold a comma or a semicolon, so one ends a filter only where another follows.
_FILTER = re.compile(r"([^=＝]+[=＝].*?)(?:\s*[;；,，]\s*(?=[^=＝;；]+[=＝])|[;；\s]*$)")


@dataclass(frozen=True)
class Placeholder:
    measure: str
    theme: str | None = None
    stance: str | None = None
    filters: tuple[str, ...] = ()  # Each is `FIELD=VALUE`.

    def __str__(self) -> str:
        name = ".".join(filter(None, (self.theme, self.stance, self.measure)))
        return "{" + "; ".join((name, *self.filters)) + "}"

    def query(self, finding: Query | None) -> Query:
        """Make the query that it cites, in a finding or, with None, anywhere else."""
        if self.theme and self.theme != ALL:
            asked = Query(theme=self.theme)
        elif finding is None or self.theme == ALL or "theme" in map(_field_of, self.filters):
            asked = Query()
        else:
            asked = finding
        if self.stance:
            asked = replace(asked, stance=self.stance)
        return narrowed(asked, self.filters)


def parse(written: str) -> Placeholder:
    """Read a placeholder with its braces."""
    match = _PARTS.fullmatch(written.strip("{} "))
    if match is None:
        raise VocError(
            "sources.unknown_figure", figure=clip(written, 80), known=", ".join(MEASURES)
        )
    given = match["filters"] or ""
    filters = tuple(each.strip() for each in _FILTER.findall(given))
    if given and not filters:
        raise VocError("query.bad_where", where=clip(given, 60))
    if match["measure"] in STANCES:  # `{Price.negative}` is that stance's records.
        return Placeholder("records", match["theme"], match["measure"], filters)
    return Placeholder(match["measure"], match["theme"], match["stance"], filters)


def citing(asked: Query, *, is_share: bool) -> Placeholder:
    """Make the placeholder that gives a query's figure, wherever it stands."""
    theme = asked.theme or ALL
    filters = [*asked.where, *(f"{_WORDS}={text}" for text in asked.texts)]
    measure = "share" if is_share else "people"
    return Placeholder(measure, theme, asked.stance, tuple(filters))


def narrowed(asked: Query, filters: Iterable[str]) -> Query:
    """Add filters to a query. One takes the place of what the query said of the same field."""
    own = list(filters)
    fields = {_field_of(each) for each in own}
    fields |= {field.rstrip("!！") for field in fields}
    if means_every_subject(own):
        fields.add("@subject")
    where = [each for each in asked.where if _field_of(each).rstrip("!！") not in fields]
    if "stance!" in fields:
        asked = replace(asked, stance=None)
    texts = []
    for each in own:
        if means_every_subject([each]):
            continue
        value = each.replace("＝", "=", 1).partition("=")[2].strip()
        if _field_of(each) == _WORDS:
            texts.append(value)
        elif _field_of(each) == "stance":
            asked = replace(asked, stance=value)
        elif _field_of(each) == "theme" and value and not asked.theme:
            asked = replace(asked, theme=value)
        else:
            where.append(each)
    return replace(asked, where=tuple(where), texts=tuple(texts or asked.texts))


def means_every_subject(filters: Iterable[str]) -> bool:
    written = ("".join(each.split()).replace("＝", "=").lstrip("@").casefold() for each in filters)
    return EVERY_SUBJECT in written


def _field_of(condition: str) -> str:
    return re.split("[=＝]", condition)[0].strip().casefold()
