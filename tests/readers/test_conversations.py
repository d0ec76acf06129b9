import time

import pytest

from tests.desk import SHARED
from voc_hooks.errors import VocError
from voc_hooks.material.readers import read, type_of
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.parts import Document, Paragraph
from voc_hooks.material.readers.text import read_text

ENGLISH = [
    ("Ada Quill", "Why did you stop?"),
    ("Bo Marsh", "My lid leaks."),
    ("Ada Quill", "Anything else?"),
]
CHINESE = [("林小满", "你为什么不用了？"), ("周禾", "我的杯盖漏水。"), ("林小满", "还有别的吗？")]

# How one turn is written, with {m} for a digit that rises; then the second turn's time and date.
LAYOUTS = [
    ("{name}  0:0{m}\n{words}\n", "0:02", ""),
    ("{name} 00:00:0{m} \n{words}\n", "00:00:02", ""),
    ("**{name}** 0:0{m}\n{words}", "0:02", ""),
    ("### {name} (00:0{m})\n{words}", "00:02", ""),
    ("{name}(00:00:0{m}): {words}", "00:00:02", ""),
    ("{name}（00:0{m}）：{words}", "00:02", ""),
    ("**{name}** [00:0{m}]: {words}", "00:02", ""),
    ("{name}: [00:0{m}] {words}", "00:02", ""),
    ("{name} 00:00:0{m} {words}", "00:00:02", ""),
    ("[{name} 00:0{m}]： {words}", "00:02", ""),
    ("[{name}] 10:00:0{m}\n{words}", "10:00:02", ""),
    ("【{name}】00:0{m}\n{words}", "00:02", ""),
    ("{name} - 00:0{m}\n{words}", "00:02", ""),
    ("![](data:image/png;base64...) **{name}** 0:0{m}\\\n{words}", "0:02", ""),
    ("Mar 4, 2024 9:0{m} AM {name}: {words}", "9:02 AM", "Mar 4, 2024"),
    ("{name} | 00:0{m}\n{words}", "00:02", ""),
    ("{name}\n00:0{m}\n{words}", "00:02", ""),
    ("00:0{m}\n{name}\n{words}", "00:02", ""),
    ("00:00:0{m}\n{name}: {words}", "00:00:02", ""),
    ("00:00:0{m} {name}\n{words}", "00:00:02", ""),
    ("[00:00:0{m}] {name}: {words}", "00:00:02", ""),
    ("[00:0{m}.250 - 00:09.000] **{name}:** {words}", "00:02", ""),
    ("[00:0{m}] [{name}] {words}", "00:02", ""),
    ("10:00:0{m}\t From  {name}  to  Everyone:\n\t{words}", "10:00:02", ""),
    ("{name}: {words}", "", ""),
    ("{name}：\n{words}\n", "", ""),
    ("**{name}**：{words}", "", ""),
    ("- **{name}:** {words}", "", ""),
    ("【{name}】{words}", "", ""),
    ("03/04/2024, 09:0{m} - {name}: {words}", "09:02", "03/04/2024"),
    ("3/4/24, 9:0{m}\u202fPM - {name}: {words}", "9:02 PM", "3/4/24"),
    ("3/4/24, 9:0{m} p.\xa0m. - {name}: {words}", "9:02 p. m.", "3/4/24"),
    ("04.03.24, 09:0{m} - {name}: {words}", "09:02", "04.03.24"),
    ("04/03/24 09.0{m} - {name}: {words}", "09.02", "04/03/24"),
    ("2024/3/4 下午9:0{m} - {name}: {words}", "下午9:02", "2024/3/4"),
    ("\u200e[03/04/2024, 09:00:0{m}] ~\u202f{name}: {words}", "09:00:02", "03/04/2024"),
    ("[4.3.2024 klo 9.00.0{m}] \u202a{name}\u202c: {words}", "9.00.02", "4.3.2024"),
    ("[09:0{m}, 04/03/2024] {name}: {words}", "09:02", "04/03/2024"),
    ("2024-03-04 9:00:0{m} {name}\n{words}\n", "9:00:02", "2024-03-04"),
    ("{name} 2024-03-04 09:00:0{m}\n{words}\n", "09:00:02", "2024-03-04"),
    ("{name} (2024-03-04 09:00:0{m}):{words}", "09:00:02", "2024-03-04"),
    ("{name}\n2024年03月04日 09:0{m}\n{words}\n", "09:02", "2024年03月04日"),
    ("{name}, [04.03.2024 09:0{m}]\n{words}\n", "09:02", "04.03.2024"),
    ("{m}\n00:00:0{m},000 --> 00:00:0{m},900\n{name}: {words}\n", "0:02", ""),
    ("{m}\n\n00:00:0{m},000 --> 00:00:0{m},900\n\n[{name}] {words}\n\n", "0:02", ""),
    (
        "cue-{m}\n01:00:0{m}.000 --> 01:00:09.000 align:start\n<v.loud {name}>{words}</v>\n",
        "1:00:02",
        "",
    ),
    ("0:0:{m}.0 --> 0:0:{m}.90\n{name}\n{words}", "0:02", ""),
]

