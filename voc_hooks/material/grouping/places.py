"""The unit that a file's path gives: by an id in it, or by its first- or second-level folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from string import digits
from typing import NamedTuple

from voc_hooks.material.readers import type_of
from voc_hooks.material.reading import keys

_KINDS = (
    r"(?:images?|imgs?|pics?|pictures?|photos?|screenshots?|videos?"
    r"|comments?|texts?|docs?|files?|attachments?|raw"
    r"|图片|截图|照片|配图|视频|评论|正文|文本|文档|表格|附件|素材)区?"
)
# The first of these sorts one unit's files by kind, and the second all the material's.
_KIND_FOLDER = re.compile(rf"(?:.{{0,3}}(?![a-z]))?{_KINDS}$", re.IGNORECASE)
_COLLECTION = re.compile(
    rf"(?:用户|原始|评论|笔记|小红书)?(?:{_KINDS}"
    r"|访谈(?:记录|稿)?|逐字稿|问卷|数据|transcripts?|interviews?|surveys?)$",
    re.IGNORECASE,
)
_KIND_SUFFIX = re.compile(rf"(.+?)(?:[ _-]*({_KINDS}))?(?:[ _-]\d\d?|(?(2)\d\d?))?$", re.IGNORECASE)
# XHS-Downloader's `<time>_<author>_<title>_<n>`.
_DOWNLOAD = re.compile(r"(\d{4}-\d\d-\d\d[ _]\d\d[.:]\d\d[.:]\d\d_.+?_.+?)(_\d{1,2})?$")
_LONG_TOKEN = re.compile(r"[A-Za-z0-9]{8,}")
_LEAST_TITLE = 4


class PathKey(NamedTuple):
    """What a path says of its file's unit."""

    key: str
    folder: str | None  # None where the file's own name holds the key.
    by: str  # "id", "number" or "folder".


