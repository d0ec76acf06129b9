"""Tell the names that are known to say nothing of a person, such as `interview-03` and 评论.

Nothing here looks for people's names. Whatever is not on the short list below may be one.
"""

import re
import unicodedata

_ENGLISH = """
    all an and answer app attachment audio batch body call chat comment content conversation copy
    cover customer data doc document draft export feedback file final first focus for form from
    group image img in inbox interview log mail email media meeting message new note of old on
    page part participant photo pic picture post raw readme record recording reply
    respondent response result review round sample scan screen screenshot second session sheet shot
    slack summary survey table telegram text the ticket to transcript user video voice wave wechat
    we week whats whatsapp with xhs zoom
"""
_CHINESE = """
    逐字稿 受访者 小红书 工作表 访谈 深访 采访 座谈会 座谈 会议 纪要 记录 录音 转写 整理 聊天 对话
    邮件 微信 用户 客户 顾客 笔记 正文 文案 评论区 评论 评价 反馈 问卷 调研 数据 导出 原始 样本
    资料 素材 附件 文件 文档 文本 表格 图片 截图 照片 配图 封面 视频 副本 说明 汇总
"""
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_CHINESE_WORD = re.compile(
    "|".join([*_CHINESE.split(), "第[一二三四五六七八九十]+[轮批次组期]", r"(?<=\d)[年月日号]"])
)
# A hash or a note's id, a number, a Latin word, or a run of other letters.
_TOKEN = re.compile(r"[0-9a-f]{15,}|\d+|[A-Z]?[a-zà-ɏ]+|[A-ZÀ-Þ]+(?![a-z])|[^\W\d_A-Za-z]+")
_HASH = re.compile(r"[0-9a-f]{15,}")
_TIME = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])\d\d(?:\d{6})?")
_JOINING_WORDS = ("的", "与", "和", "稿", "图", "表", "群", "第")
_LONGEST_NUMBER = 6  # A longer one may be an account's, or a phone's.


def is_plain(name: str) -> bool:
    """Whether a name, without its suffix, holds only numbers and words for kinds of material."""
    return not telling_words(name)


def telling_words(name: str) -> list[str]:
    """List the words of a name that may tell who someone is: 张伟 of `张伟访谈0512`."""
    spaced = _CHINESE_WORD.sub(" ", unicodedata.normalize("NFKC", name))
    return [token for token in _TOKEN.findall(spaced) if not _is_plain_token(token)]


def _is_plain_token(token: str) -> bool:
    if _HASH.fullmatch(token) or _TIME.fullmatch(token):
        return True
    if token.isdecimal():
        return len(token) <= _LONGEST_NUMBER
    if len(token) == 1 and token.isascii():
        return True
    if token in _JOINING_WORDS:
        return True
    word = token.lower()
    return word in _ENGLISH_WORDS or word.removesuffix("s") in _ENGLISH_WORDS
