"""`columns`: show how the tables and the conversations are read, and correct or confirm that."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voc_hooks.analysis.coding.codebook_steps import draw_draft_again
from voc_hooks.analysis.figures.moves import figures_of, moves
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.readings import Json, resets_whole_files
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.correcting.confirming import confirm
from voc_hooks.operations.correcting.effects import Census, effects
from voc_hooks.operations.correcting.entries import Entries, resets, unmatched
from voc_hooks.operations.correcting.openings import Openings
from voc_hooks.operations.correcting.request import Request
from voc_hooks.operations.correcting.scope import TablesMeant
from voc_hooks.operations.profiles import Profiles
from voc_hooks.operations.refresh import refresh, stored_corrections, task_with_packs
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.confirmed import confirmed_layouts
from voc_hooks.task.losses import losses
from voc_hooks.task.shown import shown_marks
from voc_hooks.wording import clip, listing


@dataclass
class _Change:
    """What a call is to store, once all of it has been found right."""

    entries: list[Json] = field(default_factory=list)
    # What was typed for each rule about values, and the names under which its matches are counted.
    rules: dict[str, set[str]] = field(default_factory=dict)
    # The layouts of which something is taken back. What was confirmed is then gone.
    unconfirmed: set[str] = field(default_factory=set)


def columns(
    caller: Caller,
    file: str | None = None,
    sheet: str | None = None,
    roles: Sequence[str] = (),
    header_rows: int | None = None,
    speakers: Sequence[str] = (),
) -> Reply:
    """Show how the files are read, after correcting any roles, header rows or speakers.

    `roles` are `COLUMN=ROLE`, and `speakers` are `NAME=VOICE`. `check_reading` takes the rest too.
    """
    request = Request(file, sheet, header_rows=header_rows, roles=roles, speakers=speakers)
    return check_reading(caller, request)


def check_reading(caller: Caller, request: Request) -> Reply:
    """Apply any corrections, confirm if asked, and show how the files are read.

    If any item is wrong, it raises `VocError` and changes nothing.
    """
    task = task_with_packs(caller)
    change = _change_for(caller, request)
    before = _profiles(task, request)
    lines: list[str] = []
    data: Json = {}
    if change.entries:
        lines += _correct(caller, change, data)
    if request.confirm:
        lines += _confirm(caller, request)
    profiles = _profiles(task, request)
    if caller.context is None or not (change.entries or request.confirm):
        lines += profiles.lines_for(caller)
    else:
        lines += profiles.changes_since(before, is_of_columns=_is_of_columns(request))
        lines += profiles.to_check(only_unseen=True)
    return Reply(paragraphs(*lines), profiles.data() | data, [NEXT] if task.upcoming() else [])


def _is_of_columns(request: Request) -> bool:
    """Whether all that it corrects is the roles and the values of columns."""
    others = (
        request.repeat,
        request.speakers,
        request.time_zone,
        request.resets,
        request.encodings,
    )
    return not any(others)


def _files(task: ActiveTask) -> list[PlacedFile]:
    return [PlacedFile(source) for source in task.material.sources()]


def _layouts(files: list[PlacedFile]) -> set[str]:
    return {table["layout"] for file in files for table in file.tables}


def _scope(task: ActiveTask, request: Request) -> TablesMeant:
    return TablesMeant(task, _files(task), request.file, request.sheet)


def _profiles(task: ActiveTask, request: Request) -> Profiles:
    # The sheet may be a list that this very call picks or leaves out.
    scope = _scope(task, _without_sheet_if_lists(request))
    return Profiles(task, scope.files, scope.tables)


def _without_sheet_if_lists(request: Request) -> Request:
    return replace(request, sheet=None) if request.lists else request


def _change_for(caller: Caller, request: Request) -> _Change:
    """Check all that is asked. What is taken back comes first, and then what decides the names."""
    task = caller.task()
    change = _Change()
    if request.resets:
        scope = _scope(task, request)
        change.entries += resets(scope, request.resets)
        for name in request.resets:
            tables = scope.target(name).tables if scope.tables else []
            change.unconfirmed.update(table["layout"] for _, table in tables)
    present = _files(task)
    openings = Openings(caller, request, present)
    change.entries += openings.entries
    files = openings.tried(_with_change(stored_corrections(task), change))
    entries = Entries(task, TablesMeant(task, files, request.file, request.sheet), request)
    change.entries += entries.all()
    change.rules = entries.rules
    return change


def _with_change(corrections: Corrections, change: _Change) -> Corrections:
    for entry in change.entries:
        if resets_whole_files(entry) and "for" not in entry:
            corrections.readings = []
            continue
        # Later entries win, so one that is given again moves to the end.
        earlier = [reading for reading in corrections.readings if reading != entry]
        corrections.readings = [*earlier, entry]
    for layout in change.unconfirmed:
        corrections.confirmed.pop(layout, None)
    return corrections


def _correct(caller: Caller, change: _Change, data: Json) -> list[str]:
    """Store a change, read the files by it, and say what came of it. Adds to `data`."""
    caller.require_no_prepare()
    task = caller.task()
    # Before anything is labelled, the profile has the figures, and no one has relied on them.
    figures = figures_of(task) if task.labels.last_save() else None
    census = Census(task)
    with task:
        corrections = _with_change(stored_corrections(task), change)
        task.store.set_listing("corrections", corrections.to_json())
        task.changed()
    stale = refresh(caller, rebatch=True).stale
    draw_draft_again(task)
    everything = TablesMeant(task, _files(task), None, None)
    # A layout that was confirmed stays so, with the roles that it has now.
    confirm(task, confirmed_layouts(task) & _layouts(everything.files), everything.tables)

    _, total = task.progress()
    lines = [task.say("columns.corrected", count=total), *effects(task, census)]
    if figures:
        lines.append(task.say("columns.labels_kept"))
    data["moved"] = moves(task, figures) if figures else []
    if data["moved"]:
        lines.append(task.say("correcting.moved", moves=listing(data["moved"], room=1_000)))
    data["warnings"] = list(losses(task))
    missed = [clip(given, 80) for given in unmatched(change.rules, everything)]
    if missed:
        data["warnings"].append(task.say("correcting.unmatched", rules=listing(missed)))
    lines += data["warnings"]
    if stale:
        lines.append(task.say("prepare.stale", count=len(stale), units=listing(stale)))
    return lines


def _confirm(caller: Caller, request: Request) -> list[str]:
    """Confirm the layouts of the call. A model cannot vouch for one that it was never shown."""
    task = caller.task()
    tables = _scope(task, _without_sheet_if_lists(request)).tables
    layouts = {table["layout"] for _, table in tables}
    if caller.context is not None:
        layouts &= shown_marks(task)
    confirm(task, layouts, TablesMeant(task, _files(task), None, None).tables)
    return [task.say("correcting.confirmed", count=len(layouts))]
