"""The themes that units share. A label keeps the name that it was saved under, so any merge can be undone."""

import json
from collections import Counter
from collections.abc import Iterable

from voc_hooks.analysis.coding.codes import code_for
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.store.task_rows import PROPOSED, RESERVED, Theme
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

LONGEST_DEFINITION = 1_000
_OFFER_TOKENS = 7_000
_DEFINITION_LENGTHS = (LONGEST_DEFINITION, 200, 80, 30, 0)  # The longest that fits is offered.


class Themes:
    def __init__(self, task: ActiveTask) -> None:
        self.spoken_for: set[str] = set()  # Codes that themes which are yet to come have asked for.
        self._task = task
        self._known = {theme.name.casefold(): theme for theme in task.labels.themes()}
        for theme in self.current():  # Format 1 had no codes.
            theme.code = theme.code or self._free_code(theme, "")

    @property
    def is_closed(self) -> bool:
        return bool(json.loads(self._task.store.listing("closed", "false")))

    def current(self) -> list[Theme]:
        """The codebook."""
        return [
            theme for theme in self._known.values() if not (theme.merged_into or theme.is_retired)
        ]

    def proposals(self) -> list[Theme]:
        return [theme for theme in self.current() if theme.origin == PROPOSED]

    def is_settled(self) -> bool:
        """Whether there is more to it than what workers came up with."""
        return len(self.current()) > len(self.proposals())

    def named(self, name: str) -> Theme | None:
        """Merged or not. `noise` and `other`, spelt just so, are never themes."""
        return None if name in RESERVED else self._known.get(name.casefold())

    def current_name(self, name: str) -> str:
        theme = self.named(name)
        return (theme.merged_into or theme.name) if theme else name

    def get(self, name: str) -> Theme | None:
        return self.named(self.current_name(name))

    def spelling(self, given: str) -> str:
        """A theme's name from its name or code as someone spells it. A theme named 噪音 goes before `noise`."""
        name = " ".join(given.split())
        coded = (theme for theme in self.current() if theme.code.casefold() == name.casefold())
        theme = self.named(name) or next(coded, None)
        return theme.name if theme else reserved_name(name) or name

    def resolve(self, given: str) -> str:
        return self.current_name(self.spelling(given))

    def require(self, given: str) -> str:
        """As `spelling`, for one that must be a theme, `noise` or `other`."""
        if (name := self.spelling(given)) in RESERVED or self.named(name):
            return name
        known = listing([theme.name for theme in self.current()], room=1_200)
        raise VocError("evidence.unknown_theme", theme=clip(given, 80), known=known or "-")

    def propose(self, name: str, definition: str = "", code: str = "") -> Theme:
        """A theme keeps its first definition, which is the one that other units were coded by."""
        if (theme := self.named(_storable(name))) is None:
            return self.define(name, definition, code, origin=PROPOSED)
        if definition and (current := self.get(theme.name)) and not current.definition:
            current.definition = definition
            self.put(current)
        return theme

    def define(
        self, name: str, definition: str = "", code: str = "", group: str = "", origin: str = ""
    ) -> Theme:
        """Add a theme, or change one. What is left empty stays as it was."""
        theme = self.named(_storable(name)) or Theme(
            name=_storable(name),
            definition="",
            since=self._task.labels.last_sequence() + 1,
            origin=origin,
        )
        is_same = definition in ("", theme.definition) and theme.origin != PROPOSED
        theme.origin = theme.origin if is_same and not origin else origin
        theme.definition, theme.group_name = (
            definition or theme.definition,
            group or theme.group_name,
        )
        theme.merged_into, theme.is_retired = None, False
        theme.code = self._free_code(theme, code or theme.code)
        self.put(theme)
        return theme

    def merge(self, names: list[str], into: str, definition: str | None = None) -> str:
        """Merging one theme renames it, and merging one into its own name takes it out of a merge."""
        sources = [theme for name in names if (theme := self.named(self.require(name)))]
        if len(sources) < len(names):
            raise VocError("codebook.reserved")
        merged, first = {theme.name for theme in sources}, sources[0]
        target = self.named(into) or Theme(
            **vars(first) | {"name": into, "definition": "", "merged_into": None}
        )
        if target.merged_into in merged or target.name in merged:
            target.merged_into = None
        target = self.named(target.merged_into or "") or target
        for theme in list(self._known.values()):
            if theme is not target and {theme.name, theme.merged_into} & merged:
                theme.merged_into = target.name
                self.put(theme)
        if target.name not in RESERVED:
            target.definition = definition or self._joined([target, *sources])
            target.code, target.is_retired = self._free_code(target, target.code), False
            self.put(target)
        return target.name

    def remove(self, theme: Theme) -> None:
        del self._known[theme.name.casefold()]
        self._task.labels.remove_theme(theme.name)
        self._task.store.outdate("themes")

    def put(self, theme: Theme) -> None:
        theme.defined_at = self._task.labels.now()
        self._known[theme.name.casefold()] = theme
        self._task.labels.put_theme(theme)
        self._task.store.outdate("themes")

    def first_seen(self) -> dict[str, int]:
        """For each current theme, the number of the save that brought it, or one that was merged into it."""
        latest_first = sorted(self._known.values(), key=lambda theme: -theme.since)
        return {theme.merged_into or theme.name: theme.since for theme in latest_first}

    def in_use(self) -> list[tuple[Theme, int]]:
        """Each with about how many units have it, the commonest first."""
        units: Counter[str] = Counter()
        for name, count in self._task.labels.theme_uses():
            units[self.current_name(name)] += count
        return [(theme, count) for name, count in units.most_common() if (theme := self.get(name))]

    def offer(self, after: int = 0) -> str | None:
        """Every theme, or every one that has changed since that time, for a model to code by."""
        if not (
            themes := [theme for theme in self.current() if not after or theme.defined_at > after]
        ):
            return None
        heading = "more" if after else "closed" if self.is_closed else "open"
        return "\n".join([self._task.say(f"codebook.offer_{heading}"), *self.lines(themes)])

    def lines(self, themes: list[Theme]) -> list[str]:
        length = definition_length(themes)
        definitions = (
            clip(theme.definition or self._example(theme), length) if length else ""
            for theme in themes
        )
        return [
            f"{theme.code}|{theme.name}|{text}"
            for theme, text in zip(themes, definitions, strict=True)
        ]

    def _example(self, theme: Theme) -> str:
        finding = self._task.labels.first_finding(theme.name)
        ref = int(finding.refs.replace("-", ",").partition(",")[0] or 0) if finding else 0
        words = finding and (finding.quote or self._task.material.text(finding.unit_id, ref))
        return self._task.say("evidence.example", text=clip(words, 40)) if words else ""

    def _joined(self, themes: Iterable[Theme]) -> str:
        """A merged theme holds all that its parts held."""
        parts: list[str] = []
        for definition in (theme.definition for theme in themes):
            if not any(definition in part for part in parts):
                parts.append(definition)
        return clip(self._task.say("codebook.or").join(filter(None, parts)), LONGEST_DEFINITION)

    def _free_code(self, theme: Theme, wanted: str) -> str:
        others = [other for other in self.current() if other.name != theme.name]
        taken = {word.casefold() for each in others for word in (each.code, each.name)}
        return code_for(theme.name, wanted, taken | (self.spoken_for - {wanted.casefold()}))


def definition_length(themes: list[Theme]) -> int:
    def fits(length: int) -> bool:
        text = "\n".join(
            f"{theme.code}|{theme.name}|{theme.definition[:length]}" for theme in themes
        )
        return text_tokens(text, UNKNOWN) <= _OFFER_TOKENS

    return next(filter(fits, _DEFINITION_LENGTHS), 0)


def _storable(name: str) -> str:
    return name.capitalize() if name in RESERVED else name