# The text; each turn as `speaker|words`; the context; the number of notices.
CASES = {
    "headings and paragraphs": (
        "# Interview 1\n\nAda asks.\n\nAda  0:05\nWhy did you stop?\n\nBo  0:12\n"
        "It leaks.\n\nI gave up at 10:30\n\n"
        "Bo  0:20\nThe reason: the lid.\n\nCy Tandy  0:31\nMine too.\n\nAda  0:40\nThanks.\n\n"
        "## Afterwards\n\nIt rained.",
        [
            "Ada|Why did you stop?",
            "Bo|It leaks.\nI gave up at 10:30\nThe reason: the lid.",
            "Cy Tandy|Mine too.",
            "Ada|Thanks.",
        ],
        ["Interview 1", "Ada asks.", "Afterwards", "It rained."],
        0,
    ),
    "飞书妙记": (
        "2026年7月10日 上午 10:01|31分钟 8秒\n\n"
        "关键词:\n杯盖、漏水\n\n文字记录:\n说话人 1 00:00\n好用吗\n\n说话人 2 00:02\n漏水",
        ["说话人 1|好用吗", "说话人 2|漏水"],
        ["2026年7月10日 上午 10:01|31分钟 8秒", "关键词:", "杯盖、漏水", "文字记录:"],
        0,
    ),
    "front matter": (
        "时间：2024年3月4日 10:00\n受访者：周禾\n"
        "主持人：平时用来做什么？\n受访者：泡茶。\n原因：快。\n主持人：还有吗？\n受访者：没了。",
        [
            "主持人|平时用来做什么？",
            "受访者|泡茶。\n原因：快。",
            "主持人|还有吗？",
            "受访者|没了。",
        ],
        ["时间：2024年3月4日 10:00", "受访者：周禾"],
        0,
    ),
    "问答": (
        "问：使用频率\n答：每天\n问：缺点\n答：漏水",
        ["问|使用频率", "答|每天", "问|缺点", "答|漏水"],
        [],
        0,
    ),
    "one exchange": (
        "Ada Quill 0:05\nWhy?\nBo Marsh 0:12\nIt leaks.",
        ["Ada Quill|Why?", "Bo Marsh|It leaks."],
        [],
        0,
    ),
    "one question": (
        "Interviewer: Why?\nBo Marsh: It leaks.",
        ["Interviewer|Why?", "Bo Marsh|It leaks."],
        [],
        0,
    ),
    "one cue": ("00:01.000 --> 00:02.000\nBo Marsh: It leaks.", ["Bo Marsh|It leaks."], [], 0),
    "a list in an answer": (
        "问：好用吗\n答：两点\n一是：漏水\n二是：太重\n追问：还有吗\n答：没了",
        ["问|好用吗", "答|两点\n一是：漏水\n二是：太重", "追问|还有吗", "答|没了"],
        [],
        0,
    ),
    "words that are like notices": (
        "3/4/24, 9:00 - Ada: <Media omitted>\n3/4/24, 9:01 - Bo: <太贵了>\n"
        "3/4/24, 9:02 - Cy: 9.99 (too dear)\n"
        "3/4/24, 9:03 - Di: 我昨天加入了群聊\n3/4/24, 9:04 - Ed: I left the meeting",
        ["Bo|<太贵了>", "Cy|9.99 (too dear)", "Di|我昨天加入了群聊", "Ed|I left the meeting"],
        [],
        1,
    ),
    "numbered questions": (
        "Q1: Why?\nA1: It leaks.\nQ2: When?\nA2: Daily.",
        ["Q|Why?", "A|It leaks.", "Q|When?", "A|Daily."],
        [],
        0,
    ),
    "WhatsApp for Android": (
        "03/04/2024, 09:00 - Messages and calls are end-to-end encrypted.\n"
        "03/04/2024, 09:01 - +44 7700 900123: The lid leaks\nNote: the handle too\n"
        "03/04/2024, 09:02 - Bo: <Medien ausgeschlossen>\n03/04/2024, 09:02 - Bo added Cy\n"
        '03/04/2024, 09:02 - Bo changed the subject to "Kettles: help"\n'
        "03/04/2024, 09:03 - Bo: IMG-20240403-WA0001.jpg (file attached)\nSee the crack\n"
        "03/04/2024, 09:04 - Bo: Late too <This message was edited>\n"
        "03/04/2024, 09:05 - Cy: This message was deleted",
        ["+44 7700 900123|The lid leaks\nNote: the handle too", "Bo|See the crack", "Bo|Late too"],
        [],
        6,
    ),
    "WhatsApp for iOS": (
        "[04.03.24, 09:00:00] Kessel: \u200eNachrichten und Anrufe sind "
        "Ende-zu-Ende-verschlüsselt.\n"
        "[04.03.24, 09:01:00] Bo: Deckel undicht\n"
        "\u200e[04.03.24, 09:02:00] Cy: \u200eBild weggelassen",
        ["Bo|Deckel undicht"],
        [],
        2,
    ),
    "QQ": (
        f"消息记录（此消息记录为文本格式，不支持重新导入）\n\n{'=' * 64}\n消息对象:水壶群\n"
        f"{'=' * 64}\n\n"
        "2024-03-04 9:00:01 【管理员】小满(100200301)\n漏水\n\n"
        "2024-03-04 9:00:09 禾<he@mail.example>\n[图片]\n\n"
        "2024-03-04 9:01:00 系统消息(10000)\n阿木加入本群。\n\n"
        "2024-03-04 9:02:00 阿木(100200302)\n烫手\n----\n太重\n\n"
        f"{'=' * 64}\n消息对象:茶具群\n{'=' * 64}\n2024-03-01 8:00:00 小满(100200301)\n好看",
        ["小满(100200301)|漏水", "阿木(100200302)|烫手\n----\n太重", "小满(100200301)|好看"],
        [
            "消息记录（此消息记录为文本格式，不支持重新导入）",
            *["=" * 64, "消息对象:水壶群", "=" * 64],
            *["=" * 64, "消息对象:茶具群", "=" * 64],
        ],
        2,
    ),
    "旺旺": (
        "--------tb_he01--------\ntb_he01(2024-03-04 09:00:01):  在吗\n"
        "tb_he01(2024-03-04 09:00:05):  漏水\n"
        "山泉旗舰店:小满(2024-03-04 09:00:20):  亲，给您补发\n"
        "山泉旗舰店:小满(2024-03-04 09:00:25):  [图片]",
        ["tb_he01|在吗", "tb_he01|漏水", "山泉旗舰店:小满|亲，给您补发"],
        ["--------tb_he01--------"],
        1,
    ),
    "WebVTT": (
        "WEBVTT - call\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n1\n"
        "00:01.000 --> 00:02.000\n"
        "<v Bo>Mostly the <i>lid</i>\n&amp; the</v>\n\n"
        "NOTE checked\nby Ada\n\n2\n00:02.000 --> 00:03.000\n<v Bo>handle.\n\n"
        "00:03.000 --> 00:04.000\n[Music]\n\n00:04.000 --> 00:05.000\n"
        "<v Ada>How many?</v><v Cy>Two.</v>\n\n"
        "00:05.000 --> 00:06.000\n42\n\n00:06.000 --> 00:07.000\nin all.",
        ["Bo|Mostly the lid & the handle.", "Ada|How many?", "Cy|Two. 42 in all."],
        [],
        4,
    ),
    "SRT with no speakers": (
        "".join(
            f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{words}\n\n"
            for n, words in enumerate(
                [
                    "杯盖漏水",
                    "快递很慢，",
                    "客服不回",
                    "The lid",
                    "leaks.",
                    "- Why?\n- Age: it is old.",
                ],
                1,
            )
        ),
        ["|杯盖漏水", "|快递很慢，客服不回", "|The lid leaks.", "|Why?", "|Age: it is old."],
        [],
        0,
    ),
    "SRT with no punctuation": (
        "1\n00:00:01,000 --> 00:00:01,900\n杯盖漏水\n\n2\n00:00:02,000 --> 00:00:02,900\n"
        "问题是：快递很慢",
        ["|杯盖漏水", "|问题是：快递很慢"],
        [],
        0,
    ),
    "rolling captions": (
        "WEBVTT\n\n00:01.000 --> 00:02.000\nthe<00:01.500><c> lid</c>\n\n"
        "00:02.000 --> 00:03.000\nthe lid\n"
        "always<00:02.500><c> leaks</c>",
        ["|the lid always leaks"],
        [],
        1,
    ),
}

