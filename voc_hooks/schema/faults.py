"""Word pydantic's findings, for a message in either language."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from voc_hooks.errors import VocError

# By the first word of pydantic's name for the fault, as in `int_parsing` and `int_type`.
_WRONG_TYPES = {
    "int": "faults.whole_number",
    "float": "faults.number",
    "bool": "faults.yes_or_no",
    "string": "faults.text",
    "list": "faults.list",
    "dict": "faults.object",
    "model": "faults.object",
    "json": "faults.json",
}
_KEYS = {
    "missing": "faults.missing",
    "extra_forbidden": "faults.unknown_field",
    "literal_error": "faults.choice",
    "enum": "faults.choice",
    "too_short": "faults.too_short",
    "string_too_short": "faults.too_short",
    "too_long": "faults.too_long",
    "string_too_long": "faults.too_long",
    "greater_than_equal": "faults.too_small",
    "less_than_equal": "faults.too_large",
}


def describe(error: ValidationError) -> list[VocError]:
    """Each fault with its place, such as `page: it must be a whole number`."""
    return [placed(fault) for fault in error.errors()]


def placed(fault: ErrorDetails) -> VocError:
    """One fault with its place, if it has one."""
    # Within a union, the place also holds the name of the branch that was tried.
    place = ".".join(str(step) for step in fault["loc"] if "[" not in str(step))
    if not place:
        return _worded(fault)
    return VocError("faults.at", place=place, fault=_worded(fault))


def _worded(fault: ErrorDetails) -> VocError:
    """The fault as a message. Our own validators raise a `ValueError` that holds theirs."""
    details = dict(fault.get("ctx", {}))
    raised = details.get("error")
    if isinstance(raised, ValueError) and raised.args and isinstance(raised.args[0], VocError):
        return raised.args[0]
    if "expected" in details:
        details["expected"] = details["expected"].replace(" or ", ", ")
    kind = fault["type"]
    key = _KEYS.get(kind) or _WRONG_TYPES.get(kind.partition("_")[0])
    if key is None:
        return VocError("faults.invalid", kind=kind)
    return VocError(key, **details)
