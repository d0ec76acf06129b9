"""The report's section on subjects, and what the model is told of conclusions about one."""

TEXT = {
    "title": "品牌与产品",
    "nav": "品牌",
    "subject": "品牌或产品",
    "lead": "{of:,} 人中有 {count:,} 人谈到了具体的品牌或产品。",
    "lead_records": "{of:,} 条记录中有 {count:,} 条谈到了具体的品牌或产品。",
    "voice": "声量份额",
    "voice_base": "基数：谈到任一品牌或产品的{who}，可同时谈到多个。",
    "net": "净好感度",
    "of_own_base": "占谈到{subject}的用户的 {share}（基数 {base:,}）",
    "by_wave": "各期的净好感度",
    "by_wave_base": (
        "在该期谈到该品牌或产品的{who}（n）中，好评占比减去差评占比，取值 −100 至 +100。"
        "基数不足 {least} 的不给出净值。这里的变化未经检验，可能只是偶然。"
    ),
    "net_base": (
        "净好感度 = 好评占比 − 差评占比。基数：谈到各品牌或产品的{who}，不足 {least} 的不计。"
    ),
    "verdicts": "优势与短板",
    "strengths": "表现好的方面",
    "weaknesses": "表现欠佳的方面",
    "verdicts_base": "只列出谈到的{who}数不少于 {least}、且好评或差评明显占上风的主题。",
    "by_theme": "各主题的净好感度",
    "by_theme_base": (
        "好评占比 − 差评占比。基数：就各品牌或产品谈到该主题的{who}，不足 {least} 的不计。"
    ),
    "all_together": "这里的数字是所有品牌和产品的合计。",
    "digest": (
        "对象（人数、声量份额、净好感度：主题 +好评 -差评，* 为明显）。针对某个对象的发现须加 "
        '"subject"。其中 {{shareOfSubject}} 与 table 一样以该对象自己的人数为分母，'
        "{{share}} 以全部人数为分母。也可引用 {{主题.negative.shareOfSubject; subject=名称}}、"
        "{{all.shareOfVoice; subject=名称}}、{{主题.netSentiment; subject=名称}}："
    ),
    "digest_corrected": "带区间的数字和各主题的净值已按人工核对校正。",
    "digest_net": "{theme} 净值 {net}",
    "digest_own": "{name}（客户自己的）",
    "needs_subject": (
        '这条发现说的是 {subject}，规模却会按所有对象合计。请加上 "subject": "{subject}"；'
        '确实指全部，就写 "subject": "*"。'
    ),
    "figure_needs_subject": (
        "这句话说的是 {subject}，{figure} 却是所有对象的合计。请写成 {example}；"
        "确实指全部，就写 subject=*。"
    ),
    "out_of_all": "{share}（以全部 {base:,} 为基数）",
    "whose": "{figure} 需要指明对象，请写成 {example}。",
}
