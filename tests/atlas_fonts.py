"""What `sepglow atlas` makes of bitmap fonts, and of the frames that it must leave alone."""

import os
import re
import shutil
from pathlib import Path

from PIL import Image, ImageFilter

from atlas_readers import (OUTLINE, AtlasTest, files_in, font_records, named, noise, open_page,
                           pictures, read)
from pngtools import main


def write_font(name: str, picture: str, size: tuple[int, int], extra: str = "") -> str:
    """One glyph, which fills the page."""
    Path(name).write_text(
        f"info size=12\ncommon lineHeight=14 base=11 scaleW={size[0]} scaleH={size[1]} {extra}\n"
        f'page id=0 file="{picture}"\nchar id=65 x=0 y=0 width={size[0]} height={size[1]} '
        "xoffset=0 yoffset=0 xadvance=9 page=0\n")
    return name


def stems(width: int, alpha: int) -> Image.Image:
    """The alpha of two upright stems, from columns 2 and 9."""
    glyph = Image.new("L", (14, 12))
    for x in (2, 9):
        glyph.paste(alpha, (x, 1, x + width, 11))
    return glyph


def in_white(alpha: Image.Image) -> Image.Image:
    glyph = Image.new("RGBA", alpha.size, "white")
    glyph.putalpha(alpha)
    return glyph


