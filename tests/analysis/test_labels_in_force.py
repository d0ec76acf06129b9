"""Whatever is done to a task's labels, in whatever order, those in force are the reference's."""

import json
import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import hypothesis
import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.analysis.coding import clone, every_record, save, set_codebook, texts_of
from tests.analysis.reference import AWAY, NO_THEME, Reference, in_force_with_subjects
from tests.desk import Desk
from tests.report.conftest import checkpoint
from voc_hooks.analysis.coding.in_force import TAKEN_AWAY, in_force
from voc_hooks.store.label import Label

TEXTS = [f"Comment number {number}" for number in range(4)]
THEMES = ["Price", "Shipping", "Smell", "Size"]
SIGNS = {"positive": "+", "negative": "-", "request": "!"}
CHANGES = "outputs/voc-context/changes.json"
TEXT, CHECKED, THEME = 2, 3, 4  # The columns of a review.


@dataclass
class World:
    """All that an undo brings back."""

    labels: Reference = field(default_factory=Reference)
    read_back: dict = field(default_factory=dict)  # Each record's row, as last imported.
    checked: set = field(default_factory=set)


@dataclass
class Workbook:
    path: Path
    held: dict  # The labels in each record's row.


class Labelling(RuleBasedStateMachine):
    """Hypothesis draws the seeds. Each picks a step and its details from what there is by then."""

    def __init__(self, parent, steps):
        super().__init__()
        self.patch = pytest.MonkeyPatch()
        self.desk = Desk(Path(tempfile.mkdtemp(dir=parent)), self.patch)
        self.desk.table("data/a.csv", ("content",), *([text] for text in TEXTS))
        self.desk.prepare()
        set_codebook(self.desk, "\n".join(f"{name}|About {name}" for name in THEMES))
        self.unit = self.desk.ok("context", "next")["unitId"]
        self.refs = self.desk.refs(self.unit)
        self.ids = {record["text"]: record["id"] for record in every_record(self.desk)}
        self.steps = steps
        self.world = World()
        self.undoable = []  # The world before and after each change.
        self.workbooks = []
        self.story = []
        self.names = (f"Theme{first}{second}" for first in "abcdef" for second in "abcdefghijk")

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.desk.root, ignore_errors=True)

    @property
    def labels(self):
        return self.world.labels

    @initialize(pick=st.randoms(use_true_random=True))
    def code_everything(self, pick):
        self.pick = pick
        self.save_lines(TEXTS)

    @rule(pick=st.randoms(use_true_random=True))
    def take_a_step(self, pick):
        self.pick = pick
        before, logged = deepcopy(self.world), self.logged()
        step = pick.choice(self.steps)
        getattr(self, step)()
        if self.logged() > logged:
            self.undoable.append((before, deepcopy(self.world)))
        elif step != "undo":
            assert self.labels.person == before.labels.person, "It cannot be undone."

    @invariant()
    def agrees_with_the_reference(self):
        found = {
            record["text"]: {
                label["theme"]: (label["stance"] or "neutral", label["by"])
                for label in record["labels"]
            }
            for record in every_record(self.desk)
        }
        expected = {text: self.labels.in_force(text) for text in TEXTS}
        assert found == expected, "\n".join(self.story)

    # The steps

    def save_lines(self, texts=None):
        given = self.new_coding(texts)
        self.tell("save lines", given)
        reply = save(self.desk, self.unit, lines_of(given, self.refs))
        assert "error" not in reply, reply

    def save_json(self):
        given = self.new_coding()
        self.tell("save JSON", given)
        findings = [
            {"theme": theme, "stance": stance, "refs": [self.refs[text]]}
            for text, labels in given.items()
            for theme, stance in labels
        ]
        reply = checkpoint(self.desk, self.unit, "People talk.", findings)
        assert "error" not in reply, reply

    def give(self):
        text = self.pick.choice(TEXTS)
        ((theme, stance),) = self.some_labels(most=1)
        self.run("label", self.ids[text], theme, "--stance", stance)
        self.labels.correct(text, {theme: stance}, set())

    def remove(self):
        text = self.pick.choice(TEXTS)
        theme = self.pick.choice(sorted(self.labels.in_force(text)))
        self.run("label", self.ids[text], theme, "--remove")
        self.labels.correct(text, {}, {theme})

    def merge(self):
        themes = self.themes()
        chosen = self.pick.sample(themes, min(len(themes), self.pick.choice([1, 2, 2])))
        into = self.pick.choice([next(self.names), self.pick.choice(themes)])
        self.run("themes", "merge", *chosen, "--into", into)
        self.labels.merge(chosen, into)

    def split(self):
        theme = self.pick.choice(self.themes())
        texts = [text for text in TEXTS if theme in self.labels.in_force(text)]
        if not texts:
            return
        parts = [next(self.names), next(self.names)]
        flags = [word for part in parts for word in ("--into", f"{part}: a part")]
        (unit,) = self.run("recode", theme, *flags)["unitIds"]
        refs = {text: ref for ref, text in texts_of(self.desk, unit).items()}
        assert sorted(refs) == texts
        given = {text: {(self.pick.choice(parts), self.stance())} for text in texts}
        if self.pick.random() < 0.2:
            given[texts[0]] = {("other", "neutral")}
        self.tell("as", given)
        assert "error" not in save(self.desk, unit, lines_of(given, refs), summary=None)
        choices = {text: own - {("other", "neutral")} for text, own in given.items()}
        self.labels.split(theme, parts, choices)

    def draw(self):
        texts = [text for text in TEXTS if text not in self.world.checked]
        if texts:
            path = self.desk.project / self.run("review")["reviewPath"]
            now = {text: self.labels.in_force(text) for text in texts}
            held = {text: {(theme, now[text][theme][0]) for theme in now[text]} for text in texts}
            self.workbooks.append(Workbook(path, held))

    def import_a_copy(self, ticks=0.5, edits=0.4):
        """Someone fills in part of a fresh copy of any workbook, however old it is."""
        if not self.workbooks:
            self.draw()
        if not self.workbooks:
            return
        workbook = self.pick.choice(self.workbooks)
        book = openpyxl.load_workbook(workbook.path)
        for row in book.worksheets[0].iter_rows(min_row=2):
            self.fill_in(row, workbook.held[row[TEXT].value], ticks, edits)
        book.save(self.desk.project / "copy.xlsx")
        assert self.run("review", "--import", "copy.xlsx")["problems"] == 0

    def tick_as_right(self):
        self.import_a_copy(ticks=1, edits=0)

    def undo(self):
        if not self.undoable:
            return
        self.run("undo")
        before, after = self.undoable.pop()
        for text, labels in self.labels.model.items():
            if labels != after.labels.model[text]:  # The model has coded it again since.
                before.labels.model[text] = labels
        if (before.labels.merged, before.labels.parts) != (self.labels.merged, self.labels.parts):
            self.workbooks = []  # They may name themes that are no more.
        self.world = before

    def clone(self):
        self.tell("clone")
        clone(self.desk)

    # What the steps share

    def fill_in(self, row, held, ticks, edits):
        text, world = row[TEXT].value, self.world
        held = labels = self.labels.stances(held)
        is_checked = self.pick.random() < ticks
        row[CHECKED].value = "yes" if is_checked else None
        if self.pick.random() < edits:
            labels = dict(self.some_labels())
            cells = [word for label in labels.items() for word in label]
            for cell in row[THEME:]:
                cell.value = cells.pop(0) if cells else None
        self.tell("  row", text, held, "->", labels, "checked" if is_checked else "")
        last = self.labels.stances(world.read_back.get(text, {}).items())
        is_news = labels != last or (is_checked and text not in world.checked)
        if is_news and (is_checked or labels != held):
            given = {
                theme: stance
                for theme, stance in labels.items()
                if is_checked or stance != held.get(theme) or stance != (last or held).get(theme)
            }
            self.labels.correct(text, given, {*held, *last} - labels.keys())
            world.read_back[text] = labels
            world.checked = world.checked | {text} if is_checked else world.checked - {text}

    def new_coding(self, texts=None):
        """The model's new labels for some records. They replace its labels of just those."""
        given = {text: self.some_labels() for text in texts or self.pick.sample(TEXTS, 2)}
        self.labels.model |= given
        return given

    def some_labels(self, most=2):
        if self.pick.random() < 0.15:
            return {(self.pick.choice(sorted(NO_THEME)), "neutral")}
        themes = self.themes()
        count = min(len(themes), self.pick.choice([1, most, most]))
        return {(theme, self.stance()) for theme in self.pick.sample(themes, count)}

    def stance(self):
        return self.pick.choice(sorted(SIGNS))

    def themes(self):
        entries = self.desk.json("outputs/voc-context/themes.json")["themes"]
        return [each["theme"] for each in entries if not (each["mergedInto"] or each["retired"])]

    def logged(self):
        return len(json.loads(self.desk.text(CHANGES))["changes"])

    def run(self, *arguments):
        self.tell(*arguments)
        return self.desk.ok("context", *arguments)

    def tell(self, *words):
        self.story.append(" ".join(map(str, words)))


