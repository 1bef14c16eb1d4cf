"""Blocks, boxes and braille, drawn to the edges of their cell so that neighbours join."""

import unicodedata

from PIL import Image, ImageDraw

Size = tuple[int, int]


def shape(character: str, size: Size) -> Image.Image | None:
    """Return a character's mask for a cell of this size, or None if it should be drawn from the font."""
    code, mask = ord(character[0]), Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    if 0x2591 <= code <= 0x2593:
        return Image.new("L", size, 64 * (code - 0x2590))
    if 0x2580 <= code <= 0x259F:
        for eighths in block(code):
            left, top, right, bottom = (round(edge * size[at % 2] / 8) for at, edge in enumerate(eighths))
            pen.rectangle((left, top, right - 1, bottom - 1), 255)
    elif 0x256D <= code <= 0x2573 or 0x2800 <= code <= 0x28FF:
        return curved(code, size)
    elif 0x2500 <= code <= 0x257F:
        box(pen, unicodedata.name(character[0]).removeprefix("BOX DRAWINGS "), size)
    else:
        return None
    return mask


def block(code: int) -> list[tuple[int, int, int, int]]:
    """Return a block element's rectangles: left, top, right and bottom, in eighths."""
    if 0x2581 <= code <= 0x2588:
        return [(0, 0x2588 - code, 8, 8)]
    if 0x2589 <= code <= 0x258F:
        return [(0, 0, 0x2590 - code, 8)]
    if code < 0x2596:
        return [{0x2580: (0, 0, 8, 4), 0x2590: (4, 0, 8, 8), 0x2594: (0, 0, 8, 1), 0x2595: (7, 0, 8, 8)}[code]]
    corners = {"UPPER LEFT": (0, 0), "UPPER RIGHT": (4, 0), "LOWER LEFT": (0, 4), "LOWER RIGHT": (4, 4)}
    return [(x, y, x + 4, y + 4) for corner, (x, y) in corners.items() if corner in unicodedata.name(chr(code))]


def arms(name: str) -> dict[str, str]:
    """Read the weight of each line from the centre, from a Unicode name such as DOWN LIGHT AND RIGHT HEAVY."""
    ways = {"HORIZONTAL": ["LEFT", "RIGHT"], "VERTICAL": ["UP", "DOWN"]}
    found: dict[str, str] = {}
    weight = "LIGHT"
    for words in (part.split() for part in name.split(" AND ")):
        weight = next((word for word in words if word in ("LIGHT", "SINGLE", "HEAVY", "DOUBLE")), weight)
        found |= {way: weight for word in words for way in ways.get(word, [word])}
    return {way: weight for way, weight in found.items() if way in ("LEFT", "RIGHT", "UP", "DOWN")}


def box(pen: ImageDraw.ImageDraw, name: str, size: Size) -> None:
    """Draw straight lines from the centre. A double line is a wide one with its middle taken out."""
    (width, height), unit = size, max(1, size[0] // 12)
    x, y, halves = width // 2, height // 2, {"HEAVY": 2 * unit, "DOUBLE": 3 * unit}
    strokes = [(way, halves.get(weight, unit), 255) for way, weight in arms(name).items()]
    strokes += [(way, unit, 0) for way, weight in arms(name).items() if weight == "DOUBLE"]
    for way, half, value in strokes:
        left, right = 0 if way == "LEFT" else x - half, width if way == "RIGHT" else x + half - 1
        top, bottom = 0 if way == "UP" else y - half, height if way == "DOWN" else y + half - 1
        pen.rectangle((left, top, right, bottom), value)
    dashes = next((count for count, word in enumerate(["DOUBLE", "TRIPLE", "QUADRUPLE"], 2) if f"{word} D" in name), 0)
    for end in range(1, dashes + 1 if "DASH" in name else 0):
        across, down = end * width // dashes, end * height // dashes
        is_level = "HORIZONTAL" in name
        pen.rectangle((across - unit, 0, across, height) if is_level else (0, down - 2 * unit, width, down), 0)


def curved(code: int, size: Size) -> Image.Image:
    """Draw braille, a rounded corner or a diagonal large, and shrink it to smooth its edges."""
    scale = 4
    width, height, line = size[0] * scale, size[1] * scale, 2 * scale * max(1, size[0] // 12)
    mask = Image.new("L", (width, height))
    pen = ImageDraw.Draw(mask)
    if code >= 0x2800:
        for bit, (x, y) in enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]):
            if code >> bit & 1:
                pen.circle(((x + 0.5) * width / 2, (y + 0.5) * height / 4), width / 6, 255)
    elif code <= 0x2570:
        left, top = (width - line) // 2, (height - line) // 2
        pen.rounded_rectangle((left, top, 3 * width, 3 * height), width // 2, outline=255, width=line)
        if code in (0x256E, 0x256F):
            mask = mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if code in (0x256F, 0x2570):
            mask = mask.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    else:
        rising, falling = (0, height, width, 0), (0, 0, width, height)
        for ends in {0x2571: [rising], 0x2572: [falling], 0x2573: [rising, falling]}[code]:
            pen.line(ends, 255, line)
    return mask.reduce(scale)
