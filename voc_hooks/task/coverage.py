"""What there is to read of a unit, and how much of it has been read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.store.task_rows import Read, Unit
    from voc_hooks.task.active import ActiveTask

PAGE = "//page "  # No path can start like this.


def page_item(number: int) -> str:
    return f"{PAGE}{number}"


class Coverage:
    """A unit's own text files can be read as they are or through its pack, and either way counts."""

    def __init__(self, task: ActiveTask, unit: Unit) -> None:
        reads = task.store.reads(unit.id)
        by_pack = any(item.startswith(PAGE) for item in reads)
        self._texts = [] if unit.focus else task.store.paths_of(unit.id, "text")
        texts = [path for path in self._texts if not by_pack or path in reads]
        self._needs_pack = unit.needs_pack or bool(unit.focus)
        numbers = range(1, unit.pages + 1) if by_pack or self._needs_pack else ()
        self.pages: dict[int, Read | None] = {
            number: reads.get(page_item(number)) for number in numbers
        }
        self.images = [] if unit.focus else task.store.paths_of(unit.id, "image")
        self.files = {path: reads.get(path) for path in [*texts, *self.images]}
        self._task, self._reads = task, reads

    def unread(self) -> Json:
        """The pages, images and text files whose words no context has seen."""
        task, whole = self._task, {item for item, read in self._reads.items() if read.whole}
        pages = [number for number in self.pages if page_item(number) not in whole]
        texts = [path for path in self._texts if path not in whole]
        found = {
            "pages": page_spans(pages) if texts or self._needs_pack else "",
            "images": [task.raw_path(path) for path in self.images if path not in whole],
            "files": [] if self.pages else list(map(task.raw_path, texts)),
        }
        return {name: value for name, value in found.items() if value}


def page_spans(numbers: list[int]) -> str:
    """`1-3,5`"""
    chosen = set(numbers)
    firsts, lasts = (
        [number for number in numbers if number + step not in chosen] for step in (-1, 1)
    )
    return ",".join(
        str(first) if first == last else f"{first}-{last}"
        for first, last in zip(firsts, lasts, strict=True)
    )
