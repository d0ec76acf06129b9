TEXT = {
    "legend": "列|角色（? 表示不确定）|填写率|取值",
    "none": "资料里没有表格，也没有对话记录。",
    "listed": "各列的角色如下。",
    "roles": (
        "角色有 text、reply（商家的话）、key、id、parent、person、date、likes、rating、attribute、"
        "private、ignore。"
    ),
    "cut": "还有更多内容，请按文件逐个查看。",
    "speakers": "{file} 的说话人：{speakers}",
    "corrected": "已更正，以后也按此读取，已有标注保留。任务现有 {count:,} 个单元。",
    "unsure": "以下各列不确定，暂按此读取：{columns}。",
    "shifted": "数据行比表头多出几列，列名可能和内容错位。",
    "assumed_host": "暂把 {names} 当作访谈者，其发言不计入统计。",
    "assumed_customers": "看不出谁是访谈者或商家，暂把所有说话人都算作用户。",
    "more": "……另有 {count:,} 项，见 columns。",
    "how_to_correct": (
        '如有不对，请在读取单元之前调用一次 columns 更正：set ["列名=角色"]（--set）、speaker '
        '["名字=author" 或 "名字=customer"]、headerRows。{roles}自己判断不了的才问用户。'
    ),
    "left_out": "以下各列涉及隐私或与分析无关，没有读入：{columns}",
    "unknown_sheet": "没有名为 {sheet} 的工作表。现有：{known}",
    "unknown_file": "{file} 不能对应到任务里的某一个表格或对话。现有：{known}",
    "unknown_speaker": "资料里没有叫 {name} 的说话人。现有：{known}",
    "which_file": "请指明是哪个文件（--file）：{known}",
    "bad_header_rows": "数据上方的行数只能是 0 到 {most}。",
    "bad_pair": "“{given}”应写成“名称=取值”，取值可以是：{known}",
    "shape_empty": "空",
    "shape_flag": "是或否",
    "shape_number": "数字",
    "shape_range": "{low} 到 {high} 的数字",
    "shape_date": "日期",
    "shape_instant": "长数字，可能是时间戳",
    "shape_link": "链接",
    "shape_contact": "联系方式或位置",
    "shape_code": "编号或代码",
    "shape_markup": "JSON 或 XML",
    "shape_choice": "{distinct:,} 种反复出现的取值",
    "shape_ticks": "多选项",
    "shape_sentences": "句子",
    "shape_short": "{distinct:,} 种短文本",
}
