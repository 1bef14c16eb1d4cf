#!/usr/bin/env python3
"""Runs the built command in a pseudo-terminal, types keys, and saves its screen as a PNG.

With no arguments it makes the README's picture. ODDCLUSTERS names the binary, by default target/debug/oddclusters.
It needs DejaVu Sans Mono and the packages in requirements.txt.

    scripts/picture.py out.png --size 100x30 --light --keys d4 Enter -- play --seed 1

A key is text to type, or Enter, Esc, Tab, BackTab, Space, Backspace, Up, Down, Left, Right, Home, End, PageUp,
PageDown, Ctrl-X, Click:COLUMN,ROW or Hover:COLUMN,ROW (from 0). After each, the screen is left to settle, unless
Wait:SECONDS or Until:TEXT follows. Shot:FILE.png takes a picture on the way.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from screenshot.paint import paint
from screenshot.screen import Palette, Screen
from screenshot.session import Session, keystrokes


def root() -> Path:
    """Return the repository's folder."""
    return Path(__file__).resolve().parent.parent


def readme_arguments() -> list[str]:
    """Return the arguments that reach the middle of a seeded game."""
    squares = "d4 d6 d5 f5 e5 b2 g7 c3 f3 b7 g2"
    keys = [key for square in squares.split() for key in (square, "Enter", "Wait:2")]
    game = ["play", "--seed", "7", "--turns", "32", "--name", "Ada"]
    return [str(root() / "docs/terminal.png"), "--size", "100x30", "--keys", *keys, "c6", "--", *game]


def parse(arguments: list[str]) -> argparse.Namespace:
    """Read the options. Whatever follows -- is the command's own."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, help="the picture to write")
    parser.add_argument("--size", type=size, default="80x24", metavar="COLUMNSxROWS", help="default: 80x24")
    parser.add_argument("--light", action="store_true", help="a terminal with a light background")
    parser.add_argument("--env", action="append", default=[], metavar="NAME=VALUE", help="an empty value unsets")
    parser.add_argument("--keys", nargs="*", action="extend", default=[], metavar="KEY")
    parser.add_argument("--cell", type=int, default=12, metavar="PIXELS", help="a cell's width (default: 12)")
    parser.add_argument("--text", action="store_true", help="also print the screen's characters")
    split = arguments.index("--") if "--" in arguments else len(arguments)
    return parser.parse_args(arguments[:split], argparse.Namespace(command=arguments[split + 1 :]))


def size(text: str) -> tuple[int, int]:
    """Read a size such as 80x24."""
    columns, rows = text.split("x")
    return int(columns), int(rows)


def environment(home: str, settings: list[str]) -> dict[str, str]:
    """Return a true-colour terminal's environment with this home folder, changed by NAME=VALUE settings."""
    usual = {"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    given = {name: value for name, _, value in (setting.partition("=") for setting in settings)}
    return {name: value for name, value in (usual | given).items() if value}


def perform(session: Session, keys: list[str], cell: int) -> None:
    """Type the keys, and carry out the Wait, Until and Shot steps among them."""
    session.settle(0.3)
    for key, following in zip(keys, [*keys[1:], ""], strict=False):
        match key.partition(":"):
            case ("Wait", ":", seconds):
                session.watch(float(seconds))
            case ("Until", ":", text):
                session.wait_for(text)
                session.settle(0.05)
            case ("Shot", ":", file):
                paint(session.screen, cell).save(file)
            case _:
                session.type(keystrokes(key))
                if not following.startswith(("Wait:", "Until:")):
                    session.settle(0.3)


def main() -> None:
    """Take the picture that the arguments ask for."""
    options = parse(sys.argv[1:] or readme_arguments())
    program = os.environ.get("ODDCLUSTERS") or str(root() / "target/debug/oddclusters")
    if not os.access(program, os.X_OK):
        raise SystemExit(f"{program} cannot be run. Build it with `cargo build`, or name another in ODDCLUSTERS.")
    columns, rows = options.size
    screen = Screen(columns, rows, Palette.of(options.light))
    with tempfile.TemporaryDirectory() as home:
        session = Session([program, *options.command], environment(home, options.env), screen)
        try:
            perform(session, options.keys, options.cell)
        finally:
            session.close()
    paint(screen, options.cell).save(options.out, optimize=True)
    if options.text:
        print(screen.text())


if __name__ == "__main__":
    main()
