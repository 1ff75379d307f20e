"""How `sepglow atlas` finds, refuses and replaces files."""

import contextlib
import importlib.util
import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from PIL import Image

from atlas_readers import AtlasTest, files_in, noise, open_page, pictures, read
from pngtools import SEPGLOW, main


def many_frames(count: int) -> str:
    frames = "".join(f'<SubTexture name="f{i}" x="0" y="0" width="{1 + i % 32}" '
                     f'height="{1 + i // 32 % 24}"/>' for i in range(count))
    Path("many.xml").write_text(f'<TextureAtlas imagePath="page.png">{frames}</TextureAtlas>')
    return "many.xml"


class Reading(AtlasTest):
    def test_files_as_tools_save_them(self) -> None:
        for name in self.samples:
            self.atlas(name, "--pad 1")
            clean, text = files_in("out"), Path(name).read_text("utf-8")
            adobe = "\ufeff" + text.replace("UTF-8", "UTF-16").replace("\n", "\r\n")
            for saved in (text.encode("utf-8-sig"), adobe.encode("utf-16-le"),
                          adobe.encode("utf-16-be"), text.replace("\n", "\r").encode(),
                          text.rstrip().encode(), text.encode() + b"\n\n" * (".fnt" not in name)):
                Path(name).write_bytes(saved)
                self.atlas(name, "--pad 1")
                self.assertEqual(files_in("out"), clean, (name, saved[:20]))

    def test_xml_in_a_declared_code_page(self) -> None:
        text = Path("sparrow.xml").read_text("utf-8").replace("UTF-8", "ISO-8859-1")
        Path("sparrow.xml").write_text(text, "latin-1")
        self.assertEqual(self.atlas("sparrow.xml")[0].name, 'plain <&"é/\\>')

    def test_a_wrong_picture_name_beside_the_right_file(self) -> None:
        self.edit("sparrow.xml", "page.png", "sprites.png")
        self.refused("atlas sparrow.xml -o out", 1, "its picture, 'sprites.png', is not there")
        shutil.copyfile("page.png", "sparrow.png")
        self.assertEqual(self.atlas("sparrow.xml")[0].page, Path("out/sparrow.png"))
        self.assertIn("'sprites.png', which is missing: using sparrow.png", self.said)

    def test_a_picture_of_another_size_is_mentioned(self) -> None:
        noise(1, (64, 48)).save("page.png")
        self.atlas("hash.json")
        self.assertIn("says that page.png is 32 x 24, but it is 64 x 48", self.said)

    def test_the_warnings_of_render(self) -> None:
        self.atlas("array.json", "--stroke 2 --glow 4")
        self.assertNotIn("warning", self.said)
        for picture, options, warning in [
            (noise(1), "--stroke 3 --pad 1", "--pad 1 cuts off the stroke of array.json"),
            (noise(1), "--stroke 0.5 --stroke-shape square", "the stroke draws nothing"),
            (noise(1).convert("RGB"), "--glow 2", "array.json has no alpha channel"),
            (Image.new("RGBA", (32, 24), "#fff4"), "--stroke 1 --threshold .5", "never reaches"),
            (Image.new("RGBA", (32, 24), "#fff1"), "--stroke 1", "never reaches the stroke"),
        ]:
            picture.save("page.png")
            self.atlas("array.json", options)
            self.assertIn(warning, self.said)

    def test_a_file_name_stays_text(self) -> None:
        for name in ("hash.json", "sparrow.xml", "two.plist", "new.atlas", "xml.fnt"):
            odd = Path('<a> &amp; "b" %s\n').with_suffix(Path(name).suffix)
            os.rename(self.edit(name, "page.png", "gone.png"), odd)
            shutil.copyfile("page.png", odd.with_suffix(".png"))
            page = self.atlas(odd)[0].page
            self.assertEqual((page.name, page.exists()), ("<a> &amp; _b_ %s_.png", True))

    def test_pages_land_in_the_folder_whatever_their_names(self) -> None:
        Path("art/deep").mkdir(parents=True)
        for name, beside in [("../../page.png", False), ("..\\..\\page.png", False),
                             (str(Path("page.png").resolve()), True), ("C:\\art\\page.png", True)]:
            for sample in ("new.atlas", "text.fnt", "sparrow.xml"):
                shutil.copy(self.edit(sample, "page.png", name), "art/deep")
                for page in ["other.png"] + ["page.png"] * beside:
                    shutil.copy(page, "art/deep")
                shutil.rmtree("out", ignore_errors=True)
                before = files_in(".")
                self.assertEqual(self.atlas(f"art/deep/{sample}")[0].page, Path("out/page.png"))
                self.assertEqual({name: content for name, content in files_in(".").items()
                                  if not name.startswith("out")}, before)

    def test_pages_of_one_name_are_told_apart(self) -> None:
        Path("sub").mkdir()
        os.rename("other.png", "sub/PAGE.png")
        after = self.atlas(self.edit("old.atlas", "other.png", "sub/PAGE.png"))
        self.assertEqual([after[0].page.name, after[-1].page.name], ["page.png", "PAGE-2.png"])

    def test_json_keeps_what_it_accepts(self) -> None:
        kept = ["18446744073709551615", "-9223372036854775808", "123456789012345678901234.5",
                '"a\\u0000b"', '"\\\\u0000 99999999999999999999"']
        self.atlas(self.edit("hash.json", "1e2", f'[{",".join(kept)}, "\\ud83d\\ude00"]'))
        for text in [*kept, "\U0001f600"]:
            self.assertIn(text, Path("out/hash.json").read_text("utf-8"))

    def test_json_with_comments(self) -> None:
        self.atlas("hash.json")
        clean, text = files_in("out"), Path("hash.json").read_text("utf-8")
        for commented in ("// Kim's\n" + text, '/* "a" */\n/**/ ' + text, text + "// the end"):
            Path("hash.json").write_text(commented, "utf-8")
            self.atlas("hash.json")
            self.assertEqual(files_in("out"), clean)

    def test_a_page_named_in_another_case_or_as_a_url(self) -> None:
        Path("Art").mkdir()
        os.rename("page.png", "Art/my art.png")
        for old, new in [("art\\\\MY ART.PNG", "my art.png"), ("Art/my%20art.png", "my%20art.png"),
                         ("ART/My%20art.png?v=3/4", "my%20art.png?v=3/4")]:
            self.atlas(self.edit("hash.json", "page.png", old))
            self.assertEqual(json.loads(Path("out/hash.json").read_bytes())["meta"]["image"], new)
            self.assertEqual(set(files_in("out")), {"hash.json", "my art.png"})
            self.assertNotIn("warning", self.said)
        self.atlas(self.edit("new.atlas", "page.png", "other.png?v=3"), "--max-size 16")
        self.assertIn("\nother-2.png?v=3\n", Path("out/new.atlas").read_text())
        self.assertIn("other-2.png", files_in("out"))
        if not Path("OTHER.png").exists():
            shutil.copy("other.png", "OTHER.png")
            self.refused(["atlas", self.edit("hash.json", "page.png", "Other.png"), "-o", "out"], 1,
                         "'Other.png' could be OTHER.png or other.png")

    @unittest.skipUnless(importlib.util.find_spec("PIL._webp"), "Pillow has no WebP")
    def test_webp_pages(self) -> None:
        self.atlas("hash.json", "--glow 3")
        wanted = open_page("out/page.png")
        noise(1).save("page.webp", lossless=True, icc_profile=b"profile!")
        self.atlas(self.edit("hash.json", "page.png", "page.webp"), "--glow 3")
        with Image.open("out/page.webp") as page:
            self.assertEqual((page.format, page.info["icc_profile"], page.tobytes()),
                             ("WEBP", b"profile!", wanted.tobytes()))
        noise(1).save("page.webp", quality=50)
        self.assertEqual(pictures(self.atlas("hash.json", "--except *"))[0].tobytes(),
                         pictures(read("hash.json"))[0].tobytes())
        os.truncate("page.webp", 200)
        self.refused("atlas hash.json -o out", 1, "page.webp: the WebP file")

    def test_related_packs_come_along(self) -> None:
        Path("sub").mkdir()
        self.edit("hash.json", '"scale"', '"related_multi_packs": ["sub/array.json"], "scale"')
        os.remove("array.json")
        self.refused("atlas hash.json -o out", 1, "related pack, 'sub/array.json', is not there")
        self.edit("array.json", '"page.png"',
                  '"other.png", "related_multi_packs": ["../hash.json"]')
        for name in ("array.json", "other.png"):
            os.rename(name, f"sub/{name}")
        self.atlas("hash.json")
        made = files_in("out")
        self.assertEqual(set(made), {"hash.json", "array.json", "page.png", "other.png"})
        self.assertEqual(json.loads(made["hash.json"])["meta"]["related_multi_packs"],
                         ["array.json"])


