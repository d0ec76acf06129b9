TEXT = {
    "written": "已导出 {count:,} 条记录：{path}",
    "legend_within": "各列的含义见其中的“列说明”工作表。",
    "legend_beside": "各列的含义见 {path}",
    "other_name": (
        "{path}（或它的列说明）已经存在，而且不是未经改动的导出文件，所以没有覆盖，另取了文件名。"
    ),
    "uncoded": "其中 {count:,} 条未编码，主题各列留空。",
    "held_back": "这些列可能含有个人信息，没有导出：{columns}。如需导出，请先用 columns 确认读法。",
    "left_out": (
        "工作表的列数不够，主题、态度和对象的组合列省略了 {count:,} 列。完整的组合见“编码”列。"
    ),
    "long_xlsx": "每满 {most:,} 行，就接到下一个工作表。",
    "long_csv": "Excel 打开 CSV 时只显示约 {most:,} 行。要看到全部记录，请导出为 .xlsx。",
    "bad_suffix": "无法导出到 {path}。文件名请以 .xlsx 或 .csv 结尾。",
    "outside": (
        "无法导出到 {path}：它在项目之外，或在项目的配置目录里。请直接给一个文件名，"
        "如“编码结果.xlsx”。"
    ),
    "only_filters": "导出的文件每条记录一行，只接受筛选条件。请去掉 by、sort、drivers 和 outcome。",
    "no_records": "没有符合条件的记录，所以没有导出。请放宽筛选条件。",
    "too_wide": "导出需要 {count:,} 列，而工作表最多 {most:,} 列。请把用不到的列设为 ignore。",
    "in_use": "{path} 正被其他程序打开。请先关闭它，或换一个文件名导出。",
    "is_own": (
        "这是导出的编码结果，不作为资料。如要当作资料读入，请删掉“计入基数”列和“列说明”工作表。"
    ),
    "are_own": "这些是导出的编码结果，不作为资料读入：{files}",
    "sheet_data": "编码数据",
    "sheet_legend": "列说明",
    "legend_file": "列说明",
    "legend_column": "列名或事项",
    "legend_meaning": "在编码数据中的含义",
    "note_scope": "【范围】",
    "note_base": "【基数】",
    "note_counting": "【怎么统计】",
    "note_shares": "【占比】",
    "note_sample": "【抽样】",
    "note_left_out": "【省略的列】",
    "note_csv": "【CSV】",
    "all_records": "全部用户发言，每条一行，共 {count:,} 条。",
    "some_records": "符合条件（{filters}）的记录，每条一行，共 {count:,} 条。",
    "base": (
        "占比的基数是 {records:,} 条、{people:,} 人。按主题、态度、对象或词语筛选，不会缩小基数。"
    ),
    "base_of_records": (
        "占比的基数是 {records:,} 条。样本只抽到每个人的部分发言，所以不按人数算占比。"
    ),
    "how_to_count": (
        "在数据透视表里把“计入基数”筛选为 1，对 0/1 列求和就是条数。要算人数，把该列筛选为 1，"
        "再对“发言人序号”做非重复计数。空白不等于 0，表示这条记录未编码。"
    ),
    "shares": (
        "编码由模型完成，人工改过的以人工为准。做过人工复核后，"
        "报告里的占比还会按复核发现的误差校正，可能与这里直接算出的不同，但条数和人数一致。"
    ),
    "sample": "只对一部分样本做了编码。样本之外的记录留空，报告里的占比是对全体的估计。",
    "csv": (
        "为了让 Excel 原样显示文字，以 =、+、-、@ 开头的文字前面加了单引号，"
        "像数字或日期的文字末尾加了制表符。"
    ),
    "platform_id": "平台ID",
    "about_platform_id": "这条记录在原文件里的编号，如评论 ID。原文件没有则留空。",
    "text": "原文",
    "about_text": "发言内容，联系方式等已遮盖。超过 16,000 字的会截断，以“…”结尾。",
    "date": "日期",
    "about_date": "发言的日期。",
    "time": "时间",
    "about_time": "在对话中的时间。",
    "rating": "评分",
    "about_rating": "发言人给的评分。",
    "likes": "点赞",
    "about_likes": "这条记录的点赞数。",
    "question": "问题",
    "about_question": "这条记录回答的问题。",
    "note": "笔记",
    "about_note": "所属笔记或帖子的标题。",
    "note_id": "笔记ID",
    "about_note_id": "所属笔记或帖子的编号。",
    "link": "链接",
    "about_link": (
        "所属笔记或帖子的链接，资料里没有则留空。已去掉令牌和跟踪参数，有的平台需要登录或在 App "
        "里打开。"
    ),
    "keyword": "搜索词",
    "about_keyword": "采集这篇笔记时用的搜索词。",
    "file": "来源文件",
    "about_file": "来自哪个文件，名称与报告一致。",
    "sheet": "工作表",
    "about_sheet": "在来源文件的哪个工作表。",
    "row": "行/段",
    "about_row": "在来源文件的第几行或第几段。",
    "record": "记录编号",
    "about_record": "在每次导出和报告的工作簿里都相同，可用来合并表格，或指明要修改哪一条。",
    "wave": "期次",
    "about_wave": "这条记录最早出现在哪一期资料里。",
    "person": "发言人序号",
    "about_person": (
        "同一个人的发言序号相同。序号不对应任何账号，只在本文件内有效。不知道发言人的记录，"
        "每条算一人。"
    ),
    "status": "统计口径",
    "about_status": "是否计入统计，以及不计入的原因。",
    "in_base": "计入基数",
    "about_in_base": "1 表示已编码且不是噪音的用户发言。占比以这些记录为基数。",
    "labels": "编码",
    "about_labels": "这条记录的全部编码，每项写作“主题 | 对象 | 态度”。",
    "status_voice": "计入统计",
    "status_uncoded": "未编码",
    "status_noise": "噪音",
    "status_spam": "已剔除",
    "status_author": "作者评论",
    "status_note": "笔记原文",
    "own_column": "{name}（原表）",
    "about_attribute": "原文件里的列。有多个取值时用分号隔开。",
    "about_option": "1 表示“{name}”里有“{option}”。该列为空时留空。",
    "about_facet": "模型对基数内每条记录作出的判断，没有判断过的留空。",
    "any_stance": "态度：{name}",
    "any_subject": "对象：{name}",
    "flag_theme": "主题。1 表示提到了“{theme}”。",
    "flag_other": "1 表示有实际内容，但不属于任何主题。",
    "flag_stance": "1 表示对任一主题的态度是“{stance}”。",
    "flag_subject": "1 表示提到了“{subject}”。",
    "flag_theme_stance": "1 表示对“{theme}”的态度是“{stance}”。",
    "flag_stance_subject": "1 表示在任一主题上，对“{subject}”的态度是“{stance}”。",
    "flag_theme_subject": "1 表示提到了“{subject}”的“{theme}”。",
    "flag_theme_stance_subject": "1 表示对“{subject}”的“{theme}”，态度是“{stance}”。",
}
