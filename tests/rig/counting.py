"""What a request costs. It shares nothing with the product's estimator, so that it can judge it."""

import base64
import io
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PIL import Image

from tests.rig.script import Json, blocks_of


def rough_count(text: str) -> int:
    """Four ASCII characters make a token, and any other character is one."""
    ascii_characters = len(text.encode("ascii", "ignore"))
    return math.ceil(ascii_characters / 4) + len(text) - ascii_characters


def image_tokens(width: int, height: int) -> int:
    """Anthropic's rule: a token for each patch of 28 by 28 pixels.

    The newest models shrink what is over 4,784.
    """
    return min(math.ceil(width / 28) * math.ceil(height / 28), 4_784)


@dataclass(frozen=True)
class Piece:
    """One block of a request, counted."""

    text: str
    tokens: int
    is_image: bool = False


class Counter:
    """Every request repeats the one before it, so each distinct block is counted, and stored, only
    once.
    """

    def __init__(self, count: Callable[[str], int]) -> None:
        self._count = count
        self._texts: dict[str, Piece] = {}
        self._images: dict[int, Piece] = {}

    def request(self, body: Json) -> list[Piece]:
        contents = [
            body.get("tools", []),
            body.get("system", []),
            *(each["content"] for each in body["messages"]),
        ]
        return [piece for content in contents for piece in self.content(content)]

    def content(self, content: str | list[Json]) -> Iterator[Piece]:
        for block in blocks_of(content):
            match block.get("type"):
                case "text":
                    yield self._text(block["text"])
                case "image":
                    yield self._image(block["source"]["data"])
                case "tool_result":
                    yield from self.content(block.get("content", []))
                case _:
                    seen = {
                        key: value
                        for key, value in block.items()
                        if key not in ("id", "cache_control")
                    }
                    yield self._text(json.dumps(seen, ensure_ascii=False))

    def _text(self, text: str) -> Piece:
        if text not in self._texts:
            self._texts[text] = Piece(text, self._count(text))
        return self._texts[text]

    def _image(self, data: str) -> Piece:
        key = hash(data)
        if key not in self._images:
            width, height = Image.open(io.BytesIO(base64.b64decode(data))).size
            self._images[key] = Piece(
                f"[image {width}x{height}]", image_tokens(width, height), is_image=True
            )
        return self._images[key]
