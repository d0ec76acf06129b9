"""What an app writes among people's words."""

import re

_MEDIA = (
    "图片|圖片|照片|表情包?|动画表情|语音|語音|视频|影片|文件|链接|位置|名片|红包"
    "|微信红包|转账|小程序|卡片|聊天记录|音乐|视频号|语音通话|视频通话"
    "|photo|image|picture|sticker|video|voice|audio|file|link|gif|document|contact card"
)
_OMITTED = (
    r"<[^<>]{0,30}(?:m[eé]di|m[ií]dia|omit|omis|медиа"
    r"|[省忽]略|略去|媒[体體]|メディア|미디어)[^<>]{0,30}>"
)
_NOTICE = re.compile(
    rf"""
    (?:\[(?:{_MEDIA.replace(" ", "[ ]")})\]\ ?)+ (?:\d{{1,3}}["”秒])?
    | {_OMITTED} | <(?:attached|附件|anhang|adjunto|anexado|pièce\ jointe)\ ?[:：][^<>]+>
    | <\?xml.* | <msg>.* | null
    | (?:{_MEDIA.replace(" ", "[ ]")})\ omitted
    | \S+\.(?:jpe?g|png|webp|mp[34]|opus|pdf|vcf|docx?|xlsx?)\ \([^\d()]{{2,30}}\)
    | (?:this\ message\ was\ deleted|you\ deleted\ this\ message|missed\ (?:voice|video)\ call)\.?
    | (?:这条|此)?(?:消息|信息|訊息)已被?[删刪]除。?
    | (?:你|[^我，]{{1,30}})(?:撤回了一条消息|加入本群。?|领取了你的红包)
    | .{{0,40}}["”].{{0,20}}加入了?群聊
    | ["“我你].{{0,30}}拍了拍\ ?(?:["“].{{1,40}}|我|自己)
    | 以上是打招呼的内容 | 你已添加了.{{1,30}}现在可以开始聊天了。?
    | (?-i:[^a-z ]\S{{0,30}}\ ){{1,5}}(?<!\bI\ )
      (?:(?:started|stopped)\ transcription|(?:joined|left)\ the\ meeting)
    | transcribed\ by\ https://\S+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_EDITED = re.compile(
    r" <[^<>]{0,30}(?:edited|bearbeitet|editad[oa]|modifié|editó|编辑|編輯)[^<>]{0,30}>$"
)
_MARKED = re.compile(r"\] [^:]{1,80}: \u200e(?![\u200e\u202a\u2068]*[@+])")
_WHATSAPP = re.compile(
    rf"^{_OMITTED}$|end-to-end[ -]encrypt|端[到对對]端加密"
    r"|ende-zu-ende|extremo a extremo|ponta a ponta|bout en bout",
    re.IGNORECASE,
)
_BANNER = re.compile(r"[-=*_—]{3,}(?:[^-=*_—].{0,60}?[-=*_—]{3,})?|消息(?:分组|对象)[:：].*")
_SOUND = re.compile(
    r"(?:\[[^\[\]]{1,30}\]|[(（](?:music|applause|laugh\w*|音乐|掌声|笑声?)[)）]|[♪♫ ])+",
    re.IGNORECASE,
)


def without_notice(words: str) -> str:
    if _NOTICE.fullmatch(words):
        return ""
    return _EDITED.sub("", words) if words.endswith(">") else words


def is_marked_as_notice(raw: str) -> bool:
    """In any language, WhatsApp for iOS puts a left-to-right mark before words of its own."""
    return "\u200e" in raw and _MARKED.search(raw, 0, 140) is not None


def is_from_whatsapp(words: str) -> bool:
    return _WHATSAPP.search(words) is not None


def is_banner(text: str) -> bool:
    return len(text) < 200 and _BANNER.fullmatch(text) is not None


def is_sound(words: str) -> bool:
    return _SOUND.fullmatch(words) is not None
