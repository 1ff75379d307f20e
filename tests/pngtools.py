"""Just enough PNG to check the command from outside, and a way to run it."""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from dataclasses import dataclass
from pathlib import Path

SEPGLOW = str(Path(os.environ["builddir"], "sepglow"))
DATA = Path(os.environ["SEPGLOW_TEST_DATA"])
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
    """A file that sepglow wrote: 8-bit RGBA, with rows filtered by None or Up."""

    width: int
    height: int
    chunks: list[tuple[bytes, bytes]]
    frames: list[bytes]

    def at(self, x: int, y: int, frame: int = 0) -> tuple[int, ...]:
        start = 4 * (y * self.width + x)
        return tuple(self.frames[frame][start:start + 4])

    def find(self, kind: bytes) -> list[bytes]:
        return [data for name, data in self.chunks if name == kind]


def unfilter(rows: bytes, stride: int) -> bytes:
    pixels, above = bytearray(), bytes(stride)
    for start in range(0, len(rows), stride + 1):
        row = rows[start + 1:start + 1 + stride]
        assert rows[start] in (0, 2)
        above = bytes((a + b) & 255 for a, b in zip(row, above)) if rows[start] else row
        pixels += above
    return bytes(pixels)


def decode(file: bytes) -> Png:
    assert file.startswith(SIGNATURE)
    chunks, streams, at = [], [b""], len(SIGNATURE)
    while at < len(file):
        size = int.from_bytes(file[at:at + 4], "big")
        kind, data = file[at + 4:at + 8], file[at + 8:at + 8 + size]
        assert file[at:at + size + 12] == chunk(kind, data)
        chunks.append((kind, data))
        if kind == b"fcTL" and streams[-1]:
            streams.append(b"")
        streams[-1] += data if kind == b"IDAT" else data[4:] if kind == b"fdAT" else b""
        at += size + 12
    width, height, *form = struct.unpack(">IIBB", chunks[0][1][:10])
    assert form == [8, 6] and chunks[-1][0] == b"IEND"
    return Png(width, height, chunks, [unfilter(zlib.decompress(s), 4 * width) for s in streams])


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
        words = line.split() if isinstance(line, str) else line
        done = subprocess.run([SEPGLOW, *words], input=stdin, capture_output=True, check=False)
        self.assertEqual(done.returncode, status, (words, done.stderr))
        return done

    def render(self, options: str, source: str = "in.png") -> Png:
        return decode(self.sepglow(f"render {source} -o - {options}").stdout)

    def refused(self, line: str | list[str], status: int, cause: str) -> None:
        message = self.sepglow(line, status).stderr.decode()
        self.assertIn(cause, message)
        self.assertEqual(message.count("\n"), 1, message)


def main() -> None:
    if b"no usable EGL" in subprocess.run([SEPGLOW, "info"], capture_output=True).stderr:
        sys.exit(77)
    unittest.main()
