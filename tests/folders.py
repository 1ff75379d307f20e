"""What `sepglow render` finds in folders, where it puts variants, and what killed runs leave."""

import os
import signal
import subprocess
import time
from pathlib import Path

from PIL import Image

from atlas_readers import AtlasTest, files_in, noise, open_page
from pngtools import SEPGLOW, main

RED_RIM = "--stroke 1 --stroke-shape square --stroke-color red --pad 1"


class Folders(AtlasTest):
    def setUp(self) -> None:
        super().setUp()
        Path("art/deep").mkdir(parents=True)
        for name in ("art/a.png", "art/deep/b.PNG", "art/a.webp"):
            Image.new("RGBA", (4, 4), "blue").save(name, lossless=True)

    def test_webp_stays_webp_and_other_pictures_are_named(self) -> None:
        Image.new("RGB", (4, 4)).save("art/deep/photo.JPG")
        Path("art/a.png.meta").write_text("")
        said = self.sepglow(f"render art -o out/ {RED_RIM}").stderr.decode()
        self.assertIn("art/deep/photo.JPG is skipped", said)
        self.assertEqual(said.count("skipped"), 1)
        self.assertEqual(Image.open("out/a.webp").format, "WEBP")
        for result in map(open_page, ("out/a.webp", "out/a.png")):
            self.assertEqual([result.getpixel((x, 2)) for x in (0, 1)],
                             [(255, 0, 0, 255), (0, 0, 255, 255)])
        self.assertEqual(self.sepglow("render - -o - --glow 2",
                                      stdin=Path("art/a.webp").read_bytes()).stdout,
                         self.sepglow("render art/a.png -o - --glow 2").stdout)
        self.sepglow("render art/a.webp -o film/ --glow 2 --breathe --frames 2")
        self.assertEqual(os.listdir("film"), ["a.png"])
        Path("cut.webp").write_bytes(Path("art/a.webp").read_bytes()[:-6])
        self.refused("render cut.webp -o x.png", 1, "cut.webp: the WebP file")

    def test_a_pattern_that_no_shell_has_expanded(self) -> None:
        self.sepglow(["render", "art/*.png", "art/deep/?.png", "-o", "out/"])
        self.assertEqual(sorted(os.listdir("out")), ["a.png", "b.PNG"])
        self.refused(["render", "art/*.gif", "-o", "out/"], 1, "art/*.gif: cannot open")

    def test_variants_go_beside_their_sources_and_are_never_inputs(self) -> None:
        self.sepglow(f"render art --suffix _hover {RED_RIM}")
        first = files_in("art")
        self.assertEqual([open_page(f"art/{name}").size for name in
                          ("a_hover.png", "a_hover.webp", "deep/b_hover.PNG")], [(6, 6)] * 3)
        Image.open("art/a_hover.png").verify()
        for inputs in ("art", "art/*.png art/*.webp", "art/a.png art/a_hover.png"):
            self.sepglow(f"render {inputs} --suffix _hover {RED_RIM}")
            self.assertEqual(files_in("art"), first)
        self.sepglow("render art --suffix=-down --glow 2")
        self.assertEqual(sorted(Path(name).name for name in files_in("art").keys() - first.keys()),
                         ["a-down.png", "a-down.webp", "b-down.PNG"])
        self.sepglow("render art --suffix _x -o out/")
        self.assertEqual(sorted(os.listdir("out")), ["a_x.png", "a_x.webp", "deep"])

    def test_a_suffix_that_cannot_work(self) -> None:
        self.refused("render art/a.png --suffix _x -o b.png", 2, "give -o a folder")
        self.refused("render art --suffix /x", 2, "takes no slash")
        self.refused("render - --suffix _x", 2, "standard input has no name")
        self.refused("render page.png --suffix ge", 1, "each input is a result of --suffix")

    def start_writing(self, line: str) -> "subprocess.Popen[bytes]":
        """Returns a run that is stopped while it has a temporary file in out/."""
        run = subprocess.Popen([SEPGLOW, *line.split()], stderr=subprocess.DEVNULL)
        self.addCleanup(run.wait)
        self.addCleanup(run.kill)
        while run.poll() is None:
            run.send_signal(signal.SIGSTOP)
            os.waitid(os.P_PID, run.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            if list(Path("out").glob(".sepglow-*")):
                return run
            run.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        self.fail("it made no temporary file")

    def test_the_next_run_removes_what_a_killed_one_left(self) -> None:
        noise(1, (1500, 1500)).save("big.png", compress_level=0)
        Path("big.atlas").write_text("big.png\na\nbounds:0,0,1500,1500\n")
        Path("out").mkdir()
        for line in ("atlas big.atlas -o out", "render big.png -o out/"):
            run = self.start_writing(line)
            left = list(Path("out").glob(".sepglow-*"))
            self.sepglow("render in.png -o out/")
            self.assertEqual(list(Path("out").glob(".sepglow-*")), left)  # it is still alive
            run.kill()
            run.wait()
            Path("out/.sepglow-notes").write_text("mine")
            self.sepglow("atlas hash.json -o out" if "render" in line else "render in.png -o out/")
            Path("out/.sepglow-notes").unlink()
            self.assertEqual(list(Path("out").glob(".*")), [])


if __name__ == "__main__":
    main()
