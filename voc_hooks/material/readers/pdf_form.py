"""The answers in a filled PDF form, which are no part of a page's text."""

import ctypes
from collections.abc import Callable, Iterator

import pypdfium2
from pypdfium2 import raw

from voc_hooks.material.readers.pdf_layout import PrintedLine

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_WRITTEN = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_PASSWORD = 1 << 13
_LABEL_DISTANCE = 3  # In line heights, above the field.


def answers_of(
    pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, lines: list[PrintedLine]
) -> list[str]:
    """Each as `label: answer`, from the top of the page. `lines` are those printed on it."""
    if not pdf.formenv:
        return []
    found: list[tuple[float, float, str]] = []
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        widget = raw.FPDFPage_GetAnnot(page.raw, index)
        try:
            found += _answer(pdf.formenv.raw, widget, lines)
        finally:
            raw.FPDFPage_CloseAnnot(widget)
    return [text for _, _, text in sorted(found)]


def _answer(
    form: object, widget: object, lines: list[PrintedLine]
) -> Iterator[tuple[float, float, str]]:
    def string(getter: Callable[..., int]) -> str:
        size = getter(form, widget, None, 0)
        buffer = ctypes.create_string_buffer(size)
        getter(form, widget, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
        return "\n".join(buffer.raw[:-2].decode("utf-16-le", "replace").splitlines()).strip()

    kind, box = raw.FPDFAnnot_GetFormFieldType(form, widget), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, box)
    if raw.FPDFAnnot_GetFlags(widget) & raw.FPDF_ANNOT_FLAG_HIDDEN:
        return
    if kind in _TICKED and raw.FPDFAnnot_IsChecked(form, widget):
        answer, printed = string(raw.FPDFAnnot_GetFormFieldExportValue), ""
    elif kind in _WRITTEN and not raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
        answer, printed = string(raw.FPDFAnnot_GetFormFieldValue), _printed_label(box, lines)
    else:
        return
    label = (
        string(raw.FPDFAnnot_GetFormFieldAlternateName)
        or printed
        or string(raw.FPDFAnnot_GetFormFieldName)
    )
    if answer:
        yield -box.top, box.left, f"{label.rstrip(':：_ ')}: {answer}" if label else answer


def _printed_label(box: raw.FS_RECTF, lines: list[PrintedLine]) -> str:
    """The nearest line to its left, or else the one just above it."""
    lines = [line for line in lines if line.left < box.right and line.height > 0]
    level = [line for line in lines if box.bottom < line.last_bottom + line.height / 2 < box.top]
    if any(line.is_table_row for line in level):  # It holds the labels of several fields.
        return ""
    if beside := [line for line in level if line.left < box.left]:
        return max(beside, key=lambda line: (line.right, line.last_bottom)).text
    above = [
        line
        for line in lines
        if -0.5 < (line.last_bottom - box.top) / line.height < _LABEL_DISTANCE
    ]
    nearest = min(
        (line for line in above if line.right > box.left),
        key=lambda line: line.last_bottom,
        default=None,
    )
    return nearest.text if nearest and not nearest.is_table_row else ""
