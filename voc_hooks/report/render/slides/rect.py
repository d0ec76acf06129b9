"""A rectangle on a slide."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Rect:
    """Its unit is the point of a slide that is 540 points high, whatever the slide's real size."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        return cls(left, top, max(right - left, 0), max(bottom - top, 0))

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def size(self) -> float:
        return self.width * self.height

    def first(self, height: float) -> "Rect":
        """Give the strip along the top."""
        return replace(self, height=height)

    def last(self, height: float) -> "Rect":
        """Give the strip along the bottom."""
        return replace(self, top=self.bottom - height, height=height)

    def without(
        self, *, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Rect":
        """Take a strip off some of the sides."""
        return Rect.between(
            self.left + left, self.top + top, self.right - right, self.bottom - bottom
        )

    def columns(self, part: float, gap: float) -> tuple["Rect", "Rect"]:
        """Split it in two. The left column has `part` of the width."""
        left = replace(self, width=part * (self.width - gap))
        return left, self.without(left=left.width + gap)

    def shared_with(self, other: "Rect") -> "Rect":
        return Rect.between(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def joined_with(self, other: "Rect") -> "Rect":
        return Rect.between(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def clear_of(self, other: "Rect", gap: float) -> "Rect":
        """Give the largest part of this box that keeps `gap` away from the other."""
        kept_free = other.without(left=-gap, top=-gap, right=-gap, bottom=-gap)
        if not self.shared_with(kept_free).size:
            return self
        sides = [
            Rect.between(self.left, kept_free.bottom, self.right, self.bottom),
            Rect.between(self.left, self.top, self.right, kept_free.top),
            Rect.between(kept_free.right, self.top, self.right, self.bottom),
            Rect.between(self.left, self.top, kept_free.left, self.bottom),
        ]
        return max(sides, key=lambda side: side.size)
