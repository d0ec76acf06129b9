"""Apply what a reading says of values: map them, drop them, and tell whose words a cell holds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from voc_hooks.material.digests import digest
from voc_hooks.material.nameless import nameless
from voc_hooks.material.readers.parts import NumberedRow
from voc_hooks.material.reading.apply.value_patterns import Pattern, compared, is_pattern
from voc_hooks.material.reading.columns import Columns, column_name
from voc_hooks.material.reading.readings import Json, TableReading, folded


def mark_of_value(value: str) -> str:
    """What a rule keeps in place of a value that may be a name or a contact."""
    return digest(compared(value))


def rule_name(kind: str, rule: Json) -> str:
    """The name under which a table's facts count the cells that a rule has matched."""
    return digest(f"{kind} {folded(rule['column'])} {rule.get('mark') or folded(rule['value'])}")


@dataclass
class _RuleFinder:
    """Finds the rule that a cell of one column matches. Case and spaces do not count."""

    exact: dict[str, Json] = field(default_factory=dict)
    marked: dict[str, Json] = field(default_factory=dict)
    patterns: list[Json] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.exact or self.marked or self.patterns)

    def add(self, rule: Json) -> None:
        if "mark" in rule:
            self.marked[rule["mark"]] = rule
            return
        value = rule["value"]
        new_value = rule.get("to", "")
        if is_pattern(value, new_value):
            self.patterns.insert(0, rule | {"pattern": Pattern(value, new_value)})
        else:
            self.exact[compared(value)] = rule

    def rule_for(self, cell: str) -> Json | None:
        # The profile shows a text masked, and so that is how a model names it.
        for text in dict.fromkeys([cell, nameless(cell)]):
            rule = self._rule_for(compared(text))
            if rule:
                return rule
        return None

    def _rule_for(self, text: str) -> Json | None:
        if text in self.exact:
            return self.exact[text]
        if self.marked and digest(text) in self.marked:
            return self.marked[digest(text)]
        for rule in self.patterns:
            if text and rule["pattern"].fits(text):
                return rule
        return None


def _new_value(cell: str, rule: Json) -> str:
    """What a map makes of a cell that it has matched."""
    if "pattern" not in rule:
        return str(rule["to"])
    pattern: Pattern = rule["pattern"]
    new_value = pattern.applied_to(cell)
    if new_value is None:  # It was matched as the profile shows it.
        new_value = pattern.applied_to(nameless(cell))
    return new_value or ""


@dataclass
class _Rules:
    """One column's rules of one kind."""

    wanted: _RuleFinder = field(default_factory=_RuleFinder)
    # Where there are any of these, the rules hold for every cell that matches none of them.
    excepted: _RuleFinder = field(default_factory=_RuleFinder)


@dataclass
class RowVerdict:
    """What the rules make of one row."""

    is_dropped: bool = False
    # Whether the company wrote the row, where a rule tells.
    is_reply: bool | None = None
    # A customer's words that stood in a column of replies, by the column's index.
    follow_ups: dict[int, str] = field(default_factory=dict)


class CellRules:
    """The rules of one table."""

    def __init__(self, reading: TableReading, header: Sequence[str]) -> None:
        self._dropped_rows = 0
        self._matches: Counter[str] = Counter()
        self._names = [column_name(name, index) for index, name in enumerate(header)]
        self._maps = self._by_column("maps", reading.maps)
        self._drops = self._by_column("drops", reading.drops)
        self._replies = self._by_column("replies", reading.replies)
        self.judges_rows = bool(self._drops or self._replies)

    def mapped(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        """The rows with their values replaced. The guess, too, sees only the new values."""
        if not self._maps:
            return iter(rows)
        return ((number, self._mapped(cells)) for number, cells in rows)

    def judge(self, cells: list[str], columns: Columns) -> RowVerdict:
        """Empty the cells that hold a stand-in text or a follow-up, and say what the row is."""
        verdict = RowVerdict()
        if self._drop(cells, columns):
            self._dropped_rows += 1
            verdict.is_dropped = True
            return verdict
        for index, rules in self._replies.items():
            is_reply = self._holds(rules, cells[index])
            if index not in columns.replies:
                verdict.is_reply = verdict.is_reply or is_reply
            elif cells[index] and not is_reply:
                verdict.follow_ups[index] = cells[index]
                cells[index] = ""
        return verdict

    def facts(self) -> Json:
        """What the rules have done, for the table's facts."""
        return {"droppedRows": self._dropped_rows, "matches": dict(self._matches)}

    def _drop(self, cells: list[str], columns: Columns) -> bool:
        """Empty the cells of words that are dropped. Returns whether the whole row goes."""
        hit = [index for index, rules in self._drops.items() if self._holds(rules, cells[index])]
        if not hit:
            return False
        worded = columns.all_words
        if any(index not in worded for index in hit):
            return True
        for index in hit:
            cells[index] = ""
        return not any(cells[index] for index in worded)

    def _mapped(self, cells: list[str]) -> list[str]:
        mapped = list(cells)
        for index, rules in self._maps.items():
            rule = rules.wanted.rule_for(cells[index])
            if rule:
                self._matches[rule["name"]] += 1
                mapped[index] = _new_value(cells[index], rule)
        return mapped

    def _holds(self, rules: _Rules, cell: str) -> bool:
        wanted = rules.wanted.rule_for(cell) if rules.wanted else None
        excepted = rules.excepted.rule_for(cell) if rules.excepted else None
        for rule in (wanted, excepted):
            if rule:
                self._matches[rule["name"]] += 1
        if wanted:
            return True
        return bool(rules.excepted) and excepted is None

    def _by_column(self, kind: str, rules: list[Json]) -> dict[int, _Rules]:
        found: dict[int, _Rules] = {}
        for rule in rules:
            for index, name in enumerate(self._names):
                if name != rule["column"]:
                    continue
                own = found.setdefault(index, _Rules())
                matcher = own.excepted if rule.get("isNot") else own.wanted
                matcher.add(rule | {"name": rule_name(kind, rule)})
        return found
