"""What is masked as a credential, and what is left alone. Every secret here is made up."""

import random
import string
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rig import REPO
from voc_hooks.redaction import MASK, redact

RANDOM = "q7RxT2mVb9LkZp4WcY8nHd3F"
HASH = "9f2c4e7a1b8d3f6052ac9e14b7d80c3a5e6f1d29"
UUID = "3f2b8c1e-7a4d-4e9b-b6c2-0d5e8f1a9c37"

# Each secret stands between ‹ and ›.
MASKED = [
    "DB_PASS=‹swordfish› npm start",
    "export db_pass='‹two words›'",
    "MYSQL_PWD=‹Tr0ub4dor&3› ./run",
    "PGPASSWORD=‹abcd› psql",
    "POSTGRES_PASSWORD: ‹swordfish›",
    '{"password": "‹sword fish›", "user": "ann"}',
    r"{\"apiKey\": \"‹abc123def›\"}",
    "**Password:** ‹hunter22›",
    "user: ann, pass: ‹hunter22›",
    "STRIPE_KEY=‹abcdefgh›",
    "VOC_TOKEN=‹hunter2hunter2›",
    f"AWS_SECRET_ACCESS_KEY=‹/{RANDOM}+x›",
    f"https://maps.example/?key=‹{HASH[:32]}›&city=1",
    "https://example.com/?token=‹abc12345›&page=2",
    "login --client-secret ‹abc-def-ghi› --verbose",
    "Authorization: Bearer ‹abc.def.ghi›",
    "Authorization: Basic ‹YW5uOnB3MTIz›",
    "Cookie: ‹a=1; session=xyz›",
    "curl -u admin:‹swordfish› https://example.com",
    "curl -sS \\\n  --user 'ann:‹two words›' https://example.com",
    "mysql -u root -p‹swordfish› shop",
    "mysqldump -h db -p'‹two words›' shop",
    "sshpass -p ‹swordfish› ssh -p 22 host",
    "redis-cli -h cache -a ‹swordfish› ping",
    "docker login -u ann -p ‹swordfish›",
    "postgres://ann:‹p@ssword›@db.example/shop",
    "redis://:‹swordfish›@cache",
    "the password is ‹hunter22› and the user is ann",
    "set the secret DB_PASS=‹averylongpasswordofplainwords› first",
    f"TOKEN='‹{RANDOM * 20}›' run",
    f"?xsec_token=‹AB-{RANDOM}=›&page=2",
    "my secret password is ‹hunter22›",
    "The password for the staging db is ‹correct-horse-battery›",
    'the password is "‹swordfish›"',
    "set the password to ‹P@ssword›",
    "log in with password ‹hunter22›",
    f"the token is ‹{RANDOM}›",
    "Incorrect API key provided: ‹abc123def›",
    "密码是‹swordfish›，别告诉别人",
    "数据库密码：‹Abc@1234›",
    "把密码改成 ‹888888›",
    "账号ann密码‹abc12345›登录",
    "密钥为“‹abc123def›”",
    f"用这个‹whsec_{RANDOM}›验签",
    f"‹whsec_{HASH}›",
    f"‹acme_live_{RANDOM}›.",
    f"‹sk-ant-api03-{RANDOM}›",
    f"‹ghp_{RANDOM}›",
    "‹eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln›",
    "‹-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----› is mine",
]

SPARED = [
    f"Revert {HASH}, and deploy build-{HASH} as sha256-{HASH}",
    f"session {UUID}, idempotency_key={UUID}",
    f"/tmp/build_{RANDOM}/out and upload_{RANDOM}.png",
    "tests/test_auth.py::test_password_is_hashed_with_sha256 failed",
    "test_parseHtmlDocumentWithUtf8Encoding and use_AbstractSingletonProxyFactoryBean",
    "max_tokens=4096, max_output_tokens: 128000, token_count=123456",
    "sort_key=created_at, primary_key=True, key: customer_id_and_order_date",
    "password = getpass()",
    'token = os.environ["TOKEN"]; secret = self.secret; password: string',
    "if password == expected:",
    "DB_PASS=$DB_PASS API_KEY=${API_KEY} password=<yours>",
    'curl -u "$USER:$PASS" https://example.com; postgres://ann:${PASS}@db',
    "PWD=/home/ann/shop OLDPWD=/home/ann SSH_KEY=~/.ssh/id_ed25519",
    "pass=1234 fail=0, bypass=enabled, first_pass=True",
    "PASS: test_login_works",
    "--- PASS: TestLogin2FA (0.01s)",
    "PASS src/login2.test.ts",
    "docker run -u 1000:1000 --name mysql -p3306:3306 mysql",
    "mysql -u root -p shop; mkdir -pv out; find /var/lib/mysql -print",
    "git push -u origin main:main; date -u +%H:%M",
    "Use the --password option, and pass --token first.",
    "The secret: patience. The key is consistency, and the token is expired.",
    "It says the password is incorrect, though my password is case-sensitive.",
    "My password was compromised. Password reset emails never arrive. Password: required",
    "I changed the password on 2026-03-01 and the passcode is forgotten.",
    "忘记密码了，密码是错的，密码是6位数，改密码3次都不行，支付密码为什么要输两遍",
    "订单号 202603011234567890123456 的 token 是过期的",
    "note_64a1b2c3d4e5f60718293a4b 和 XHS-001_1",
    "https://example.com:8080/a?b=c and ann@example.com",
]


def plain(case):
    return case.replace("‹", "").replace("›", "")


@pytest.mark.parametrize("case", MASKED)
def test_the_secret_goes_and_the_words_around_it_stay(case):
    expected = case.partition("‹")[0] + MASK + case.partition("›")[2]
    assert redact(plain(case)) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize("text", SPARED)
def test_what_a_reader_needs_stays(text):
    assert redact(text) == text


def test_nearly_every_random_token_after_an_unknown_prefix_is_masked():
    pick = random.Random(1).choices
    tokens = ["".join(pick(string.ascii_letters + string.digits, k=32)) for _ in range(1_000)]
    assert sum(redact(f"acme_{token}") == MASK for token in tokens) >= 970


def test_the_gateways_own_key_is_masked_whatever_it_looks_like(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "onlyplainlettershere")
    assert redact("401: onlyplainlettershere is unknown") == f"401: {MASK} is unknown"


WORDS = sorted({word for case in MASKED + SPARED for word in plain(case).split(" ")})


@given(st.lists(st.sampled_from([*WORDS, *" " * 200, *"=:'\"\n" * 10]), max_size=12))
def test_masking_twice_is_masking_once(words):
    once = redact("".join(words))
    assert redact(once) == once


def test_a_text_without_cues_does_not_import_re():
    script = (
        f"import sys; sys.path.insert(0, {str(REPO)!r}); from voc_hooks.redaction import redact;"
        "redact('Fix the failing test in shop/cart.py'); print('re' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-I", "-S", "-c", script]).strip() == b"False"
