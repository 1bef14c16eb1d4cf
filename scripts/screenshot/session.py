"""Runs a program in a pseudo-terminal, sends it keys, and reads its output."""

import os
import pty
import select
import signal
import termios
import time

import pyte

from .screen import Screen


def keystrokes(word: str) -> str:
    """Return what a terminal sends for a named key or a mouse action. Any other word is typed as it is."""
    keys = {"Enter": "\r", "Esc": "\x1b", "Tab": "\t", "Space": " ", "Backspace": "\x7f"}
    finals = {"Up": "A", "Down": "B", "Right": "C", "Left": "D", "Home": "H", "End": "F", "BackTab": "Z"}
    keys |= {name: f"\x1b[{final}" for name, final in (finals | {"PageUp": "5~", "PageDown": "6~"}).items()}
    action, _, place = word.partition(":")
    if action in ("Click", "Hover"):
        at = ";".join(str(int(number) + 1) for number in place.split(","))
        return f"\x1b[<35;{at}M" if action == "Hover" else f"\x1b[<0;{at}M\x1b[<0;{at}m"
    if word.startswith("Ctrl-") and len(word) == 6:
        return chr(ord(word[-1]) & 0x1F)
    return keys.get(word, word)


class Session:
    """A running program, whose output goes to a screen."""

    def __init__(self, command: list[str], environment: dict[str, str], screen: Screen) -> None:
        """Start the program, and wait until it shows something."""
        self.screen, self.stream = screen, pyte.ByteStream(screen)
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            termios.tcsetwinsize(0, (screen.lines, screen.columns))
            os.execve(command[0], command, environment)
        while not screen.text().strip() and self.read(10):
            pass

    def read(self, seconds: float) -> bool:
        """Read output for up to this long, and say whether any came. A query for the background colour is answered."""
        try:
            is_ready = select.select([self.terminal], [], [], max(seconds, 0))[0]
            output = os.read(self.terminal, 1 << 16) if is_ready else b""
        except OSError:
            return False
        if b"\x1b]11;?" in output:
            channels = bytes.fromhex(self.screen.palette.background).hex("/")
            self.type(f"\x1b]11;rgb:{channels}\x1b\\")
        self.stream.feed(output)
        return bool(output)

    def type(self, keys: str) -> None:
        """Send keys."""
        os.write(self.terminal, keys.encode())

    def watch(self, seconds: float) -> None:
        """Follow the output for this long."""
        deadline = time.monotonic() + seconds
        while self.read(deadline - time.monotonic()) and time.monotonic() < deadline:
            pass

    def settle(self, quiet: float) -> None:
        """Wait until there has been no output for this long. Give up after 4 s, since a running clock never stops."""
        deadline = time.monotonic() + 4
        while self.read(quiet) and time.monotonic() < deadline:
            pass

    def wait_for(self, text: str) -> None:
        """Wait until the screen shows a text."""
        deadline = time.monotonic() + 15
        while text not in self.screen.text():
            if time.monotonic() > deadline or not self.read(deadline - time.monotonic()):
                raise SystemExit(f"{text!r} did not appear on:\n{self.screen.text()}")

    def close(self) -> None:
        """End the program."""
        os.kill(self.pid, signal.SIGKILL)
        os.close(self.terminal)
        os.waitpid(self.pid, 0)
