"""Find the passage of a record that bears on a theme."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.sentences import passages, width_of
from voc_hooks.analysis.evidence.typical import Typical, Usage, terms_of
from voc_hooks.analysis.mask import Mask
from voc_hooks.material.line_breaks import parted
from voc_hooks.store.label import themes_in
from voc_hooks.store.records import Record, RecordStore, Selection
from voc_hooks.store.task_rows import Theme
from voc_hooks.task.active import ActiveTask

_WIDTH = 40  # In Chinese characters. A record that is no wider is shown whole.
_LOOKED_AT = 300
_LOOKED_AT_IN_ALL = 1_000
_COMMON = 0.3  # A word that more records have does not tell which passage is about a theme.
_FEW = 4  # So many records are few, however small the task is.
_MOST = 2 / 3  # Of the records with a telling word, this share has the theme.
# Chinese terms are pairs of characters. A pair with one of these straddles two words.
_PARTICLES = frozenset("的了和与或是")


class ThemePassage(NamedTuple):
    text: str  # It is masked, and on one line.
    is_sure: bool  # Otherwise no passage was found, and the text is the whole record.
    runner_up: str = ""  # Another passage of the record, which may be the one that matters.


class Bearing:
    """Chooses passages for the themes of one task."""

    def __init__(self, task: ActiveTask, store: RecordStore, themes: Themes) -> None:
        self._task = task
        self._store = store
        self._themes = themes
        self._typical: dict[str, Typical] = {}

    def passage(self, theme: Theme, record: int, text: str) -> ThemePassage:
        """A short record whole, else what the model quoted, else a passage by its words."""
        text = Mask(()).text(text)
        if width_of(text) <= _WIDTH:
            return ThemePassage(_one_line(text), is_sure=True)
        candidates = [part for each in passages(text, _WIDTH) for part in _cut(each)]
        for quote in self._quotes[theme.name, record]:
            wanted = Wanted(quote)
            holders = [each for each in candidates if wanted.excerpt(each)]
            quoted = min(holders, key=len, default=wanted.excerpt(text))
            if quoted:
                return ThemePassage(_one_line(_cut(quoted)[0]), is_sure=True)
        found = self._by_words(theme, record, candidates or _cut(text))
        return found or ThemePassage(_one_line(text), is_sure=False)

    def _by_words(self, theme: Theme, record: int, candidates: list[str]) -> ThemePassage | None:
        """The most typical passage with a telling word of the theme."""
        ranked = sorted(candidates, key=self._typical_of(theme).score, reverse=True)
        words = self._own_words(theme) & terms_of(" ".join(candidates))
        telling = {word for word in words if self._is_telling(word, theme, record)}
        sure = [each for each in ranked if telling & terms_of(each)]
        if not sure:
            return None
        best, *rest = sure
        for other in rest:
            # Neighbouring passages overlap by a clause, and would say the same twice.
            if len(terms_of(other) & terms_of(best)) <= 2:
                return ThemePassage(_one_line(best), is_sure=True, runner_up=_one_line(other))
        return ThemePassage(_one_line(best), is_sure=True)

    def _own_words(self, theme: Theme) -> set[str]:
        """The terms of a theme's name and definition, less those that it shares with another."""
        of_name = set(terms_of(theme.name))
        of_definition = set(terms_of(theme.definition))
        for other in self._themes.current():
            if other.name != theme.name:
                of_name -= terms_of(other.name)
                of_definition -= terms_of(f"{other.name} {other.definition}")
        return {term for term in of_name | of_definition if _PARTICLES.isdisjoint(term)}

    def _is_telling(self, word: str, theme: Theme, record: int) -> bool:
        """Whether few other records have the word, and most of those have the theme.

        Rarity is not enough: "level" is in the name "Price level", and says nothing of prices.
        """
        users = [each for each in self._users[word] if each.id != record]
        if len(users) > max(_FEW, _COMMON * len(self._base)):
            return False
        with_theme = sum(theme.name in themes_in(each.labels) for each in users)
        return with_theme >= _MOST * len(users)

    def _typical_of(self, theme: Theme) -> Typical:
        if theme.name not in self._typical:
            selection = Selection().where("theme", theme.name)
            own = Usage({each.text for each in self._store.records(selection, limit=_LOOKED_AT)})
            typical = Typical(theme.name, theme.definition, own, self._usage_of_all)
            self._typical[theme.name] = typical
        return self._typical[theme.name]

    @cached_property
    def _users(self) -> dict[str, list[Record]]:
        """The records that have each term."""
        users = defaultdict(list)
        for record in self._base:
            for term in terms_of(record.text):
                users[term].append(record)
        return users

    @cached_property
    def _base(self) -> list[Record]:
        return list(self._store.records(Selection().base(), limit=_LOOKED_AT_IN_ALL))

    @cached_property
    def _usage_of_all(self) -> Usage:
        return Usage({record.text for record in self._base})

    @cached_property
    def _quotes(self) -> dict[tuple[str, int | None], list[str]]:
        """The model's quotes, by the current name of their theme and by their record."""
        quotes = defaultdict(list)
        for finding in self._task.labels.illustrated_findings():
            if finding.quote:
                theme = self._themes.current_name(finding.theme)
                quotes[theme, finding.record].append(finding.quote)
        return quotes


def _cut(passage: str) -> list[str]:
    """A passage, or overlapping pieces of one that runs on with too little punctuation."""
    width = width_of(passage)
    if width <= _WIDTH * 1.5:
        return [passage]
    length = len(passage) * _WIDTH // width
    step = length // 2
    return [passage[start : start + length] for start in range(0, len(passage) - step, step)]


def _one_line(text: str) -> str:
    # Some exports spell a line break out.
    return " ".join(parted(text.replace("\\n", "\n").strip()).split())
