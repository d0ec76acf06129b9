"""The readers of Slack's, Telegram's and WhatsApp's exports."""

import json

import pytest

from voc_hooks.errors import VocError
from voc_hooks.material.readers import read
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.parts import Table
from voc_hooks.material.readers.text import read_text

ADA = "U0ADA00001"
LRM = "\u200e"


def parts_of(tmp_path, value):
    path = tmp_path / "export.json"
    path.write_text(json.dumps(value), encoding="utf-8")
    return list(read(str(path)))


def message(second, text, **fields):
    return {"type": "message", "user": ADA, "ts": stamp(second), "text": text} | fields


def stamp(second):
    return f"{1710000000 + second}.000100"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<@U0BO000001> mine leaks", "@ mine leaks"),
        ("<@U0BO000001|bo>杯盖漏水", "@ 杯盖漏水"),
        ("<!here> see <#C0HELP0001|help>", "@ see #help"),
        ("<https://shop.example/a|the lid> leaks", "the lid leaks"),
        ("see <https://shop.example/a>", "see https://shop.example/a"),
        ("lid &amp; base, &lt;2 days &amp;lt;", "lid & base, <2 days &lt;"),
        ("a <b>loud</b> hum", "a <b>loud</b> hum"),
        ("due <!date^1710000000^{date}|9 March>", "due 9 March"),
    ],
)
def test_slacks_markup_is_read_as_it_is_shown(tmp_path, written, shown):
    [chat] = parts_of(tmp_path, [message(0, written)])
    assert [turn.text for turn in chat.turns] == [shown]


def test_slacks_log_of_edits_leaves_each_message_as_it_stands(tmp_path):
    changed = {"subtype": "message_changed"}
    [chat] = parts_of(
        tmp_path,
        [
            message(0, "It leks"),
            message(1, "Wrong channel"),
            message(2, "It leaks", original_ts=stamp(0), **changed),
            message(3, "", subtype="message_deleted", original_ts=stamp(1)),
            message(4, "Last week's, edited", original_ts=stamp(-600_000), **changed),
            message(5, "", message=message(0, "It leaks a lot"), **changed),
        ],
    )
    assert [(turn.text, turn.id) for turn in chat.turns] == [("It leaks a lot", stamp(0))]
    assert chat.notices == 5


@pytest.mark.parametrize(
    "value",
    [
        [{"id": ADA, "name": "ada", "profile": {"title": "Head of tea"}}],
        [{"id": "D0DM000001", "created": 1710000000, "members": [ADA]}],
        [{"user_id": ADA, "user_name": "ada", "change_type": "added"}],
    ],
)
def test_slacks_lists_are_no_ones_words(tmp_path, value):
    with pytest.raises(VocError) as refusal:
        parts_of(tmp_path, value)
    assert refusal.value.key == "accounts.no_ones_words"


@pytest.mark.parametrize(
    "value",
    [
        [{"id": "C00001", "created": 1710000000, "creator": "ada", "text": "It leaks"}],
        [{"ts": "1710000000.5", "type": "review", "text": "It leaks"}],
        {"type": "tickets", "messages": [{"id": 1, "from": "Ada", "text": "It leaks"}]},
    ],
)
def test_json_that_only_looks_like_a_chats_is_a_table(tmp_path, value):
    assert all(isinstance(part, Table) for part in parts_of(tmp_path, value))


def chat_of(*lines):
    return as_conversation(next(read_text("\n".join(lines))))


