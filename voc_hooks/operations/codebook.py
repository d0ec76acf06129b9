"""Show the codebook, load the client's, change themes, or have one drafted."""

import os
from collections.abc import Iterator

from voc_hooks.analysis.coding import changes, codebook_file
from voc_hooks.analysis.coding.codebook import LONGEST_DEFINITION, Themes, definition_length
from voc_hooks.analysis.coding.codebook_steps import add_draft
from voc_hooks.analysis.coding.reviews import note_rewriting
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.context import WORKER
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import remove_extracts
from voc_hooks.material.readers.decoding import decode
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.schema.findings import ThemeEntry
from voc_hooks.store.task_rows import DRAFT, USER
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing


def codebook(
    caller: Caller,
    file: str | None = None,
    *,
    themes: str | None = None,
    closed: bool | None = None,
) -> Reply:
    """A `file` is the whole codebook. `themes`, as lines or JSON, are added to it or changed in it."""
    task, lines = caller.task(), list[str]()
    entries = [] if file is None else _entries_in(caller, task, file)
    changed = [] if themes is None else codebook_file.from_text(themes, "themes")
    if closed and not (entries or changed or Themes(task).current()):
        raise VocError("codebook.nothing_to_close")
    if entries or changed or closed is not None:
        with changes.recorded(task, task.say("changes.codebook")) as change:
            before = _definitions(task)
            lines += _replace(task, entries) if entries else []
            _define(task, changed, "")
            if closed is not None:
                task.store.set_listing("closed", to_json(closed))
            if touched := [
                name for name, text in _definitions(task).items() if before.get(name) != text
            ]:
                change.reviews = note_rewriting(task)
                lines += (
                    [task.say("codebook.apply", themes=listing(touched))]
                    if task.labels.last_save()
                    else []
                )
            if entries and (draft := task.store.open_extract(DRAFT)):
                remove_extracts(task, [draft])
            task.changed("themes")
    return _shown(caller, task, lines, is_brief=themes is not None)


def draft_codebook(caller: Caller) -> Reply:
    """For a user who wants to see it before anything is coded."""
    task = current_task(caller)
    if (unit := add_draft(task)) is None:
        raise VocError("codebook.too_little")
    message = task.say(
        "codebook.start_draft" if caller.context else "codebook.draft_added",
        worker=WORKER,
        unit=unit.id,
    )
    return Reply(message, {"unitId": unit.id}, [NEXT])


def _entries_in(caller: Caller, task: ActiveTask, given: str) -> list[ThemeEntry]:
    if not os.path.isfile(path := caller.resolve(given)):
        raise VocError("workflow.missing_file", path=given)
    if not path.lower().endswith((".json", ".jsonl")):
        return codebook_file.from_sheets(sheets_of(path, given, task.language), given)
    with open(path, "rb") as file:
        return codebook_file.from_text(decode(file.read()) or "", given)


def _definitions(task: ActiveTask) -> dict[str, str]:
    return {theme.name: theme.definition for theme in Themes(task).current()}


def _define(task: ActiveTask, entries: list[ThemeEntry], origin: str) -> None:
    themes = Themes(task)
    themes.spoken_for = {entry.code.casefold() for entry in entries}
    for entry in entries:
        themes.define(entry.theme, entry.definition, entry.code, entry.group, origin)


def _replace(task: ActiveTask, entries: list[ThemeEntry]) -> Iterator[str]:
    """A theme that has labels stays, so that none of them vanishes."""
    themes, listed = Themes(task), {entry.theme.casefold() for entry in entries}
    unlisted = [theme for theme in themes.current() if theme.name.casefold() not in listed]
    used = set(map(themes.current_name, task.labels.names_in_force())) if unlisted else set()
    used |= {theme.name for theme, _ in themes.in_use()} | {
        theme.merged_into or "" for theme in task.labels.themes()
    }
    for theme in (theme for theme in unlisted if theme.name not in used):
        themes.remove(theme)
    _define(task, entries, USER)
    for key, is_kept in (("kept", True), ("removed", False)):
        if names := [theme.name for theme in unlisted if (theme.name in used) == is_kept]:
            yield task.say(f"codebook.{key}", themes=listing(names))
    themes = Themes(task)
    codes = (
        (each, known.code) for each in entries if each.code and (known := themes.named(each.theme))
    )
    yield from (
        task.say("codebook.other_code", theme=each.theme, code=own)
        for each, own in codes
        if own != each.code
    )


def _shown(caller: Caller, task: ActiveTask, lines: list[str], *, is_brief: bool) -> Reply:
    """A model that has just written the themes need not be told them."""
    themes = Themes(task)
    current = themes.current()
    if (length := definition_length(current)) < LONGEST_DEFINITION:
        lines.append(task.say("codebook.shortened", length=length))
    heading = task.say(
        "codebook.is_closed" if themes.is_closed else "codebook.is_open", count=len(current)
    )
    listed = (
        []
        if is_brief or caller.wants_json
        else [
            "|".join(filter(None, [line, theme.group_name]))
            for theme, line in zip(current, themes.lines(current), strict=True)
        ]
    )
    entries = [
        {
            "theme": theme.name,
            "code": theme.code,
            "definition": theme.definition,
            "group": theme.group_name or None,
        }
        for theme in current
    ]
    return Reply(
        paragraphs(heading, *listed, *lines), {"themes": entries, "closed": themes.is_closed}
    )
