import io

import PIL.Image

from tests.readers.files import links, parts, pdf, picture, texts, zipped
from voc_hooks.material.readers.parts import Paragraph, Picture
from voc_hooks.material.readers.pdf_layout import PrintedLine, paragraphs_of

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def test_text(write):
    text = (
        "## 访谈 ##\r\n\r\n  好吃 \r\n#探店[话题]#\r\n\r\n小结\r\n===\r\n```\r\n# 注释\r\n```\r\n"
    )
    (document,) = parts(write("笔记", text.encode("gb18030")))
    assert texts(document) == [
        (2, "访谈"),
        "好吃",
        "#探店[话题]#",
        (1, "小结"),
        "```",
        "# 注释",
        "```",
    ]
    assert [each.number for each in document.paragraphs] == [1, 3, 4, 6, 8, 9, 10]


def test_a_web_page(write):
    page = (
        "<html><head><title>站名</title><style>p {}</style></head><body><h2>探<b>店</b>"
        "</h2><script>let a</script>"
        '<div style="display: none"><div>登录</div>注册</div><p>好吃 &amp;\n 便宜<br>再来'
        "<table><tr><td>甲</td><td>乙</td></tr></table>"
    )
    assert texts(*parts(write("a.html", page))) == [(2, "探店"), "好吃 & 便宜", "再来", "甲 | 乙"]


def paragraph(text, more="", properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r><w:r>{more}</w:r></w:p>"


def row(first, second, merge):
    return (
        f"<w:tr><w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(first)}</w:tc>"
        f"<w:tc>{paragraph(second)}</w:tc></w:tr>"
    )


def test_word(write):
    box = f"<w:txbxContent>{paragraph('文本框')}</w:txbxContent>"
    both = (
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f"</mc:AlternateContent>"
    )
    body = [
        paragraph("第一篇", properties='<w:pStyle w:val="3"/>'),
        paragraph("好吃", '<w:footnoteReference w:id="2"/><w:commentReference w:id="2"/>'),
        paragraph("", '<w:drawing><a:blip r:embed="i"/></w:drawing>'),
        "<w:tbl>"
        + row("甲", "贵", '<w:vMerge w:val="restart"/>')
        + row("", "慢", "<w:vMerge/>")
        + "</w:tbl>",
        paragraph("", both),
        '<w:p><w:hyperlink r:id="h"><w:r><w:t>原文</w:t></w:r></w:hyperlink></w:p>',
    ]
    style = '<w:style w:styleId="3"><w:name w:val="heading 2"/></w:style>'
    members = {
        "_rels/.rels": links(d=("officeDocument", "word/document.xml")),
        "word/_rels/document.xml.rels": links(
            i=("image", "media/x.png"),
            f=("footnotes", "footnotes.xml"),
            c=("comments", "comments.xml"),
            h=("hyperlink", "https://notes.example/1"),
        ),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body>"
        f"</w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{style}</w:styles>",
        "word/media/x.png": picture(),
    }
    for kind, text in (("footnote", "脚注"), ("comment", "批注")):
        members[f"word/{kind}s.xml"] = (
            f'<w:{kind}s {NAMESPACES}><w:{kind} w:id="2">{paragraph(text)}</w:{kind}></w:{kind}s>'
        )
    document, found = parts(write("a.docx", zipped(members)))
    assert texts(document) == [
        *((2, "第一篇"), "好吃", "脚注", "批注"),
        *("甲 | 贵", "甲 | 慢", "文本框", "原文 (https://notes.example/1)"),
    ]
    assert found == Picture("x.png", picture(), number=4)


def test_pdf(write):
    lines = [
        "Interview",
        "The queue was long and nobody came to us",
        "for an hour.",
        "Too salty",
        "Too dear",
    ]
    page = [(30, 370 - 12 * index, line) for index, line in enumerate(lines)]
    table = [(x, y, text) for y in (310, 298) for x, text in ((30, "Shop"), (240, "Score"))]
    document, scan = parts(write("a.pdf", pdf(page + table, [], bookmark="Interview")))
    assert texts(document) == [
        (1, "Interview"),
        " ".join(lines[1:3]),
        *lines[3:],
        "Shop Score",
        "Shop Score",
    ]
    assert document.paragraphs[2] == Paragraph(3, "Too salty")
    assert (scan.name, scan.number, PIL.Image.open(io.BytesIO(scan.data)).size) == (
        "page-2.jpg",
        6,
        (1500, 2000),
    )


def test_wrapped_chinese_is_joined_without_a_space():
    printed = ["好" * 24, "吃。", "贵" * 23 + "。", "受访者：还行"]
    lines = [
        PrintedLine(text, 30, 30 + 10 * len(text), -14 * at, -14 * at, 10, False)
        for at, text in enumerate(printed)
    ]
    assert [text for text, _ in paragraphs_of(lines, 300, {})] == ["好" * 24 + "吃。", *printed[2:]]
