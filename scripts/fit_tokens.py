# /// script
# requires-python = ">=3.12"
# dependencies = ["ctok==1.3.0", "numpy", "scipy", "tiktoken"]
# ///
"""Fit the token estimator and write voc_hooks/budget/weights.py.

    uv run scripts/fit_tokens.py TRUTH.jsonl

Only the `fit` split is used. To judge a change to the features, use the cross-validated errors that
this prints, and leave the `test` split to benchmarks/token_accuracy.py.
"""

import argparse
import base64
import importlib
import json
import os
import random
import re
import string
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import ctok  # type: ignore[import-untyped]
import numpy as np
import tiktoken
from numpy.typing import NDArray
from scipy.optimize import linprog  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from voc_hooks.budget import estimate, weights  # noqa: E402

Array = NDArray[np.float64]

WEIGHTS_FILE = "voc_hooks/budget/weights.py"
HANZI = [chr(code) for code in range(0x4E00, 0xA000)]
TEXT_LENGTH = 3000
MAX_FILES = 60
FOLDS = 5

# What an error of 1% weighs in the fit when the estimate is too high, and when it is too low.
PENALTIES = {
    "truth": (1.0, 1.1),
    "project": (0.5, 0.6),
    "language": (0.2, 2.0),
    "extreme": (0.01, 0.5),
}
TOLERANCE = 0.05  # An error beyond this weighs more, since the tail matters as much as the median.
TAIL_PENALTY = 3.0

# Patterns in which characters can merge into one token. Every other weight is at least zero.
DISCOUNTS = {
    *("hanzi_word", "laughter", "th", "capitalised", "word_of_4", "escape"),
    *("box_rule_2", "rule_4", "empty_cells_2", "dots_4", "backslash_2", "ellipsis_2"),
    *(
        "punctuation_then_word",
        "punctuation_then_newline",
        "space_then_punctuation",
        "letter_then_digit",
    ),
}
# Their rarer members cost more than the fit split shows.
FLOORS = {"astral": 1.0, "common_hanzi": 1.0}
MAX_WEIGHT = 8.0

# Model-written, for scripts that the fit split lacks.
LANGUAGES = (
    "這款軟體更新之後經常當機，聯絡客服等了兩個禮拜才收到回覆。"
    "發票與訂單的金額對不起來，退貨手續也很繁瑣。"
    "不過螢幕畫質確實不錯，電池續航比舊機種好，希望貴公司儘快處理這些問題，並且讓門市人員說"
    "明保固範圍。",
    "앱을 업데이트한 뒤로 결제 화면에서 자꾸 멈춥니다. "
    "고객센터에 세 번이나 문의했지만 아직 답변을 받지 못했어요. "
    "배송은 빨랐고 포장도 꼼꼼해서 좋았는데, 환불 절차가 너무 복잡합니다. "
    "다음 회의에서 개선 방안을 검토해 주십시오.",
    "アプリを更新してから、ログイン画面で何度も止まってしまいます。"
    "サポートに問い合わせましたが、まだ返事がありません。"
    "配送は早くて、デザインもとても気に入っているので、できるだけ早く直してもらえるとうれし"
    "いです。",
    "ऐप अपडेट करने के बाद भुगतान वाला पन्ना बार-बार अटक जाता है। "
    "मैंने ग्राहक सेवा से तीन बार संपर्क किया, "
    "लेकिन अभी तक कोई जवाब नहीं मिला। सामान समय पर पहुँचा और उसकी गुणवत्ता अच्छी है।",
    "অ্যাপটি আপডেট করার পর থেকে টাকা দেওয়ার পাতা বারবার আটকে যাচ্ছে। "
    "আমি তিনবার যোগাযোগ করেছি, কিন্তু কোনো উত্তর পাইনি।",
    "หลังจากอัปเดตแอปแล้ว หน้าชำระเงินค้างบ่อยมาก ติดต่อฝ่ายบริการลูกค้าไปสามครั้งแต่ยังไม่ได้รับคำตอบ "
    "สินค้ามาส่งตรงเวลาและคุณภาพดี แต่ขั้นตอนการคืนเงินยุ่งยากเกินไป",
    "Μετά την ενημέρωση, η εφαρμογή κολλάει συνεχώς στη σελίδα πληρωμής. "
    "Επικοινώνησα τρεις φορές χωρίς απάντηση.",
    "מאז העדכון האפליקציה נתקעת שוב ושוב במסך התשלום. "
    "פניתי לשירות הלקוחות שלוש פעמים ועדיין לא קיבלתי תשובה.",
    "Sau khi cập nhật, ứng dụng liên tục bị treo ở trang thanh toán. "
    "Tôi đã liên hệ ba lần nhưng chưa được trả lời.",
    "Po aktualizacji aplikacja ciągle zawiesza się na stronie płatności. "
    "Pisałem trzy razy, ale nikt nie odpowiedział.",
)


