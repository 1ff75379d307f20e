"""Makes and reads PNG files to check the command from outside, and runs it."""

import io
import os
import re
import shlex
import struct
import subprocess
import tempfile
import unittest
import zlib
from dataclasses import dataclass
from pathlib import Path

import png
from PIL import Image, ImageSequence

SEPGLOW = str(Path(os.environ["builddir"], "sepglow"))
DATA = Path(os.environ["SEPGLOW_TEST_DATA"])
NO_GL = re.compile(b"no usable EGL|needs OpenGL ES through EGL")
SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(width: int, height: int, pixel: bytes, color_type: int = 6, extra: bytes = b"") -> bytes:
    """An 8-bit PNG of one colour."""
    header = struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0)
    rows = zlib.compress((b"\0" + pixel * width) * height)
    return SIGNATURE + chunk(b"IHDR", header) + extra + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@dataclass
class Png:
    """A decoded file, with each frame as 8-bit RGBA."""

    width: int
    height: int
    chunks: list[tuple[bytes, bytes]]
    frames: list[bytes]

    def at(self, x: int, y: int, frame: int = 0) -> tuple[int, ...]:
        start = 4 * (y * self.width + x)
        return tuple(self.frames[frame][start:start + 4])

    def crop(self, x: int, y: int, width: int, height: int, frame: int = 0) -> bytes:
        starts = (4 * (row * self.width + x) for row in range(y, y + height))
        return b"".join(self.frames[frame][start:start + 4 * width] for start in starts)

    def find(self, kind: bytes) -> list[bytes]:
        return [data for name, data in self.chunks if name == kind]


def decode(file: bytes) -> Png:
    """PyPNG checks the chunks, and Pillow gives the pixels."""
    chunks = [(kind, bytes(data)) for kind, data in png.Reader(bytes=file).chunks()]
    with Image.open(io.BytesIO(file)) as image:
        frames = [frame.convert("RGBA").tobytes() for frame in ImageSequence.Iterator(image)]
        return Png(image.width, image.height, chunks, frames)


def draw(rows: list[list[bytes]]) -> bytes:
    """An RGBA PNG of these pixels."""
    file = io.BytesIO()
    png.Writer(len(rows[0]), len(rows), greyscale=False, alpha=True).write(
        file, [b"".join(row) for row in rows])
    return file.getvalue()


class CommandTest(unittest.TestCase):
    """Each test starts in an empty folder, but for in.png, an opaque blue square of 8."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        Path("in.png").write_bytes(encode(8, 8, b"\0\0\xff\xff"))

    def sepglow(self, line: str | list[str], status: int = 0,
                stdin: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
        words = shlex.split(line) if isinstance(line, str) else line
        done = subprocess.run([SEPGLOW, *words], input=stdin, capture_output=True, check=False)
        if NO_GL.search(done.stderr):
            self.skipTest("no usable EGL")
        self.assertEqual(done.returncode, status, (words, done.stderr))
        return done

    def render(self, options: str, source: str = "in.png") -> Png:
        return decode(self.sepglow(f"render {source} -o - {options}").stdout)

    def refused(self, line: str | list[str], status: int, cause: str) -> None:
        message = self.sepglow(line, status).stderr.decode()
        self.assertIn(cause, message)
        self.assertEqual(message.count("\n"), 1, message)


def main() -> None:
    unittest.main()
