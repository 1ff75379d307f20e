"""Animated input and breathing, and the three ways to write frames."""

import io
import itertools
import os
import random
import struct
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import png
from pngtools import DATA, SIGNATURE, CommandTest, Png, chunk, decode, draw, encode, main

Chunks = list[tuple[bytes, bytes]]
BALL = DATA / "formats/apng-apngkit-ball/ball.apng"


@dataclass
class Patch:
    file: bytes
    x: int = 0
    y: int = 0
    dispose: int = 0
    blend: int = 0
    delay: tuple[int, int] = (1, 10)


def chunks_of(file: bytes) -> Chunks:
    return [(kind, bytes(data)) for kind, data in png.Reader(bytes=file).chunks()]


def join(chunks: Chunks) -> bytes:
    return SIGNATURE + b"".join(chunk(*item) for item in chunks)


def animate(patches: list[Patch], plays: int = 0, still: bytes = b"") -> Chunks:
    """With `still`, the file's still picture is no frame."""
    first = chunks_of(still or patches[0].file)
    chunks = [c for c in first if c[0] not in (b"IDAT", b"IEND")]
    chunks.append((b"acTL", struct.pack(">II", len(patches), plays)))
    chunks += [c for c in first if still and c[0] == b"IDAT"]
    numbers = (struct.pack(">I", n) for n in itertools.count())
    for i, patch in enumerate(patches):
        own = chunks_of(patch.file)
        chunks.append((b"fcTL", next(numbers) + own[0][1][:8] + struct.pack(
            ">IIHHBB", patch.x, patch.y, *patch.delay, patch.dispose, patch.blend)))
        data = b"".join(data for kind, data in own if kind == b"IDAT")
        for half in (data[:5], data[5:]):
            chunks.append((b"fdAT", next(numbers) + half) if i or still else (b"IDAT", half))
    return [*chunks, (b"IEND", b"")]


def play(file: bytes) -> list[list[float]]:
    """The frames by the APNG specification, premultiplied, in floats. PyPNG decodes each patch."""
    chunks = chunks_of(file)
    width, height = struct.unpack(">II", chunks[0][1][:8])
    shared = [c for c in chunks if c[0] in (b"PLTE", b"tRNS")]
    canvas, frames = [0.0] * (4 * width * height), []
    starts = [i for i, c in enumerate(chunks) if c[0] == b"fcTL"]
    for start, end in zip(starts, [*starts[1:], len(chunks)]):
        w, h, left, top, _, _, dispose, blend = struct.unpack(">4IHHBB", chunks[start][1][4:])
        data = b"".join(d[4 * (kind == b"fdAT"):] for kind, d in chunks[start:end]
                        if kind in (b"IDAT", b"fdAT"))
        alone = join([(b"IHDR", struct.pack(">II", w, h) + chunks[0][1][8:]), *shared,
                      (b"IDAT", data), (b"IEND", b"")])
        _, _, rows, info = png.Reader(bytes=alone).asRGBA()
        shown, full = canvas.copy(), 2 ** info["bitdepth"] - 1
        for y, row in enumerate(rows):
            for x in range(w):
                *rgb, alpha = (value / full for value in row[4 * x:4 * x + 4])
                for at, value in enumerate([*rgb, 1], 4 * ((top + y) * width + left + x)):
                    shown[at] = value * alpha + canvas[at] * (1 - alpha) * blend
                    canvas[at] = (shown[at], 0, canvas[at])[dispose]
        frames.append(shown)
    return frames


def delays(film: Png) -> list[bytes]:
    return [control[20:24] for control in film.find(b"fcTL")]


def dot(x: int) -> bytes:
    return draw([[b"\xff\0\0\xff" if at == x else bytes(4) for at in range(6)]] * 2)


