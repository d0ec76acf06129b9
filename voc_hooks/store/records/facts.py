"""What the material has beside its words: attributes, batches, and what the export left out."""

from collections import defaultdict
from functools import cached_property

from voc_hooks.store.records.selection_sql import Selecting


class MaterialFacts(Selecting):
    def attribute_names(self) -> dict[str, int]:
        """Give the id of each attribute that some record has, by its name, held back or not."""
        return {name: number for name, number, _ in self._attribute_uses}

    def visible_attributes(self) -> list[str]:
        """List the attributes of which the gate lets some values through."""
        names = [name for name, _, layout in self._attribute_uses if self.gate.lets_through(layout)]
        return list(dict.fromkeys(names))

    def held_back_attributes(self) -> dict[str, set[str]]:
        """Give the layouts in which an attribute is held back, by its name."""
        layouts = defaultdict(set)
        for name, _, layout in self._attribute_uses:
            if layout and not self.gate.lets_through(layout):
                layouts[name].add(layout)
        return dict(layouts)

    @cached_property
    def _attribute_uses(self) -> list[tuple[str, int, str | None]]:
        """Each attribute's name and id, with each of its `held_by`. A wide table takes a while."""
        query = """
            SELECT text, id, held_by
            FROM (SELECT DISTINCT name, held_by FROM attributes) JOIN names ON id = name
            ORDER BY id
        """
        return list(self._rows(query))

    def batches(self) -> set[str]:
        """Give the units that were cut from a table by size, whose records share nothing else."""
        query = """
            SELECT DISTINCT unit FROM records
            WHERE kind = 'record'
                AND unit IN (SELECT DISTINCT value FROM batches, json_each(batches.json))
        """
        return set(self._values(query))

    def cut_units(self) -> set[str]:
        """Give all the units that were cut by size: from tables, documents and loose pictures."""
        return set(self._values("SELECT DISTINCT value FROM batches, json_each(batches.json)"))

    def missing_replies(self) -> int:
        """Count the replies that comments are said to have, and that the export lacks."""
        query = """
            WITH declared AS (
                SELECT record, max(replies) AS replies FROM items
                WHERE replies > 0
                GROUP BY coalesce(record, id)
            ), found AS (
                SELECT parent, count(DISTINCT coalesce(record, id)) AS replies FROM items
                WHERE parent > ''
                GROUP BY parent
            )
            SELECT total(max(0, declared.replies - coalesce(found.replies, 0)))
            FROM declared LEFT JOIN found ON found.parent = declared.record
        """
        return int(self._value(query))

    def comments_with_pictures(self) -> int:
        query = """
            SELECT count(DISTINCT identity) FROM items
            WHERE kind = 'record' AND extra IS NOT NULL
        """
        return int(self._value(query))

    def has_comments(self) -> bool:
        """Whether the material has more than notes."""
        query = "SELECT 1 FROM records WHERE kind IN ('record', 'paragraph', 'author')"
        return bool(self._value(query))
