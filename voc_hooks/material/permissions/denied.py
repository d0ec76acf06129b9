"""Leave out what the user's deny rules forbid Claude to read. A pack must be no way round them.

The patterns are those of .gitignore, but for the differences below. tests/host/test_deny_rules.py
measures them.
"""

import ntpath
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from voc_hooks.material.permissions.deny_rules import DenyRules, RuleList
from voc_hooks.material.scan import Scan, scan
from voc_hooks.task.project import Project

# Names and patterns get these endings, so that a pattern matches a name and not what lies below it.
_FILE = "\0f"
_FOLDER = "\0d"
_EITHER = "\0?"

_IS_WINDOWS = os.name == "nt"
_SPECIAL = re.compile(r"[\\*?\[\]]")
_DRIVE = re.compile(r"([A-Za-z]):(?=/|$)")
_MAX_LINKS = 40


def permitted_scan(folder: str, project: Project, rules: DenyRules) -> Scan:
    """Scan a folder, and mark as skipped each file that a rule denies."""
    scanned = scan(folder, project)
    if rules.lists:
        matcher = Matcher(rules.lists, rules.added)
        scanned.rules = rules.to_json()
        scanned.is_denied = lambda path: matcher.denies(os.path.join(folder, path))
        for file in scanned.files:
            if file.skipped != "junk" and scanned.is_denied(file.path):
                file.skipped = "denied"
    return scanned


class Matcher:
    """Tells whether any of the rules denies a path."""

    def __init__(self, lists: Sequence[RuleList], added: Sequence[str] = ()) -> None:
        """`added` are working directories beside those in which the sessions started."""
        # Sources often repeat one another, and each distinct set of lines is compiled only once.
        anchored = dict.fromkeys(each for rules in lists for each in _anchored_lines(rules))
        relative = dict.fromkeys((rules.start, _relative_lines(rules)) for rules in lists)
        self._rules: list[_AnchoredRules | _RelativeRules] = []
        self._rules += [_AnchoredRules(folder, lines) for folder, lines in anchored]
        self._rules += [_RelativeRules(start, added, lines) for start, lines in relative if lines]
        self._real_folder = cache(os.path.realpath)

    def denies(self, path: str) -> bool:
        names = set(map(_comparable, self._names(path)))
        return any(rules.denies(name) for name in names for rules in self._rules)

    def _names(self, path: str) -> Iterator[str]:
        """The path, each link that it leads through, and the file at the end."""
        for _ in range(_MAX_LINKS):
            folder, name = os.path.split(path)
            yield os.path.normpath(path)
            yield os.path.join(self._real_folder(folder), name)
            try:
                path = os.path.join(self._real_folder(folder), os.readlink(path))
            except OSError:
                return


class _AnchoredRules:
    """The patterns of one source that start at one fixed folder."""

    def __init__(self, folder: str, lines: tuple[str, ...]) -> None:
        self._prefix = _prefix(folder)
        self._patterns = _Patterns(lines)

    def denies(self, path: str) -> bool:
        if not path.startswith(self._prefix):
            return False
        return self._patterns.deny(path.removeprefix(self._prefix))


class _RelativeRules:
    """The patterns of one source that start at each of a session's working directories."""

    def __init__(self, start: str, added: Sequence[str], lines: tuple[str, ...]) -> None:
        self._start = _prefixes(start)
        self._known = self._start + tuple(chain.from_iterable(map(_prefixes, added)))
        self._patterns = _Patterns(lines)

    def denies(self, path: str) -> bool:
        prefixes = {prefix for prefix in self._known if path.startswith(prefix)}
        if not path.startswith(self._start):
            prefixes.update(self._possibly_added(path))
        return any(self._patterns.deny(path.removeprefix(prefix)) for prefix in prefixes)

    def _possibly_added(self, path: str) -> Iterator[str]:
        """Each folder above a file that lies elsewhere, up to the first that holds the start too.

        The host tells a plugin nothing of `/add-dir`, and a terminal cannot know the flags of the
        session that will read the packs. So any of these may be a working directory.
        """
        folder = path.rpartition("/")[0]
        while folder:
            yield f"{folder}/"
            if any(start.startswith(f"{folder}/") for start in self._start):
                return
            folder = folder.rpartition("/")[0]


