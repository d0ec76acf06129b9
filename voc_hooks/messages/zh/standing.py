TEXT = {
    "title": "# 任务状态",
    "headline": "任务「{name}」（文件夹 {root}）：共 {total} 个单元，已完成 {done} 个。",
    "skipped": "已跳过 {count} 个。",
    "paused": "任务已暂停，所有文件都可以读取。",
    "in_progress": "断点：{unit} 正在处理。",
    "draft": "摘要草稿：{path}",
    "saved": "已读并写入草稿（{count}）：{files}",
    "unsaved": "已读但还没写入摘要，不在上下文里就需重读（{count}）：{files}",
    "unread": "还没读（{count}）：{files}",
    "partly": "{path}（从第 {line} 行起）",
    "also_started": "同时在处理：{units}",
    "go_on": (
        "继续处理 {unit}：用 voc_context_next_unit（或 `claude-voc context next`）领取，"
        "读完剩余资料，保存摘要。"
    ),
    "left_to_workers": "自动模式下由子代理处理各单元，不要自己领取。",
    "take_next": (
        "用 voc_context_next_unit（或 `claude-voc context next`）领取 {unit}，读完后保存摘要。"
    ),
    "all_done": (
        "所有单元都已处理完，报告在 {final}。追问请用 voc_context_query 回答，"
        "不要重读报告或资料包。"
    ),
    "resume": (
        "继续任务「{name}」。先读 {handoff}，再接着处理 {unit}。不要重读已完成单元的原始文件。"
    ),
    "resume_finished": "任务「{name}」的所有单元都已处理完，请写报告。",
    "question": "要回答的问题：{text}",
    "done": "完成标准：{text}",
    "constraint": "约束：{text}",
    "decision": "已做的决定：{text}",
    "ruled-out": "已排除的做法：{text}",
    "failure": "遇到的问题：{text}",
    "units_completed": "已完成（{count}）：{units}",
    "units_in_progress": "处理中（{count}）：{units}",
    "units_pending": "待处理（{count}）：{units}",
    "units_stale": "写完摘要后资料有变化（{count}）：{units}",
    "units_skipped": "已跳过（{count}）：{units}",
    "checkpoint": "最近一次检查点：{at}，{reason}。",
    "reason_unit": "保存摘要时",
    "reason_budget": "上下文接近预算时",
    "reason_stop": "一轮对话结束时",
    "reason_compact": "压缩对话之前",
    "reason_overflow": "上下文超限之后",
    "reason_manual": "手动保存",
    "pages": "资料包第 {pages} 页",
    "failed": "三次失败后搁置的单元：{units}",
    "auto": "已开启自动模式，“继续”表示做完剩下的全部单元。",
    "refused_draft": "未通过核对的摘要保存在 {path}",
    "report_next": (
        "所有单元都已处理完。下一步写报告：用 voc_context_report，或运行 `claude-voc context "
        "report`。"
    ),
    "outage": "模型服务出错，已暂停：{words}",
    "kept": (
        "任务文件被外部改动过（比如拉取了别人的提交）。被替换下来的版本保存在 {folder}：{files}。"
        "看过之后可以删除。"
    ),
    "labels_taken_back": (
        "旧版本把标签误加到了没人读过的记录上，只因为它们和读过的记录文字相同。"
        "这些标签已撤回，相应的记录会安排阅读。各主题记录数的变化：{moves}。"
        "此前生成的报告里，这些数字偏大。"
    ),
    "counted_anew": (
        "这个任务来自旧版本，资料已重新统计：导出文件里重复的行只算一次，没有文字的行不再计入。"
        "各主题记录数的变化：{moves}。"
    ),
    "upgrade_notice": "请告诉用户：{notice}删除 {path} 后不再提示。",
    "notes_elsewhere": "任务备注请读 {path}。本文件已被 git 跟踪，所以不写入备注内容。",
    "tracked": (
        "有些文件可能含有你说过的话和运行过的命令，却已被 git 跟踪。请在项目文件夹里运行 "
        "`git rm --cached {paths}`，以后就不会再提交它们。之前的提交里仍然留有这些内容。"
    ),
    "edited": (
        "有 {count} 条人工改过标签的记录，在较新的导出里原文已被修改。"
        "新的原文由模型重新编码，人工的修改只对旧的原文有效。"
        "请用 `context query --where id=ID` 核对，再用 `context label` 标注：{ids}"
    ),
    "gone": (
        "之前读过的 {count:,} 条记录已不在资料里，所有数字都不再包含它们：{files}。"
        "把文件放回去就会重新计入。"
    ),
    "units_deferred": "抽样之外、暂未处理（{count}）：{units}",
}
