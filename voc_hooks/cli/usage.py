"""Say what is wrong with a command line in the user's language. Typer says it only in English.

Typer keeps most classes of its errors and types private, so they are told apart by their fields.
"""

import typer

from voc_hooks.errors import VocError


def usage_fault(error: typer.TyperException, arguments: list[str]) -> VocError:
    """Word Typer's error. One whose fields say nothing keeps Typer's own words."""
    fault = None
    if isinstance(error, typer.BadParameter):
        fault = _value_fault(error)
    elif hasattr(error, "option_name"):
        fault = _option_fault(error, error.option_name, arguments)
    return fault or VocError("faults.usage", problem=error.format_message())


def _option_fault(error: typer.TyperException, name: str, arguments: list[str]) -> VocError:
    """Word an option that is unknown, that lacks its value, or that takes none."""
    if hasattr(error, "possibilities"):
        if error.possibilities:
            return VocError("faults.usage_like", name=name, like=", ".join(error.possibilities))
        return VocError("faults.usage_option", name=name)
    # An option takes whatever follows it as its value, so only the last word can lack one.
    if arguments[-1] == name:
        return VocError("faults.usage_needs_value", name=name)
    return VocError("faults.usage_takes_no_value", name=name)


def _value_fault(error: typer.BadParameter) -> VocError | None:
    """Word a value that is missing, or that is not of the kind that its option takes."""
    if error.param is None or error.ctx is None:
        return None
    name = error.param.get_error_hint(error.ctx)
    kind = error.param.type
    if not error.message:
        return VocError("faults.usage_missing", name=name)
    if hasattr(kind, "choices"):
        return VocError("faults.usage_choice", name=name, choices=", ".join(kind.choices))
    if kind.name == "int":
        return VocError("faults.usage_whole_number", name=name)
    least = getattr(kind, "min", None)
    most = getattr(kind, "max", None)
    if kind.name == "int range" and least is not None and most is not None:
        return VocError("faults.usage_range", name=name, least=least, most=most)
    return None
