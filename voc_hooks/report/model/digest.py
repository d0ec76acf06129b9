"""What the model writes the conclusions from: every theme, and a bounded amount of the rest.

Where the labels cover the task, they say what it holds, and only the largest units' briefs are
added. Otherwise the briefs are all there is. Where those do not fit, the model sums them up a stage
at a time, and then sums up those sums. A stage is known by its text, so what was saved for it lasts
across sessions, for as long as that text stays the same.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.fitting import lines_within
from voc_hooks.material.digests import digest
from voc_hooks.report.basis import facet_lines
from voc_hooks.report.basis.quotes import QuotedWords
from voc_hooks.report.basis.shortening import shortened
from voc_hooks.report.basis.totals import GrandTotals, Tally
from voc_hooks.report.model.brands import Brand
from voc_hooks.report.model.changes import WaveComparison, compare_waves
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.differences import Segment, Trend
from voc_hooks.report.model.drivers import driver_lines
from voc_hooks.report.model.sample import ShownBurst, largest_bursts
from voc_hooks.schema.conclusions import Conclusion
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

STAGE_SUMMARY_TOKENS = 700
QUOTE_WIDTH = 36  # Widths are in Chinese characters.

_NOTES_TOKENS = 400
_TAUGHT_NAMES_ROOM = 300
_LARGEST_UNITS = 12
_LARGEST_UNITS_TOKENS = 600
_LARGEST_UNIT_WIDTH = 70
_BRIEFS_TOKENS = 3_600
_BRIEF_LENGTHS = (600, 400, 250, 160, 100, 60)
_STAGE_TOKENS = 5_600
_STAGE_BRIEF_LENGTH = 160
_DETAILED_THEMES = 100
_QUOTED_STANCES = 2
# A stance with less than this share of the leading stance's people gets no quote.
_LEAST_MINORITY = 0.2


@dataclass(frozen=True)
class Stage:
    number: int
    count: int  # As far as it is known: summing up the sums may add a few.
    text: str

    @property
    def key(self) -> str:
        return digest(self.text)


@dataclass(frozen=True)
class DigestQuote:
    stance: str
    words: QuotedWords
    is_guess: bool = False  # It only seems to be about the theme, and the model must judge.
    subject: str = ""  # The one that it holds this stance of.


@dataclass(frozen=True)
class DigestTheme:
    name: str  # As the model must write it.
    people: int
    people_by_stance: dict[str, int]  # The largest first.
    figure: Figure


@dataclass(frozen=True)
class DigestDetail:
    definition: str
    flags: list[str]  # The kinds of `Flag`.
    cautions: list[str]
    quotes: list[DigestQuote]


@dataclass(frozen=True)
class DigestOverview:
    totals: GrandTotals
    is_by_record: bool
    planted: int
    thin: int
    themes: list[DigestTheme]
    # The details of `themes`, in order. Each is made when it is taken, since few have room.
    details: Iterator[DigestDetail]
    small_themes: list[DigestTheme]
    trends: list[Trend]
    segments: list[Segment]
    drivers: list[str]
    facets: list[str]
    waves: WaveComparison | None
    to_watch: list[Trend]
    bursts: list[ShownBurst]
    uncompared_fields: list[str]  # There was no room for these.
    brands: list[Brand]


class Digest:
    def __init__(
        self,
        task: ActiveTask,
        contents: Contents,
        saved: dict[str, str],
        saved_findings: Sequence[Conclusion] = (),
    ) -> None:
        """`saved` holds the summaries of stages, by the key of each stage."""
        self.saved_findings = [_as_it_reads(contents, finding) for finding in saved_findings]
        self.language = task.language
        self.notes = list(lines_within(situation.note_lines(task, length=200), _NOTES_TOKENS))
        self.stages: list[Stage] = []
        self._contents = contents
        self._saved = saved
        totals = contents.totals
        if totals.themes and totals.uncoded <= totals.base.count.records:
            self.briefs = list(lines_within(self._largest_briefs(), _LARGEST_UNITS_TOKENS))
            self.briefs_are = "largest_units"
        else:
            self.briefs = self._briefs_or_their_sums()
            self.briefs_are = "stages" if self.stages else "units"
        if self.open_stage() is None:
            self.notes += _notes_on_themes(contents)

    def open_stage(self) -> Stage | None:
        """Find the first stage that the model has yet to sum up."""
        for stage in self.stages:
            if stage.key not in self._saved:
                return stage
        return None

    def overview(self) -> DigestOverview:
        contents = self._contents
        themes = contents.totals.themes
        trends = contents.differences.trends
        segments = contents.differences.segments
        return DigestOverview(
            totals=contents.totals.grand,
            is_by_record=contents.totals.store.is_by_record,
            planted=len(contents.flags.planted),
            thin=len(contents.flags.thin),
            themes=[_digest_theme(contents, theme) for theme in themes[:_DETAILED_THEMES]],
            details=map(self._detail, themes),
            small_themes=[_digest_theme(contents, theme) for theme in themes[_DETAILED_THEMES:]],
            trends=trends.named if trends else [],
            segments=segments.named if segments else [],
            drivers=driver_lines(contents),
            brands=contents.brands.all,
            facets=list(facet_lines.digest_lines(contents.task, contents.totals.store)),
            waves=compare_waves(contents),
            to_watch=trends.to_watch if trends else [],
            bursts=largest_bursts(contents),
            uncompared_fields=segments.not_compared.no_room if segments else [],
        )

    def _detail(self, theme: Tally) -> DigestDetail:
        contents = self._contents
        quotes = [self._quote(theme, stance) for stance in _stances_to_quote(theme)]
        return DigestDetail(
            definition=contents.prose.definition(theme),
            flags=[flag.kind for flag in contents.flags.of(theme)],
            cautions=contents.words.trust.flags(theme),
            quotes=[quote for quote in quotes if quote],
        )

    def _quote(self, theme: Tally, stance: str) -> DigestQuote | None:
        quotes = self._contents.quotes
        sure = quotes.of_theme(theme, 1, stance)
        if sure:
            subject = self._contents.words.text(sure[0].subject)
            return DigestQuote(stance, quotes.shown(sure[0], QUOTE_WIDTH), subject=subject)
        guesses = quotes.examples.guesses(theme, 1, stance)
        if guesses:
            words = QuotedWords("", self._contents.words.text(guesses[0]), "")
            return DigestQuote(stance, words, is_guess=True)
        return None

    def _largest_briefs(self) -> list[str]:
        """Give a line to each of the largest units. Units with the same brief share one."""
        contents = self._contents
        names: dict[str, str] = {}
        for unit in nlargest(_LARGEST_UNITS, contents.totals.units, key=lambda unit: unit.voices):
            brief = shortened(contents.prose.brief(unit, 400), _LARGEST_UNIT_WIDTH)
            if brief and brief not in names:
                names[brief] = shortened(
                    contents.words.name_for_model(unit), _LARGEST_UNIT_WIDTH // 4
                )
        return [f"- {name}: {brief}" for brief, name in names.items()]

    def _briefs_or_their_sums(self) -> list[str]:
        """Give every unit's brief, as long as fits. Where none fits, add stages to sum them up."""
        for length in _BRIEF_LENGTHS:
            if _fits(self._briefs(length)):
                return list(self._briefs(length))
        lines = list(self._briefs(_STAGE_BRIEF_LENGTH))
        while not _fits(lines) and self.open_stage() is None:
            stages = _stages_of(lines, earlier=len(self.stages))
            self.stages += stages
            lines = [f"- {self._saved.get(stage.key, '')}" for stage in stages]
        return lines

    def _briefs(self, length: int) -> Iterator[str]:
        contents = self._contents
        for unit in contents.totals.units:
            if unit.summary:
                name = clip(contents.words.name_for_model(unit), length // 4)
                yield f"- {name}: {contents.prose.brief(unit, length, length // 2)}"


def _notes_on_themes(contents: Contents) -> Iterator[str]:
    """Say why a review left some shares as labelled, and that themes may be merged if they may."""
    task = contents.task
    themes = contents.totals.themes
    taught = [theme.name for theme in themes if _has_lost_its_rows(contents.totals.figure(theme))]
    if taught:
        yield task.say("digest.taught", themes=listing(taught, room=_TAUGHT_NAMES_ROOM))
    if themes and not Themes(task).is_closed:
        yield task.say("digest.may_merge")


def _has_lost_its_rows(figure: Figure) -> bool:
    return figure.is_as_labelled and figure.obstacle == "taught"


def _digest_theme(contents: Contents, theme: Tally) -> DigestTheme:
    figure = contents.totals.figure(theme)
    return DigestTheme(theme.name, theme.count.people, _people_by_stance(theme), figure)


def _people_by_stance(theme: Tally) -> dict[str, int]:
    people = {stance: side.count.people for stance, side in theme.sides.items()}
    return dict(sorted(people.items(), key=lambda pair: -pair[1]))


def _stances_to_quote(theme: Tally) -> list[str]:
    """Choose the largest stances. Neutral is quoted only where there is no other."""
    people = _people_by_stance(theme)
    if not people:
        return [theme.leading_stance]
    least = _LEAST_MINORITY * max(people.values())
    large = [stance for stance, count in people.items() if count >= least]
    decided = [stance for stance in large if stance != "neutral"]
    return (decided or large)[:_QUOTED_STANCES]


def _fits(lines: Iterable[str]) -> bool:
    tokens = 0
    for line in lines:
        tokens += text_tokens(line, UNKNOWN) + 1
        if tokens > _BRIEFS_TOKENS:
            return False
    return True


def _stages_of(lines: list[str], earlier: int) -> list[Stage]:
    """Cut lines into stages, numbered on from the `earlier` ones."""
    texts = []
    start = 0
    while start < len(lines):
        page = list(lines_within(islice(lines, start, None), _STAGE_TOKENS))
        texts.append("\n".join(page))
        start += max(1, len(page))
    count = earlier + len(texts)
    return [Stage(number, count, text) for number, text in enumerate(texts, earlier + 1)]


def _as_it_reads(contents: Contents, finding: Conclusion) -> Conclusion:
    """Fill in today's figures, since the model is to judge whether the finding still holds."""
    shown = contents.prose.finding(finding)
    if shown is None:
        return finding
    return finding.model_copy(update={"claim": shown.claim, "against": shown.against})
