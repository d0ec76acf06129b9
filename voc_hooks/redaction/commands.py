"""Logins that their place gives away: in an address, a cookie or a program's options."""

from voc_hooks.redaction.values import is_written_out, mask_values

_COOKIE = r"""(?i) cookies?["']?[ \t]*(?:[:=]|：)[ \t]*["']? (?P<value>[\w-]++=[ !#-&(-~]+)"""
_URL_PASSWORD = r"://[^\s/:@]{0,128}: (?P<value>[^\s/@]{1,256} (?:@[\w!$%*+-]{1,64})?) (?=@)"

# The option that comes before a password, by program. `-p` before `80:80` names a port instead,
# and `-print` belongs to a `find` in a folder called mysql.
_MYSQL = r"-p(?!\d+:\d|(?:rint0?|ath|erm|rune)\b)"
_PASSWORD_OPTIONS = {
    "curl": r"(?:-[a-zA-Z]{0,4}[uU][ ]?|--(?:proxy-)?user[ =])",
    "mysql": _MYSQL,
    "mariadb": _MYSQL,
    "mongosh": r"-p[ ]",
    "docker login": r"-p[ ]",
    "sshpass": r"-p[ ]?(?!\d{1,5}\s)",
    "redis-cli": r"-a[ ]",
}
_SAME_COMMAND = r"(?:[^\n|;&]|(?<=\\)\n){0,300}?[ ]"
_QUOTE = r"""(?P<quote>["'])?"""
_USER = r"""[^\s:]{0,128}: ["']?"""
_ARGUMENT = r"""(?P<value> (?(quote) [^\n"']{1,200} | [!#-&(-_a-~]+ ) )"""


def mask_logins(text: str) -> str:
    if "cookie" in text.lower():
        text = mask_values(text, _COOKIE, is_written_out)
    if "://" in text and "@" in text:
        text = mask_values(text, _URL_PASSWORD, is_written_out)
    for program, option in _PASSWORD_OPTIONS.items():
        if program in text:
            start = program.replace(" ", "[ ]") + _SAME_COMMAND + option + _QUOTE
            if program == "curl":
                start += _USER
            text = mask_values(text, start + _ARGUMENT, is_written_out)
    return text
