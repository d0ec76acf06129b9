"""Read some records again: to split a theme, or to apply one that is new or redefined."""

from collections.abc import Sequence

from voc_hooks.analysis.bill import bill_of_units, first_pass_bill
from voc_hooks.analysis.coding import changes, codebook_file
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.recode_scope import RecodeScope, Sides
from voc_hooks.analysis.coding.reviews import note_teaching
from voc_hooks.analysis.counting import counting
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import Extract, add_extracts
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.schema.findings import ThemeEntry
from voc_hooks.session import auto
from voc_hooks.store.draws import Drawn
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import PERSON, RECODE, RESERVED, Theme, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing

_FIRST_SAVE = 1
_NAMES_ROOM = 1_200


def recode(
    caller: Caller, names: Sequence[str], into: Sequence[str] = (), *, every_record: bool = False
) -> Reply:
    """Add units that read the records of some themes again, or all records for those themes.

    Each of `into` is a theme, or `NAME: DEFINITION`. They take the place of `names`.
    """
    task = current_task(caller)
    themes = Themes(task)
    if names and all(_means_subjects(themes, name) for name in names):
        return _recode_subjects(caller, task, themes)
    old = list(dict.fromkeys(themes.current_name(themes.require(name)) for name in names))
    if not old:
        raise VocError("recode.no_theme")
    parts = [_entry(themes, given) for given in into]
    scope = RecodeScope(task, themes, old)
    if not parts and not every_record:
        sides = scope.sides_after_review()
        if sides:
            return _recode_after_review(caller, task, themes, scope, sides)
    found = _records(task, old, every_record=every_record)
    if not found:
        raise VocError("recode.no_records", themes=listing(old))
    records = found
    if not parts:  # A split reads a person's records too, to choose their parts.
        records = _open(scope, found, dict.fromkeys(old, Sides(own=True, lacking=every_record)))
    by_people = _labels_by_people(task, old)
    is_only_work = task.upcoming() is None

    with changes.recorded(task, task.say("changes.recoded", themes=listing(old))) as change:
        allowed = []  # The only themes that may be given. With none, any may.
        if parts:
            allowed = _split(themes, old, parts)
        elif every_record:
            allowed = [name for name in old if name not in RESERVED]
        change.reviews = note_teaching(task, [*old, *allowed])
        if every_record:
            _note_as_asked_of_all(themes, allowed)
        extract = Extract(RECODE, _intro(task, themes, old, allowed), old, allowed, change.at)
        units = add_extracts(task, extract, records)
        change.has_units = True

    lines = [task.say("recode.added", count=len(records), units=len(units))]
    if len(records) < len(found):
        lines.append(task.say("recode.settled", count=len(found) - len(records)))
    if by_people and parts:
        lines.append(task.say("recode.passed_on", count=by_people))
    elif by_people:
        lines.append(task.say("recode.by_people", count=by_people))
    if not parts and not every_record:
        lines.append(task.say("recode.only_own"))
    return _added(caller, task, lines, units, len(records), is_only_work=is_only_work)


def _recode_after_review(
    caller: Caller, task: ActiveTask, themes: Themes, scope: RecodeScope, sides: dict[str, Sides]
) -> Reply:
    """Read each theme only on the side where the checked rows show its errors, for changes."""
    names = list(sides)
    over = [name for name in names if not sides[name].lacking]
    under = [name for name in names if not sides[name].own]
    both = [name for name in names if sides[name].own and sides[name].lacking]
    records = _open(scope, _records(task, names, every_record=over != names), sides)
    intro = [task.say("recode.changes_only"), *themes.lines(_themes_named(themes, names))]
    if over:
        intro.append(task.say("recode.only_check", themes=listing(over, room=_NAMES_ROOM)))
    if under:
        intro.append(task.say("recode.only_add", themes=listing(under, room=_NAMES_ROOM)))
    labels = scope.labels_now(record.id for record in records)
    is_only_work = task.upcoming() is None
    with changes.recorded(task, task.say("changes.recoded", themes=listing(names))) as change:
        # A theme that came late stays so, unless the records that lack it are read.
        asked_of_all = [
            theme.name
            for theme in _themes_named(themes, names)
            if sides[theme.name].lacking or theme.since <= _FIRST_SAVE
        ]
        _note_as_asked_of_all(themes, asked_of_all)
        change.reviews = note_teaching(task, names)
        extract = Extract(RECODE, intro, names, names, change.at)
        units = add_extracts(task, extract, records, labels)
        change.has_units = True
    lines = [task.say("recode.added", count=len(records), units=len(units))]
    if over:
        lines.append(task.say("recode.own_side", themes=listing(over)))
    if under:
        lines.append(task.say("recode.lacking_side", themes=listing(under)))
    if both:
        lines.append(task.say("recode.both_sides", themes=listing(both)))
    return _added(caller, task, lines, units, len(records), is_only_work=is_only_work)


