"""The batch that each piece of the material was given, so that a rescan leaves it there."""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.database import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.fastjson import Json


class Batches(Part):
    def of(self, scope: str) -> dict[str, str]:
        """The batch that each piece of a table or document was given, by the piece's mark."""
        stored = self._value("SELECT json FROM batches WHERE scope = ?", scope) or "{}"
        known: dict[str, str] = fastjson.loads(stored.encode())
        return known

    def replace(self, scope: str, batches: dict[str, str]) -> None:
        self._run("REPLACE INTO batches VALUES (?, ?)", scope, fastjson.dumps(batches))

    def entries(self) -> Iterator[Json]:
        """Every batch, as grouping.json lists it."""
        for scope in self._values("SELECT scope FROM batches ORDER BY scope"):
            marks_by_batch: dict[str, list[str]] = {}
            for mark, batch in self.of(scope).items():
                marks_by_batch.setdefault(batch, []).append(mark)
            for batch, marks in marks_by_batch.items():
                yield {"scope": scope, "unitId": batch, "marks": marks}

    def restore(self, entries: list[Json]) -> None:
        """Take back what `entries` gave."""
        scopes: dict[str, dict[str, str]] = {}
        for entry in entries:
            batches = scopes.setdefault(entry["scope"], {})
            batches.update(dict.fromkeys(entry["marks"], entry["unitId"]))
        for scope, batches in scopes.items():
            self.replace(scope, batches)
