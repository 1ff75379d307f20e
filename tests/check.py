"""What draws with GL: `sepglow check`, and `--gl`."""

import json
import os
import subprocess
import unittest
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from pngtools import DATA, SEPGLOW, CommandTest, encode, main

FAULTY = Path(os.environ["builddir"], "tests/faulty_check")
SOURCE = Path(os.environ["srcdir"])


class Check(CommandTest):
    def test_this_gl_passes_every_case_by_every_path(self) -> None:
        report = json.loads(self.sepglow("check --json").stdout)
        self.assertTrue(report["renderer"] and report["passed"] and report["failures"] == 0)
        paths: dict[str, list[str]] = {}
        for row in report["results"]:
            paths.setdefault(row["case"], []).append(row["path"])
            self.assertTrue(row["largest"] <= row["largest_bound"], row)
            self.assertTrue(row["mean"] <= row["mean_bound"], row)
        of_styles = ["baked", "flattened", "straight"]
        for effect in ["glow", "stroke", "inner-glow", "bevel", "fill"]:
            self.assertEqual(paths[effect], ["borrowed", "kept", *of_styles])
        for name in ["extrude", *(file.stem for file in SOURCE.glob("src/styles/*.style"))]:
            self.assertEqual(paths[name][-3:], of_styles)

    def test_the_table_and_bad_usage(self) -> None:
        table = self.sepglow("check --case glow --case=sprite").stdout.decode()
        self.assertRegex(table, r"\nglow +borrowed +\d+ +15 +[\d.]+ +3  ok\n")
        self.assertTrue(table.endswith("all 10 pictures within their bounds.\n"))
        self.refused("check --case glo", 2, "the cases are: sprite flash glow")
        self.refused("check --case", 2, "unknown --case ''")
        self.refused("check in.png", 2, "check takes only --json and --case")

    def test_the_shell_completes_the_cases(self) -> None:
        self.sepglow("info")
        for command, start, wanted in [("check", "gh", b"ghost\n"),
                                       ("bench", "size-4", b"size-4096\n")]:
            script = (f'. "$1"; COMP_WORDS=(sepglow {command} --case {start}) COMP_CWORD=3; '
                      '_sepglow "$2"; echo "${COMPREPLY[@]}"')
            self.assertEqual(subprocess.check_output(
                ["bash", "-c", script, "-", SOURCE / "build-aux/completion/sepglow", SEPGLOW]),
                wanted)

    def with_faulty_blur(self, statement: str) -> list[Any]:
        """Returns the rows that failed."""
        self.sepglow("info")
        done = subprocess.run([FAULTY, "u_taps", statement, "--json", "--case=glow", "--case=fill"],
                              capture_output=True, check=False)
        report = json.loads(done.stdout)
        failed = [row for row in report["results"] if not row["passed"]]
        self.assertEqual((done.returncode, report["passed"], report["failures"]),
                         (len(failed) > 0, not failed, len(failed)))
        return failed

    @unittest.skipUnless(FAULTY.exists(), "the test programs are not built")
    def test_a_planted_shader_fault_fails(self) -> None:
        self.assertEqual(self.with_faulty_blur(""), [])
        dimmed = self.with_faulty_blur("COLOR *= 0.95;")
        self.assertEqual([row["case"] for row in dimmed], ["glow"] * 5)
        broken = self.with_faulty_blur("undeclared();")
        self.assertEqual([(row["case"], "shader" in row["error"]) for row in broken],
                         [("glow", True)] * 5)


class OnGl(CommandTest):
    def check_agree(self, options: str, bound: int) -> None:
        cpu, gl = (self.render(f"{options} --premultiplied {more}") for more in ("", "--gl"))
        self.assertEqual((cpu.width, cpu.height, len(cpu.frames)),
                         (gl.width, gl.height, len(gl.frames)))
        pairs = zip(b"".join(cpu.frames), b"".join(gl.frames))
        self.assertLessEqual(max(abs(a - b) for a, b in pairs), bound, options)

    def test_both_ways_use_one_pixel_grid(self) -> None:
        art = Image.new("RGBA", (21, 13))
        ImageDraw.Draw(art).polygon([(0, 0), (20, 4), (7, 12)], "orange")
        art.save("in.png")
        for scale in (1, 1.15, 1.5, 2.6):
            self.check_agree(f"--scale {scale} --pad 3 --fill red,blue", 4)
            self.check_agree(f"--scale {scale} --filter nearest --stroke 1 --stroke-shape square",
                             1)

    def test_the_options_about_files(self) -> None:
        for options in ["--glow 5 --breathe --frames 3 --layer --glow 2 --glow-color red --steady",
                        "--glow 3 --cell-size 4x8 --background 0008 --pad 2",
                        "--glow 3 --region 1,2,5,4 --scale 3 --pixel-art"]:
            self.check_agree(options, 9)
        picture = self.render("--stroke 1 --stroke-shape square --stroke-color red --gl")
        self.assertEqual([picture.at(x, 5) for x in range(3)],
                         [(255, 0, 0, 0), (255, 0, 0, 255), (0, 0, 255, 255)])

    def test_the_single_pass_shader_really_runs(self) -> None:
        """A picture that is compared with itself would differ by 0 on every sprite."""
        sprites = [SOURCE / "doc/images/rocket.png",
                   *sorted(DATA.glob("sprites/[cs]*_[abfp]*.png"))]
        largest = set()
        for sprite in sprites:
            said = self.sepglow(["compare", str(sprite), "-o", "sheet.png"]).stdout.decode()
            largest.add(said.split("largest difference: ")[1].split()[0])
        self.assertEqual(largest - {"0"}, {"1"})
        self.assertNotEqual(*(self.render(f"{way} --premultiplied", f"'{sprites[0]}'")
                              for way in ("--single-pass", "--classic --gl")))
        # The methods' rings are equal only at 1:1, so the enlarged case has a glow alone.
        for options in ["--tint f808 --glow-intensity 0.5 --breathe --frames 3",
                        "--glow 10 --scale 2 --filter nearest", "--scale 2 --pixel-art",
                        "--glow 5 --layer --classic --glow 10"]:
            cpu, gl = (self.render(f"{way} {options} --premultiplied")
                       for way in ("--classic", "--single-pass"))
            pairs = zip(b"".join(cpu.frames), b"".join(gl.frames), strict=True)
            self.assertLessEqual(max(abs(a - b) for a, b in pairs), 2, options)

    def test_past_the_limit_it_names_the_way_out(self) -> None:
        Path("in.png").write_bytes(encode(16384, 1, b"\0\0\xff\xff"))
        line = "render in.png -o out.png --glow 2 --pad 0"
        self.refused(f"{line} --gl", 1, "render without --gl")
        self.refused(f"{line} --single-pass", 1, "not --single-pass")
        self.sepglow(line)


if __name__ == "__main__":
    main()
