"""Tell which subject a rating is of, since a complaint about a rival is none about the product."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from voc_hooks.analysis.drivers.observations import ResponseSource


class KnownSubjects(NamedTuple):
    own: frozenset[str]
    of_product: Callable[[str], str | None]  # Gives the subject that a product's name stands for.
    asked: frozenset[str] = frozenset()  # Those that a filter names.


def rated_subjects(
    sources: list[ResponseSource], named: dict[int, Counter[str]], known: KnownSubjects
) -> list[frozenset[str]]:
    """Give the subjects that each source's ratings are of. `named` counts its labels' subjects."""
    rated = []
    for number, source in enumerate(sources):
        in_its_row = frozenset(filter(None, map(known.of_product, source.product_names)))
        # Many labels name no subject, and those are taken to be of the rated one.
        commonest = named[number].most_common(1)
        if in_its_row:
            rated.append(in_its_row)
        elif len(sources) == 1 and (known.asked or known.own):
            rated.append(known.asked or known.own)
        elif commonest and commonest[0][0]:
            rated.append(_with_its_kin(commonest[0][0], known.own))
        else:
            rated.append(known.own)
    return rated


def _with_its_kin(subject: str, own: frozenset[str]) -> frozenset[str]:
    """The client's own subjects are never each other's rivals."""
    return own if subject in own else frozenset([subject])
