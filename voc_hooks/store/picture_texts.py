"""The text that OCR has read in the material's pictures, by each picture's digest."""

from voc_hooks.store.database import Part


class PictureTexts(Part):
    def in_packs(self) -> dict[str, str]:
        """The texts that OCR was asked to add to the packs."""
        return dict(self._rows("SELECT digest, text FROM recognised WHERE is_in_pack"))

    def of(self, digest: str) -> str | None:
        text: str | None = self._value("SELECT text FROM recognised WHERE digest = ?", digest)
        return text

    def add(self, digest: str, text: str, *, is_in_pack: bool) -> None:
        self._run("REPLACE INTO recognised VALUES (?, ?, ?)", digest, text, is_in_pack)