NO_CONVERSATIONS = [
    "标题：这个水壶值吗？\n正文：我用了一周，你们别买。\n标签：#水壶",
    "标题：值吗？\n正文：我觉得不值\n标题：你们漏水吗？\n正文：我的漏了",
    "标题：答疑\n正文：大家问得最多的\nQ：漏水吗？\nA：我的不漏\nQ：重吗？\nA：不重",
    "评论1：好用吗？\n评论2：我觉得好用\n评论3：你在哪买的？",
    "用户1：好用吗？\n用户2：我觉得好用\n用户3：你在哪买的？",
    "用户A：我觉得好用\n用户B：我的漏水",
    "小满：好用吗？\n阿木：我觉得好用\n周禾：你在哪买的？\nmomo：漏水\nmomo：太贵",
    "小满：好用吗？\n博主：我觉得好用\n阿木：多少钱？\n博主：我买的99\n周禾：重吗？\n博主：不重",
    "小满：好用吗？\n山间小鹿：我觉得好用\n爱喝茶：在哪买的？\n鱼丸：漏水\n小满：谢谢\n"
    "快乐星球：贵\n橘子汽水：蹲",
    "momo：好用吗？\n山间小鹿：我觉得好用\nmomo：你在哪买的？\n鱼丸：漏水\n小红薯：谢谢\n"
    "快乐星球：贵\n小红薯：蹲",
    "小满 2024-03-04 09:00\n好用吗？\n阿木 2024-03-04 09:05\n我觉得好用\n"
    "周禾 2024-03-04 09:07\n漏水",
    "小满\n好吗？\n2024-03-04 09:00 广东\n阿木\n好\n2024-03-04 09:05 上海\n周禾\n我的漏水\n"
    "2024-03-04 09:07 广东",
    "用户：小满\n评论：好用吗？\n用户：阿木\n评论：我觉得好用",
    "买家：我的漏水\n商家回复：给您补发\n买家：我觉得好\n商家回复：谢谢您",
    "Pros: I like it\nCons: Why so loud?\nPros: My tea is hot\nCons: It leaks",
    "Good: I like it\nBad: Why so loud?\nVerdict: I keep it\nGood: My tea is hot\n"
    "Bad: Who made this?\nVerdict: No",
    "吐槽：为什么这么贵？\n期望：我想要便宜点\n吐槽：怎么又漏了？\n期望：我想换货",
    "小米：我觉得轻\n华为：我觉得重\n小米：便宜\n华为：贵",
    "2024-03-04 09:00:01 INFO: can you hear me?\n2024-03-04 09:00:02 ERROR: no\n"
    "2024-03-04 09:00:03 INFO: retry",
    "[2024-03-04 09:00:01] worker: job done\n[2024-03-04 09:00:02] db: GET /a?b=1\n"
    "[2024-03-04 09:00:03] worker: idle",
    "Mar 4 09:00:01 box sshd[12]: opened\nMar 4 09:00:02 box cron[9]: ran\n"
    "Mar 4 09:00:03 box sshd[12]: closed",
    "09:00 Welcome\nCoffee\n09:30 Break\nTea\n10:00 Break\nMore tea",
    "周一 09:00\n我去了门店\n周二 10:00\n我退了货\n周一 11:00\n我又去了",
    "# XHS-001_1\n摘要：值吗？\n我觉得不值\n# XHS-002_2\n摘要：漏吗？\n我的漏了",
    "我用了三个月，说说感受。" * 20 + "\nQ：漏水吗？\nA：不漏",
    "How to write subtitles\n" * 9 + "00:00:01,000 --> 00:00:02,000\nLike this.",
    "Net::Ftp is what you want?\nIO::File is mine\nNet::Pop works for you\nIO::Dir too",
    "Just one line",
]


