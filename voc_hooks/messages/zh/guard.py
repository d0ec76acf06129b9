TEXT = {
    "finished": "{path} 已关闭：它所属的单元 {unit} 已经完成。请改读摘要：{summary}",
    "later": "{path} 已关闭：它属于 {unit}，而你正在处理 {current}。请先完成 {current}。",
    "no_unit": "{path} 已关闭：它属于 {unit}，而你还没有领取单元。请先领取：{step}",
    "next_turn": (
        "{path} 已关闭：它属于 {unit}，而这一轮已经做完一个单元。请向用户说明进度，等用户说“继续”。"
    ),
    "held": "{path} 已关闭：另一个会话或子代理正在处理它所属的单元 {unit}。{way_in}",
    "unlisted": "{path} 已关闭：它是任务建立之后才放进来的。{way_in}",
    "would_refuse": "当前为只提醒模式，已放行：{reason}",
    "repeated": "{path} 在当前上下文中已经读过两次，内容没有变化。请直接使用已读到的内容。",
    "stopped": "没有读取 {path}：上下文已到停止线，不再读取原始文件。",
    "over_batch": "没有读取 {path}（约 {tokens:,} token）：一步之内最多读取 100,000 token。",
    "over_budget": "没有读取 {path}（约 {tokens:,} token）：预算只剩 {room:,} token。",
    "over_limit": (
        "没有读取 {path}（约 {tokens:,} token）：上限是 {limit:,}，只能再放下 {room:,} token。"
    ),
    "over_images": "没有读取 {path}：一次请求最多带 100 张图片，现在已经快满了。",
    "over_bytes": "没有读取 {path}：这里一次请求最大 {most:.2g} MB，现在已经快满了。",
    "ask_later": "请先处理已读到的内容，再来读它。",
    "lines_fit": "可以先读这一部分：offset={offset}, limit={limit}。",
    "pages_fit": '可以先读这一部分：pages="{first}-{last}"。',
    "long_lines": "它的单行太长，无法分段读取。可以用命令只输出前 {count:,} 个字符。",
    "long_lines_no_shell": "它的单行太长，无法分段读取。请改用当前单元的资料包。",
    "hand_back": "请现在就交回主会话。",
    "save_and_clear": "请用 {step} 保存已有内容，再请用户输入 /clear，然后说“继续”。",
    "clear": "请根据已有内容作答。如需继续，用户可以输入 /clear 或 /compact。",
    "mention": "你的消息没有发出，因为其中用 @ 附带的文件现在不能读。请去掉 @ 后重新发送。{reason}",
    "quotes_closed": "命令已执行，但输出里有已关闭的资料（{source}）。",
    "withheld": "输出已被扣下。请只输出统计数字或当前单元的内容，或者改读摘要。{way_in}",
    "too_big": "这个结果太大（约 {tokens:,} token）。",
    "spilled": (
        "完整内容在 {path}（{lines:,} 行），请用 Read 的 offset 和 limit 读取需要的部分。开头是："
    ),
    "spilled_no_room": (
        "完整内容在 {path}（{lines:,} 行）。当前上下文已满，请在 /clear 之后再读。开头是："
    ),
    "shared": "{path} 已关闭：它不属于某一个单元。当前单元的那部分已在资料包里：{step}。{way_in}",
    "has_views": "{path} 直接读会看不清或打不开。请改读：{views}",
    "page_too_big": "没有读取 {path}：上下文已满，交接摘要已写好。{way_on}",
    "skipped": "{path} 已关闭：它所属的单元 {unit} 已被跳过。{way_in}",
    "too_heavy": (
        "没有读取 {path}：一次请求最大 {most:.2g} MB，这一张图就放不下。"
        "请改读资料包里列出的压缩副本；没有副本就跳过它。"
    ),
    "no_images": "没有读取 {path}：当前模型不能看图。请只根据文字继续，不要猜测图片内容。",
    "no_pdfs": "没有读取 {path}：当前模型不能直接读 PDF。请改用它的文字（任务的资料包里有）。",
    "save_and_hand_back": "请用 {step} 保存已有内容，然后交回主会话，剩下的由下一个子代理来读。",
    "either": "{tool}，没有这个工具就运行 {command}",
    "do_without": "不用管它，请继续。",
    "to_take": "如果对方已经停止，请用：{step}",
    "to_reopen": "如果用户要重做，请用：{step}",
    "to_prepare": "请先把它纳入任务：{step}",
    "to_allow": "如果用户确实要看全部内容，请用：{step}",
    "failed_open": (
        "防护检查没能完成（{reason}），已直接放行。问题解决之前，已关闭的文件可能被读到，"
        "上下文也可能超限。请运行 `claude-voc doctor` 查找原因。"
    ),
    "limit_may_be_tried": "只有当用户说上限已经提高或坚持要试时，才原样再读一次，届时会放行。",
    "limit_may_be_dropped": "如果上限已经提高，可以用 `claude-voc budget --forget` 清除它。",
}
