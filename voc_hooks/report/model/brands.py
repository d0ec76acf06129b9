"""The subjects side by side: share of voice, net sentiment, and each one's themes."""

from dataclasses import dataclass
from functools import cached_property

from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.figures import marks
from voc_hooks.analysis.figures.crosstab import crosstab_of
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.sentiment import Sentiment
from voc_hooks.analysis.query.axes import Axis
from voc_hooks.report.basis.totals import EVERY_RECORD, Totals
from voc_hooks.store.records import Count, Selection
from voc_hooks.task.active import ActiveTask

_OF_ANY_SUBJECT = EVERY_RECORD.having("subject")
# A theme is called a strength or a weakness only from this net sentiment on.
_LEAST_NET = 0.2


@dataclass(frozen=True)
class Brand:
    """One subject. Its name and its themes' are as labels have them, and are not masked."""

    name: str
    is_own: bool
    voice: Figure  # Among the people who speak of any subject.
    sentiment: Sentiment
    themes: dict[str, Sentiment]  # Only those of which somebody speaks.
    tested: dict[str, Sentiment]  # The same without bursts, which are no evidence.

    def strengths(self) -> list[str]:
        """List the themes in which praise outweighs blame beyond doubt, the widest lead first."""
        return self._clear_themes(sign=1)

    def weaknesses(self) -> list[str]:
        return self._clear_themes(sign=-1)

    def _clear_themes(self, sign: int) -> list[str]:
        leads = {}
        for theme, own in self.tested.items():
            net = sign * (own.net or 0)
            if own.people >= marks.LEAST_PEOPLE and net >= _LEAST_NET and _has_clear_lead(own):
                leads[theme] = round(net * own.people, 6)
        return sorted(leads, key=lambda theme: -leads[theme])


class Brands:
    """Counts the subjects in four passes over the records, however many they are."""

    def __init__(self, task: ActiveTask, totals: Totals, counter: FigureCounter) -> None:
        self._task = task
        self._totals = totals
        self._counter = counter

    @cached_property
    def all(self) -> list[Brand]:
        """The client's own first, even if nobody speaks of it, and then the largest."""
        if not self._totals.store.has_subjects():
            return []
        own = {subject.name for subject in Subjects(self._task).current() if subject.is_own}
        sizes = self._counts("subject")
        if not sizes:
            return []
        names = {str(name) for (name,) in sizes} | own
        by_stance = self._counts("subject", "stance")
        by_theme = self._counts("subject", "theme")
        by_both = self._counts("subject", "theme", "stance")
        of_any = self._counter.count(_OF_ANY_SUBJECT)
        tested = self._themes_without_bursts()
        brands = []
        for name in names:
            selection = EVERY_RECORD.where("subject", name)
            size = sizes.get((name,), Count())
            themes = {
                theme.name: self._sentiment(
                    selection.where("theme", theme.name),
                    by_theme[name, theme.name],
                    by_both,
                    (name, theme.name),
                )
                for theme in self._totals.themes
                if (name, theme.name) in by_theme
            }
            brand = Brand(
                name=name,
                is_own=name in own,
                voice=self._counter.part_of(selection, size, _OF_ANY_SUBJECT, of_any),
                sentiment=self._sentiment(selection, size, by_stance, (name,)),
                themes=themes,
                tested=themes if tested is None else tested.get(name, {}),
            )
            brands.append(brand)
        return sorted(brands, key=_own_first_then_largest)

    def _themes_without_bursts(self) -> dict[str, dict[str, Sentiment]] | None:
        """Give each subject's themes without bursts, or None where there is no burst."""
        counter = self._counter.without_bursts
        if counter is self._counter:
            return None
        return {each.name: each.themes for each in Brands(self._task, self._totals, counter).all}

    def by_wave(self) -> dict[tuple[str, str], Sentiment]:
        """Give each subject's sentiment in each wave in which somebody speaks of it."""
        by_stance = self._counts("subject", "wave", "stance")
        sentiments = {}
        for (name, wave), size in self._counts("subject", "wave").items():
            selection = EVERY_RECORD.where("subject", name).where("wave", wave)
            sentiments[name, wave] = self._sentiment(selection, size, by_stance, (name, wave))
        return sentiments

    def marks_of(self, themes: list[str]) -> dict[tuple[str, str], marks.Mark]:
        """By subject and theme, find where one is thought better or worse of than the others.

        A gap must stand out in the whole table, and then in its theme's own cross-tab, which
        allows for notes and costs several passes over the records.
        """
        gaps = {}
        for theme in themes:
            cells = {each.name: each.tested[theme] for each in self.all if theme in each.tested}
            praise = sum(cell.positive.count.people for cell in cells.values())
            blame = sum(cell.negative.count.people for cell in cells.values())
            for name, cell in cells.items():
                hits = cell.positive.count.people
                inside = marks.Side(hits, hits + cell.negative.count.people)
                outside = marks.Side(praise - hits, praise + blame - inside.size)
                gaps[name, theme] = marks.Gap(theme, inside, outside)
        among_people = marks.judge(gaps, lambda _: None).marks
        confirmed = {}
        for theme in {theme for _, theme in among_people}:
            for name, mark in self._marks_in_theme(theme):
                if among_people.get((name, theme)) == mark:
                    confirmed[name, theme] = mark
        return confirmed

    def _marks_in_theme(self, theme: str) -> set[tuple[str, marks.Mark]]:
        """More praise than the other subjects get is higher, and so is less blame."""
        found: set[tuple[str, marks.Mark]] = set()
        for stance, better in (("positive", "higher"), ("negative", "lower")):
            selection = EVERY_RECORD.where("theme", theme).where("stance", stance)
            for row in crosstab_of(self._counter, selection, [Axis("subject", "subject")]).rows:
                if row.mark:
                    found.add((str(row.value), "higher" if row.mark == better else "lower"))
        return found

    def _counts(self, *fields: str) -> dict[tuple[str, ...], Count]:
        groups = self._counter.groups(_OF_ANY_SUBJECT, fields, None)
        return {group.values: group.figures for group in groups}

    def _sentiment(
        self,
        whole: Selection,
        size: Count,
        by_stance: dict[tuple[str, ...], Count],
        place: tuple[str, ...],
    ) -> Sentiment:
        def side(stance: str) -> Figure:
            count = by_stance.get((*place, stance), Count())
            return self._counter.part_of(whole.where("stance", stance), count, whole, size)

        return Sentiment(side("positive"), side("negative"))


def _has_clear_lead(own: Sentiment) -> bool:
    """Whether one side leads beyond doubt. After a review, the interval that is shown decides."""
    if own.making == "corrected" and own.limits:
        low, high = own.limits
        if low <= 0 <= high:
            return False
    # That interval closes as rows are checked, so the people must be many enough as well.
    sides = own.positive.count.people + own.negative.count.people
    lead = (own.net or 0) * own.people
    low, high = wilson(min(max((sides + lead) / 2, 0), sides), sides)
    return not low <= 0.5 <= high


def _own_first_then_largest(brand: Brand) -> tuple[bool, float, int, str]:
    return not brand.is_own, -(brand.voice.share or 0), -brand.voice.count.people, brand.name