class Fonts(AtlasTest):
    def restyle(self, glyph: Image.Image, options: str, extra: str = "") -> Image.Image:
        glyph.save("f.png")
        return pictures(self.atlas(write_font("f.fnt", "f.png", glyph.size, extra), options))[0]

    def test_thin_stems_get_a_whole_outline(self) -> None:
        for width, alpha, threshold in [(2, 127, "0.25"), (1, 90, "0.18"), (1, 160, "0.31")]:
            result = self.restyle(in_white(stems(width, alpha)), "--stroke 1 --pad 2")
            for x in (1, 2 + width, 8, 9 + width):
                for y in range(1, 11):
                    self.assertGreaterEqual(result.getpixel((x + 2, y + 2))[3], 200)
            self.assertIn(f"has thin stems, so it gets --threshold {threshold}\n", self.said)
            self.assertNotIn("warning", self.said)

    def test_solid_stems_other_art_and_a_given_threshold_are_left_alone(self) -> None:
        solid = stems(2, 255)
        shadowed = solid.filter(ImageFilter.GaussianBlur(1.5))
        shadowed.paste(255, mask=solid)
        for alpha in (solid, shadowed):
            self.assertEqual(self.restyle(in_white(alpha), "--stroke 1 --threshold 0.5").tobytes(),
                             self.restyle(in_white(alpha), "--stroke 1").tobytes())
            self.assertNotIn("threshold", self.said)
        thin = self.restyle(in_white(stems(1, 90)), "--stroke 1 --threshold 0.5")
        self.assertEqual(set(thin.getchannel("A").tobytes()), {0, 90})
        Path("f.atlas").write_text("f.png\na\nbounds:0,0,14,12\n")
        self.assertEqual([pictures(self.atlas("f.atlas", "--stroke 1"))[0].tobytes()],
                         self.render("--stroke 1", "f.png").frames)
        self.assertNotIn("threshold", self.said)

    def test_each_font_of_a_run_has_its_own_threshold(self) -> None:
        for name, alpha in [("thin", 90), ("bold", 255)]:
            in_white(stems(1, alpha)).save(f"{name}.png")
            write_font(f"{name}.fnt", f"{name}.png", (14, 12))
            self.sepglow(f"atlas {name}.fnt -o apart --stroke 1.2")
        self.sepglow("atlas thin.fnt bold.fnt -o together --stroke 1.2")
        self.assertEqual(files_in("together"), files_in("apart"))

    def test_a_missing_outline_is_reported_with_a_threshold_that_brings_it(self) -> None:
        def warning(alpha: Image.Image, options: str = "") -> str:
            in_white(alpha).save("f.png")
            return self.sepglow(f"render f.png -o g.png --stroke 1 {options}").stderr.decode()

        body = Image.new("L", (60, 40))
        body.paste(255, (12, 12, 28, 28))
        haloed = body.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.GaussianBlur(4))
        haloed.paste(255, mask=body)
        self.assertEqual(warning(haloed), "")
        body.paste(stems(1, 90), (40, 10))
        faint = stems(1, 90).crop((-40, -10, 20, 30))
        self.assertEqual(warning(faint), "")
        for alpha, given in [(body, ""), (faint, "--threshold 0.5")]:
            advice = re.findall(r"--threshold [\d.]+", warning(alpha, given))
            self.assertEqual(warning(alpha, advice[0]), "")
            self.assertGreaterEqual(open_page("g.png").getpixel((41 + 2, 15 + 2))[3], 200)

    def test_grey_is_coverage(self) -> None:
        glyph = stems(2, 255).filter(ImageFilter.BoxBlur(0.3))
        wanted = self.restyle(in_white(glyph), OUTLINE).tobytes()
        for mode in ("L", "RGB", "RGBA"):
            made = self.restyle(glyph.convert(mode), OUTLINE, "alphaChnl=4" * (mode == "RGBA"))
            self.assertEqual(made.tobytes(), wanted)
            self.assertNotIn("warning", self.said)
        self.assertIn("alphaChnl=0", Path("out/f.fnt").read_text())

    def test_a_font_for_dense_screens_reads_its_own_picture(self) -> None:
        noise(1, (8, 8)).save("f.png")
        noise(2, (16, 16)).save("f-hd.png")
        write_font("f.fnt", "f.png", (8, 8))
        write_font("f-hd.fnt", "f.png", (16, 16))
        for name in ("f-hd.fnt", "f.fnt", "f-hd.fnt", "f.fnt"):
            self.assertNotIn(b"warning", self.sepglow(f"atlas {name} -o out --pad 1").stderr)
            self.assertIn('file="f.png"', Path("out", name).read_text())
        self.assertEqual([open_page(f"out/f{end}.png").size for end in ("", "-hd")],
                         [(10, 10), (18, 18)])
        # No engine adds this suffix, so the name must change.
        shutil.copy("f-hd.png", "f-large.png")
        font = write_font("f-large.fnt", "f.png", (16, 16))
        self.assertEqual(self.atlas(font)[0].page, Path("out/f-large.png"))

    def test_further_pages_of_such_a_font_have_its_suffix(self) -> None:
        for name in ("page.png", "other.png", "text.fnt"):
            os.rename(name, name.replace(".", "-hd."))
        pages = {sprite.page.name for sprite in self.atlas("text-hd.fnt", "--max-size 12")}
        self.assertIn("page-2.png", pages)
        self.assertEqual({*os.listdir("out")},
                         {"text-hd.fnt", *(page.replace(".", "-hd.") for page in pages)})

    def test_metrics_scale(self) -> None:
        line = ("metrics ascent=-2.5 descent=-3.0 down=-14.0 capHeight=8.0 lineHeight=14.0 "
                "spaceXAdvance=4.0 xHeight=6.0")
        self.atlas(self.edit("text.fnt", "kernings", f"{line}\nkernings"), "--scale 2")
        self.assertEqual([*dict(font_records(Path("out/text.fnt")))["metrics"].values()],
                         ["-5", "-6", "-28", "16", "28", "8", "12"])

    def test_letter_spacing(self) -> None:
        def advances(options: str) -> list[int]:
            return [int(glyph.fields["xadvance"]) for glyph in self.atlas("text.fnt", options)]

        self.assertEqual(advances("--stroke 8"), [4, 7, 9, 10, 9])
        self.assertIn("add --letter-spacing 7 to keep them clear", self.said)
        self.assertEqual(advances("--stroke 8 --letter-spacing 7"), [11, 14, 16, 17, 16])
        self.assertNotIn("letter", self.said)
        self.assertEqual(advances("--glow 8 --letter-spacing -1 --scale 2"), [6, 12, 16, 18, 16])
        for quiet in ("--glow 8", "--stroke 1", "--stroke 8 --letter-spacing 0"):
            advances(quiet)
            self.assertNotIn("letter", self.said)
        self.atlas("hash.json", "--letter-spacing 2")
        self.assertIn("--letter-spacing does nothing to hash.json", self.said)

    def test_lax_text_gives_what_clean_text_gives(self) -> None:
        self.atlas("text.fnt", OUTLINE)
        clean, text = files_in("out"), Path("text.fnt").read_text("utf-8")
        for lax in [re.sub(r' (?=\w+=(?!1 <))', "\t", text), text.replace("0,1,0,1", "0, 1, 0, 1"),
                    text.replace("id=65 x=0", "id=65x=0")]:
            Path("text.fnt").write_text(lax, "utf-8")
            self.atlas("text.fnt", OUTLINE)
            self.assertEqual(files_in("out"), clean)


