"""The command line, as its users see it."""

import json
import os
import pty
import re
import struct
import subprocess
from pathlib import Path

from pngtools import SEPGLOW, CommandTest, chunk, decode, draw, encode, main


class Options(CommandTest):
    def test_help_starts_with_examples_and_matches_the_manual(self) -> None:
        text = self.sepglow("--help").stdout.decode()
        self.assertTrue(text.startswith("Examples:\n  sepglow render"))
        self.assertEqual(self.sepglow("render --help").stdout.decode(), text)
        self.assertLessEqual(text.count("\n"), 72)
        self.assertLessEqual(max(map(len, text.splitlines())), 90)
        source = Path(os.environ["srcdir"])
        table = (source / "src/style/table.c").read_text()
        names = re.findall(r'^    {"([a-z-]+)", (?:OF_|0)', table, re.MULTILINE)
        manual = (source / "doc/man/sepglow.1").read_text()
        completion = (source / "build-aux/completion/sepglow").read_text()
        self.assertGreater(len(names), 60)
        for name in [*names, "output", "style", "only", "except", "gl", "jobs", "suffix",
                     "letter-spacing"]:
            self.assertRegex(text, rf"--{name}[\s,]")
            self.assertRegex(manual, rf"Fl -{name}\s")
            self.assertRegex(completion, rf"--{name}[\s']")

    def test_version_and_info(self) -> None:
        version = os.environ["VERSION"]
        self.assertEqual(self.sepglow("--version").stdout.decode(), f"sepglow {version}\n")
        self.assertIn(b"renderer:", self.sepglow("info").stdout)

    def test_bad_usage_names_its_cause(self) -> None:
        for options, cause in [
            ("--glow 513", "--glow takes a number from 0 to 512, not '513'"),
            ("--glow nan", "not 'nan'"),
            ("--glow 10em", "not '10em'"),
            ("--glow 1,5", "not '1,5': a comma parts two numbers"),
            ("--glow-offset 2 in.png", "two numbers from -4096 to 4096, not '2'"),
            ("--stroke -1", "from 0 to 256"),
            ("--glow", "--glow needs a value"),
            ("--glow --stroke 1", "--glow needs a value"),
            ("--glow 1 --glow-color", "quote a #"),
            ("--glow 1 --glow-color bleu", "takes a colour"),
            ("--glow-col red", "did you mean --glow-color?"),
            ("--glow-colr red", "did you mean --glow-color?"),
            ("--glow 1 --glow 2", "--glow is given twice"),
            ("--pad 1 --layer --glow 1 --pad 1", "--pad is given twice"),
            ("--threshold 1", "above 0 and below 1"),
            ("--stroke-shape oval", "round|ring12|square|diamond"),
            ("--region 1,2,3", "X,Y,W,H"),
            ("--cell-size 0x16", "WxH"),
            ("--classic=2", "takes no value"),
            ("--layer", "must be followed by"),
            ("--layer --glow 1 " * 16, "limit is 16"),
            ("--classic --glow-spread 2", "takes no glow spread"),
            ("--single-pass --glow-kernel gaussian", "needs the grid kernel"),
            ("--stroke 1 --stroke-shape square --stroke-hollow", "only a round stroke"),
            ("--glow 300 --scale 2", "times --scale"),
            ("in.png", "need an output folder"),
            ("--shadow 4", "use --glow 8 --glow-color 0008 --glow-offset 4,4"),
            ("--drop-shadow=4", "--glow-offset"),
            ("--outline 2", "use --stroke 2 --stroke-color black"),
            ("--outline-color red", "--stroke-color"),
            ("--pixel-art --scale 2.5", "needs a whole --scale"),
            ("--max-size 64", "render takes no --max-size"),
            ("--gl=2", "takes no value"),
            ("--jobs 0", "--jobs takes a whole number from 1 to 256, not '0'"),
            ("--jobs 1.5", "not '1.5'"),
            ("--jobs", "--jobs needs a value"),
        ]:
            self.refused(f"render in.png -o out.png {options}", 2, cause)
        self.refused("render in.png", 2, "-o")
        self.refused("render -o out.png", 2, "name an input")
        self.refused("", 2, "name a command")
        self.refused("paint", 2, "unknown command 'paint'")
        self.refused("bench --case fast", 2, "size-4096")
        self.refused("compare in.png -o out.png --glow-kernel gaussian", 2, "grid kernel")
        self.refused("compare in.png -o out.png --breathe", 2, "compare takes no --breathe")
        self.assertEqual(os.listdir(), ["in.png"])

    def test_spellings_agree(self) -> None:
        wanted = self.render("--stroke 2 --stroke-color #ff8800")
        self.assertEqual(wanted.at(2, 7), (255, 136, 0, 255))
        for spelling in ["#F80", "f80", "FF8800", "#ff8800FF", "f80f"]:
            self.assertEqual(self.render(f"--stroke=+2.0 --stroke-color={spelling}"), wanted)
        self.assertEqual(self.render("--stroke 2 --stroke-color RebeccaPurple").at(2, 7),
                         (0x66, 0x33, 0x99, 255))
        spaced = ["render", "in.png", "-o", "-", "--glow", "2", "--glow-offset", "-3, 4"]
        self.assertEqual(decode(self.sepglow(spaced).stdout),
                         self.render("--glow-offset -3,4 --glow 2"))

    def test_options_as_people_type_them(self) -> None:
        wanted = self.render("--glow 2.5 --glow-offset 2,-3 --glow-color fc0 --glow-intensity 0.5 "
                             "--stroke 1 --stroke-hollow")
        for line in [
            "--GLOW 2.5px --glow_offset 2 -3 --Glow-Color 0xffcc00 --glow-intensity 50% "
            "--stroke 1px --stroke-hollow true --classic false",
            "--glow\xa02.5 --glow-offset 2, -3 --glow-color 'rgb(255, 204, 0);' "
            "--glow-intensity=.5\xa0 --stroke '1\\' '--stroke-hollow;' --classic=FALSE",
        ]:
            self.assertEqual(self.render(line), wanted)

    def test_a_value_of_several_words_needs_no_quotes(self) -> None:
        wanted = self.render("--stroke 2 --stroke-color red --fill 'to right, white, gold 80%'")
        self.assertEqual(self.render("--stroke 2px red --fill to right, white, gold 80%"), wanted)
        Path("red").write_bytes(Path("in.png").read_bytes())
        self.assertEqual(decode(self.sepglow("render --stroke 2 red -o -").stdout),
                         self.render("--stroke 2"))
        self.refused("render --stroke 2 missing.png -o out.png", 1, "missing.png: cannot open")

    def test_the_preset_yields_to_options_in_any_order(self) -> None:
        self.assertEqual(self.render("--classic"), self.render(
            "--glow 10 --glow-kernel grid --glow-strength 1.25 --glow-additive 0.2 --glow-color "
            "lime --stroke 5 --stroke-shape ring12 --stroke-color lime"))
        red = self.render("--stroke-color red --stroke 2 --classic")
        self.assertEqual(red, self.render("--classic --stroke 2 --stroke-color red"))
        self.assertEqual((red.width, red.at(1, 7)), (14, (255, 0, 0, 255)))
        single, double = (self.render(f"--{o} --premultiplied --gl")
                          for o in ("single-pass", "classic"))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(*single.frames, *double.frames)), 1)

    def test_the_picture_options(self) -> None:
        layered = self.render("--stroke 1 --stroke-color f00 --layer --stroke 3 --stroke-color 0f0")
        self.assertEqual([layered.at(x, 8)[:3] for x in (2, 3, 4)],
                         [(0, 255, 0), (255, 0, 0), (0, 0, 255)])
        self.assertEqual(self.render("--tint #ffffff80").at(0, 0), (0, 0, 255, 128))
        self.assertEqual(self.render("--tint #ffffff80 --premultiplied").at(0, 0), (0, 0, 128, 128))
        self.assertEqual(self.render("--foreground gray").at(0, 0), (0, 0, 128, 255))
        self.assertEqual(self.render("--pad 1 --background red").at(0, 0), (255, 0, 0, 255))
        self.assertEqual(self.render("--stroke 1 --sprite hide").at(5, 5), (0, 0, 0, 255))
        self.assertEqual(self.render("--stroke 1 --sprite knockout").at(5, 5), (0, 0, 0, 0))
        for options, size in [("--glow 4 --glow-offset 3,0", (22, 22)),
                              ("--glow 4 --pad 0", (8, 8)),
                              ("--region 1,2,3,4 --scale 3 --filter nearest", (9, 12)),
                              ("--pad 1 --scale 1.1", (11, 11)),
                              ("--cell-size 4X2 --stroke 1", (16, 24))]:
            picture = self.render(options)
            self.assertEqual((picture.width, picture.height), size)

    def test_progress_shows_on_a_terminal(self) -> None:
        Path("b.png").write_bytes(Path("in.png").read_bytes())
        try:
            ours, theirs = pty.openpty()
        except OSError:
            self.skipTest("no terminal devices, as in a bare chroot")
        subprocess.run([SEPGLOW, "render", "in.png", "b.png", "-o", "out/"], stderr=theirs,
                       check=True)
        self.assertIn(b"[" + b" " * 24 + b"] 0/2 in.png", os.read(ours, 4096))
        os.close(ours)
        os.close(theirs)


