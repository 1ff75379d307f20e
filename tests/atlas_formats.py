"""What `sepglow atlas` makes of each format."""

import itertools
import json
import os
import plistlib
import re
import unittest
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from atlas_readers import (OUTLINE, AtlasTest, Sprite, borders_of, difference, files_in,
                           font_records, named, noise, open_page, outlined, pictures, read,
                           stretched)
from pngtools import DATA, main

GEOMETRY = set("""frame rotated trimmed spriteSourceSize sourceSize x y width height frameWidth
    frameHeight pivotX pivotY sourceColorRect textureRect textureRotated spriteSize bounds offsets
    xy size orig offset rotate page xoffset yoffset""".split())
NINE_SLICE = {"borders", "scale9Borders", "split", "pad", "anchor", "pivot"}


def on_screen(picture: Image.Image, x: float, y: float, size: tuple[int, int]) -> Image.Image:
    assert abs(x - round(x)) < 1e-6 and abs(y - round(y)) < 1e-6, (x, y)
    screen = Image.new("RGBA", size)
    screen.paste(picture, (round(x), round(y)))
    return screen.convert("RGBa")


def animation(sprite: Sprite) -> str:
    return re.sub(r"\d", "", sprite.name)


class Formats(AtlasTest):
    def check_outlines(self, data: Path | str, options: str = "", scale: int = 1) -> list[Sprite]:
        """Draws every frame before and after, each where its engine would."""
        before, after = read(data), self.atlas(data, f"{OUTLINE} {options}")
        self.assertEqual([s.name for s in after], [s.name for s in before])
        peaks: dict[str, int] = {}
        for old, art in zip(before, pictures(before)):
            peak = 255 if "xadvance" in old.fields else max(art.tobytes()[3::4], default=0)
            peaks[animation(old)] = max(peaks.get(animation(old), 0), peak)
        for old, new, art, result in zip(before, after, pictures(before), pictures(after)):
            if 0 in art.size:
                self.assertEqual(result.size, (0, 0))
                continue
            nine_slice = old.fields.keys() & {"borders", "scale9Borders", "split"}
            if nine_slice:  # the outline needs 2 at each end of the middle, and 1 between
                borders = borders_of(old)
                full = old.fields.get("sourceSize", {"w": art.width, "h": art.height})
                middle = full["w"] - sum(borders[:2]), full["h"] - sum(borders[2:])
                width, height = (side + max(5 - length, 0) * (length > 0)
                                 for side, length in zip(art.size, middle))
                old.at = old.at[0] * width / art.width, old.at[1] * height / art.height
                art = stretched(art, borders, (width, height))
            wanted = outlined(art, peaks[animation(old)])
            wanted = wanted.resize((wanted.width * scale, wanted.height * scale), Image.NEAREST)
            size = wanted.width + 40, wanted.height + 40
            x, y = (20 + new.at[i] - (old.at[i] - 2) * scale for i in (0, 1))
            # Each side rounds once to straight alpha, and once back.
            self.assertLessEqual(difference(on_screen(wanted, 20, 20, size),
                                            on_screen(result, x, y, size)), 2, (data, old.name))
            for key in old.fields.keys() - GEOMETRY - (NINE_SLICE if nine_slice else set()):
                if scale == 1:
                    self.assertEqual(new.fields[key], old.fields[key], (data, old.name, key))
        return after

    def test_every_frame_stays_in_place(self) -> None:
        for name in self.samples:
            self.check_outlines(name)

    @unittest.skipUnless((DATA / "formats").is_dir(), "no real atlases")
    def test_real_files(self) -> None:
        files = [path for path in [*DATA.glob("formats/*/*"), *DATA.glob("sprites/atlases/*")]
                 if re.search(r"\.(json|xml|plist|fnt|atlas|atlas\.txt)$", path.name)]
        self.assertGreater(len(files), 15)
        for path in files:
            if "msdf" in path.parent.name:
                self.refused(["atlas", str(path), "-o", "out"], 1, "distance-field font")
            else:
                self.check_outlines(path)

    def test_scale(self) -> None:
        for name in self.samples:
            self.check_outlines(name, "--scale 3 --pixel-art", 3)
        self.atlas("array.json", "--scale 2")
        meta = json.loads(Path("out/array.json").read_bytes())["meta"]
        self.assertEqual(meta["scale"], "2")
        self.assertEqual(meta["slices"][0]["keys"], [
            {"frame": 0, "bounds": {"x": 2, "y": 4, "w": 12, "h": 14}, "pivot": {"x": 6, "y": 8}}])
        self.assertEqual(self.atlas("new.atlas", "--scale 2")[0].fields["page"]["scale"], "1")
        self.atlas("text.fnt", "--scale 2 --pad 3")
        font = dict(font_records(Path("out/text.fnt")))
        self.assertEqual([font["info"]["size"], font["info"]["padding"], font["common"]["base"],
                          font["common"]["lineHeight"], font["char"]["xadvance"],
                          font["kerning"]["amount"]], ["-24", "6,8,6,8", "22", "28", "18", "-2"])
        self.refused("atlas text.fnt -o out --scale 1.5", 2, "whole --scale")

    def test_a_frame_is_what_render_makes_of_it_alone(self) -> None:
        for options in ["--glow 9 --glow-offset 3,-2 --stroke 1.5 --inner-glow 3 --tint f8c",
                        "--stroke 1 --layer --glow 20 --glow-color blue --pad 6 --scale 2",
                        "--bevel 3 --bevel-angle 80 --inner-glow 2 --layer --inner-glow 3",
                        "--bevel 2 --bevel-shape chisel --glow 4 --glow-knockout 0.2"]:
            results = pictures(self.atlas("sparrow.xml", f"{options} --no-bleed"))
            for art, result in zip(pictures(read("sparrow.xml")), results):
                if art.width:
                    art.save("alone.png")
                    self.sepglow(f"render alone.png -o wanted.png {options} --no-bleed")
                    wanted = open_page("wanted.png")
                    self.assertEqual(result.size, wanted.size)
                    # A mask's place on its page can move the last bit.
                    self.assertLessEqual(
                        difference(result.convert("RGBa"), wanted.convert("RGBa")), 1)

    def test_a_fill_spans_the_untrimmed_frame_or_the_line(self) -> None:
        Image.new("RGBA", (32, 24), "white").save("page.png")
        # Frames by their number, each with its corner in the untrimmed sprite and that one's size.
        for data, frames in [("hash.json", {0: (0, 0, 9, 7), 1: (3, 1, 12, 14), 2: (0, 2, 8, 16)}),
                             ("old.atlas", {1: (3, 1, 12, 14), 2: (0, 2, 12, 14)}),
                             ("sparrow.xml", {1: (3, 1, 12, 14), 2: (0, 2, 12, 14)}),
                             ("two.plist", {1: (3, 1, 12, 14)}),
                             ("text.fnt", {3: (1, 0, 10, 14), 4: (0, 2, 9, 14)})]:
            for axis, ramp, scale in [(1, "black,white", 1), (0, "90deg,black,white", 2)]:
                results = pictures(self.atlas(data, f"--fill {ramp} --pad 1 --scale {scale}"))
                for index, box in frames.items():
                    for point in [(2, 2), (4, 6)]:
                        along = box[axis] + point[axis] - 1 + 0.5 / scale
                        grey = results[index].getpixel((point[0] * scale, point[1] * scale))[0]
                        self.assertAlmostEqual(grey, 255 * along / box[2 + axis], delta=2,
                                               msg=(data, index, ramp))

    def test_the_result_can_go_through_again(self) -> None:
        for name in self.samples:
            self.sepglow(f"atlas {name} -o first-{name} --glow 3")
            self.check_outlines(f"first-{name}/{name}")

    def test_unknown_fields_keep_their_spelling(self) -> None:
        for name, kept in [("hash.json", ["1.50,", "1e2", "0.250", '"walk": [']),
                           ("array.json", ['"direction": "forward"']),
                           ("sparrow.xml", ["<!-- mine -->", 'mine="1.50"', "é"]),
                           ("two.plist", ["<real>1.50</real>", "<!DOCTYPE plist PUBLIC"]),
                           ("new.atlas", ["mine:1.50", "scale:0.5", "filter:Linear,Linear"]),
                           ("text.fnt", ['face="plain x=1 <&é>" size=-12', "mine=1.50", "base=11",
                                         'letter="""', "second=66 amount=-1", "padding=2,3,2,3"]),
                           ("xml.fnt", ['mine="1.50"', 'second="66" amount="-1"'])]:
            self.atlas(name, OUTLINE)
            for text in kept:
                self.assertIn(text, Path("out", name).read_text("utf-8"))

    def test_old_libgdx_keeps_its_lines(self) -> None:
        self.atlas("old.atlas", f"{OUTLINE} --premultiplied")
        self.assertIn("cannot say that its pages are premultiplied", self.said)
        before, after = (re.sub(r"-?\d+|true|false", "", Path(name).read_text("utf-8"))
                         for name in ("old.atlas", "out/old.atlas"))
        self.assertEqual(after, before)

    def test_a_plist_with_no_format_and_one_of_format_1(self) -> None:
        about = Path("zero.plist").read_text().split("<key>metadata</key>")[1]
        os.rename(self.edit("zero.plist", f"<key>metadata</key>{about}", "</dict></plist>"),
                  "page.plist")
        self.check_outlines("page.plist", "--scale 2 --pixel-art", 2)
        root = plistlib.loads(Path("out/page.plist").read_bytes())
        self.assertEqual((root["texture"]["width"], root["texture"]["height"]),
                         open_page("out/page.png").size)
        self.assertEqual(root["frames"]["trimmed"]["originalHeight"], 28)
        root = plistlib.loads(Path("two.plist").read_bytes())
        root["metadata"]["format"] = 1
        for frame in root["frames"].values():
            del frame["rotated"]
        Path("one.plist").write_bytes(plistlib.dumps(root))
        self.check_outlines("one.plist")

    def test_sparrow_gets_no_pivots(self) -> None:
        sprites = self.atlas("sparrow.xml", "--pad 3")
        self.assertEqual([(s.name, s.fields["pivotX"], s.fields["pivotY"]) for s in sprites
                          if s.fields.keys() & {"pivotX", "pivotY"}], [("walk0000", "9.5", "16")])
        self.assertIn("2 frames without a pivot", self.said)
        self.assertIn("placed by its corner moves 3 pixels right and down", self.said)

    def test_untrimmed_sizes(self) -> None:
        turned = named(self.atlas("hash.json", OUTLINE), "turned").fields
        self.assertEqual(turned["sourceSize"], {"w": 12, "h": 14})
        turned = named(self.atlas("two.plist", OUTLINE), "turned").fields
        self.assertEqual((turned["sourceSize"], turned["sourceColorRect"]),
                         ("{12,14}", "{{1,-1},{9,15}}"))
        walk = named(self.atlas("sparrow.xml", OUTLINE), "walk0001").fields
        self.assertEqual([walk[key] for key in ("frameY", "frameWidth")], ["-2", "16"])

    def test_a_page_format_keeps_all_of_the_alpha(self) -> None:
        for pixels in ("RGB565", "RGBA4444", "RGBA5551"):
            after = self.atlas(self.edit("old.atlas", "RGBA8888", pixels), OUTLINE)
            self.assertEqual(after[0].fields["page"]["format"], "RGBA8888")
            self.atlas(self.edit("two.plist", "<key>size", "<key>pixelFormat</key>"
                                 f"<string>{pixels}</string><key>size"), OUTLINE)
            about = plistlib.loads(Path("out/two.plist").read_bytes())["metadata"]
            self.assertEqual(about["pixelFormat"], "RGBA8888")

    def test_a_page_with_mipmaps_or_repeats_has_sides_that_are_powers_of_two(self) -> None:
        for old, new in [("Linear,Linear", "MipMapLinearLinear,Linear"),
                         ("Linear,Linear", "MipMap, Nearest"), ("repeat: none", "repeat: x")]:
            self.check_outlines(self.edit("old.atlas", old, new), "--max-size 100")
            self.assertLessEqual({*open_page("out/page.png").size}, {16, 32, 64})
            self.assertEqual(open_page("out/other.png").size, (20, 16))

    def test_frames_spill_onto_more_pages(self) -> None:
        for name in ("multi.json", "old.atlas", "new.atlas", "text.fnt", "xml.fnt"):
            pages = {sprite.page for sprite in self.check_outlines(name, "--max-size 20")}
            self.assertIn(Path("out/page-2.png"), pages)
            self.assertEqual({*pages, Path("out", name)}, set(Path("out").iterdir()))
            self.assertIn("raise --max-size", self.said)
            sizes = {open_page(page).size for page in pages}
            self.assertLessEqual(max(max(size) for size in sizes), 20)
            if name.endswith(".fnt"):
                common = dict(font_records(Path("out", name)))["common"]
                self.assertEqual(sizes, {(int(common["scaleW"]), int(common["scaleH"]))})
                self.assertEqual(int(common["pages"]), len(pages))
        filters = [s.fields["page"]["filter"] for s in self.atlas("old.atlas", "--max-size 16")]
        self.assertEqual(filters, ["Linear,Linear"] * 3 + ["Nearest,Nearest"])

    def test_a_format_of_one_page_says_what_size_it_needs(self) -> None:
        self.refused(f"atlas hash.json -o out {OUTLINE} --max-size 20", 1, "use --max-size 32")
        self.atlas("hash.json", f"{OUTLINE} --max-size 32")
        self.refused("atlas multi.json -o out --pad 3 --max-size 20", 1,
                     "frame 'panel': it grows to 22 x 18, past the --max-size of 20")

    def test_packing(self) -> None:
        for options in ("", "--power-of-two", "--power-of-two --max-size 100"):
            sprites = self.atlas("hash.json", f"{OUTLINE} {options}")
            self.assertEqual(named(sprites, "turned").box, named(sprites, "shared").box)
            size = open_page("out/page.png").size
            stated = json.loads(Path("out/hash.json").read_bytes())["meta"]["size"]
            self.assertEqual((stated["w"], stated["h"]), size)
            self.assertIn(f"6 frames, each grown by 2 on every side, on page.png, {size[0]} x ",
                          self.said)
            self.assertTrue(not options or {*size} <= {16, 32, 64}, size)
            for a, b in itertools.combinations({s.box for s in sprites if s.box[2]}, 2):
                self.assertTrue(any(p[i] + p[i + 2] + 2 <= q[i] for i in (0, 1)
                                    for p, q in ((a, b), (b, a))), (a, b))
        self.atlas("two.plist", OUTLINE)
        self.assertEqual(plistlib.loads(Path("out/two.plist").read_bytes())["metadata"]["size"],
                         "{%d,%d}" % open_page("out/page.png").size)

    def test_what_a_filter_finds_beside_a_frame(self) -> None:
        Image.new("RGBA", (32, 24), "blue").save("page.png")
        for options, wanted in [("--pad 0", (0, 0, 255, 255)), ("--pad 1", (0, 0, 255, 0)),
                                ("--pad 1 --no-bleed", (0, 0, 0, 0))]:
            x, y, width, height = min(s.box for s in self.atlas("array.json", options))
            page = open_page("out/page.png")
            beside = (x + width, y + 2) if x + width < page.width else (x + 2, y + height)
            self.assertEqual(page.getpixel(beside), wanted)

    def test_colour_space_and_credits_carry_over(self) -> None:
        chunks = PngInfo()
        chunks.add(b"gAMA", (45455).to_bytes(4, "big"))
        chunks.add_text("Author", "Kim")
        noise(1).save("page.png", pnginfo=chunks)
        self.atlas("hash.json")
        self.assertEqual(open_page("out/page.png").info["gamma"], 0.45455)
        self.assertEqual(open_page("out/page.png").info["Author"], "Kim")

    def test_the_same_input_gives_the_same_bytes(self) -> None:
        for name in self.samples:
            self.sepglow(f"atlas {name} -o a/{name} --glow 5")
            self.sepglow(["atlas", str(Path(name).resolve()), "-o", f"b/{name}/c/", "--glow", "5"])
            self.assertEqual(files_in(f"a/{name}"), files_in(f"b/{name}/c"))


if __name__ == "__main__":
    main()
