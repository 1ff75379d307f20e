"""The command on any number of threads: the same bytes, and the same messages in the same order."""

import json
import os
import random
import shutil
from pathlib import Path

from animations import Patch, animate, join
from PIL import Image, ImageDraw
from pngtools import CommandTest, decode, encode, main


def blobs(name: str, width: int, height: int) -> bytes:
    chance = random.Random(name)
    image = Image.new("RGBA", (width, height))
    for _ in range(4 + width * height // 4000):
        x, y, side = chance.randrange(width), chance.randrange(height), chance.randrange(4, 40)
        ImageDraw.Draw(image).ellipse((x, y, x + side, y + side), (x % 256, y % 256, 90, 255))
    image.save(name)
    return Path(name).read_bytes()


class Cores(CommandTest):
    def check_same(self, line: str, status: int = 0) -> list[str]:
        """Returns the messages, and leaves the results in out/."""
        runs = []
        for jobs in (1, 2, 7):
            shutil.rmtree("out", ignore_errors=True)
            said = self.sepglow(f"{line} -o out/ --jobs {jobs}", status).stderr.decode()
            runs.append((said, {file: file.read_bytes() for file in Path("out").iterdir()}))
        self.assertTrue(runs[0][1])
        self.assertTrue(runs[0] == runs[1] == runs[2], [said for said, _ in runs])
        return runs[0][0].splitlines()

    def test_files_are_told_of_in_their_order(self) -> None:
        os.mkdir("art")
        blobs("art/00.png", 500, 500)  # the others finish before it
        for i in range(1, 24):
            Path(f"art/{i:02}.png").write_bytes(
                b"no" if i % 5 == 0 else encode(4, 4, b"abc", color_type=2))
        said = self.check_same("render art --glow 9 --pad 3", 1)
        named = [line.split("art/")[1][:2] for line in said]
        self.assertEqual(named, sorted(named))
        self.assertEqual(len(set(named)), 24)

    def test_an_output_folder_that_cannot_be_made_is_named_once(self) -> None:
        names = [f"{i}.png" for i in range(9)]
        for name in names:
            shutil.copy("in.png", name)
        self.refused(["render", *names, "-o", "in.png/out/", "--jobs", "4"], 1,
                     "cannot make the folder")

    def test_strips_join(self) -> None:
        blobs("tall.png", 300, 1200)
        look = "--glow 8 --stroke 3 --bevel 3 --fill red,blue --ramp-box ink"
        for more in ["--breathe --frames 3", "--scale 1.5", ""]:
            self.check_same(f"render tall.png {look} {more}")
        self.check_same("render tall.png --glow 8 --stroke 3 --inner-glow 5 --premultiplied")
        whole = decode(Path("out/tall.png").read_bytes())
        part = self.render("--glow 8 --stroke 3 --inner-glow 5 --premultiplied "
                           "--region 0,500,300,200", "tall.png")
        pairs = zip(whole.crop(0, 530, 316, 150), part.crop(0, 30, 316, 150))
        self.assertLessEqual(max(abs(a - b) for a, b in pairs), 1)

    def test_frames_and_cells(self) -> None:
        frames = [Patch(blobs(f"{i}.png", 40, 30)) for i in range(70)]
        Path("film.png").write_bytes(join(animate(frames)))
        for form in ["apng", "sheet", "files"]:
            self.check_same(f"render film.png 0.png --glow 4 --stroke 1 --breathe "
                            f"--frames-as {form}")
        self.check_same("render film.png --cell-size 10x10 --stroke 2 --pad 1")

    def test_an_atlas(self) -> None:
        blobs("page.png", 400, 400)
        frames = {f"f{i}": {"frame": {"x": i % 20 * 20, "y": i // 20 * 20, "w": 10 + i % 11,
                                      "h": 20}} for i in range(400)}
        Path("a.json").write_text(json.dumps({"frames": frames, "meta": {"image": "page.png"}}))
        self.check_same("atlas a.json --glow 3 --stroke 1 --pad 2 --except 'f1*'")


if __name__ == "__main__":
    main()
