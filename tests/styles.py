"""Style files, which are a stored format."""

import os
from pathlib import Path

from pngtools import CommandTest, decode, main

SAMPLE = Path(os.environ["srcdir"], "tests/sample.style").read_text()
FIRST = ("--glow 6 --glow-color ffcc00 --glow-strength 3 --stroke 1.5 --stroke-color 402000 "
         "--inner-glow 2 --inner-glow-color white")
REST = ("--layer --glow 3 --glow-color 0008 --glow-offset 2,3 --steady --layer --stroke 1 "
        "--stroke-gap 4 --stroke-softness 1 --stroke-ramp '90deg, red, 00f8 80%' --glow 2 "
        "--glow-source stroke --glow-ramp 'white, fc0 30%, red' --breathe --frames 4")


class Styles(CommandTest):
    def test_the_sample_as_editors_save_it(self) -> None:
        wanted = self.render(f"{FIRST} {REST}")
        for text in [SAMPLE, "\ufeff" + SAMPLE, SAMPLE.replace("\n", "\r\n"), SAMPLE.strip(),
                     SAMPLE.replace("\n", "\r"), SAMPLE.replace("\n", " \t\n\n  ")]:
            Path("s").write_bytes(text.encode())
            self.assertEqual(self.render("--style s"), wanted)

    def test_the_command_line_overrides_the_first_layer(self) -> None:
        Path("s").write_text(SAMPLE)
        wanted = self.render(f"{FIRST.replace('--glow 6', '--glow 9')} "
                             f"{REST.replace('--frames 4', '--frames 2')}")
        self.assertEqual(self.render("--style s --glow 9 --frames 2"), wanted)
        self.assertEqual(self.render("--frames 2 --glow 9 --style=s"), wanted)
        self.assertEqual(self.render("--style s --layer --stroke 9"),
                         self.render(f"{FIRST} {REST} --layer --stroke 9"))
        self.refused("render in.png -o out.png --style s --glow 1 --glow 2", 2, "given twice")

    def test_one_style_serves_every_command(self) -> None:
        Path("s").write_text("glow 2\nmax-size 512\n")
        self.refused("render in.png -o out.png --style s", 0, "render takes no --max-size, so")
        self.assertEqual(self.render("--style s"), self.render("--glow 2"))

    def test_every_ignored_option_is_reported(self) -> None:
        Path("s").write_text("max-size 512\npower-of-two\nglow-color red\nstroke-color red\n")
        said = self.sepglow("render in.png -o out.png --style s").stderr.decode()
        self.assertEqual([line.split("--")[1].split()[0].strip(",") for line in said.splitlines()],
                         ["max-size", "power-of-two", "glow-color", "stroke-color"])

    def test_an_empty_style_draws_the_plain_sprite(self) -> None:
        for text in ["", "# glow 2\n"]:
            Path("s").write_text(text)
            self.assertEqual(self.render("--style s"), self.render(""))

    def test_the_shipped_styles_are_found_by_name(self) -> None:
        files = sorted(Path(os.environ["srcdir"], "src/styles").glob("*.style"))
        self.assertEqual(len(files), 10)
        for file in files:
            done = self.sepglow(f"render in.png -o - --style {file.stem}")
            self.assertEqual(done.stderr, b"")
            self.assertEqual(decode(done.stdout), self.render(f"--style '{file}'"))
        Path("pixel").mkdir()
        self.assertEqual(self.render("--style pixel"), self.render("--style Pixel"))
        Path("ice").write_text("stroke 1")
        self.assertEqual(self.render("--style ice"), self.render("--stroke 1"))
        self.refused("render in.png -o out.png --style golden", 2, "built-in ones are candy, glass")

    def test_the_manuals_example(self) -> None:
        manual = Path(os.environ["srcdir"], "doc/styles.md").read_text()
        Path("s").write_text("# A title" + manual.split("# A title")[1].split("\n- ")[0])
        self.assertEqual(self.sepglow("render in.png -o out.png --style s").stderr, b"")

    def test_a_fault_is_named_with_its_line(self) -> None:
        for content, cause in [
            (b"# one\r\n\r\nglow ten", "s:3: --glow takes a number from 0 to 512, not 'ten'"),
            (b"glow 1,5", "not '1,5'"),
            (b"glow 1\nglow 2", "s:2: --glow is given twice"),
            (b"glow-color # red", "s:1: --glow-color needs a value"),
            (b"outline 2", "use --stroke 2"),
            (b"--glow 1 --stroke 2", "one option to a line"),
            (b"stroke-hollow never", "takes no value"),
            (b"stroke 1\nstroke-gap 1\nstroke-shape square", "s:3: --stroke-gap needs"),
            (b"in.png", "unknown option"),
            (b"-o elsewhere.png", "--output belongs on the command line"),
            (b"style s", "--style belongs on the command line"),
            ("glow 2".encode("utf-16"), "UTF-8"),
            (b"#" * 65537, "limit of 64 KiB"),
        ]:
            Path("s").write_bytes(content)
            self.refused("render in.png -o out.png --style s", 2, cause)
        self.refused("render in.png -o out.png --style none", 2, "none: cannot read the style")
        self.refused("render in.png -o out.png --style .", 2, "Is a directory")
        self.refused("render in.png -o out.png --style", 2, "--style needs a value")
        self.assertEqual(sorted(os.listdir()), ["in.png", "s"])


if __name__ == "__main__":
    main()
