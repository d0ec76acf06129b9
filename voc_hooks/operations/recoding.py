"""Read some records again: to split a theme, or to apply one that is new or redefined."""

from collections.abc import Sequence

from voc_hooks.analysis.coding import changes, codebook_file
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.reviews import note_rewriting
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
from voc_hooks.store.task_rows import PERSON, RECODE, RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing


def recode(
    caller: Caller, names: Sequence[str], into: Sequence[str] = (), *, every_record: bool = False
) -> Reply:
    """Each of `into` is a theme, or `NAME: DEFINITION`. Those take the place of `names`, and are all that is given."""
    task = current_task(caller)
    themes = Themes(task)
    if not (
        old := list(dict.fromkeys(themes.current_name(themes.require(name)) for name in names))
    ):
        raise VocError("recode.no_theme")
    entries = [_entry(themes, each) for each in into]
    records, by_people = _records(task, old, every_record=every_record)
    if not records:
        raise VocError("recode.no_records", themes=listing(old))
    is_only_work = task.upcoming() is None
    with changes.recorded(task, task.say("changes.recoded", themes=listing(old))) as change:
        new = _split(themes, old, entries) or [
            name for name in old if every_record and name not in RESERVED
        ]
        for theme in filter(None, map(themes.get, new if every_record else ())):
            theme.since = 0  # Every record has been read for it.
            themes.put(theme)
        intro = [task.say("recode.intro", themes=listing(old))]
        if new:
            intro = [
                task.say("codebook.only_these"),
                *themes.lines(list(filter(None, map(themes.get, new)))),
            ]
        units = add_extracts(task, Extract(RECODE, intro, old, new, change.at), records)
        change.has_units, change.reviews = True, note_rewriting(task) if entries else {}
    lines = [task.say("recode.added", count=len(records), units=len(units))]
    lines += [task.say("recode.by_people", count=by_people)] if by_people else []
    lines += [] if entries or every_record else [task.say("recode.only_own")]
    if caller.context and (is_only_work or task.row.driver):
        auto.start(task, caller.context)
        lines.append(auto.instruction(task))
    else:
        lines.append(task.say("recode.waiting"))
    return Reply(
        paragraphs(*lines),
        {"records": len(records), "unitIds": [unit.id for unit in units]},
        [NEXT],
    )


def _entry(themes: Themes, given: str) -> ThemeEntry:
    if themes.named(name := themes.resolve(given)):
        return ThemeEntry(theme=name)
    if "|" in given:
        return codebook_file.from_text(given, "into")[0]
    name, _, definition = (part.strip() for part in given.replace("：", ":", 1).partition(":"))
    return codebook_file.from_text(to_json([{"theme": name, "definition": definition}]), "into")[0]


def _records(task: ActiveTask, names: list[str], *, every_record: bool) -> tuple[list[Drawn], int]:
    """With how many of them a person has given one of these themes."""
    own = [Selection().where("theme", name) for name in names]
    with counting(task) as store:
        selections = [Selection().base(), *own] if every_record else own
        found = {
            each.id: Drawn(each.id, each.unit, each.ref)
            for one in selections
            for each in store.records(one)
            if each.id
        }
        return list(found.values()), sum(
            store.size(selection.where("by", PERSON)) for selection in own
        )


def _split(themes: Themes, old: list[str], entries: list[ThemeEntry]) -> list[str]:
    """The parts take their parent's place in the codebook."""
    parents, names = list(filter(None, map(themes.get, old))), []
    for entry in entries:
        is_new = themes.named(entry.theme) is None
        group = entry.group or next((parent.group_name for parent in parents if is_new), "")
        theme = themes.define(entry.theme, entry.definition, entry.code, group)
        if is_new:
            theme.since = min((parent.since for parent in parents), default=0)
            themes.put(theme)
        names.append(theme.name)
    for parent in (parent for parent in parents if entries and parent.name not in names):
        parent.is_retired = True
        themes.put(parent)
    return names
