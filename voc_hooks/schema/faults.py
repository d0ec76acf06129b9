"""Put pydantic's findings into one line."""

from pydantic import ValidationError

from voc_hooks.wording import listing


def describe(error: ValidationError) -> str:
    """List each fault with its place, such as `page: Input should be a valid integer`."""
    faults = []
    for fault in error.errors():
        place = ".".join(map(str, fault["loc"]))
        faults.append(f"{place}: {fault['msg']}" if place else fault["msg"])
    return listing(faults)
