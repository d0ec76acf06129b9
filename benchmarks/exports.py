"""Invented material for the benchmarks, in the proportions of real exports."""

import csv
import json
import random
from pathlib import Path

_WORDS = """
这个 真的 感觉 有点 价格 太贵 好用 回购 推荐 防晒 敏感肌 油腻 清爽 味道 包装 客服
物流 活动 朋友 夏天 质地 成分 刺痛 平替 学生党 上脸 不会 还是 已经 第二瓶 出汗 搓泥
泛白 闷痘 持妆 通勤 海边 分量 便宜 正品 姐妹 一直 比较 特别 就是 但是 因为 觉得
"""
WORDS = _WORDS.split()
_REGIONS = ("上海", "北京", "广东", "浙江", "江苏", "四川", "湖北", "福建")
_FIRST_DAY = 1_727_000_000_000  # Milliseconds.
_A_MONTH = 30 * 86_400_000
_TWO_YEARS = 2 * 365 * 86_400_000
NOISE = ("求链接", "码住", "好看[赞R]", "哈哈哈哈[笑哭R]", "@小红薯 快看")


def sentence(random_: random.Random) -> str:
    return "，".join(
        "".join(random_.choices(WORDS, k=random_.randint(2, 7)))
        for _ in range(random_.randint(1, 3))
    )


def sentences(count: int, seed: object) -> str:
    random_ = random.Random(str(seed))
    return "".join(f"{sentence(random_)}。\n" for _ in range(count))


def write_export(folder: Path, notes: int, comments: int, wave: int = 0) -> None:
    """A few notes have most of the comments, a fifth of which are noise.

    A quarter are by regulars. A later `wave` has other notes, from the two years after the last.
    """
    random_ = random.Random(wave)
    start = _FIRST_DAY + wave * (_TWO_YEARS + _A_MONTH)
    suffix = f"_{wave + 1}" if wave else ""
    folder.mkdir(parents=True)

    def new_id() -> str:
        return f"{random_.getrandbits(96):024x}"

    def person() -> dict[str, str]:
        number = random_.getrandbits(96)
        return {
            "user_id": f"{number if number % 4 else number % (comments // 3 + 1):024x}",
            "nickname": "momo",
            "avatar": f"https://avatar.example/{new_id()}?imageView2/2/w/120",
        }

    ids = [new_id() for _ in range(notes)]
    with (folder / f"search_contents{suffix}.jsonl").open("w", encoding="utf-8") as file:
        for note in ids:
            words = {
                "title": sentence(random_),
                "desc": sentences(8, note),
                "source_keyword": random_.choice(WORDS[:3]),
            }
            counts = {
                "liked_count": "1.2万",
                "comment_count": "300",
                "time": start + random_.getrandbits(33),
            }
            print(
                json.dumps({"note_id": note, **words, **person(), **counts}, ensure_ascii=False),
                file=file,
            )
    with (folder / f"search_comments{suffix}.jsonl").open("w", encoding="utf-8") as file:
        for note in random_.choices(ids, [1 / (rank + 2) for rank in range(notes)], k=comments):
            text = random_.choice(NOISE) if random_.random() < 0.2 else sentence(random_)
            row = {
                "comment_id": new_id(),
                "create_time": start + random_.randrange(_TWO_YEARS),
                "ip_location": random_.choice(_REGIONS),
            }
            row |= {
                "note_id": note,
                "content": text,
                **person(),
                "sub_comment_count": "0",
                "pictures": "",
            }
            row |= {"parent_comment_id": 0, "like_count": str(int(random_.paretovariate(1.2)) - 1)}
            print(json.dumps(row, ensure_ascii=False), file=file)


def write_wide_table(folder: Path, columns: int, rows: int) -> None:
    """A questionnaire with one open question. The others are scales and choices."""
    random_ = random.Random(0)
    folder.mkdir(parents=True)
    scale = ["1", "2", "3", "4", "5"]
    choices = ["非常满意", "满意", "一般", "不满意", "非常不满意"]
    closed = range(1, columns - 2)
    with (folder / "survey.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["用户ID", "提交时间", "评论内容", *(f"指标{number}" for number in closed)])
        for row in range(rows):
            answers = [random_.choice(scale if number % 2 else choices) for number in closed]
            day = f"2025-{row % 12 + 1:02}-{row % 28 + 1:02}"
            writer.writerow([f"u{row:08}", day, sentence(random_), *answers])