class Refusing(AtlasTest):
    def tearDown(self) -> None:
        self.assertFalse(Path("out").exists())

    def test_bad_fields(self) -> None:
        for name, old, new, cause in [
            ("hash.json", '"x":9,', '"x":22,',
             "frame 'turned': 11 x 5 at 22, 0 is outside page.png, which is 32 x 24"),
            ("hash.json", '"x":9,', '"x":-1,', "is outside page.png"),
            ("hash.json", '"x":9,', '"x":9.5,', "frame 'turned': its rectangle holds 9.5"),
            ("hash.json", '"x":9,', '"x":1e99,', "'frame.x' must be a number"),
            ("hash.json", '"x":9,', "", "frame 'turned': 'frame.x' is missing"),
            ("hash.json", '"w":5', '"w":-5', "is negative"),
            ("hash.json", '"rotated": true', '"vertices": []', "'turned': it is a polygon mesh"),
            ("hash.json", '"rotated": true', '"rotated": 90', "'rotated' must be true or false"),
            ("hash.json", '"left":3', '"left":"a"', "frame 'panel': 'borders.left' must be"),
            ("hash.json", '"shared":', '"shared"', "bad JSON in line 7"),
            ("hash.json", '"1"}}', '"1"}}}', "text follows the end"),
            ("hash.json", "1e2", "18446744073709551616", "is past 64 bits"),
            ("hash.json", "1e2", "-9223372036854775809", "is past 64 bits"),
            ("hash.json", '"shared"', '"turned\\u0000b"', "a name in line 7 holds \\u0000"),
            ("hash.json", '"shared"', '"a\\ud800"', "half a character"),
            ("hash.json", '"frames"', '"tiles"', "no list of 'frames'"),
            ("multi.json", '"format"', '"normalMap"', "its 'normalMap' would not match"),
            ("sparrow.xml", '"walk0000"', '"a & b"', "bad XML in line 5"),
            ("sparrow.xml", 'y="10"', 'y="1,5"', "frame 'last': 'y' must be a number"),
            ("two.plist", "<key>rotated", "<key>triangles", "it is a polygon mesh"),
            ("two.plist", "<integer>2", "<integer>4", "a plist of format 4"),
            ("two.plist", "<true/>", "", "frame 'turned': the key 'rotated' has no value"),
            ("two.plist", "{5,11}}", "{5}}", "'frame' must be 4 numbers"),
            ("new.atlas", "rotate:90", "rotate:45", "frame 'quarter': 'rotate' must be"),
            ("new.atlas", "bounds:0,0,9,7", "", "frame 'plain': it has neither"),
            ("new.atlas", "half", "\nhalf", "a blank line before the region 'half'"),
            ("text.fnt", "chars ", "distanceField fieldType=sdf\nchars ", "distance-field font"),
            ("xml.fnt", "<chars", "<distanceField/><chars", "distance-field font"),
            ("text.fnt", "packed=0", "packed=1", "channel-packed"),
            ("text.fnt", "chnl=0", "chnl=4", "frame 'char id=67': it is channel-packed"),
            ("text.fnt", "page=1", "page=7", "on page 7, which the font does not list"),
            ("text.fnt", 'id=0 file="page.png"', 'file="page.png" a="b', "a quote is not closed"),
            ("text.fnt", "other.png", "old.atlas", "old.atlas: not a PNG"),
        ]:
            self.refused(["atlas", self.edit(name, old, new), "-o", "out"], 1, cause)

    def test_other_files(self) -> None:
        for content, cause in [
            (b"", "it is empty"), (b"Dear artist,\n", "not an atlas in JSON"),
            (Path("page.png").read_bytes(), "it is a picture"), (b"bplist00\0", "binary plist"),
            (b"BMF\3\1\0", "binary font that is cut short"),
            (b"<svg/>", "its root is <svg>"),
            (b'{"frames": []}', "no frames"), ("{}".encode("utf-16-le"), "no byte-order mark"),
            (b"\xff\xfe{\0\0\xd8", "UTF-16 text is damaged"), (b'{"a":' * 9999, "too deep"),
        ]:
            Path("data").write_bytes(content)
            self.refused("atlas data -o out", 1, cause)
        self.refused("atlas missing.json -o out", 1, "missing.json: cannot open: No such file")
        self.refused("atlas . -o out", 1, "Is a directory")

    def test_xml_loads_no_other_file(self) -> None:
        os.mkfifo("pipe")  # opening it would block
        for doctype in ('[<!ENTITY e SYSTEM "pipe">]', '[<!ENTITY % e SYSTEM "pipe"> %e;]',
                        '[<!ENTITY e "more">]'):
            self.edit("sparrow.xml", "<!-- mine -->", f"<!DOCTYPE TextureAtlas {doctype}>")
            self.refused("atlas sparrow.xml -o out", 1, "declares the XML entity 'e'")
        self.sepglow(["atlas", self.edit("two.plist", "PropertyList-1.0.dtd", "pipe"), "-o", "ok"])

    def test_limits(self) -> None:
        self.refused(["atlas", many_frames(65537), "-o", "out"], 1, "the limit is 65536")
        self.sepglow(["atlas", many_frames(65536), "-o", "ok"])
        for frames in ("<SubTexture>" * 140_000, '{"frame"' * 140_000):  # refused unparsed
            Path("data").write_text(frames)
            self.refused("atlas data -o out", 1, "too many frames: the limit is 65536")
        Path("data").write_text('{"frames": [' + "{}," * 2_000_000 + "{}]}")
        self.refused("atlas data -o out", 1, "limit of 65536 frames")
        for text in ('{"frames": [' + "[]," * 2_200_000, "<a>" + "<b/>" * 4_200_000,
                     "bounds" + "\n" * 4_200_000):
            Path("data").write_text(text)
            self.refused("atlas data -o out", 1, "the limit is 4194304")
        Path("data").write_text("page.png\na\nbounds:0,0,1,1\n\n" * 1025)
        self.refused("atlas data -o out", 1, "too many pages: the limit is 1024")
        os.truncate("data", (64 << 20) + 1)
        self.refused("atlas data -o out", 1, "limit of 64 MiB")

    def test_usage(self) -> None:
        before = files_in(".")
        self.refused("atlas hash.json -o .", 2, "hash.json would be overwritten")
        self.refused("atlas hash.json -o -", 2, "give -o a folder")
        self.refused("atlas - -o out", 2, "name a data file")
        self.refused("atlas hash.json sparrow.xml -o out", 2, "would both write page.png")
        self.refused("atlas hash.json -o page.png", 1, "cannot make the folder")
        self.assertEqual(files_in("."), before)
        Path("data").mkdir()
        shutil.copy(self.edit("hash.json", "page.png", "../page.png"), "data")
        self.refused("atlas data/hash.json -o .", 2, "page.png would be overwritten")


