"""An ordinary study: a first report, five follow-ups, a second wave, and a question about it.

The script takes its steps from the words of the plugin that is installed, so it can also be run
against an earlier version.
"""

import shutil
from pathlib import Path

from benchmarks.job.ways import FOLDER, PROMPT, Job, Way
from tests.rig import Arrival, Headless, analyst, call
from tests.rig.analyst import DRAFTED, tool
from tests.rig.script import Json, Script, Story

COMMENTS = 400
LATE_COMMENTS = 150
LATE_FOLDER = "late"  # Beside the project, until the user adds it.

_FOLLOW_UPS: dict[str, Json] = {
    "关于价格，大家在抱怨什么？": {"theme": DRAFTED[0], "stance": "negative"},
    "各地区的人对使用感受谈得多吗？": {"theme": DRAFTED[1], "by": "ip_location"},
    "点赞最多的评论说了什么？": {"sort": "likes"},
    "有多少人提到搓泥？": {"text": ["搓泥"]},
    "负面评价集中在哪些主题？": {"stance": "negative", "by": "theme"},
}
_SECOND_WAVE = "资料文件夹里加了第二批评论，请一起分析，更新报告。"
_WHAT_CHANGED = "第二批和第一批相比，有什么变化？"
_ANSWER = "多数评论围绕价格和使用感受展开，少数人提到售后与物流，整体态度偏正面但仍有明显顾虑。" * 4


def _analyst(job: Job) -> Script:
    def script(prompt: Arrival) -> Story:
        loaded = yield [call("Skill", skill="voc:long-task")]
        skill = "\n".join([loaded.text, loaded[0].text])
        yield from analyst.do_all(FOLDER, skill)
        yield "报告已生成。"
        for asked in _FOLLOW_UPS.values():
            yield from _answer([asked])
        yield from analyst.do_all(FOLDER, skill)
        yield "报告已更新。"
        job.is_written = True
        yield from _answer(_comparison(skill))

    return script


def _answer(queries: list[Json]) -> Story:
    results = yield [tool("query", **asked) for asked in queries]
    for result in results:
        assert not result.is_error, result.text
    yield _ANSWER
    return None


def _comparison(skill: str) -> list[Json]:
    """The queries that show what changed. A version with no waves tells them apart by date."""
    if "`by` wave" in skill:
        return [{"by": ["wave", "theme"]}]
    return [
        {"by": "theme", "where": ["month=..2026-09"]},
        {"by": "theme", "where": ["month=2026-10.."]},
    ]


def _user(job: Job, session: Headless) -> bool:
    session.wait_for_servers()
    for prompt in (PROMPT, *_FOLLOW_UPS):
        job.type(session, prompt)
    _add_second_wave(job.project())
    for prompt in (_SECOND_WAVE, _WHAT_CHANGED):
        job.type(session, prompt)
    return job.is_written and job.is_reported()


def _add_second_wave(project: Path) -> None:
    shutil.copytree(project.parent / LATE_FOLDER, project / FOLDER, dirs_exist_ok=True)


STUDY = Way("A study", _analyst, _user)
