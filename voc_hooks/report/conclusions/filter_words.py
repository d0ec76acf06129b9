"""Put the filters and the values that conclusions cite into a reader's words."""

from collections.abc import Callable

from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.query import Query
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.store.records import ALSO, SECOND_STANCE, Condition, Field, Selection, Value
from voc_hooks.store.task_rows import RESERVED

_OF_LABELS = ("theme", "stance", "subject", ALSO, SECOND_STANCE)


class FilterWords:
    """A theme, a subject, a file or a unit is called what the rest of the report calls it."""

    def __init__(
        self,
        totals: Totals,
        words: Phrasing,
        theme_name: Callable[[str], str],
        subject_name: Callable[[str], str],
    ) -> None:
        self._totals = totals
        self._words = words
        self._theme_name = theme_name
        self._subject_name = subject_name

    def segment(self, asked: Query, selection: Selection) -> str:
        """Word a query's filters on records. The selection ends with the conditions of `where`."""
        conditions = selection.conditions[len(selection.conditions) - len(asked.where) :]
        parts = [
            self._filter(where, condition)
            for where, condition in zip(asked.where, conditions, strict=True)
            if condition.field not in _OF_LABELS
        ]
        if asked.texts:
            parts.append(self._words.say("sources.mentioning", words=" / ".join(asked.texts)))
        return self._words.text("; ".join(parts))

    def about(self, selection: Selection) -> str:
        """Word its subject and its second themes, which narrow a count and not its base."""
        say = self._words.say
        parts = []
        for condition in selection.conditions:
            if condition.field == "subject":
                parts.append(say("cited.of_subject", subjects=self.values(condition)))
            elif condition.field == ALSO:
                parts.append(say("cited.also", themes=self.values(condition)))
            elif condition.field == SECOND_STANCE:
                parts.append(self.values(condition))
        return "; ".join(parts)

    def query(self, asked: Query, selection: Selection) -> str:
        """Word all that a query selects."""
        labels = [each for each in selection.conditions if each.field in ("theme", "stance")]
        parts = [*map(self.values, labels), self.about(selection), self.segment(asked, selection)]
        return " · ".join(filter(None, parts))

    def values(self, condition: Condition) -> str:
        """Word the values that a condition names, none of which is a range."""
        named = [self.value(each.field, each.low) for each in condition.alternatives()]
        text = " / ".join(named)
        return self._words.say("cited.not", values=text) if condition.is_negated else text

    def value(self, field: Field, value: Value) -> str:
        say = self._words.say
        if value is None:
            return say("cited.unknown")
        text = str(masked_value(value))
        if field in ("theme", ALSO):
            return say(f"theme_{text}") if text in RESERVED else self._theme_name(text)
        match field:
            case "subject":
                return self._subject_name(text)
            case "stance" | "second_stance":
                return say(f"stance_{text}")
            case "by":
                return say(f"by_{text}")
            case "voice":
                return say(f"page.voice_{text}")
            case "file":
                return self._words.path(text)
            case "unit" if text in self._totals.unit:
                return self._words.name(self._totals.unit[text])
        return self._words.text(text)

    def _filter(self, where: str, condition: Condition) -> str:
        sign = " ≠ " if condition.is_negated else ": "
        if condition.field in ("file", "unit"):
            return f"{condition.field}{sign}{self.values(condition._replace(is_negated=False))}"
        name, _, written = where.replace("＝", "=").partition("=")
        values = written.replace("..", "–").replace("|", " / ").replace("｜", " / ")
        if condition.is_negated:
            name = name.rstrip("!！")
        return f"{name}{sign}{values}"