class Writing(AtlasTest):
    def test_a_failed_write_leaves_the_old_files(self) -> None:
        self.atlas("multi.json")
        before = files_in("out")
        Image.new("RGBA", (32, 24), "blue").save("page.png")
        # The first page is small and the second larger. The data file is larger than both.
        for limit, culprit in [(250, "other.png"), (1500, "multi.json")]:
            def restrict(size: int = limit) -> None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

            done = subprocess.run([SEPGLOW, "atlas", "multi.json", "-o", "out", "--pad", "1"],
                                  preexec_fn=restrict, capture_output=True, check=False)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"out/{culprit}: cannot write: File too large", done.stderr.decode())
            self.assertEqual(files_in("out"), before)

    def test_a_folder_in_the_way(self) -> None:
        self.atlas("multi.json")
        os.remove("out/multi.json")
        os.mkdir("out/multi.json")
        before = files_in("out")
        self.refused("atlas multi.json -o out --glow 4", 1, "multi.json: cannot replace")
        self.assertEqual(files_in("out"), before)

    def test_replacing_keeps_modes_owners_and_links(self) -> None:
        self.atlas("hash.json", "--glow 4")
        wanted = files_in("out")
        Path("game").mkdir()
        Path("game/data").write_text("old")
        os.chmod("game/data", 0o640)
        if os.getuid() == 0:
            with contextlib.suppress(OSError):  # a container may have no such user
                os.chown("game/data", 1234, 4321)
        before = os.stat("game/data")
        for name, target in [("hash.json", "data"), ("page.png", "not there yet")]:
            os.remove(f"out/{name}")
            os.symlink(f"../game/{target}", f"out/{name}")
        self.sepglow("atlas hash.json -o out --glow 4")
        self.assertEqual(files_in("game"),
                         {"data": wanted["hash.json"], "not there yet": wanted["page.png"]})
        self.assertTrue(all(path.is_symlink() for path in Path("out").iterdir()))
        after = os.stat("game/data")
        self.assertEqual((after.st_mode, after.st_uid, after.st_gid),
                         (before.st_mode, before.st_uid, before.st_gid))
        os.remove("out/page.png")
        os.symlink("hash.json", "out/page.png")
        self.refused("atlas hash.json -o out", 1, "are links to one file")

    def test_a_pipe_is_written_to_as_it_stands(self) -> None:
        self.atlas("hash.json")
        wanted = Path("out/hash.json").read_bytes()
        os.remove("out/hash.json")
        os.mkfifo("out/hash.json")
        pipe = os.open("out/hash.json", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, pipe)
        self.sepglow("atlas hash.json -o out")
        self.assertEqual(os.read(pipe, 1 << 16), wanted)

    def test_the_page_of_another_data_file_is_never_replaced(self) -> None:
        self.atlas("hash.json")
        before = files_in("out")
        for name in ("sparrow.xml", "text.fnt"):
            self.refused(f"atlas {name} -o out --glow 2", 2,
                         "would replace out/page.png, a page of out/hash.json")
        self.assertEqual(files_in("out"), before)

        os.remove("out/hash.json")
        shutil.copy(self.edit("text.fnt", "chars ", "distanceField fieldType=sdf\nchars "), "out")
        self.refused("atlas hash.json -o out", 2, "a page of out/text.fnt")
        os.remove("out/text.fnt")
        Path("out/page.json").write_text('{"a skin": "which names no page"}')
        self.sepglow("atlas hash.json -o out")

        shutil.copy("page.png", "page-2.png")
        self.atlas(self.edit("hash.json", "page.png", "page-2.png"))
        before = files_in("out")
        for _ in range(2):
            self.sepglow("atlas new.atlas -o out --max-size 16")
            self.assertLessEqual(before.items(), files_in("out").items())
            self.assertIn(Path("out/page-3.png"), {s.page for s in read("out/new.atlas")})

    def test_a_signal_leaves_the_old_files(self) -> None:
        self.atlas(many_frames(768))
        before = files_in("out")
        for number in (signal.SIGTERM, signal.SIGQUIT, signal.SIGUSR1):
            def prepare(stop: int = number) -> None:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                signal.signal(stop, signal.SIG_DFL)  # a background job ignores SIGQUIT

            # The first file is staged while the second is still being drawn.
            with subprocess.Popen([SEPGLOW, "atlas", self.edit("hash.json", "page.", "other."),
                                   "many.xml", "-o", "out", "--glow", "50"],
                                  stderr=subprocess.DEVNULL, preexec_fn=prepare) as process:
                while process.poll() is None and len(os.listdir("out")) == len(before):
                    time.sleep(0.002)
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(files_in("out"), before)

    def test_progress(self) -> None:
        try:
            ours, theirs = pty.openpty()
        except OSError:
            self.skipTest("no terminal devices")
        subprocess.run([SEPGLOW, "atlas", "sparrow.xml", "-o", "out"], stderr=theirs, check=True)
        shown = b""
        while b"5 frames" not in shown:
            shown += os.read(ours, 4096)
        os.close(ours)
        os.close(theirs)
        self.assertIn(b"] 2/3 page.png", shown)


if __name__ == "__main__":
    main()
