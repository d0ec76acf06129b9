"""Files that could be misread with no sign of it: each is read right, or named in a warning."""

import pytest

from tests.analysis.coding import every_record
from tests.readers.files import pdf

GOOD = "The kettle boils fast and looks fine, number {}."
REMARK = "I was charged twice, and it took a month to get my money back."
CHAT = [
    "14/03/2024, 09:01 - Ada Quill: The lid leaks, and it hums",
    "14/03/2024, 09:02 - Bo Marsh: <Media omitted>",
    "14/03/2024, 09:03 - Bo Marsh: Mine came late",
]


def texts(desk):
    return sorted(record["text"] for record in every_record(desk))


def warnings_on(words, answer):
    return [warning for warning in answer["warnings"] if words in warning]


@pytest.mark.parametrize("cell", [REMARK, "stainless steel kettle with a lid " * 7])
def test_a_long_attribute_joins_no_quote_and_is_named(desk, cell):
    rows = [[GOOD.format(number), "Kettle"] for number in range(60)]
    rows[30][1] = cell
    desk.table("data/a.csv", ["review", "product"], *rows)
    [warning] = warnings_on("--set", desk.prepare())
    assert "product=text" in warning
    assert "a.csv:32" in warning
    assert texts(desk) == sorted(review for review, _ in rows)

    desk.ok("context", "columns", "--set", "product=text")
    assert any(cell.strip() in text for text in texts(desk))
    assert not warnings_on("product=text", desk.prepare())


@pytest.mark.parametrize(("cell", "is_coded"), [(REMARK, True), ("blue", False)])
def test_a_column_that_one_row_fills_is_judged_by_that_row(desk, cell, is_coded):
    rows = [[GOOD.format(number), ""] for number in range(4_000)]
    rows[1_075][1] = cell
    desk.table("data/a.csv", ["review", "extra"], *rows)
    desk.prepare()
    found = desk.ok("context", "query", "--text", cell)
    assert found["total"]["records"] == int(is_coded)


def test_a_guessed_encoding_is_named_until_it_is_given(desk):
    words = ["Jakość słaba, ale dostawa była szybka", "Świetny produkt, polecam gorąco"]
    desk.write("data/a.csv", "\n".join(["review", *(f'"{w}"' for w in words)]).encode("cp1250"))
    desk.write("data/b.csv", "review\nTrès bon café\n".encode("utf-8-sig"))
    [warning] = warnings_on("encoding", desk.prepare())
    assert warning.startswith("a.csv: the encoding was guessed to be cp1252.")
    assert "a.csv=NAME" in warning

    desk.ok("context", "columns", "--encoding", "a.csv=cp1250")
    assert set(words) < set(texts(desk))
    assert not warnings_on("encoding", desk.prepare())


def test_a_tiny_thai_file_is_read(desk):
    desk.write("data/a.csv", "id,review\n1,คุณภาพดี\n2,แพงไป\n".encode("cp874"))
    desk.prepare()
    assert texts(desk) == ["คุณภาพดี", "แพงไป"]


@pytest.mark.parametrize(
    "rows",
    [
        [["What should we improve?"]],
        [["序号", "1、您对产品有什么建议？"]],
        [["Timestamp", "Email", "Please tell us about your last visit."]],
        [["RespondentID", "Why did you stop ordering?"], ["", "Open-Ended Response"]],
        [["StartDate", "Q1"], ["Start Date", "Why?"], ['{"ImportId":"s"}', '{"ImportId":"Q1"}']],
    ],
)
def test_a_survey_that_no_one_answered_gives_no_records(desk, rows):
    desk.table("data/survey.csv", *rows)
    desk.table("data/reviews.csv", ["review"], [REMARK])
    desk.prepare()
    assert texts(desk) == [REMARK]


@pytest.mark.parametrize("row", [[REMARK], ["2024-03-14", "Why does the lid leak?"]])
def test_one_comment_with_no_header_is_a_record(desk, row):
    desk.table("data/a.csv", row)
    desk.prepare()
    assert texts(desk) == [row[-1]]


@pytest.mark.parametrize(
    "lines",
    [
        CHAT,
        [f'"{line}"' for line in CHAT],
        [CHAT[0], f"{CHAT[1]},", f"{CHAT[2]},"],
        [
            "Date,Time,Sender,Message",
            '2024-03-14,09:01,Ada Quill,"The lid leaks, and it hums"',
            "2024-03-14,09:02,Bo Marsh,<Media omitted>",
            "2024-03-14,09:03,Bo Marsh,Mine came late",
            "2024-03-14,09:04,Cy Tandy,This message was deleted",
        ],
    ],
    ids=["renamed", "quoted", "cut at commas", "in columns"],
)
def test_a_whatsapp_chat_saved_as_csv_gives_its_messages(desk, lines):
    desk.write("data/chat.csv", "\n".join(lines))
    desk.prepare()
    assert texts(desk) == ["Mine came late", "The lid leaks, and it hums"]


def test_a_full_line_in_a_pdf_does_not_take_in_the_next_speakers_turn(desk):
    lines = [
        "Interviewer: How is the kettle?",
        "Ann: The lid leaks after a week or so of use.",
        "Interviewer: Anything else?",
        "Ann: It was dear.",
    ]
    desk.write("data/a.pdf", pdf([(5, 380 - 14 * at, line) for at, line in enumerate(lines)]))
    desk.prepare()
    assert texts(desk) == ["It was dear.", "The lid leaks after a week or so of use."]
