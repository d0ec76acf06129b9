"""The findings at the top of the report: each a claim with its size, a quote and an action."""

from dataclasses import dataclass, field
from heapq import nlargest

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.corpus import Citation, ReadUnit
from voc_hooks.report.basis.totals import EVERY_RECORD, Tally
from voc_hooks.report.conclusions.prose import ShownFinding
from voc_hooks.report.model.cited_tables import cited_exhibit
from voc_hooks.report.model.claimed_figures import leading_figure
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.driver_sentences import effect_of_finding
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.exhibit import Exhibit, ExhibitRow
from voc_hooks.report.model.finding_charts import FindingCharts
from voc_hooks.report.model.themes import ThemeSize, cautions_of, size_of, stances_of
from voc_hooks.schema.conclusions import Conclusion
from voc_hooks.store.records import Selection

_MOST_THEMES = 8
_MOST_UNITS = 5
_QUOTE_LENGTH = 110
_COUNTER_QUOTE_LENGTH = 60
_BRIEF_LENGTH = 160
_OPPOSITES = {
    "positive": ("negative",),
    "negative": ("positive",),
    "mixed": ("negative", "positive"),
}


@dataclass(frozen=True)
class UnitSize:
    """The size of a finding that stands on one unit's summary, since nothing was coded."""

    records: int
    selection: Selection


@dataclass(frozen=True)
class KeyFinding:
    theme: str
    group: str
    stance: str
    subject: str
    segment: str  # Its filter in words, where it has one. All its figures are within that.
    claim: str
    size: ThemeSize | UnitSize
    stances: dict[str, Figure]  # Of the whole theme.
    quote: ShownQuote | None
    objection: str  # What the model says speaks against it.
    opposed: dict[str, Figure]  # The opposite stances that somebody holds.
    counter_quote: ShownQuote | None
    cautions: list[str]
    action: str
    about: str = ""  # Its subject and its second theme, in words. They do not narrow its base.
    exhibit: Exhibit | None = None  # The table that the model placed under it.
    of_subject: Figure | None = None  # Its share of those who speak of its subject.
    cautions_on_likes: list[str] = field(default_factory=list)  # They are among `cautions`.
    # These are for the slides and the Word file, where a finding has one base.
    leads_with_subject: bool = False  # Whether `of_subject` takes the place of its size.
    chart: Exhibit | None = None  # What best proves it. What its claim is about stands out there.
    effect: str = ""  # How those who hold it score, in a sentence.
    part: ExhibitRow | None = None  # The bar that stands out, where that is a part of the finding.
    table_apart: Exhibit | None = None  # The model's table, where that cannot be its chart.

    @property
    def can_be_opposed(self) -> bool:
        """A question, a request or a mere mention has no opposite side."""
        return self.stance in _OPPOSITES


def key_findings(
    contents: Contents, given: list[Conclusion], charts: FindingCharts
) -> list[KeyFinding]:
    """Give the model's findings, in its order. Without any, themes or else units stand in."""
    written = [contents.prose.finding(conclusion) for conclusion in given]
    quoted: set[str] = set()
    findings = [
        _finding(contents, shown, quoted, charts, conclusion.quote)
        for shown, conclusion in zip(written, given, strict=True)
        if shown
    ]
    if not findings:
        largest = contents.totals.themes[:_MOST_THEMES]
        findings = [
            _finding(contents, _in_stock_words(contents, theme), quoted, charts)
            for theme in largest
        ]
    if not findings:
        summarised = [unit for unit in contents.totals.units if unit.summary]
        units = nlargest(_MOST_UNITS, summarised, key=lambda unit: unit.voices)
        findings = [_unit_finding(contents, unit) for unit in units]
    return findings


def _in_stock_words(contents: Contents, theme: Tally) -> ShownFinding:
    stance = theme.leading_stance
    claim = contents.words.say(f"claim_{stance}", theme=contents.prose.name(theme.name))
    return ShownFinding(theme=theme, stance=stance, segment="", claim=claim, against="", action="")


