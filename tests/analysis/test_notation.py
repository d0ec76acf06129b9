"""Lines of labels and findings in JSON, with the near misses of weaker models."""

import pytest

from voc_hooks.analysis.coding.notation import read

KNOWN = ("价", "服", "价格", "Too expensive", "A-1", "101")


def labels(text):
    written = read(text, KNOWN)
    assert not written.bad_lines and not written.bad_findings
    return [
        (",".join(each.refs), each.theme, each.stance, *filter(None, [each.quote]))
        for each in written.findings
    ]


@pytest.mark.parametrize(
    "text",
    [
        "3 价- 服+\n7,12-15 价?",
        "3价-服+,7,12-15价?",
        "3 价- 服+; 7, 12-15 价？",
        "```\n3: 价-, 服+\n- 7，12-15 价 question\n```",
        "3|价－ 服＋\r\n\r\n>7 12-15 价(提问)",
        '["3 价- 服+", "7,12-15 价?"]',
        '{"labels": ["3 价- 服+", "7,12-15 价?"]}',
    ],
)
def test_lines(text):
    assert labels(text) == [
        ("3", "价", "negative"),
        ("3", "服", "positive"),
        ("7,12-15", "价", "question"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1价!,2价=,3价~,4价+-",
            [
                ("1", "价", "request"),
                ("2", "价", "neutral"),
                ("3", "价", "mixed"),
                ("4", "价", "mixed"),
            ],
        ),
        ("20-31 noise", [("20-31", "noise", None)]),
        (
            "1other,2,3noise,rest other",
            [("1", "other", None), ("2,3", "noise", None), ("rest", "other", None)],
        ),
        ("noise: rest", [("rest", "noise", None)]),
        ("3 too expensive- A-1+", [("3", "too expensive", "negative"), ("3", "A-1", "positive")]),
        (
            "3 101- 价+,101-103 服-",
            [("3", "101", "negative"), ("3", "价", "positive"), ("101-103", "服", "negative")],
        ),
        (
            "3价-“贵,5元|太贵”服+,4价+",
            [
                ("3", "价", "negative", "贵,5元|太贵"),
                ("3", "服", "positive"),
                ("4", "价", "positive"),
            ],
        ),
        ('3 价- "so dear" 服+', [("3", "价", "negative", "so dear"), ("3", "服", "positive")]),
        ("3 价- 服+ “太贵”", [("3", "价", "negative"), ("3", "服", "positive")]),
    ],
)
def test_more_lines(text, expected):
    assert labels(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        '```json\n[{"theme": "价", "stance": "negative", "refs": [1, 2]}]\n```',
        'Here they are:\n[{"theme": "价", "sentiment": "消极", '
        '"refs": "[1, 2]", "confidence": 0.9}]\nDone.',
        '{"findings": [{"主题": "价", "态度": "负面", "编号": ["1", "2"]}], "unitId": "a"}',
        '{"theme": "价", "stance": "Negative", "refs": [1, 2]}',
    ],
)
def test_findings(text):
    ((refs, theme, stance),) = labels(text)
    assert (refs.replace(" ", ""), theme, stance) == ("1,2", "价", "negative")


def test_an_entry_that_makes_no_sense_spoils_only_itself():
    written = read("1价-,2价-“never closed,3服+\nHere are the labels", KNOWN)
    assert [each.refs for each in written.findings] == [["1"], ["3"]]
    assert written.bad_lines == ["2价-“never closed", "Here are the labels"]


def test_themes_and_merges():
    written = read("隐|隐私|个人信息|信任\n贵 高 -> 价|价格|都算\n1隐-")
    assert [(each.code, each.theme, each.group) for each in written.themes] == [
        ("隐", "隐私", "信任")
    ]
    assert [(each.names, each.into.definition) for each in written.merges] == [("贵 高", "都算")]
