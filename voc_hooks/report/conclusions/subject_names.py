"""Find the subjects that a model's words name, so that none gets the figure of them all."""

import re
from collections.abc import Iterable

from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.store.records.words import fold, has_whole_word

_SENTENCE_END = re.compile(r"[;!?；。！？]|\.(?=\s|$)")
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|，|,\s")


class SubjectNames:
    def __init__(self, subjects: Subjects, themes: Iterable[str]) -> None:
        self._by_spelling = {}
        for subject in subjects.current():
            for spelling in (subject.name, *subject.aliases):
                self._by_spelling[fold(spelling)] = subject.name
        for spelling, name in subjects.renamings().items():
            # A merged subject is still known by its name and aliases. Prose holds no codes.
            merged = subjects.named(spelling)
            if name and merged and fold(spelling) in map(fold, (merged.name, *merged.aliases)):
                self._by_spelling[fold(spelling)] = name
        self._themes = [fold(theme) for theme in themes]

    def in_text(self, text: str) -> list[str]:
        """List the subjects that a text names. One inside a theme's name does not count."""
        folded = fold(text)
        named = []
        for spelling, name in self._by_spelling.items():
            # One character is also a part of many other words.
            if len(spelling) < 2 or not has_whole_word(folded, spelling):
                continue
            rest = folded
            for theme in self._themes:
                if spelling in theme:
                    rest = rest.replace(theme, " ")
            if has_whole_word(rest, spelling):
                named.append(name)
        return list(dict.fromkeys(named))

    def unfiltered(self, text: str, filters: Iterable[str]) -> list[str]:
        """List those that a text names, unless a filter does too, as `shop=vivo` would."""
        if self.in_text(" ".join(filters)):
            return []
        return self.in_text(text)


def said_of(before: str, after: str) -> str:
    """Give the words that say whose a figure is: its sentence, up to the end of its clause."""
    return f"{_SENTENCE_END.split(before)[-1]} {_CLAUSE_END.split(after)[0]}"