def _finding(
    contents: Contents,
    shown: ShownFinding,
    quoted: set[str],
    charts: FindingCharts,
    quote: str | None = None,
) -> KeyFinding:
    """Put figures and quotes to a finding's words. Its size is the people who hold its stance.

    `quoted` has the texts that earlier findings quote, and this one's is added to it.
    """
    say = contents.words.say
    theme = shown.theme
    name = contents.prose.name(theme.name)
    # A claim may have lost all its sentences since it was saved.
    heading = say("page.with_stance", theme=name, stance=say(f"stance_{shown.stance}"))
    stances = stances_of(contents, theme)
    opposites = _OPPOSITES.get(shown.stance, ())
    supporting = contents.quotes.of_finding(theme, shown.stance, quote, quoted)
    quoted.update(citation.whole_text for citation in supporting)
    opposing: list[Citation] = []
    for stance in opposites:
        opposing += contents.quotes.of_theme(theme, 1, stance)
    cautions = cautions_of(contents, theme, shown.stance)
    flags = contents.flags.of(theme.holding(shown.stance))
    if shown.is_of_every_subject:
        cautions.insert(0, say("brands.all_together"))
    of_subject = _within_subject(contents, theme.holding(shown.stance))
    exhibit = cited_exhibit(contents, shown.table) if shown.table else None
    size = size_of(contents, theme.holding(shown.stance))
    lead = leading_figure(shown.claim, size.figure, of_subject)
    exhibits = charts.of(shown, lead)
    return KeyFinding(
        theme=name,
        group=contents.prose.name(theme.group),
        stance=shown.stance,
        subject=shown.subject,
        segment=shown.segment,
        claim=shown.claim or heading,
        size=size,
        stances=stances,
        quote=contents.evidence.first_quote(supporting, _QUOTE_LENGTH),
        objection=shown.against,
        opposed={stance: stances[stance] for stance in opposites if stance in stances},
        counter_quote=contents.evidence.first_quote(opposing, _COUNTER_QUOTE_LENGTH),
        cautions=cautions,
        cautions_on_likes=[
            contents.words.flag(each) for each in flags if each.kind == "one_comment"
        ],
        action=shown.action or say(f"action_{shown.stance}"),
        about=shown.about,
        of_subject=of_subject,
        exhibit=exhibit,
        leads_with_subject=lead is of_subject,
        chart=exhibits.chart,
        effect=effect_of_finding(contents, size.figure.selection),
        part=exhibits.part,
        table_apart=exhibits.table_apart,
    )


def _within_subject(contents: Contents, theme: Tally) -> Figure | None:
    """Size a finding about a subject among those who speak of that subject."""
    subjects = [each for each in theme.segment.conditions if each.field == "subject"]
    if not subjects or any(each.is_negated or each.is_lacking for each in subjects):
        return None
    counter = contents.shares.counter
    whole = Selection((*theme.segment.segment().conditions, *subjects), is_base=True)
    return counter.part_of(theme.selection, theme.count, whole, counter.count(whole))


def _unit_finding(contents: Contents, unit: ReadUnit) -> KeyFinding:
    """Let a unit's summary speak for itself, where there are no themes to count."""
    name = contents.words.name(unit)
    ideas = contents.prose.lines(unit, "topics", _BRIEF_LENGTH)
    return KeyFinding(
        theme=name,
        group="",
        stance="neutral",
        subject="",
        segment="",
        claim=contents.prose.brief(unit, _BRIEF_LENGTH) or name,
        size=UnitSize(unit.voices, EVERY_RECORD.where("unit", unit.id)),
        stances={},
        quote=contents.evidence.first_quote(unit.citations, _QUOTE_LENGTH),
        objection="",
        opposed={},
        counter_quote=None,
        cautions=[],
        action=ideas[0] if ideas else contents.words.say("action_uncoded"),
    )
