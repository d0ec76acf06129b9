"""Write paragraphs as XML, which is many times quicker than python-docx's objects."""

from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

from voc_hooks.report.render.office.package import xml_safe
from voc_hooks.report.render.word.styles import Style, StyleSheet


@dataclass(frozen=True)
class Styled:
    """Words in a character style."""

    text: str
    style: Style


@dataclass(frozen=True)
class Computed:
    """A field that Word keeps up to date, such as a page's number."""

    instruction: str
    text: str  # What it shows until then.


Words = str | Styled | Computed


class Paragraphs:
    def __init__(self, styles: StyleSheet, language: str) -> None:
        self.styles = styles
        # Without the hint, Word sets Chinese quotation marks and dashes in the Latin font.
        self._font_hint = '<w:rFonts w:hint="eastAsia"/>' if language == "zh" else ""

    def write(
        self, style: Style, *words: Words, keeps_with_next: bool = False, align: str = ""
    ) -> str:
        settings = ""
        if keeps_with_next:
            settings += "<w:keepNext/>"
        if align:
            settings += f'<w:jc w:val="{align}"/>'
        return self.around(style, self.runs(*words), settings)

    def runs(self, *words: Words) -> str:
        return "".join(map(self._run, words))

    def around(self, style: Style, runs: str, settings: str) -> str:
        """Make a paragraph of runs and of settings that are XML already."""
        name = f"<w:pStyle w:val={quoteattr(self.styles.id_of(style))}/>"
        return f"<w:p><w:pPr>{name}{settings}</w:pPr>{runs}</w:p>"

    def _run(self, words: Words) -> str:
        if isinstance(words, Computed):
            shown = self._text(words.text)
            return f'<w:fldSimple w:instr=" {words.instruction} ">{shown}</w:fldSimple>'
        if isinstance(words, Styled):
            style = quoteattr(self.styles.id_of(words.style))
            return self._text(words.text, f"<w:rStyle w:val={style}/>")
        return self._text(words)

    def _text(self, text: str, style: str = "") -> str:
        if not text:
            return ""
        lines = escape(xml_safe(text)).split("\n")
        content = "<w:br/>".join(f'<w:t xml:space="preserve">{line}</w:t>' for line in lines)
        return f"<w:r><w:rPr>{style}{self._font_hint}</w:rPr>{content}</w:r>"
