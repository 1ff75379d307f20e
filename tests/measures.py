"""What the command measures for a style: the peak alpha that frames share, and the box of ramps."""

import json
from pathlib import Path

from animations import Patch, animate, join
from atlas_readers import AtlasTest, pictures
from PIL import Image
from pngtools import encode, main

OUTLINE = "--stroke 1 --stroke-shape square --stroke-color red --pad 1"
WAYS = ["", "--gl"]


def boxes(*alphas: int) -> Image.Image:
    """A row of white boxes of 4 x 4."""
    row = Image.new("RGBA", (4 * len(alphas), 4))
    for i, alpha in enumerate(alphas):
        row.paste((255, 255, 255, alpha), (4 * i, 0, 4 * i + 4, 4))
    return row


def write_atlas(name: str, frames: dict[str, int], related: str = "") -> None:
    """Each frame is one of the boxes of page.png."""
    page = name.replace("json", "png")
    Path(page).write_bytes(Path("page.png").read_bytes())
    meta = {"image": page, "related_multi_packs": related.split()}
    Path(name).write_text(json.dumps({"meta": meta, "frames": {
        key: {"frame": {"x": 4 * box, "y": 0, "w": 4, "h": 4}} for key, box in frames.items()}}))


def write_font(glyphs: list[tuple[int, int, int]]) -> None:
    """Glyphs 8 wide, each with its x, height and yoffset, on a line of 32."""
    Path("f.fnt").write_text(
        'info size=32\ncommon lineHeight=32 base=28 scaleW=16 scaleH=32\npage id=0 file="f.png"\n'
        + "".join(f"char id={65 + i} x={x} y=0 width=8 height={height} xoffset=0 yoffset={top} "
                  "xadvance=8 page=0\n" for i, (x, height, top) in enumerate(glyphs)))


class Peaks(AtlasTest):
    def test_a_ghost_gets_an_outline(self) -> None:
        boxes(40).save("in.png")
        self.assertEqual(self.render(OUTLINE).at(0, 3), (255, 0, 0, 255))

    def test_cells_and_frames_share_their_peak(self) -> None:
        for alphas, outlined in [((60, 200, 110), [0, 255, 255]), ((60, 40, 20), [255, 255, 0]),
                                 ((255, 120, 130), [255, 0, 255])]:
            boxes(*alphas).save("in.png")
            Path("film.png").write_bytes(join(animate(
                [Patch(encode(4, 4, bytes([9, 9, 9, alpha])), dispose=2) for alpha in alphas])))
            for way in WAYS:
                sheet = self.render(f"{OUTLINE} --cell-size 4x4 {way}")
                self.assertEqual([sheet.at(6 * i, 3)[3] for i in range(3)], outlined)
                film = self.render(f"{OUTLINE} {way}", "film.png")
                self.assertEqual([film.at(0, 3, i)[3] for i in range(3)], outlined)

    def test_atlas_frames_share_it_if_only_numbers_differ(self) -> None:
        boxes(200, 60).save("page.png")
        write_atlas("a.json", {"fade_9@2x.png": 0, "fade_10@2x.png": 1, "ghost_1@2x.png": 1})
        for way in WAYS:
            made = pictures(self.atlas("a.json", f"{OUTLINE} {way}"))
            self.assertEqual([frame.getpixel((0, 3))[3] for frame in made], [255, 0, 255])

    def test_related_packs_share_it_and_strangers_do_not(self) -> None:
        boxes(200, 60).save("page.png")
        write_atlas("b.json", {"fade2": 1})
        for related, alpha in [("b.json", 0), ("", 255)]:
            write_atlas("a.json", {"fade1": 0}, related)
            for inputs in ["a.json b.json", "b.json a.json"]:
                self.sepglow(f"atlas {inputs} -o out {OUTLINE}")
                with Image.open("out/b.png") as page:
                    self.assertEqual(page.getpixel((0, 3))[3], alpha, (related, inputs))


