"""What the command says about a result, and that it is true of the pixels."""

from pathlib import Path

from pngtools import CommandTest, draw, encode, main

CLEAR, SOLID = bytes(4), b"\0\0\xff\xff"


class Messages(CommandTest):
    def said(self, line: str) -> str:
        return self.sepglow(f"render -o out.png {line}").stderr.decode()

    def test_alpha_that_will_surprise(self) -> None:
        Path("rgb.png").write_bytes(encode(4, 4, b"abc", color_type=2))
        Path("faint.png").write_bytes(encode(4, 4, b"abc\x40"))
        Path("smudge.png").write_bytes(encode(4, 4, b"abc\x10"))
        Path("whisker.png").write_bytes(draw([[SOLID] * 4 + [b"abc\x60"] * 20]))
        Path("soft.png").write_bytes(draw([[SOLID, b"abc\x70", b"abc\x30"] + [b"abc\4"] * 9] * 20))
        for line, words in [("rgb.png --glow 2", "rgb.png has no alpha channel"),
                            ("faint.png --stroke 2 --threshold 0.5", "never reaches the stroke"),
                            ("faint.png --stroke 2 --classic", "the stroke threshold of 0.5"),
                            ("smudge.png --stroke 2", "never reaches the stroke threshold of 0.1"),
                            ("whisker.png --stroke 2", "of 0.5, so add --threshold 0.188")]:
            self.refused(f"render -o out.png {line}", 0, words)
        for line in ["in.png --glow 4 --stroke 2", "faint.png --stroke 2 --threshold 0.25",
                     "whisker.png --stroke 2 --threshold 0.188", "whisker.png --glow 2",
                     "soft.png --stroke 1", "faint.png --stroke 2"]:
            self.assertEqual(self.said(line), "")

    def test_options_that_do_nothing(self) -> None:
        for options, words in [("--glow-color red", "does nothing without --glow"),
                               ("--stroke-gap 1", "does nothing without --stroke"),
                               ("--flash red --sprite hide", "does nothing without --sprite show"),
                               ("--glow 2 --glow-source stroke", "without an outer --stroke"),
                               ("--glow 2 --glow-color red --glow-ramp tan", "-ramp replaces it"),
                               ("--cell-spacing 1", "does nothing without --cell-size"),
                               ("--glow 2 --breathe-min 0.5", "does nothing without --breathe"),
                               ("--glow 2 --steady --breathe", "every glow is --steady")]:
            self.refused(f"render in.png -o out.png {options}", 0, words)

    def test_an_effect_that_draws_nothing(self) -> None:
        square = "--stroke-shape square --stroke"
        for options, picture, is_idle in [
            (f"{square} 1 --stroke-position center", "", True),
            (f"{square} 2 --stroke-position center", "", False),
            (f"{square} 0.5", "", True),
            (f"{square} 0.5", "--scale 2 --filter nearest", False),
            (f"{square} 0.5", "--scale 2 --pixel-art", True),
            (f"{square} 0.5", "--sprite hide", False),
            ("--stroke-shape diamond --stroke 0.9 --stroke-position inside", "", True),
            ("--stroke-shape ring12 --stroke 0.4", "", True),
            ("--stroke-shape ring12 --stroke 0.6", "", False),
            ("--stroke 0.5", "", False),
            ("--stroke 2 --stroke-color transparent", "", True),
            ("--stroke 2 --stroke-ramp f000,0f00", "", True),
            ("--stroke 2 --stroke-ramp f000,0f0", "", False),
            ("--stroke 0 --stroke-gap 2", "", True),
            ("--stroke 0 --stroke-softness 2", "", False),
            ("--inner-glow 0 --inner-glow-offset 1,1", "", False),
            ("--glow 0", "", True),
            ("--glow 0 --glow-offset 1,1", "", False),
            ("--glow 3 --glow-strength 0", "", True),
            ("--inner-glow 0", "", True),
            ("--inner-glow 3", "--sprite knockout", True),
        ]:
            plain, drawn = (self.render(f"--pad 4 {picture} {more}") for more in ("", options))
            self.assertEqual(plain == drawn, is_idle, options)
            self.assertEqual("draws nothing" in self.said(f"in.png {picture} {options}"), is_idle,
                             options)

    def test_a_stroke_that_hides_the_glow(self) -> None:
        for glow, stroke, is_hidden in [
            ("--glow 3", "--stroke 4", True),
            ("--layer --glow 2 --glow-offset 0,2", "--stroke 5", True),
            ("--glow 3 --glow-offset 4,0", "--stroke 4", False),
            ("--glow 3 --glow-spread 4", "--stroke 4", False),
            ("--glow 3 --glow-source stroke", "--stroke 4", False),
            ("--glow 3", "--stroke 4 --stroke-gap 1", False),
            ("--glow 3", "--stroke 4 --stroke-softness 6", False),
            ("--glow 3", "--stroke 4 --stroke-ramp red,blue", True),
            ("--glow 3", "--stroke 4 --stroke-ramp f000,blue", False),
            ("--glow 4", "--stroke 4 --stroke-position center", False),
            ("--glow 3", "--stroke 4 --stroke-color 0008", False),
        ]:
            alone, both = (self.render(f"--pad 12 {stroke} {more}") for more in ("", glow))
            self.assertEqual(alone == both, is_hidden, glow)
            self.assertEqual("hides the whole glow" in self.said(f"in.png {stroke} {glow}"),
                             is_hidden, glow)
        self.assertIn("add --glow-source stroke", self.said("in.png --stroke 4 --glow 3"))
        self.assertIn("add --glow-spread 4", self.said("in.png --stroke 4 --layer --glow 3"))

    def test_a_pad_that_cuts_names_the_least_that_does_not(self) -> None:
        def ink(options: str) -> int:
            return sum(self.render(options).frames[0][3::4])

        Path("in.png").write_bytes(draw([[SOLID if 1 <= x < 7 and 2 <= y < 8 else CLEAR
                                          for x in range(10)] for y in range(10)]))
        for options, effect, pad in [("--stroke 3", "stroke", 2),
                                     ("--stroke 2.5 --stroke-shape square", "stroke", 1),
                                     ("--stroke 6 --stroke-position center", "stroke", 2),
                                     ("--stroke 1 --stroke-gap 2 --stroke-softness 2", "stroke", 3),
                                     ("--stroke 2 --glow 0 --glow-source stroke --glow-offset 0,3",
                                      "glow", 3),
                                     ("--glow 0 --glow-offset 5,0", "glow", 2),
                                     ("--glow 0 --glow-spread 2 --glow-offset 0,-3", "glow", 3),
                                     ("--stroke 1 --layer --glow 5 --glow-strength 4", "glow", 4)]:
            self.refused(f"render in.png -o out.png {options} --pad {pad - 1}", 0,
                         f"cuts off the {effect} of in.png, which needs --pad {pad}")
            self.assertEqual(self.said(f"in.png {options} --pad {pad}"), "")
            self.assertLess(ink(f"{options} --pad {pad - 1}"), ink(options), options)
            self.assertEqual(ink(f"{options} --pad {pad}"), ink(options), options)
        self.assertEqual(self.said("in.png --stroke 1 --pad 0"), "")
        self.assertIn("needs --pad 1", self.said("in.png --stroke 1 --pad 0 --cell-size 5x10"))

    def test_a_name_for_another_format(self) -> None:
        for name in ["a.gif", "a.JPG", "a.webp"]:
            self.refused(f"render in.png -o {name}", 0, f"{name} will hold a PNG")
        self.assertEqual(self.sepglow("render in.png -o folder.gif/").stderr, b"")

    def test_growth(self) -> None:
        for options, words in [
            ("--cell-size 4x2 --stroke 1", "each cell is now 8 x 6, with the art at 2, 2\n"),
            ("--cell-size 4x4 --pad 3 --scale 1.5", "now 15 x 15, with the art at 4, 4\n"),
            ("--cell-size 4x4 --pad 1 --scale 1.1", "now 7 x 7, with the art at 1, 1\n"),
            ("--cell-size 4x4 --pad 1 --scale 4 --pixel-art", "24 x 24, with the art at 4, 4\n"),
            ("--cell-size 3x3 --cell-spacing 2", "3 x 3, with the art at 0, 0, and there is no"),
            ("--region 1,1,3,4 --glow 5", "each frame is now 13 x 14, with the art at 5, 5\n"),
        ]:
            self.refused(f"render in.png -o out.png {options}", 0, words)
        self.assertEqual(self.said("in.png --cell-size 4x4 --inner-glow 2"), "")


if __name__ == "__main__":
    main()