class Choosing(AtlasTest):
    def check_copied(self, data: str, names: set[str], options: str = "") -> None:
        before, after = read(data), self.atlas(data, f"{OUTLINE} {options}")
        for old, new, art, result in zip(before, after, pictures(before), pictures(after)):
            if old.name in names:
                self.assertEqual((result.tobytes(), new.at), (art.tobytes(), old.at), old.name)
            elif art.width:
                self.assertGreaterEqual(result.width, art.width + 4, old.name)

    def skin(self, *names: str) -> str:
        Path("skin").mkdir(exist_ok=True)
        shutil.copy("page.png", "skin")
        Path("skin/ui.atlas").write_text("page.png\nicon\nbounds:0,0,20,12\n" + "".join(
            f"{name}\nbounds:0,0,20,12\n" for name in names))
        return "skin/ui.atlas"

    def test_a_skins_font_is_copied(self) -> None:
        data = self.skin("letters")
        write_font("skin/letters.fnt", "letters.png", (20, 12))
        for options in ("", "--scale 2", "--scale 2 --pixel-art"):
            self.check_copied(data, {"letters"}, options)
            self.assertNotIn("offsets", named(read("out/ui.atlas"), "letters").fields)
            self.assertRegex(self.said, "'letters' is copied as it is.* skin/letters.fnt")

    def test_the_ways_in_which_a_frame_is_a_font(self) -> None:
        names = {"letters_0", "letters_1", "fonts/glyphs.png", "far away"}
        data = self.skin(*names, "letters_bold", "title")
        write_font("skin/letters.fnt", "glyphs.png", (20, 12))
        write_font("skin/title.fnt", "title.png", (256, 256))  # which that frame cannot hold
        Path("skin/ui.json").write_text("{BitmapFont: {big: {file: fonts/far away.fnt}}}")
        self.check_copied(data, names)

    def test_only_and_except(self) -> None:
        for data in self.samples:
            names = [sprite.name for sprite in read(data)]
            self.check_copied(data, {names[1]}, f"--except {names[1].replace(' ', '?')}")
            self.check_copied(data, {*names} - {names[1]}, f"--only {names[1].replace(' ', '?')}")
        self.check_copied("text.fnt", {"32", "66"}, "--only 6? --only 34 --except *6")
        self.assertIn("3 frames, each grown by 2 on every side, and 2 with no effects", self.said)

    def test_other_frames_are_still_scaled_and_premultiplied(self) -> None:
        art = pictures(read("hash.json"))[0]
        options = f"{OUTLINE} --tint red --only turned"
        for scaling in ("--pixel-art", "--filter nearest"):
            result = pictures(self.atlas("hash.json", f"{options} --scale 2 {scaling}"))[0]
            self.assertEqual(result.tobytes(), art.resize((18, 14), Image.NEAREST).tobytes())
        result = pictures(self.atlas("hash.json", f"{options} --premultiplied"))[0]
        self.assertEqual(result.tobytes(), art.convert("RGBa").tobytes())

    def test_a_pattern_that_fits_nothing(self) -> None:
        self.refused("atlas hash.json -o out --only turn", 2, "--only 'turn' fits no frame")
        self.atlas("hash.json", "--except turn")
        self.assertIn("warning: --except 'turn' fits no frame", self.said)


if __name__ == "__main__":
    main()
