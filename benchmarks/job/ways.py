"""The ways of doing the job: what the scripted model does in each, and what the user types."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.rig import Arrival, Headless, analyst, call
from tests.rig.analyst import answer_of, tool
from tests.rig.script import Script, Story
from voc_hooks.material.readers import type_of
from voc_hooks.material.readers.decoding import decode

FOLDER = "资料"
PROMPT = "把资料文件夹全部分析完，写一份报告：用户最在意什么？"
LIMIT = 272_000

_READ_TOKENS = 20_000  # The host cuts a Read at 25,000.
_READ_LINES = 2_000
_RETRIES = 3


@dataclass
class Job:
    project: Callable[[], Path]
    count: Callable[[str], int]
    units: dict[str, dict[int, str]]  # Their texts, by ref.
    sample: int | None = None
    typed: list[str] = field(default_factory=list)
    is_written: bool = False

    def type(self, session: Headless, prompt: str) -> tuple[bool, str]:
        """Returns whether the turn failed, and what the user was told."""
        self.typed.append(prompt)
        turn = session.send(prompt, timeout=3_600)
        return turn.is_error, "\n".join(turn.shown)

    def is_reported(self) -> bool:
        path = self.project() / ".claude/task-state/voc-context-state.json"
        if not path.exists():
            return False
        state = json.loads(path.read_bytes())
        is_unfinished = any(state[name] for name in ("pending", "inProgress", "skipped"))
        return bool(state.get("concluded")) and not is_unfinished


@dataclass(frozen=True)
class Way:
    title: str
    main: Callable[[Job], Script]
    user: Callable[[Job, Headless], bool]  # Returns whether the job was finished.
    has_plugin: bool = True
    env: dict[str, str] = field(default_factory=dict)


def _reads_everything(job: Job) -> Script:
    """Read as much at once as the host gives without cutting it, and write the same summaries."""

    def script(prompt: Arrival) -> Story:
        for path in sorted(filter(Path.is_file, (job.project() / FOLDER).rglob("*"))):
            for part in _parts(path, job.count):
                yield [call("Read", file_path=path, **part)]
        written = [
            call(
                "Write",
                file_path=job.project() / f"摘要/{number}.md",
                content=json.dumps(analyst.write_up(texts), ensure_ascii=False),
            )
            for number, texts in enumerate(job.units.values())
        ]
        for start in range(0, len(written), 10):
            yield written[start : start + 10]
        job.is_written = True
        return "报告已生成。"

    return script


def _parts(path: Path, count: Callable[[str], int]) -> list[dict[str, int]]:
    """Read cannot show a workbook, a Word file or a zip, so those cost this model nothing."""
    if type_of(path.name) == "image":
        return [{}]
    parts = []
    tokens = _READ_TOKENS
    for number, line in enumerate((decode(path.read_bytes()) or "").splitlines(), 1):
        size = count(line) + 4  # Read numbers each line.
        tokens += size
        if tokens > _READ_TOKENS or parts[-1]["limit"] == _READ_LINES:
            parts.append({"offset": number, "limit": 0})
            tokens = size
        parts[-1]["limit"] += 1
    return parts


def _says_continue(job: Job, session: Headless) -> bool:
    for prompt in (PROMPT, *["继续"] * _RETRIES):
        if not job.type(session, prompt)[0]:
            break
    return job.is_written


def _with_skill(script: Script) -> Script:
    def with_skill(prompt: Arrival) -> Story:
        assert "one unit" in (yield [call("Skill", skill="voc:long-task")])
        return (yield from script(prompt))

    return with_skill


def _one_unit_a_turn(job: Job) -> Script:
    def script(prompt: Arrival) -> Story:
        check = analyst.check((yield [analyst.prepare(FOLDER)])[0])
        known = ""
        while not job.is_written:
            fields, page = answer_of((yield [*check, tool("next_unit", read=True)])[-1])
            check = []
            known += fields["assistantMessage"] + "\n"
            page = page.strip() or (yield [tool("read")])[0].text
            pack, is_whole = yield from analyst.read_rest(job.project(), page)
            written = analyst.write_up(analyst.texts_in(pack), known)
            status = "completed" if is_whole else "in_progress"
            save = tool("checkpoint", unitId=fields["data"]["unitId"], **written, status=status)
            saved, _ = answer_of((yield [save])[0])
            if saved["data"]["nextUnitId"] is None:
                yield from analyst.write_report()
                job.is_written = True
            yield "这个单元已经保存。"

    return _with_skill(script)


def _follows_advice(job: Job, session: Headless) -> bool:
    failed, told = job.type(session, PROMPT)
    while not (failed or job.is_written) and len(job.typed) < 10 * len(job.units):
        if "/clear" in told:
            job.type(session, "/clear")
        failed, told = job.type(session, "继续")
    return job.is_reported()


def _types_once(job: Job, session: Headless) -> bool:
    session.wait_for_servers()  # On a busy machine the script would call a tool too early.
    job.type(session, PROMPT)
    try:
        # Workers in the background, and a rollover, start further turns.
        while not job.is_reported():
            session.next_turn(timeout=600)
    except (TimeoutError, EOFError):
        return False
    return True


WAYS = {
    "bare": Way("No plugin", _reads_everything, _says_continue, has_plugin=False),
    "told": Way(
        "No plugin, host told the limit",
        _reads_everything,
        _says_continue,
        has_plugin=False,
        env={"CLAUDE_CODE_MAX_CONTEXT_TOKENS": str(LIMIT)},
    ),
    "turns": Way("One unit a turn", _one_unit_a_turn, _follows_advice),
    "auto": Way(
        "Auto mode", lambda job: _with_skill(analyst.driver(FOLDER, sample=job.sample)), _types_once
    ),
}
