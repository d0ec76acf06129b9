"""Count a theme among only the records that a finding's filter keeps."""

from dataclasses import dataclass, field, replace

from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.store.records import Selection


@dataclass(eq=False)
class SegmentTally(Tally):
    """A theme within a segment. Whatever takes a `Tally` then sizes and quotes only that."""

    segment: Selection = field(default_factory=Selection)

    @property
    def selection(self) -> Selection:
        conditions = (*super().selection.conditions, *self.segment.conditions)
        return replace(self.segment, conditions=conditions)

    def holding(self, stance: str | None) -> Tally:
        if stance is None:
            return self
        return self.sides.get(stance) or SegmentTally(
            self.name, stance=stance, segment=self.segment
        )


def within(totals: Totals, theme: Tally, segment: Selection) -> SegmentTally:
    store = totals.store
    tally = SegmentTally(theme.name, theme.definition, group=theme.group, segment=segment)
    tally.count = store.count(tally.selection)
    for group in store.groups(tally.selection, "stance", sort="likes"):
        stance = group.values[0]
        tally.stances[stance] = group.figures.records
        tally.sides[stance] = SegmentTally(
            theme.name, count=group.figures, stance=stance, best_liked=group.first, segment=segment
        )
    for (stance, unit_id), size in store.sizes(tally.selection, "stance", "unit").items():
        unit = totals.unit[unit_id]
        tally.by_unit[unit] += size
        tally.sides[stance].by_unit[unit] = size
    # A picture has no columns and no date, so only the quotes of records can be in a segment.
    kept = {record.id for record in store.records(tally.selection)}
    tally.citations = [each for each in theme.citations if each.record and each.record.id in kept]
    return tally
