"""What the material has beside its words: attributes, batches, and what the export left out."""

from voc_hooks.store.database import Part


class MaterialFacts(Part):
    def attribute_names(self) -> dict[str, int]:
        """Give the id of each attribute that some record has, by its name."""
        query = """
            SELECT text, id FROM names
            WHERE id IN (SELECT DISTINCT name FROM attributes)
            ORDER BY id
        """
        return dict(self._rows(query))

    def batches(self) -> set[str]:
        """Give the units that were cut from a table by size, whose records share nothing else."""
        query = """
            SELECT DISTINCT unit FROM records
            WHERE kind = 'record'
                AND unit IN (SELECT DISTINCT value FROM batches, json_each(batches.json))
        """
        return set(self._values(query))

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
