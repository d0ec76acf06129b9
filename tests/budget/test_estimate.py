import base64
import random
import subprocess
import sys
import timeit
from pathlib import Path

import pytest

from benchmarks import token_accuracy
from voc_hooks.budget import weights
from voc_hooks.budget.estimate import (
    CLAUDE_3,
    CLAUDE_4_7,
    DEEPSEEK,
    FAMILIES,
    O200K,
    QWEN,
    UNKNOWN,
    family_of,
    features,
    text_tokens,
)

ROOT = Path(__file__).resolve().parents[2]
TRUTH = ROOT.parent / "shared" / "tokens" / "truth.jsonl"

NOISE = random.Random(1).randbytes(1500)
CHINESE = (
    "上周买的空气净化器今天终于到了，包装很结实，但是说明书写得太简单，我研究了半天才连上手机。"
    "晚上开最低档几乎没有声音，这一点比较满意。希望以后滤芯能便宜一些，客服回复也再快一点。\n"
)
ENGLISH = (
    "We moved the whole support team to the new dashboard last month. Most people like the search, "
    "but exporting a report still takes several minutes, and nobody could tell me why our invoices "
    "had stopped arriving by email.\n"
)
CODE = """def total(rows: list[Row]) -> int:
    if not rows:
        return 0
    return sum(row.count for row in rows)
"""

# Model-written, and no part of the fit.
TEXTS: dict[str, str | bytes] = {
    "chinese": CHINESE,
    "english": ENGLISH,
    "code": CODE * 5,
    "read": "".join(
        f"{number}\t{line}\n" for number, line in enumerate((CODE * 30).splitlines(), 1)
    ),
    "csv": "".join(
        f"{1000 + row},2026-03-{row % 28 + 1:02},上海,{row * 37 % 500}.50,,已退款\n"
        for row in range(40)
    ),
    "escaped": CHINESE.encode("unicode_escape"),
    "base64": base64.b64encode(NOISE),
    "traditional": "上週買的空氣清淨機今天終於到了，包裝很結實，"
    "但是說明書寫得太簡單，我研究了半天才連上手機。",
    "japanese": "先週注文した空気清浄機がやっと届きました。"
    "説明書が簡単すぎて、スマホにつなぐまで時間がかかりました。",
    "korean": "지난주에 주문한 공기청정기가 오늘 드디어 도착했습니다. "
    "설명서가 너무 간단해서 연결하는 데 오래 걸렸어요.",
    "emoji": "太好用了😂😂👍🔥❤️" * 20,
    "minified": "function f(e,t){for(var n=0,r=[];n<e.length;n++)"
    "t(e[n])&&r.push({id:n,v:e[n]});return r}" * 20,
    "gbk": (CHINESE * 5).encode("gbk"),
    "utf-16": ENGLISH.encode("utf-16-le"),
    "binary": NOISE,
    "spaces": " " * 20_000 + "x",
    "blank lines": "x" + " \n" * 5000 + "x",
    "padded": f"{'name':60}{'total':60}\n" * 100,
    "one word": "the " * 1000,
    "one hanzi word": "中国" * 1000,
}
# Claude 3 and Claude 4.7 by ctok, o200k by tiktoken.
COUNTS = {
    "chinese": (94, 94, 62),
    "english": (44, 62, 42),
    "code": (184, 219, 155),
    "read": (1350, 1560, 1050),
    "csv": (840, 880, 760),
    "escaped": (418, 431, 322),
    "base64": (1736, 1888, 1359),
    "traditional": (51, 51, 39),
    "japanese": (50, 50, 38),
    "korean": (63, 63, 32),
    "emoji": (321, 321, 160),
    "minified": (1000, 1060, 740),
    "gbk": (650, 650, 450),
    "utf-16": (221, 223, 438),
    "binary": (1012, 1050, 1153),
    "spaces": (1251, 1251, 158),
    "blank lines": (10002, 10002, 2502),
    "padded": (1099, 1099, 500),
    "one word": (1001, 1001, 1001),
    "one hanzi word": (2001, 2001, 1000),
}
ORDINARY = ("chinese", "english", "code", "read", "csv", "escaped", "base64")


def ratios(name: str) -> list[float]:
    families = (CLAUDE_3, CLAUDE_4_7, O200K)
    return [
        text_tokens(TEXTS[name], family) / count
        for family, count in zip(families, COUNTS[name], strict=True)
    ]


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_text_is_close(name: str) -> None:
    assert ratios(name) == pytest.approx([1, 1, 1], abs=0.15)


@pytest.mark.parametrize("name", [name for name in TEXTS if name not in ORDINARY])
def test_unusual_text_is_not_far_too_low(name: str) -> None:
    assert all(0.85 <= ratio <= 2.5 for ratio in ratios(name)), ratios(name)


