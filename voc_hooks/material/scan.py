"""List a folder's files, without opening any."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from voc_hooks.guard.paths import is_never_material, within
from voc_hooks.locations import OUTPUTS
from voc_hooks.material.readers import type_of
from voc_hooks.task.project import Project

DENIED = "accounts.denied"  # The reason that is given for a denied member of an archive.

_JUNK = re.compile(
    r"\.|~\$|(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini"
    r"|.*\.(tmp|part|crdownload|download|db-(wal|shm|journal)))$",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"[0-9]+")


@dataclass(slots=True)
class ScannedFile:
    path: str  # Relative to the folder, with forward slashes.
    size: int = 0
    modified: int = 0  # In nanoseconds.
    # Why it is no material: "junk", "link", "bad_name", "no_access" or "denied".
    skipped: str | None = None


@dataclass
class Scan:
    folder: str
    files: list[ScannedFile]
    # The deny rules that it was made under, as `DenyRules.to_json` gives them.
    rules: str | None = None
    # This takes a path like those of `files`, whether it is on the disk or in an archive.
    is_denied: Callable[[str], bool] = lambda path: False

    @cached_property
    def material(self) -> list[ScannedFile]:
        return [file for file in self.files if not file.skipped]

    @cached_property
    def denied(self) -> list[str]:
        paths = [file.path for file in self.files if file.skipped == "denied"]
        return sorted(paths, key=natural_order)

    def without(self, paths: Collection[str]) -> "Scan":
        return replace(self, files=[file for file in self.files if file.path not in paths])

    def code_files(self) -> int:
        """How many files are source code, if this looks like a code repository. Otherwise 0."""
        code = sum(type_of(file.path) == "code" for file in self.material)
        has_git = os.path.exists(os.path.join(self.folder, ".git"))
        least_share = 0.2 if has_git else 0.5
        if Project(self.folder).is_code() or code >= least_share * len(self.material):
            return code
        return 0


def scan(folder: str, project: Project) -> Scan:
    reach = [os.path.realpath(folder), os.path.realpath(project.root)]
    return Scan(folder, list(_walk(folder, "", project, reach)))


def is_junk(name: str) -> bool:
    return _JUNK.match(name) is not None


def natural_order(name: str) -> str:
    """A key to sort by, under which 2 comes before 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name.lower()).replace("/", "\0")


def _walk(folder: str, prefix: str, project: Project, reach: list[str]) -> Iterator[ScannedFile]:
    try:
        entries = list(os.scandir(folder))
    except OSError:
        yield ScannedFile(prefix.rstrip("/") or ".", skipped="no_access")
        return
    for entry in entries:
        name = entry.name
        is_our_output = name == "voc-context" and within(entry.path, project.root) == OUTPUTS
        if is_never_material(name) or is_our_output:
            continue
        printable = name.encode("utf-8", "replace").decode()
        if name != printable:
            yield ScannedFile(prefix + printable, skipped="bad_name")
        elif is_junk(name):
            yield ScannedFile(prefix + name, skipped="junk")
        elif entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, f"{prefix}{name}/", project, reach)
        else:
            yield _file(entry, prefix + name, reach)


def _file(entry: os.DirEntry[str], path: str, reach: list[str]) -> ScannedFile:
    try:
        if not entry.is_file() or (entry.is_symlink() and not _is_in_reach(entry.path, reach)):
            return ScannedFile(path, skipped="link")
        status = entry.stat()
    except OSError:
        return ScannedFile(path, skipped="no_access")
    return ScannedFile(path, status.st_size, status.st_mtime_ns)


def _is_in_reach(link: str, reach: list[str]) -> bool:
    """A link must not bring in a file from outside the project, or one that is never material."""
    targets = [within(os.path.realpath(link), folder) for folder in reach]
    return any(target and not any(map(is_never_material, target.split("/"))) for target in targets)