class _Patterns:
    """The lines of one source, as they match a relative path."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        from pathspec import GitIgnoreSpec

        self._spec = GitIgnoreSpec.from_lines(map(_gitignore_line, lines))
        self._folders = {"": False}

    def deny(self, path: str) -> bool:
        return self._deny_folder(path.rpartition("/")[0]) or self._spec.match_file(path + _FILE)

    def _deny_folder(self, folder: str) -> bool:
        """Whether a folder is denied as a whole, so that no `!` pattern opens a file in it."""
        if folder not in self._folders:
            parent = folder.rpartition("/")[0]
            is_denied = self._deny_folder(parent) or self._spec.match_file(folder + _FOLDER)
            self._folders[folder] = is_denied
        return self._folders[folder]


def _anchored_lines(rules: RuleList) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The source's patterns that start at a fixed folder, by that folder.

    `//` is the file system's root, `~/` is home, and `/` is the source's own folder.
    """
    anchors = {"//": "/", "~/": os.path.expanduser("~"), "/": rules.anchor}
    anchored = defaultdict(list)
    for pattern in chain.from_iterable(map(_spellings, rules.patterns)):
        mark = next(filter(pattern.startswith, anchors), None)
        if mark:
            line = f"/{pattern.removeprefix(mark)}"
            anchored[anchors[mark]].append(line)
            yield from _behind_links(anchors[mark], line)
    for folder, lines in anchored.items():
        yield folder, tuple(lines)


def _relative_lines(rules: RuleList) -> tuple[str, ...]:
    """The source's patterns that start at a working directory."""
    patterns = chain.from_iterable(map(_spellings, rules.patterns))
    return tuple(each.removeprefix("./") for each in patterns if not each.startswith(("/", "~/")))


def _prefixes(folder: str) -> tuple[str, ...]:
    """How the paths in a folder start, as it is written and behind any links."""
    return _prefix(folder), _prefix(os.path.realpath(folder))


def _prefix(folder: str) -> str:
    return _comparable(folder).rstrip("/") + "/"


def _spellings(pattern: str) -> Iterator[str]:
    """Each thing that a pattern may mean.

    On Windows a backslash may be a separator as well as an escape, and a path may start with its
    drive.
    """
    yield re.sub(r"\\([()\\])", r"\1", pattern)
    if _IS_WINDOWS and not pattern.startswith("!"):
        slashed = pattern.replace("\\", "/")
        drive = _DRIVE.match(slashed.lstrip("/"))
        if drive:
            yield f"//{drive[1]}{slashed.lstrip('/')[2:]}"
        elif slashed != pattern:
            yield slashed


def _behind_links(folder: str, line: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The same rule at its folder's real place, if it is written through a link."""
    literal_folders = _SPECIAL.split(line)[0].rpartition("/")[0]
    written = (folder.rstrip("/") + literal_folders) or "/"
    if not os.path.isabs(written):
        return
    real = os.path.realpath(written)
    if real != os.path.normpath(written):
        yield real, (line.removeprefix(literal_folders),)


def _gitignore_line(pattern: str) -> str:
    """Turn one of the host's patterns into a line that means the same to pathspec."""
    # Spaces at the end are dropped unless they are escaped, and several slashes are one.
    line = re.sub(r"(?<!\\) +$", "", _folded(pattern))
    line = re.sub("/+", "/", line)
    # The host drops a final `/**`. That is why `private/**` matches at any depth, like `private`.
    if line not in ("/**", "!/**"):
        line = line.removesuffix("/**")
    # To the host, `a/**/` is the folder `a` itself too.
    line = re.sub(r"^(!?)/?(.+)/\*\*/$", r"\1/\2/", line)
    # It knows neither negated classes nor comments.
    line = re.sub(r"(?<!\\)\[(?=[!^])", r"[\\", line)
    line = re.sub("^#", r"\\#", line)
    name = line.removesuffix("/")
    ending = _FOLDER if line.endswith("/") else _EITHER
    if not _is_usable(name + ending):  # A broken pattern matches its own letters.
        name = _SPECIAL.sub(r"\\\g<0>", name)
    return name + ending


def _is_usable(line: str) -> bool:
    """Whether pathspec takes the line as a pattern."""
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return any(pattern.include is not None for pattern in spec.patterns)


def _comparable(path: str) -> str:
    """The path as rules see it, in which `C:\\Data` is `/c/data` and `\\\\host\\a` is `/host/a`."""
    if _IS_WINDOWS:
        path = ntpath.normpath(path).replace("\\", "/")
        path = path.replace("//?/UNC/", "//").removeprefix("//?/")
        if _DRIVE.match(path):
            path = path.replace(":", "", 1)
    return _folded(f"/{path.lstrip('/')}")


def _folded(text: str) -> str:
    """The text in the form that is compared. The host ignores case on every system."""
    return unicodedata.normalize("NFC", text).lower()
