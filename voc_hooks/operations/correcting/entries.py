"""Turn what a call says of columns and speakers into the entries of a reading."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from voc_hooks.errors import VocError
from voc_hooks.material.nameless import nameless
from voc_hooks.material.reading.apply.cell_rules import mark_of_value, rule_name
from voc_hooks.material.reading.apply.speakers import mark_of_speaker
from voc_hooks.material.reading.apply.value_patterns import is_pattern, keeps_text, stars_in
from voc_hooks.material.reading.columns import MEANINGS_OF_ROLE, ROLES
from voc_hooks.material.reading.dates import zone_named
from voc_hooks.material.reading.people import person_of
from voc_hooks.material.reading.profile.tags import mark_behind
from voc_hooks.material.reading.readings import EVERY_COLUMN, Json
from voc_hooks.operations.correcting.request import Request
from voc_hooks.operations.correcting.scope import TablesMeant, Target, columns_in, paths_of
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip, listing

_NO_COLUMN = "none"
_EQUALS = "!?[=＝]"
_COLON = "[:：]"
_ROLES_OF_NAMES = ("person", "private")


class Entries:
    """The entries of one call. Making it raises `VocError` for the first item that is wrong."""

    def __init__(self, task: ActiveTask, scope: TablesMeant, request: Request) -> None:
        # What was typed for each rule about values, by the names under which matches are counted.
        self.rules: dict[str, set[str]] = defaultdict(set)
        self._task = task
        self._scope = scope
        self._entries: list[Json] = []
        self._voices_of_chat: dict[str, str] = {}
        self._columns_of_names: set[str] = set()  # Those that this very call says are people's.
        self._add_roles(request.roles)
        for given in request.maps:
            self._add_map(given)
        for given in request.drops:
            self._add_condition("drops", given)
        for given in request.replies:
            self._add_reply(given)
        self._add_repeat(request.repeat)
        for given in request.speakers:
            self._add_speaker(given)
        if request.time_zone is not None:
            self._add_zone(request.time_zone)

    def all(self) -> list[Json]:
        """The entries, with the narrower ones last, so that those win."""
        entries = [self._scope.where() | each["place"] | each["says"] for each in self._entries]
        if self._voices_of_chat:
            entries.append({"voices": self._voices_of_chat})
        return sorted(entries, key=lambda entry: ("layout" in entry, "for" in entry))

    def _entry(self, place: Json) -> Json:
        """What this call says of one place."""
        for each in self._entries:
            if each["place"] == place:
                break
        else:
            each = {"place": place, "says": {}}
            self._entries.append(each)
        says: Json = each["says"]
        return says

    def _add_speaker(self, given: str) -> None:
        name, voice = _pair(given, (CUSTOMER, AUTHOR))
        file = self._scope.named_file
        if file and file.facts.get("isPart"):
            # The file only says who is meant. They are the same on the chat's other days or pages.
            self._voices_of_chat[self._mark(name)] = voice
        else:
            self._entry({}).setdefault("voices", {})[self._mark(name)] = voice

    def _add_roles(self, roles: Sequence[str]) -> None:
        holders: dict[tuple[int, str], set[str]] = defaultdict(set)
        pairs = [_pair(given, ROLES) for given in roles]
        # What is said of every column gives way to what is said of one.
        pairs.sort(key=lambda pair: not pair[0].endswith(EVERY_COLUMN))
        for name, role in pairs:
            target = self._scope.target(name)
            if role in _ROLES_OF_NAMES:
                self._columns_of_names.update(target.columns)
            # A role with no prefix holds for every file, and for later layouts too.
            places = target.places or [{}]
            if target.columns == [EVERY_COLUMN]:
                places = self._places(target)
            for place in places:
                self._entry(place).setdefault("roles", {}).update(
                    dict.fromkeys(target.columns, role)
                )
            for _, table in target.tables:
                held = holders[id(table), role]
                held.update(column["name"] for column in columns_in(table, target.columns))
                _require_room(role, held)

    def _add_map(self, given: str) -> None:
        pair = re.fullmatch(r"(.+)[=＝](.*)", given, re.DOTALL)
        if pair is None or not re.search(_COLON, pair[1]):
            raise VocError("correcting.bad_map", given=clip(given, 80))
        target, _, value = self._split(pair[1], _COLON)
        value = _as_meant(value)
        new_value = pair[2].strip()
        if keeps_text(value, new_value) and stars_in(value) != stars_in(new_value):
            raise VocError("correcting.unlike_stars", given=clip(given, 80))
        self._add_rule("maps", given, target, value, {"to": new_value})

    def _add_condition(self, kind: str, given: str) -> Target:
        if not re.search(f".{_EQUALS}", given):
            raise VocError("correcting.bad_condition", given=clip(given, 80))
        target, sign, value = self._split(given, _EQUALS)
        value = _as_meant(value)
        self._add_rule(kind, given, target, value, {"isNot": True} if "!" in sign else {})
        return target

    def _add_reply(self, given: str) -> None:
        """A second column of words that holds some of the company's is a column of replies."""
        target = self._add_condition("replies", given)
        for _, table in target.tables:
            for column in columns_in(table, target.columns):
                if column["role"] == "text" and column["name"] != table["textColumn"]:
                    roles = self._entry({"layout": table["layout"]}).setdefault("roles", {})
                    roles.setdefault(column["name"], "reply")

    def _add_rule(self, kind: str, given: str, target: Target, value: str, rest: Json) -> None:
        matched: Json = {"value": value}
        is_one_value = not is_pattern(value, rest.get("to", ""))
        hidden = mark_behind(value, [table for _, table in target.tables])
        if hidden:
            matched = {"mark": hidden}
        elif value and is_one_value and self._may_be_personal(target, value):
            # The reading is in files that are shared, so it keeps no name or contact.
            matched = {"mark": mark_of_value(value)}
        for column in target.columns:
            rule = {"column": column} | matched | rest
            for place in self._places(target):
                self._entry(place).setdefault(kind, []).append(rule)
            for _, table in target.tables:
                for each in columns_in(table, [column]):
                    self.rules[given].add(rule_name(kind, rule | {"column": each["name"]}))

    def _may_be_personal(self, target: Target, value: str) -> bool:
        for _, table in target.tables:
            for column in columns_in(table, target.columns):
                if column["role"] in _ROLES_OF_NAMES or column["name"] in self._columns_of_names:
                    return True
        return nameless(value) != value

    def _add_repeat(self, names: Sequence[str]) -> None:
        """The columns that are given together are one key, for each table that has them all."""
        by_prefix: dict[str, list[Target]] = defaultdict(list)
        for name in self._one_by_one(names):
            is_none = name.rpartition("/")[2].strip().lower() == _NO_COLUMN
            if is_none and not self._scope.exact_target(name):
                every = self._scope.target(name.strip()[: -len(_NO_COLUMN)] + EVERY_COLUMN)
                for place in self._places(every):
                    self._entry(place)["repeat"] = []
            else:
                target = self._scope.target(name)
                by_prefix[to_json(target.places)].append(target)
        for targets in by_prefix.values():
            self._add_key(targets)

    def _one_by_one(self, names: Sequence[str]) -> list[str]:
        """`a,b` is two columns, unless a column has that name. They share any prefix."""
        single = []
        for name in names:
            first, *others = re.split("[,，+]", name)
            if not others or self._scope.exact_target(name):
                single.append(name)
                continue
            prefix, slash, _ = first.rpartition("/")
            if not self._scope.target(first).places:
                prefix = slash = ""
            single += [first, *(prefix + slash + other for other in others)]
        return single

    def _add_key(self, targets: list[Target]) -> None:
        tables = targets[0].tables
        for target in targets[1:]:
            tables = [each for each in tables if each in target.tables]
        if not tables:
            names = listing([target.columns[0] for target in targets])
            raise VocError("correcting.repeat_apart", columns=names)
        for _, table in tables:
            key = [column["name"] for each in targets for column in columns_in(table, each.columns)]
            places = targets[0].places or [{"layout": table["layout"]}]
            for place in places:
                if place["layout"] == table["layout"]:
                    self._entry(place)["repeat"] = list(dict.fromkeys(key))

    def _add_zone(self, name: str) -> None:
        zone = zone_named(name)
        if zone is None:
            raise VocError("correcting.bad_time_zone", name=clip(name, 40))
        self._entry({})["zone"] = zone

    def _places(self, target: Target) -> list[Json]:
        """Where a rule holds. With no prefix, that is each layout that has the column today."""
        if target.places:
            return target.places
        layouts = dict.fromkeys(table["layout"] for _, table in target.tables)
        return [{"layout": layout} for layout in layouts]

    def _split(self, given: str, separator: str) -> tuple[Target, str, str]:
        """The column, the separator and the value. Either side may hold a separator itself."""
        cuts = list(re.finditer(separator, given))
        for cut in reversed(cuts):
            name = given[: cut.start()]
            target = self._scope.exact_target(name)
            if target and (cut is cuts[0] or name.rstrip().endswith(target.columns[0])):
                return target, cut[0], given[cut.end() :]
        first = cuts[0]
        return self._scope.target(given[: first.start()]), first[0], given[first.end() :]

    def _mark(self, name: str) -> str:
        """The mark of a speaker, who is given by their name or as they are listed."""
        files = self._scope.files
        speakers = [each for file in files for each in file.facts.get("speakers", [])]
        mark = mark_of_speaker(name)
        marks = {each["mark"] for each in speakers if name == each["name"] or mark == each["mark"]}
        if len(marks) > 1:
            raise VocError("columns.which_file", known=paths_of(files))
        if marks:
            return str(marks.pop())
        # The writers of comments are not listed, and may still be named.
        if self._task.material.has_person(person_of("", name)):
            return mark
        known = listing(list(dict.fromkeys(each["name"] for each in speakers)))
        raise VocError("columns.unknown_speaker", name=clip(name, 60), known=known or "-")


