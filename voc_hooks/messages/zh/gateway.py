TEXT = {
    "no_images_stated": (
        "{model} 在这个网关上不能看图。接下来只根据文字处理（装了 OCR 会先识别图中文字），"
        "报告会列出没有查看的图片。"
    ),
    "no_images_guessed": (
        "带图片的请求都被拒绝了，{model} 在这个网关上很可能不能看图。做任务时将只根据文字处理"
        "（装了 OCR 会先识别图中文字），报告会列出没有查看的图片。"
        "如果判断有误，请运行 `claude-voc budget --forget`。"
    ),
    "no_pdfs_guessed": (
        "带 PDF 的请求都被拒绝了，{model} 在这个网关上很可能不能直接读 PDF，"
        "做任务时将只使用其中的文字。如果判断有误，请运行 `claude-voc budget --forget`。"
    ),
    "hidden_overflows": (
        "网关似乎会拒绝超过约 {limit:,} token 的请求，而 Claude Code 每次都用压缩对话来掩盖。"
        "运行 `claude-voc doctor --fix` 后重启即可解决：它会通过 CLAUDE_CODE_MAX_CONTEXT_TOKENS "
        "把上限告诉 Claude Code。如果判断有误，请改为运行 `claude-voc budget --forget`。"
    ),
    "refused_when_empty": (
        "上一次请求被拒绝时还没有读任何资料，所以清空对话解决不了问题，也不会据此记下上限。"
        "如果报错提到 max_tokens，请调低 CLAUDE_CODE_MAX_OUTPUT_TOKENS；如果提到长度，"
        "说明新对话本身（约 {fixed:,} token）就已超限，请关闭用不到的 MCP 服务和插件，"
        "或换用窗口更大的模型。"
    ),
    "after_overflow": "上一次请求超出了模型的上限，进度已保存，请输入 /clear 后再说“继续”。",
    "after_too_many_bytes": (
        "上一次请求的大小超出了网关的限制（约 {most:.2g} MB）。进度已保存，请输入 /clear "
        "后再说“继续”。"
    ),
    "after_no_images": (
        "当前对话里有图片，所以每次请求都会被拒绝。进度已保存，请输入 /clear 后再说“继续”。"
    ),
    "after_no_pdfs": (
        "当前对话里有 PDF，所以每次请求都会被拒绝。进度已保存，请输入 /clear 后再说“继续”。"
    ),
    "after_content_filter": (
        "上一次请求被网关的内容审核拒绝了。进度已保存：如果再次被拒，请输入 /clear，"
        "并要求跳过那份资料。"
    ),
    "after_unknown_error": (
        "网关拒绝了上一次请求，可能是内容太多或带有它不接受的附件。进度已保存：如果再次失败，"
        "请输入 /clear 后再说“继续”。"
    ),
    "cause_overflow": "超出模型的上限",
    "cause_too_many_bytes": "请求大小超出网关的限制",
    "cause_no_images": "模型不能看图",
    "cause_no_pdfs": "模型不能读 PDF",
    "cause_content_filter": "被网关的内容审核拒绝",
    "cause_unknown_error": "被网关拒绝",
    "cause_repeated_call": "模型反复进行同一个调用却没有结果，草稿已保留",
    "cause_over_budget": "模型超出了预算，草稿已保留",
    "cause_unsaved": "模型没有保存任何内容",
    "limit_guessed": (
        "根据一次被拒绝的请求推测，{model} 在这个网关上最多接受约 {limit:,} token。"
        "因此会提前写好交接摘要，做任务时每步会少读一些，其他读取不受影响。"
        "如果那次报错另有原因，请运行 `claude-voc budget --forget`。"
    ),
    "bytes_guessed": (
        "根据一次被拒绝的请求推测，{model} 在这个网关上一次请求最大约 {most:.2g} MB，"
        "做任务时每次会少读几张图。如果那次报错另有原因，请运行 `claude-voc budget --forget`。"
    ),
    "too_large_for_model": (
        "当前对话已有 {used:,} token，而 {model} 的上限按 {limit:,} 计。"
        "如果请求失败，请用 /model 换回原来的模型，或输入 /clear 后再说“继续”。"
    ),
    "usage_doubled": (
        "网关报告的 {model} 用量约为实际的两倍，已按一半计算。Claude Code 仍按网关的数字计算，"
        "可能会提前压缩对话。如果判断有误，请运行 `claude-voc budget --forget`。"
    ),
    "usage_absurd": (
        "网关报告一次 {model} 请求用了 {reported:,} token，这不可能是真的，已改用估算值。"
        "Claude Code 仍按网关的数字计算，可能会提前压缩对话或停止，请告知网关的管理员。"
    ),
    "usage_flat": (
        "当前对话已增长到约 {counted:,} token，网关报告的却仍是 {reported:,}。"
        "服务器可能在悄悄丢弃较早的内容，{model} 会因此忘掉它们。已改用估算值："
        "请在交接摘要保存后输入 /clear，或调大服务器的上下文长度。"
        "如果判断有误，请运行 `claude-voc budget --forget`。"
    ),
}
