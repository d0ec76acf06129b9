TEXT = {
    "file_opening": (
        "# 新会话交接摘要\n\n由程序在 {at} 根据会话记录生成，密钥已遮盖。"
        "请从“当前进展”接着做，并遵守用户说过的所有要求。"
    ),
    "after_clear": (
        "用户清空了上一个会话，下面是它的交接摘要。如果用户接下来继续这项工作，"
        "请遵守下面列出的所有要求；如果说的是别的事，请忽略这份摘要。"
    ),
    "after_continue": (
        "用户似乎要接着上一个会话做，下面是它的交接摘要。如果是这样，请遵守用户说过的所有要求。"
    ),
    "after_compaction": (
        "对话刚被压缩。下面的交接摘要由程序根据会话记录生成，用户说过什么以它为准。"
    ),
    "all_in_file": "更完整的摘要在 {handoff}，其中还有会话记录的路径。",
    "more_in_file": "为节省空间，上面有删节。继续这项工作之前，请先读 {handoff}。",
    "transcript": "被删节的内容可以在会话记录里搜索（文件很长，不要整个读）：{transcript}",
    "earlier_handoff": "更早会话的记录在同一个文件夹里。上一份交接摘要是 {earlier}。",
    "requests": "用户说过的话（从早到晚，前后不一致时以后说的为准）",
    "state": "当前进展",
    "last_answer": "Claude 最后说的话",
    "todos": "未完成的待办",
    "plan": "用户批准的计划（可能已完成一部分）",
    "failures": "最近一次运行失败的命令",
    "reruns": "曾经失败、之后重跑过的命令",
    "findings": "子代理的发现（不是用户的话）",
    "earlier_answers": "Claude 之前的回答（从早到晚）",
    "background": "用户在更早的会话里说过的话（可能与当前工作无关）",
    "left_out": "（另有 {count} 条已略去。）",
    "new_session": "（从这里开始是新会话。）",
    "cut": "（[…] 处有删节，全文在 {session}.jsonl 第 {line} 行。）",
    "reply": "Claude 刚说完：“{question}”用户回复：",
    "mid_turn": "Claude 工作途中，用户补充：",
    "undelivered": "Claude 工作途中，用户补充了下面的话，Claude 还没看到：",
    "turned_down": "用户拒绝了一次调用（{about}），并说：",
    "before_a_call": "这是一轮工作途中说的，之后还有调用：",
    "cut_short": "这是一轮工作途中说的，那一轮被打断了：",
    "command": "命令：{about}",
    "edited_since": "这次运行之后改过文件，请重新运行确认。",
    "status_hidden": "这次运行看不到退出状态，是否通过要看输出。",
    "subagent": "子代理：{about}",
    "pending": "待做",
    "in_progress": "进行中",
    "inherited": "更早的会话留下的，请先确认是否已经做完",
    "unanswered": "最后一轮没有做完。重复某个步骤之前，先确认它是否已经做过。",
    "steps": "这一轮最后的几次调用（最后一次可能没有执行）：{steps}",
    "branch": "分支：{branch}",
    "changed": "改动过的文件（最近的在前）：{files}",
    "deleted": "{file}（已删除）",
    "restored": "已恢复交接摘要，包括你提过的要求：{handoff}",
    "restored_after_clear": (
        "已恢复交接摘要（“{topic}”），说“继续”即可接着做，不需要的话再输入一次 /clear。文件在 "
        "{handoff}。"
    ),
    "pointer_user": "上一个会话（“{topic}”）留有交接摘要，说“继续”即可接着做：{handoff}",
    "pointer_model": (
        "上一个会话的交接摘要在 {handoff}。用户要求继续或提到那项工作时先读它，否则不必理会。"
    ),
    "pointer_in_task": "用户在上一个会话里还提过别的要求，继续之前请先读 {handoff}。",
    "written": (
        "交接摘要已保存到 {handoff}。输入 /clear 后会自动恢复；在新会话里说“继续”也能接着做。"
    ),
    "resume": "请读 {handoff}，从那个会话停下的地方继续。",
    "wind_up": (
        "上下文快满了，这一轮结束后会自动清空。请做完手头这一步，说明已完成什么、下一步是什么，"
        "然后结束这一轮。之后会请你根据交接摘要继续。"
    ),
    "rolling_over": "当前对话已满，现在会自动清空，并根据交接摘要继续。",
    "go_on": (
        "上一个会话因为已满而被清空，请根据交接摘要继续。这条消息是自动发出的，"
        "不是对任何问题的回答：如果工作已经完成，或者正在等用户答复，用几句话说明后停下。"
    ),
}
