"""The check digits that tell a card or an identity number from any other long number."""

import re

_CARD_ISSUERS = re.compile(
    r"3[47]\d{13}|(?:4\d|5[1-8]|2[2-7]|35)\d{14}|(?:6\d|9[45])\d{14,17}|(?:4367|4563)\d{15}"
)
_TAIWAN_LETTERS = "ABCDEFGHJKLMNPQRSTUVXYWZIO"  # They stand for 10 to 35.
_TAIWAN_WEIGHTS = (1, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1)


def is_card(digits: str) -> bool:
    """Whether the number has an issuer's prefix and length, and a right Luhn digit."""
    if not _CARD_ISSUERS.fullmatch(digits):
        return False
    total = 0
    for place, digit in enumerate(reversed(digits)):
        value = int(digit)
        if place % 2:
            value *= 2
        total += value // 10 + value % 10
    return total % 10 == 0


def is_mainland_id(number: str) -> bool:
    total = 0
    for place, digit in enumerate(reversed(number)):
        value = 10 if digit in "Xx" else int(digit)
        total += value * 2**place
    return total % 11 == 1


def is_taiwan_id(number: str) -> bool:
    digits = str(_TAIWAN_LETTERS.index(number[0]) + 10) + number[1:]
    total = sum(int(digit) * weight for digit, weight in zip(digits, _TAIWAN_WEIGHTS, strict=True))
    return total % 10 == 0
