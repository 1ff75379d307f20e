"""What `sepglow atlas` makes of nine-slices."""

import json
import unittest
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from atlas_readers import (OUTLINE, AtlasTest, borders_of, difference, named, noise, open_page,
                           outlined, pictures, read, stretched)
from pngtools import DATA, main

SKIN = DATA / "formats/libgdx-gdx-packer-uiskin/uiskin.atlas"
SHADOW = "--glow 4 --glow-offset 6,6 --glow-color black"


class NineSlices(AtlasTest):
    def check_stretching(self, data: Path | str, name: str, options: str) -> None:
        """The result, stretched, looks like the effects of the stretched art."""
        old, new = ([s for s in sprites if s.name == name][-1] for sprites in
                    (read(data), self.atlas(data, f"{options} --pad 10 --only {name}")))
        stretched(pictures([old])[0], borders_of(old), (90, 70)).save("large.png")
        self.sepglow(f"render large.png -o wanted.png {options} --pad 10")
        made = stretched(pictures([new])[0], borders_of(new), (110, 90))
        if old.box[3] - sum(borders_of(old)[2:]) > 10:  # a gradient on the face runs otherwise
            self.assertLessEqual(difference(made.getchannel("A"),
                                            open_page("wanted.png").getchannel("A")), 3)
        else:
            self.assertLessEqual(difference(made.convert("RGBa"),
                                            open_page("wanted.png").convert("RGBa")), 3, options)

    def test_effects_stay_even_along_a_stretched_side(self) -> None:
        page = Image.new("RGBA", (32, 24))
        ImageDraw.Draw(page).rounded_rectangle((0, 0, 11, 11), 3, "teal")
        page.save("page.png")
        Path("gdx.atlas").write_text("page.png\nbutton\nbounds:0,0,12,12\nsplit:4,5,5,4\n")
        for key, value in [("borders", {"left": 4, "right": 5, "top": 5, "bottom": 4}),
                           ("scale9Borders", {"x": 4, "y": 5, "w": 3, "h": 3})]:
            frame = {"frame": {"x": 0, "y": 0, "w": 12, "h": 12}, key: value}
            Path(f"{key}.json").write_text(
                json.dumps({"frames": {"button": frame}, "meta": {"image": "page.png"}}))
        for data in ("borders.json", "scale9Borders.json", "gdx.atlas"):
            self.check_stretching(data, "button", SHADOW)
        self.assertIn("draw 'button' at least 39 x 39", self.said)
        for options in ["--stroke 2.5", "--glow 4 --glow-spread 2 --glow-offset -3,1",
                        "--stroke 2 --glow 3 --glow-source stroke",
                        "--inner-glow 4 --inner-glow-offset 3,-3", "--bevel 4",
                        "--bevel 3 --bevel-shape chisel"]:
            self.check_stretching("gdx.atlas", "button", options)

    @unittest.skipUnless(SKIN.exists(), "no real atlases")
    def test_a_real_buttons_shadow_is_no_wedge(self) -> None:
        self.check_stretching(SKIN, "button", SHADOW)

    def test_borders(self) -> None:
        panel = named(self.atlas("hash.json", OUTLINE), "panel")
        self.assertEqual(panel.fields["borders"], {"left": 7, "top": 8, "right": 9, "bottom": 6})
        self.assertEqual((panel.box[2:], panel.turns, panel.fields["trimmed"]),
                         ((20, 16), 0, False))
        self.assertIn("1 nine-slice grew, starting with 'panel': make each widget 4 pixels",
                      self.said)
        self.assertNotIn("wider middle", self.said)
        # PixiJS takes borders in screen units, not in pixels of the page.
        dense = self.edit("hash.json", '"scale": "1"', '"scale": "2"')
        panel = named(self.atlas(dense, f"{OUTLINE} --scale 3"), "panel")
        self.assertEqual(panel.fields["borders"], {"left": 4, "top": 5, "right": 6, "bottom": 3})
        sprites = self.atlas("multi.json", OUTLINE)
        self.assertEqual([named(sprites, n).fields["scale9Borders"] for n in ("panel", "bar")],
                         [{"x": 7, "y": 8, "w": 4, "h": 1}, {"x": 7, "y": 0, "w": 4, "h": 10}])

    def test_content_keeps_its_place_in_libgdx(self) -> None:
        for options, split, pad in [(OUTLINE, "7, 9, 8, 6", "3, 4, 6, 4"),
                                    ("--pad 2", "5, 7, 6, 4", "3, 4, -1, -1")]:
            fields = named(self.atlas("old.atlas", options), "panel").fields
            self.assertEqual([fields[key] for key in ("split", "pad", "orig", "offset")],
                             [split, pad, "20, 16", "0, 0"])
        self.atlas(self.edit("old.atlas", "  pad: 1, 2, -1, -1\n", ""), OUTLINE)
        self.assertIn("  split: 7, 9, 8, 6\n  pad: 5, 7, 6, 4\n  orig",
                      Path("out/old.atlas").read_text("utf-8"))

    def test_marker_pixels_of_a_nine_patch(self) -> None:
        def marked(art: Image.Image, markers: list[tuple[int, int]]) -> Image.Image:
            patch = ImageOps.expand(art, 1, (0, 0, 0, 0))
            for place in markers:
                patch.putpixel(place, (0, 0, 0, 255))
            return patch

        art = noise(3, (7, 5))
        marked(art, [(3, 0), (4, 0), (0, 2), (1, 6)]).crop((0, 0, 32, 24)).save("page.png")
        after = self.atlas(self.edit("two.plist", "/\\&gt;<", ".9.png<"), OUTLINE)
        self.assertEqual(after[0].fields["sourceSize"], "{16,15}")
        wanted = marked(outlined(stretched(art, [2, 3, 1, 3], (10, 9))), [(7, 0), (0, 6), (3, 14)])
        self.assertLessEqual(
            difference(pictures(after)[0].convert("RGBa"), wanted.convert("RGBa")), 2)


if __name__ == "__main__":
    main()
