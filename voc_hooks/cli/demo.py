"""`claude-voc demo`: a small task in a scratch folder, taken through the real commands and hooks."""

import csv
import os
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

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
from voc_hooks.schema.findings import Finding
from voc_hooks.task.project import HANDOFF

_PAST_HANDOFF_LEVEL = 140_000


def demo(language: str) -> Reply:
    folder = Path(tempfile.mkdtemp(prefix="voc-demo-")).resolve()
    project = folder / "project"
    with _own_settings(folder / "data", project, language):
        story = _Demo(project, language)
        steps = dict(story.steps())
    parts = [
        f"== {n}. {say(language, f'demo.step_{name}')}\n{steps[name]}"
        for n, name in enumerate(steps, 1)
    ]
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
        self.files: dict[str, str] = {}
        self._project = project
        self._language = language
        self._script = tomllib.loads(
            (Path(__file__).parent / f"demo_material/{language}.toml").read_text("utf-8")
        )
        self._notes = {
            f"XHS-{number:03}_{number}": note
            for number, note in enumerate(self._script["notes"], 1)
        }

    def steps(self) -> Iterator[tuple[str, str]]:
        script, (first, second, *others) = self._script, self._notes
        self._write_material()
        with Caller(str(self._project), Context("demo")) as caller:
            yield (
                "prepare",
                prepare(caller, script["folder"], script["task"], script["question"]).message,
            )
            yield "quote", self._do_unit(caller, first, script["invented"])
            yield "unit", self._do_unit(caller, first)
            yield "refusal", self._read(self._comments_path(first)).refusal or ""
            self._hook("UserPromptSubmit", prompt="continue")
            units.next_unit(caller)
        answer = self._read(self._comments_path(second), used=_PAST_HANDOFF_LEVEL)
        told = [self._say("tells_model", text=text) for text in answer.for_model]
        yield (
            "level",
            paragraphs(*told, *(self._say("tells_user", text=text) for text in answer.for_user)),
        )
        yield "handoff", (self._project / HANDOFF).read_text(encoding="utf-8").strip()
        self._hook("SessionEnd", reason="clear")
        yield (
            "session",
            paragraphs(*self._hook("SessionStart", source="clear", session_id="demo-2").for_model),
        )
        with Caller(str(self._project), Context("demo-2")) as caller:
            for unit in (second, *others):
                self._hook("UserPromptSubmit", prompt="continue", session_id="demo-2")
                self._do_unit(caller, unit)
            report = reporting.report(caller, Conclusions.model_validate(script["conclusions"]))
        self.files = {
            name: str(self._project / path)
            for name, path in report.data.items()
            if name.endswith("Path")
        }
        yield "report", report.message

    def _do_unit(self, caller: Caller, unit: str, quote: str | None = None) -> str:
        units.next_unit(caller)
        refs = {record["text"]: record["ref"] for record in reading.read(caller).data["records"]}
        comments, themes = self._notes[unit]["comments"], self._script["themes"]
        findings = [
            Finding(theme=theme, stance=stance, refs=[refs[text]], definition=themes.get(theme))
            for text, _, theme, stance in comments
        ]
        texts = dict.fromkeys(JUDGEMENTS, "-") | {"concerns": self._script["summary"]}
        texts["evidence"] = f"“{quote or comments[0][0]}”"
        summary = "\n".join(
            f"## {heading(caller.task(), name)}\n{text}" for name, text in texts.items()
        )
        return saving.checkpoint(caller, unit, summary, findings=findings).message

    def _write_material(self) -> None:
        columns = ("title", "body", "keyword", "date", "declared")
        notes = [[unit, *map(note.get, columns)] for unit, note in self._notes.items()]
        path = self._project / self._script["folder"] / self._script["notes_file"]
        _write_table(
            path, [["sample_id", "title", "desc", "keyword", "date", "comment_count"], *notes]
        )
        for unit, note in self._notes.items():
            rows = [
                [f"{unit}-{n}", text, likes, note["date"]]
                for n, (text, likes, *_) in enumerate(note["comments"])
            ]
            _write_table(
                self._comments_path(unit), [["user_id", "content", "like_count", "date"], *rows]
            )

    def _comments_path(self, unit: str) -> Path:
        return Path(self._project, self._script["folder"], unit, self._script["comments_file"])

    def _read(self, path: Path, used: int | None = None) -> Answer:
        call = {
            "tool_name": "Read",
            "tool_input": {"file_path": str(path)},
            "tool_use_id": os.urandom(4).hex(),
        }
        before = self._hook("PreToolUse", None, **call)
        return before if before.refusal else self._hook("PostToolUse", used, **call)

    def _hook(self, name: str, used: int | None = None, **fields: object) -> Answer:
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
    """The user's settings would change the story, and their meters are not ours to write."""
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