def conversation_of(text):
    return as_conversation(next(read_text(text)))


def written(layout, speech):
    return [layout.format(name=name, words=words, m=m) for m, (name, words) in enumerate(speech, 1)]


@pytest.mark.parametrize("speech", [ENGLISH, CHINESE], ids=["en", "zh"])
@pytest.mark.parametrize(("layout", "when", "date"), LAYOUTS)
def test_each_layout_gives_the_same_turns(layout, when, date, speech):
    document = next(read_text("\n".join(written(layout, speech))))
    conversation = as_conversation(document)
    assert [(turn.speaker, turn.text) for turn in conversation.turns] == speech
    assert (conversation.turns[1].time, conversation.turns[1].date) == (when, date)
    assert [text for turn in conversation.turns for text in turn.paragraphs] == [
        p.text for p in document.paragraphs
    ]
    assert (conversation.context, conversation.notices) == ([], 0)


@pytest.mark.parametrize(("text", "turns", "context", "notices"), CASES.values(), ids=CASES)
def test_words_context_and_notices_are_told_apart(text, turns, context, notices):
    conversation = conversation_of(text)
    assert [f"{turn.speaker}|{turn.text}" for turn in conversation.turns] == turns
    assert [paragraph.text for paragraph in conversation.context] == context
    assert conversation.notices == notices


