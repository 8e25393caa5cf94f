"""Just enough of TOML's syntax to find things in a text. Only tomllib judges its meaning."""

import re

# Closing quotes are optional, so that an unclosed string is one token and not a quadratic search.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\n]*+"

PLAIN_BODY = r'[^"\\\x00-\x08\x0a-\x1f\x7f]++|\\[btnfr"\\]|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}'
"""A piece of a string that means the same in JSON."""
PLAIN_ITEM = rf"""(?:"(?:{PLAIN_BODY})*+"|'[^'\x00-\x08\x0a-\x1f\x7f]*+'|0|[1-9][0-9]{{0,17}}+)"""
_GAP = rf"[ \t\n]*+(?:{COMMENT}[ \t\n]*+)*+"
_USUAL_ITEMS = r'(?:"[^"\\\x00-\x1f\x7f]*+",[ \n]*+)*+'  # only a shortcut
PLAIN_LIST = rf"\[{_GAP}{_USUAL_ITEMS}{_GAP}(?:{PLAIN_ITEM}{_GAP}(?:,{_GAP}|(?=\])))*+\]"

# Many blank lines or comments in a row are one token.
TOKEN = re.compile(
    rf"(?P<string>{STRING})|(?P<comment>{COMMENT}(?:\s++{COMMENT})*+)|(?P<end>\n\s*+)"
    r"""|(?P<mark>[\[\]{}=,.])|(?P<word>[^\s\u200b\ufeff\[\]{}=,.#"']++)""",
    re.DOTALL,
)
COARSE_TOKEN = re.compile(rf"(?P<list>{PLAIN_LIST})|{TOKEN.pattern}", re.DOTALL)
"""The same, but a plain list is one token."""


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    """Both from 1, as editors count."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
