"""What files cost, in tokens."""

import os
from collections.abc import Callable
from functools import partial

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
    """Estimate each file's tokens for a model, or with `exact` count them with o200k."""
    model = model or os.environ.get("ANTHROPIC_MODEL", "")
    family = family_of(model)
    if exact:
        count = _exact_counter()
        method = caller.say("budget.exact")
        if model and family != O200K:
            method += caller.say("budget.not_exact", model=model)
    else:
        count = partial(text_tokens, family=family)
        key = "budget.any_model" if family == UNKNOWN else "budget.for_model"
        method = caller.say(key, model=model)
    files = [{"path": path, "tokens": _of_file(caller, path, family, count)} for path in paths]
    lines = [f"{file['tokens']:>9,}  {file['path']}" for file in files]
    data = {"files": files, "family": O200K if exact else family, "exact": exact}
    return Reply(paragraphs(*lines, method), data)


def _of_file(caller: Caller, given: str, family: str, count: Callable[[str], int]) -> int:
    path = caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    if readers.type_of(path) == "image":
        return cost.of_image(path, family).tokens
    if path.lower().endswith(".pdf"):
        return cost.of_read(path, {}, family, capped=False).tokens
    with open(path, "rb") as file:
        text = decode(file.read())
    if text is None:  # It is a workbook or a document, and its words are what would be read.
        text = _words_of(path)
    return count(text)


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
