"""What there is to read of a unit, and how much of it has been read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.store.task_rows import Read, Unit
    from voc_hooks.task.active import ActiveTask

PAGE = "//page "  # No path can start like this.


def page_item(number: int) -> str:
    """The name under which a page's reading is noted, as a file's is under its path."""
    return f"{PAGE}{number}"


class Coverage:
    """A unit's own text files can be read as they are or through its pack, and either counts."""

    def __init__(self, task: ActiveTask, unit: Unit) -> None:
        self._task = task
        self._reads = task.store.reads(unit.id)
        # An extract has no files of its own, so its pages are the only way to read it.
        self._needs_pack = unit.needs_pack or bool(unit.focus) or bool(unit.kind)
        self._texts: list[str] = []
        self.images: list[str] = []
        if not unit.focus:  # Of a unit with a focus, only the pages are left to read.
            self._texts = task.store.paths_of(unit.id, "text")
            self.images = task.store.paths_of(unit.id, "image")
        is_read_by_pack = any(item.startswith(PAGE) for item in self._reads)

        self.pages: dict[int, Read | None] = {}
        if is_read_by_pack or self._needs_pack:
            for number in range(1, unit.pages + 1):
                self.pages[number] = self._reads.get(page_item(number))

        self.files: dict[str, Read | None] = {}
        for path in self._texts:
            if not is_read_by_pack or path in self._reads:
                self.files[path] = self._reads.get(path)
        for path in self.images:
            self.files[path] = self._reads.get(path)

    def unread(self) -> Json:
        """The pages, images and text files that no context has read in full.

        The same words may be read as pages or as files, so only the way that was taken is named.
        """
        whole = {item for item, read in self._reads.items() if read.whole}
        unread_pages = [number for number in self.pages if page_item(number) not in whole]
        unread_images = [path for path in self.images if path not in whole]
        unread_texts = [path for path in self._texts if path not in whole]
        is_read_through_pack = bool(self.pages)
        files_gave_all_words = not unread_texts and not self._needs_pack
        unread: Json = {}
        if unread_pages and not files_gave_all_words:
            unread["pages"] = page_spans(unread_pages)
        if unread_images:
            unread["images"] = [self._task.raw_path(path) for path in unread_images]
        if unread_texts and not is_read_through_pack:
            unread["files"] = [self._task.raw_path(path) for path in unread_texts]
        return unread


def page_spans(numbers: list[int]) -> str:
    """Write rising numbers as `1-3,5`. The module `spans` would cost a hook the import of `re`."""
    chosen = set(numbers)
    parts = []
    for first in numbers:
        if first - 1 in chosen:
            continue
        last = first
        while last + 1 in chosen:
            last += 1
        parts.append(str(first) if first == last else f"{first}-{last}")
    return ",".join(parts)
