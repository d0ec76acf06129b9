import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voc_hooks.material.masking import masked

# What is between « and » must be masked, and nothing else.
PRIVATE = [
    "联系我«13812345678»，谢谢",
    "«+86 138-1234-5678» or «138 0000 0000» or «1381 234 5678»",
    "«１３８１２３４５６７８»，«1 3 8 1 2 3 4 5 6 7 8»",
    "«13812345678»/«13912345678» «13712345678»",
    "1.«13812345678»",
    "订单有问题请打«13812345678»",
    "«010-88886666»，«（0571）8888 6666»，«400-800-1234»",
    "«(415) 555-0134», «+1 415 555 0134», «+44 7700 900123», «07700900123», «+852 5123 4567»",
    "电话 «88886666»，QQ：«10020030»，qq群«100200301»",
    "my number is «4155550133»",
    "«4155550133». Or try «12125550188», «0412345678» and «01134960123»",
    "My order never came. Reach me on «4155550133», thanks",
    "有问题找«4155550133»",
    "Call me on «555 0134»",
    "邮箱«a.b@mail.example»。«ｈｅ＠ｍａｉｌ．ｅｘａｍｐｌｅ»",
    "我是«11010519491231002X»，他是«110105 19491231 0021»",
    "订单«11010519491231002X»",
    "身份证号：«110105491231002»",
    "护照号«E12345678»，passport no. «123456789»",
    "HK «A123456(3)»，台湾«A123456789»",
    "It is «078-05-1120», SSN «078051120»",
    "«4111111111111111», «4111-1111-1111-1111», «3782 822463 10005»",
    "«4111 1111 1111 1111» 12/28",
    "退到«６２００ ００００ ００００ ０００５»吧",
    "退到«6205 5000 0000 0000 004»，或«6205500000000000004»",
    "卡号«6222 0212 3456 7890 123»",
    "加vx：«sun_2026» 领券，V：«sun2026»",
    "微信号 «sunnyday»",
    "加微«sunnyday»",
    "微信«he2024tea»",
    "小红书号：«95001234»",
    "My WeChat ID is «sunnyday» thanks",
    "telegram «@sunnyday»",
    "找«wxid_fake0aaaa1111»",
    "我住在«北京市朝阳区青禾路88号3号楼2单元501室»，快递不上门",
    "地址：«浙江省杭州市西湖区青禾西路 120 号»",
    "寄到«青禾路100弄5号302»就行",
    "寄到«青禾大道八十八号»",
    "«台北市大安區青禾路四段12巷3號5樓»",
    "地址«青禾街9号山泉小区3栋502»",
    "送到«山泉花园12栋»门口",
    "我家«3栋502»漏水，«2单元1101»也是",
    "这家店很好吃«青禾路100号»",
    "寄到«青禾园南区8栋»",
    "vx:«sun.day88»",
    "«020 7946 0958»，«02-2345-6789»，«057188886666»",
    "«张家村3组15号»",
    "订单号«057188886666»，order «415-555-0134»",
    "订单有问题请打«07700900123»，or «09012345678»",
    "I live at «221B Alder Street», sadly",
    "Ship to «42 Alder Drive, Apt 4B, Springfield, IL 62704» please",
    "«Flat 2, 10 Alder Rd, Leeds LS1 4AB»",
    "my address is «12 alder road»",
    "«350 5th Avenue»",
]
HARMLESS = [
    "2026-05-01 花了 1380 元，订单 202605011234567890",
    "2024.05.15 10:30-12:00，13:00-14:00 15:00，20240515，1715731200000",
    "19.9 29.9 39.9 49，150-160 170-18，400 500 600，150-1500-2000，800-1000 200",
    "手机 3000-4000，手机1999-2999，手机128000元，电话 2024-05-01 打的，电话10086",
    "¥13800000000元，3.14159265358，0.13812345678",
    "涨粉+1000000，+1 +1 +1，度数+1.25 1.50 1.75",
    "iPhone 15 Pro 256GB，RTX4090，SM-G9910，v1.13.2",
    "微信8.0.32，微信iPhone15打不开，KB-123-45-6789",
    "微信 payment 很方便，微信10000元，WeChat: great app",
    "6613812345678abc00000001f a4111111111111111bcdef01 661381234567800000000012",
    "0a1b2c3d-1111-2222-3333-138123456789",
    "订单号4111111111111111，https://example.invalid/1/4111111111111111，4111111111111112",
    "快递SF1234567890123，条码6901234567892，型号A123456780",
    "订单号：069988886666，model 611-012-3456",
    "order 4155550133, Order No. 4155550133, 订单号：4155550133, ticket #4155550133",
    "at 1715731200 or 2024051512, for $4155550133 or 4155550133.50 or 4155550133元",
    "SF4155550133, INV-4155550133, 112-4155550133-1, https://example.invalid/4155550133",
    "9999999999, 1234567890, 5000000000, 0000012345",
    "2@3.50 each, @momo hello",
    "上海南京东路的万达广场3楼，青禾路2号线3号口，青禾路1号出口，地铁10号线",
    "走路5号就到，一路3号车，色号3号，5号电池，2栋楼，B座，两座300米的桥，坐302路",
    "5 minutes down the road, a 2 way street, 500 GB Hard Drive",
    "10 Best Place, 3 card payments, Oxford Street",
    "51133.0533333333，01750336153D6",
    "手机 128 256 512 都有，account 1000000 followers",
    "My card 1234 was declined, account 2024-05-01",
]


@pytest.mark.parametrize("case", PRIVATE)
def test_private_details_are_masked(case):
    pieces = case.replace("»", "«").split("«")
    assert masked("".join(pieces)) == "●●●".join(pieces[::2])


@pytest.mark.parametrize("text", HARMLESS)
def test_other_numbers_and_places_stay(text):
    assert masked(text) == text


@given(
    st.lists(
        st.sampled_from(
            [piece for case in PRIVATE + HARMLESS for piece in case.replace("»", "«").split("«")]
        )
    )
)
def test_masking_twice_changes_nothing(pieces):
    once = masked("".join(pieces))
    assert masked(once) == once


@pytest.mark.parametrize(
    "piece",
    [
        "1",
        "1 ",
        "a",
        "a1",
        "a@",
        "a.",
        "@a.",
        "微信",
        "call me ",
        "青禾路1号",
        "市",
        "3栋",
        "3栋502",
        "1 Alder ",
        "a@b.cc",
        "+13812345678",
        "A123456(3)",
        "vx:abc123.",
    ],
)
def test_time_is_linear(piece):
    began = time.process_time()
    masked("微信 a@1 123456 3号" + piece * 30_000)
    assert time.process_time() - began < 5
