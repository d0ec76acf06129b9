"""One pass over a folder: read what changed, and group it all."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.garbage import seldom_collected
from voc_hooks.material.grouping.placement import group
from voc_hooks.material.ingest.files import Ingest, Progress
from voc_hooks.material.layout import Layout
from voc_hooks.material.reading.names import plain_name
from voc_hooks.material.scan import Scan
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.spellings import Spellings
from voc_hooks.task.project import FORMAT_VERSION
from voc_hooks.wording import clip, listing


@dataclass
class Survey:
    found: Scan
    group_by: str | None
    digests: dict[str, str]

    @classmethod
    def take(
        cls,
        store: MaterialStore,
        found: Scan,
        state: str,
        group_by: str | None,
        corrections: Corrections,
        language: str,
        progress: Progress,
    ) -> "Survey":
        """Read the files that changed into the store. `state` is the folder for derived files."""
        found = found.without(corrections.templates)
        with seldom_collected():
            digests = Ingest(store, found, state, group_by, corrections, language, progress).run()
        return cls(found, group_by, digests)

    def signature(self, *settings: object) -> str:
        """A digest that stays the same for as long as grouping again would give the same."""
        skipped = sorted(file.path for file in self.found.files if file.skipped)
        parts = (FORMAT_VERSION, sorted(self.digests.items()), skipped, self.group_by, settings)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def layout(
        self, store: MaterialStore, corrections: Corrections, untouched: Collection[str] = ()
    ) -> Layout:
        """Group the material. Batches of rows among the `untouched` units are made afresh."""
        with store, seldom_collected():
            Spellings(store).unify()
            layout = group(store, corrections, untouched, by_user=self.group_by is not None)
            if self.group_by is not None:
                _require_column(layout, self.group_by)
        return layout


def _require_column(layout: Layout, name: str) -> None:
    """Refuse to group by a column that no table has."""
    columns = []
    for file in layout.files:
        for table in file.tables:
            columns += table["columns"]
    if plain_name(name) in map(plain_name, columns):
        return
    known = [column for column in dict.fromkeys(columns) if column]
    raise VocError("prepare.unknown_column", column=clip(name, 60), columns=listing(known) or "-")
