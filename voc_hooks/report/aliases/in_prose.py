"""Take doubtful names out of a model's words. It has read them in its packs, and repeats them."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import islice

from voc_hooks.material.masking import MASK
from voc_hooks.report.aliases.citing import Aliases
from voc_hooks.report.aliases.doubts import stem_of
from voc_hooks.report.aliases.plain_names import telling_words
from voc_hooks.task.active import ActiveTask

# A word that so many texts hold is what they are about. The report shows it in them anyway.
_LEAST_USES_OF_A_TOPIC = 3
_TEXTS_TRIED = 50
_QUOTE = re.compile(r"(“[^“”]*”)")


class NamesInProse:
    def __init__(self, task: ActiveTask, aliases: Aliases) -> None:
        self._task = task
        self._aliases = aliases
        self._is_topic = cache(self._find_whether_topic)

    def replaced(self, text: str) -> str:
        """Give the text with aliases. In a quote a name is masked, since no one said the alias."""
        if not self._spellings:
            return text
        parts = []
        for part in _QUOTE.split(text):
            replacement = self._mask_for if _QUOTE.fullmatch(part) else self._alias_for
            parts.append(self._pattern.sub(replacement, part))
        return "".join(parts)

    def _alias_for(self, found: re.Match[str]) -> str:
        if self._is_topic(found[0]):
            return found[0]
        return self._spellings.get(found[0].lower(), MASK)

    def _mask_for(self, found: re.Match[str]) -> str:
        return found[0] if self._alias_for(found) == found[0] else MASK

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """What stands for each way of naming a place or a unit, in lower case."""
        aliases = self._aliases
        # A picture is mostly named after what it shows, so only its whole name is looked for.
        names = [
            (stem_of(place.name), alias)
            for place, alias in aliases.places.items()
            if place not in aliases.pictures
        ]
        spellings = _by_telling_words(names)
        # A recording may be named like its transcript. It is the unit that the model speaks of.
        unit_names = {stem_of(alias) for alias in aliases.units.values()}
        spellings |= _by_telling_words(aliases.units.items())
        spellings |= _by_telling_words(each for each in names if each[1] in unit_names)
        for place in aliases.places:
            if place.sheet is None and place.name != stem_of(place.name):
                spellings[place.name.lower()] = aliases.places[place]
                spellings[place.path.lower()] = aliases.path(place.path)
        return spellings

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """It finds whole words, the longest first."""
        names = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True)))
        return re.compile(_whole(names), re.IGNORECASE)

    def _find_whether_topic(self, written: str) -> bool:
        """Whether this is an ordinary word, as the "price" of `price.docx` is."""
        as_written = re.compile(_whole(re.escape(written)))
        if re.search(as_written.pattern, self._subject_matter, re.IGNORECASE):
            return True
        found = islice(self._task.material.search(written, None), _TEXTS_TRIED)
        texts = [text for _, _, text in found]
        if not written.isascii():
            return len(texts) >= _LEAST_USES_OF_A_TOPIC
        # In English a name has a capital, unless the file's name itself has none.
        if written.isalpha() and written.islower() and written not in self._as_in_names:
            return True
        in_lower_case = re.compile(_whole(re.escape(written.lower())))
        if any(in_lower_case.search(text) for text in texts):
            return True
        return sum(1 for text in texts if as_written.search(text)) >= _LEAST_USES_OF_A_TOPIC

    @cached_property
    def _subject_matter(self) -> str:
        """The task's question and the names of its themes."""
        themes = [theme.name for theme in self._task.labels.themes()]
        return "\n".join([self._task.row.question or "", *themes])

    @cached_property
    def _as_in_names(self) -> set[str]:
        return {word for place in self._aliases.places for word in telling_words(place.name)}


def _by_telling_words(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Spell each name whole, by its telling words together, and by each of them.

    A spelling that several names share cannot be cited, and is masked.
    """
    spellings: dict[str, str] = {}
    for name, alias in names:
        words = telling_words(name)
        for spelling in {name, " ".join(words), *words}:
            if len(spelling) < 2:
                continue
            is_shared = spellings.get(spelling.lower(), alias) != alias
            spellings[spelling.lower()] = MASK if is_shared else alias
    return spellings


def _whole(pattern: str) -> str:
    """Keep a pattern from matching within a Latin word. Chinese has no spaces to go by."""
    return rf"(?<![A-Za-z])(?:{pattern})(?![A-Za-z])"
