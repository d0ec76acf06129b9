"""Cells and documents give the words that a person sees, and no others."""

import pytest

from tests.readers.files import cause, parts, pdf, texts, word_file, word_run
from voc_hooks.material.readers.cells import clean_row, text_of
from voc_hooks.material.readers.parts import Omission


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("<p>The lid doesn&#39;t close &amp; it drips.</p>", "The lid doesn't close & it drips."),
        ("Boils fast.<br />Too loud.<BR>", "Boils fast.\nToo loud."),
        ("<ul><li>cheap</li><li>fast</li></ul>", "cheap\nfast"),
        ("<b>I <3 it</b>, as x<y at AT&T <sigh>", "I <3 it, as x<y at AT&T <sigh>"),
        ('<a href="https://a.example/?a=1" nofollow>so</a>\ngood', "so\ngood"),
        ('好<span class="icon"><img alt=[泪] src="a.png"></span>吃', "好[泪]吃"),
        ('<img alt="photo 1" src="a.png">', ""),
        ("<style>p {}</style><!-- x --><p>Fine<o:p></o:p></p>", "Fine"),
        ("very&nbsp;good&hellip; it&amp;#39;s &#55357;&#56832;", "very good… it's 😀"),
        ("use &lt;b&gt;bold&lt;/b&gt;", "use <b>bold</b>"),
        (r"好吃\n再来\r\nok\n", "好吃\n再来\nok"),
        (r"Fast.\n\nbut loud\nand dear", "Fast.\n\nbut loud\nand dear"),
    ],
)
def test_markup_is_no_ones_words(cell, words):
    assert clean_row(["a", cell]) == ["a", words]
    assert text_of(cell) == words


@pytest.mark.parametrize(
    "cell",
    [
        *("a <3 b", "x<y", "AT&T", "a<b and c>d", "R&D; Q&A;", ">_<", "<Media omitted>", "<b>"),
        *("https://a.example/?a=1&copy=2&reg=3", "<ann@a.example>", "price<value=bad>ok"),
        *(r"C:\new\notes", r"yes\no", r'[{"text": "a\nb <br>"}]', "<msg><img a='1'/></msg>"),
    ],
)
def test_what_only_looks_like_markup_stays(cell):
    assert clean_row([cell]) == [cell]


@pytest.mark.parametrize(
    ("value", "digits"),
    [(7.41234567890123e18, "7412345678901230000"), (1.10101199003071e17, "110101199003071000")],
)
def test_a_rounded_id_gains_no_digits(value, digits):
    assert text_of(value) == digits


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


CODE = "<w:r><w:instrText>IF 1 = 1</w:instrText></w:r>"
PROMPT = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("runs", "words"),
    [
        ("<w:r><w:t>3</w:t><w:noBreakHyphen/><w:t>5 days</w:t></w:r>", "3-5 days"),
        ("<w:r><w:t>too</w:t><w:cr/><w:t>loud</w:t><w:ptab/><w:t>!</w:t></w:r>", "too\nloud\t!"),
        ("<w:r><w:t>ket</w:t><w:softHyphen/><w:t>tle han\xaddle</w:t></w:r>", "kettle handle"),
        (f"<w:moveFrom>{word_run('a')}</w:moveFrom><w:moveTo>{word_run('a')}</w:moveTo>", "a"),
        (f"<w:del><w:r><w:br/><w:t>not</w:t></w:r></w:del><w:ins>{word_run('ok')}</w:ins>", "ok"),
        (word_run("Why:") + PROMPT.format("<w:showingPlcHdr/>", word_run("Click here")), "Why:"),
        (word_run("Why:") + PROMPT.format("", word_run("cheap")), "Why:cheap"),
        (word_run("ok") + "<w:r><w:rPr><w:vanish/></w:rPr><w:t>probe</w:t></w:r>", "ok"),
        ('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>shown</w:t></w:r>', "shown"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F04A"/></w:r>', "☺"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/><w:t>满意</w:t></w:r>', "☑满意"),
        ('<w:r><w:t>90</w:t><w:sym w:font="Symbol" w:char="F0B0"/></w:r>', "90°"),
        ('<w:r><w:sym w:font="Arial" w:char="2265"/></w:r>', "≥"),
        ('<w:r><w:sym w:font="Webdings" w:char="F061"/></w:r>', "\ufffd"),
        (
            f"<w:r><w:ruby><w:rt>{word_run('hǎo')}</w:rt>"
            f"<w:rubyBase>{word_run('好')}</w:rubyBase></w:ruby></w:r>",
            "好",
        ),
        (
            f"{field('begin')}{CODE}{field('begin')}{CODE}{field('separate')}{word_run('inner')}"
            f"{field('end')}{field('separate')}{word_run('result')}{field('end')}{word_run('!')}",
            "result!",
        ),
        (
            f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{word_run('far ')}</w:p><w:p>{word_run('off')}",
            "far off",
        ),
    ],
)
def test_word_gives_what_it_shows(write, runs, words):
    assert texts(*parts(write("a.docx", word_file(f"<w:p>{runs}</w:p>")))) == [words]


