"""The brands, products or shops that a task's labels may name, as its database keeps them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable

    from voc_hooks.store.tasks import TaskStore

COLUMN = "column"  # The origin of a subject that only a column of the material names.


@dataclass
class Subject:
    name: str
    code: str = ""  # What stands for it in lines of labels. A short name is its own code.
    aliases: list[str] = field(default_factory=list)
    is_own: bool = False  # It is the client's.
    origin: str = ""  # As a theme's, or `COLUMN`.
    merged_into: str | None = None  # `other` says that it was no subject after all.
    defined_at: int = 0  # The time in microseconds when it came, or last changed.

    def entry(self) -> dict[str, Any]:
        """Give it as themes.json has it."""
        return {
            "subject": self.name,
            "code": self.code,
            "aliases": self.aliases,
            "own": self.is_own,
            "origin": self.origin,
            "mergedInto": self.merged_into,
            "definedAt": self.defined_at,
        }


def subject_of(entry: dict[str, Any]) -> Subject:
    """The subject that an entry describes. Only its name is required."""
    return Subject(
        name=entry["subject"].strip(),
        code=entry.get("code") or entry["subject"].strip(),
        aliases=[alias.strip() for alias in entry.get("aliases", [])],
        is_own=bool(entry.get("own")),
        origin=entry.get("origin", ""),
        merged_into=entry.get("mergedInto"),
        defined_at=int(entry.get("definedAt", 0)),
    )


def stored_subjects(store: TaskStore) -> list[Subject]:
    return [subject_of(entry) for entry in json.loads(store.listing("subjects", "[]"))]


def store_subjects(store: TaskStore, subjects: Iterable[Subject]) -> None:
    entries = [subject.entry() for subject in subjects]
    store.set_listing("subjects", json.dumps(entries, ensure_ascii=False))
