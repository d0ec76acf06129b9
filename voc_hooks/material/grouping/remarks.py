"""What `prepare` says of a layout: what was inferred, what is wrong, and what to ask the user."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from voc_hooks.material.corrections import sheet_address
from voc_hooks.material.layout import Layout, PlacedFile
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.material.reading.own_exports import OWN_EXPORT
from voc_hooks.material.reading.profile.plain_text import one_line
from voc_hooks.material.scan import DENIED, Scan
from voc_hooks.spans import spans
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing, quoted

_MOST_SENTENCES = 4


class Remarks:
    def __init__(self, task: ActiveTask, found: Scan, layout: Layout) -> None:
        self._task = task
        self._found = found
        self._layout = layout

    def inferences(self) -> list[str]:
        """How the files were taken."""
        sentences = list(self._small_texts())
        for file, table in self._layout.tables():
            if file.disposition == "shared":
                sentences.append(self._use_of_table(file, table))
        sentences += self._conversations()
        sentences += self._split_documents()
        return self._bounded(sentences)

    def problems(self) -> list[str]:
        """What could not be read, and what was left out."""
        sentences = [*self._unread_files(), *self._undated_conversations()]
        for file, table in self._layout.tables():
            sentences += self._problems_of_table(file, table)
        for skipped in self._found.files:
            if skipped.skipped not in (None, "junk", "denied"):
                name = clip(skipped.path, 80)
                cause = self._say(str(skipped.skipped))
                sentences.append(self._say("is_unreadable", name=name, cause=cause))
        return [
            *self._bounded(sentences),
            *self._omissions(),
            *self._guessed_encodings(),
            *self._stray_words(),
            *self._left_out_columns(),
        ]

    def questions(self) -> list[str]:
        """What only the user can tell."""
        return [*self._ask_numbers(), *self._ask_orphans(), *self._ask_strays()]

    def _small_texts(self) -> Iterator[str]:
        small = [file for file in self._layout.files if file.reason == "accounts.small"]
        if small:
            names = listing([_label(file) for file in small], room=120)
            first = quoted(self._task.raw_path(small[0].path))
            yield self._say("are_small", files=names, first=first)

    def _use_of_table(self, file: PlacedFile, table: dict[str, Any]) -> str:
        name = _label(file, table["sheet"])
        rows = table["rowCount"]
        if table["kind"] == "reference":
            return self._say("is_reference", name=name)
        if table["questions"]:
            return self._say("is_survey", name=name, rows=rows, count=table["questions"])
        key = clip(table["keyColumn"] or "", 30)
        if (file, table["sheet"]) in self._layout.batched:
            message = "is_batched"
        elif key:
            message = "is_joined"
        else:
            message = "is_matched"
        text = clip(table["textColumn"] or "?", 30)
        return self._say(message, name=name, rows=rows, key=key, text=text)

    def _conversations(self) -> Iterator[str]:
        talks = [file for file in self._layout.files if file.is_read and "isTalk" in file.facts]
        talks += [file for file in self._layout.files if file.facts.get("hasOnlyNotices")]
        if talks:
            names = listing([_label(file) for file in talks], room=80)
            notices = sum(file.facts["notices"] for file in talks)
            yield self._say("are_talks", files=names, count=notices)
        profiles = [_label(file) for file in self._layout.files if file.reason == NO_ONES_WORDS]
        if profiles:
            yield self._say("are_profiles", files=listing(profiles, room=80))
        exports = [_label(file) for file in self._layout.files if file.reason == OWN_EXPORT]
        if exports:
            yield self._task.say("export.are_own", files=listing(exports, room=80))

    def _undated_conversations(self) -> Iterator[str]:
        names = [_label(file) for file in self._layout.files if file.facts.get("isUndated")]
        if names:
            yield self._say("are_undated_talks", files=listing(names, room=80))

    def _split_documents(self) -> Iterator[str]:
        for file in self._layout.files:
            if file.reason == "accounts.shared" and not file.tables:
                sheet = file.facts.get("sheet")
                message = "is_split" if (file, sheet) in self._layout.batched else "has_sections"
                yield self._say(message, name=_label(file))

    def _unread_files(self) -> Iterator[str]:
        files = self._layout.files
        denied = self._found.denied + [file.path for file in files if file.reason == DENIED]
        if denied:
            yield self._say("are_denied", files=listing(denied, room=300))
        for file in files:
            if file.disposition == "unreadable" and file.reason != DENIED:
                cause = self._task.say(str(file.reason), **file.details)
                yield self._say("is_unreadable", name=_label(file), cause=cause)

    def _omissions(self) -> Iterator[str]:
        """Name the pieces of files that were left out, in one sentence for each kind."""
        files_by_kind = defaultdict(list)
        for file in self._layout.files:
            if file.is_read:
                for kind in file.facts.get("leftOut", ()):
                    files_by_kind[kind].append(file)
        for kind, files in files_by_kind.items():
            pieces = [
                f"{_label(file)} [{listing(file.facts['leftOut'][kind], room=100)}]"
                for file in files
            ]
            sentence = self._say(f"left_out_{kind}", pieces=listing(pieces))
            if kind == "hidden_sheets":
                sheet = files[0].facts["leftOut"][kind][0]
                first = quoted(sheet_address(self._task.raw_path(files[0].path), sheet))
                sentence = self._say("include_sheet", sentence=sentence, first=first)
            yield sentence

    def _problems_of_table(self, file: PlacedFile, table: dict[str, Any]) -> Iterator[str]:
        name = _label(file, table["sheet"])
        if table["brokenRows"]:
            rows = clip(spans(table["brokenRows"]), 40)
            yield self._say("has_broken_rows", name=_label(file), rows=rows)
        if table["kind"] != "reference":
            for cell in table["unclearCells"]:
                yield self._say("has_unclear", name=name, **cell)
        if table["isShifted"]:
            yield self._task.say("profile.shifted", name=name)
        if table["roundedColumns"]:
            columns = listing(table["roundedColumns"], room=120)
            yield self._say("has_rounded", name=name, columns=columns)

    def _guessed_encodings(self) -> Iterator[str]:
        """Name each encoding other than UTF-8 that was guessed, with its files."""
        files_by_encoding = defaultdict(list)
        for file in self._layout.files:
            if file.is_read and "guessedEncoding" in file.facts:
                files_by_encoding[file.facts["guessedEncoding"]].append(file)
        for encoding, files in files_by_encoding.items():
            names = listing([_label(file) for file in files], room=80)
            example = quoted(f"{files[0].path}=NAME")
            yield self._say("are_encoded", files=names, encoding=encoding, example=example)

    def _stray_words(self) -> Iterator[str]:
        """Name each column of attributes in which some cells read as someone's words."""
        places = defaultdict(list)
        counts: Counter[str] = Counter()
        for file, table in self._layout.tables():
            for stray in table.get("strayWords", ()):
                places[stray["column"]].append(f"{_label(file, table['sheet'])}:{stray['row']}")
                counts[stray["column"]] += stray["count"]
        for column, count in counts.items():
            yield self._say(
                "has_stray_words",
                column=one_line(column, 60),
                count=count,
                place=places[column][0],
                example=quoted(f"{one_line(column, 60)}=text"),
            )

    def _left_out_columns(self) -> Iterator[str]:
        """Name every column that is kept nowhere."""
        names = []
        for _, table in self._layout.tables():
            for column in table["roles"]:
                if column["role"] in ("private", "ignore"):
                    names.append(one_line(column["name"], 40))
        if names:
            yield self._task.say("profile.left_out", columns=", ".join(dict.fromkeys(names)))

    def _ask_numbers(self) -> Iterator[str]:
        pairs = [f"{folder} = {sample}" for folder, sample in self._layout.assumed.items()]
        if pairs:
            yield self._say("ask_numbers", pairs=listing(pairs, room=150))

    def _ask_orphans(self) -> Iterator[str]:
        """Ask about the samples that a table names, and that have no folder."""
        keys = [key for reason, key in self._layout.left_over if reason == "no_folder"]
        if not keys:
            return
        places = []
        for key in keys:
            for (file, sheet), part in self._layout.left_over["no_folder", key].items():
                places.append(f"{key} ({_label(file, sheet)} {clip(spans(part.numbers), 30)})")
        yield self._say("ask_orphans", places=listing(places, room=200), first=quoted(str(keys[0])))

    def _ask_strays(self) -> Iterator[str]:
        """Ask about the files and sheets that name no unit."""
        strays: list[tuple[PlacedFile, str | None]] = [
            (file, None) for file in self._layout.files if file.reason == "accounts.no_key"
        ]
        for file, sheet in self._layout.left_over.get(("no_key", None), ()):
            if not self._wraps_material(file, sheet):
                strays.append((file, sheet))
        if not strays:
            return
        names = [f"{file.path} [{sheet}]" if sheet else file.path for file, sheet in strays]
        first, _ = strays[0]
        example = quoted(self._task.raw_path(first.path))
        yield self._say("ask_strays", files=listing(names, room=200), first=example)

    def _wraps_material(self, file: PlacedFile, sheet: str | None) -> bool:
        """Whether these are the outer rows of a JSON file whose lists are in units."""
        if sheet is not None:
            return False
        for unit in self._layout.units.values():
            if any(other is file and nested for other, nested in unit.slices):
                return True
        return False

    def _bounded(self, sentences: list[str]) -> list[str]:
        more = len(sentences) - _MOST_SENTENCES
        if more <= 0:
            return sentences
        return [*sentences[:_MOST_SENTENCES], self._say("more", count=more)]

    def _say(self, message: str, /, **values: object) -> str:
        return self._task.say(f"accounts.{message}", **values)


def _label(file: PlacedFile, sheet: str | None = None) -> str:
    """A short name for a file or a sheet."""
    path = file.path if len(file.path) <= 60 else file.path.rpartition("/")[2]
    label = clip(path, 80)
    if sheet:
        label += f" [{clip(sheet, 30)}]"
    return label
