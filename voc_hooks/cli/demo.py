"""`claude-voc demo`: a small task in a scratch folder, run by the real commands and hooks."""

import csv
import os
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from voc_hooks.analysis.headings import JUDGEMENTS, heading
from voc_hooks.cli.dry_run import set_usage
from voc_hooks.context import Context
from voc_hooks.hooks.answer import Answer
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import respond
from voc_hooks.messages import say
from voc_hooks.operations import reading, reporting, saving, units
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.prepare import prepare
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.schema.conclusions import Conclusions
from voc_hooks.schema.findings import Finding, Stance
from voc_hooks.task.project import HANDOFF

_PAST_HANDOFF_LEVEL = 140_000


class _ScriptedComment(NamedTuple):
    text: str
    likes: int
    theme: str
    stance: Stance


def demo(language: str) -> Reply:
    """Run the demo, and tell what each step answered."""
    folder = Path(tempfile.mkdtemp(prefix="voc-demo-")).resolve()
    project = folder / "project"
    with _own_settings(folder / "data", project, language):
        story = _Demo(project, language)
        story.run()
    steps = story.steps
    parts = []
    for number, (name, text) in enumerate(steps.items(), 1):
        title = say(language, f"demo.step_{name}")
        parts.append(f"== {number}. {title}\n{text}")
    ending = say(language, "demo.kept", page=story.files["htmlPath"], folder=project)
    data = {
        "projectPath": str(project),
        "handoffPath": str(project / HANDOFF),
        "steps": steps,
        **story.files,
    }
    return Reply("\n\n".join([say(language, "demo.intro"), *parts, ending]), data)


class _Demo:
    def __init__(self, project: Path, language: str) -> None:
        self.steps: dict[str, str] = {}  # What each answered, by its name.
        self.files: dict[str, str] = {}  # The report's paths, by their JSON fields.
        self._project = project
        self._language = language
        self._script = tomllib.loads(
            (Path(__file__).parent / f"demo_material/{language}.toml").read_text("utf-8")
        )
        self._notes = {
            f"XHS-{number:03}_{number}": note
            for number, note in enumerate(self._script["notes"], 1)
        }

    def run(self) -> None:
        self._write_material()
        self._first_session()
        self._hand_over()
        self._second_session()

    def _first_session(self) -> None:
        """Prepare the folder, and save its first unit once its invented quote is refused."""
        script = self._script
        first = next(iter(self._notes))
        with Caller(str(self._project), Context("demo")) as caller:
            prepared = prepare(caller, script["folder"], script["task"], script["question"])
            self.steps["prepare"] = prepared.message
            self.steps["quote"] = self._do_unit(caller, first, script["invented"])
            self.steps["unit"] = self._do_unit(caller, first)
            self.steps["refusal"] = self._read(self._comments_path(first)).refusal or ""
            self._hook("UserPromptSubmit", prompt="continue")
            units.next_unit(caller)

    def _hand_over(self) -> None:
        """Cross the handoff level in the second unit, clear the session, and start another."""
        second = list(self._notes)[1]
        answer = self._read(self._comments_path(second), used=_PAST_HANDOFF_LEVEL)
        to_model = [self._say("tells_model", text=text) for text in answer.for_model]
        to_user = [self._say("tells_user", text=text) for text in answer.for_user]
        self.steps["level"] = paragraphs(*to_model, *to_user)
        self.steps["handoff"] = (self._project / HANDOFF).read_text(encoding="utf-8").strip()
        self._hook("SessionEnd", reason="clear")
        started = self._hook("SessionStart", source="clear", session_id="demo-2")
        self.steps["session"] = paragraphs(*started.for_model)

    def _second_session(self) -> None:
        """Save the other units, and write the report."""
        conclusions = Conclusions.model_validate(self._script["conclusions"])
        with Caller(str(self._project), Context("demo-2")) as caller:
            for unit in list(self._notes)[1:]:
                self._hook("UserPromptSubmit", prompt="continue", session_id="demo-2")
                self._do_unit(caller, unit)
            report = reporting.report(caller, conclusions)
        self.steps["report"] = report.message
        for name, path in report.data.items():
            if name.endswith("Path"):
                self.files[name] = str(self._project / path)

    def _do_unit(self, caller: Caller, unit: str, quote: str | None = None) -> str:
        """Read a unit and save it as the script says. Its summary quotes its first comment."""
        units.next_unit(caller)
        refs = {record["text"]: record["ref"] for record in reading.read(caller).data["records"]}
        comments = self._comments(unit)
        findings = [
            Finding(
                theme=comment.theme,
                stance=comment.stance,
                refs=[refs[comment.text]],
                definition=self._script["themes"].get(comment.theme),
            )
            for comment in comments
        ]
        texts = dict.fromkeys(JUDGEMENTS, "-")
        texts["concerns"] = self._script["summary"]
        texts["evidence"] = f"“{quote or comments[0].text}”"
        summary = "\n".join(
            f"## {heading(caller.task(), name)}\n{text}" for name, text in texts.items()
        )
        return saving.checkpoint(caller, unit, summary, findings=findings).message

    def _comments(self, unit: str) -> list[_ScriptedComment]:
        return [_ScriptedComment(*row) for row in self._notes[unit]["comments"]]

    def _write_material(self) -> None:
        """Write the script's table of notes, and a table of comments for each note."""
        columns = ("title", "body", "keyword", "date", "declared")
        notes = [[unit, *map(note.get, columns)] for unit, note in self._notes.items()]
        path = self._project / self._script["folder"] / self._script["notes_file"]
        _write_table(
            path, [["sample_id", "title", "desc", "keyword", "date", "comment_count"], *notes]
        )
        for unit, note in self._notes.items():
            rows = [
                [f"{unit}-{number}", comment.text, comment.likes, note["date"]]
                for number, comment in enumerate(self._comments(unit))
            ]
            _write_table(
                self._comments_path(unit), [["user_id", "content", "like_count", "date"], *rows]
            )

    def _comments_path(self, unit: str) -> Path:
        return Path(self._project, self._script["folder"], unit, self._script["comments_file"])

    def _read(self, path: Path, used: int | None = None) -> Answer:
        """Run the hooks around a Read, and return the refusal or else the answer after it."""
        call = {
            "tool_name": "Read",
            "tool_input": {"file_path": str(path)},
            "tool_use_id": os.urandom(4).hex(),
        }
        before = self._hook("PreToolUse", None, **call)
        if before.refusal:
            return before
        return self._hook("PostToolUse", used, **call)

    def _hook(self, name: str, used: int | None = None, **fields: object) -> Answer:
        """Run one hook of the demo's session. `used` first sets how full its context is."""
        event = Event(
            {"hook_event_name": name, "session_id": "demo", "cwd": str(self._project), **fields}
        )
        if used:
            set_usage(event, used)
        respond(event)
        return event.answer

    def _say(self, name: str, **values: object) -> str:
        return say(self._language, f"demo.{name}", **values)


def _write_table(path: Path, rows: Iterable[Iterable[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


@contextmanager
def _own_settings(data: Path, project: Path, language: str) -> Iterator[None]:
    """For a while, replace the user's variables by the demo's own.

    The user's settings would change the story, and their meters are not ours to write.
    """
    before = dict(os.environ)
    for name in before:
        if name.startswith(("VOC_", "CLAUDE_", "ANTHROPIC_")):
            del os.environ[name]
    os.environ.update(
        VOC_DATA=str(data),
        VOC_LANG=language,
        CLAUDE_PROJECT_DIR=str(project),
        CLAUDE_PID=str(os.getpid()),
    )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
