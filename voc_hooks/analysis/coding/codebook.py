"""The themes that units share. A label keeps its name as saved, so any merge can be undone."""

import json
from collections.abc import Iterable
from functools import cached_property

from voc_hooks.analysis.coding.codes import code_for
from voc_hooks.analysis.coding.examples import ThemeExample, example_lines, examples_of
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.nearest import by_likeness
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.spans import numbers_in
from voc_hooks.store.task_rows import PERSON, PROPOSED, RESERVED, Theme
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

LONGEST_DEFINITION = 1_000
_OFFER_TOKENS = 7_000
_DEFINITION_LENGTHS = (LONGEST_DEFINITION, 200, 80, 30)  # The longest that fits is offered.
_NO_PARTS = "[]"


class Themes:
    """A task's themes: those of the codebook, and those that were merged or split."""

    def __init__(self, task: ActiveTask) -> None:
        self.spoken_for: set[str] = set()  # Codes that themes which are yet to come have asked for.
        self._task = task
        self._known = {theme.name.casefold(): theme for theme in task.labels.themes()}
        for theme in self.current():
            if not theme.code:  # One that was read back from a file may have none.
                theme.code = self._free_code(theme, "")

    # Looking up

    @cached_property
    def subjects(self) -> Subjects:
        """The other half of the codebook: what the themes may be said of."""
        return Subjects(self._task)

    @property
    def is_closed(self) -> bool:
        return bool(json.loads(self._task.store.listing("closed", "false")))

    def current(self) -> list[Theme]:
        """The codebook: the themes that a model may give."""
        known = self._known.values()
        return [theme for theme in known if not theme.merged_into and not theme.is_retired]

    def proposals(self) -> list[Theme]:
        """The themes that workers came up with, and that nobody has accepted yet."""
        return [theme for theme in self.current() if theme.origin == PROPOSED]

    def is_settled(self) -> bool:
        """Whether there is more to the codebook than what workers came up with."""
        return len(self.current()) > len(self.proposals())

    def named(self, name: str) -> Theme | None:
        """The theme of this name, merged or not. `noise` and `other`, spelt just so, are none."""
        if name in RESERVED:
            return None
        return self._known.get(name.casefold())

    def current_name(self, name: str) -> str:
        """The name under which a label of this name is counted."""
        theme = self.named(name)
        if theme is None:
            return name
        return theme.merged_into or theme.name

    def get(self, name: str) -> Theme | None:
        """The theme as which a label of this name is counted."""
        return self.named(self.current_name(name))

    def parts_of(self, name: str) -> list[str]:
        """The current names of the themes that this one was split into, if it was."""
        theme = self.get(name)
        if theme is None or not theme.is_retired:
            return []
        return [self.current_name(part) for part in json.loads(theme.parts)]

    def family(self, name: str) -> set[str]:
        """The current names of a theme, of its parts, and of theirs."""
        names = set()
        waiting = [self.current_name(name)]
        while waiting:
            member = waiting.pop()
            if member not in names:
                names.add(member)
                waiting += self.parts_of(member)
        return names

    def spelling(self, given: str) -> str:
        """A theme's name, from its name or code as someone spells it.

        A theme named 噪音 goes before `noise`. Words that name nothing come back as they are.
        """
        name = " ".join(given.split())
        named = self.named(name)
        if named:
            return named.name
        for theme in self.current():
            if theme.code.casefold() == name.casefold():
                return theme.name
        return reserved_name(name) or name

    def resolve(self, given: str) -> str:
        """The current name of what someone spells so."""
        return self.current_name(self.spelling(given))

    def require(self, given: str) -> str:
        """As `spelling`, but refuse what is not a theme, `noise` or `other`."""
        name = self.spelling(given)
        if name in RESERVED or self.named(name):
            return name
        known = listing(by_likeness(given, [theme.name for theme in self.current()]), room=1_200)
        raise VocError("evidence.unknown_theme", theme=clip(given, 80), known=known or "-")

    def means_a_subject(self, given: str) -> bool:
        """Whether a name is a subject's. One that is also a theme's needs an `@` before it."""
        name = self.spelling(given)
        if name in RESERVED or self.named(name):
            return False
        return name.startswith(("@", "＠")) or self.subjects.named(name) is not None

    def first_seen(self) -> dict[str, int]:
        """For each current theme, the number of the save that brought it or a theme now in it."""
        latest_first = sorted(self._known.values(), key=lambda theme: -theme.since)
        return {theme.merged_into or theme.name: theme.since for theme in latest_first}

    def examples(self, theme: Theme) -> list[ThemeExample]:
        """A theme's examples and those of the themes merged into it, as far as they still hold.

        A later correction may overturn one. So may a merge, where the record has the other theme.
        """
        members = [each for each in self._known.values() if each.merged_into == theme.name]
        stored = [example for each in (theme, *members) for example in examples_of(each)]
        if not stored:
            return []
        by_person = self._task.labels.labels_by(PERSON, {example.record for example in stored})
        holding = []
        for example in dict.fromkeys(stored):
            labels = by_person.get(example.record, set())
            # A label that the person took away has no stance.
            given = {self.current_name(label.theme) for label in labels if label.stance}
            if labels and example.counts == (theme.name in given):
                holding.append(example)
        return holding

    # Changing

    def propose(self, name: str, definition: str = "", code: str = "") -> Theme:
        """Add a worker's theme. A known one keeps the definition that other units were coded by."""
        theme = self.named(_storable(name))
        if theme is None:
            return self.define(name, definition, code, origin=PROPOSED)
        current = self.get(theme.name)
        if definition and current and not current.definition:
            current.definition = definition
            self.put(current)
        return theme

    def define(
        self, name: str, definition: str = "", code: str = "", group: str = "", origin: str = ""
    ) -> Theme:
        """Add a theme, or change one. What is left empty stays as it was."""
        name = _storable(name)
        theme = self.named(name)
        if theme is None:
            since = self._task.labels.last_sequence() + 1
            theme = Theme(name=name, definition="", since=since, origin=origin)
            theme.asked_from = self._task.labels.now()
        is_reworded = definition not in ("", theme.definition)
        if is_reworded and theme.definition:
            theme.asked_from = self._task.labels.now()
        # An empty origin replaces the old one too, where a theme is reworded or is accepted.
        if origin or is_reworded or theme.origin == PROPOSED:
            theme.origin = origin
        theme.definition = definition or theme.definition
        theme.group_name = group or theme.group_name
        theme.merged_into = None
        self._put_in_codebook(theme, code or theme.code)
        return theme

    def merge(self, names: list[str], into: str, definition: str | None = None) -> str:
        """Count some themes as one, and return its name. Call `prepare_merge` first.

        Merging one theme renames it. Merging one into its own name takes it out of a merge.
        """
        sources = [self._require_theme(name) for name in names]
        merged = {theme.name for theme in sources}
        target = self._merge_target(into, sources)
        for theme in list(self._known.values()):
            is_merged = theme.name in merged or theme.merged_into in merged
            if is_merged and theme is not target:
                theme.merged_into = target.name
                self.put(theme)
        if target.name not in RESERVED:
            target.asked_from = min(theme.asked_from for theme in (target, *sources))
            target.definition = definition or self._joined_definition([target, *sources])
            self._put_in_codebook(target, target.code)
        return target.name

    def retire(self, theme: Theme, parts: list[str]) -> None:
        """Take a theme out of the codebook, since these others take its place."""
        theme.is_retired = True
        theme.parts = to_json(parts)
        self.put(theme)

    def remove(self, theme: Theme) -> None:
        del self._known[theme.name.casefold()]
        self._task.labels.remove_theme(theme.name)
        self._task.store.outdate("themes")

    def put(self, theme: Theme) -> None:
        theme.defined_at = self._task.labels.now()
        self._known[theme.name.casefold()] = theme
        self._task.labels.put_theme(theme)
        self._task.store.outdate("themes")

    # Showing it to a model

    def offer(self, after: int = 0, *, without_overall: bool = False) -> str | None:
        """The codebook for a model to code by, or only what has changed since that time.

        `without_overall` leaves out the theme that `*` added, so that it has only that one code.
        """
        themes = self.current()
        if without_overall:
            overall = self._task.say("subjects.overall_definition")
            themes = [theme for theme in themes if theme.definition != overall]
        if after:
            heading = "codebook.offer_more"
            themes = [theme for theme in themes if theme.defined_at > after]
        elif self.is_closed:
            heading = "codebook.offer_closed"
        else:
            heading = "codebook.offer_open"
        if not themes:
            return None
        return "\n".join([self._task.say(heading), *self.lines(themes)])

    def lines(self, themes: list[Theme]) -> list[str]:
        """Each theme's line, and under it its examples, in the room that the definitions leave."""
        definitions = self.definition_lines(themes)
        room = _OFFER_TOKENS - text_tokens("\n".join(definitions), UNKNOWN)
        examples = {theme.name: self.examples(theme) for theme in themes}
        under = example_lines(self._task, examples, room)
        lines = []
        for theme, definition in zip(themes, definitions, strict=True):
            lines += [definition, *under[theme.name]]
        return lines

    def definition_lines(self, themes: list[Theme]) -> list[str]:
        """A line for each theme: `code|name|definition`."""
        length = definition_length(themes)
        lines = []
        for theme in themes:
            definition = ""
            if length:
                definition = clip(theme.definition or self._stand_in(theme), length)
            lines.append(f"{theme.code}|{theme.name}|{definition}")
        return lines

    def _stand_in(self, theme: Theme) -> str:
        """Some words that were given the theme, to stand in for its definition."""
        finding = self._task.labels.first_finding(theme.name)
        if finding is None:
            return ""
        first_ref = min(numbers_in(finding.refs), default=0)
        words = finding.quote or self._task.material.text(finding.unit_id, first_ref)
        if not words:
            return ""
        return self._task.say("evidence.example", text=clip(words, 40))

    def _require_theme(self, given: str) -> Theme:
        theme = self.named(self.require(given))
        if theme is None:
            raise VocError("codebook.reserved")
        return theme

    def _merge_target(self, name: str, sources: list[Theme]) -> Theme:
        """The theme that a merge leads to. A new one takes the first source's code and group."""
        target = self.named(name)
        if target is None:
            own = {"name": name, "definition": "", "merged_into": None, "examples": "[]"}
            return Theme(**vars(sources[0]) | own)
        merged = {theme.name for theme in sources}
        if target.name in merged or target.merged_into in merged:
            target.merged_into = None
        return self.named(target.merged_into or "") or target

    def _put_in_codebook(self, theme: Theme, wanted_code: str) -> None:
        """Store a theme as one that a model may give, even if it had been split."""
        theme.is_retired = False
        theme.parts = _NO_PARTS
        theme.code = self._free_code(theme, wanted_code)
        self.put(theme)

    def _joined_definition(self, themes: Iterable[Theme]) -> str:
        """Join the themes' definitions, and say none of them twice.

        A merged theme holds all that its sources held.
        """
        parts: list[str] = []
        for theme in themes:
            is_said = any(theme.definition in part for part in parts)
            if theme.definition and not is_said:
                parts.append(theme.definition)
        return clip(self._task.say("codebook.or").join(parts), LONGEST_DEFINITION)

    def _free_code(self, theme: Theme, wanted: str) -> str:
        """Give a theme the `wanted` code, or another where that is taken or unusable."""
        taken = self.spoken_for - {wanted.casefold()}
        for other in self.current():
            if other.name != theme.name:
                taken.update([other.code.casefold(), other.name.casefold()])
        return code_for(theme.name, wanted, taken)


def definition_length(themes: list[Theme]) -> int:
    """The most characters of each definition with which all these themes fit in an offer."""
    for length in _DEFINITION_LENGTHS:
        lines = [f"{theme.code}|{theme.name}|{theme.definition[:length]}" for theme in themes]
        if text_tokens("\n".join(lines), UNKNOWN) <= _OFFER_TOKENS:
            return length
    return 0


def _storable(name: str) -> str:
    """A client's theme named `noise` or `other` gets a capital, to tell it from ours."""
    if name in RESERVED:
        return name.capitalize()
    return name