def resets(scope: TablesMeant, names: Sequence[str]) -> list[Json]:
    """The entries that take back what was said of some columns, or of everything."""
    entries = []
    for name in names:
        if name.strip() == EVERY_COLUMN:
            entries.append(scope.where() | {"reset": [EVERY_COLUMN]})
            continue
        target = scope.target(name)
        for place in target.places or [{}]:
            entries.append(scope.where() | place | {"reset": target.columns})
    return entries


def unmatched(rules: dict[str, set[str]], scope: TablesMeant) -> list[str]:
    """The rules that no cell has matched, as they were typed."""
    matches: Counter[str] = Counter()
    for _, table in scope.tables:
        matches.update(table.get("matches", {}))
    return [given for given, names in rules.items() if not any(matches[name] for name in names)]


def _require_room(role: str, columns: set[str]) -> None:
    most = len(MEANINGS_OF_ROLE.get(role, columns))
    if len(columns) > most:
        names = listing(sorted(columns))
        raise VocError("correcting.role_taken", role=role, most=most, columns=names)


def _as_meant(value: str) -> str:
    """A value that was copied from a profile may have its quotation marks, and be cut short."""
    value = value.strip()
    if value.startswith("“") and value.endswith("”"):
        value = value[1:-1]
    if value.endswith("…") and value.strip("…*"):
        return value.rstrip("…") + "*"
    return value


def _pair(given: str, choices: Sequence[str]) -> tuple[str, str]:
    """Split `NAME=CHOICE`, and refuse a choice that is not among these."""
    name, _, choice = given.replace("＝", "=").rpartition("=")
    if not name.strip() or choice.strip().lower() not in choices:
        raise VocError("columns.bad_pair", given=clip(given, 80), known=", ".join(choices))
    return " ".join(name.split()), choice.strip().lower()
