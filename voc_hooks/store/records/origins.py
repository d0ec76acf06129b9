"""What the first records of a file show of who wrote it."""

from typing import NamedTuple

from voc_hooks.store.database import Part

_SAMPLED = 500


class RowSample(NamedTuple):
    """How many different values of each kind they have."""

    rows: int
    people: int
    dates: int
    questions: int
    keys: int
    figures: int  # Ratings and counts of likes.


class Origins(Part):
    def sample(self, source: int, sheet: str | None) -> RowSample:
        # A key that starts with a control character is only a hint, such as the sheet's name.
        query = """
            SELECT count(DISTINCT number), count(DISTINCT person), count(DISTINCT date),
                count(DISTINCT question), count(DISTINCT CASE WHEN key >= ' ' THEN key END),
                count(DISTINCT rating) + count(DISTINCT likes)
            FROM (SELECT * FROM items WHERE source = ? AND sheet IS ? LIMIT ?)
        """
        [row] = self._rows(query, source, sheet, _SAMPLED)
        return RowSample(*row)
