"""A scripted model that uses the plugin as its skill and its worker's prompt say.

It reads every page, codes every ref, and writes all at the upper lengths. Its words are filler,
its quotes are real, and its figures are placeholders.
"""

import json
import re
import time
import zlib
from collections.abc import Callable, Generator
from itertools import groupby, islice
from pathlib import Path

from tests.rig.script import Arrival, Json, Result, Story, call

WORKER = "voc:unit-worker"
QUESTION = "用户最在意什么？"
HEADINGS = (
    "小红书趋势关键词",
    "用户评论与真实顾虑",
    "可验证话题方向",
    "博主真实度/商业痕迹判断",
    "待复核问题",
)
THEMES = (
    "价格偏高",
    "使用感受",
    "服务态度",
    "物流速度",
    "包装设计",
    "分量大小",
    "回购意愿",
    "安全顾虑",
)
DRAFTED = (
    *THEMES,
    *(
        "质地肤感",
        "气味香型",
        "效果评价",
        "适合人群",
        "渠道真假",
        "活动优惠",
        "竞品对比",
        "方法技巧",
        "广告质疑",
    ),
    *("颜色外观", "售后退换", "耐用程度"),
)
PROPOSED = "隐私担忧"

_FILLER = "多数评论围绕价格和使用感受展开，少数人提到售后与物流，整体态度偏正面但仍有明显顾虑。" * 5
_PROPOSING_REFS = 150
_REWRITTEN = 2  # Of the eight findings, in an update.
_TRIES_FOR_THE_SERVER = 6
_CODES = re.compile(r"^([^\W\d]\w*)\|([^|\n]+)\|", re.MULTILINE)
_PAGE = re.compile(
    r"^[^\n|]+ 第\d+/\d+页$.*?(?=^[^\n|]+ 第\d+/\d+页$|\Z)", re.MULTILINE | re.DOTALL
)
_QUOTE = re.compile(r"[\u4e00-\u9fff，]{6,20}")
_LINE = re.compile(r"^>?(\d+)(?: [^|\n]*)?\|(.*)", re.MULTILINE)


def tool(name: str, /, **arguments: object) -> Json:
    return call(f"mcp__plugin_voc_context__voc_context_{name}", **arguments)


def answer_of(result: Result) -> tuple[Json, str]:
    """A tool's JSON object, and the page that came with it."""
    assert not result.is_error, result.text
    fields, end = json.JSONDecoder().raw_decode(result.text)
    return fields, result.text[end:]


def write_up(texts: dict[int, str], known: str = "", length: int = 1_000, pages: int = 1) -> Json:
    """Write a summary, and a line for each ref. `known` is what it has been told of themes."""
    codes = dict(_CODES.findall(known)) or {theme[0]: theme for theme in THEMES}
    lines = [
        f"{code}|{name}|{_FILLER[:40]}"
        for code, name in codes.items()
        if f"{code}|{name}|" not in known
    ]
    labels = {ref: _labels(text, sorted(codes)) for ref, text in texts.items() if len(text) > 5}
    if len(texts) > _PROPOSING_REFS and PROPOSED not in codes.values() and labels:
        lines.append(f"{PROPOSED[0]}|{PROPOSED}|{_FILLER[:40]}")
        labels[max(labels)] = f"{PROPOSED[0]}-"
    quotable = (ref for ref in labels if labels[ref] != "other" and _QUOTE.match(texts[ref]))
    for ref in islice(quotable, pages):
        labels[ref] += f"“{_QUOTE.match(texts[ref])[0]}”"
    return {
        "summary": _summary(length),
        "labels": "\n".join([*lines, _joined(labels, "rest noise")]),
    }


