"""Phone numbers in a text. Full-width forms are narrowed first.

A number is found by its shape, since phonenumberslite knows neither a disguised number, nor a
mistyped one, nor a range that is newer than itself. The library decides where the shape is not
enough. The patterns are verbose ones, and parts of the one in masking.py.
"""

import re

_GAP = r"[ .\-—–_·]{0,2}"
_INTERNATIONAL = r"""
    \+\d{1,3} (?:[ .()-]{1,2}\d|\d{3}) (?:[ .()-]{0,2}\d){6,10}
    (?<=\d\d) (?<![+ ]\d\.\d\d)  # Not a prescription, such as +1.25 1.50 1.75.
"""
_GROUPED_WITH_AREA_CODE = r"\(?0[1-9]\d{0,3} (?:\)[ ]?|[ -]) \d{3,4} [ -] \d{4}"
# People space a mainland mobile oddly to get it past a platform's filter.
_MAINLAND_MOBILE = rf"""
      (?:(?:00)?86[ -]?)? 1(?:[35-9]\d|4[5-9])
      (?: {_GAP}\d{{4}}{_GAP}\d{{4}} | \d[ -]\d{{3}}(?:\d[ -]|[ -]\d)\d{{3}} )
    | 1[ -][3-9](?:[ -]\d){{9}}
"""
CERTAIN = f"{_INTERNATIONAL} | {_MAINLAND_MOBILE} | {_GROUPED_WITH_AREA_CODE}"

# An order or a model may have a number of one of these shapes too.
LIKELY = r"""
      (?<!\d\.(?=\d{9})) \(?0(?:10|2\d|[3-9]\d\d)\)? [ -]? [2-9]\d{2,3} [ -]? \d{4}  # A landline.
    | 0[479]\d{2,3} [ -] \d{3} [ -]? \d{3} | 0[79]\d{8,9}                   # A mobile abroad.
    | [48]00 (?: [ -]?\d{3}[ -]?\d{4} | -\d{4}-\d{3} | \ \d{4}\ \d{3} )     # A service line.
    | (?:1[ .-])? (?:\([2-9]\d\d\)[ ]?|[2-9]\d\d[ .-]) \d{3} [ .-] \d{4}    # Three groups.
"""

# Digits with no grouping are as likely an order, a price or a time, so the library must know them.
BARE = r"""
    (?<![A-Za-z/=#$¥￥£€]) (?<![A-Za-z0-9]-) (?<!\d[.,])  # Not in a code, a link or an amount.
    (?! 20[0-3]\d (?:0[1-9]|1[0-2]) (?:0[1-9]|[12]\d|3[01]) )  # Not a date and its hour.
    (?: 0\d{9,10} | 1?[2-9]\d{9} )
    (?! [A-Za-z%] | [.-]\d )
"""
_REGIONS = ("CN", "US", "GB", "TW", "AU")


def is_in_use(written: str) -> bool:
    """Whether the number lies in a range that one of the regions has given out."""
    digits = re.sub(r"\D", "", written)
    return any(_is_valid(digits, region) for region in _REGIONS)


def can_be_dialled(digits: str) -> bool:
    """Whether the number is in use, and is written as people dial it at home.

    Only North America dials with no 0 in front. Without that rule, nearly any ten digits would be
    a number of some region.
    """
    if not digits.startswith("0"):
        return _is_valid(digits, "US")
    return any(_is_valid(digits, region) for region in _REGIONS if region != "US")


def _is_valid(digits: str, region: str) -> bool:
    import phonenumbers

    try:
        number = phonenumbers.parse(digits, region)
    except phonenumbers.NumberParseException:
        return False
    return phonenumbers.is_valid_number(number)