def _open(scope: RecodeScope, records: list[Drawn], sides: dict[str, Sides]) -> list[Drawn]:
    """Those of the records that may change. With none, the recode is refused."""
    wanted = scope.open_records((record.id for record in records), sides)
    if not wanted:
        raise VocError("recode.all_settled", themes=listing(list(sides)))
    return [record for record in records if record.id in wanted]


def _means_subjects(themes: Themes, given: str) -> bool:
    """Whether it is a subject's name, or the word for all of them."""
    if given.casefold() in ("subject", "subjects") and not themes.named(given):
        return True
    return themes.means_a_subject(given)


def _recode_subjects(caller: Caller, task: ActiveTask, themes: Themes) -> Reply:
    """Read the base again, to say which subjects its labels are about."""
    if not themes.subjects.current():
        raise VocError("subjects.none_to_apply")
    records = _records(task, [], every_record=True)
    if not records:
        raise VocError("review.nothing_coded")
    is_only_work = task.upcoming() is None
    with changes.recorded(task, task.say("subjects.recoded")) as change:
        intro = [task.say("subjects.recode")]
        extract = Extract(RECODE, intro, change=change.at, for_subjects=True)
        units = add_extracts(task, extract, records)
        change.has_units = True
    lines = [task.say("subjects.recode_added", count=len(records), units=len(units))]
    return _added(caller, task, lines, units, len(records), is_only_work=is_only_work)


def _added(
    caller: Caller,
    task: ActiveTask,
    lines: list[str],
    units: list[Unit],
    records: int,
    *,
    is_only_work: bool,
) -> Reply:
    """Give the bill, say that the units were added, and start on them if nothing else waits."""
    bill = bill_of_units(task, units)
    first = first_pass_bill(task)
    lines = [task.say("recode.bill", bill=bill, first=first), *lines]
    if caller.context and (is_only_work or task.row.driver):
        auto.start(task, caller.context)
        lines.append(auto.instruction(task))
    else:
        lines.append(task.say("recode.waiting"))
    data = {
        "records": records,
        "unitIds": [unit.id for unit in units],
        "estimatedBill": bill,
        "firstPassBill": first,
    }
    return Reply(paragraphs(*lines), data, [NEXT])


def _entry(themes: Themes, given: str) -> ThemeEntry:
    """A part, from a known theme's name, `code|name|definition` or `name: definition`."""
    known = themes.resolve(given)
    if themes.named(known):
        return ThemeEntry(theme=known)
    if "|" in given:
        return codebook_file.from_text(given, "into")[0]
    name, _, definition = given.replace("：", ":", 1).partition(":")
    entry = {"theme": name.strip(), "definition": definition.strip()}
    return codebook_file.from_text(to_json([entry]), "into")[0]


def _records(task: ActiveTask, names: list[str], *, every_record: bool) -> list[Drawn]:
    """The records to read again, each once: those of these themes, or also the whole base."""
    selections = [Selection().where("theme", name) for name in names]
    if every_record:
        selections.insert(0, Selection().base())
    by_id = {}
    with counting(task) as store:
        for selection in selections:
            for record in store.records(selection):
                if record.id:
                    by_id[record.id] = Drawn(record.id, record.unit, record.ref)
    return list(by_id.values())


def _labels_by_people(task: ActiveTask, names: list[str]) -> int:
    """Count the labels on these themes that a person has given."""
    selections = [Selection().where("theme", name).where("by", PERSON) for name in names]
    with counting(task) as store:
        return sum(store.size(selection) for selection in selections)


def _split(themes: Themes, old: list[str], entries: list[ThemeEntry]) -> list[str]:
    """Put the parts in their parents' place in the codebook, and return their names."""
    parents = _themes_named(themes, old)
    parts = []
    # The parts are asked of the same records as their parents were.
    asked_from = max((parent.asked_from for parent in parents), default=None)
    for entry in entries:
        is_new = themes.named(entry.theme) is None
        part = themes.define(entry.theme, entry.definition, entry.code, entry.group)
        if is_new:
            part.since = min((parent.since for parent in parents), default=0)
            if parents and not entry.group:
                part.group_name = parents[0].group_name
            themes.put(part)
        if asked_from is not None and (is_new or part.name in old):
            part.asked_from = asked_from
            themes.put(part)
        parts.append(part.name)
    for parent in parents:
        if parent.name not in parts:
            themes.retire(parent, parts)
    return parts


def _note_as_asked_of_all(themes: Themes, names: list[str]) -> None:
    """Date these themes from the start of the task.

    Every record is read for these themes, so the report need not flag them as late.
    """
    for theme in _themes_named(themes, names):
        theme.since = 0
        theme.asked_from = 0
        themes.put(theme)


def _intro(task: ActiveTask, themes: Themes, old: list[str], allowed: list[str]) -> list[str]:
    """The lines that tell a worker what the records are read again for."""
    if not allowed:
        return [task.say("recode.intro", themes=listing(old))]
    return [task.say("codebook.only_these"), *themes.lines(_themes_named(themes, allowed))]


def _themes_named(themes: Themes, names: list[str]) -> list[Theme]:
    """The themes of these names, less `noise` and `other`."""
    found = [themes.get(name) for name in names]
    return [theme for theme in found if theme is not None]
