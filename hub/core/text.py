"""The one place where bytes become text, and where users' text is made safe to show."""

import codecs
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from hub.core.errors import BadInput, Problem
from hub.core.i18n import _

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Control characters, lone surrogates, and the marks that reverse or break a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Western text has few high bytes in a row, and uses only these of 0x80-0x9F.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\x81-\x84\x86-\x90\x98-\x9f]")


def plain(text: str, lines: bool = False) -> str:
    """`text` with nothing left that a terminal would obey. `lines` keeps its line breaks."""
    if lines:
        return "\n".join(plain(line) for line in text.split("\n"))
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "", text)


def fold(word: str) -> str:
    """What is left of a word without its case, full-width forms and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split())


@dataclass
class Source:
    """The content of a file, and the warnings that reading it has raised so far."""

    name: str
    data: bytes
    warnings: list[Problem] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """The content with plain line ends and no byte-order mark. Raises `BadInput`."""
        text = self._decode().lstrip("\ufeff").removesuffix("\x1a")
        return re.sub("\r+\n?", _line_ends, text) if "\r" in text else text

    def warn(self, message: str, line: int | None = None) -> None:
        self.warnings.append(Problem(message, warning=True, file=self.name, line=line))

    def fault(self, message: str, line: int | None = None, column: int | None = None) -> BadInput:
        return BadInput(Problem(message, file=self.name, line=line, column=column))

    def _decode(self) -> str:
        encoding = _unicode_encoding(self.data)
        try:
            return self.data.decode(encoding)
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
        if encoding == "utf-8" and (guess := _legacy_encoding(self.data)):
            message = _("This is not UTF-8, so it was read as {encoding}. Save it as UTF-8.")
            self.warn(message.format(encoding=guess), line)
            return self.data.decode(guess)
        raise self.fault(_("This is not UTF-8 text. Save the file again as UTF-8."), line)


def _line_ends(match: re.Match[str]) -> str:
    """CR CR LF, which a second conversion to Windows line ends leaves, is still one line end."""
    return "\n" if match[0].endswith("\n") else "\n" * len(match[0])


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) > max(2, len(data[:200]) // 8, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy_encoding(data: bytes) -> str | None:
    """What Windows calls ANSI in China or the West, if the bytes look like one of them."""
    if data.startswith(codecs.BOM_UTF8) or re.search("[\u4e00-\u9fff]{3}", _as_utf8(data)):
        return None  # UTF-8 with a damaged spot: another encoding would garble all the rest.
    try:
        # GB2312 is the everyday part of GBK, and unlike GBK it rejects most Western text.
        data.decode("gb2312")
    except UnicodeDecodeError:
        return None if _NOT_WESTERN.search(data) else "Windows-1252"
    return "GBK"


def _as_utf8(data: bytes) -> str:
    return data[:100_000].decode(errors="replace")
