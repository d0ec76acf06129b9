"""How far each facet has been answered, for the report's method, the digest and the user."""

from collections import Counter
from dataclasses import dataclass

from voc_hooks.analysis.facets.answers import answers_by, counted_value
from voc_hooks.store.facets import CANNOT_TELL, Facet, current_facets
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.task_rows import PERSON
from voc_hooks.task.active import ActiveTask


@dataclass(frozen=True)
class FacetTally:
    """The records of the base, by what is known of them."""

    facet: Facet
    by_value: dict[str, int]
    cannot_tell: int
    not_asked: int
    by_people: int

    @property
    def asked(self) -> int:
        return sum(self.by_value.values()) + self.cannot_tell


def facet_tallies(task: ActiveTask, store: RecordStore) -> list[FacetTally]:
    """Count the answers to each facet. Call it while counting."""
    return [_tally(task, store, facet) for facet in current_facets(task.store)]


def _tally(task: ActiveTask, store: RecordStore, facet: Facet) -> FacetTally:
    fields = {name.casefold(): field for name, field in store.attribute_names().items()}
    by_answer = store.sizes(Selection().base(), fields[facet.name.casefold()])
    sizes = Counter({value: size for (value,), size in by_answer.items()})
    corrected = tuple(answers_by(task, facet, PERSON))
    return FacetTally(
        facet=facet,
        by_value={value: sizes[counted_value(task, value)] for value in facet.values},
        cannot_tell=sizes[counted_value(task, CANNOT_TELL)],
        not_asked=sizes[None],
        by_people=store.size(Selection(is_base=True, ids=corrected)),
    )
