"""The command line, as its users see it."""

import json
import os
import pty
import struct
import subprocess
from pathlib import Path

from pngtools import SEPGLOW, CommandTest, decode, encode, main


class Options(CommandTest):
    def test_help_starts_with_examples_and_matches_the_manual(self) -> None:
        text = self.sepglow("--help").stdout.decode()
        self.assertTrue(text.startswith("Examples:\n  sepglow render"))
        self.assertEqual(self.sepglow("render --help").stdout.decode(), text)
        source = Path(os.environ["srcdir"])
        table = (source / "src/cli/options.c").read_text().split('{"--')[1:]
        manual = (source / "doc/man/sepglow.1").read_text()
        completion = (source / "build-aux/completion/sepglow").read_text()
        self.assertGreater(len(table), 30)
        for name in (entry.split('"')[0] for entry in table):
            self.assertRegex(text, rf"--{name}\s")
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
            ("--glow 10px", "not '10px'"),
            ("--glow 1,5", "not '1,5'"),
            ("--stroke -1", "from 0 to 256"),
            ("--glow", "--glow needs a value"),
            ("--glow --stroke 1", "--glow needs a value"),
            ("--glow 1 --glow-color", "quote a #"),
            ("--glow 1 --glow-color bleu", "takes a colour"),
            ("--glow-col red", "did you mean --glow-color?"),
            ("--glow-colour red", "did you mean --glow-color?"),
            ("--glow 1 --glow 2", "--glow is given twice"),
            ("--pad 1 --layer --glow 1 --pad 1", "--pad is given twice"),
            ("--threshold 1", "above 0 and below 1"),
            ("--stroke-shape oval", "round|ring12|square|diamond"),
            ("--region 1,2,3", "X,Y,W,H"),
            ("--cell-size 0x16", "WxH"),
            ("--classic=1", "takes no value"),
            ("--layer", "must be followed by"),
            ("--layer --inner-glow 2", "only outer effects"),
            ("--layer --glow 1 " * 16, "limit is 16"),
            ("--classic --glow-spread 2", "takes no glow spread"),
            ("--single-pass --glow-kernel gaussian", "needs the grid kernel"),
            ("--stroke 1 --stroke-shape square --stroke-hollow", "only a round stroke"),
            ("--glow 300 --scale 2", "times --scale"),
            ("in.png", "need an output folder"),
        ]:
            self.refused(f"render in.png -o out.png {options}", 2, cause)
        self.refused("render in.png", 2, "-o")
        self.refused("render -o out.png", 2, "name an input")
        self.refused("", 2, "name a command")
        self.refused("paint", 2, "unknown command 'paint'")
        self.refused("bench --case fast", 2, "size-4096")
        self.refused("compare in.png -o out.png --glow-kernel gaussian", 2, "grid kernel")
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

    def test_the_preset_yields_to_options_in_any_order(self) -> None:
        self.assertEqual(self.render("--classic"), self.render(
            "--glow 10 --glow-kernel grid --glow-strength 1.25 --glow-additive 0.2 --glow-color "
            "lime --stroke 5 --stroke-shape ring12 --stroke-color lime"))
        red = self.render("--stroke-color red --stroke 2 --classic")
        self.assertEqual(red, self.render("--classic --stroke 2 --stroke-color red"))
        self.assertEqual((red.width, red.at(1, 7)), (14, (255, 0, 0, 255)))
        single, double = (self.render(f"--{o} --premultiplied") for o in ("single-pass", "classic"))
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

    def test_warnings(self) -> None:
        Path("rgb.png").write_bytes(encode(4, 4, b"abc", color_type=2))
        Path("faint.png").write_bytes(encode(4, 4, b"abc\x40"))
        for line, words in [("rgb.png --glow 2", "rgb.png has no alpha channel"),
                            ("faint.png --stroke 2", "never reaches the stroke threshold"),
                            ("in.png --glow-color red", "does nothing without --glow")]:
            self.refused(f"render -o out.png {line}", 0, words)
        for line in ["in.png --glow 2 --stroke 2", "faint.png --stroke 2 --threshold 0.25"]:
            self.assertEqual(self.sepglow(f"render -o out.png {line}").stderr, b"")

    def test_breathing(self) -> None:
        film = self.render("--glow 6 --breathe --frames 6 --period 1.5")
        self.assertEqual(film.find(b"acTL"), [struct.pack(">II", 6, 0)])
        numbered = [data for kind, data in film.chunks if kind in (b"fcTL", b"fdAT")]
        self.assertEqual([int.from_bytes(d[:4], "big") for d in numbered], list(range(11)))
        for control in film.find(b"fcTL"):
            numerator, denominator = struct.unpack(">HH", control[20:24])
            self.assertEqual(numerator / denominator, 0.25)
        self.assertEqual(film.frames[0], self.render("--glow 6").frames[0])
        for frame, level in enumerate([1, 0.866, 0.5, 0, 0.5, 0.866]):
            self.assertAlmostEqual(film.at(5, 10, frame)[3], film.at(5, 10)[3] * level, delta=1)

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
