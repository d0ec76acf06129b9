"""Suggest `prepare`, once, when a session with no task starts reading a big folder of material."""

from __future__ import annotations

import os

from voc_hooks.guard.paths import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.hooks.event import Event
    from voc_hooks.store.gauges import Gauge

_EXPORTS = (".csv", ".tsv", ".jsonl", ".xlsx", ".xls", ".docx", ".pdf")
_TEXTS = (".txt", ".md", ".json")
_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".heic")
_BIG_TOKENS = 120_000
_IMAGE_TOKENS = 2_500
_BYTES_PER_TOKEN = 3
_MAX_ENTRIES = 150


def suggest_prepare(event: Event, gauge: Gauge, path: str) -> None:
    """Suggest `prepare` if the file that was read lies in a big top-level folder of material."""
    relative = within(path, event.project.root)
    if not relative or relative.startswith((".", "outputs/")):
        return
    folder = relative.partition("/")[0] if "/" in relative else "."
    # A code repository's documents, images and JSON are no customer's material.
    suffixes = _EXPORTS if event.project.is_code() else (*_EXPORTS, *_TEXTS, *_IMAGES)
    if folder == gauge.folder_seen or not path.lower().endswith(suffixes):
        return
    gauge.folder_seen = folder
    if _is_big(event.project.path(folder), suffixes):
        from voc_hooks.steps import step

        gauge.suggested = True
        prepare = step(event.language, event.reader, "prepare", root=folder, task="NAME")
        advice = event.say("levels.suggest_model", folder=folder, step=prepare)
        event.answer.for_model.append(advice)
        event.answer.for_user.append(event.say("levels.suggest_user", folder=folder))


def _is_big(folder: str, suffixes: tuple[str, ...]) -> bool:
    """Whether the folder is mostly material, and has too many tokens or files to be read."""
    tokens = 0
    # Subfolders count as material, so that a folder for each unit does not hide it.
    material_entries = 0
    for entries_seen, entry in enumerate(_entries_below(folder), start=1):
        if _is_folder_to_enter(entry):
            material_entries += 1
        elif entry.name.lower().endswith(suffixes) and entry.is_file():
            material_entries += 1
            tokens += _rough_tokens(entry)
        if tokens > _BIG_TOKENS or entries_seen > _MAX_ENTRIES:
            return material_entries > entries_seen / 2
    return False


def _entries_below(folder: str) -> Iterator[os.DirEntry[str]]:
    """Every file and folder at any depth, without entering hidden folders or links."""
    waiting = [folder]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if _is_folder_to_enter(entry):
                    waiting.append(entry.path)
                yield entry


def _is_folder_to_enter(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(".") or not entry.is_dir(follow_symlinks=False):
        return False
    return os.access(entry, os.R_OK)


def _rough_tokens(file: os.DirEntry[str]) -> int:
    if file.name.lower().endswith(_IMAGES):
        return _IMAGE_TOKENS
    return file.stat().st_size // _BYTES_PER_TOKEN