class Ramps(AtlasTest):
    def test_an_outlines_ramp_spans_the_line(self) -> None:
        Image.new("RGBA", (16, 32), "white").save("f.png")
        write_font([(0, 32, 0), (8, 6, 26)])
        for way in WAYS:
            options = f"--stroke 3 --stroke-ramp 180deg,000,f00 {way}"
            tall, low = pictures(self.atlas("f.fnt", options))
            for glyph, row in [(tall, 4 + 27), (low, 4 + 1)]:
                self.assertAlmostEqual(glyph.getpixel((2, row))[0], 255 * 31.5 / 40, delta=2)

    def test_an_outlines_ramp_spans_the_untrimmed_frame(self) -> None:
        Image.new("RGBA", (32, 24), "white").save("page.png")
        made = pictures(self.atlas("hash.json", "--stroke 3 --stroke-ramp 180deg,000,f00"))
        # Its art starts on row 2 of 16.
        self.assertAlmostEqual(made[2].getpixel((2, 4))[0], 255 * 6.5 / 24, delta=2)

    def test_glyphs_share_the_rows_that_any_inks(self) -> None:
        page = Image.new("RGBA", (16, 32))
        page.paste("white", (0, 4, 8, 20))
        page.paste("white", (10, 0, 14, 4))
        page.save("f.png")
        write_font([(0, 32, 0), (8, 6, 24)])  # they ink rows 4 to 19, and 24 to 27
        for way in WAYS:
            tall, low = pictures(self.atlas("f.fnt", f"--fill black,red --ramp-box ink {way}"))
            for glyph, y, row in [(tall, 4, 4), (tall, 19, 19), (low, 0, 24), (low, 3, 27)]:
                self.assertAlmostEqual(glyph.getpixel((3, y))[0], 255 * (row - 3.5) / 24, delta=2)
        low = pictures(self.atlas("f.fnt", "--fill 90deg,black,red --ramp-box ink"))[1]
        self.assertAlmostEqual(low.getpixel((2, 1))[0], 255 / 8, delta=2)

    def test_a_margin_does_not_move_a_ramp_over_the_ink(self) -> None:
        art = Image.new("RGBA", (64, 64))
        art.paste("white", (16, 24, 48, 40))
        art.save("in.png")
        picture = self.render("--fill white,black --ramp-box ink")
        self.assertEqual([picture.at(30, y)[0] for y in (24, 39)], [247, 8])


class Options(AtlasTest):
    def test_those_that_only_a_style_holds(self) -> None:
        Path("in.png").write_bytes(encode(16, 16, b"\x80\x80\x80\xff"))
        for options, x, y, wanted in [
            ("--fill 808080 --fill-blend multiply", 8, 8, (64, 64, 64, 255)),
            ("--sprite-opacity 25%", 8, 8, (128, 128, 128, 64)),
            ("--inner-glow 0 --inner-glow-spread 3 --inner-glow-color red", 2, 8, (255, 0, 0, 255)),
            ("--inner-glow 0 --inner-glow-spread 3 --inner-glow-color red --inner-glow-blend add",
             2, 8, (255, 128, 128, 255)),
            ("--stroke 0 --stroke-color red --extrude 0 6 --pad 8", 16, 28, (255, 0, 0, 255)),
        ]:
            self.assertEqual(self.render(options).at(x, y), wanted, options)
        self.refused("render in.png -o out.png --glow 0 --extrude 9,0 --pad 4", 0,
                     "cuts off the glow of in.png, which needs --pad 9")

    def test_the_corner_lies_on_a_whole_pixel(self) -> None:
        for pad, scale, corner, side in [(3, 1.5, 4, 21), (20, 1.15, 23, 56), (1, 2.75, 2, 28)]:
            picture = self.render(f"--pad {pad} --scale {scale} --filter nearest")
            self.assertEqual((picture.width, picture.at(corner, corner)[3],
                              picture.at(corner - 1, corner)[3], picture.at(corner, corner - 1)[3]),
                             (side, 255, 0, 0))


if __name__ == "__main__":
    main()
