import base64
from email.message import EmailMessage

import pytest

from tests.readers.files import cause, parts, picture
from voc_hooks.material.readers import type_of
from voc_hooks.material.readers.parts import Paragraph, Turn


def message(body, subtype="plain", sender="Ann Lee <Ann@Example.com>", **options):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, "help@shop.example", "水壶漏水"
    mail["Date"] = "Mon, 04 Mar 2024 09:05:00 +0800"
    mail.set_content(body, subtype, cte="base64", **options)
    return mail


def words_and_context(write, mail):
    (conversation,) = parts(write("a.eml", bytes(mail)))
    return "|".join(turn.text for turn in conversation.turns), [
        each.text for each in conversation.context[1:]
    ]


def test_a_message(write):
    (conversation,) = parts(
        write("a.eml", bytes(message("杯盖漏水。\n\n请回信到ann@example.com谢谢")))
    )
    lines = ("杯盖漏水。", "请回信到[email]谢谢")
    assert conversation.turns == [
        Turn(2, "ann@example.com", "\n".join(lines), "09:05", "2024-03-04", lines)
    ]
    assert (conversation.context, type_of("a.eml")) == ([Paragraph(1, "水壶漏水", 1)], "document")


@pytest.mark.parametrize(
    "body",
    [
        "It leaks.\n\nOn Sun, Mar 3, 2024 at 8:00 PM Shop <help@shop.example> wrote:\n"
        "> Is it well?\n>",
        "It leaks.\n\nOn Sun, Mar 3, 2024 at 8:00 PM Shop <\nhelp@shop.example> wrote:\n\n"
        "> Is it well?",
        "Am 03.03.2024 um 20:00 schrieb Shop <help@shop.example>:\n> Is it well?\n\nIt leaks.",
        "It leaks.\n________\nFrom: Shop\nSent: Sunday, March 3, 2024\nTo: Ann Lee\n"
        "Subject: Hi\n\nIs it well?",
        'It leaks.\n---- 原始邮件 ----\n发件人: "店" <a@b.example>;\n'
        "发送时间: 2024年3月3日\n主题: 好\n\nIs it well?",
        'It leaks.\n在 2024-03-03 20:00:00，"店" <help@shop.example> 写道：\n\nIs it well?',
        "It leaks.\n-- \nA. Lee | Buyer\n+1 555 0100\n> Is it well?",
        "It leaks.\n\nThanks,\nAnn\nAcme Ltd.\n> Is it well?",
        "It leaks.\n\nKind regards\nA. L.\n> Is it well?",
        "It leaks.\n\n发自我的iPhone\n\n"
        "> 在 2024年3月3日，20:00，店 <help@shop.example> 写道：\n> Is it well?",
    ],
)
def test_history_is_context_and_a_signature_is_left_out(write, body):
    assert words_and_context(write, message(body)) == ("It leaks.", ["Is it well?"])


@pytest.mark.parametrize(
    "body",
    [
        "谢谢\n另外盖子也漏水\n>_< 难过",
        "From: Bo\nSubject: Lid\nIt leaks.",
        "Since March 2024 I have had these faults:\nIt leaks.",
        "On March 3, 2024 it broke.\nThis is what your agent wrote:\nno refunds",
    ],
)
def test_words_that_only_look_like_history_or_a_signature(write, body):
    assert words_and_context(write, message(body)) == (body, [])


def test_a_sentence_below_the_signature_is_still_shown(write):
    assert words_and_context(write, message("It leaks.\nAnn\nP.S. Call me!")) == (
        "It leaks.",
        ["P.S. Call me!"],
    )


def test_spaces_at_the_ends_of_lines(write):
    assert words_and_context(write, bytes(message("It leaks.")).replace(b"\n", b" \n", 7)) == (
        "It leaks.",
        [],
    )


def test_html(write):
    mail = message("See the HTML.")
    page = (
        "<style>p {}</style><div>It <b>leaks</b>.</div><blockquote><p>Is it well?</p></blockquote>"
    )
    mail.add_alternative(page, "html")
    assert words_and_context(write, mail) == ("It leaks.", ["Is it well?"])


def test_flowed_lines_are_joined(write):
    mail = message("It leaks \nat the \nlid.\nBadly.", params={"format": "flowed"})
    assert words_and_context(write, mail) == ("It leaks at the lid.\nBadly.", [])


@pytest.mark.parametrize("charset", [b"gb2312", b"utf-8", b"unknown"])
def test_an_encoding_that_is_named_wrongly(write, charset):
    text = "朱镕的水壶总是漏水，不会再买了"
    data = text.encode("gbk")
    for subject in (data, b"=?%s?B?%s?=" % (charset, base64.b64encode(data))):
        head = (
            b"From: a@b.example\r\nDate: never\r\nSubject: %s\r\n"
            b"Content-Type: text/plain; charset=%s\r\n\r\n"
        )
        (conversation,) = parts(write("a.eml", head % (subject, charset) + data))
        assert (conversation.context[0].text, conversation.turns[0].text) == (text, text)


def test_attachments(write):
    mail = message("")
    mail.add_attachment(picture(), "image", "png", filename="../照片.png")
    mail.add_attachment("评论\n", filename="a.txt")
    mail.add_attachment(message("It leaks."))
    conversation, *members = parts(write("a.eml", bytes(mail)))
    assert (conversation.turns, conversation.notices) == ([], 1)
    assert [each.name for each in members] == [".._照片.png", "a.txt", "attachment.eml"]
    assert [each.stream for each in members[:2]] == [picture(), "评论\n".encode()]
    assert words_and_context(write, members[2].stream) == ("It leaks.", [])


def test_a_mailbox(write):
    envelope = b"From - Mon Mar  4 09:05:00 2024\n"
    data = (
        envelope
        + bytes(message("It leaks."))
        + b"\n"
        + envelope
        + b"From: bo@b.example\n\n>From day one.\n"
    )
    (conversation,) = parts(write("a.mbox", data))
    turns = [(turn.number, turn.speaker, turn.text) for turn in conversation.turns]
    assert turns == [(2, "ann@example.com", "It leaks."), (3, "bo@b.example", "From day one.")]


def test_refusals(write):
    assert cause(write("a.eml", "<html>403</html>")) == "damaged"
    assert (
        cause(write("b.eml", "From: a@b.example\nContent-Type: application/pkcs7-mime\n\nAAAA"))
        == "password"
    )
