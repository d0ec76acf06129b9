"""The causes that an error's words can name. `lessons` also learns from words that name none."""

import re

from voc_hooks.budget import causes
from voc_hooks.budget.overflow import is_output_cap, is_overflow, plain

_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_PICTURE = r"(images?(_url)?|vision|multi.?modal|图片|图像|视觉|多模态)"
_DENIAL = r"""(
    n[o']t\ (be\ )?(support|allow|accept) | unsupported | unknown\ variant | only\ supported
    | 不支持 | 无法处理
    )"""
_NO_IMAGES = rf"""
    {_DENIAL} .{{0,30}} {_PICTURE}
    | {_PICTURE} .{{0,40}} {_DENIAL}
    | not\ a\ (vlm|{_PICTURE})
    """
_ONE_BAD_IMAGE = r"format|media.type|\bsize|dimension|pixel|格式|尺寸|大小"
_FILTER = r"""
    content.?(filter|polic|management|moderation|exists\ risk) | data.?inspection
    | inappropriate | sensitive | moderation | usage\ polic | high\ risk | safety
    | 敏感 | 违规 | 审核 | 不安全 | 风控 | 合规
    """
_BYTES = r"""
    \bbytes?\b | \d\ ?[mk]i?b\b | (entity|payload|request|body)[\ _](is\ )?too[\ _]large
    | (message|body|request)\ size | 字节 | 请求体
    """
_ACCOUNT = r"quota|credit|balance|rate.?limit|throttl|额度|配额|余额|欠费|限流"
_SIZE = r"(?<![\w.])(\d[\d,]*(?:\.\d+)?)\ ?([mk])?(?(2)i?b|(?:bytes)?)\b"
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}  # Of the two meanings of "MB", the smaller.
_PLAUSIBLE_BYTES = range(200_000, 30_000_000)  # The host words every 413 as "max 32MB".


def cause_in(error: str) -> str | None:
    """The cause that the error names, if any. A pattern is compiled only when it is reached."""
    if is_overflow(error):
        return causes.OVERFLOW
    text = plain(error)
    if re.search(_NO_IMAGES, text, _FLAGS) and not re.search(_ONE_BAD_IMAGE, text, _FLAGS):
        return causes.NO_IMAGES
    if re.search(_FILTER, text, _FLAGS):
        return causes.FILTER
    if re.search(_BYTES, text, _FLAGS):
        return causes.BYTES
    if re.search(_ACCOUNT, text, _FLAGS):
        return causes.OUTAGE
    if is_output_cap(error):  # With or without a status, it is no outage.
        return causes.UNKNOWN
    return None


def stated_bytes(error: str) -> int | None:
    """The cap that an error states. Where it also gives the request's size, that is the larger."""
    sizes = []
    for number, unit in re.findall(_SIZE, plain(error), _FLAGS):
        size = round(float(number.replace(",", "")) * _SCALES[unit.lower()])
        if size in _PLAUSIBLE_BYTES:
            sizes.append(size)
    return min(sizes, default=None)
