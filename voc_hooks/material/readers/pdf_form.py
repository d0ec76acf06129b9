"""The answers in a filled PDF form, and typed annotations. Neither is in a page's text."""

import ctypes
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from voc_hooks.material.readers.pdf_layout import PrintedLine

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_WRITTEN = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
# A pop-up repeats the text of another annotation, and these others only describe themselves.
_NO_REMARKS = (raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET)
_PASSWORD = 1 << 13
_LABEL_DISTANCE = 3  # In line heights, above the field.


class _FilledField(NamedTuple):
    """A form's field with its answer, or an annotation. These sort from the top left."""

    depth: float
    left: float
    text: str


def answers_of(
    pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, lines: list[PrintedLine]
) -> list[str]:
    """The page's answers from the top, each as `label: answer`. `lines` are those printed on it."""
    if not pdf.formenv:
        return []
    fields = []
    for widget in _shown_annotations(page):
        field = _filled_field(pdf.formenv.raw, widget, lines)
        if field:
            fields.append(field)
    return [field.text for field in sorted(fields)]


def remarks_on(page: pypdfium2.PdfPage, lines: list[PrintedLine]) -> list[str]:
    """What people have typed on the page, from the top: text boxes, notes and comments."""
    remarks = []
    for annotation in _shown_annotations(page):
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        if not text or kind in _NO_REMARKS:
            continue
        # Some programs fill the comment of a highlight with the words that it marks.
        if raw.FPDFAnnot_HasAttachmentPoints(annotation) and _is_printed(text, lines):
            continue
        box = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        remarks.append(_FilledField(depth=-box.top, left=box.left, text=text))
    return [remark.text for remark in sorted(remarks)]


def _is_printed(text: str, lines: list[PrintedLine]) -> bool:
    printed = "".join(line.text for line in lines)
    return "".join(text.split()) in "".join(printed.split())


def _shown_annotations(page: pypdfium2.PdfPage) -> Iterator[object]:
    """Each annotation that is not hidden. It is open only until the next is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        try:
            if not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _filled_field(form: object, widget: object, lines: list[PrintedLine]) -> _FilledField | None:
    """The widget's label and answer, or None if it is empty or a password."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, box)
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    label = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    answer = ""
    if kind in _TICKED and raw.FPDFAnnot_IsChecked(form, widget):
        answer = _string(raw.FPDFAnnot_GetFormFieldExportValue, form, widget)
    elif kind in _WRITTEN and not raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
        answer = _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
        label = label or _printed_label(box, lines)
    if not answer:
        return None
    label = label or _string(raw.FPDFAnnot_GetFormFieldName, form, widget)
    if label:
        answer = f"{label.rstrip(':：_ ')}: {answer}"
    return _FilledField(depth=-box.top, left=box.left, text=answer)


def _string(getter: Callable[..., int], *subject: object) -> str:
    """Call one of pdfium's getters of text: once for the size, and once to fill a buffer."""
    size = getter(*subject, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*subject, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    text = buffer.raw[:-2].decode("utf-16-le", "replace")
    return "\n".join(text.splitlines()).strip()


def _printed_label(box: raw.FS_RECTF, lines: list[PrintedLine]) -> str:
    """The text of the nearest line to a field's left, or else of the one just above it."""
    lines = [line for line in lines if line.left < box.right and line.height > 0]
    level = [line for line in lines if box.bottom < line.last_bottom + line.height / 2 < box.top]
    if any(line.is_table_row for line in level):  # It holds the labels of several fields.
        return ""
    beside = [line for line in level if line.left < box.left]
    if beside:
        return max(beside, key=lambda line: (line.right, line.last_bottom)).text
    above = [line for line in lines if _is_just_above(line, box)]
    if not above:
        return ""
    nearest = min(above, key=lambda line: line.last_bottom)
    return "" if nearest.is_table_row else nearest.text


def _is_just_above(line: PrintedLine, box: raw.FS_RECTF) -> bool:
    distance = (line.last_bottom - box.top) / line.height
    return bool(line.right > box.left and -0.5 < distance < _LABEL_DISTANCE)
