TEXT = {
    "unknown_event": "voc 没有名为 {event} 的 hook。可用的有：{events}",
    "bad_payload": "payload 不是 JSON 对象（{cause}），没有运行。",
    "needs_path": "请说明要读什么：加上 --path 文件；如果是 shell 命令，加上 --command 命令。",
    "deny": "会拦截：{reason}",
    "pass": "会放行。",
    "tells_model": "会告诉模型：{text}",
    "tells_user": "会告诉用户：{text}",
    "would_write": "会写入：{files}",
    "unchanged": "这只是试运行，没有做任何改动。",
    "intro": (
        "演示不需要模型和密钥。资料是虚构的，模型的部分由脚本代替；"
        "下面每一步的结果都来自真实的命令和 hook。"
    ),
    "step_prepare": "把文件夹变成任务",
    "step_quote": "Claude 在第一份摘要里编了一句引文",
    "step_unit": "Claude 改正了引文",
    "step_refusal": "Claude 想重读这个单元的原始文件",
    "step_level": "处理第二个单元时，上下文越过交接线",
    "step_handoff": "程序刚刚自动写好的交接摘要",
    "step_session": "输入 /clear 后，新会话收到的提示",
    "step_report": "做完其余单元，生成报告",
    "kept": "用浏览器打开报告：{page}\n演示生成的文件在 {folder}",
}
