"""Which material was in which unit, at a task's last few revisions. Each layout is JSON."""

from voc_hooks.store.database import Part

_KEPT_LAYOUTS = 10


class UnitLayouts(Part):
    def at(self, revision: int) -> str | None:
        """The layout at that revision, or as near to it as is still known."""
        query = "SELECT json FROM layouts ORDER BY revision > ?, abs(revision - ?) LIMIT 1"
        return self._value(query, revision, revision) or None

    def add(self, revision: int, json: str) -> None:
        self._run("REPLACE INTO layouts VALUES (?, ?)", revision, json)
        newest = "SELECT revision FROM layouts ORDER BY revision DESC LIMIT ?"
        self._run(f"DELETE FROM layouts WHERE revision NOT IN ({newest})", _KEPT_LAYOUTS)
