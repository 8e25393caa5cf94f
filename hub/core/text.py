"""The one place where bytes become text, and where users' text is made safe to show."""

import codecs
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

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
_ACCENT_IN_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]")
# What DOS, printers and a crash leave at the end of a file.
_END_LITTER = "\x1a\x0c\x00"
_SAMPLE = 100_000
# A few characters, with the accents, kana marks or hangul that belong to the last of them.
_PIECE = re.compile(".{1,16}[\u0300-\u036f\u3099\u309a\u1160-\u11ff]{0,4}", re.DOTALL)
_MOST_AT_ONCE = 1000


def plain(text: str, lines: bool = False) -> str:
    """`text` with nothing left that a terminal would obey. `lines` keeps its line breaks."""
    if lines:
        return "\n".join(plain(line) for line in text.split("\n"))
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "", text)


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Python's own is quadratic in a run of accents, so a long text is taken piece by piece."""
    if len(text) <= _MOST_AT_ONCE:
        return unicodedata.normalize(form, text)
    if unicodedata.is_normalized(form, text):
        return text
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECE.findall(text)])


def fold(word: str) -> str:
    """What is left of a word without its case, full-width forms and stray spaces."""
    return " ".join(normalized("NFKC", word).casefold().split())


@dataclass
class Source:
    """The content of a file, and the warnings that reading it has raised so far."""

    name: str
    data: bytes
    warnings: list[Problem] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """The content with plain line ends and no byte-order mark. Raises `BadInput`."""
        text = _with_plain_line_ends(self._decode().lstrip("\ufeff"))
        end = len(text.rstrip(_END_LITTER + "\n"))
        return text[:end] + text[end:].translate(dict.fromkeys(map(ord, _END_LITTER)))

    def warn(self, message: str, line: int | None = None, column: int | None = None) -> None:
        warning = Problem(message, warning=True, file=self.name, line=line, column=column)
        self.warnings.append(warning)

    def fault(self, message: str, line: int | None = None, column: int | None = None) -> BadInput:
        return BadInput(Problem(message, file=self.name, line=line, column=column))

    def _decode(self) -> str:
        encoding = _unicode_encoding(self.data)
        try:
            return self.data.decode(encoding)
        except UnicodeDecodeError as error:
            first_bad = error.start
        good = self.data[:first_bad].decode(encoding, errors="replace")
        place = good.count("\n") + 1, len(good) - good.rfind("\n")
        if encoding == "utf-8" and (guess := _legacy_encoding(self.data, first_bad)):
            with suppress(UnicodeDecodeError):
                text = self.data.decode(guess)
                message = _("This is not UTF-8, so it was read as {encoding}. Save it as UTF-8.")
                self.warn(message.format(encoding=guess), *place)
                return text
        raise self.fault(_("This is not UTF-8 text. Save the file again as UTF-8."), *place)


def _with_plain_line_ends(text: str) -> str:
    if "\n" not in text:
        for end in "\r" if "\r" in text else "\u2028\u2029\x85":
            text = text.replace(end, "\n")
    elif "\r" in text:
        # CR CR LF, which a second conversion to Windows line ends leaves, is still one line end.
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    head = data[:4000].rstrip(b"\0")
    if head[1:4] == head[5:8] == b"\0\0\0":
        return "utf-32-le"
    if head[0:3] == head[4:7] == b"\0\0\0":
        return "utf-32-be"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(2, len(head) // 16, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy_encoding(data: bytes, first_bad: int) -> str | None:
    """What Windows calls ANSI in China or the West, if the bytes look like one of them."""
    if data.startswith(codecs.BOM_UTF8) or re.search("[\u4e00-\u9fff]{3}", _as_utf8(data)):
        return None  # UTF-8 with a damaged spot: another encoding would garble all the rest.
    sample = data[max(0, first_bad - _SAMPLE) : first_bad + _SAMPLE]
    western = not _NOT_WESTERN.search(sample)
    if western and _ACCENT_IN_WORD.search(sample):
        return "Windows-1252"  # The öß of Größe would pass for one Chinese character.
    try:
        # GB2312 is the everyday part of GBK, and unlike GBK it rejects most Western text.
        data.decode("gb2312")
    except UnicodeDecodeError:
        return "Windows-1252" if western else None
    return "GBK"


def _as_utf8(data: bytes) -> str:
    return data[:_SAMPLE].decode(errors="replace")
