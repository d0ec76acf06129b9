"""Tell which waves were not read for a theme as it is now, so that their share says nothing."""

from bisect import bisect_left
from functools import cache, cached_property

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.store.records import ALSO, Selection
from voc_hooks.store.task_rows import FINISHED, PROPOSED, RECODE, Theme
from voc_hooks.store.wave_rows import FirstSaves, WaveRows
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import waves_of

# The part of a wave that may have been coded before a theme came.
_MOST_MISSED = 0.1
# A worker who had met a theme earlier would have proposed it then, so less is asked of those.
_MOST_MISSED_OF_A_PROPOSAL = 0.5


class Asking:
    """Use it while counting."""

    def __init__(self, task: ActiveTask) -> None:
        self._task = task
        self._waves = {wave.name: wave for wave in waves_of(task)}
        self._coding_times = cache(self._read_coding_times)
        self._missed: dict[str, list[str]] = {}

    @property
    def wave_names(self) -> list[str]:
        """The earliest is first."""
        return list(self._waves)

    def waves_not_asked(self, name: str) -> list[str]:
        """Name the waves that were coded without a theme, or under other words for it."""
        if len(self._waves) < 2:
            return []
        if name not in self._missed:
            theme = self._themes.get(name)
            self._missed[name] = self._find_missed(theme) if theme else []
        return self._missed[name]

    def gaps_in(self, selection: Selection) -> list[str]:
        """Name the waves of a selection that were not asked for its themes."""
        if len(self._waves) < 2:
            return []
        waves = self.wave_names
        missed: set[str] = set()
        for condition in selection.conditions:
            values = [str(each.low) for each in condition.alternatives()]
            if condition.field == "wave":
                waves = [name for name in waves if (name in values) != condition.is_negated]
            elif condition.field in ("theme", ALSO) and not condition.is_negated:
                missed.update(wave for name in values for wave in self.waves_not_asked(name))
        return [name for name in waves if name in missed]

    def is_of_a_gap(self, selection: Selection) -> bool:
        """Whether it asks a wave for a theme that the wave was not read for."""
        has_wave = any(each.field == "wave" for each in selection.conditions)
        return has_wave and bool(self.gaps_in(selection))

    @cached_property
    def _themes(self) -> Themes:
        return Themes(self._task)

    @cached_property
    def _being_recoded(self) -> set[str]:
        return {
            name
            for unit in self._task.store.extracts()
            if unit.kind == RECODE and unit.status not in FINISHED
            for name in extract_of(unit).into
        }

    def _find_missed(self, theme: Theme) -> list[str]:
        if theme.name in self._being_recoded:
            return self.wave_names
        if not theme.asked_from:
            return []
        coded = [name for name in self._waves if self._coding_times(name)]
        missed = {name: self._part_before(name, theme.asked_from) for name in coded}
        if all(part == 1 for part in missed.values()):
            return []  # It was reworded after them all, so they were all coded alike.
        most = _MOST_MISSED_OF_A_PROPOSAL if theme.origin == PROPOSED else _MOST_MISSED
        return [name for name in coded if missed[name] > most]

    def _part_before(self, wave: str, time: int) -> float:
        times = self._coding_times(wave)
        # A corrected reading saves the labels again under new ids, though nobody read anything.
        if 0 < self._waves[wave].coded_at < time:
            return 1
        return bisect_left(times, time) / len(times)

    def _read_coding_times(self, wave: str) -> list[int]:
        """When each coded record of a wave was first read, in order."""
        records = WaveRows(self._task.material).coded_ids(wave)
        return sorted(FirstSaves(self._task.store).of(records))
