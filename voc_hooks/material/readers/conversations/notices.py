"""What an app writes among people's words."""

import re

_MEDIA = (
    "图片|圖片|照片|表情包?|动画表情|语音|語音|视频|影片|文件|链接|位置|名片|红包"
    "|微信红包|转账|小程序|卡片|聊天记录|音乐|视频号|语音通话|视频通话"
    "|photo|image|picture|sticker|video|voice|audio|file|link|gif|document|contact[ ]card"
)
_NOTICE = re.compile(
    rf"""
    # What stands for a message that is no text.
      (?:\[(?:{_MEDIA})\]\ ?)+ (?:\d{{1,3}}["”秒])? | <\?xml.* | <msg>.*
    # WeChat and QQ put these under a member's name, with nothing to tell them by but their words.
    | (?:你|[^我，]{{1,30}})(?:撤回了一条消息|加入本群。?|领取了你的红包)
    | .{{0,40}}["”].{{0,20}}加入了?群聊
    | ["“我你].{{0,30}}拍了拍\ ?(?:["“].{{1,40}}|我|自己)
    | 以上是打招呼的内容 | 你已添加了.{{1,30}}现在可以开始聊天了。?
    # A meeting's transcript has these between its turns.
    | (?-i:[^a-z ]\S{{0,30}}\ ){{1,5}}(?<!\bI\ )
      (?:(?:started|stopped)\ transcription|(?:joined|left)\ the\ meeting)
    | transcribed\ by\ https://\S+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BANNER = re.compile(r"[-=*_—]{3,}(?:[^-=*_—].{0,60}?[-=*_—]{3,})?|消息(?:分组|对象)[:：].*")
_SOUND = re.compile(
    r"(?:\[[^\[\]]{1,30}\]|[(（](?:music|applause|laugh\w*|音乐|掌声|笑声?)[)）]|[♪♫ ])+",
    re.IGNORECASE,
)


def is_notice(words: str) -> bool:
    return _NOTICE.fullmatch(words) is not None


def is_banner(text: str) -> bool:
    return len(text) < 200 and _BANNER.fullmatch(text) is not None


def is_sound(words: str) -> bool:
    return _SOUND.fullmatch(words) is not None
