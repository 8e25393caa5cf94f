"""Reads a maze from a picture: its two main colors, without its margin and its scale."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING

from hub.core import limits
from hub.core.geometry import Point
from hub.core.i18n import _
from hub.core.text import Source
from hub.games.maze.formats.block_walls import confirm_wall
from hub.games.maze.formats.ends import border_of, gaps_in
from hub.games.maze.formats.floor_plan import FloorPlan, check_size
from hub.games.maze.formats.scale import columns_of, measured_cells, sampled

if TYPE_CHECKING:
    from PIL.Image import Image

Color = tuple[int, ...]

_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "PPM", "TIFF", "WEBP")
_SIGNATURE = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0\0\0|P[1-6]\s+(?:#.*?\n\s*)?\d+\s+\d+\s"
    rb"|II\*\0|MM\0\*|RIFF....WEBP",
    re.DOTALL,
)
_MARKS = {"S": (0, 200, 0), "E": (230, 0, 0), "b": (0, 0, 230), "y": (250, 220, 0)}
"""Green starts and red ends. Other strong colors, as of a drawn route, are floor."""
_FAR = 100


def is_picture(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.data, 0, 1000))


def plan_of(source: Source, options: Mapping[str, str]) -> FloorPlan:
    rows = _without_margin(source, _two_tone(source, _opened(source)))
    border = [rows[y][x] for x, y in border_of(rows)]
    wall = _wall_asked(source, options.get("wall")) or max("DL", key=border.count)
    tiles = str.maketrans(dict.fromkeys(["D", "L", *_MARKS], ".") | {wall: "#"})
    floor = [row.translate(tiles) for row in rows]
    across, down = measured_cells(columns_of(floor)), measured_cells(floor)
    check_size(source, len(across.edges) - 1, len(down.edges) - 1)
    plan = FloorPlan(source, sampled(floor, across, down))
    plan.thin = across.thin and down.thin and all("#" not in row[1::2] for row in plan.rows[1::2])
    if plan.thin:
        message = _("The picture was read as {0}x{1} cells with thin walls between them.")
    else:
        message = _("The picture was read as {0}x{1} cells, walls included.")
    source.warn(message.format(*plan.size))
    dots = [_dot(rows, mark, 2 * across.size) for mark in "SE"]
    ends = [(across.at(x), down.at(y)) for x, y in filter(None, dots)]
    if len(ends) == 2:
        width, height = plan.size
        plan.start, *plan.exits = (
            (min(x // 2, width - 1), min(y // 2, height - 1)) if plan.thin else (x, y)
            for x, y in ends
        )
        source.warn(_("The green dot was taken for the start, and the red one for the exit."))
    if "wall" not in options:
        confirm_wall(plan, "dark" if wall == "D" else "light")
    return plan


def _opened(source: Source) -> Image:
    from PIL import Image

    too_large = _("The picture is past the limit of {limit:,} pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(source.data), formats=_FORMATS)
            # Only the header has been read so far.
            if image.width * image.height > limits.PIXELS or max(image.size) > limits.PIXELS // 500:
                raise Image.DecompressionBombError
            if image.mode.startswith("I"):
                return image.convert("I").point(lambda value: value / 257).convert("RGB")
            if not image.has_transparency_data:
                return image.convert("RGB")
            white, layer = Image.new("RGB", image.size, "white"), image.convert("RGBA")
            white.paste(layer, mask=layer)
            return white
    except Image.DecompressionBombError:
        raise source.fault(too_large.format(limit=limits.PIXELS)) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise source.fault(
            _("The picture is damaged or cut short. Save it again as PNG.")
        ) from None


def _two_tone(source: Source, image: Image) -> list[str]:
    """Rows of `D` and `L` for the darker and the lighter main color, and the keys of `_MARKS`."""
    from PIL import Image

    coarse = image.point(lambda value: value // 32 * 32 + 16)
    counted: list[tuple[int, Color]] = coarse.getcolors(512)  # type: ignore[assignment]
    colors = [color for _count, color in sorted(counted, reverse=True)]
    grays = [color for color in colors if max(color) - min(color) < _FAR]
    # A thick colored route may cover more than thin black walls do.
    other = next((one for one in grays[:2] + colors if _distance(one, colors[0]) > _FAR), None)
    if other is None:
        raise source.fault(_("The picture has no walls that stand out. Draw them black on white."))
    dark, light = sorted((colors[0], other), key=sum)
    shades = [
        (
            "D" if part < 4 else "L",
            tuple(d + (w - d) * part // 7 for d, w in zip(dark, light, strict=True)),
        )
        for part in range(8)
    ]
    shades += [
        (mark, color)
        for mark, color in _MARKS.items()
        if all(_distance(color, shade) > _FAR for _tone, shade in shades)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for _tone, color in shades for value in color])
    numbers = image.quantize(palette=palette, dither=Image.Dither.NONE).tobytes()
    text = numbers.translate(
        "".join(tone for tone, _color in shades).ljust(256, "D").encode()
    ).decode()
    return [text[at : at + image.width] for at in range(0, len(text), image.width)]


def _distance(one: Color, other: Color) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def _without_margin(source: Source, rows: list[str]) -> list[str]:
    outer = rows[0][0]
    inner = "D" if outer == "L" else "L"
    inside = [y for y, row in enumerate(rows) if inner in row]
    if not inside or any(rows[y][x] == inner for x, y in border_of(rows)):
        return rows
    left = min(rows[y].index(inner) for y in inside)
    right = max(rows[y].rindex(inner) for y in inside)
    cropped = [row[left : right + 1] for row in rows[inside[0] : inside[-1] + 1]]
    # An unbroken dark edge may be a closed maze's own wall, unless it surrounds two gaps.
    walls = [
        re.sub(f"[^{inner}]", ".", row).replace(inner, "#") for row in cropped * (outer == "D")
    ]
    return cropped if outer == "L" or len(gaps_in(FloorPlan(source, walls))) == 2 else rows


def _wall_asked(source: Source, typed: str | None) -> str | None:
    tones = {"dark": "D", "black": "D", "0": "D", "light": "L", "white": "L", "1": "L", "255": "L"}
    if typed is not None and typed.lower() not in tones:
        raise source.fault(_("For a picture, --wall is dark or light."))
    return tones.get((typed or "").lower())


def _dot(rows: list[str], mark: str, largest: int) -> Point | None:
    """The middle of this color, if it is all in one small spot."""
    ys = [y for y, row in enumerate(rows) if mark in row]
    xs = [x for y in ys for x in (rows[y].index(mark), rows[y].rindex(mark))]
    if not ys or max(ys[-1] - ys[0], max(xs) - min(xs)) > largest:
        return None
    return (min(xs) + max(xs)) // 2, (ys[0] + ys[-1]) // 2
