TEXT = {
    "size": "预算的 {percent}%（{used:,} / {budget:,} token）",
    "estimated_size": "预算的 {percent}%（估算值，{used:,} / {budget:,} token）",
    "notice_model": "上下文已用到{size}。请先完成当前单元，不要再读别的内容。",
    "notice_user": "当前对话已用到{size}，暂时不需要任何操作。",
    "handoff_model": "上下文已用到{size}。检查点和交接摘要已自动写好。",
    "handoff_user": "当前对话已用到{size}，进度已自动保存。",
    "stop_model": "上下文已用到{size}，不能再读取原始文件。交接摘要已自动写好。",
    "stop_user": "当前对话已用到{size}，已停止读取资料，进度已自动保存。",
    "save": "请立即保存已有内容（单元没做完就把 status 设为 in_progress）：{step}。",
    "then_clear": "然后结束本轮，请用户输入 /clear，再说“继续”。",
    "then_hand_back": "然后用一句话交回主会话。",
    "how_to_go_on": "等 Claude 回答完，请输入 /clear，再说“继续”。交接摘要在 {handoff}。",
    "session_saved": "当前对话已用到{size}。交接摘要已保存到 {handoff}，输入 /clear 后会自动恢复。",
    "no_room": (
        "即使新开对话也没有可用的空间，清空对话解决不了问题：系统提示、工具和 CLAUDE.md 已占约 "
        "{fixed:,} token，而预算只有 {budget:,}（上限 {limit:,}，{source}）。请关闭用不到的 MCP "
        "服务和插件、修正上限，或换用窗口更大的模型。"
    ),
    "source_setting": "来自你的设置",
    "source_learned": "根据一次超限推断",
    "source_published": "模型公布的窗口",
    "source_host": "由 Claude Code 提供",
    "source_assumed": "默认假设值",
    "halt": "上下文即将超限，本轮已提前结束。进度已保存：请输入 /clear，再说“继续”。",
    "summary_wanted": (
        "你读了 {unit}，但还没有保存。请写好摘要并保存（单元没做完就把 status 设为 in_progress）："
        "{step}"
    ),
    "many_units": "这个对话已经完成 {count} 个单元，进度已保存。建议输入 /clear，再说“继续”。",
    "no_progress": "连续 {count} 轮没有新进展。交接摘要已保存：建议输入 /clear，再说“继续”。",
    "thrashing": "对话已压缩三次，仍然没有新进展。交接摘要已保存：请输入 /clear，再说“继续”。",
    "thrashing_model": (
        "对话已压缩三次仍无进展，不能再读取原始文件。请保存已有内容，请用户输入 /clear，"
        "再说“继续”。"
    ),
    "suggest_model": "{folder} 里的资料超出一个上下文能读的量。如果要通读，请先建立任务：{step}",
    "suggest_user": (
        "{folder} 里的资料一个对话读不完。可以说“用 voc 分批处理这个文件夹”，进度会自动保存。"
    ),
    "size_in_images": "图片数量上限的 {percent}%（{used} / {most} 张）",
    "size_in_bytes": "单次请求大小上限的 {percent}%（{used:.1f} / {most:.2g} MB）",
    "thrashing_agent": (
        "对话已压缩三次仍无进展，不能再读取原始文件。请保存已有内容，然后交回主会话。"
    ),
    "ended_repeated_call": (
        "同一个调用（{tool}）反复进行却没有结果，本轮已被终止。进度和草稿都已保留，"
        "说“继续”可以重试。"
    ),
    "ended_over_budget": (
        "上下文已超出预算，本轮已被终止。进度和草稿都已保留：请输入 /clear，再说“继续”。"
    ),
}
