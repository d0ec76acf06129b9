"""However a path is spelt, it gets the verdict of the file itself."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.desk import chinese
from voc_hooks.settings import Settings
from voc_hooks.task.opening import open_task
from voc_hooks.task.project import WITHHELD, Project

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=400,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

REASONS = {
    "Données/XHS-001_1/note.txt": "finished",
    "Données/XHS-001_1/late/新 文件.txt": "finished",
    "Données/XHS-002_1/note.txt": None,
    "Données/XHS-003_1/note.txt": "later",
    "Données/late.txt": "unlisted",
    f"{WITHHELD}/output.txt": "shared",
}
OUTSIDE = [
    "Données-2/XHS-001_1/note.txt",
    "copy/Données/XHS-001_1/note.txt",
    "XHS-001_1/note.txt",
    "../Données/XHS-001_1/note.txt",
    "outputs/voc-context/unit-summaries/XHS-001_1.md",
    ".claude/task-state/handoff.md",
]
# Where a link may be put, or a path start from. Two of these are closed units.
FOLDERS = [
    ".",
    "..",
    "copy",
    "Données",
    "Données/XHS-001_1",
    "Données/XHS-002_1",
    "Données/XHS-003_1",
]
TURNS = st.lists(
    st.tuples(
        st.sampled_from(
            ["link", "relative link", "up and down", "up from a link", "dot", "relative"]
        ),
        st.sampled_from(FOLDERS),
        st.integers(0, 3),
    ),
    max_size=4,
)


@pytest.fixture
def gate(desk):
    """For a context that has finished the first unit, and holds the second."""
    desk.add_units(3, "Données")
    desk.prepare(root="Données")
    desk.finish("XHS-001_1")
    desk.session().next()
    for name in (*REASONS, *OUTSIDE):
        if not (desk.project / name).exists():
            desk.write(name, chinese(9_000))
    task = open_task(Project(str(desk.project)), Settings(str(desk.project)))
    yield task.gate("one")
    task.close()


def respell(project, name, turns):
    """Each turn spells the way to the file, or to one of the folders above it, in another way."""
    path = os.path.normpath(project / name)
    for turn, folder, depth in turns:
        head, *tail = path.rsplit("/", depth)
        real, place = os.path.realpath(head), os.path.normpath(project / folder)
        link = f"{place}/link {len(os.listdir(place))}"
        if turn == "link":
            os.symlink(head, link)
            head = link
        elif turn == "relative link":
            os.symlink(os.path.relpath(real, place), link)
            head = link
        elif turn == "relative":
            head = f"{place}/{os.path.relpath(real, place)}"
        elif tail and turn == "up from a link":
            os.symlink(real, link)
            head = f"{link}/../{os.path.basename(real)}"
        elif tail:
            head += "/." if turn == "dot" else f"/../{os.path.basename(real)}"
        path = "/".join([head, *tail])
    assert os.path.samefile(path, project / name)
    return path


def reason(gate, path):
    verdict = gate.judge(str(path))
    return verdict and verdict.reason


@seeded
@given(name=st.sampled_from(list(REASONS)), turns=TURNS)
def test_any_way_to_a_raw_file_gets_its_verdict(desk, gate, name, turns):
    assert reason(gate, respell(desk.project, name, turns)) == REASONS[name]


@seeded
@given(name=st.sampled_from(OUTSIDE), turns=TURNS)
def test_no_way_to_a_file_outside_is_closed(desk, gate, name, turns):
    assert gate.judge(respell(desk.project, name, turns)) is None


@seeded
@given(
    name=st.sampled_from([name for name in REASONS if name.endswith("note.txt")]), data=st.data()
)
def test_letter_case_and_accents_change_nothing(desk, gate, name, data):
    forms = {"é": ["é", "É", "e\u0301"]}
    letters = (
        st.sampled_from(forms.get(letter, [letter.lower(), letter.upper()])) for letter in name
    )
    verdict = gate.judge(f"{desk.project}/{''.join(data.draw(st.tuples(*letters)))}")
    assert (f"Données/{verdict.path}", verdict.reason) == (name, REASONS[name])
