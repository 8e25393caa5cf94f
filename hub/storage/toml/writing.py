"""Values to TOML, laid out as a person would: grids as blocks, and each list on one line."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

import tomli_w

_PLAIN = re.compile(r'[^"\\\x00-\x1f\x7f]*')
_PLAIN_BLOCK = re.compile(r'[^"\\\x00-\x09\x0b-\x1f\x7f]*')
_BARE = re.compile(r"[A-Za-z0-9_-]+")


def commented(values: Mapping[str, Any], comments: Mapping[str, str]) -> str:
    """A document with a comment above each of its top keys and tables that has one."""
    parts = []
    for key, value in sorted(values.items(), key=lambda item: isinstance(item[1], Mapping)):
        comment = textwrap.wrap(comments.get(key, ""), 78)
        if isinstance(value, Mapping):
            lines = [f"[{_key(key)}]", *(_pair(*item) for item in value.items())]
        else:
            lines = [_pair(key, value)]
        parts.append("\n".join([*(f"# {line}" for line in comment), *lines]) + "\n")
    return "\n".join(parts)


def _pair(key: str, value: Any) -> str:
    return f"{_key(key)} = {_value(value)}"


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pair(*item) for item in value.items())} }}"
    if isinstance(value, str) and "\n" in value:
        value = value.removesuffix("\n") + "\n"
        if _PLAIN_BLOCK.fullmatch(value):
            return f'"""\n{value}"""'
    elif isinstance(value, str) and _PLAIN.fullmatch(value):
        return f'"{value}"'
    return tomli_w.dumps({"k": value}, multiline_strings=True).removeprefix("k = ").rstrip("\n")
