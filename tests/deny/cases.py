"""Deny rules, and the files that Claude Code refuses to Read under them.

tests/host/test_deny_rules.py measures each. Paths are relative to the project, or start with `~/`.
In a rule or a flag, `{home}` is the home folder's path.
"""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from voc_hooks import host_settings
from voc_hooks.material.permissions.denied import Matcher
from voc_hooks.material.permissions.deny_rules import added_above, from_flags, from_settings

USER = "~/配置 claude/settings.json"
PROJECT = ".claude/settings.json"
LOCAL = ".claude/settings.local.json"
MANAGED = "~/etc/claude-code"  # A test makes this the system's managed folder.


@dataclass(frozen=True)
class Case:
    rules: dict[str, list[object]]  # By settings file.
    denied: list[str]
    readable: list[str] = field(default_factory=list)
    stricter: list[str] = field(
        default_factory=list
    )  # The host reads these, though the rule is meant for them.
    links: dict[str, str] = field(default_factory=dict)
    start: str = "."  # Where the session starts.
    flags: list[str] = field(default_factory=list)
    added: dict[str, list[str]] = field(default_factory=dict)  # additionalDirectories, by file.
    git: list[str] = field(default_factory=list)  # Commands, run in the project.
    since: tuple[
        int, ...
    ] = ()  # The first version of the host that is known to deny all of `denied`.

    def lay_out(self, project: Path) -> dict[str, Path]:
        """Makes the files, and returns them by name. The home folder is the project's parent."""
        for command in self.git:
            identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
            subprocess.run(
                ["git", *identity, *command.split()], cwd=project, capture_output=True, check=True
            )
        for name, target in self.links.items():
            (link := place(name, project)).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(place(target, project))
        for name in (*self.rules, *self.added):
            permissions = {"deny": self.rules.get(name, [])}
            if name in self.added:
                permissions["additionalDirectories"] = self.added[name]
            _write(place(name, project), _filled(json.dumps({"permissions": permissions}), project))
        files = {
            name: place(name, project) for name in (*self.denied, *self.readable, *self.stricter)
        }
        for path in files.values():
            _write(path, "The file's own words.")
        place(self.start, project).mkdir(parents=True, exist_ok=True)
        return files

    def arguments(self, project: Path) -> list[str]:
        return [_filled(flag, project) for flag in self.flags]

    def left_out(
        self, project: Path, files: dict[str, Path], monkeypatch: pytest.MonkeyPatch
    ) -> set[str]:
        """What our own matcher denies."""
        monkeypatch.setenv("HOME", str(project.parent))
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(place(USER, project).parent))
        monkeypatch.setattr(host_settings, "MANAGED", str(place(MANAGED, project)))
        start = str(place(self.start, project))
        arguments = self.arguments(project)
        lists = [*from_settings(start), *from_flags(arguments, start)]
        matcher = Matcher(lists, added_above(start, arguments))
        return {name for name, path in files.items() if matcher.denies(str(path))}


def place(name: str, project: Path) -> Path:
    return project.parent / name[2:] if name.startswith("~/") else project / name


def _filled(text: str, project: Path) -> str:
    return text.replace("{home}", project.parent.as_posix())


def _write(path: Path, text: str) -> None:
    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def read(words: str, *spaced: str) -> list[object]:
    return [f"Read({pattern})" for pattern in (*words.split(), *spaced)]


def names(text: str) -> list[str]:
    return text.split()


CURRENT = (2, 1, 358)
REPOSITORY = ["init", "commit --allow-empty -m first"]