class Pixels(CommandTest):
    def test_colour_bleeds_two_pixels_from_the_nearest(self) -> None:
        red, green, hidden = b"\xff\0\0\xff", b"\0\xff\0\x01", b"abc\0"
        rows = [[hidden] * 12 for _ in range(9)]
        rows[3][3], rows[3][6] = red, green
        Path("in.png").write_bytes(draw(rows))
        picture = self.render("")
        for y in range(9):
            for x in range(12):
                colour = red if x < 5 else green
                wanted = colour[:3] if 1 <= x <= 8 and 1 <= y <= 5 else bytes(3)
                self.assertEqual(picture.at(x, y), (*wanted, rows[y][x][3]), (x, y))
        for options in ["--no-bleed", "--premultiplied"]:
            self.assertEqual(self.render(options).at(2, 3), (0, 0, 0, 0))
        self.assertEqual(self.render("--cell-size 4x9").at(4, 3), (0, 255, 0, 0))

    def test_premultiplied_input_keeps_the_pixels_that_add_light(self) -> None:
        given = "--input-alpha premultiplied"
        Path("in.png").write_bytes(encode(8, 8, bytes([200, 100, 0, 50])))
        for more in ["", "--scale 2", "--scale 1.5", "--layer --glow 1 --glow-offset 9,0",
                     "--layer --inner-glow 1 --inner-glow-strength 0"]:
            picture = self.render(f"{given} --premultiplied {more}")
            self.assertEqual(picture.at(picture.width // 2, picture.height // 2),
                             (200, 100, 0, 50), more)
        Path("in.png").write_bytes(encode(8, 8, bytes([102, 34, 0, 102])))
        self.assertEqual(self.render(given).at(4, 4), (255, 85, 0, 102))
        self.assertEqual(self.render("--input-alpha straight").at(4, 4), (102, 34, 0, 102))

    def test_pixel_art_is_the_small_result_enlarged(self) -> None:
        density = chunk(b"pHYs", struct.pack(">IIB", 100, 100, 1))
        Path("in.png").write_bytes(encode(8, 8, b"\0\0\xff\xff", extra=density))
        for more in ["--no-bleed", "--premultiplied --glow-additive 1 --breathe --frames 3"]:
            options = f"--glow 3 --stroke 1 --cell-size 4x8 --pixel-art {more}"
            small, large = self.render(options), self.render(f"{options} --scale 3")
            self.assertEqual((large.width, large.height), (3 * small.width, 3 * small.height))
            self.assertEqual(large.frames, [
                bytes(part for y in range(large.height) for x in range(large.width)
                      for part in small.at(x // 3, y // 3, frame))
                for frame in range(len(small.frames))])
            self.assertEqual(large.find(b"pHYs"), [struct.pack(">IIB", 300, 300, 1)])

    def test_spacing_and_margin_are_left_out(self) -> None:
        def sheet(margin: int, spacing: int, end: int) -> bytes:
            rows = [[b"\xff\0\xff\xff"] * (margin + 12 + 2 * spacing + end)
                    for _ in range(margin + 6 + spacing + end)]
            for y in range(6):
                for x in range(12):
                    pixel = bytes([20 * x, 40 * y, 0, 255 * (x % 4 > y % 3)])
                    rows[margin + y + y // 3 * spacing][margin + x + x // 4 * spacing] = pixel
            return draw(rows)

        options = "--cell-size 4x3 --stroke 1 --glow 3"
        Path("in.png").write_bytes(sheet(0, 0, 0))
        wanted = self.render(options)
        for margin, spacing, end in [(0, 1, 0), (2, 0, 2), (1, 2, 1), (1, 2, 3), (3, 1, 0),
                                     (0, 2, 2), (9, 1, 9)]:
            Path("in.png").write_bytes(sheet(margin, spacing, end))
            self.assertEqual(
                self.render(f"{options} --cell-margin {margin} --cell-spacing {spacing}"), wanted)
        self.refused(f"render in.png -o out.png {options} --cell-spacing 9", 1,
                     "does not divide the 32 x 25 sheet with a --cell-spacing of 9")


class Measuring(CommandTest):
    def test_compare(self) -> None:
        report = self.sepglow("compare in.png -o sheet.png").stdout.decode()
        self.assertRegex(report, r"single-pass +113\.0 samples per pixel +[0-9.]+ ms")
        self.assertRegex(report, r"largest difference: [01] of 255")
        self.assertGreater(decode(Path("sheet.png").read_bytes()).width, 3 * 28)

    def test_bench_reports_the_chosen_cases(self) -> None:
        output = self.sepglow("bench in.png --json --case cached --case=grid-10").stdout
        report = json.loads(output)
        self.assertEqual(list(report["cases"]), ["grid-10", "cached"])
        self.assertTrue(report["renderer"])
        for case, passes in zip(report["cases"].values(), (3, 0)):
            self.assertTrue(0 < case["low_ms"] <= case["ms"] <= case["high_ms"])
            self.assertGreater(case["plain_ms"], 0)
            self.assertEqual((case["passes"], case["draw_calls"]), (passes, passes + 1))
        self.assertIn(b"x plain", self.sepglow("bench --case small --case first-frame").stdout)


if __name__ == "__main__":
    main()
