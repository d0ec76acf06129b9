"""Say how the sources of two waves differ, since that alone can move a theme's share."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.material.layout import PlacedFile
from voc_hooks.report.basis.segment_fields import SegmentField
from voc_hooks.report.basis.totals import EVERY_RECORD
from voc_hooks.report.model.contents import Contents
from voc_hooks.store.records import Field
from voc_hooks.wording import listing, percent

# Two mixes are very different where this part of a wave would have to move to make them equal.
_VERY_DIFFERENT = 0.3
_MOST_FIELDS = 20
_MOST_MIXES = 3
_NAMES_ROOM = 80


class WaveSources:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._say = contents.words.say
        self._sizes = cache(self._sizes_by_wave)
        self._files = {each.path: PlacedFile(each) for each in contents.task.material.sources()}

    def differences(self, earlier: str, later: str) -> list[str]:
        """Give a phrase for each way in which the sources of two waves differ."""
        mixes = list(self._mixes(earlier, later))[:_MOST_MIXES]
        return [*self._layouts(earlier, later), *self._keywords(earlier, later), *mixes]

    def _layouts(self, earlier: str, later: str) -> Iterator[str]:
        """Another platform or another tool shows in the columns of its files."""
        before = self._layouts_of(earlier)
        after = self._layouts_of(later)
        if not _are_alike(before, after):
            yield self._say("waves.other_layouts")

    def _layouts_of(self, wave: str) -> Counter[Any]:
        layouts: Counter[Any] = Counter()
        for path, size in self._sizes("file")[wave].items():
            tables = self._files[path].tables if path in self._files else []
            columns = frozenset(name for table in tables for name in table["columns"])
            layouts[columns or os.path.splitext(path)[1].lower()] += size
        return layouts

    def _keywords(self, earlier: str, later: str) -> Iterator[str]:
        before = self._sizes("keyword")[earlier]
        after = self._sizes("keyword")[later]
        for key, own, other in (("added", after, before), ("dropped", before, after)):
            only = [word for word, _ in own.most_common() if word and word not in other]
            if only:
                words = listing(list(map(self._contents.words.text, only)), room=_NAMES_ROOM)
                yield self._say(f"waves.keywords_{key}", keywords=words)

    def _mixes(self, earlier: str, later: str) -> Iterator[str]:
        fields = [
            each for each in self._contents.segment_fields.all if each.field not in ("file", "wave")
        ]
        for field in fields[:_MOST_FIELDS]:
            before = _known(self._sizes(field.field)[earlier], field)
            after = _known(self._sizes(field.field)[later], field)
            if _are_very_different(before, after):
                yield self._mix(field, before, after)

    def _mix(self, field: SegmentField, before: Counter[Any], after: Counter[Any]) -> str:
        """Show a mix by the value whose part has grown most."""
        value = max(after, key=lambda each: _part(after, each) - _part(before, each))
        return self._say(
            "waves.other_mix",
            field=field.name,
            value=field.labels[value],
            before=percent(before[value], before.total()),
            after=percent(after[value], after.total()),
        )

    def _sizes_by_wave(self, field: Field) -> dict[str, Counter[Any]]:
        by_wave: dict[str, Counter[Any]] = defaultdict(Counter)
        sizes = self._contents.totals.store.sizes(EVERY_RECORD, "wave", field)
        for (wave, value), size in sizes.items():
            by_wave[wave][value] = size
        return by_wave


def _known(sizes: Counter[Any], field: SegmentField) -> Counter[Any]:
    return Counter({value: size for value, size in sizes.items() if value in field.labels})


def _part(sizes: Counter[Any], value: Any) -> float:
    return sizes[value] / sizes.total()


def _distance(one: Counter[Any], other: Counter[Any]) -> float:
    """The part of one mix that would have to move to make it the other."""
    return sum(abs(_part(one, value) - _part(other, value)) for value in one | other) / 2


def _are_alike(one: Counter[Any], other: Counter[Any]) -> bool:
    return one.keys() == other.keys() and _distance(one, other) < _VERY_DIFFERENT


def _are_very_different(one: Counter[Any], other: Counter[Any]) -> bool:
    smaller = min(one.total(), other.total())
    if smaller < LEAST_RECORDS:
        return False
    # Few records over many values differ by about this much through chance alone.
    by_chance = math.sqrt(len(one | other) / smaller) / 2
    return _distance(one, other) >= max(_VERY_DIFFERENT, 2 * by_chance)
