"""Just enough of TOML's syntax to find things in a text. Only tomli judges its meaning."""

import re

# Closing quotes are optional, so that an unclosed string is one token and not a quadratic search.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\n]*+"

_PLAIN_ITEM = r"""(?:"(?:[^"\\\n]++|\\[^\n])*+"|'[^'\n]*+'|[0-9]{1,18}+)"""
_GAP = rf"[ \t\n]*+(?:{COMMENT}[ \t\n]*+)*+"
_USUAL_ITEMS = r'(?:"[^"\\\x00-\x1f\x7f]*+",[ \n]*+)*+'  # only a shortcut
PLAIN_LIST = rf"\[{_GAP}{_USUAL_ITEMS}{_GAP}(?:{_PLAIN_ITEM}{_GAP}(?:,{_GAP}|(?=\])))*+\]"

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
