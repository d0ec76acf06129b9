"""List the themes, and merge or rename them without reading anything again."""

from collections import Counter, defaultdict

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import prepare_merge, prepare_subject_merge
from voc_hooks.analysis.coding.in_force import labels_in_force
from voc_hooks.analysis.coding.subjects import without_sign
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.operations.subject_list import subject_lines
from voc_hooks.schema.findings import LONGEST_NAME, one_line
from voc_hooks.store.task_rows import OTHER
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import THEMES
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

_LISTED = 40


def themes(caller: Caller) -> Reply:
    """List the codebook's themes, with the number of units that have each, the commonest first."""
    task = task_with_packs(caller)
    known = Themes(task)
    units = _units_by_theme(task, known)
    current = known.current()
    shown = current + [
        theme for theme in task.labels.themes() if theme.is_retired and theme.name in units
    ]
    shown.sort(key=lambda theme: (-units[theme.name], theme.name.casefold()))
    entries = [
        {"theme": theme.name, "definition": clip(theme.definition, 50), "units": units[theme.name]}
        for theme in shown[:_LISTED]
    ]
    lines = [task.say("evidence.theme_line", **entry) for entry in entries]
    if len(shown) > _LISTED:
        lines.append(task.say("evidence.more", count=len(shown) - _LISTED, path=THEMES))
    if not shown:
        lines.append(task.say("evidence.no_themes"))
    lines += subject_lines(task)
    return Reply(paragraphs(*lines), {"themes": entries, "themeCount": len(shown)})


def merge(caller: Caller, merges: dict[str, str], definition: str | None = None) -> Reply:
    """Merge or rename themes, or subjects. `merges` gives each its new name."""
    sources = defaultdict(list)
    for old, new in merges.items():
        if not 0 < len(one_line(new)) <= LONGEST_NAME:
            raise VocError("evidence.bad_theme_name", most=LONGEST_NAME)
        sources[one_line(new)].append(one_line(old))
    definition = one_line(definition or "")
    task = caller.task()
    lines = []
    with changes.recorded(task, task.say("changes.merged", themes=listing(list(merges)))) as change:
        known = Themes(task)
        for target, names in sources.items():
            if all(map(known.means_a_subject, names)):
                lines.append(_merge_subjects(task, known, names, target, change))
                continue
            into = target
            if not known.named(target) and not definition:
                into = reserved_name(target) or target  # 噪音 means `noise`, unless it is defined.
            joining = {known.current_name(into), *map(known.resolve, names)}
            change.saves += prepare_merge(task, known, joining)
            into = known.merge(names, into, definition)
            lines.append(task.say("evidence.merged", themes=listing(names), into=into))
        task.changed("themes")
    merged = {old: _name_now(known, one_line(old), one_line(new)) for old, new in merges.items()}
    return Reply(paragraphs(*lines), {"merged": merged}, [REPORT])


def _merge_subjects(
    task: ActiveTask, known: Themes, names: list[str], target: str, change: changes.Change
) -> str:
    """Merge or rename subjects, and say so. Into `other` or `noise`, they are subjects no more."""
    subjects = known.subjects
    into = without_sign(target)
    if not into or reserved_name(into):
        into = OTHER
    joining = {subjects.current_name(without_sign(name)) for name in (into, *names)}
    change.saves += prepare_subject_merge(task, known, joining)
    into = subjects.merge(names, into)
    return task.say("evidence.merged", themes=listing(names), into=into)


def _name_now(known: Themes, old: str, new: str) -> str:
    if known.means_a_subject(old):
        return known.subjects.current_name(without_sign(old)) or OTHER
    return known.resolve(new)


def _units_by_theme(task: ActiveTask, known: Themes) -> Counter[str]:
    """How many units have each theme, in a label that is in force or in a finding on a picture."""
    by_unit: dict[str, set[str]] = defaultdict(set)
    for unit_id in task.labels.codings():
        covered = task.labels.covered_ids(unit_id)
        for labels in labels_in_force(task, known, covered, unit_id).values():
            by_unit[unit_id].update(about.theme for about in labels)
    for finding in task.labels.illustrated_findings():
        if finding.picture:
            by_unit[finding.unit_id].add(known.current_name(finding.theme))
    return Counter(name for names in by_unit.values() for name in names)
