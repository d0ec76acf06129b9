"""What happens in the demo. The script plays the model, and all else is the real plugin."""

from pathlib import Path
from typing import NamedTuple

from voc_hooks.analysis.headings import JUDGEMENTS, heading
from voc_hooks.analysis.query import Query
from voc_hooks.cli.demo.reviews import Reviewers
from voc_hooks.cli.demo.script import load_script
from voc_hooks.cli.dry_run import set_usage
from voc_hooks.context import Context
from voc_hooks.hooks.answer import Answer
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import respond
from voc_hooks.operations import reading, reporting, saving, units
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.codebook import codebook
from voc_hooks.operations.columns import check_reading
from voc_hooks.operations.correcting.request import Request
from voc_hooks.operations.drivers import drivers
from voc_hooks.operations.exporting import export
from voc_hooks.operations.prepare import prepare
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.schema.findings import REST, Finding
from voc_hooks.store.task_rows import OTHER
from voc_hooks.task.project import HANDOFF
from voc_hooks.to_json import to_json
from voc_hooks.tool_names import OWN_TOOLS

_PAST_HANDOFF_LEVEL = 140_000
_READ_TOOL = f"{OWN_TOOLS}voc_context_read"


class DemoStep(NamedTuple):
    name: str
    answer: str
    lines_shown: int = 1

    def excerpt(self) -> str:
        lines = [line for line in self.answer.splitlines() if line]
        return "\n".join(lines[: self.lines_shown])


class DemoStory:
    def __init__(self, project: Path, language: str) -> None:
        self.steps: list[DemoStep] = []
        self.files: dict[str, str] = {}  # The paths of what was written, by their JSON fields.
        self._project = project
        self._script = load_script(language)
        self._reviewers = Reviewers(self._script)
        self._session = "demo"

    def run(self) -> None:
        first_wave, second_wave = self._script.waves
        self._project.mkdir()
        self._start(first_wave)
        self._first_unit(first_wave)
        self._hand_over()
        self._finish_units()
        with self._model() as caller:
            self._tell("wave", self._prepare(caller, second_wave).message)
        self._finish_units()
        self._deliver()

    def _start(self, wave: str) -> None:
        """Prepare the folder, say which column is the brand, and set the codebook."""
        script = self._script
        themes = [
            {"theme": theme.name, "definition": theme.definition}
            for theme in script.themes.values()
        ]
        own, *rivals = script.brands.values()
        brands = [{"subject": own, "own": True}, *({"subject": name} for name in rivals)]
        with self._model() as caller:
            self._tell("prepare", self._prepare(caller, wave).message)
            check_reading(caller, Request(roles=[f"{script.brand_column}=subject"], confirm=True))
            codebook(caller, themes=to_json(themes), subjects=to_json(brands))

    def _first_unit(self, wave: str) -> None:
        """Save a unit once its invented quote is refused, and try to read the whole table."""
        with self._model() as caller:
            unit = self._take_unit(caller)
            refused = self._save(caller, unit, self._script.invented_quote)
            self._tell("quote", refused.message, lines_shown=2)
            self._tell("unit", self._save(caller, unit).message)
        whole_table = {"file_path": str(self._table_of(wave))}
        answer = self._hook("PreToolUse", tool_name="Read", tool_input=whole_table)
        self._tell("refusal", answer.refusal or "")

    def _hand_over(self) -> None:
        """Cross the handoff level in the second unit, clear the session, and start another."""
        with self._model() as caller:
            self._take_unit(caller)
        answer = self._hook("PostToolUse", _PAST_HANDOFF_LEVEL, tool_name=_READ_TOOL, tool_input={})
        self._tell("level", paragraphs(*answer.for_user, *answer.for_model))
        self._tell("handoff", (self._project / HANDOFF).read_text(encoding="utf-8"), lines_shown=4)
        self._hook("SessionEnd", reason="clear")
        self._session = "demo-2"
        started = self._hook("SessionStart", source="clear")
        self._tell("session", paragraphs(*started.for_model), lines_shown=2)

    def _finish_units(self) -> None:
        with self._model() as caller:
            while caller.task().upcoming():
                saved = self._save(caller, self._take_unit(caller))
                if saved.error_code:  # The same unit would come again for ever.
                    raise RuntimeError(saved.message)

    def _deliver(self) -> None:
        """As the analyst, ask what drives the rating, and write the report and the coded data."""
        with Caller(str(self._project)) as caller:
            self._tell("drivers", drivers(caller, None, Query()).message, lines_shown=5)
            report = reporting.report(caller, self._script.conclusions)
            self._tell("report", report.message)
            beside_report = Path(report.data["htmlPath"]).with_name(self._script.export_file)
            coded = export(caller, str(beside_report), Query())
            self._tell("export", coded.message)
        for name, path in (report.data | coded.data).items():
            if name.endswith("Path"):
                self.files[name] = str(self._project / path)

    def _prepare(self, caller: Caller, wave: str) -> Reply:
        script = self._script
        self._reviewers.deliver(wave, self._table_of(wave))
        return prepare(caller, script.folder, script.task, script.question, wave=script.waves[wave])

    def _take_unit(self, caller: Caller) -> str:
        self._hook("UserPromptSubmit", prompt="continue")
        unit: str = units.next_unit(caller).data["unitId"]
        return unit

    def _save(self, caller: Caller, unit: str, quote: str | None = None) -> Reply:
        """Read a unit and save it. Its summary quotes its first review, unless given a quote."""
        refs = _refs_by_text(caller, unit)
        texts = dict.fromkeys(JUDGEMENTS, "-")
        texts["concerns"] = self._script.summary
        texts["evidence"] = f"“{quote or next(iter(refs))}”"
        summary = "\n".join(
            f"## {heading(caller.task(), name)}\n{text}" for name, text in texts.items()
        )
        return saving.checkpoint(caller, unit, summary, findings=self._findings(refs))

    def _findings(self, refs: dict[str, str]) -> list[Finding]:
        """Label each review with what it was composed to say."""
        opinions = {ref: self._reviewers.opinions[text] for text, ref in refs.items()}
        findings = []
        for key, theme in self._script.themes.items():
            praising = [ref for ref, said in opinions.items() if key in said.praised]
            if praising:
                findings.append(Finding(theme=theme.name, stance="positive", refs=praising))
            blaming = [ref for ref, said in opinions.items() if key in said.blamed]
            if blaming:
                findings.append(Finding(theme=theme.name, stance="negative", refs=blaming))
        return [*findings, Finding(theme=OTHER, refs=[REST])]

    def _table_of(self, wave: str) -> Path:
        return self._project / self._script.folder / f"{self._script.waves[wave]}.csv"

    def _hook(self, name: str, used: int | None = None, **fields: object) -> Answer:
        """Run one hook of the demo's session. `used` first sets how full its context is."""
        common = {"hook_event_name": name, "session_id": self._session, "cwd": str(self._project)}
        event = Event({**common, **fields})
        if used:
            set_usage(event, used)
        respond(event)
        return event.answer

    def _model(self) -> Caller:
        return Caller(str(self._project), Context(self._session))

    def _tell(self, name: str, answer: str, lines_shown: int = 1) -> None:
        self.steps.append(DemoStep(name, answer.strip(), lines_shown))


def _refs_by_text(caller: Caller, unit: str) -> dict[str, str]:
    """Read every page of a unit."""
    pages = [reading.read(caller, unit, 1).data]
    for number in range(2, pages[0]["pageCount"] + 1):
        pages.append(reading.read(caller, unit, number).data)
    return {record["text"]: record["ref"] for page in pages for record in page["records"]}