@pytest.mark.parametrize(
    "start",
    [
        "[7/13/21, 6:51:14\u202fPM] ",
        "[13.07.21, 18:51:14] ",
        "[2021/7/13 下午6:51:14] ",
        "[13/07/2021 à 18:51:14] ",
        "[2021-07-13, 18:51:14] ",
        "[18:51, 13/07/2021] ",
        "13/7/21, 6:51 p.\xa0m. - ",
        "13.07.21, 6:51 nachm. - ",
        "13.07.2021 ÖS 6:51 - ",
        "2021. 7. 13. 오후 6:51 - ",
        "2021-07-13 18 h 51 - ",
        "13/07/21 18.51 - ",
        "18:51 13/07/2021 - ",
        "١٣\u200f/٧\u200f/٢٠٢١، ٦:٥١ م - ",
    ],
)
def test_two_messages_are_a_whatsapp_chat_in_any_locale(start):
    chat = chat_of(f"{start}Ada: Deckel undicht", f"{start}bo 🌻: Griff: zu heiß")
    assert [(turn.speaker, turn.text) for turn in chat.turns] == [
        ("Ada", "Deckel undicht"),
        ("bo 🌻", "Griff: zu heiß"),
    ]


IOS = "[13.07.21, 18:51:14] "
ANDROID = "13.07.21, 18:51 - "


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{IOS}Bo: {LRM}Bo bu grubu oluşturdu", None),
        (f"{IOS}\u202a+1 555 010 0142\u202c: {LRM}\u202a+1 555 010 0142\u202c hat verlassen", None),
        (f"{IOS}+1 555 010 0142: +1 555 010 0142 joined using this group's invite link", None),
        (f"{IOS}Bo hat Cy hinzugefügt", None),
        (f"{LRM}{IOS}Bo: {LRM}görüntü dahil edilmedi", None),
        (f"{LRM}{IOS}Bo: Bill.pdf • {LRM}2 Seiten {LRM}Dokument weggelassen", None),
        (f"{IOS}Bo: {LRM}UMFRAGE:\n{LRM}OPTION: Ja (1 Stimme)", None),
        (f"{LRM}{IOS}Bo: Ein Riss {LRM}Bild weggelassen", "Ein Riss"),
        (f"{LRM}{IOS}Bo: Ein\nRiss {LRM}<Anhang: 0001-PHOTO.jpg>", "Ein\nRiss"),
        (f"{IOS}Bo: Zu laut {LRM}<Поправено>", "Zu laut"),
        (f"{IOS}Bo: @\u2068Cy van Tandy\u2069 meiner auch", "@ meiner auch"),
        (f"{ANDROID}Bo hat den Betreff zu „Kessel: Hilfe“ geändert", None),
        (f"{ANDROID}Bo: <Без медиафайлов>", None),
        (f"{ANDROID}Bo: <媒体已省略>", None),
        (f"{ANDROID}Bo: PTT-20210713-WA0014.opus (archivo adjunto)", None),
        (f"{ANDROID}Bo: Standort: https://maps.google.com/?q=52.5,13.4", None),
        (f"{ANDROID}Bo: Lekt <Dit bericht is bewerkt>", "Lekt"),
        (f'{ANDROID}Bo "Tea" Marsh: It says "wait: hot"', 'It says "wait: hot"'),
        (f"{ANDROID}Bo: Bo here, I added salt: bad idea", "Bo here, I added salt: bad idea"),
        (f"{ANDROID}Bo: shop.example (too dear)", "shop.example (too dear)"),
    ],
)
def test_whatsapps_own_words_are_known_by_their_form(line, words):
    start = IOS if IOS in line else ANDROID
    chat = chat_of(f"{start}Ada: Deckel undicht", line)
    assert [turn.text for turn in chat.turns[1:]] == ([words] if words else [])
    assert chat.notices == (0 if words else 1)


def test_a_code_fence_is_not_part_of_the_last_message():
    chat = chat_of("```text", f"{ANDROID}Ada: It leaks", f"{ANDROID}Bo: It hums", "```")
    assert [turn.text for turn in chat.turns] == ["It leaks", "It hums"]


def test_colour_codes_do_not_hide_a_messages_start():
    chat = chat_of(f"{ANDROID}Ada: It leaks", f"\x1b[32m{ANDROID}Bo: It hums\x1b[0m")
    assert [turn.text for turn in chat.turns] == ["It leaks", "It hums"]


def test_a_diary_with_stamps_is_no_chat():
    assert chat_of(f"{ANDROID}Bought it.", f"{ANDROID}It leaks.", f"{ANDROID}Sent back.") is None
