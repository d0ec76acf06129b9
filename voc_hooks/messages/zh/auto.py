TEXT = {
    "on": "已开启自动模式。",
    "off": "已关闭自动模式，恢复为每轮处理一个单元。",
    "on_at_terminal": "已开启自动模式。在 Claude Code 里说“继续”，就会一次做完剩下的单元。",
    "bad_switch": "自动模式只能设为 on 或 off，不能是 {value}。",
    "hand_out": (
        "还剩 {left} 个单元。不要自己读资料：在同一步里前台启动 {count} 个 {worker} 子代理，prompt "
        "写“go”。之后按最新答复给的个数再启动，直到没有剩余单元。出错的子代理不要恢复，另起一个。"
    ),
    "by_yourself": (
        "如果子代理无法运行，就用 voc_context_next_unit（或 `claude-voc context "
        "next`）自己逐个处理。"
    ),
    "full": "当前上下文已满，不要再启动子代理。请直接结束本轮，任务会在新的上下文里继续。",
    "full_user": "当前对话已用到{size}，稍后会清空对话并继续任务。",
    "resume": "继续任务。",
    "rolling_over": "进度已保存，正在新对话里继续。如果没有反应，请输入 /clear，再说“继续”。",
    "clear_by_hand": "当前对话已满，进度已保存。请输入 /clear，再说“继续”。",
    "interrupted": "自动模式已因你的打断而暂停。说“继续”即可恢复。",
    "finished": "自动处理结束：已完成 {done}/{total} 个单元。报告在 {final}。",
    "no_progress": (
        "连续几次都没有进展，自动模式已停止：已完成 {done}/{total} 个单元。"
        "可以说“继续”先试一个单元，或让 Claude 运行 claude-voc doctor。"
    ),
    "set_aside": "{unit} 连续三次没有处理成功，已暂时搁置（{why}）。如需重试，可以要求重新打开它。",
    "progress": "已完成 {done}/{total} 个单元。",
    "hand_back": "不要再领取单元，现在交回。还剩 {left} 个。",
    "long_unit": "没有读取 {path}：你的上下文已经够长。请以 in_progress 状态保存，然后交回。",
    "write_report": (
        "单元已全部处理完。请调用 voc_context_report（或 `claude-voc context report`），"
        "按它的提示写报告。"
    ),
    "still_held": "已保存。还要保存：{unit}",
    "handed_back": "已保存 {count} 个单元，还剩 {left} 个。",
    "unconcluded": "自动处理结束：已完成 {done}/{total} 个单元。输入 /voc:report 即可撰写结论。",
    "outage": (
        "请求模型时出错（{words}），自动处理已暂停，没有单元因此被跳过。问题解决后说“继续”即可。"
    ),
    "after_outage": "上次因模型服务出错而中断（{words}），现在从中断处继续。",
    "wait": (
        "请求模型时出错，自动处理已暂停。不要再启动子代理，也不要自己读资料。"
        "请告诉用户问题解决后说“继续”，然后结束本轮。"
    ),
    "none_left": "没有剩余单元了。请交回并转告主会话：请调用 voc_context_report。",
    "after_saving": "请把手上其他单元也保存好，然后交回。",
    "write_conclusions": (
        "报告只差结论。请根据已拿到的概要写好，作为 conclusions 传给 voc_context_report（或 "
        "`claude-voc context report --conclusions 文件`）。"
    ),
    "next_round": "请启动 {count} 个 {worker}。",
    "report_too": "同一步里紧接着调用 voc_context_report（ifDone true），做完即可拿到报告概要。",
    "not_done": "还有单元没处理完，暂未生成报告。请等子代理交回，按其答复继续。",
    "only_hand_back": "现在请交回。",
}
