import pytest

from tests.readers.files import parts, pdf, texts


def form(printed, *fields):
    numbers = " ".join(f"{50 + index} 0 R" for index in range(len(fields)))
    widgets = "".join(
        f"{number} 0 obj\n<</Type/Annot/Subtype/Widget{field}>>\nendobj\n"
        for number, field in enumerate(fields, 50)
    )
    data = pdf(printed).decode().replace("/Catalog", f"/Catalog/AcroForm<</Fields[{numbers}]>>")
    return data.replace("/MediaBox", f"/Annots[{numbers}]/MediaBox").replace(
        "trailer", widgets + "trailer"
    )


BELOW, BESIDE = "/Rect[30 260 200 290]", "/Rect[90 295 200 312]"
TICK = BELOW + "/FT/Btn/T(Again)/AP<</N<</Yes 3 0 R>>>>"


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (BELOW + "/FT/Tx/T(Text1)/V(Too slow)", ["Why not?: Too slow"]),
        (BESIDE + "/FT/Tx/T(Text1)/V(Too\\rslow)", ["Why not?: Too\nslow"]),
        (BELOW + "/FT/Tx/T(Text1)/TU(Reason:)/V<FEFF592A8D35>", ["Reason: 太贵"]),
        ("/Rect[30 20 200 40]/FT/Ch/Ff 131072/T(City)/V(Oslo)", ["City: Oslo"]),
        (TICK + "/V/Yes/AS/Yes", ["Again: Yes"]),
        (TICK + "/V/Off/AS/Off", []),
        (BELOW + "/FT/Tx/T(Text1)", []),
        (BELOW + "/FT/Tx/Ff 8192/T(Password)/V(secret)", []),
    ],
)
def test_answers_have_their_labels(write, field, expected):
    assert texts(*parts(write("a.pdf", form([(30, 300, "Why not?")], field)))) == [
        "Why not?",
        *expected,
    ]