CASES = {
    "depth": Case(
        {PROJECT: read("private/** ./dotted/** bare slash/ star/* two/parts/** *.key ./top.txt")},
        denied=names("""private/a.txt 资料/01/private/b/a.txt y/private
                dotted/a.txt x/dotted/a.txt bare x/bare/a.txt
            x/slash/a.txt star/a.txt star/b/a.txt two/parts/a.txt x/y/a.key top.txt x/top.txt"""),
        readable=names("privateer/a.txt y/slash x/star/a.txt x/two/parts/a.txt"),
        stricter=names("~/private/a.txt ~/a.key"),
    ),
    "anchors": Case(
        {
            PROJECT: read(
                "/top/** /one.txt ~/mine/** ~/h.txt /{home}/whole/** //**/any.txt "
                "{home}/no/** ../up/** /!b"
            )
        },
        denied=names(
            "top/a.txt one.txt ~/mine/a.txt ~/h.txt ~/whole/a.txt x/any.txt ~/y/any.txt !b"
        ),
        readable=names("x/top/a.txt x/one.txt mine/a.txt h.txt whole/a.txt ~/no/a.txt ~/up/a.txt"),
    ),
    "wildcards": Case(
        {
            PROJECT: read(
                "**/deep/*.txt a/**/z.txt q?.txt 客户?.txt d*/** e/**/* f/**/ g**.txt "
                "**/h/** v/**/** w/***/a"
            )
        },
        denied=names("""x/y/deep/a.txt a/z.txt a/b/c/z.txt q1.txt 客户甲.txt
                x/dd/a.txt e/a.txt f/a.txt f/b/a.txt
            x/goo.txt x/h/a.txt v/a.txt w/b/a"""),
        readable=names("x/a/z.txt q12.txt x/e/a.txt x/f/a.txt x/v/a.txt w/a w/b/c/a"),
    ),
    "classes": Case(
        {
            PROJECT: read(
                r"n[0-4].txt m[!0-4].txt k[^0-4].txt {b,c}.txt \[x\].txt st\*r.txt", "[2024] r/**"
            )
        },
        denied=[*names("n3.txt m3.txt m!.txt k3.txt {b,c}.txt [x].txt st*r.txt"), "2 r/a.txt"],
        readable=[*names("n7.txt m7.txt k7.txt b.txt x.txt star.txt"), "[2024] r/a.txt"],
        since=CURRENT,
    ),
    "spelling": Case(
        {
            PROJECT: read(
                r"Secret/** /UP.txt Ärger.txt a+b.txt \!c.txt dbl//a.txt mid/./a.txt "
                r"p/../q.txt back\slash"
            )
        },
        denied=names("sECRET/a.txt up.TXT ärger.txt a+b.txt !c.txt dbl/a.txt"),
        readable=names("mid/a.txt q.txt back/slash"),
    ),
    "spaces and parentheses": Case(
        {
            PROJECT: read(
                "(a.txt",
                "my file.txt",
                "Finance (2024)/**",
                r"old \(1\).txt",
                "trail.txt ",
                " lead.txt",
            )
        },
        denied=["(a.txt", "my file.txt", "Finance (2024)/a.txt", "old (1).txt", "trail.txt"],
        readable=["lead.txt"],
        since=CURRENT,
    ),
    "accents and broken patterns": Case(
        {PROJECT: read("cafe\u0301.txt th\u00e9.txt open[.txt r[z-a].txt #hash.txt")},
        denied=["cafe\u0301.txt", "th\u00e9.txt", "#hash.txt"],
        stricter=["caf\u00e9.txt", "the\u0301.txt", "open[.txt", "r[z-a].txt"],
        since=CURRENT,
    ),
    "negation": Case(
        {
            PROJECT: read("""!first.env *.env !sample.env !./dot.env !/top.env
                box/** !box/open/** !box/a.txt
                /fixed.txt !/fixed.txt !fixed.txt s/* !s/a.txt !s/e/**
                *.log !keep/** g !g/** ~/*.k ~/!a.k""")
        },
        denied=names("""first.env dot.env x/top.env box/open/a.txt box/a.txt
                fixed.txt s/b.txt keep/a.log
            x/keep/a.log ~/a.k"""),
        readable=names("x/sample.env top.env s/a.txt s/e/a.txt g/a.txt x/g/a.txt"),
    ),
    "all but a few": Case(
        {PROJECT: read("** !a.txt !d/ !d/b.txt")},
        denied=names("d/c.txt e/a.txt"),
        readable=names("a.txt d/b.txt"),
    ),
    "negation keeps to its file and its place": Case(
        {PROJECT: read("*.env !local.env *.key !a.key *.key"), LOCAL: read("local.env !a.env")},
        denied=names("local.env a.env a.key"),
        since=CURRENT,
    ),
    "each file's anchor": Case(
        {
            USER: read("/user/** near/**"),
            LOCAL: read("/local/**"),
            "~/.claude/settings.json": read("unused.txt"),
        },
        denied=["~/配置 claude/user/a.txt", "x/near/a.txt", "local/a.txt"],
        readable=names("user/a.txt ~/user/a.txt unused.txt"),
    ),
    "managed": Case(
        {
            f"{MANAGED}/managed-settings.json": read("/base.txt *.env"),
            f"{MANAGED}/managed-settings.d/10-team.json": read("team/** !sample.env"),
            f"{MANAGED}/managed-settings.d/.hidden.json": read("hidden.txt"),
            f"{MANAGED}/managed-settings.d/old.json.bak": read("old.txt"),
        },
        denied=names("base.txt a.env x/team/a.txt"),
        readable=names("x/base.txt sample.env hidden.txt old.txt"),
    ),
    "links": Case(
        {PROJECT: read("private/** named.txt gate/** middle.txt")},
        links={
            "to.txt": "private/a.txt",
            "way": "private",
            "named.txt": "x/plain.txt",
            "gate": "yard",
            "first.txt": "middle.txt",
            "middle.txt": "x/last.txt",
        },
        denied=names("to.txt way/b.txt named.txt gate/a.txt first.txt"),
        readable=names("x/plain.txt yard/a.txt x/last.txt"),
    ),
    "rules through links": Case(
        {PROJECT: read("/door/** ~/hall/*.txt")},
        links={"door": "room", "~/hall": "lobby"},
        denied=names("door/a.txt room/a.txt lobby/a.txt"),
        readable=names("lobby/a.md"),
        since=(2, 1, 268),
    ),
    "rules that deny nothing": Case(
        {
            PROJECT: [
                *names(
                    "Edit(a.txt) Grep(a.txt) read(a.txt) Read(a.txt R*(a.txt) Read() "
                    "Read(.) Read(./) Read(/)"
                ),
                *(
                    7,
                    "Read (a.txt)",
                    " Read(a.txt) ",
                    "Read(~/)",
                    "Read(~)",
                    "mcp__*",
                    "Read(b.txt)",
                ),
            ]
        },
        denied=["b.txt"],
        readable=["a.txt", "~/a.txt"],
    ),
    **{
        rule: Case({LOCAL: [rule]}, denied=["a.txt", "~/b.txt"])
        for rule in ("Read", "Read(*)", "Read(//**)", "Read(~/**)")
    },
    "Re*": Case({LOCAL: ["Re*"]}, denied=["a.txt", "~/b.txt"], since=CURRENT),
    **{
        rule: Case({LOCAL: [rule]}, denied=["a.txt", "x/a.txt"], stricter=["~/b.txt"])
        for rule in ("Read(**)", "Read(./**)")
    },
    "Read(/**)": Case({LOCAL: ["Read(/**)"]}, denied=["a.txt", "x/a.txt"], readable=["~/b.txt"]),
    "a subfolder": Case(
        {
            PROJECT: read("shared.txt"),
            LOCAL: read("local.txt"),
            f"sub/{PROJECT}": read("/own.txt up.txt"),
        },
        start="sub",
        denied=["sub/own.txt"],
        readable=names("sub/shared.txt sub/local.txt own.txt"),
        stricter=["up.txt"],
    ),
    "a repository's subfolder": Case(
        {
            PROJECT: read("shared.txt"),
            LOCAL: read("/local.txt near.txt"),
            f"sub/{LOCAL}": read("own.txt"),
        },
        start="sub",
        git=REPOSITORY,
        denied=names("sub/local.txt sub/near.txt sub/own.txt"),
        readable=names("sub/shared.txt local.txt"),
        stricter=["near.txt"],
        since=(2, 1, 211),
    ),
    "a worktree": Case(
        {
            PROJECT: read("shared.txt"),
            LOCAL: read("/local.txt"),
            f"~/tree/{PROJECT}": read("own.txt"),
        },
        start="~/tree",
        git=[*REPOSITORY, "worktree add ../tree"],
        denied=names("~/tree/local.txt ~/tree/own.txt"),
        readable=names("~/tree/shared.txt local.txt"),
        stricter=["own.txt"],
        since=(2, 1, 211),
    ),
    "flags": Case(
        {"~/team/rules.json": read("/beside.txt filed.txt")},
        flags=[
            *("--settings", "../team/rules.json"),
            *("--disallowedTools", "Read(/one.txt),Read(my two.txt) Bash", "Read(a,b.txt)"),
            "--disallowed-tools=Read(three.txt)",
        ],
        denied=[
            "~/team/beside.txt",
            "x/filed.txt",
            "one.txt",
            "my two.txt",
            "a,b.txt",
            "three.txt",
        ],
        readable=names("beside.txt x/one.txt"),
    ),
    "settings in a flag": Case(
        {},
        flags=['--settings={"permissions": {"deny": ["Read(a.txt)", "Read(/b.txt)"]}}'],
        denied=["a.txt"],
        readable=["c.txt"],
        stricter=["b.txt"],
    ),
    "an added folder": Case(
        {
            PROJECT: read("private/** *.key !ok.key two/parts/** /top/**"),
            f"~/other/{PROJECT}": read("own.txt"),
        },
        flags=["--add-dir", "../other"],
        denied=names("~/other/x/private/a.txt ~/other/a.key ~/other/two/parts/a.txt"),
        readable=names("~/other/ok.key ~/other/top/a.txt ~/other/own.txt ~/other/parts/a.txt"),
        stricter=["~/other/x/two/parts/a.txt"],
        since=CURRENT,
    ),
    "added folders that are linked, nested or inside the project": Case(
        {PROJECT: read("two/parts/**")},
        links={"~/door": "~/room"},
        flags=["--add-dir", "../door", "../door/inner", "sub"],
        denied=names("~/door/two/parts/a.txt ~/room/two/parts/b.txt ~/door/inner/two/parts/a.txt"),
        readable=["sub/two/parts/a.txt"],
        since=CURRENT,
    ),
    # The host takes this setting from a project's shared file only in a folder that is trusted.
    "a folder above is added by project settings": Case(
        {PROJECT: read("项目*/private/**")},
        added={PROJECT: [".."]},
        denied=["private/a.txt"],
        readable=["x/private/a.txt"],
        since=CURRENT,
    ),
    "no folder is added above": Case(
        {USER: read("sub/private/**")}, start="sub", denied=[], readable=["sub/private/a.txt"]
    ),
    **{
        f"a folder above is added by {source}": Case(
            {USER: read("sub/private/**")},
            start="sub",
            denied=["sub/private/a.txt"],
            readable=names("sub/a.txt sub/x/private/a.txt"),
            since=CURRENT,
            **how,
        )
        for source, how in {
            "--add-dir": {"flags": ["--add-dir", "../../other", ".."]},
            "--settings": {"added": {"~/x/y.json": [".."]}, "flags": ["--settings=../../x/y.json"]},
            "user settings": {"added": {USER: [".."]}},
            "local settings": {"added": {f"sub/{LOCAL}": [".."]}},
            "managed settings": {"added": {f"{MANAGED}/managed-settings.json": [".."]}},
        }.items()
    },
}

_SETTINGS = '{"permissions": {"deny": ["Read(a.txt)", "Read(资料)"]}}'
ENCODINGS = {  # Of a settings file.
    **{name: _SETTINGS.encode(name) for name in ("utf-8-sig", "utf-16", "gbk")},
    "comment": f"// Mine\n{_SETTINGS}".encode(),
    "trailing comma": _SETTINGS.replace("]", ",]").encode(),
}