@dataclass(frozen=True)
class Example:
    origin: str  # A key of PENALTIES.
    kind: str
    text: str
    tokens: dict[str, int]


def o200k_tokens(text: str) -> int:
    return len(tiktoken.get_encoding("o200k_base").encode_ordinary(text))


def claude_tokens(text: str, version: str) -> int:
    frame = ctok.token_count("a", version) - 1
    return int(ctok.token_count(text, version) - frame)


def counted(origin: str, kind: str, text: str) -> Example:
    """Count a text for each family. Qwen's and DeepSeek's counts are derived from the others."""
    claude_3, o200k = claude_tokens(text, "3.0"), o200k_tokens(text)
    qwen = deepseek = o200k
    # Both know fewer languages than o200k.
    if origin == "language" and not re.search("[\u4e00-\u9fff]", text):
        qwen = deepseek = max(o200k, (o200k + claude_3) // 2)
        # Qwen spells out Greek and the Indic scripts.
        if re.search("[\u0370-\u03ff\u0900-\u09ff]", text):
            qwen = round(claude_3 * 1.2)
    # Qwen spends a token on each digit.
    split_digits = sum(len(group) - 1 for group in re.findall("[0-9]{1,3}", text))
    tokens = {
        estimate.CLAUDE_3: claude_3,
        estimate.CLAUDE_4_7: claude_tokens(text, "4.7"),
        estimate.O200K: o200k,
        estimate.QWEN: qwen + split_digits,
        estimate.DEEPSEEK: round(deepseek * 1.05),
    }
    return Example(origin, kind, text, tokens)


def fit_split(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["split"] == "fit"]
    return [Example("truth", row["class"], row["text"], row["tokens"]) for row in rows]


def git(*arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=ROOT, check=True, capture_output=True, encoding="utf-8"
    ).stdout


def project_texts(revision: str) -> Iterator[tuple[str, str]]:
    """Source code and tool output, made from one commit's files so that a fit can be repeated."""
    chance = random.Random(0)
    names = git("ls-tree", "-r", "--name-only", revision).splitlines()
    sources = [
        name
        for name in names
        if name.endswith((".py", ".md", ".toml", ".json")) and name != WEIGHTS_FILE
    ]
    for index, name in enumerate(chance.sample(sources, min(MAX_FILES, len(sources)))):
        text = git("show", f"{revision}:{name}")
        lines = text.splitlines()
        yield "source", text
        match index % 4:
            case 0 | 1:
                yield "read", "".join(f"{number}\t{line}\n" for number, line in enumerate(lines, 1))
            case 2:
                yield (
                    "tool_json",
                    json.dumps({"file_path": name, "content": text}, ensure_ascii=False),
                )
            case 3:
                yield "minified", re.sub(r"\s*([^\w\s])\s*", r"\1", " ".join(text.split()))
    for word in ("import", "def ", "return", "assert", "class ", "path"):
        yield "grep", git("grep", "-nI", word, revision).replace(f"{revision}:", "")
    yield "log", git("log", "--stat", "--format=%H %aI%n%s%n%b", revision)
    yield "log", git("log", "--format=%h %s", revision)
    yield "diff", git("show", "--format=", revision)
    for _ in range(3):
        chosen = sorted(chance.sample(names, min(40, len(names))))
        yield "ls", "\n".join(chosen)
        yield (
            "ls",
            "".join(
                f"-rw-r--r-- 1 dev staff {chance.randrange(20000):6} Mar  4 09:15 {n}\n"
                for n in chosen
            ),
        )
        yield (
            "log",
            "".join(
                f"2026-03-04 09:15:{chance.uniform(10, 60):.3f} INFO [scan] read {n}\n"
                for n in chosen
            ),
        )


def extreme_texts() -> Iterator[str]:
    (
        """Texts unlike any document, which keep a weight from being cheap where documents """
        """are silent."""
    )
    chance = random.Random(0)
    for unit in (
        *(" ", "\n", "\t", "\r\n", " \n", "    \n", "\t\n", "\u3000", "\0", "\ufffd"),
        *("-", "=", ".", ",", "\\", "\\u", ".\n", "}\n", '"",', "─", "。", "！", "…", "～"),
        *("0", "0 ", "A", "ab", "a\n", "the ", "word ", "哈"),
    ):
        yield "".join(f"x{unit * chance.randrange(20, 200)}" for _ in range(8))
    for alphabet in (
        string.ascii_lowercase,
        string.ascii_uppercase,
        string.punctuation,
        string.printable,
        "01 \t",
    ):
        yield "".join(chance.choices(alphabet, k=1000))
    for first, last in (
        *(
            (0x100, 0x24F),
            (0x530, 0x58F),
            (0x700, 0x7FF),
            (0x1200, 0x137F),
            (0x2190, 0x27BF),
            (0x2500, 0x259F),
        ),
        *((0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xFF21, 0xFF5A), (0x1F300, 0x1F64F)),
    ):
        yield "".join(chr(chance.randint(first, last)) for _ in range(500))
    noise = chance.randbytes(1000)
    yield from (
        noise.decode("utf-8", "replace"),
        noise.hex(),
        noise.hex(" "),
        base64.b32encode(noise).decode(),
    )
    yield LANGUAGES[0].encode("utf-16").decode("utf-8", "replace")
    yield ("Please call me back about the order. " * 10).encode("utf-16").decode("utf-8", "replace")


def own_examples(revision: str) -> list[Example]:
    return [
        *(
            counted("project", kind, text[:TEXT_LENGTH])
            for kind, text in project_texts(revision)
            if len(text) > 300
        ),
        *(counted("language", "language", text) for text in LANGUAGES),
        *(counted("extreme", "extreme", text) for text in extreme_texts()),
    ]


def hanzi_tables() -> dict[str, str]:
    """Which hanzi cost one token, and which pairs do, found by asking the tokenizers."""
    cheap = {
        hanzi for hanzi in HANZI if ctok.token_count(f"中{hanzi}中") == ctok.token_count("中中中")
    }
    common = {hanzi for hanzi in HANZI if o200k_tokens(hanzi) == 1} - cheap
    bits = bytearray(estimate.WORD_SLOTS // 8 + 1)
    for token in tiktoken.get_encoding("o200k_base").token_byte_values():
        if re.fullmatch("[\u4e00-\u9fff]{2}", word := token.decode("utf-8", "replace")):
            (slot,) = estimate.word_slots(word)
            bits[slot >> 3] |= 1 << (slot & 7)
    return {
        "CHEAP_HANZI": "".join(sorted(cheap)),
        "COMMON_HANZI": "".join(sorted(common)),
        "WORD_BITS": bits.hex(),
    }


def shares(examples: list[Example], family: str) -> Array:
    """Each example's features over its true count. With perfect weights each row sums to one."""
    counts = np.array(
        [list(estimate.features(example.text).values()) for example in examples], dtype=float
    )
    return np.array(counts / [[example.tokens[family]] for example in examples], dtype=float)


def fit(examples: list[Example], family: str) -> Array:
    """The weights with the least penalty on relative errors.

    It is a linear programme with four slacks to an example.
    """
    rows = shares(examples, family)
    high, low = np.array([PENALTIES[example.origin] for example in examples]).T
    identity = np.eye(len(examples))
    signs = [
        (-MAX_WEIGHT if name in DISCOUNTS else FLOORS.get(name, 0.0), MAX_WEIGHT)
        for name in estimate.features("")
    ]
    result = linprog(
        np.concatenate([np.zeros(len(signs)), high, low, high * TAIL_PENALTY, low * TAIL_PENALTY]),
        A_eq=np.hstack([rows, -identity, identity, -identity, identity]),
        b_eq=np.ones(len(examples)),
        bounds=signs + [(0, TOLERANCE)] * 2 * len(examples) + [(0, None)] * 2 * len(examples),
    )
    return np.array(result.x[: len(signs)])


def held_out_errors(examples: list[Example], family: str) -> Array:
    """Each example's error under weights fitted without its fold.

    Languages and extremes are too few to hold out.
    """
    folds = np.array(
        [
            n % FOLDS if each.origin in ("truth", "project") else -1
            for n, each in enumerate(examples)
        ]
    )
    rows = shares(examples, family)
    errors = rows @ fit(examples, family) - 1
    for fold in range(FOLDS):
        others = [
            example for example, its_fold in zip(examples, folds, strict=True) if its_fold != fold
        ]
        errors[folds == fold] = rows[folds == fold] @ fit(others, family) - 1
    return errors


def print_errors(examples: list[Example]) -> None:
    errors = [abs(held_out_errors(examples, family)) * 100 for family in estimate.FAMILIES]
    kinds = np.array([example.kind for example in examples])
    print(f"{'median / p95, %':22}", *(f"{family:>13}" for family in estimate.FAMILIES))
    for kind in dict.fromkeys(kinds):
        cells = (
            "{:6.1f} /{:5.1f}".format(*np.percentile(column[kinds == kind], [50, 95]))
            for column in errors
        )
        print(f"{kind:18}{sum(kinds == kind):4}", *cells)


def write_weights(
    tables: dict[str, str], rows: dict[str, tuple[float, ...]], revision: str
) -> None:
    lines = [
        f'"""Written by scripts/fit_tokens.py with `--revision {revision}`. Do not edit."""',
        "",
    ]
    for name, comment, width in (
        ("CHEAP_HANZI", "One token for Claude.", 46),
        ("COMMON_HANZI", "One token in o200k, but more for Claude.", 46),
        (
            "WORD_BITS",
            "A bit is set at the slot of each pair of hanzi that is one token in o200k.",
            92,
        ),
    ):
        lines += [
            f"# {comment}",
            f"{name} = (",
            *(f'    "{part}"' for part in textwrap.wrap(tables[name], width)),
            ")",
        ]
    lines += ["", f"# Tokens for each occurrence: {', '.join(estimate.FAMILIES)}."]
    lines += ["WEIGHTS = {", *(f'    "{name}": {row},' for name, row in rows.items()), "}", ""]
    (ROOT / WEIGHTS_FILE).write_text("\n".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the token estimator's weights.")
    parser.add_argument(
        "truth", type=Path, help="truth.jsonl; a tiktoken-cache folder beside it is used if present"
    )
    parser.add_argument(
        "--revision", default="HEAD", help="the commit whose files give source code and tool output"
    )
    arguments = parser.parse_args()
    if (cache := arguments.truth.with_name("tiktoken-cache")).is_dir():
        os.environ.setdefault("TIKTOKEN_CACHE_DIR", str(cache))
    revision = git("rev-parse", "--short", arguments.revision).strip()

    tables = hanzi_tables()
    vars(weights).update(tables)
    importlib.reload(estimate)  # The features depend on the tables.

    examples = fit_split(arguments.truth) + own_examples(revision)
    columns = np.array([fit(examples, family) for family in estimate.FAMILIES])
    rows = [tuple(round(weight, 4) + 0.0 for weight in row) for row in columns.T.tolist()]
    write_weights(tables, dict(zip(estimate.features(""), rows, strict=True)), revision)
    print_errors(examples)


if __name__ == "__main__":
    main()