@pytest.mark.skipif(not TRUTH.is_file(), reason="needs ../shared")
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("group", token_accuracy.TARGETS)
def test_the_test_split_meets_its_targets(group: str, family: str) -> None:
    median, p95 = token_accuracy.median_and_p95(token_accuracy.read_groups(TRUTH)[group], family)
    median_target, p95_target = token_accuracy.TARGETS[group]
    assert median <= median_target
    assert p95 <= p95_target


@pytest.mark.parametrize("name", TEXTS)
def test_an_unknown_family_gets_the_costliest_estimate(name: str) -> None:
    costliest = max(text_tokens(TEXTS[name], family) for family in FAMILIES)
    assert text_tokens(TEXTS[name], UNKNOWN) == text_tokens(TEXTS[name], "glm") == costliest


def test_families_differ_as_their_vocabularies_do() -> None:
    assert text_tokens(CHINESE, DEEPSEEK) < 0.7 * text_tokens(CHINESE, CLAUDE_3)
    assert text_tokens("1234567890" * 30, QWEN) == pytest.approx(300, rel=0.1)
    assert text_tokens("1234567890" * 30, DEEPSEEK) == pytest.approx(100, rel=0.1)


@pytest.mark.parametrize("family", [*FAMILIES, UNKNOWN])
def test_empty_and_tiny_texts(family: str) -> None:
    assert text_tokens("", family) == text_tokens(b"", family) == 0
    tiny: list[str | bytes] = [
        "a",
        " ",
        "\n",
        "好",
        "😀",
        "\ud800",
        "\uffff",
        "\0",
        b"\xff",
        b"\xe4\xb8",
    ]
    assert all(1 <= text_tokens(text, family) <= 4 for text in tiny)


@pytest.mark.parametrize("unit", [CHINESE, ENGLISH, CODE, CHINESE + CODE, f"{CHINESE[:20]:127}\n"])
@pytest.mark.parametrize("times", [19, 64, 6400])
def test_a_sample_stands_for_the_whole(unit: str, times: int) -> None:
    for family in (CLAUDE_4_7, QWEN):
        expected = pytest.approx(text_tokens(unit * 6, family) / 6 * times, rel=0.1)
        assert text_tokens(unit * times, family) == expected
        assert text_tokens((unit * times).encode(), family) == expected


def test_the_sample_reaches_the_end() -> None:
    start, end = ENGLISH * 4000, CHINESE * 3000
    parts = text_tokens(start, CLAUDE_3) + text_tokens(end, CLAUDE_3)
    assert text_tokens(start + end, CLAUDE_3) == pytest.approx(parts, rel=0.05)


def test_bytes_that_never_start_a_character() -> None:
    assert text_tokens(b"\x80" * 100_000, O200K) > 10_000


@pytest.mark.parametrize("unit", [CHINESE, CHINESE.encode()])
def test_time_does_not_grow_with_length(unit: str | bytes) -> None:
    def seconds(text: str | bytes) -> float:
        return min(timeit.repeat(lambda: text_tokens(text, UNKNOWN), number=1, repeat=20))

    assert seconds(unit * 100_000) < 5 * seconds(unit * 100)


def test_it_imports_nothing() -> None:
    code = (
        "import sys, voc_hooks.budget; before = set(sys.modules); "
        "from voc_hooks.budget import estimate;"
        "estimate.text_tokens('ab' * 9999, 'unknown'); print(*sorted(set(sys.modules) - before))"
    )
    imported = subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=ROOT, text=True
    ).split()
    assert imported == ["voc_hooks.budget.estimate", "voc_hooks.budget.weights"]


def test_the_weights_were_fitted_for_these_features() -> None:
    assert list(weights.WEIGHTS) == list(features(""))
    assert {len(row) for row in weights.WEIGHTS.values()} == {len(FAMILIES)}


MODELS = {
    CLAUDE_3: "claude-3-5-sonnet claude-opus-4-20250514 claude-opus-4-6[1m] "
    "us.anthropic.claude-haiku-4-5-v1:0",
    CLAUDE_4_7: "claude-opus-4-7 anthropic/claude-opus-4.8 claude-sonnet-5 "
    "claude-opus-4-7@20260101",
    O200K: "gpt-4o-mini chatgpt-4o-latest gpt-4.1 gpt-41 gpt-4.5 GPT-5 gpt5.1 "
    "openai/gpt-oss-120b o3 codex-mini",
    QWEN: "qwen3-max Qwen/QwQ-32B deepseek-r1-distill-qwen-32b",
    DEEPSEEK: "deepseek-chat deepseek-ai/DeepSeek-V3.2",
    UNKNOWN: "gpt-4 gpt-4-turbo gpt-4-1106-preview gpt-4-32k "
    "gpt-3.5-turbo gpt-35-turbo gpt2 gpt-j-6b gpt "
    "claude-2.1 opus glm-4.6 kimi-k2.5 deepseek-r1-distill-llama-70b",
}


@pytest.mark.parametrize(
    ("model", "family"), [(name, family) for family in MODELS for name in MODELS[family].split()]
)
def test_family_of(model: str, family: str) -> None:
    assert family_of(model) == family
