"""Put aliases in place of doubtful names: in a path, a sheet's name and a unit's id."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from voc_hooks.report.aliases.doubts import (
    TALKS,
    Doubts,
    NamedPlace,
    folders_of,
    stem_of,
    suffix_of,
)
from voc_hooks.report.aliases.numbers import numbered
from voc_hooks.report.aliases.plain_names import is_plain
from voc_hooks.store import disk
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import unit_entry
from voc_hooks.task.project import ALIAS_KEY

_BATCH = re.compile(r"-\d{3,}$")
# These words say what a file is, so its suffix would add nothing.
_WITHOUT_SUFFIX = (*TALKS, "document", "table", "folder", "sheet")


@dataclass
class Aliases:
    """What stands for each doubtful name. An empty one changes no name."""

    root: str = ""  # What a path from the project starts with.
    places: dict[NamedPlace, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # By the unit's id.
    pictures: set[NamedPlace] = field(default_factory=set)

    def path(self, given: str) -> str:
        """Cite a path from the task's folder, or one from the project."""
        for path in (given, given.removeprefix(self.root)):
            places = [NamedPlace(each) for each in (*folders_of(path), path)]
            if any(place in self.places for place in places):
                return "/".join(self.places.get(place, place.name) for place in places)
        return given

    def names(self) -> set[str]:
        """Give every alias, also as a model may write it in Chinese, with no space."""
        names = {*self.places.values(), *self.units.values()}
        return names | {name.replace(" ", "") for name in names}

    def sheet(self, path: str, sheet: str) -> str:
        return self.places.get(NamedPlace(path, sheet), sheet)


def aliases_of(task: ActiveTask) -> Aliases:
    """Give the task's aliases, and bring their numbers and their key up to date."""
    doubts = Doubts(task)
    kinds = doubts.kinds()
    units = [unit for unit in task.store.units() if not unit.kind and not is_plain(unit.id)]
    places_of = {unit.id: list(_places_of(task, unit)) for unit in units}
    # Nothing tells what a unit was whose material has gone, so its id stands for a place.
    for unit_id, places in places_of.items():
        if not places:
            places.append(_namesake(unit_id, list(kinds)) or NamedPlace(unit_id))
            kinds.setdefault(places[0], "file")

    avoided = {int(digits) for stem in doubts.plain_talks() for digits in re.findall(r"\d+", stem)}
    aliases = Aliases(task.raw_path(""))
    for place, (kind, number) in numbered(task, kinds, avoided).items():
        alias = task.say(f"aliases.{kind}", number=number)
        if kind not in _WITHOUT_SUFFIX:
            alias += suffix_of(place.name)
        aliases.places[place] = alias
        if kind == "picture":
            aliases.pictures.add(place)
    aliases.units = _unit_aliases(aliases.places, places_of)
    _write_key(task, aliases)
    return aliases


def _places_of(task: ActiveTask, unit: Unit) -> Iterator[NamedPlace]:
    """Give the files and sheets that a unit's material is in, each after its folders."""
    entry = json.loads(unit_entry(unit.layout))
    parts = [{"file": path} for path in entry.get("files", [])]
    for part in (*parts, *entry.get("rows", []), *entry.get("sections", [])):
        path = part["file"].removeprefix(task.raw_path(""))
        yield from map(NamedPlace, folders_of(path))
        yield NamedPlace(path)
        if part.get("sheet"):
            yield NamedPlace(path, part["sheet"])


def _unit_aliases(
    aliases: dict[NamedPlace, str], places_of: dict[str, list[NamedPlace]]
) -> dict[str, str]:
    """Give an alias to each unit that has its id from a doubtful name."""
    units = {}
    uses: Counter[str] = Counter()
    for unit_id, places in places_of.items():
        namesake = _namesake(unit_id, [place for place in places if place in aliases])
        if namesake is None:
            continue
        alias = stem_of(aliases[namesake])
        batch = _BATCH.search(unit_id)
        if batch and not stem_of(namesake.name).endswith(batch[0]):
            alias += batch[0]
        uses[alias] += 1
        units[unit_id] = alias if uses[alias] == 1 else f"{alias} ({uses[alias]})"
    return units


def _namesake(unit_id: str, places: list[NamedPlace]) -> NamedPlace | None:
    """Find the place that a unit is named after. Of several, its id's last part decides."""
    for name in (unit_id.rpartition("/")[2], unit_id):
        within = [place for place in places if stem_of(place.name) in name]
        if within:
            return max(within, key=lambda place: len(stem_of(place.name)))
    # Files that are paired by name, such as 张伟_正文 and 张伟_截图, make the unit 张伟.
    return next((place for place in places if unit_id in place.name), None)


def _write_key(task: ActiveTask, aliases: Aliases) -> None:
    """List what each alias stands for, in a file that git ignores and only its owner can read."""
    path = task.project.path(ALIAS_KEY)
    if not aliases.places and disk.read(path) is None:
        return
    lines = [task.say("aliases.key_heading"), ""]
    for place, alias in aliases.places.items():
        sheet = f" [{place.sheet}]" if place.sheet else ""
        lines.append(f"{alias}\t{task.raw_path(place.path)}{sheet}")
    text = "\n".join(lines) + "\n"
    if disk.read(path) != text:
        task.project.ignore_private_files()
        disk.write(path, text, private=True)
