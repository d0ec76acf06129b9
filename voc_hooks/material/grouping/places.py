"""Which unit a file's path puts it in: by an id in the path, else by its first- or second-level folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from string import digits
from typing import NamedTuple

from voc_hooks.material.ingest import keys
from voc_hooks.material.readers import type_of

_KINDS = (
    r"(?:images?|imgs?|pics?|pictures?|photos?|screenshots?|videos?|comments?|texts?|docs?|files?|attachments?|raw"
    r"|图片|截图|照片|配图|视频|评论|正文|文本|文档|表格|附件|素材)区?"
)
# Folders that sort files by kind: one unit's, and all the material's.
_KIND_FOLDER = re.compile(rf"(?:.{{0,3}}(?![a-z]))?{_KINDS}$", re.IGNORECASE)
_COLLECTION = re.compile(
    rf"(?:用户|原始|评论|笔记|小红书)?(?:{_KINDS}|访谈(?:记录|稿)?|逐字稿|问卷|数据|transcripts?|interviews?|surveys?)$",
    re.IGNORECASE,
)
_KIND_SUFFIX = re.compile(rf"(.+?)(?:[ _-]*({_KINDS}))?(?:[ _-]\d\d?|(?(2)\d\d?))?$", re.IGNORECASE)
# XHS-Downloader's `<time>_<author>_<title>_<n>`.
_DOWNLOAD = re.compile(r"(\d{4}-\d\d-\d\d[ _]\d\d[.:]\d\d[.:]\d\d_.+?_.+?)(_\d{1,2})?$")
_LONG_TOKEN = re.compile(r"[A-Za-z0-9]{8,}")
_LEAST_TITLE = 4


class PathKey(NamedTuple):
    key: str
    folder: str | None  # None where the file's own name holds the key.
    by: str  # "id", "number" or "folder".


class Places:
    def __init__(
        self, paths: Collection[str], known: Collection[str], titles: dict[str, str]
    ) -> None:
        """`known` are the keys that rows and sections give, and `titles` those keys by the letters of their titles."""
        self._known = known
        self._titles = titles
        self._subfolders: dict[str, set[str]] = defaultdict(set)
        self._has_files = {path.rpartition("/")[0] for path in paths}
        for folder in self._has_files:
            while folder:
                parent, _, name = folder.rpartition("/")
                self._subfolders[parent].add(name)
                folder = parent
        self._base = self._find_base(paths)
        self._authors = {
            folder for folder, names in self._subfolders.items() if any(map(keys.note_id, names))
        }
        self._with_units = set(filter(self._holds_units, list(self._subfolders[self._base])))
        self._by_folder = {folder: self._of_folder(folder) for folder in self._has_files}
        loose = [path for path in paths if not self._by_folder[path.rpartition("/")[0]]]
        self._by_name = dict(_named_alike(loose)) | dict(_named_by_note(loose))

    def of(self, path: str) -> PathKey | None:
        place = self._by_folder[path.rpartition("/")[0]]
        if place and place.by == "id":
            return place
        stem = _stem(path)
        if key := keys.sample_id(stem) or self._known_key(stem):
            return PathKey(key, None, "id")
        if not (place and place.by == "number") and (download := _DOWNLOAD.match(stem)):
            return PathKey(download[1], None, "id")
        return place or self._by_name.get(path)

    def _find_base(self, paths: Collection[str]) -> str:
        """Step into a folder that only wraps the material."""
        base = ""
        while len(self._subfolders[base]) == 1:
            (name,) = self._subfolders[base]
            inner = _join(base, name)
            beside = sum(path.rpartition("/")[0] == base for path in paths)
            if keys.names_a_unit(name) or (beside and len(self._subfolders[inner]) < 2):
                break
            base = inner
        return base

    def _of_folder(self, folder: str) -> PathKey | None:
        parts = folder.split("/") if folder else []
        for depth, name in enumerate(parts, 1):
            if key := keys.sample_id(name):
                return PathKey(key, "/".join(parts[:depth]), "id")
        for depth in range(len(parts), 0, -1):
            here, name = "/".join(parts[:depth]), parts[depth - 1]
            if key := self._known_key(name) or (
                None if here in self._authors else keys.note_id(name)
            ):
                return PathKey(key, here, "id")
        if not f"{folder}/".startswith(f"{self._base}/".lstrip("/")) or folder == self._base:
            return None
        top, *below = folder.removeprefix(self._base).lstrip("/").split("/")
        name = f"{top}/{below[0]}" if below and top in self._with_units else top
        key = (
            name.partition("/")[2] if is_collection(top) else name
        )  # 图片/01 and 评论/01 are one unit.
        is_numbered = keys.leading_number(key.rpartition("/")[2]) is not None
        return (
            PathKey(key, _join(self._base, name), "number" if is_numbered else "folder")
            if key
            else None
        )

    def _holds_units(self, top: str) -> bool:
        folder = _join(self._base, top)
        named = [name for name in self._subfolders[folder] if not _KIND_FOLDER.match(name)]
        has_files = folder in self._has_files
        if keys.leading_number(top) is not None:
            return len(named) > 1 and not has_files
        return len(named) > (has_files and not is_collection(top))

    def _known_key(self, name: str) -> str | None:
        if name in self._known and not name.isdecimal():
            return name
        for token in _LONG_TOKEN.findall(name) if self._known else ():
            if token in self._known:
                return str(token)
        if self._titles:
            parts = list(map(keys.letters, name.split("_")))
            spans = (
                "".join(parts[start:end])
                for start in range(len(parts))
                for end in range(len(parts), start, -1)
            )
            return next(
                filter(
                    None, (self._titles.get(span) for span in spans if len(span) >= _LEAST_TITLE)
                ),
                None,
            )
        return None


def is_collection(folder: str) -> bool:
    """Whether its name says what kind of files it holds, and not what they are about."""
    return _COLLECTION.match(folder) is not None


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _named_by_note(paths: list[str]) -> Iterator[tuple[str, PathKey]]:
    """A lone image's 24 hex digits are more likely its own."""
    notes = {path: note for path in paths if (note := keys.note_id(_stem(path)))}
    counts = Counter(notes.values())
    for path, note in notes.items():
        if counts[note] > 1 or type_of(path) != "image":
            yield path, PathKey(note, None, "id")


def _named_alike(paths: list[str]) -> Iterator[tuple[str, PathKey]]:
    """`01_正文.txt` and `01_截图.png` are as good as a folder, where other files are paired in the same way."""
    alike: dict[PathKey, dict[str, tuple[str, str | None]]] = defaultdict(dict)
    for path in paths:
        if match := _KIND_SUFFIX.match(_stem(path)):
            number = keys.leading_number(match[1])
            place = (
                PathKey(match[1], None, "folder")
                if number is None
                else PathKey(f"{number:02}", None, "number")
            )
            alike[place][path] = type_of(path), match[2]
    mixed = {place for place, kinds in alike.items() if len(set(kinds.values())) > 1}
    if len(mixed) > 1:
        series = {place.key.rstrip(digits) for place in mixed}
        for place, files in alike.items():
            if place.key.rstrip(digits) in series:
                yield from ((path, place) for path in files)
