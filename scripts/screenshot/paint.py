"""Turns a screen into a picture."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from .screen import Screen, rgb
from .shapes import shape


def paint(screen: Screen, width: int) -> Image.Image:
    """Draw a screen. Each cell is `width` pixels wide and twice as tall, and the margin is one cell's width."""
    height, cells = 2 * width, list(screen.cells())
    size = ((screen.columns + 2) * width, (screen.lines + 1) * height)
    picture = Image.new("RGB", size, rgb(screen.palette.background))
    corners = [((cell.column + 1) * width, cell.row * height + width) for cell in cells]
    # All the backgrounds come first, because a wide character reaches into the next cell.
    for cell, (x, y) in zip(cells, corners, strict=True):
        picture.paste(cell.background, (x, y, x + width, y + height))
    for cell, (x, y) in zip(cells, corners, strict=True):
        if cell.text.strip():
            picture.paste(cell.foreground, (x, y), glyph(cell.text, width, cell.is_bold, cell.is_italic))
        if cell.is_underlined:
            picture.paste(cell.foreground, (x, y + height - 3, x + width, y + height - 2))
    return picture


@cache
def glyph(text: str, width: int, is_bold: bool, is_italic: bool) -> Image.Image:
    """Return a character's mask: drawn as a shape if it is a block, box or braille one, and otherwise from the font."""
    if mask := shape(text, (width, 2 * width)):
        return mask
    name = f"DejaVuSansMono-{'Bold' * is_bold}{'Oblique' * is_italic}".rstrip("-") + ".ttf"
    try:
        font = ImageFont.truetype(name, width / 0.602)
    except OSError:
        raise SystemExit(f"{name} is not installed. On Debian, install fonts-dejavu.") from None
    mask = Image.new("L", (2 * width, 2 * width))
    ImageDraw.Draw(mask).text((0, round(1.55 * width)), text, 255, font, anchor="ls")
    return mask