def _labels(text: str, codes: list[str]) -> str:
    """Scatter labels, so that few neighbours share a line. A longer text has more themes."""
    number = zlib.crc32(text.encode())
    if number % 10 == 0:
        return "other"
    chosen = {
        codes[number // 10**turn % len(codes)] for turn in range(1, 2 + min(5, len(text) // 40))
    }
    return "".join(code + "+-=?!"[number // 7 % 5] for code in sorted(chosen))


def _joined(labels: dict[int, str], rest: str) -> str:
    return ",".join(
        [*(",".join(map(str, refs)) + own for own, refs in groupby(labels, labels.get)), rest]
    )


def _summary(length: int) -> str:
    if length < 1_000:
        return (_FILLER * 5)[:length]
    return "".join(f"## {heading}\n{(_FILLER * 2)[: length // 5 - 15]}\n" for heading in HEADINGS)


def answer_to(page: str, known: str, length: int) -> Json:
    """What it saves for a unit, by the orders that the page opens with."""
    texts = texts_in(page)
    if "起草所有人共用的编码表" in page:
        return {
            "labels": "\n".join(f"{theme[0]}|{theme}|{_FILLER[:40]}|产品体验" for theme in DRAFTED)
        }
    if "新提出的主题" in page:
        return {"labels": ""}
    if "只用这几个主题编码" in page:
        codes = [code for code, _ in _CODES.findall(page)]
        # Few of those left in `other` have a theme that came late.
        step = 5 if len(codes) == 1 else 1
        labels = {
            ref: f"{codes[zlib.crc32(texts[ref].encode()) % len(codes)]}-"
            for ref in list(texts)[::step]
        }
        return {"labels": _joined(labels, "rest other")}
    written = write_up(texts, known, length, len(_PAGE.findall(page)))
    return {"labels": written["labels"]} if "不用写摘要" in page else written


def texts_in(pack: str) -> dict[int, str]:
    return {int(ref): text for ref, text in _LINE.findall(pack)}


def read_rest(project: Path, first_page: str) -> Generator[list[Json], Arrival, tuple[str, bool]]:
    """Returns the pack, as far as it was given, and whether that is all of it."""
    number, count = map(
        int, re.search(r"(\d+)/(\d+)页", first_page.strip().partition("\n")[0]).groups()
    )
    pack, waiting = first_page, [tool("read", page=page) for page in range(number + 1, count + 1)]
    waiting += [call("Read", file_path=project / path) for path in pictures_in(first_page)]
    results = (yield waiting) if waiting else []
    pack += "".join(f"\n{result.text}" for result in results if not result.is_error)
    return pack, not any(result.is_error for result in results)


def pictures_in(page: str) -> list[str]:
    return [
        path
        for paths in re.findall(r"^图\d+（.*?：(.*)", page, re.MULTILINE)
        for path in paths.split(", ")
    ]


def worker(
    project: Callable[[], Path],
    before_saving: Callable[[str], object] = lambda unit: None,
    summary_length: int = 0,
) -> Callable[[Arrival], Story]:
    """What `before_saving` returns, if anything, is all that this worker says from then on."""

    def script(prompt: Arrival) -> Story:
        fields, pages = answer_of((yield [tool("next_unit", read=True)])[0])
        saved = 0
        known = prompt.text + "\n"
        while "progress" not in fields["data"]:
            unit = fields["data"].get("unitId") or fields["data"].get("nextUnitId")
            if not unit:
                break
            told = fields["assistantMessage"]
            known += told + "\n"
            lengths = map(int, re.findall(r"\d+", told.partition("摘要字数上限")[2]))
            pages = pages.strip() or (yield [tool("read", unitId=unit)])[0].text
            saves = []
            for page in _PAGE.findall(pages):
                unit = page.partition("\n")[0].rpartition(" ")[0]
                pack, is_whole = yield from read_rest(project(), page)
                step = before_saving(unit)
                while step:  # The host tries again before it gives up.
                    yield step
                written = answer_to(pack, known, summary_length or next(lengths, 0))
                known += written["labels"] + "\n"
                status = {} if is_whole else {"status": "in_progress"}
                saves.append(
                    tool(
                        "checkpoint",
                        unitId=re.sub(r"(?<=^[0-9a-f]{8})[0-9a-f]{16}$", "", unit),
                        **written,
                        **status,
                        next=True,
                    )
                )
            if not saves:
                break
            fields, pages = [answer_of(result) for result in (yield saves)][-1]
            saved += len(saves)
        return f"已保存 {saved} 个单元。{fields['assistantMessage']}"

    return script


def write_report(arrival: Arrival | None = None) -> Generator[list[Json], Arrival, Arrival]:
    """`arrival` ends with the answer of `report`, if that has been called already."""
    if arrival is None:
        arrival = yield [tool("report")]
    while True:
        digest = answer_of(arrival[-1])[0]["assistantMessage"]
        stage = re.search(r"第 (\d+)/\d+ 段", digest)
        if stage is None:
            break
        arrival = yield [tool("report", stage=int(stage[1]), stageSummary=_FILLER * 2)]
    themes = [theme for theme in DRAFTED if f"- {theme}" in digest][:8]
    claim = f"{{share}}的人提到。{_FILLER[:33]}"
    findings = [
        {"theme": theme, "claim": claim, "against": _FILLER[:40], "action": _FILLER[:60]}
        for theme in themes
    ]
    answer = f"共{{people}}人。{_FILLER[:114]}"
    conclusions = {"answer": answer, "findings": findings}
    if '"keep"' in digest:
        conclusions |= _update(findings, digest)
    arrival = yield [tool("report", conclusions=conclusions)]
    answer_of(arrival[0])
    return arrival


def _update(findings: list[Json], digest: str) -> Json:
    """Write the first findings anew whatever has changed, and keep the others that are saved."""
    kept = [each for each in findings[_REWRITTEN:] if f"\n* {each['theme']}" in digest]
    return {
        "findings": [each for each in findings if each not in kept],
        "keep": [each["theme"] for each in kept],
    }


def _start_workers(count: int, told: str, *, background: bool) -> list[Json]:
    """The step that starts workers, and asks for the digest too where it was told to."""
    calls = [launch(background=background)] * count
    if calls and "ifDone" in told:
        calls.append(tool("report", ifDone=True))
    return calls


def _has_digest(arrival: Arrival) -> bool:
    return '"reportPath"' in "".join(result.text for result in arrival)


def prepare(root: str, **more: object) -> Json:
    return tool(
        "prepare",
        rootDir=root,
        taskName="小红书评论分析",
        question=QUESTION,
        **{name: value for name, value in more.items() if value},
    )


def check(prepared: Result, corrections: Json | None = None) -> list[Json]:
    """The call that corrects and confirms the readings, if `prepare` has asked for one."""
    fields, _ = answer_of(prepared)
    if "voc_context_columns" not in fields["nextActions"]:
        return []
    return [tool("columns", **(corrections or {}), confirm=True)]


def driver(
    root: str, *, background: bool = False, corrections: Json | None = None, **more: object
) -> Callable[[Arrival], Story]:
    def script(prompt: Arrival) -> Story:
        start = [prepare(root, **more)]
        arrival = yield start
        if "still connecting" in arrival:  # 2.1.150 does not wait for the server.
            yield [call("WaitForMcpServers")]
            arrival = yield start
        for _ in range(_TRIES_FOR_THE_SERVER):  # On a busy machine, 2.1.358 stops waiting too.
            if "No such tool available" not in arrival:
                break
            time.sleep(5)
            arrival = yield start
        arrival = yield [*check(arrival[0], corrections), tool("control", action="auto")]
        assert not any(result.is_error for result in arrival), arrival[0].text
        count = 0
        while True:
            told = "\n".join([arrival.text, *(result.text for result in arrival)])
            count = _number(rf"(\d+) 个 {WORKER}", told) or count
            left = min(map(int, re.findall(r"还剩 (\d+) 个", told)), default=0)
            if "不要再启动" in told:
                arrival = yield "处理中。"
            elif _has_digest(arrival):
                yield from write_report(arrival)
                arrival = yield "报告已生成。"
            elif "请调用 voc_context_report" in told:
                yield from write_report()
                arrival = yield "报告已生成。"
            else:
                calls = _start_workers(min(count, left), told, background=background)
                arrival = yield calls or "处理中。"

    return script


def do_all(root: str, skill: str) -> Generator[list[Json], Arrival, None]:
    """Go from `prepare` to the conclusions, by the words of this skill and of each answer."""
    auto = tool("control", action="auto")
    if "`auto` in the same step" in skill:
        arrival = yield [prepare(root), auto]
    else:
        arrival = yield [prepare(root, auto="`auto: true`" in skill)]
        if "已开启自动模式" not in arrival:
            arrival = yield [*check(arrival[0]), auto]
    count = 0
    later = 0
    while True:
        assert not any(result.is_error for result in arrival), arrival[0].text
        told = "\n".join([arrival.text, *(result.text for result in arrival)])
        if _has_digest(arrival):
            yield from write_report(arrival)
            return
        if "请调用 voc_context_report" in told:
            yield from write_report()
            return
        count = _number(rf"(\d+) 个 {WORKER}", told) or later or count
        later = _number(r"之后每次同时启动 (\d+)", told)
        left = min(map(int, re.findall(r"还剩 (\d+) 个", told)), default=count)
        assert count and left, told
        arrival = yield _start_workers(min(count, left), told, background=False)


def launch(*, background: bool) -> Json:
    return call(
        "Agent",
        description="处理单元",
        prompt="go",
        subagent_type=WORKER,
        run_in_background=background,
    )


def _number(pattern: str, text: str) -> int:
    """The number in the last place that matches, or 0."""
    found = re.findall(pattern, text)
    return int(found[-1]) if found else 0
