"""Reading and writing files through the command."""

import json
import os
import resource
import signal
import struct
import subprocess
import tarfile
import time
import unittest
import zlib
from pathlib import Path
from typing import Any

from PIL import ImageCms
from pngtools import DATA, NO_GL, SEPGLOW, SIGNATURE, CommandTest, chunk, decode, encode, main

SRGB: Any = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))  # it comes without types
PROFILE: bytes = SRGB.tobytes()
SOUND = {b"gAMA": struct.pack(">I", 45455), b"iCCP": b"any\0\0" + zlib.compress(PROFILE),
         b"cHRM": struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000),
         b"pHYs": struct.pack(">IIB", 2835, 2835, 1), b"sRGB": b"\0", b"cICP": b"\1\x0d\0\1"}


def spoil(whole_chunk: bytes) -> bytes:
    return whole_chunk[:-1] + bytes([whole_chunk[-1] ^ 1])


class Reading(CommandTest):
    def test_bad_input_leaves_the_output_alone(self) -> None:
        good = Path("in.png").read_bytes()
        huge = struct.pack(">IIBBBBB", 2_000_000_000, 1, 8, 6, 0, 0, 0)
        vast = struct.pack(">IIBBBBB", 16000, 16000, 8, 6, 0, 0, 0)
        Path("out.png").write_bytes(b"precious")
        for content, cause in [(b"", "it is empty"), (b"GIF89a and so on", "not a PNG"),
                               (good[:4], "cut short"), (good[:50], "cut short"),
                               (good[:-5], "cut short"),
                               (good[:45] + b"???" + good[48:], "damaged"),
                               (SIGNATURE + chunk(b"IHDR", huge) + good[33:], "16384 pixels"),
                               (SIGNATURE + chunk(b"IHDR", vast) + good[33:], "128 megapixels")]:
            Path("bad.png").write_bytes(content)
            self.refused("render bad.png -o out.png", 1, cause)
        self.refused("render missing.png -o out.png", 1, "missing.png: cannot open: No such file")
        self.refused("render . -o out.png", 2, ". is a folder, so needs an output folder")
        self.refused("render in.png -o out.png --region 4,4,5,5", 1, "not within the 8 x 8 image")
        self.refused("render in.png -o no/out.png", 1, "no/out.png: cannot create")
        self.assertEqual(Path("out.png").read_bytes(), b"precious")

    def test_only_gl_needs_egl(self) -> None:
        def run(line: str) -> "subprocess.CompletedProcess[bytes]":
            environment = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
            return subprocess.run([SEPGLOW, *line.split()], env=environment, capture_output=True,
                                  check=False)

        Path("a.json").write_text(json.dumps({
            "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}},
            "meta": {"image": "in.png"}}))
        for line in ["render in.png -o out.png --stroke 1", "atlas a.json -o out/ --stroke 1"]:
            self.assertEqual(run(line).returncode, 0)
            for option in ["--gl", "--single-pass"]:
                done = run(f"{line} {option}")
                self.assertEqual((done.returncode, done.stderr.count(b"\n")), (1, 1))
                self.assertRegex(done.stderr, NO_GL)
        self.assertEqual(decode(Path("out.png").read_bytes()).at(1, 5), (0, 0, 0, 255))

    def test_chunks_that_still_apply_carry_over(self) -> None:
        extra = b"".join(chunk(*item) for item in SOUND.items()) + chunk(b"tIME", bytes(7))
        Path("in.png").write_bytes(encode(2, 2, b"abcd", extra=extra))
        done = self.sepglow("render in.png -o -")
        picture = decode(done.stdout)
        self.assertEqual((dict(picture.chunks[1:-2]), done.stderr), (SOUND, b""))
        self.assertEqual(picture.at(0, 0), tuple(b"abcd"))
        self.assertEqual(self.render("--scale 2").find(b"pHYs"),
                         [struct.pack(">IIB", 5670, 5670, 1)])
        Path("in.png").write_bytes(encode(2, 2, b"ab", color_type=4, extra=extra))
        self.assertEqual(self.render("").find(b"iCCP"), [])
        self.refused("render in.png -o out.png", 0, "in.png: its grey ICC profile was dropped")

    def test_credits_carry_over(self) -> None:
        xmp = b"XML:com.adobe.xmp\0\0\0\0\0"
        credits = [(b"tEXt", b"Copyright\0CC0"), (b"zTXt", b"author\0\0" + zlib.compress(b"me")),
                   (b"iTXt", xmp + b"<dc:rights>CC0</dc:rights>"),
                   (b"iTXt", b"Author\0\0\0ja\0\0" + "作者".encode())]
        others = chunk(b"tEXt", b"Software\0paint") + chunk(b"iTXt", xmp + b"<history/>")
        early = others + b"".join(chunk(*credit) for credit in credits[:3])
        file = encode(2, 2, b"abcd", extra=early)
        Path("in.png").write_bytes(file[:-12] + chunk(*credits[3]) + file[-12:])
        for options in ["", "--glow 2 --breathe --frames 2", "--scale 2 --pixel-art",
                        "--glow 2 --breathe --frames-as sheet", "--cell-size 1x1 --cell-margin 1"]:
            self.assertEqual([c for c in self.render(options).chunks if c[0].endswith(b"Xt")],
                             credits)

    def test_a_damaged_chunk_is_dropped_with_a_warning(self) -> None:
        damaged = [spoil(chunk(*item)) for item in SOUND.items()]
        damaged += [chunk(kind, data[:len(data) // 2]) for kind, data in SOUND.items()]
        damaged += [chunk(kind, data + b"\0") for kind, data in SOUND.items() if kind != b"iCCP"]
        damaged += [spoil(chunk(b"tEXt", b"Author\0me")), chunk(b"zTXt", b"Author\0\0junk"),
                    chunk(b"iCCP", b"any\0\0profile"), chunk(b"gAMA", bytes(4))]
        credit = (b"tEXt", b"Copyright\0CC0")
        for bad in damaged:
            Path("in.png").write_bytes(encode(2, 2, b"abcd", extra=bad + chunk(*credit)))
            self.refused("render in.png -o out.png", 0,
                         f"warning: in.png: its damaged {bad[4:8].decode()} chunk was dropped")
            self.assertEqual(decode(Path("out.png").read_bytes()).chunks[1:-2], [credit])

    def test_damaged_transparency_is_refused(self) -> None:
        palette, clear = chunk(b"PLTE", b"abcdef"), chunk(b"tRNS", b"\0")
        key = chunk(b"tRNS", b"\0a\0b\0c")
        late = encode(2, 2, b"\0", 3, palette)
        for file in [encode(2, 2, b"\0", 3, palette + spoil(clear)),
                     encode(2, 2, b"\0", 3, palette + chunk(b"tRNS", bytes(3))),
                     encode(2, 2, b"\0", 3, clear + palette), late[:-12] + clear + late[-12:],
                     encode(2, 2, b"abc", 2, spoil(key)), encode(2, 2, b"abc", 2, clear),
                     encode(2, 2, b"a", 0, key)]:
            Path("bad.png").write_bytes(file)
            self.refused("render bad.png -o out.png", 1, "damaged: its tRNS chunk")
        for file, alpha in [(encode(2, 2, b"\0", 3, palette + clear), 0),
                            (encode(2, 2, b"\0", 3, palette + chunk(b"tRNS", b"")), 255),
                            (encode(2, 2, b"abc", 2, key), 0),
                            (encode(2, 2, b"abcd", 6, key), 100)]:
            Path("in.png").write_bytes(file)
            self.assertEqual(self.render("").at(0, 0)[3], alpha)

    def test_apples_form_is_named(self) -> None:
        Path("ios.png").write_bytes(
            SIGNATURE + chunk(b"CgBI", b"\x50\0\x20\x06") + Path("in.png").read_bytes()[8:])
        self.refused("render ios.png -o out.png", 1, "ios.png: this is Apple's CgBI form")

    @unittest.skipUnless((DATA / "pngsuite").is_dir(), "no PngSuite")
    def test_pngsuite(self) -> None:
        files = sorted((DATA / "pngsuite").glob("*.png"))
        self.assertGreater(len(files), 150)
        self.sepglow(["render", "-o", "out/", *map(str, files)])
        with tarfile.open(DATA / "pngsuite/expected-rgba8-json.tar.gz") as archive:
            expected = {member.name[:8]: json.load(stream) for member in archive
                        if (stream := archive.extractfile(member))}
        for file in files:
            wanted = expected[file.stem]
            if max(wanted) > 255:
                wanted = [round(value / 257) for value in wanted]
            got = decode(Path("out", file.name).read_bytes()).frames[0]
            self.assertEqual(len(got), len(wanted), file)
            worst = max(abs(got[i] - wanted[i]) for i in range(len(got))
                        if got[i | 3] or i % 4 == 3)
            self.assertLessEqual(worst, file.stem.endswith("16"), file)


class Writing(CommandTest):
    def test_pipes_and_files_get_the_same_bytes(self) -> None:
        piped = self.sepglow("render - -o - --glow 12", stdin=Path("in.png").read_bytes()).stdout
        self.sepglow("render in.png -o out.png --glow 12")
        self.assertEqual(Path("out.png").read_bytes(), piped)

    def test_one_bad_file_among_many(self) -> None:
        Path("bad.png").write_bytes(b"no")
        Path("-a b.png").write_bytes(encode(30, 20, b"abcd"))
        self.refused(["render", "-o", "new/out/", "--glow", "12", "--", "-a b.png", "bad.png",
                      "in.png"], 1, "bad.png: not a PNG")
        self.assertEqual(sorted(os.listdir("new/out")), ["-a b.png", "in.png"])
        self.assertEqual(decode(Path("new/out/in.png").read_bytes()), self.render("--glow 12"))

    def test_clashing_names_are_refused_first(self) -> None:
        os.mkdir("sub")
        Path("sub/in.png").write_bytes(b"")
        self.refused("render in.png sub/in.png -o out/", 2, "same output name, in.png")
        self.assertFalse(os.path.exists("out"))
        self.refused("render in.png -o .", 2, "in.png would be overwritten")

    def test_replacing_keeps_links_and_modes(self) -> None:
        Path("real.png").write_bytes(b"old")
        os.chmod("real.png", 0o640)
        os.symlink("real.png", "link.png")
        self.sepglow("render in.png -o link.png")
        self.assertTrue(os.path.islink("link.png"))
        self.assertEqual(os.stat("real.png").st_mode & 0o777, 0o640)
        self.assertEqual(decode(Path("real.png").read_bytes()).width, 8)

    def test_a_full_disk_loses_nothing(self) -> None:
        Path("out.png").write_bytes(b"precious")
        done = subprocess.run(
            [SEPGLOW, "render", "in.png", "-o", "out.png", "--glow", "40"], capture_output=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"out.png: cannot write", done.stderr)
        self.assertEqual(Path("out.png").read_bytes(), b"precious")
        self.assertEqual(sorted(os.listdir()), ["in.png", "out.png"])
        if os.path.exists("/dev/full"):
            self.refused("render in.png -o /dev/full", 1, "No space left")

    def test_links_are_written_through(self) -> None:
        os.makedirs("a/b")
        os.symlink("b/second.png", "a/first.png")
        os.symlink("../new.png", "a/b/second.png")
        self.sepglow("render in.png -o a/first.png")
        self.assertTrue(os.path.islink("a/first.png") and os.path.islink("a/b/second.png"))
        self.assertEqual(decode(Path("a/new.png").read_bytes()).width, 8)
        for target, cause in [("loop.png", "symbolic links"), ("no/folder.png", "No such file")]:
            os.symlink(target, "loop.png")
            self.refused("render in.png -o loop.png", 1, cause)
            self.assertEqual(os.readlink("loop.png"), target)
            os.remove("loop.png")

    @unittest.skipUnless(os.path.exists("/dev/fd/1"), "no names for descriptors")
    def test_an_open_descriptor_is_written_to(self) -> None:
        wanted = self.sepglow("render in.png -o -").stdout
        os.symlink("/dev/fd/1", "link.png")
        for name in ["/dev/stdout", "/dev/fd/1", "link.png"]:
            with open("log", "w+b", buffering=0) as log:
                log.write(b"before")
                subprocess.run([SEPGLOW, "render", "in.png", "-o", name], stdout=log, check=True)
                log.write(b"after")
            self.assertEqual(Path("log").read_bytes(), b"before" + wanted + b"after", name)
        self.assertTrue(self.sepglow("compare in.png -o /dev/stdout").stdout.endswith(
            chunk(b"IEND", b"")))

    def test_replacing_keeps_the_owner(self) -> None:
        Path("out.png").write_bytes(b"old")
        try:
            os.chown("out.png", 1234, 5678)
        except OSError:
            self.skipTest("only root can give a file away")
        self.sepglow("render in.png -o out.png")
        now = os.stat("out.png")
        self.assertEqual((now.st_uid, now.st_gid, now.st_size > 3), (1234, 5678, True))

    def test_an_interruption_leaves_nothing_behind(self) -> None:
        line = "render in.png -o out.png --glow 200 --breathe --frames 10000"
        for number in [signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, signal.SIGUSR1]:
            def prepare() -> None:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                signal.signal(number, signal.SIG_DFL)

            with subprocess.Popen([SEPGLOW, *line.split()], preexec_fn=prepare) as process:
                while len(os.listdir()) == 1 and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(os.listdir(), ["in.png"])

    def test_a_finished_file_does_not_wait_for_the_next_input(self) -> None:
        os.mkfifo("slow.png")
        for out, options in [("still", ""), ("film", "--breathe --frames 2")]:
            line = f"render in.png slow.png -o {out}/ --glow 2 {options}"
            with subprocess.Popen([SEPGLOW, *line.split()]) as process:
                with open("slow.png", "wb") as slow:
                    deadline = time.monotonic() + 20  # only so that a failure ends
                    while not os.path.exists(f"{out}/in.png") and time.monotonic() < deadline:
                        time.sleep(0.01)
                    saved = os.path.exists(f"{out}/in.png")
                    slow.write(Path("in.png").read_bytes())
            self.assertEqual((saved, process.returncode), (True, 0))
            self.assertEqual(Path(out, "slow.png").read_bytes(), Path(out, "in.png").read_bytes())


class Folders(CommandTest):
    def test_the_tree_is_mirrored(self) -> None:
        pictures = ["a.png", "B.PNG", "deep/er/a.png", "c.apng"]
        for name in [*pictures, "._a.png", ".git/d.png", "notes.txt", "text/e.txt"]:
            Path("art", name).parent.mkdir(parents=True, exist_ok=True)
            Path("art", name).write_bytes(Path("in.png").read_bytes())
        os.symlink("..", "art/deep/circle")
        wanted = self.sepglow("render in.png -o - --glow 2").stdout
        for art, out in [("art", "out"), ("art/", "art/out"), ("art", "art/out")]:
            self.assertEqual(self.sepglow(f"render {art} -o {out}/ --glow 2").stderr, b"")
            made = {str(file.relative_to(out)): file.read_bytes()
                    for file in Path(out).rglob("*") if file.is_file()}
            self.assertEqual(made, dict.fromkeys(pictures, wanted))

    def test_refusals(self) -> None:
        os.makedirs("art/art")
        self.refused("render art -o out/", 1, "art: the folder holds no PNG files")
        for name in ["art/in.png", "art/art/in.png"]:
            Path(name).write_bytes(b"precious")
        self.refused("render art -o art/", 2, "in.png would be overwritten")
        self.refused("render art -o .", 2, "art/in.png would be overwritten")
        self.refused("render art in.png -o out/", 2, "same output name, in.png")
        self.assertFalse(os.path.exists("out"))


if __name__ == "__main__":
    main()
