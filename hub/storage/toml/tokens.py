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
TOKEN = re.compile(
    rf"""(?P<string>{STRING})|(?P<comment>{COMMENT})|(?P<mark>[\[\]{{}}=,.\n])"""
    r"""|(?P<word>[^\s\u200b\ufeff\[\]{}=,.#"']++)""",
    re.DOTALL,
)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    """Both from 1, as editors count."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
