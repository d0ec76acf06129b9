TEXT = {
    "which_subject": "这条记录的「{theme}」涉及几个对象，请用 subject 指明一个：{subjects}",
    "unknown_subject": "没有名为「{subject}」的对象。现有的对象是：{known}",
    "no_subjects": (
        "这个任务还没有对象（品牌、产品或门店），所以找不到「{subject}」。"
        "可以给编码表加上 subjects 后重新编码，或把某一列的角色设为 subject。"
    ),
}
