"""Bring the answers in force to the material's records, where they are counted as attributes."""

import json
from collections import defaultdict

from voc_hooks.analysis.facets.answers import answers_in_force, counted_value
from voc_hooks.store.facets import CANNOT_TELL, all_facets, current_facets
from voc_hooks.store.records.answered_sets import AnsweredSets, FacetValue
from voc_hooks.store.records.selection import name_beside_field
from voc_hooks.task.active import ActiveTask

_SETTING = "answers"


def bring_answers(task: ActiveTask) -> None:
    """Make the records' answers up to date. Call it once their labels are."""
    material = task.material
    if not all_facets(task.store) and not material.setting(_SETTING):
        return
    if material.setting(_SETTING) == _stamp(task):
        return
    with material:
        stamp = _stamp(task)
        _fill(task)
        material.set_setting(_SETTING, stamp)


def outdate_answers(task: ActiveTask) -> None:
    """Note that records were stored anew, and so without their answers."""
    if task.material.setting(_SETTING):
        task.material.set_setting(_SETTING, "outdated")


def _stamp(task: ActiveTask) -> str:
    """All that the answers depend on. The labels' own stamp changes with every save of answers."""
    return json.dumps(
        [task.material.setting("labels"), task.store.listing("facets"), task.language]
    )


def _fill(task: ActiveTask) -> None:
    sets = AnsweredSets(task.material)
    sets.clear()
    possible: list[FacetValue] = []
    by_record = defaultdict(list)
    renamed = {}
    for facet in current_facets(task.store):
        name = task.material.attribute_id(facet.name)
        if sets.is_column(name):  # It came with later material, and conclusions may cite the facet.
            renamed[name] = task.material.attribute_id(name_beside_field(facet.name))
        choices = {
            value: FacetValue(name, counted_value(task, value))
            for value in (*facet.values, CANNOT_TELL)
        }
        possible += choices.values()
        for record, value in answers_in_force(task, facet).items():
            by_record[record].append(choices[value])
    sets.fill(possible, by_record, renamed)