class Input(CommandTest):
    def check_plays_as_specified(self, file: bytes, steps: float) -> None:
        Path("in.png").write_bytes(file)
        film, wanted = self.render(""), play(file)
        source = Png(0, 0, chunks_of(file), [])
        self.assertEqual((film.find(b"acTL"), delays(film)), (source.find(b"acTL"), delays(source)))
        self.assertEqual(len(film.frames), len(wanted))
        for got, frame in zip(film.frames, wanted):
            worst = max(abs(got[i] * (1 if i % 4 == 3 else got[i | 3] / 255) - 255 * frame[i])
                        for i in range(len(got)))
            self.assertLessEqual(worst, steps)

    def test_every_dispose_and_blend_mode_in_every_kind_of_pixel(self) -> None:
        chance = random.Random(1)
        palette = [tuple(chance.choices([0, 90, 255], k=4)) for _ in range(4)]
        kinds: list[dict[str, Any]] = [
            {"greyscale": False, "alpha": True}, {"palette": palette, "bitdepth": 2},
            {"greyscale": False, "alpha": True, "interlace": True, "bitdepth": 16},
            {"greyscale": True, "alpha": True}, {"greyscale": True, "transparent": 85},
            {"greyscale": False, "transparent": (0, 85, 255)}]

        def noise(width: int, height: int, kind: dict[str, Any]) -> bytes:
            writer, file = png.Writer(width, height, **kind), io.BytesIO()
            levels = [(2 ** writer.bitdepth - 1) * part // 3 for part in (0, 1, 3)]
            writer.write(file, [chance.choices(levels, k=width * writer.planes)
                                for _ in range(height)])
            return file.getvalue()

        modes = list(itertools.product(range(3), range(2)))
        for kind, first, has_still in zip(kinds * 2, modes * 2, [False] * 6 + [True] * 6):
            patches = [Patch(noise(5 if has_still else 9, 7, kind), 0, 0, *first)]
            patches += [Patch(noise(6, 4, kind), chance.randrange(4), chance.randrange(4), *mode,
                              delay=(chance.randrange(9), chance.choice([0, 30, 65535])))
                        for pair in itertools.product(modes, modes) for mode in pair]
            still = noise(9, 7, kind) if has_still else b""
            # Each blend rounds to 8 bits, and the next builds on it.
            self.check_plays_as_specified(join(animate(patches, chance.randrange(4), still)), 2)

    @unittest.skipUnless(BALL.exists(), "no real animation")
    def test_a_real_animation(self) -> None:
        self.check_plays_as_specified(BALL.read_bytes(), 0.01)

    def test_the_first_control_chunk_may_come_before_the_count(self) -> None:
        header, count, control, *rest = animate([Patch(dot(x), delay=(x, 9)) for x in (1, 2, 5)])
        self.check_plays_as_specified(join([header, control, count, *rest]), 0)

    def test_each_frame_gets_the_effects_of_a_still(self) -> None:
        Path("film.png").write_bytes(join(animate([Patch(dot(x)) for x in (0, 2, 5)])))
        for options in ["--glow 3 --stroke 1", "--stroke 1 --cell-size 3x2 --scale 2 --pixel-art"]:
            stills = []
            for x in (0, 2, 5):
                Path("in.png").write_bytes(dot(x))
                stills += self.render(options).frames
            self.assertEqual(self.render(options, "film.png").frames, stills)
        self.refused("render film.png -o out.png --glow 3", 0,
                     "film.png: each frame is now 12 x 8, with the art at 3, 3")
        self.refused("compare film.png -o out.png", 0, "only its still picture was read")

    def test_warnings_are_about_all_frames(self) -> None:
        blank = encode(6, 2, bytes(4))
        Path("in.png").write_bytes(join(animate([Patch(blank), Patch(dot(0)), Patch(blank)])))
        self.refused("render in.png -o out.png --stroke 1 --pad 0", 0, "needs --pad 1")

    def test_films_and_stills_in_one_run(self) -> None:
        film, still = join(animate([Patch(dot(x)) for x in range(6)])), dot(1)
        os.mkdir("art")
        for name, file in zip("abcde", [film, still, film, film, still]):
            Path(f"art/{name}.png").write_bytes(file)
        self.sepglow("render art -o out/ --glow 3")
        for name in os.listdir("art"):
            self.assertEqual(decode(Path("out", name).read_bytes()),
                             self.render("--glow 3", f"art/{name}"))

    def test_damage_is_refused_and_loses_nothing(self) -> None:
        def changed(index: int, at: int, data: bytes) -> bytes:
            kind, old = good[index]
            return join([*good[:index], (kind, old[:at] + data + old[at + len(data):]),
                         *good[index + 1:]])

        good = animate([Patch(dot(x)) for x in range(3)])
        whole = join(good)
        Path("out.png").write_bytes(b"precious")
        for file, cause in [(changed(1, 0, struct.pack(">I", 4)), "has 3 of its stated 4 frames"),
                            (changed(1, 0, struct.pack(">I", 2)), "more than its stated 2"),
                            (changed(1, 0, struct.pack(">I", 10001)), "past the limit of 10000"),
                            (changed(1, 0, bytes(4)), "acTL chunk is invalid"),
                            (changed(5, 12, b"\xff" * 4), "frame 1 is not within the picture"),
                            (changed(5, 24, b"\3"), "fcTL chunk of frame 1 is invalid"),
                            (changed(2, 7, b"\1"), "frame 0 lacks data of its size"),
                            (changed(9, 4, b"junk"), "frame 2: the PNG is damaged"),
                            (join(good[:6] + good[7:]), "missing or out of order"),
                            (join(good[:9] + good[11:]), "frame 2 lacks data"),
                            (whole[:-13] + b"?" + whole[-12:], "fdAT: CRC error"),
                            (whole[:-20], "cut short")]:
            Path("in.png").write_bytes(file)
            self.refused("render in.png -o out.png", 1, cause)
        self.assertEqual(Path("out.png").read_bytes(), b"precious")
        Path("in.png").write_bytes(join(good[:1] + good[2:]))
        self.refused("render in.png -o out.png", 0, "its frames were dropped")


class Breathing(CommandTest):
    def check_levels(self, film: Png, levels: list[float]) -> None:
        self.assertEqual(len(film.frames), len(levels))
        peak = film.at(5, 10)[3]
        self.assertGreater(peak, 90)
        for frame, level in enumerate(levels):
            self.assertAlmostEqual(film.at(5, 10, frame)[3], peak * level, delta=1)

    def test_a_breath(self) -> None:
        film = self.render("--glow 6 --breathe --frames 6 --period 1.5")
        self.assertEqual(film.find(b"acTL"), [struct.pack(">II", 6, 0)])
        numbered = [data for kind, data in film.chunks if kind in (b"fcTL", b"fdAT")]
        self.assertEqual([int.from_bytes(d[:4], "big") for d in numbered], list(range(11)))
        for delay in delays(film):
            numerator, denominator = struct.unpack(">HH", delay)
            self.assertEqual(numerator / denominator, 0.25)
        self.assertEqual(film.frames[0], self.render("--glow 6").frames[0])
        self.check_levels(film, [1, 0.866, 0.5, 0, 0.5, 0.866])

    def test_a_short_breath_has_no_frame_that_a_browser_would_slow_down(self) -> None:
        for period, count in [(0.4, 20), (0.1, 4), (0.96, 48), (0.04, 2)]:
            film = self.render(f"--glow 2 --breathe --period {period}")
            seconds = [n / d for n, d in (struct.unpack(">HH", delay) for delay in delays(film))]
            self.assertEqual(len(seconds), count)
            self.assertGreater(min(seconds), 0.0199)
            self.assertAlmostEqual(sum(seconds), period, delta=0.001)
        self.refused("render in.png -o out.png --glow 2 --breathe --period 0.4 --frames 48", 0,
                     "use fewer --frames")
        self.assertEqual(len(decode(Path("out.png").read_bytes()).frames), 48)

    def test_its_curve_and_minimum(self) -> None:
        breath = "--glow 6 --breathe --frames 6"
        self.check_levels(self.render(f"{breath} --breathe-curve smooth"),
                          [1, 0.75, 0.25, 0, 0.25, 0.75])
        self.check_levels(self.render(f"{breath} --breathe-min 0.6 --glow-intensity 0.5"),
                          [1, 0.946, 0.8, 0.6, 0.8, 0.946])

    def test_a_steady_layer(self) -> None:
        shadow = "--pad 8 --glow 2 --glow-color black --glow-offset 3,3"
        film = self.render(f"--glow 6 --layer {shadow} --steady --breathe --frames 2")
        self.assertEqual(film.frames, self.render(f"--glow 6 --layer {shadow}").frames +
                         self.render(f"--layer {shadow}").frames)

    def test_an_animation_breathes_by_its_own_clock(self) -> None:
        square = Path("in.png").read_bytes()
        Path("in.png").write_bytes(join(animate([Patch(square, delay=(n, 6)) for n in (2, 1, 3)])))
        self.check_levels(self.render("--glow 6 --breathe"), [1, 0.5, 0])
        self.check_levels(self.render("--glow 6 --breathe --period 0.45"), [1, 0.5, 1])


class Output(CommandTest):
    def test_a_sheet(self) -> None:
        for options, columns, rows in [("--frames 5", 5, 1), ("--frames 23 --pad 96", 5, 5)]:
            options += " --glow 4 --breathe"
            film, sheet = self.render(options), self.render(f"{options} --frames-as sheet")
            side = film.width
            self.assertEqual((sheet.width, sheet.height), (columns * side, rows * side))
            cells = [sheet.crop(x * side, y * side, side, side)
                     for y in range(rows) for x in range(columns)]
            blanks = [bytes(4 * side * side)] * (len(cells) - len(film.frames))
            self.assertEqual((cells, sheet.find(b"acTL")), (film.frames + blanks, []))
        line = "render in.png -o out.png --glow 4 --breathe --frames-as sheet"
        self.assertIn(b"5 frames of 16 x 16, 5 to a row, to show for 200 ms each",
                      self.sepglow(f"{line} --frames 5 --period 1").stderr)
        self.refused(f"{line} --frames 10000 --pad 200", 1, "past the limit")

    def test_files(self) -> None:
        Path("a.apng").write_bytes(join(animate([Patch(dot(x), delay=(x, 0)) for x in (1, 2, 3)])))
        said = self.sepglow("render a.apng in.png -o out/ --glow 2 --frames-as files").stderr
        self.assertIn(b"to show for 10 to 30 ms each", said)
        names = ["a_0000.png", "a_0001.png", "a_0002.png"]
        self.assertEqual(sorted(os.listdir("out")), [*names, "in.png"])
        self.assertEqual([decode(Path("out", name).read_bytes()).frames[0] for name in names],
                         self.render("--glow 2", "a.apng").frames)

    def test_a_frame_that_links_to_another_input_is_refused(self) -> None:
        os.mkdir("art")
        os.mkdir("out[1]")
        Path("art/a.png").write_bytes(dot(0))
        Path("art/b.png").write_bytes(dot(1))
        os.symlink("../art/b.png", "out[1]/a_0002.png")
        self.refused("render art -o out[1] --glow 2 --breathe --frames 3 --frames-as files", 2,
                     "art/b.png would be overwritten")
        self.assertEqual(Path("art/b.png").read_bytes(), dot(1))

    def test_frames_of_an_earlier_run_are_named(self) -> None:
        line = "render in.png -o out.png --glow 2 --breathe --frames-as files --frames"
        self.assertNotIn(b"warning", self.sepglow(f"{line} 5").stderr)
        self.assertIn(b"out_0004.png is left from an earlier run", self.sepglow(f"{line} 4").stderr)
        self.assertIn(b"out_0002.png to out_0004.png are left", self.sepglow(f"{line} 2").stderr)

    def test_files_overwrite_no_others(self) -> None:
        for name in ["in_0001.png", "in.apng"]:
            Path(name).write_bytes(dot(0))
            self.refused(f"render in.png {name} -o out/ --frames-as files", 2, "same output name")
        self.refused("render in_0001.png -o in.png --glow 2 --breathe --frames-as files", 1,
                     "in_0001.png would be overwritten")
        self.refused("render in.png -o - --frames-as files", 2, "standard output")


if __name__ == "__main__":
    main()
