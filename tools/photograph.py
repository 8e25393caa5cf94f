"""An emulated terminal's screen as a picture. Needs the fonts DejaVu and WenQuanYi Zen Hei."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from pyte import Screen
from pyte.screens import Char
from rich.cells import cell_len

WIDTH, HEIGHT = 12, 24
SIZE = 20
HANZI_FROM = "\u2e80"
# A font's block elements leave seams, so they are drawn as boxes, measured in eighths of a cell.
_QUARTERS = {
    "▘▀▌▛▜▙▚": (0, 0, 4, 4),
    "▝▀▐▛▜▟▞": (4, 0, 8, 4),
    "▖▌▛▙▟▞": (0, 4, 4, 8),
    "▗▐▜▙▟▚": (4, 4, 8, 8),
}
_STROKES = {
    "▔": (0, 0, 8, 1),
    "▕": (7, 0, 8, 8),
    **{chr(0x2580 + rise): (0, 8 - rise, 8, 8) for rise in range(1, 9)},
    **{chr(0x2590 - reach): (0, 0, reach, 8) for reach in range(1, 8)},
}


def photograph(screen: Screen) -> Image.Image:
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            if (cell := screen.buffer[y][x]).data:  # the second half of a wide one is empty
                picture.paste(_drawn(cell), (x * WIDTH, y * HEIGHT))
    return picture


@cache
def _drawn(cell: Char) -> Image.Image:
    ink, paper = _color(cell.fg, "white"), _color(cell.bg, "black")
    if cell.reverse:
        ink, paper = paper, ink
    tile = Image.new("RGB", (WIDTH * cell_len(cell.data), HEIGHT), paper)
    boxes = [box for marks, box in (_QUARTERS | _STROKES).items() if cell.data in marks]
    for left, top, right, bottom in boxes:
        across = round(left * WIDTH / 8), round(right * WIDTH / 8)
        tile.paste(ink, (across[0], top * HEIGHT // 8, across[1], bottom * HEIGHT // 8))
    if not boxes:
        font = _font(cell.data >= HANZI_FROM, cell.bold)
        ImageDraw.Draw(tile).text((tile.width / 2, SIZE - 1), cell.data, ink, font, anchor="ms")
    return tile


def _color(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}"


@cache
def _font(hanzi: bool, bold: bool) -> ImageFont.FreeTypeFont:
    latin = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype("wqy-zenhei.ttc" if hanzi else latin, SIZE)
    except OSError:
        raise SystemExit("Install the fonts: fonts-dejavu-core and fonts-wqy-zenhei.") from None
