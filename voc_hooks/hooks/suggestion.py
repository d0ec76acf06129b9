"""Suggest `prepare`, once, when a session with no task starts reading a big folder of material."""

from __future__ import annotations

import os

from voc_hooks.guard.paths import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.meters import Gauge

_EXPORTS = (".csv", ".tsv", ".jsonl", ".xlsx", ".xls", ".docx", ".pdf")
_TEXTS = (".txt", ".md", ".json")
_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".heic")
_BIG_TOKENS = 120_000
_IMAGE_TOKENS = 2_500
_BYTES_PER_TOKEN = 3
_MAX_ENTRIES = 150


def suggest_prepare(event: Event, gauge: Gauge, path: str) -> None:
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
        event.answer.for_model.append(
            event.say("levels.suggest_model", folder=folder, step=prepare)
        )
        event.answer.for_user.append(event.say("levels.suggest_user", folder=folder))


def _is_big(folder: str, suffixes: tuple[str, ...]) -> bool:
    """It looks at a bounded number of entries. So much material that it runs out of them is big too."""
    waiting, tokens, seen, material = [folder], 0, 0, 0
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                name, seen = entry.name.lower(), seen + 1
                if (
                    entry.is_dir(follow_symlinks=False)
                    and not name.startswith(".")
                    and os.access(entry, os.R_OK)
                ):
                    waiting.append(entry.path)
                    material += 1
                elif name.endswith(suffixes) and entry.is_file():
                    tokens += (
                        _IMAGE_TOKENS
                        if name.endswith(_IMAGES)
                        else entry.stat().st_size // _BYTES_PER_TOKEN
                    )
                    material += 1
                if tokens > _BIG_TOKENS or seen > _MAX_ENTRIES:
                    return material > seen / 2
    return False
