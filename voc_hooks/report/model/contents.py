"""What the sections of a report and of a digest are made from."""

from functools import cached_property

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.report.aliases.citing import Aliases, aliases_of
from voc_hooks.report.basis.flags import Flags
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.quotes import Quotes
from voc_hooks.report.basis.segment_fields import SegmentFields
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.brands import Brands
from voc_hooks.report.model.differences import NamedDifferences
from voc_hooks.report.model.evidence import Evidence
from voc_hooks.report.model.shares import Shares
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import wave_labels


class Contents:
    """The helpers that several sections share. Each is made once, the costly ones on first use."""

    def __init__(self, task: ActiveTask, totals: Totals, aliases: Aliases | None = None) -> None:
        """Give empty `aliases` to cite every file by its own name."""
        self.task = task
        self.totals = totals
        self.words = Phrasing(task, totals, aliases or aliases_of(task))
        self.prose = Prose(task, totals, self.words)
        self.quotes = Quotes(totals, self.words)
        self.evidence = Evidence(totals, self.words, self.prose, self.quotes)

    @cached_property
    def flags(self) -> Flags:
        return Flags(self.totals, Themes(self.task).first_seen())

    @cached_property
    def segment_fields(self) -> SegmentFields:
        waves = wave_labels(self.task)
        return SegmentFields(self.task.material, self.totals, self.words, waves)

    @cached_property
    def shares(self) -> Shares:
        return Shares(self.task, self.totals, self.words, self.prose, self.segment_fields)

    @cached_property
    def brands(self) -> Brands:
        return Brands(self.task, self.totals, self.shares.counter)

    @cached_property
    def differences(self) -> NamedDifferences:
        return NamedDifferences(self.totals, self.prose, self.shares, self.flags.bursts)
