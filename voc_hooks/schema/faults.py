"""Put pydantic's findings into one line."""

from pydantic import ValidationError

from voc_hooks.wording import listing


def describe(error: ValidationError) -> str:
    return listing(
        [
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".lstrip(": ")
            for fault in error.errors()
        ]
    )
