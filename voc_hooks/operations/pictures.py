"""Fit the pictures that a page lists to the context that reads it."""

import json

from voc_hooks.guard.paths import fold
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import refresh
from voc_hooks.store.task_rows import IN_PROGRESS, File, Unit
from voc_hooks.task.active import ActiveTask

_PICTURES_IN_A_REQUEST = 5  # At least so many must fit under a gateway's cap on bytes.


def add_picture_text(
    caller: Caller, task: ActiveTask, unit: Unit, *, skip_failures: bool = False
) -> int:
    """Put what OCR reads into the unit's pack. Returns how many pictures it has."""
    from voc_hooks.material.ingest import ocr

    pack, known = task.material.pack(unit.id), task.material.recognised()
    pictures = json.loads(pack.about)["pictures"] if pack else []
    waiting = [picture for picture in pictures if picture["digest"] not in known]
    for done, picture in enumerate(waiting):
        caller.progress("recognising", done, len(waiting))
        views = [task.project.path(task.raw_path(view)) for view in picture["views"]]
        text = task.material.picture_text(picture["digest"]) or (
            ocr.text_if_any if skip_failures else ocr.text_of
        )(views)
        if text is None:
            continue
        with task.material:
            task.material.add_recognised(picture["digest"], text, is_in_pack=True)
    if task.material.recognised().keys() != known.keys():
        refresh(caller)
    return len(pictures)


def with_words_for_eyes(caller: Caller, task: ActiveTask, unit: Unit) -> Unit:
    """The unit, once its pack holds the text of the pictures that this model cannot see."""
    if task.store.paths_of(unit.id, "image") and not caller.takes_images():
        from voc_hooks.material.ingest import ocr

        if ocr.is_installed():
            add_picture_text(caller, task, unit, skip_failures=True)
    return task.unit(unit.id)


def forget_unseen(caller: Caller, task: ActiveTask, unit: Unit) -> None:
    """A picture may have been Read before the model was known to take none. It never reached the model."""
    if (pictures := task.store.paths_of(unit.id, "image")) and not caller.takes_images():
        with task:
            task.store.forget_unsaved_reads(unit.id, pictures)


def fit_page(
    caller: Caller, task: ActiveTask, unit: Unit, text: str, listed: list[str]
) -> tuple[str, list[str]]:
    """The page's text and its pictures, without those that need not or cannot be read."""
    if not listed:
        return text, listed
    if not caller.takes_images():
        return _relist(text, dict.fromkeys(listed), task.say("pack.unseen")), []
    if (budget := caller.budget()) is None:
        return text, listed
    own = {task.raw_path(path): path for path in task.store.paths_of(unit.id, "image")}
    reads = task.store.reads(unit.id) if unit.status == IN_PROGRESS else {}
    paths: dict[str, str | None] = {}
    for shown in listed:
        read = reads.get(own.get(shown, ""))
        paths[shown] = None if read and read.saved else _light(task, unit, shown, own, budget.bytes)
    return _relist(text, paths, task.say("pack.in_draft")), list(filter(None, paths.values()))


def _light(task: ActiveTask, unit: Unit, shown: str, own: dict[str, str], cap: int) -> str:
    from voc_hooks.material.ingest.views import lighter_copy

    most = cap * 3 // 4 // _PICTURES_IN_A_REQUEST  # Base64 makes four bytes of three.
    folder = task.project.path(task.raw_path("/derived/light"))
    if shown not in own or (name := lighter_copy(task.project.path(shown), most, folder)) is None:
        return shown
    copy = f"/derived/light/{name}"
    with task:
        task.store.put(
            File(path=copy, folded=fold(copy), unit_id=unit.id, role="copy", origin=own[shown])
        )
    return task.raw_path(copy)


def _relist(text: str, paths: dict[str, str | None], when_none: str) -> str:
    """A picture's line ends with its paths. They come in the order of `paths`, and a path may hold a comma."""
    lines, waiting = text.split("\n"), list(paths)
    for index, line in enumerate(lines):
        count = next(
            (
                count
                for count in range(len(waiting), 0, -1)
                if line.endswith(", ".join(waiting[:count]))
            ),
            0,
        )
        if count:
            own, waiting = waiting[:count], waiting[count:]
            head, kept = (
                line.removesuffix(", ".join(own)),
                ", ".join(filter(None, map(paths.get, own))),
            )
            lines[index] = head + kept if kept else f"{head.rstrip(':： ')} {when_none}"
    return "\n".join(lines)
