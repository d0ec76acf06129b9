import pytest

from tests.readers.files import cells, parts
from voc_hooks.errors import VocError
from voc_hooks.material.readers import read
from voc_hooks.material.readers.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_half_a_character_spoils_only_its_cell_where_the_encoding_is_named(write, encoding):
    good = "很好吃，下次还来,1\n".encode(encoding) * 3
    data = "评论,点赞\n".encode(encoding) + "有点贵".encode(encoding)[:-1] + b",2\n" + good
    for table in read(str(write("a.csv", data)), encoding=encoding):
        rows = [table.header, *(row for _, row in table.rows)]
    assert rows[:3] == [["评论", "点赞"], ["有点\ufffd", "2"], ["很好吃，下次还来", "1"]]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp950", "編號,評論\r\n1,燒水很快，放在廚房裡也挺好看的\r\n"),
        ("cp932", "番号,コメント\r\n1,蓋から水が漏れます①\r\n"),
        ("cp949", "번호,후기\r\n1,배송이 너무 늦어요\r\n"),
        ("gb18030", "id,text\r\n1,太贵\r\n"),
        ("gb18030", "編號,評論\r\n1,燒水很快，放在廚房裡也挺好看的\r\n"),
        ("gbk", "# 给客户\n"),
        ("utf-8", "好"),
    ],
)
def test_short_texts(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_half_a_character_spoils_only_its_cell(write, encoding):
    good = "很好吃，下次还来,1\n".encode(encoding) * 3000
    data = "评论,点赞\n".encode(encoding) + good + "有点贵".encode(encoding)[:-1] + b",2\n"
    assert cells(*parts(write("a.csv", data)))[-2:] == [
        ["很好吃，下次还来", "1"],
        ["有点\ufffd", "2"],
    ]


@pytest.mark.parametrize(
    "data",
    [
        "有点贵".encode("gb18030")[:-1] + ",2\n很好吃，下次还来,1\n".encode("gb18030") * 30,
        "Отличный товар, спасибо большое\n".encode("cp1251") * 9,
        "评论,点赞\n有点贵".encode()[:-1] + b",2\n" + "很好吃，下次还来,1\n".encode() * 3,
    ],
    ids=["half a character", "cp1251", "a few torn rows of UTF-8"],
)
def test_a_file_that_would_come_out_garbled_is_refused_with_the_cause(write, data):
    with pytest.raises(VocError, match=r"unreadable\.encoding"):
        parts(write("a.csv", data))
