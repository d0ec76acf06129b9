"""What stands before a colon or beside a time: a role, a person's name, or a field's name."""

import re
from collections.abc import Callable
from functools import lru_cache


def _test(pattern: str) -> Callable[[str], bool]:
    compiled = re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    return lru_cache(maxsize=1024)(lambda label: compiled.fullmatch(label) is not None)


is_role = _test(
    r"""
    (?: [问問答]|提问[人者]?|追问|回答[人者]?|[访訪][谈談问問]?[者员員人]|采访[者人]|记者
      | 主持人?|研究员|调研员
      | [受被][访訪](?:[者人]|对象)?|嘉宾|(?:发言|说话|讲话|發言|說話)[人者]
      | \w{0,8}客服\w{0,4}|坐席
      | 客[户戶]|[顾顧]客|访客|用[户戶]|[买卖買賣]家|商家|店员|我|对方
      | [qa]|question|answer|interview(?:er|ee)|moderator|facilitator|researcher|host
      | guest|respondent|participant
      | (?:unknown\ )?speaker|spk|agent|support|customer|caller|client|user|visitor|me
    ) (?:[ _-]?\d{1,3}|[ _]?(?-i:[A-Z])|[甲乙丙丁一二三四五六])?
    (?:\ ?[(（][^()（）]{1,20}[)）])?
    """
)

is_field = _test(
    r"""
    (?: .{0,6}(?:标题|標題|正文|[内內]容|时间|時間|日期|时长|地点|地址|链接|标签|话题|主题
          |编号|单号|名称|昵称|姓名|评论|評論|评价|评分|回复|留言
          |备注|摘要|总结|小结|结论|关键[词字]|记录|来源|属地|类型|状态|价格|型号
          |规格|描述|原因|建议|[优缺]点|方式|目的|背景
          |对象(?<!访对象)|分组|发[布表]于
          |编辑于|[好中差追]评|[点获]赞数?|收藏数?)
      | 作者|楼主|样本|笔记|商品|产品|品牌|平台|性别|年龄|职业|城市|口味|环境
      | 服务|注意?|比如|例如|赞
      | 来自.*|第.{1,3}|(?:周|星期)[一二三四五六日天末]
      | 北京|上海|天津|重庆|[河湖][北南]|[山广][东西]|辽宁|吉林|黑龙江|江[苏西]
      | 浙江|安徽|福建|[海云]南|四川|贵州|陕西
      | 甘肃|青海|内蒙古|西藏|宁夏|新疆|(?:中国)?(?:香港|澳门|台湾)
      | [上下中]午|[早晚]上|[今昨前][天日]
      | (?:\w+\ )?(?:title|body|text|content|date|time|duration|location|url|link|tags?
          |topic|subject|id|name|author
          |comments?|review|rating|reply|response|notes?|summary|keywords?
          |source|type|status|price|product|description
          |reason|pros?|cons?|likes?|dislikes?|feedback|problem
          |issue|solution|example|step|attendees|participants)
      | from|to|cc|sent|re|ps|edit|https?
      | (?:posted|updated?|created|edited|reviewed)(?:\ on|\ at)?|today|yesterday
      | (?:mon|tues|wednes|thurs|fri|satur|sun)day|day|chapter|section|part|\d\ ?(?:星|分|stars?)
    ) [ _#-]?[\d一二三四五六七八九十]{0,4}
    | [\d\W_]{1,6}(?<![^\x00-\x7f]) | [a-z]{2,5}[-_]\d+_\d+ | [0-9a-f]{24}
    | \d{1,4}[-/.年]\d{1,2}[-/.月].* | \d+楼
    """
)

is_log_source = _test(
    r"""
    .*\b(?:trace|debug|info|notice|warn|warning|error|fatal|critical|stdout|stderr)\b.*
    | .*\w\[\d+\]
    | 信息|警告|错误|调试
    """
)

# Who speaks in a chat's own notices, or the start of one that happens to hold a colon.
is_app = _test(
    r"""
    系统(?:消息|通知|提示)?(?:\(\d+\))? | system(?:\ message)? | .*\(10{4,6}\)
    | .*(?:撤回了一条消息|加入了?群聊)
    """
)

_WITH_ACCOUNT = re.compile(r"(.*?) ?(?:\((\d{5,12})\)|<([^<>@ ]+@[^<> ]+)>)")
_is_phone = _test(r"\+\d[\d ()‑-]{6,20}")

_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤小老阿"
)
is_name = _test(
    rf"""
    [{_SURNAMES}][\u4e00-\u9fff]{{1,2}} | [\u4e00-\u9fff]{{1,2}}(?:先生|女士|小姐|老师|经理|阿姨)
    | (?-i:[A-ZÀ-ÞА-Я][\w.'’-]*(?:,?\ (?:[A-ZÀ-ÞА-Я(][\w.'’)-]*|\d{{1,2}}|van|von|de|da)){{0,4}})
    """
)


def is_account(label: str) -> bool:
    return _is_phone(label) or _WITH_ACCOUNT.fullmatch(label) is not None


def name_and_account(label: str) -> tuple[str, str]:
    """People change their names, and keep the number or the address that stands after them."""
    found = _WITH_ACCOUNT.fullmatch(label)
    return (found[1], found[2] or found[3]) if found else (label, "")


def is_speaker(label: str) -> bool:
    """Whether a label that is seen only once is still somebody."""
    return is_role(label) or is_account(label) or (is_name(label) and not is_field(label))
