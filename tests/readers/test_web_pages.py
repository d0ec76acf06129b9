import pytest

from tests.readers.files import cause, cells, parts, texts

HEAD = "<tr><th>comment</th><th>likes</th></tr>"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("<p>good cream</p>\n<p>bad box</p>", "good cream\nbad box"),
        ("one<br><br>t<b>w</b>o<!-- note -->!", "one\n\ntwo!"),
        ("leaks<script>track(7)</script><style>p {}</style> badly", "leaks badly"),
        ("leaks<table><tr><td>lid<td>base</table>too", "leaks\nlid | base\ntoo"),
        ("a &lt; b &amp; c < d &#128512;", "a < b & c < d 😀"),
        ("<font>never closed", "never closed"),
        ("很好吃\0 and \x0b fine", "很好吃 and \x0b fine"),
    ],
)
def test_cells(write, written, value):
    page = f"<table>{HEAD}<tr><td>{written}</td><td>1</td></tr><tr><td>fine<td>2</table>"
    assert cells(*parts(write("a.xls", page))) == [
        ["comment", "likes"],
        [value, "1"],
        ["fine", "2"],
    ]


def test_spans(write):
    page = (
        f"<table>{HEAD}<tr><td rowspan=99999999>good<td>1<tr><td>2<tr>"
        f"<td colspan=99999999>3</table>"
    )
    assert cells(*parts(write("a.xls", page)))[1:] == [["good", "1"], ["good", "2"], ["good", "3"]]


def test_a_table_inside_one_that_lays_out_the_page(write):
    page = f"<table><tr><td><table>{HEAD}<tr><td>good<td>1</table></td></tr></table>"
    assert cells(*parts(write("a.xls", page))) == [["comment", "likes"], ["good", "1"]]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            '<?xml version="1.0" encoding="gbk"?><html><meta charset="gbk"><p>好吃'.encode("gbk"),
            ["好吃"],
        ),
        (
            "<html><body>one<p>two</p></body></html><html><body><p>three</p></body></html>",
            ["one", "two", "three"],
        ),
        (
            "<ul><li hidden>no<li>yes</ul><pre>a\nb</pre><h1>c<br>d</h1>",
            ["yes", "a", "b", (1, "c"), (1, "d")],
        ),
        ("one</br>two", ["one", "two"]),
        pytest.param("<div><font>x" * 400, ["x"] * 400, id="unclosed"),
    ],
)
def test_pages(write, page, expected):
    assert texts(*parts(write("a.html", page))) == expected


def test_a_page_is_never_cut_short_in_silence(write):
    assert cause(write("a.html", "<div>x" * 5000)) == "damaged"
    assert cause(write("b.html", "<!-- nothing -->")) == "empty"