class Places:
    """Reads the paths of all the material together, since a folder's role depends on the others."""

    def __init__(
        self, paths: Collection[str], known: Collection[str], titles: dict[str, str]
    ) -> None:
        """`known` are the keys of rows and sections, and `titles` gives those by their titles."""
        self._known = known
        self._titles = titles
        self._with_files = {_folder(path) for path in paths}
        self._subfolders: dict[str, set[str]] = defaultdict(set)
        for folder in self._with_files:
            while folder:
                folder, _, name = folder.rpartition("/")
                self._subfolders[folder].add(name)
        self._base = self._find_base()
        # A folder of notes' folders is their author's, though its own id looks the same.
        self._authors = {
            folder for folder, names in self._subfolders.items() if any(map(keys.note_id, names))
        }
        tops = list(self._subfolders[self._base])
        self._tops_with_units = {top for top in tops if self._holds_units(top)}
        self._by_folder = {
            folder: self._by_id(folder) or self._by_level(folder) for folder in self._with_files
        }
        loose = [path for path in paths if not self._by_folder[_folder(path)]]
        self._by_name = dict(_named_alike(loose)) | dict(_named_by_note(loose))

    def of(self, path: str) -> PathKey | None:
        """An id in a folder's name wins, then one in the file's name, then the folder itself."""
        place = self._by_folder[_folder(path)]
        if place and place.by == "id":
            return place
        stem = _stem(path)
        key = keys.sample_id(stem) or self._known_key(stem)
        if key:
            return PathKey(key, None, "id")
        if place and place.by == "number":
            return place
        download = _DOWNLOAD.match(stem)
        if download:
            return PathKey(download[1], None, "id")
        return place or self._by_name.get(path)

    def _find_base(self) -> str:
        """The folder whose subfolders are the first level. One that only wraps the rest is not."""
        base = ""
        while len(self._subfolders[base]) == 1:
            (name,) = self._subfolders[base]
            inner = _join(base, name)
            if keys.names_a_unit(name):
                break
            if base in self._with_files and len(self._subfolders[inner]) < 2:
                break
            base = inner
        return base

    def _by_id(self, folder: str) -> PathKey | None:
        """The outermost sample's id in a folder's path, or else the innermost other key."""
        names = folder.split("/") if folder else []
        levels = [(name, "/".join(names[:depth])) for depth, name in enumerate(names, 1)]
        for name, path in levels:
            key = keys.sample_id(name)
            if key:
                return PathKey(key, path, "id")
        for name, path in reversed(levels):
            key = self._known_key(name)
            if not key and path not in self._authors:
                key = keys.note_id(name)
            if key:
                return PathKey(key, path, "id")
        return None

    def _by_level(self, folder: str) -> PathKey | None:
        """The first-level folder, or the second-level one where the first holds several units."""
        prefix = f"{self._base}/" if self._base else ""
        if folder == self._base or not folder.startswith(prefix):
            return None
        top, *below = folder.removeprefix(prefix).split("/")
        name = top
        if below and top in self._tops_with_units:
            name = f"{top}/{below[0]}"
        # 图片/01 and 评论/01 are one unit.
        key = name.partition("/")[2] if is_collection(top) else name
        if not key:
            return None
        is_numbered = keys.leading_number(key.rpartition("/")[2]) is not None
        return PathKey(key, prefix + name, "number" if is_numbered else "folder")

    def _holds_units(self, top: str) -> bool:
        """Whether a first-level folder holds units, and is not one itself."""
        folder = _join(self._base, top)
        named = [name for name in self._subfolders[folder] if not _KIND_FOLDER.match(name)]
        has_files = folder in self._with_files
        if keys.leading_number(top) is not None:
            return len(named) > 1 and not has_files
        if has_files and not is_collection(top):
            return len(named) > 1
        return len(named) > 0

    def _known_key(self, name: str) -> str | None:
        """The key of a row or section that a file's or a folder's name holds."""
        if not self._known:
            return None
        if name in self._known and not name.isdecimal():
            return name
        for token in _LONG_TOKEN.findall(name):
            if token in self._known:
                return str(token)
        return self._key_by_title(name)

    def _key_by_title(self, name: str) -> str | None:
        """The note whose title is some of the parts of a name such as `author_title_1`."""
        if not self._titles:
            return None
        parts = [keys.letters(part) for part in name.split("_")]
        for start in range(len(parts)):
            for end in range(len(parts), start, -1):
                letters = "".join(parts[start:end])
                if len(letters) >= _LEAST_TITLE and letters in self._titles:
                    return self._titles[letters]
        return None


def is_collection(folder: str) -> bool:
    """Whether its name says what kind of files it holds, and not what they are about."""
    return _COLLECTION.match(folder) is not None


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _named_by_note(paths: list[str]) -> Iterator[tuple[str, PathKey]]:
    """The files with a note's id in their names. A lone image's 24 hex digits are its own."""
    notes = {path: keys.note_id(_stem(path)) for path in paths}
    counts = Counter(notes.values())
    for path, note in notes.items():
        if note and (counts[note] > 1 or type_of(path) != "image"):
            yield path, PathKey(note, None, "id")


def _named_alike(paths: list[str]) -> Iterator[tuple[str, PathKey]]:
    """The files that are paired by name, as `01_正文.txt` and `01_截图.png` are.

    One pair may be chance, so there must be at least two.
    """
    files: dict[PathKey, list[str]] = defaultdict(list)
    kinds: dict[PathKey, set[tuple[str, str | None]]] = defaultdict(set)
    for path in paths:
        match = _KIND_SUFFIX.match(_stem(path))
        if match is None:
            continue
        name, kind_in_name = match.groups()
        place = PathKey(name, None, "folder")
        number = keys.leading_number(name)
        if number is not None:
            place = PathKey(f"{number:02}", None, "number")
        files[place].append(path)
        kinds[place].add((type_of(path), kind_in_name))
    paired = [place for place in files if len(kinds[place]) > 1]
    if len(paired) < 2:
        return
    series = {place.key.rstrip(digits) for place in paired}
    for place, own in files.items():
        if place.key.rstrip(digits) in series:
            for path in own:
                yield path, place
