"""How `sepglow atlas` tells premultiplied pages from straight ones, and keeps them."""

import math
from pathlib import Path

from PIL import Image, ImageOps

from atlas_readers import OUTLINE, AtlasTest, difference, noise, open_page, pictures, read
from pngtools import main

GLOW = "--glow 3 --glow-color red"


def as_stored(picture: Image.Image) -> Image.Image:
    """The premultiplied values of a straight picture."""
    return Image.frombytes("RGBA", picture.size, picture.convert("RGBa").tobytes())


def pane() -> Image.Image:
    """Premultiplied white: half solid and half translucent, in a soft rim."""
    picture = Image.new("RGBA", (6, 6), (128, 128, 128, 128))
    picture.paste("white", (0, 0, 3, 6))
    return ImageOps.expand(picture, 1, (60, 60, 60, 60))


class Alpha(AtlasTest):
    def one_frame(self, picture: Image.Image, line: str = "") -> str:
        picture.save("page.png")
        Path("a.atlas").write_text(f"page.png\n{line}a\nbounds:0,0,8,8\n")
        return "a.atlas"

    def page_of(self, data: str, options: str) -> bytes:
        self.atlas(data, options)
        return open_page("out/page.png").tobytes()

    def test_premultiplied_pages(self) -> None:
        straight = {name: as_stored(pictures(self.atlas(name, OUTLINE))[0])
                    for name in ("new.atlas", "three.plist")}

        def check(name: str, options: str) -> None:
            stored = pictures(self.atlas(name, f"{OUTLINE} {options}"))[0]
            self.assertLessEqual(difference(stored, straight[name]), 2)
            self.assertRegex(Path("out", name).read_text("utf-8"), "pma:true|Alpha</key><true/>")

        for name, engine in zip(straight, ("libGDX", "Cocos2d-x")):
            check(name, "--premultiplied")
            self.assertRegex(self.said, f"warning: .* but {engine} .* ignore that")
        as_stored(noise(1)).save("page.png")
        check(self.edit("new.atlas", "scale:0.5", "pma:true"), "")
        check(self.edit("three.plist", "Alpha</key><false/>", "Alpha</key><true/>"), "")
        self.assertNotIn("warning", self.said)
        self.assertEqual(pictures(self.atlas("new.atlas"))[0].tobytes(),
                         pictures(read("new.atlas"))[0].tobytes())

    def test_the_pixels_tell_if_the_file_does_not(self) -> None:
        wanted = self.page_of(self.one_frame(pane(), "pma: true\n"), GLOW)
        for options in ("", "--premultiplied"):
            self.assertEqual(self.page_of(self.one_frame(pane()), f"{GLOW} {options}"), wanted)
            self.assertIn("its pixels show that its alpha is premultiplied", self.said)
            self.assertNotIn("warning", self.said)
        noise(1).save("page.png")
        self.atlas("old.atlas", GLOW)
        self.assertIn("its pixels show that its alpha is straight", self.said)

    def test_straight_art_that_is_dark_or_flat_is_not_taken_for_premultiplied(self) -> None:
        shadowed = Image.new("RGBA", (8, 8), (34, 32, 52, 64))
        shadowed.paste((136, 128, 208, 255), (0, 0, 6, 6))  # the shadow is just a quarter of this
        disc = Image.new("RGBA", (8, 8), (10, 10, 14))
        disc.putalpha(Image.frombytes("L", (8, 8), bytes(
            min(max(round(255 * (4 - math.hypot(x - 3.5, y - 3.5))), 0), 255)
            for y in range(8) for x in range(8))).point(lambda alpha: alpha * (alpha > 14)))
        for art in (shadowed, Image.new("RGBA", (8, 8), (200, 120, 40, 200)), disc):
            data = self.one_frame(art)
            self.assertEqual(self.page_of(data, "--glow 3"),
                             self.page_of(data, "--glow 3 --input-alpha straight"))
            self.assertEqual(open_page("out/page.png").getpixel((2, 7))[:3], (255, 255, 255))

    def test_an_additive_frame_does_not_hide_that_the_others_are_premultiplied(self) -> None:
        page = Image.new("RGBA", (32, 24), (200, 100, 0, 50))
        page.paste(pane(), (0, 0))
        page.paste(pane(), (8, 0))
        page.save("page.png")
        Path("a.atlas").write_text("page.png\na\nbounds:0,0,8,8\nb\nbounds:8,0,8,8\n"
                                   "flame\nbounds:0,8,32,16\n")
        self.assertEqual(pictures(self.atlas("a.atlas"))[2].getpixel((5, 5)), (200, 100, 0, 50))
        self.assertIn("alpha is premultiplied", self.said)

    def test_additive_pixels_stay(self) -> None:
        for pixel in [(200, 100, 0, 50), (200, 100, 0, 0)]:
            data = self.one_frame(Image.new("RGBA", (8, 8), pixel), "pma: true\n")
            for options in ("", "--stroke 1", "--stroke 1 --layer --stroke 2", "--scale 2"):
                result = pictures(self.atlas(data, options))[0]
                self.assertEqual(result.getpixel((result.width // 2, result.height // 2)), pixel)

    def test_doubt_names_the_option(self) -> None:
        for dark in ((0, 0, 0, 100), (40, 30, 20, 200), (255, 255, 255, 255)):
            data = self.one_frame(Image.new("RGBA", (8, 8), dark))
            guessed = self.page_of(data, GLOW)
            self.assertRegex(self.said, "fit both kinds of alpha.*--input-alpha premultiplied")
            self.assertEqual(self.page_of(data, f"{GLOW} --input-alpha straight"), guessed)
            self.assertNotIn("alpha", self.said)
            told = self.page_of(data, f"{GLOW} --input-alpha premultiplied")
            self.assertEqual(self.page_of(self.one_frame(open_page("page.png"), "pma:true\n"),
                                          GLOW), told)

    def test_pixels_that_contradict_the_file_name_the_option(self) -> None:
        wanted = self.page_of("new.atlas", GLOW)
        data = self.edit("new.atlas", "scale:0.5", "pma:true")
        self.atlas(data, GLOW)
        self.assertRegex(self.said, "its pixels look straight.*--input-alpha straight")
        self.assertEqual(self.page_of(data, f"{GLOW} --input-alpha straight"), wanted)
        self.assertIn("pma:false", Path("out", data).read_text())
        as_stored(noise(1)).save("page.png")
        self.atlas("hash.json", GLOW)
        self.assertRegex(self.said, "its pixels look premultiplied.*--input-alpha premultiplied")


if __name__ == "__main__":
    main()
