"""The system's fonts, for GIF and PNG. The hub ships none."""

from contextlib import suppress
from functools import cache

from PIL import Image, ImageDraw, ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Pillow looks for these in the system's folders of fonts.
_REGULAR = ("DejaVuSansMono.ttf", "Menlo.ttc", "consola.ttf", "LiberationMono-Regular.ttf")
_BOLD = ("DejaVuSansMono-Bold.ttf", "consolab.ttf", "LiberationMono-Bold.ttf")
_SYMBOLS = ("DejaVuSans.ttf", "Apple Symbols.ttf", "seguisym.ttf")
CHINESE = (
    "NotoSansCJK-Regular.ttc", "NotoSansCJKsc-Regular.otf", "SourceHanSansSC-Regular.otf",
    "wqy-zenhei.ttc", "wqy-microhei.ttc", "DroidSansFallbackFull.ttf", "PingFang.ttc",
    "Hiragino Sans GB.ttc", "msyh.ttc", "simhei.ttf",
)  # fmt: skip
_NEVER_A_CHARACTER = "\uffff"


def has_chinese() -> bool:
    return _first_found(CHINESE, 13) is not None


def font_for(char: str, bold: bool, size: int, columns: int) -> Font | None:
    """The first font that has this character."""
    fonts = (
        _first_found(_BOLD, size) if bold else None,
        _first_found(_REGULAR, size) or _built_in(size),
        _first_found(_SYMBOLS, size),
        _first_found(CHINESE, size * (6 + columns) // 7),
    )
    return next((font for font in fonts if font and _has(font, char)), None)


@cache
def _first_found(names: tuple[str, ...], size: int) -> Font | None:
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return None


@cache
def _built_in(size: int) -> Font:
    return ImageFont.load_default(size)


def _has(font: Font, char: str) -> bool:
    """Pillow offers no lookup, but draws every missing character alike."""
    return char.isascii() or _drawn(font, char) != _drawn(font, _NEVER_A_CHARACTER)


def _drawn(font: Font, char: str) -> bytes:
    image = Image.new("L", (40, 40))
    ImageDraw.Draw(image).text((0, 0), char, 255, font)
    return image.tobytes()
