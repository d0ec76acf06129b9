"""Whatever is done to a task, it agrees with a plain model and with its own public files."""

import json
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.desk import STATE, Desk
from tests.durability.study import DATABASE, MATERIAL, STATUSES, assert_files_agree, notes, rows

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    phases=[Phase.generate],  # Shrinking a failure takes minutes.
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
)

NAMES = ["XHS-001_1", "XHS-002_1", "XHS-003_1"]
FINISHED = ("completed", "skipped")
units = st.sampled_from(NAMES)
sessions = st.sampled_from(["one", "two"])


@dataclass
class Unit:
    on_disk: list = field(default_factory=list)
    prepared: list = field(default_factory=list)
    status: str = "pending"
    summaries: list = field(default_factory=list)
    cited: set = field(default_factory=set)  # The texts of its findings.
    is_final: bool = False
    is_read: bool = False


class Task(RuleBasedStateMachine):
    def __init__(self, parent):
        super().__init__()
        self.patch = pytest.MonkeyPatch()
        self.desk = Desk(Path(tempfile.mkdtemp(dir=parent)), self.patch)
        self.units = {name: Unit() for name in NAMES}
        self.held = {}  # By session.
        self.refs = {}  # Of each unit and text that was ever cited.
        self.notes = []
        self.is_closed = False
        self.count = 0
        for name in NAMES:
            self.late_material(name)
        self.prepare()

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.desk.root, ignore_errors=True)

    def run(self, *arguments, **options):
        reply = self.desk.run("context", *arguments, **options)
        return reply.get("error", {}).get("code"), reply["data"]

    def holder(self, name):
        return next((session for session, held in self.held.items() if held == name), None)

    def has_focus(self, name):
        return rows(self.desk, f"SELECT focus FROM units WHERE id = '{name}'") != [(None,)]

    def release(self, name):
        self.held.pop(self.holder(name), None)

    def take_in_material(self):
        for unit in self.units.values():
            if unit.prepared != unit.on_disk:
                unit.status = "stale" if unit.status in FINISHED else unit.status
                unit.prepared, unit.is_read = list(unit.on_disk), False

    @rule(name=units)
    def late_material(self, name):
        """At the top, where it would take the first ref."""
        self.count += 1
        self.units[name].on_disk.insert(0, f"Comment number {self.count}")
        self.desk.table(
            f"data/{name}/comments.csv", ["comment"], *([text] for text in self.units[name].on_disk)
        )

    @rule()
    def prepare(self):
        self.desk.prepare()
        self.is_closed = False
        self.take_in_material()

    @precondition(lambda self: not self.is_closed)
    @rule(session=sessions, wanted=st.none() | units, take=st.booleans())
    def next(self, session, wanted, take):
        flags = (["--unit", wanted] if wanted else []) + ["--take"] * take
        self.desk.session(session).prompt()
        error, data = self.run("next", *flags, session=session)
        own = self.held.get(session)
        if own and wanted in (None, own):
            assert (error, data["unitId"]) == (None, own)
        elif wanted and self.units[wanted].status in FINISHED:
            assert error == "unit_finished"
        elif wanted and self.holder(wanted) and not take:
            assert error == "unit_held"
        else:
            order = ("in_progress", "stale", "pending")
            free = [name for status in order for name in NAMES if self.units[name].status == status]
            name = wanted or next((name for name in free if not self.holder(name)), None)
            assert (error, data["unitId"]) == (None, name)
            if own and not self.units[own].is_read and not self.units[own].summaries:
                self.units[own].status = "pending"
            if name:
                self.release(name)
                self.held[session], self.units[name].status = name, "in_progress"

    @precondition(lambda self: not self.is_closed)
    @rule(session=sessions, name=units)
    def read(self, session, name):
        error, data = self.run("read", "--unit", name, session=session)
        unit = self.units[name]
        if unit.status == "in_progress" and not self.holder(name) and session not in self.held:
            self.held[session] = name
        is_done = all(each.status in FINISHED for each in self.units.values())
        assert (error is None) == (self.held.get(session) == name or is_done)
        if error is None:
            texts = [record["text"] for record in data["records"]]
            assert texts and texts == unit.prepared[: len(texts) if self.has_focus(name) else None]
            unit.is_read |= self.held.get(session) == name

    @precondition(lambda self: not self.is_closed)
    @rule(
        session=st.none() | sessions, name=units, status=st.sampled_from(["in_progress", *FINISHED])
    )
    def checkpoint(self, session, name, status):
        self.count += 1
        unit, summary = self.units[name], f"Summary number {self.count}."
        text = unit.prepared[self.count % len(unit.prepared)]
        self.desk.ok("context", "status")
        ((ref,),) = rows(self.desk, f"SELECT ref FROM refs WHERE text = '{text}'", MATERIAL)
        is_read_anew = unit.is_final and unit.status not in FINISHED
        adds = self.has_focus(name) or not (is_read_anew or status == "skipped")
        (findings := self.desk.root / "findings.json").write_text(
            json.dumps([{"theme": "Price", "stance": "negative", "refs": [ref], "quote": text}]),
            encoding="utf-8",
        )
        arguments = (
            "checkpoint",
            "--unit",
            name,
            "--summary",
            "-",
            "--status",
            status,
            "--findings",
            findings,
        )
        error, _ = self.run(*arguments, stdin=summary, session=session)
        if error == "unread_material":  # It is sent back only once.
            error, _ = self.run(*arguments, stdin=summary, session=session)
        if session and self.holder(name) not in (None, session):
            assert error == "unit_held"
            return
        assert error is None
        assert self.refs.setdefault((name, text), ref) == ref
        unit.cited = (unit.cited if adds else set()) | {text}
        unit.status, unit.is_final = status, status in FINISHED
        unit.summaries.append(summary)
        if status in FINISHED:
            self.release(name)
        elif session and session not in self.held:
            self.held[session] = name

    @precondition(lambda self: not self.is_closed)
    @rule(name=units)
    def reopen(self, name):
        unit = self.units[name]
        assert self.run("reopen", name)[0] == (None if unit.status in FINISHED else "not_finished")
        if unit.status in FINISHED:
            unit.status, unit.is_read = "pending", False

    @precondition(lambda self: not self.is_closed)
    @rule(text=st.sampled_from(["Count people", "Leave out staff"]))
    def note(self, text):
        assert self.run("note", "decision", text)[0] is None
        self.notes = [*(note for note in self.notes if note != text), text]

    @rule(session=sessions)
    def clear(self, session):
        self.desk.session(session).hook("SessionEnd", reason="clear")
        self.held.pop(session, None)

    @rule()
    def close(self):
        assert self.run("close")[0] == ("no_task" if self.is_closed else None)
        self.is_closed, self.held = True, {}
        assert self.run("next")[0] == "no_task"

    @precondition(lambda self: not self.is_closed)
    @rule(lost=st.sampled_from([[DATABASE], [MATERIAL], [DATABASE, MATERIAL]]))
    def lose(self, lost):
        for name in lost:
            (self.desk.project / name).unlink()
        assert self.desk.ok("context", "status")["warnings"] == []
        self.take_in_material()
        if DATABASE in lost:
            self.held = {}
            for unit in self.units.values():
                unit.is_read = False

    @precondition(lambda self: not self.is_closed)
    @invariant()
    def it_agrees(self):
        desk, state = self.desk, self.desk.json(STATE)
        assert_files_agree(desk)
        assert [note["text"] for note in notes(desk)] == self.notes
        assert (
            dict(rows(desk, "SELECT context, unit_id FROM members WHERE unit_id IS NOT NULL"))
            == self.held
        )
        assert all(self.units[name].status == "in_progress" for name in self.held.values())
        for name, unit in self.units.items():
            assert name in state[STATUSES[unit.status]]
            stored = rows(desk, f"SELECT text FROM summaries WHERE unit_id = '{name}' ORDER BY id")
            assert all(
                summary in text for summary, (text,) in zip(unit.summaries, stored, strict=True)
            )
            texts = dict(rows(desk, f"SELECT ref, text FROM refs WHERE unit = '{name}'", MATERIAL))
            cited = rows(
                desk, f"SELECT refs FROM findings WHERE unit_id = '{name}' AND NOT is_replaced"
            )
            assert {texts[int(ref)] for (ref,) in cited} == unit.cited


def test_any_sequence_keeps_the_invariants(tmp_path):
    run_state_machine_as_test(lambda: Task(tmp_path), settings=seeded)


def test_a_unit_with_a_draft_outlives_its_material_and_is_due_when_that_returns(task):
    task.finish("XHS-001_1", "Half of it.", "--status", "in_progress")
    away = (task.project / "data/XHS-001_1").rename(task.root / "away")
    task.prepare()
    (task.project / DATABASE).unlink()
    assert task.ok("context", "status")["skipped"] == ["XHS-001_1"]
    away.rename(task.project / "data/XHS-001_1")
    assert task.prepare()["staleUnits"] == ["XHS-001_1"]
    assert task.ok("context", "search", "Half of it")["total"] == 1