@pytest.mark.parametrize("text", NO_CONVERSATIONS)
def test_other_documents_are_no_conversation(text):
    assert conversation_of(text) is None


def test_a_word_paragraph_may_hold_the_head_and_the_words():
    texts = [
        "Ada Quill started transcription",
        *written("\n{name}   0:0{m}\n{words}", ENGLISH),
        "Bo stopped transcription",
    ]
    conversation = as_conversation(
        Document([Paragraph(n, text.strip()) for n, text in enumerate(texts, 1)])
    )
    assert [(turn.speaker, turn.text) for turn in conversation.turns] == ENGLISH
    assert [turn.number for turn in conversation.turns] == [2, 3, 4]
    assert conversation.turns[0].paragraphs == ("Ada Quill   0:01\nWhy did you stop?",)


def test_a_long_speech_is_cut_at_a_sentence_so_that_its_time_is_of_use():
    cues = [
        f"{n // 60}:{n % 60:02}.000 --> 59:00.000\n<v Bo>The lid leaks in my bag.\n"
        for n in range(100)
    ]
    turns = conversation_of("\n".join(cues)).turns
    assert [(turn.speaker, turn.time) for turn in turns] == [("Bo", "0:00"), ("Bo", "1:03")]
    assert sum(turn.text.count("leaks") for turn in turns) == 100


@pytest.mark.parametrize(
    "piece",
    ["a", "1:", "0:00 ", "<v ", "[", "-", "*", " \u200e", "[图片]", "Bo: hi\n", "Bo 0:01\nhi\n"],
)
@pytest.mark.parametrize(
    "start", ["Q: Why?\nA: ", "00:01.000 --> 00:02.000\n", "3/4/24, 9:00 - Bo: hi\n" * 2]
)
def test_time_is_linear(start, piece):
    began = time.process_time()
    conversation_of(start + piece * 30_000 + "x")
    assert time.process_time() - began < 5


@pytest.mark.skipif(not (SHARED / "samples").is_dir(), reason="needs the shared samples")
def test_no_sample_document_is_a_conversation():
    documents = []
    for path in (SHARED / "samples").rglob("*.*"):
        try:
            if type_of(path.name) in ("text", "document"):
                documents += [
                    (path.name, part) for part in read(str(path)) if isinstance(part, Document)
                ]
        except VocError:
            continue
    assert len(documents) > 20
    assert [name for name, document in documents if as_conversation(document)] == []
