"""The deny rules about Read that hold for a task, from every place where the host finds them."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

from voc_hooks import host_settings
from voc_hooks.context import Context
from voc_hooks.guard.paths import within
from voc_hooks.material.permissions import host_flags, host_policies


class RuleList(NamedTuple):
    """The patterns of one source, in their order: a `!` pattern reaches no other source."""

    patterns: tuple[str, ...]
    start: str  # The folder that `path` and `./path` are relative to.
    anchor: str  # The one that `/path` is relative to.


@dataclass(frozen=True)
class DenyRules:
    """The rules of every session that has used a task, since all of them share its packs.

    Otherwise a `status` from a terminal would bring back what a session's flags deny, and make its
    units stale. Only `prepare` starts afresh.
    """

    lists: list[RuleList]
    starts: list[str]  # Where those sessions started. The settings there are read afresh each time.
    flagged: list[RuleList]  # What their flags said.
    added: list[str]  # Their further working directories that hold the folder they started in.

    @classmethod
    def gather(cls, project: str, context: Context | None, earlier: str | None = None) -> Self:
        """Add this caller's rules to the `earlier` ones, which `to_json` gave."""
        known = host_settings.parse(earlier.encode()) if earlier else {}
        start = _session_start() or project
        starts = {project, start, *known.get("starts", ())}
        flagged = set()
        for patterns, *folders in known.get("flagged", ()):
            flagged.add(RuleList(tuple(patterns), *folders))
        arguments = host_flags.command_line(context.pid) if context and context.pid else []
        flagged.update(from_flags(arguments, start))
        added = {*known.get("added", ()), *added_above(start, arguments)}
        lists = set(flagged)
        for folder in starts:
            lists.update(from_settings(folder))
        lists.update([_in_main_checkout(each, project) for each in lists])
        return cls(sorted(lists), sorted(starts), sorted(flagged), sorted(added))

    def to_json(self) -> str | None:
        return json.dumps(vars(self)) if self.lists else None


class _Source(NamedTuple):
    settings: dict[str, Any]
    anchor: str  # The folder that its `/path` rules are relative to.


def from_settings(start: str) -> list[RuleList]:
    """The rules that the settings give a session that starts in this folder."""
    return _rule_lists(_standing_sources(start), start)


def from_flags(arguments: list[str], start: str) -> list[RuleList]:
    """The rules that these arguments give a session that starts in this folder."""
    return _rule_lists(_flag_sources(arguments, start), start)


def added_above(start: str, arguments: list[str]) -> list[str]:
    """The session's further working directories that hold `start`. Relative rules hold from each.

    The others need not be known: the host ignores one inside `start`, and `Matcher` takes any
    folder elsewhere to be one.
    """
    folders = []
    for source in [*_standing_sources(start), *_flag_sources(arguments, start)]:
        for given in host_settings.rules_in(source.settings, "additionalDirectories"):
            folder = _resolved(given, start)
            if "\0" not in folder and within(os.path.realpath(start), os.path.realpath(folder)):
                folders.append(folder)
    return folders


def _standing_sources(start: str) -> list[_Source]:
    """The settings that hold whatever the flags are."""
    user = os.path.abspath(host_settings.user_file())
    sources = [_Source(host_settings.load(user), os.path.dirname(user))]
    sources.append(_Source(_managed_permissions(), start))
    for path in host_settings.project_files(start):
        sources.append(_Source(host_settings.load(path), start))
    sources += [_Source(policy, start) for policy in host_policies.every_policy()]
    return sources


def _managed_permissions() -> dict[str, Any]:
    """The managed files are one source, so a `!` pattern in one reaches those before it."""
    merged: dict[str, list[str]] = {"deny": [], "additionalDirectories": []}
    for settings in map(host_settings.load, host_settings.managed_files()):
        for kind, listed in merged.items():
            listed += host_settings.rules_in(settings, kind)
    return {"permissions": merged}


def _flag_sources(arguments: list[str], start: str) -> list[_Source]:
    """The settings that the host's arguments give: its flags, and each `--settings`."""
    permissions = {
        "deny": host_flags.disallowed_tools(arguments),
        "additionalDirectories": host_flags.added_folders(arguments),
    }
    sources = [_Source({"permissions": permissions}, start)]
    for given in host_flags.settings(arguments):
        if given.lstrip().startswith("{"):
            sources.append(_Source(host_settings.parse(os.fsencode(given)), start))
        else:
            path = _resolved(given, start)
            sources.append(_Source(host_settings.load(path), os.path.dirname(path)))
    return sources


def _resolved(given: str, start: str) -> str:
    return os.path.normpath(os.path.join(start, os.path.expanduser(given)))


def _rule_lists(sources: list[_Source], start: str) -> list[RuleList]:
    lists = []
    for source in sources:
        patterns = tuple(_read_patterns(host_settings.rules_in(source.settings, "deny")))
        if patterns:
            lists.append(RuleList(patterns, start, source.anchor))
    return lists


def _read_patterns(rules: list[str]) -> Iterator[str]:
    """The path patterns of the rules about Read. A rule against the whole tool gives `//**`."""
    for rule in rules:
        tool = rule.removesuffix("(*)")
        if "(" not in tool and fnmatchcase("Read", tool):
            yield "//**"
        elif rule.startswith("Read(") and rule.endswith(")"):
            yield rule.removeprefix("Read(").removesuffix(")")


def _session_start() -> str | None:
    """The folder that the calling session started in, or None in a terminal.

    The host tells hooks and the MCP server. Its shell is in that folder unless it was told to `cd`.
    """
    folder = os.environ.get("CLAUDE_PROJECT_DIR")
    if folder:
        return os.path.abspath(folder)
    return os.getcwd() if os.environ.get("CLAUDE_CODE_SESSION_ID") else None


def _in_main_checkout(rules: RuleList, project: str) -> RuleList:
    """A worktree's rules, moved to the main checkout, whose copies of its files the packs hold."""
    checkouts = host_settings.checkouts(rules.start)
    if checkouts is None:
        return rules
    worktree = checkouts.own
    main = checkouts.main
    if worktree == main or within(project, worktree) is not None:
        return rules

    def moved(folder: str) -> str:
        below = within(folder, worktree)
        return folder if below is None else os.path.normpath(os.path.join(main, below))

    return RuleList(rules.patterns, moved(rules.start), moved(rules.anchor))
