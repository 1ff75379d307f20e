"""The options for live strokes, glow sources, ramps, inner shadows and the flash."""

import json
from pathlib import Path

from pngtools import CommandTest, Png, decode, encode, main

BLUE = (0, 0, 255, 255)


def leftwards(picture: Png, pad: int, channel: int) -> list[int]:
    """One channel of the middle row, from the sprite's left edge outwards."""
    return [picture.at(x, picture.height // 2)[channel] for x in reversed(range(pad))]


class Looks(CommandTest):
    def close(self, found: list[int], wanted: list[float]) -> None:
        self.assertEqual(len(found), len(wanted))
        for value, part in zip(found, wanted):
            self.assertAlmostEqual(value, 255 * part, delta=8, msg=(found, wanted))

    def test_a_live_stroke_is_never_narrowed(self) -> None:
        def edge(distance: float) -> float:
            return min(max(distance / 3 + 0.5, 0), 1)

        Path("in.png").write_bytes(encode(40, 40, bytes(BLUE)))
        band = [edge(7 - d - 0.5) - edge(3 - d - 0.5) for d in range(9)]
        soft = "--stroke-gap 3 --stroke-softness 2 --stroke-color red"
        outside = self.render(f"--stroke 4 {soft}")
        self.assertEqual(outside.width, 40 + 2 * 9)
        self.close(leftwards(outside, 9, 3), band)
        centred = self.render(f"--stroke 8 --stroke-position center {soft}")
        self.close(leftwards(centred, 9, 3), band)
        self.close([centred.at(9 + d, 29)[0] for d in range(9)], band)
        inside = self.render(f"--stroke 4 --stroke-position inside {soft}")
        self.close([inside.at(1 + d, 21)[0] for d in range(9)], band)

    def test_a_ramp_across_a_stroke(self) -> None:
        picture = self.render("--stroke 4 --stroke-ramp black,red --pad 4")
        self.close(leftwards(picture, 4, 0), [1 / 8, 3 / 8, 5 / 8, 7 / 8])

    def test_a_linear_ramp_suits_any_shape(self) -> None:
        for shape in ["round", "square", "diamond", "ring12"]:
            picture = self.render(f"--stroke 3 --stroke-shape {shape} --stroke-ramp 90deg,000,f00")
            self.close([picture.at(x, 2)[0] for x in range(4, 12)],
                       [(x + 0.5) / 16 for x in range(4, 12)])

    def test_a_ramp_of_one_colour_is_that_colour(self) -> None:
        for effect in ["--glow", "--inner-glow"]:
            plain, ramp = (self.render(f"{effect} 4 {effect}-{how} red --premultiplied")
                           for how in ("color", "ramp"))
            self.assertLessEqual(max(abs(a - b) for a, b in zip(*plain.frames, *ramp.frames)), 1)

    def test_stops_follow_css(self) -> None:
        for wanted, *spellings in [
            ("red 0%, lime 50%, blue 100%", "red,lime,blue", " RED 0 ,\t#0f0 ,00f "),
            ("red 0%, lime 25%, tan 50%, blue 75%", "red, lime, tan, blue 75%"),
            ("red 50%, lime 50%, blue 75%, tan", "red 50%, lime 20%, blue, tan"),
            ("red 0%, red 40%, blue 40%, blue 100%", "red 0 40%, blue 40% 100%"),
            ("90deg, red, blue", "to right, red, blue", ".25turn,red,blue", "450DEG, red, blue",
             "100grad, red, blue", "linear-gradient(90deg, #f00 0%, #00f 100%);"),
            ("180deg, red, blue", "linear-gradient(red, blue)", "to bottom, red, blue"),
        ]:
            picture = self.render(f"--glow 9 --glow-ramp '{wanted}'")
            for spelling in spellings:
                self.assertEqual(self.render(f"--glow 9 --glow-ramp '{spelling}'"), picture)
                Path("s").write_text(f"glow 9\nglow-ramp {spelling} # a comment")
                self.assertEqual(self.render("--style s"), picture)

    def test_a_bad_ramp_is_explained(self) -> None:
        for ramp, cause in [
            ("red, bleu", "not 'bleu'"),
            ("red, blue 45", "needs a comma or a place such as 30% after it, not '45'"),
            ("red, blue nan%", "not 'nan%'"),
            ("red, 30%, blue", "not '30%'"),
            ("red,", "quote the ramp"),
            ("90deg", "no colours"),
            ("180, red, blue", "write 180deg"),
            ("to nowhere, red, blue", "an angle such as 45deg"),
            ("lab(1,2,3), red", "a CSS name, hex digits, rgb() or hsl()"),
            ("red 1% 2% 3%, blue", "at most two places"),
            ("red," * 16 + "red", "limit is 16 stops"),
        ]:
            self.refused(f"render in.png -o out.png --glow 2 --glow-ramp '{ramp}'", 2, cause)

    def test_an_impossible_mix_names_both_parts(self) -> None:
        for options, cause in [
            ("--stroke-shape square --stroke-gap 1", "--stroke-gap needs --stroke-shape round"),
            ("--classic --stroke-ramp red,blue", "with no angle needs --stroke-shape round"),
            ("--single-pass --stroke-softness 1", "--single-pass cannot draw --stroke-softness"),
            ("--single-pass --glow 5 --glow-ramp red", "single-pass method draws no ramp"),
            ("--classic --glow 5 --glow-source color", "grid kernel cannot take color"),
            ("--stroke-gap 255", "takes 257 pixels, past the limit of 256"),
            ("--glow 1 --glow-spread 255 --glow-source stroke", "stroke adds together"),
        ]:
            self.refused(f"render in.png -o out.png --stroke 2 {options}", 2, cause)
        self.refused("compare in.png -o out.png --glow-ramp red", 2, "compare takes no --glow-ramp")

    def test_glow_sources(self) -> None:
        self.assertEqual(self.render("--glow 4 --glow-source color").at(3, 8)[:3], BLUE[:3])
        cast, spread = (self.render(f"--stroke 3 --glow 4 {how}")
                        for how in ("--glow-source stroke", "--glow-spread 3"))
        self.assertEqual(cast, spread)

    def test_an_inner_shadow(self) -> None:
        picture = self.render("--inner-glow 0 --inner-glow-color red --inner-glow-offset 2,0")
        self.assertEqual([picture.at(x, 4) for x in range(8)], [(255, 0, 0, 255)] * 2 + [BLUE] * 6)

    def test_a_fill_spans_each_cell_at_any_scale(self) -> None:
        for more in ["", "--layer --inner-glow 1 --inner-glow-strength 0"]:
            for scale in (1, 2, 1.5):
                picture = self.render(f"--fill black,red --cell-size 8x4 --scale {scale} {more} "
                                      "--filter nearest")
                rows = int(4 * scale)
                self.close([picture.at(3, y)[0] for y in range(2 * rows)],
                           [(y + 0.5) / rows for y in range(rows)] * 2)

    def test_a_bevel_is_lit_from_its_angle(self) -> None:
        Path("in.png").write_bytes(encode(40, 40, b"\x80\x80\x80\xff"))
        for more, sign in [("", 1), ("--bevel-shape chisel", 1), ("--bevel-depth -1", -1),
                           ("--scale 1.5", 1)]:
            picture = self.render(f"--bevel 6 --bevel-angle 90 {more}")
            side = picture.width
            left, middle, right = (picture.at(x, side // 2)[0] for x in (1, side // 2, side - 2))
            self.assertAlmostEqual(middle, 128, delta=1)
            self.assertGreater(sign * (right - 128), 40, more)
            self.assertGreater(sign * (128 - left), 40, more)

    def test_a_shadow_does_not_darken_glass(self) -> None:
        Path("in.png").write_bytes(encode(24, 24, b"\xff\xff\xff\x80"))
        shadow = "--glow 6 --glow-color black --glow-offset 0,6 --pad 12"
        self.assertLess(self.render(shadow).at(24, 24)[0], 200)
        for layer in ["", "--layer"]:
            picture = self.render(f"{layer} {shadow} --glow-knockout 0.5")
            self.assertEqual(picture.at(24, 24), (255, 255, 255, 128))
            self.assertGreater(picture.at(24, 37)[3], 200)

    def test_a_negative_spread_shrinks_the_shadow(self) -> None:
        picture = self.render("--glow 0 --glow-spread -2 --sprite hide --pad 0")
        self.close([picture.at(x, 4)[3] for x in range(8)], [0, 0, 1, 1, 1, 1, 0, 0])

    def test_a_flash_paints_the_sprite_alone(self) -> None:
        picture = self.render("--stroke 1 --layer --stroke 2 --flash white")
        self.assertEqual([picture.at(x, 7) for x in (1, 2, 3)], [(0, 0, 0, 255)] * 2 + [(255,) * 4])
        self.assertRegex(self.sepglow("compare in.png -o out.png --flash f008").stdout.decode(),
                         "largest difference: [01] of")

    def test_breathing_and_pixel_art_keep_the_look(self) -> None:
        look = "--glow 4 --glow-ramp white,red --stroke 1 --stroke-gap 1 --premultiplied"
        still, film = self.render(look), self.render(f"{look} --breathe --frames 2")
        self.assertEqual(film.frames, [*still.frames,
                                       *self.render(f"{look} --glow-intensity 0").frames])
        large = self.render(f"{look} --scale 2 --pixel-art")
        self.assertEqual(leftwards(large, 8, 1)[::2], leftwards(still, 4, 1))

    def test_an_atlas_frame_is_drawn_as_a_picture_is(self) -> None:
        box = {"x": 0, "y": 0, "w": 8, "h": 8}
        Path("in.json").write_text(json.dumps({"frames": {"a": {"frame": box}},
                                               "meta": {"image": "in.png"}}))
        look = ("--stroke 2 --stroke-gap 1 --stroke-ramp 45deg,red,lime --glow 3 --glow-source "
                "stroke --flash fff8 --no-bleed --fill red,tan --layer --bevel 2")
        self.sepglow(f"atlas in.json -o out/ {look}")
        box = json.loads(Path("out/in.json").read_text())["frames"]["a"]["frame"]
        page = decode(Path("out/in.png").read_bytes())
        self.assertEqual([page.crop(*(box[key] for key in "xywh"))], self.render(look).frames)


if __name__ == "__main__":
    main()
