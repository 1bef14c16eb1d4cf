#!/usr/bin/env python3
"""A bot for every game: it plays at random, but clears its own pieces only when it must."""

import json
import random
import sys


def squares(options: list[str], mark: str) -> list[tuple[int, int]]:
    """The row and column of each square with this mark: + is legal, and ! is legal but clears."""
    return [(row, column) for row, line in enumerate(options) for column, cell in enumerate(line) if cell == mark]


def main() -> None:
    """Answers each state with one square, until the input ends."""
    for line in sys.stdin:
        options = json.loads(line)["options"]
        square = random.choice(squares(options, "+") or squares(options, "!"))
        print(json.dumps(square), flush=True)


if __name__ == "__main__":
    main()
