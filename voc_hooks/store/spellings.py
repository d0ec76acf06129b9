"""Make one value of `North`, `NORTH` and `north`, so that whatever counts them finds one group."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import lru_cache

from voc_hooks.store.database import Database, Part

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Chinese and Japanese put no spaces between words, so there a space is only padding.
_PADDING = re.compile("(?<=[\u3040-\u9fff]) | (?=[\u3040-\u9fff])")


@lru_cache(maxsize=4096)
def plain_value(value: str) -> str:
    """What is left of a value without its case, its stray spaces and its full-width forms."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", value)).casefold()
    # Turkish has an i with a dot and one without, in both cases.
    text = text.replace("i\u0307", "i").replace("\u0131", "i")
    return _PADDING.sub("", " ".join(text.split()))


class Spellings(Part):
    """An attribute's `value` is its commonest spelling. `spelled` keeps the cell's, if another."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._define = database.define

    def unify(self) -> None:
        """Give each value the spelling that most rows have, in all the files that there are now."""
        self._unify_attributes()
        self._unify_ratings()

    def _unify_ratings(self) -> None:
        """A rating in words is respelled in place, in the packs' records too."""
        query = "SELECT rating, count(*) FROM items WHERE typeof(rating) = 'text' GROUP BY rating"
        rows = dict(self._rows(query))
        groups = defaultdict(list)
        for rating in rows:
            groups[plain_value(rating)].append(rating)
        commonest = {}
        for spellings in groups.values():
            best = max(spellings, key=lambda each: (rows[each], each.istitle(), each))
            commonest.update({each: best for each in spellings if each != best})
        if not commonest:
            return
        self._define("commonest_rating", commonest.get)
        for table in ("items", "records"):
            self._run(f"""
                UPDATE {table} SET rating = commonest_rating(rating)
                WHERE commonest_rating(rating) IS NOT NULL
            """)

    def _unify_attributes(self) -> None:
        self._run("""
            UPDATE OR REPLACE attributes SET value = spelled, spelled = NULL
            WHERE spelled IS NOT NULL
        """)
        groups = self._rivals()
        if not groups:
            return
        rows = self._rows_by_spelling({name for name, _ in groups})
        commonest = {}
        for (name, _), spellings in groups.items():
            # Of two that are as common, the one that is written as a name is taken.
            best = max(spellings, key=lambda each: (rows[name, each], each.istitle(), each))
            commonest.update({(name, each): best for each in spellings if each != best})
        self._define("commonest", lambda name, value: commonest.get((name, value)))
        names = ", ".join({str(name) for name, _ in groups})
        self._run(f"""
            UPDATE OR REPLACE attributes SET spelled = value, value = commonest(name, value)
            WHERE +name IN ({names}) AND commonest(name, value) IS NOT NULL
        """)

    def _rivals(self) -> dict[tuple[int, str], list[str]]:
        """The spellings of each value that has several, by its attribute and its plain form."""
        groups = defaultdict(list)
        query = "SELECT DISTINCT name, value FROM attributes WHERE typeof(value) = 'text'"
        for name, value in self._rows(query):
            groups[name, plain_value(value)].append(value)
        return {key: spellings for key, spellings in groups.items() if len(spellings) > 1}

    def _rows_by_spelling(self, names: set[int]) -> Counter[tuple[int, str]]:
        query = f"""
            SELECT name, value, count(*) FROM items CROSS JOIN attributes USING (profile)
            WHERE name IN ({", ".join(map(str, names))})
            GROUP BY name, value
        """
        return Counter({(name, value): count for name, value, count in self._rows(query)})
