"""What files cost, in tokens."""

import os
from collections.abc import Callable

from voc_hooks.budget import cost
from voc_hooks.budget.estimate import O200K, UNKNOWN, family_of, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.material import readers
from voc_hooks.material.readers.decoding import decode
from voc_hooks.material.readers.parts import Document, Table
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.wording import clip


def tokens(
    caller: Caller, paths: list[str], model: str | None = None, *, exact: bool = False
) -> Reply:
    model = model or os.environ.get("ANTHROPIC_MODEL", "")
    family = family_of(model)
    count = _exact_counter() if exact else lambda text: text_tokens(text, family)
    files = [{"path": path, "tokens": _of_file(caller, path, family, count)} for path in paths]
    if exact:
        method = caller.say("budget.exact") + (
            caller.say("budget.not_exact", model=model) if model and family != O200K else ""
        )
    else:
        method = caller.say(
            "budget.any_model" if family == UNKNOWN else "budget.for_model", model=model
        )
    lines = [f"{file['tokens']:>9,}  {file['path']}" for file in files]
    return Reply(
        paragraphs(*lines, method),
        {"files": files, "family": O200K if exact else family, "exact": exact},
    )


def _of_file(caller: Caller, given: str, family: str, count: Callable[[str], int]) -> int:
    if not os.path.isfile(path := caller.resolve(given)):
        raise VocError("workflow.missing_file", path=given)
    if readers.type_of(path) == "image":
        return cost.of_image(path, family).tokens
    if path.lower().endswith(".pdf"):
        return cost.of_read(path, {}, family, capped=False).tokens
    with open(path, "rb") as file:
        text = decode(file.read())
    return count(_words_of(path) if text is None else text)


def _words_of(path: str) -> str:
    lines = []
    for part in readers.read(path):
        if isinstance(part, Table):
            lines += ["\t".join(part.header), *("\t".join(cells) for _, cells in part.rows)]
        elif isinstance(part, Document):
            lines += [paragraph.text for paragraph in part.paragraphs]
    return "\n".join(lines)


def _exact_counter() -> Callable[[str], int]:
    import tiktoken

    try:
        encoding = tiktoken.get_encoding("o200k_base")
    except (OSError, ValueError) as error:
        raise VocError("budget.no_vocabulary", cause=clip(type(error).__name__, 80)) from error
    return lambda text: len(encoding.encode_ordinary(text))
