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
from pathlib import Path

from pngtools import DATA, SEPGLOW, SIGNATURE, CommandTest, chunk, decode, encode, main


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
        self.refused("render . -o out.png", 1, "Is a directory")
        self.refused("render in.png -o out.png --region 4,4,5,5", 1, "not within the 8 x 8 image")
        self.refused("render in.png -o no/out.png", 1, "no/out.png: cannot create")
        self.assertEqual(Path("out.png").read_bytes(), b"precious")

    def test_no_egl(self) -> None:
        environment = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
        done = subprocess.run([SEPGLOW, "render", "in.png", "-o", "out.png"], env=environment,
                              capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stderr.count(b"\n")), (1, 1))
        self.assertIn(b"no usable EGL", done.stderr)

    def test_chunks_that_still_apply_carry_over(self) -> None:
        kept = {b"gAMA": struct.pack(">I", 45455),
                b"pHYs": struct.pack(">IIB", 2835, 2835, 1)}
        extra = b"".join(chunk(*item) for item in kept.items()) + chunk(b"tIME", bytes(7))
        Path("in.png").write_bytes(encode(2, 2, b"abcd", extra=extra))
        picture = self.render("")
        self.assertEqual(dict(picture.chunks[1:-2]), kept)
        self.assertEqual(picture.at(0, 0), tuple(b"abcd"))
        self.assertEqual(self.render("--scale 2").find(b"pHYs"),
                         [struct.pack(">IIB", 5670, 5670, 1)])
        Path("in.png").write_bytes(encode(2, 2, b"ab", color_type=4, extra=extra))
        self.assertEqual(self.render("").find(b"iCCP"), [])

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
            env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}, check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"out.png: cannot write", done.stderr)
        self.assertEqual(Path("out.png").read_bytes(), b"precious")
        self.assertEqual(sorted(os.listdir()), ["in.png", "out.png"])
        if os.path.exists("/dev/full"):
            self.refused("render in.png -o /dev/full", 1, "No space left")

    def test_an_interruption_leaves_nothing_behind(self) -> None:
        line = "render in.png -o out.png --glow 200 --breathe --frames 10000"
        with subprocess.Popen([SEPGLOW, *line.split()]) as process:
            while len(os.listdir()) == 1 and process.poll() is None:
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(os.listdir(), ["in.png"])


if __name__ == "__main__":
    main()
