TEXT = {
    "use": "上下文已用 {used:,} token，占预算的 {percent}%，{level}。",
    "level_ok": "还没到提醒线",
    "level_notice": "已过提醒线",
    "level_handoff": "已过交接线",
    "level_stop": "已过停止线",
    "limit": "预算是 {budget:,} token；上限是 {limit:,}（{source}）。",
    "no_session": "这个项目里还没有会话记录。",
    "estimated": "网关没有返回真实用量，以上是估算值。",
    "part_fixedPrompt": "固定提示",
    "part_conversation": "对话",
    "part_text": "文本文件",
    "part_images": "图片和 PDF",
    "part_otherTools": "其他工具",
    "largest": "占用最多的内容：",
    "forgotten": "已清除关于这个网关学到的限制。",
    "nothing_learned": "没有自动推断过上限。",
    "bar_notice": "快满了",
    "bar_handoff": "已保存，请 /clear",
    "bar_stop": "已满，请 /clear",
    "exact": (
        "文本用 tiktoken 的 o200k_base 计数：对 GPT-4o、GPT-4.1、GPT-5 和 o 系列是精确值，对 "
        "Claude、Qwen、DeepSeek 不是。图片和 PDF 仍是估算值。"
    ),
    "not_exact": "对 {model} 不是精确值。",
    "for_model": "按 {model} 估算。",
    "any_model": "按最费 token 的分词器估算。用 --model 指定模型可以更准。",
    "no_vocabulary": (
        "tiktoken 无法下载词表（{cause}）。请去掉 --exact，或用 TIKTOKEN_CACHE_DIR 指向已有的词表。"
    ),
    "use_in_attachments": "上下文现有 {used:,} token，但已用到{size}，{level}。",
    "bytes": "一次请求最大 {most:.2g} MB（根据网关的报错得知）。",
    "no_images": "当前模型被认为不能看图，因此不会读取图片。",
    "source_guessed": "推测值，可用 `claude-voc budget --forget` 清除",
}
