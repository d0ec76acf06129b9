"""Tell whether a text could be nothing but someone's name."""

import re

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏傅邹熊孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵覃武钱戴严孔"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蘇葉"
)
_CHINESE_NAME = re.compile(rf"[{_SURNAMES}][\u3400-\u9fff]{{1,2}}|.{{1,3}}(?:先生|女士|小姐|同学)")
# Up to three words, or five characters of a script that has no spaces.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af][\u3040-\u9fff\uac00-\ud7af ·]{1,4}")
_WORD = re.compile(r"[^\W\d_\u3040-\ud7af]+(?:['’-][^\W\d_]+)*|[A-Z]\.")
_PARTICLES = ("van", "von", "der", "den", "de", "da", "di", "del", "la", "bin", "al")
_MOST_WORDS = 3
_LONGEST = 40


def may_be_a_name(text: str) -> bool:
    """Whether it is as short and bare as a name. Many short answers are so too."""
    if looks_like_a_name(text) or _UNSPACED.fullmatch(text):
        return True
    return len(_words(text)) == 1


def looks_like_a_name(text: str) -> bool:
    """Whether it is written as a full name is: after a surname, or with a capital to each word."""
    if _CHINESE_NAME.fullmatch(text):
        return True
    words = _words(text)
    return len(words) > 1 and all(word[0].isupper() for word in words)


def _words(text: str) -> list[str]:
    """Its words, if they are few and it has nothing else."""
    if len(text) > _LONGEST:
        return []
    words = [word for word in text.split() if word not in _PARTICLES]
    if len(words) > _MOST_WORDS or not all(map(_WORD.fullmatch, words)):
        return []
    return words
