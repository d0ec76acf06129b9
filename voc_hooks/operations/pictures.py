"""Fit the pictures that a page lists to the context that reads it."""

import json
from collections.abc import Callable

from voc_hooks.guard.paths import fold
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import refresh
from voc_hooks.store.picture_texts import PictureTexts
from voc_hooks.store.task_rows import IN_PROGRESS, File, Unit
from voc_hooks.task.active import ActiveTask

_PICTURES_IN_A_REQUEST = 5  # At least so many must fit under a gateway's cap on bytes.


def add_picture_text(
    caller: Caller, task: ActiveTask, unit: Unit, recognise: Callable[[list[str]], str | None]
) -> int:
    """Put the text that `recognise` reads into the unit's pack. Returns its count of pictures."""
    pack = task.material.pack(unit.id)
    pictures = json.loads(pack.about)["pictures"] if pack else []
    texts = PictureTexts(task.material)
    known = texts.in_packs()
    waiting = [picture for picture in pictures if picture["digest"] not in known]
    for done, picture in enumerate(waiting):
        caller.progress("recognising", done, len(waiting))
        views = [task.project.path(task.raw_path(view)) for view in picture["views"]]
        text = texts.of(picture["digest"]) or recognise(views)
        if text is not None:
            with task.material:
                texts.add(picture["digest"], text, is_in_pack=True)
    if texts.in_packs().keys() != known.keys():
        refresh(caller)
    return len(pictures)


def with_words_for_eyes(caller: Caller, task: ActiveTask, unit: Unit) -> Unit:
    """The unit, once its pack holds the text of the pictures that this model cannot see."""
    if task.store.paths_of(unit.id, "image") and not caller.takes_images():
        from voc_hooks.material.ingest import ocr

        if ocr.is_installed():
            add_picture_text(caller, task, unit, ocr.text_if_any)
    return task.unit(unit.id)


def forget_unseen(caller: Caller, task: ActiveTask, unit: Unit) -> None:
    """Forget the pictures that were Read before the model was known to take none."""
    pictures = task.store.paths_of(unit.id, "image")
    if pictures and not caller.takes_images():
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
    budget = caller.budget()
    if budget is None:
        return text, listed
    own = {task.raw_path(path): path for path in task.store.paths_of(unit.id, "image")}
    reads = task.store.reads(unit.id) if unit.status == IN_PROGRESS else {}
    to_read: dict[str, str | None] = {}
    for shown in listed:
        path = own.get(shown)
        if path is None:
            to_read[shown] = shown
        elif path in reads and reads[path].saved:
            to_read[shown] = None  # The saved draft covers it.
        else:
            to_read[shown] = _light_enough(task, unit, path, budget.bytes)
    paths = [path for path in to_read.values() if path]
    return _relist(text, to_read, task.say("pack.in_draft")), paths


def _light_enough(task: ActiveTask, unit: Unit, path: str, request_bytes: int) -> str:
    """What to Read of a picture: itself, or a lighter copy where requests must be small."""
    from voc_hooks.material.ingest.views import lighter_copy

    # Base64 makes four bytes of three.
    most_bytes = request_bytes * 3 // 4 // _PICTURES_IN_A_REQUEST
    folder = task.project.path(task.raw_path("/derived/light"))
    name = lighter_copy(task.project.path(task.raw_path(path)), most_bytes, folder)
    if name is None:
        return task.raw_path(path)
    copy = f"/derived/light/{name}"
    with task:
        task.store.put(
            File(path=copy, folded=fold(copy), unit_id=unit.id, role="copy", origin=path)
        )
    return task.raw_path(copy)


def _relist(text: str, to_read: dict[str, str | None], when_none: str) -> str:
    """Put other paths at the end of each picture's line, or `when_none` where none is left."""
    lines = []
    waiting = list(to_read)
    for line in text.split("\n"):
        own = _paths_at_end(line, waiting)
        if not own:
            lines.append(line)
            continue
        waiting = waiting[len(own) :]
        start = line.removesuffix(", ".join(own))
        kept = [path for path in map(to_read.get, own) if path]
        if kept:
            lines.append(start + ", ".join(kept))
        else:
            lines.append(f"{start.rstrip(':： ')} {when_none}")
    return "\n".join(lines)


def _paths_at_end(line: str, waiting: list[str]) -> list[str]:
    """The first of the waiting paths, as many as the line ends in. A path may hold a comma."""
    for count in range(len(waiting), 0, -1):
        if line.endswith(", ".join(waiting[:count])):
            return waiting[:count]
    return []