PAGE = "<h1>Ann</h1><p>Too dear</p>"
SAVED_PAGE = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>To=\no</p>"


def with_chunk(name, content):
    body = f'<w:p>{word_run("A")}</w:p><w:altChunk r:id="chunk"/><w:p>{word_run("Z")}</w:p>'
    return word_file(body, chunk=(name, content))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("c.html", PAGE, [(1, "Ann"), "Too dear"]),
        ("c.mht", SAVED_PAGE, ["Too"]),
        ("c.txt", "太贵了\n不买", ["太贵了", "不买"]),
        ("c.docx", word_file(f"<w:p>{word_run('Inner')}</w:p>"), ["Inner"]),
    ],
    ids=["html", "mht", "txt", "docx"],
)
def test_a_file_embedded_in_word_is_read_in_its_place(write, name, content, expected):
    assert texts(*parts(write("a.docx", with_chunk(name, content)))) == ["A", *expected, "Z"]


@pytest.mark.parametrize("content", [r"{\rtf1 Too dear}", b"PK\3\4 cut short"])
def test_an_embedded_file_that_cannot_be_read_is_named(write, content):
    document, omission = parts(write("a.docx", with_chunk("c.bin", content)))
    assert texts(document) == ["A", "Z"]
    assert omission == Omission("embedded_files", "c.bin")


def printed(*lines):
    return [(30, 370 - 12 * index, line) for index, line in enumerate(lines)]


def test_a_bad_page_costs_only_itself(write):
    data = pdf(printed("One"), printed("Two"), printed("Three")).replace(b" 8 0 R ", b" 99 0 R ")
    document, omission = parts(write("a.pdf", data))
    assert texts(document) == ["One", "Three"]
    assert omission == Omission("bad_pages", "2")
    assert cause(write("b.pdf", pdf(printed("One")).replace(b"[6 0 R]", b"[99 0 R]"))) == "damaged"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["It is very user-", "friendly."], "It is very user-friendly."),
        (["Delivery is delivery, but de-", "livery is slow."], "but delivery is slow."),
        (["a kettle ket-", "tle ket-", "tle disap-", "points"], "kettle disappoints"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(write, lines, words):
    (document,) = parts(write("a.pdf", pdf(printed(*lines))))
    assert " ".join(texts(document)).endswith(words)


def test_what_was_typed_on_a_pdf_is_read(write):
    marked = "/QuadPoints[0 0 9 0 0 9 9 9]"
    annotations = [
        "/Subtype/Text/Rect[9 100 20 120]/Contents(Too loud)",
        "/Subtype/Popup/Rect[9 100 20 120]/Contents(Too loud)",
        "/Subtype/FreeText/Rect[9 300 90 320]/Contents(It leaks)",
        "/Subtype/FreeText/F 2/Rect[9 9 20 20]/Contents(Hidden)",
        f"/Subtype/Highlight{marked}/Rect[9 9 20 20]/Contents(Your view)",
        f"/Subtype/Highlight{marked}/Rect[9 9 20 20]/Contents(Not asked)",
    ]
    listed = "".join(f"<</Type/Annot{each}>>" for each in annotations)
    data = pdf(printed("Your view:")).replace(b"/MediaBox", f"/Annots[{listed}]/MediaBox".encode())
    assert texts(*parts(write("a.pdf", data))) == [
        *("Your view:", "It leaks", "Too loud", "Not asked")
    ]
