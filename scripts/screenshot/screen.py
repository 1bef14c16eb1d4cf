"""A terminal's screen: its cells, and the colours that they end up with."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyte

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Palette:
    """A terminal's colour scheme, as hexadecimal: its default colours, and the 16 basic ones."""

    foreground: str
    background: str
    basic: str

    @classmethod
    def of(cls, is_light: bool) -> "Palette":
        """Return a usual light or dark scheme."""
        if is_light:
            dull = "000000 cd3131 107c10 949800 0451a5 bc05bc 0598bc aaaaaa"
            return cls("24292f", "ffffff", f"{dull} 666666 e5484d 14ce14 b5ba00 2f6feb d33bd3 14a8cd ffffff")
        dull = "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5"
        return cls("d4d4d4", "16181d", f"{dull} 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff")

    def indexed(self, index: int) -> str:
        """Return one of xterm's 256 colours."""
        if index < 16:
            return self.basic.split()[index]
        if index >= 232:
            return f"{8 + 10 * (index - 232):02x}" * 3
        steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
        return "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


@dataclass(frozen=True)
class Cell:
    """One place on the screen, with reverse and dim already applied."""

    column: int
    row: int
    text: str
    foreground: Colour
    background: Colour
    is_bold: bool
    is_italic: bool
    is_underlined: bool


def rgb(hexadecimal: str) -> Colour:
    """Read six hexadecimal digits."""
    red, green, blue = bytes.fromhex(hexadecimal)
    return red, green, blue


def mix(foreground: Colour, background: Colour, share: float) -> Colour:
    """Blend two colours, with this share of the foreground."""
    red, green, blue = (round(a * share + b * (1 - share)) for a, b in zip(foreground, background, strict=True))
    return red, green, blue


class Screen(pyte.Screen):
    """Pyte's screen with a palette. Pyte has no attribute for dim text, so its blink attribute stands for that."""

    def __init__(self, columns: int, rows: int, palette: Palette) -> None:
        """Start blank."""
        super().__init__(columns, rows)
        self.palette = palette

    def select_graphic_rendition(self, *attrs: int, private: bool = False) -> None:
        """Apply an SGR escape sequence, which sets colours and text attributes."""
        codes = iter(attrs or (0,))
        for code in codes:
            pen = self.cursor.attrs
            if code in (38, 48, 58):
                is_indexed = next(codes) == 5
                colour = self.palette.indexed(next(codes)) if is_indexed else bytes(next(codes) for _ in "rgb").hex()
                self.cursor.attrs = {38: pen._replace(fg=colour), 48: pen._replace(bg=colour)}.get(code, pen)
            elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
                colour = self.palette.indexed(code % 10 + 8 * (code >= 90))
                self.cursor.attrs = pen._replace(fg=colour) if code // 10 in (3, 9) else pen._replace(bg=colour)
            elif code in (2, 22):
                self.cursor.attrs = pen._replace(blink=code == 2, bold=pen.bold and code == 2)
            elif code not in (5, 25):
                super().select_graphic_rendition(code)

    def cells(self) -> Iterator[Cell]:
        """Yield every cell, with a visible cursor as a reversed one."""
        for row in range(self.lines):
            for column in range(self.columns):
                char = self.buffer[row][column]
                foreground = rgb(self.palette.foreground if char.fg == "default" else char.fg)
                background = rgb(self.palette.background if char.bg == "default" else char.bg)
                if char.reverse != (not self.cursor.hidden and (column, row) == (self.cursor.x, self.cursor.y)):
                    foreground, background = background, foreground
                foreground = mix(foreground, background, 0.55) if char.blink else foreground
                yield Cell(column, row, char.data, foreground, background, char.bold, char.italics, char.underscore)

    def text(self) -> str:
        """Return the characters alone."""
        rows = ("".join(self.buffer[y][x].data for x in range(self.columns)) for y in range(self.lines))
        return "\n".join(row.rstrip() for row in rows)
