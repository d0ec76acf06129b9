"""Turn an extract's findings into labels on the records that it copies."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.labels import (
    Labels,
    Outcome,
    by_ref,
    coding_of,
    keep_findings,
    save_at_home,
)
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.material.packs.extracts import Extract, extract_of
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.task_rows import (
    FINISHED,
    IN_PROGRESS,
    MODEL,
    OTHER,
    RESERVED,
    SAMPLE,
    Finding,
    Unit,
)
from voc_hooks.task.active import ActiveTask


def save_extract(
    task: ActiveTask, unit: Unit, given: list[Finding], status: str, seen: set[int]
) -> Outcome:
    """A ref that it does not name keeps its labels."""
    extract, coding, themes = extract_of(unit), coding_of(task, unit.id), Themes(task)
    if coding.is_final and unit.status not in FINISHED:
        task.labels.retire_findings(unit.id)
    ids, named = extract.ids(), by_ref(given)
    earlier = {
        ref
        for each in task.labels.findings(unit.id)
        if not each.is_replaced
        for ref in numbers_in(each.refs)
    }
    for finding in filter(lambda finding: finding.is_rest, given):
        finding.refs = spans(rest := seen - earlier - named.keys())
        named |= dict.fromkeys(rest, frozenset({(finding.theme, finding.stance)}))
    before = task.labels.labels_by(MODEL, (record for ref in named for record in ids[ref]))
    after = {
        record: own
        if extract.kind == SAMPLE
        else _recoded(before.get(record, frozenset()), own, extract, themes)
        for ref, own in named.items()
        for record in ids[ref]
    }
    saves = save_at_home(
        task, MODEL, {record: own for record, own in after.items() if own != before.get(record)}
    )
    allowed = [each for each in given if _is_allowed(each.theme, extract, themes)]
    _keep_quotes(task, allowed, ids)
    keep_findings(
        task, unit.id, [Finding(**vars(each) | {"quote": None, "record": None}) for each in allowed]
    )
    coding.is_final = status != IN_PROGRESS
    task.store.put(coding)
    return Outcome(earlier | named.keys(), 0, saves, len(given) - len(allowed))


def _is_allowed(name: str, extract: Extract, themes: Themes) -> bool:
    return (
        name in RESERVED
        or not extract.into
        or themes.current_name(name) in map(themes.current_name, extract.into)
    )


def _recoded(before: Labels, given: Labels, extract: Extract, themes: Themes) -> Labels:
    """Only the labels of the themes in question give way. Where it may give only some, the base stays as it is."""
    replaced = {*map(themes.current_name, [*extract.themes, *extract.into]), *RESERVED}
    kept = {label for label in before if themes.current_name(label[0]) not in replaced}
    closed = {*(themes.current_name(theme) for theme, _ in kept), *RESERVED}
    new = {
        (theme, stance)
        for theme, stance in given
        if themes.current_name(theme) not in closed and _is_allowed(theme, extract, themes)
    }
    reserved = {label for label in (before if extract.into else given) if label[0] in RESERVED}
    return frozenset(kept | new or reserved or {(OTHER, "neutral")})


def _keep_quotes(task: ActiveTask, given: list[Finding], ids: dict[int, list[int]]) -> None:
    quoted = [(each, ids[ref][0]) for each in given if each.quote for ref in numbers_in(each.refs)]
    places = task.material.units_of(record for _, record in quoted) if quoted else {}
    for finding, record in quoted:
        if record in places and Wanted(finding.quote or "").excerpt(
            task.material.text(*places[record]) or ""
        ):
            unit_id, ref = places[record]
            at_home = Finding(
                **vars(finding) | {"unit_id": unit_id, "refs": str(ref), "record": record}
            )
            keep_findings(task, unit_id, [at_home])
            task.store.outdate(f"findings:{unit_id}")
