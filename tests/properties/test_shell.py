"""The shell check, against any text, the real shell's quoting, and harmless commands."""

import os
import shlex
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from voc_hooks.guard.expansion import expand
from voc_hooks.guard.shell import is_only_ours, printed_files
from voc_hooks.guard.words import commands, plain

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
needs_bash = pytest.mark.skipif(
    not shutil.which("bash"), reason="There is no bash to compare with."
)

SYNTAX = [
    *"'\"\\`$(){}[]<>|&;#*?~,=/ \n\0\1\2",
    "$(",
    "${",
    "$'",
    "<<",
    "2>&1",
    "$a",
    "a=",
    "..",
    "for a in ",
    "do ",
]
ANY_TEXT = st.lists(
    st.sampled_from([*SYNTAX, "cat ", "cd ", "head -c", "a.txt"]) | st.text(max_size=2)
).map("".join)

CHARACTERS = st.sampled_from([*"ab表 '\"\\`$(){}<>|&;#*?[~\n\t"])
TEXTS = st.text(CHARACTERS, max_size=5)
PIECES = st.one_of(
    TEXTS.map(shlex.quote),
    TEXTS.map(
        lambda text: '"' + "".join("\\" * (letter in '"\\`$') + letter for letter in text) + '"'
    ),
    CHARACTERS.map(lambda letter: f"a\\{letter}"),
    st.sampled_from(['"\\a"', '"a\\\nb"', "a#"]),
)
WORDS = st.lists(PIECES, min_size=1, max_size=3).map("".join)

NAMES = ["a", "ab", "a b", "a*", "a?", "[a]b", "$v", "b", "表", ".a"]
PATTERNS = st.lists(
    st.sampled_from(
        [
            "a",
            "b",
            "表",
            "*",
            "?",
            "'*'",
            '"?"',
            "\\ ",
            "'['a]",
            "{a,b}",
            "${v}",
            '"$v"',
            "'$v'",
            '"${w}"',
            "$w''",
        ]
    ),
    min_size=1,
    max_size=3,
).map("".join)

CLOSED = "data/XHS-001_1/note.txt"
OPEN = st.sampled_from(
    [
        *(
            "data/XHS-002_1/note.txt",
            "data/XHS-002_1/*",
            "data/XHS-00{2,9}_1/n*",
            "note.txt",
            "*.txt",
            "$f",
            '"$g"',
        ),
        *(
            "data",
            "data/XHS-001_1",
            "'data/*/note.txt'",
            "$unset/XHS-001_1/note.txt",
            "outputs/*/*/*.md",
            "-n",
            "-",
        ),
    ]
)
HARMLESS = st.one_of(
    st.builds(
        "{} {} {}".format,
        st.sampled_from(["cat", "head -n 40", "sort", "diff", "tr a b <", "gc"]),
        OPEN,
        OPEN,
    ),
    st.builds("{}={}".format, st.sampled_from("fg"), OPEN),
    st.builds("for f in {}; do cat $f; done".format, OPEN),
    st.sampled_from(
        [
            "cd data/XHS-002_1",
            "(cd data/XHS-001_1 && ls)",
            "cd data/*",
            f"echo 'x; cat {CLOSED}'",
            f'echo "\\"; cat {CLOSED}"',
            f"echo $'it\\'s; cat {CLOSED} '",
            f"echo a \\\n cat {CLOSED}",
            f"wc -l {CLOSED}",
            f"cat note.txt > {CLOSED}",
        ]
    ),
)
JOINS = st.sampled_from(
    ["; ", " && ", " || ", "\n", f" # cat {CLOSED}\n", f" <<END\ncat {CLOSED}\nEND\n"]
)


def bash_words(text, folder):
    script = f"v=a; w=b; printf '%s\\0' {text}"
    done = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env={"LC_ALL": "C.UTF-8"},
        capture_output=True,
        check=True,
    )
    return done.stdout.decode().split("\0")[:-1]


@seeded
@given(text=ANY_TEXT, powershell=st.booleans())
@example(text="cat " + "{a,b}" * 190, powershell=False)
@example(text="a=a.txt; " + "a=$a$a; " * 200 + "cat " + "$a" * 5_000, powershell=False)
@example(text="for a in 1 2 3; do for b in $a$a; do cat " + "./" * 3_000, powershell=False)
def test_any_text_gives_only_files_that_exist(desk, text, powershell):
    desk.write("a.txt")
    assert all(map(os.path.isfile, printed_files(text, str(desk.project), powershell=powershell)))
    assert not is_only_ours(text, powershell=powershell)


@seeded
@given(words=st.lists(st.text(st.characters(min_codepoint=3)), min_size=1))
def test_what_shlex_quotes_is_split_again(words):
    (command,) = commands(shlex.join(words), powershell=False)
    assert list(map(plain, command.words)) == words


@needs_bash
@seeded
@given(words=st.lists(WORDS, min_size=1, max_size=4))
def test_quoting_agrees_with_bash(tmp_path, words):
    (command,) = commands(" ".join(words), powershell=False)
    assert list(map(plain, command.words)) == bash_words(" ".join(words), tmp_path)


@needs_bash
@seeded
@given(pattern=PATTERNS)
def test_wildcards_braces_and_variables_agree_with_bash(desk, pattern):
    for name in NAMES:
        desk.write(name)
    (command,) = commands(pattern, powershell=False)
    found = expand(command.words[0], str(desk.project), {"v": ["a"], "w": ["b"]})
    assert set(map(os.path.basename, found)) == set(bash_words(pattern, desk.project)) & set(NAMES)


@pytest.fixture
def session(task):
    task.write("note.txt")
    task.finish("XHS-001_1")
    session = task.session()
    session.next()
    assert session.before("Bash", command=f"cat {CLOSED}").refusal
    return session


@seeded
@given(steps=st.lists(st.tuples(HARMLESS, JOINS), min_size=1, max_size=5))
def test_a_command_that_reads_no_closed_file_is_never_refused(session, steps):
    assert session.before("Bash", command="".join(map("".join, steps))).output == {}