def lines_of(given, refs):
    return "\n".join(
        f"{refs[text]} {theme}{SIGNS.get(stance, '')}"
        for text, labels in given.items()
        for theme, stance in labels
    )


# A fault often needs two or three kinds of step to meet, which they seldom do among them all.
MIXES = {
    "saves": ["save_lines", "save_json", "give", "remove", "undo", "undo"],
    "merges": ["remove", "remove", "give", "merge", "save_lines", "undo"],
    "splits": ["draw", "tick_as_right", "split", "split", "undo"],
    "reviews": ["import_a_copy"] * 4 + ["draw", "give", "undo"],
}
MIXES["all"] = sorted({"clone"}.union(*MIXES.values()))


@pytest.mark.parametrize("mix", MIXES)
def test_the_labels_in_force_follow_the_rules(tmp_path, mix):
    seeded = settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=10 if mix == "all" else 5,
        phases=[Phase.generate],  # A failure tells its own story, and shrinking takes minutes.
        stateful_step_count=25 if mix == "all" else 12,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Labelling(tmp_path, MIXES[mix]), settings=seeded)


def label_sets(*stances):
    themes = st.sampled_from(["Price", "Smell", "other"])
    subjects = st.sampled_from(["", "Acme", "Bolt", "Core"])
    return st.lists(st.tuples(themes, subjects, st.sampled_from(stances)), max_size=5)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@hypothesis.given(
    by_model=label_sets("positive", "negative"),
    by_person=label_sets("positive", "request", "mixed", AWAY),
    names=st.sampled_from([{}, {"Smell": "Price"}, {"Bolt": "Acme"}, {"Core": ""}]),
    of_row=st.sampled_from(["", "Acme"]),
)
def test_labels_with_subjects_follow_the_rules(by_model, by_person, names, of_row):
    def name_now(name):
        return names.get(name, name)

    def labels(maker, said):
        return [
            Label(theme, TAKEN_AWAY if stance == AWAY else stance, maker, subject)
            for theme, subject, stance in said
        ]

    subjects = SimpleNamespace(current_name=name_now)
    themes = SimpleNamespace(current_name=name_now, parts_of=lambda _: [], subjects=subjects)
    found = in_force(labels("model", by_model), labels("person", by_person), themes, of_row)
    expected = in_force_with_subjects(by_model, by_person, names, of_row)
    assert {about: (label.stance, label.by) for about, label in found.items()} == expected
