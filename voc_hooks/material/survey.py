"""One pass over a folder: read what changed, and group it all."""

import hashlib
from dataclasses import dataclass

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.grouping.placement import group
from voc_hooks.material.ingest.files import Ingest, Progress
from voc_hooks.material.ingest.names import plain_name
from voc_hooks.material.layout import Layout
from voc_hooks.material.scan import Scan
from voc_hooks.store.material import MaterialStore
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
        progress: Progress,
    ) -> "Survey":
        return cls(
            found,
            group_by,
            Ingest(store, found, state, group_by, corrections.readings, progress).run(),
        )

    def signature(self, *settings: object) -> str:
        """The same as long as grouping again would give the same."""
        skipped = sorted(file.path for file in self.found.files if file.skipped)
        return hashlib.sha256(
            repr(
                (FORMAT_VERSION, sorted(self.digests.items()), skipped, self.group_by, settings)
            ).encode()
        ).hexdigest()

    def layout(self, store: MaterialStore, corrections: Corrections) -> Layout:
        with store:
            layout = group(store, corrections, by_user=self.group_by is not None)
            if self.group_by is not None:
                _require_column(layout, self.group_by)
        return layout


def _require_column(layout: Layout, name: str) -> None:
    columns = dict.fromkeys(
        column
        for file in layout.files
        for table in file.facts.get("tables", [])
        for column in table["columns"]
    )
    if plain_name(name) not in map(plain_name, columns):
        raise VocError(
            "prepare.unknown_column",
            column=clip(name, 60),
            columns=listing(list(filter(None, columns))) or "-",
        )
