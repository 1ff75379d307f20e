"""The programs in doc/examples do what the manual says."""

import os
import shutil
import struct
import subprocess
import time
import unittest
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from statistics import mean

from pngtools import CommandTest, Png, decode, encode, main

EXAMPLES = Path(os.environ["builddir"], "doc/examples")
SOURCE = Path(os.environ["srcdir"])
BLACK, GREY, ORANGE = (0, 0, 0), (128, 128, 128), (255, 102, 0)
BLUE, NIGHT = (0, 0, 255), (20, 24, 40)


def runs(picture: Png, y: int) -> list[tuple[tuple[int, ...], int]]:
    """Each colour along a row, with how many pixels have it in turn."""
    row = (picture.at(x, y)[:3] for x in range(picture.width))
    return [(colour, len(list(same))) for colour, same in groupby(row)]


class Headless(CommandTest):
    def test_minimal(self) -> None:
        subprocess.run([EXAMPLES / "minimal", "in.png", "out.png"], check=True)
        self.assertEqual(decode(Path("out.png").read_bytes()),
                         self.render("--glow 24 --glow-color ffcc00 --stroke 2 --no-bleed"))

    def drawn_by(self, example: str, argument: str) -> Png:
        subprocess.run([EXAMPLES / example, argument, "out.png"], check=True)
        return decode(Path("out.png").read_bytes())

    def test_a_group_has_one_outline(self) -> None:
        picture = self.drawn_by("group", "in.png")
        paper, black, blue = (240, 239, 232), (0, 0, 0), (0, 0, 255)
        self.assertEqual(runs(picture, 15), [(paper, 5), (black, 4), (blue, 16), (black, 4),
                                             (paper, 5)])

    def drawn_from_a_square(self, example: str, side: int) -> Png:
        Path("square.png").write_bytes(encode(side, side, bytes((*BLUE, 255))))
        return self.drawn_by(example, "square.png")

    def test_a_scene_from_the_atlas_is_sorted_and_tinted(self) -> None:
        picture = self.drawn_from_a_square("scene", 32)
        orange, cyan = (255, 128, 0), (0, 224, 255)
        self.assertEqual(runs(picture, 24)[:4], [(NIGHT, 17), (orange, 3), (BLUE, 32), (orange, 3)])
        # The second row covers the first one's outline, and has one that covers the first row.
        self.assertEqual([picture.at(x, 44)[:3] for x in (18, 53, 118)], [orange, BLUE, cyan])
        glow = [picture.at(236, y) for y in (19, 14, 9)]
        self.assertTrue(all(is_green(*colour[:3]) for colour in glow[:2]), glow)
        self.assertTrue(glow[0][1] > glow[1][1] > glow[2][1] > NIGHT[1], glow)

    def assert_rimmed(self, picture: Png, ground: tuple[int, ...], width: int) -> None:
        """Wherever the sprite's colour shows, the ground's is at least this far away."""
        for y in range(width, picture.height - width):
            for x in range(width, picture.width - width):
                if picture.at(x, y)[:3] == BLUE:
                    for dx, dy in [(width, 0), (-width, 0), (0, width), (0, -width)]:
                        self.assertNotEqual(picture.at(x + dx, y + dy)[:3], ground, (x, y))

    def test_a_bent_mesh_has_one_outline(self) -> None:
        picture, paper = self.drawn_from_a_square("mesh", 32), (240, 239, 232)
        self.assert_rimmed(picture, paper, 4)
        self.assertEqual([picture.at(120, y)[:3] for y in range(13, 55)],
                         [paper] + [BLACK] * 4 + [BLUE] * 32 + [BLACK] * 4 + [paper])
        row = [x + 0.5 for x in range(picture.width) if picture.at(x, 26)[:3] == BLUE]
        leans = [mean(x - foot for x in row if abs(x - foot) < 40) for foot in (40, 120, 200)]
        self.assertTrue(leans[0] < -3 and abs(leans[1]) < 1 and leans[2] > 3, leans)

    def test_an_outline_follows_a_dissolves_holes(self) -> None:
        picture = self.drawn_from_a_square("dissolve", 96)
        self.assert_rimmed(picture, NIGHT, 2)
        shown = [[picture.at(left + x, y)[:3] for x in range(96) for y in range(10, 106)]
                 for left in (10, 242)]
        self.assertEqual(set(shown[0]), {BLUE})
        for colour in (BLUE, NIGHT, (255, 128, 0)):
            self.assertGreater(shown[1].count(colour), 500)

    def test_an_inner_glow_lies_over_the_hosts_stripes(self) -> None:
        picture = self.drawn_from_a_square("overlay", 48)
        self.assertEqual([picture.at(40, y)[2] // 2 for y in (40, 44)], [127, 64])
        self.assertEqual(picture.at(15, 40)[:3], BLACK)
        glow = [picture.at(x, 40) for x in (16, 19, 22, 30)]
        self.assertTrue(glow[0][0] > 200 and glow[0][0] > glow[1][0] > glow[2][0] > 0, glow)
        self.assertEqual(glow[3][:3], BLUE)

    def test_only_the_outline_shows_through_a_wall(self) -> None:
        wall, cyan = (102, 51, 51), (0, 255, 255)
        self.assertEqual(runs(self.drawn_by("xray", "in.png"), 16),
                         [(NIGHT, 12), (BLUE, 4), (wall, 4), (cyan, 3), (wall, 9)])

    def test_no_glyph_is_covered_by_the_next_ones_outline(self) -> None:
        row = runs(self.drawn_by("text", "HH H"), 24 + 30)  # along the crossbars
        ink, outline = (255, 204, 51), (102, 0, 51)
        self.assertEqual([length for colour, length in row if colour == ink], [42] * 3)
        self.assertEqual([length for colour, length in row if colour == outline], [6, 2, 6, 6, 6])

    def test_the_camera_keeps_an_outline_two_pixels_wide(self) -> None:
        picture = self.drawn_by("recipes", "camera")
        for middle, half in [(80, 32), (136, 8), (24, 4)]:
            self.assertEqual(picture.at(middle, 80)[:3], GREY)
            # Red less blue is the stroke's share of a pixel. It also lies under the sprite's rim.
            outside = [picture.at(middle, 80 + half + n) for n in range(4)]
            inside = [picture.at(middle, 80 + half - n) for n in (1, 2)]
            ink = sum(red - blue for red, _, blue, _ in outside + inside) / 255
            self.assertAlmostEqual(ink, 2, delta=0.3)
            self.assertEqual(outside[-1], (0, 0, 0, 255))

    def test_a_trimmed_frame_lands_where_it_was(self) -> None:
        picture = self.drawn_by("recipes", "trimmed")
        self.assertEqual(runs(picture, 76), [(BLACK, 56), (ORANGE, 2), (GREY, 32), (ORANGE, 2),
                                             (BLACK, 68)])
        self.assertEqual([picture.at(70, y)[:3] for y in (59, 60)], [ORANGE, GREY])

    def test_colours_survive_an_srgb_framebuffer(self) -> None:
        if b"OpenGL ES 2" in self.sepglow("info").stdout:
            self.skipTest("ES 2.0 has no sRGB formats")
        picture = self.drawn_by("recipes", "srgb")
        for x, colour in [(63, ORANGE), (80, GREY)]:
            for found, wanted in zip(picture.at(x, 80), colour):
                self.assertAlmostEqual(found, wanted, delta=1)

    def test_the_first_program_shows_a_glow_and_an_outline(self) -> None:
        subprocess.run([EXAMPLES / "first", "out.png"], check=True)
        picture = decode(Path("out.png").read_bytes())
        row = [picture.at(x, 600 - 132)[:3] for x in (80, 95, 98, 100)]
        self.assertEqual([row[0], *row[2:]], [BLACK, (255, 255, 255), BLUE])
        self.assertTrue(row[1][0] > row[1][1] > 30 and row[1][2] == 0, row)

    def test_a_style_is_drawn_from_a_page_and_live(self) -> None:
        picture = self.drawn_from_a_square("styles", 32)
        rows = [[picture.at(left + x, 36)[:3] for x in (0, -1, -4, -7)] for left in (20, 100, 180)]
        self.assertEqual(rows[0][:3], [BLUE, (255, 255, 255), (255, 0, 0)])
        self.assertGreater(rows[0][3][0], 30)
        self.assertEqual(rows[1], [*rows[0][:3], BLACK])  # its breath is at its lowest
        for found, wanted in zip(sum(rows[2][:3], ()), (0, 0, 128, 128, 128, 128, 0, 128, 0)):
            self.assertAlmostEqual(found, wanted, delta=1)

    def test_pixels(self) -> None:
        picture = self.drawn_from_a_square("pixels", 32)
        self.assertEqual([picture.at(x, 28) for x in (12, 11, 10)],
                         [(0, 0, 255, 255), *[(255, 255, 255, 255)] * 2])
        self.assertEqual((picture.width, picture.at(8, 28)[:3]), (56, (255, 215, 0)))

    def assert_is_run(self, block: str, *examples: str) -> None:
        """The block's lines stand in one of these examples, however they are indented."""
        def bare(text: str) -> str:
            return "\n".join(line.strip() for line in text.split("```")[0].splitlines())
        sources = [bare((SOURCE / "doc/examples" / name).read_text()) for name in examples]
        self.assertTrue(any(bare(block) in source for source in sources), block)

    def test_the_manuals_code_is_the_code_that_is_run(self) -> None:
        blocks = (SOURCE / "doc/embedding.md").read_text().split("```c\n")[1:]
        self.assertEqual(len(blocks), 7)
        for block in blocks:
            self.assert_is_run(block, "recipes.c", "styles.c", "pixels.c")

    def test_the_readmes_program_is_the_one_that_is_run(self) -> None:
        self.assert_is_run((SOURCE / "README.md").read_text().split("```c\n")[1], "first.c")

    def test_the_manuals_wgl_loader_is_the_one_that_is_run(self) -> None:
        quoted = (SOURCE / "doc/building.md").read_text().split("```c\n")[1].split("```")[0]
        self.assertIn(quoted, (SOURCE / "tests/builds/wgl.c").read_text())


def is_green(red: int, green: int, blue: int) -> bool:
    return green > red + 30 and green > blue


def is_white(*rgb: int) -> bool:
    return min(rgb) == 255


class Screen:
    """The example's window, which is at the top left of the X screen."""

    def __init__(self) -> None:
        dump = subprocess.run(["xwd", "-root", "-silent"], capture_output=True, check=True).stdout
        header = struct.unpack(">25I", dump[:100])
        self.stride, self.pixels = header[12], dump[header[0] + 12 * header[19]:]

    def at(self, x: int, y: int) -> tuple[int, ...]:
        start = y * self.stride + 4 * x
        return tuple(self.pixels[start:start + 3][::-1])

    def count(self, box: tuple[int, int, int, int], test: Callable[..., bool]) -> int:
        left, top, right, bottom = box
        return sum(test(*self.at(x, y)) for y in range(top, bottom) for x in range(left, right))


@unittest.skipUnless(all(map(shutil.which, ["Xvfb", "xdotool", "xwd"])), "no Xvfb")
class Window(unittest.TestCase):
    def start(self, command: list[str]) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, line: str) -> str:
        return subprocess.run(["xdotool", *line.split()], capture_output=True, text=True).stdout

    def wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def still_picture(self) -> Screen:
        shots = [Screen()]

        def settled() -> bool:
            time.sleep(0.5)
            shots.append(Screen())
            return len({shot.pixels[48 * shot.stride:] for shot in shots[-2:]}) == 1
        self.wait_for(settled)
        return shots[-1]

    def open(self, example: str, size: str) -> "subprocess.Popen[str]":
        """Runs an example on a screen of its own, which its window fills."""
        if not (EXAMPLES / example).exists():
            self.skipTest(f"{example} is not built")
        # By default the server resets, and turns the example away, when an early xdotool leaves.
        server = self.start(f"Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 {size}x24".split())
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        os.environ["SDL_VIDEODRIVER"] = "x11"
        # The D-Bus and X libraries under SDL keep memory to the end.
        os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        return self.start([str(EXAMPLES / example)])

    def close(self, program: "subprocess.Popen[str]") -> None:
        self.xdotool("key Escape")
        self.assertEqual(program.wait(60), 0)

    def test_sdl_and_sepglow_share_a_window(self) -> None:
        program = self.open("sdl_window", "960x600")
        self.wait_for(lambda: self.xdotool("search --name zoom.1.00,.draw.calls.1,"))
        self.xdotool("mousemove 950 590 key space")
        paused, middle = self.still_picture(), (455, 275, 505, 325)

        # SDL's scene from before sepglow drew, and its legend and bar from after.
        self.assertEqual([paused.at(955, 5), paused.at(20, 595)], [(14, 16, 34), (30, 34, 62)])
        self.assertEqual([paused.at(16, 16), paused.at(4, 40)], [(255, 96, 128), (240, 170, 40)])
        self.assertEqual(paused.at(480, 300), (208, 160, 255))
        for glows in [is_green, lambda r, g, b: is_green(g, r, b) and g < 40,
                      lambda r, g, b: is_green(g, b, r) and b > 100 and g < 40]:
            self.assertGreater(paused.count((0, 48, 960, 600), glows), 2000)
        self.assertEqual(paused.count(middle, is_white), 0)

        self.xdotool("mousemove 480 300")
        self.wait_for(lambda: Screen().count(middle, is_white) > 100)
        self.xdotool("click --repeat 8 4")
        self.wait_for(lambda: self.xdotool("search --name zoom.4.00,.draw.calls.1,"))
        self.assertGreater(self.still_picture().count((400, 220, 560, 380), is_white), 4000)
        self.xdotool("click --repeat 16 5")
        self.wait_for(lambda: self.xdotool("search --name zoom.0.25,.draw.calls.1,"))
        small = self.still_picture()
        self.assertEqual(small.count((0, 48, 340, 600), is_green), 0)
        self.assertGreater(small.count((340, 200, 620, 400), is_green), 200)

        # The list's icons show inside it, and are cut off at its top, bottom and left.
        self.assertGreater(small.count((800, 24, 850, 184), is_green), 500)
        for outside in [(780, 0, 960, 24), (780, 184, 960, 240), (780, 48, 800, 184)]:
            self.assertEqual(small.count(outside, lambda *rgb: rgb != (14, 16, 34)), 0)
        self.close(program)

    def test_sdl3_outlines_the_gem_under_the_pointer(self) -> None:
        program = self.open("sdl3_window", "640x360")
        gems = [(x - 80, 100, x + 80, 260) for x in (160, 320, 480)]
        self.wait_for(lambda: Screen().at(20, 20) == (255, 90, 90))  # SDL draws this one, last
        self.xdotool("mousemove 480 180")
        self.wait_for(lambda: Screen().count(gems[2], is_white))
        screen = Screen()

        # Upright, with its colours in their channels, and under an outline 5 wide.
        self.assertEqual([screen.at(150, 170), screen.at(170, 190)], [(255, 90, 90), (200, 40, 90)])
        self.assertEqual([screen.count(gem, is_white) for gem in gems[:2]], [0, 0])
        self.assertEqual([is_white(*screen.at(500 + n, 200 + n)) for n in (2, 5, 6, 9)],
                         [False, True, True, False])
        self.assertGreater(min(screen.count(gem, is_green) for gem in gems), 1000)
        self.assertEqual(screen.at(630, 350), (14, 16, 34))
        self.assertGreater(screen.count((48, 20, 160, 28), lambda *rgb: rgb == (240, 170, 40)), 200)
        self.close(program)

    def test_imgui_edits_and_clips_a_preview(self) -> None:
        program = self.open("glfw_imgui", "640x360")
        self.wait_for(lambda: Screen().at(460, 130) == (255, 206, 0))  # the top of the ring
        narrow = Screen()
        self.assertEqual(narrow.at(460, 230), (255, 106, 0))
        self.assertTrue(is_white(*narrow.at(523, 180)) and is_green(*narrow.at(526, 180)))
        self.assertFalse(is_green(*narrow.at(460, 180)))

        self.xdotool("mousemove 150 46 mousedown 1")  # on the slider of the radius
        self.wait_for(lambda: is_green(*Screen().at(460, 180)))
        self.xdotool("mouseup 1")
        wide = Screen()
        self.assertGreater(wide.at(574, 180)[1], narrow.at(574, 180)[1] + 10)
        self.assertEqual(wide.at(584, 180), (51, 51, 102))  # outside the preview's window
        title, text = (340, 60, 580, 78), (340, 86, 470, 102)
        self.assertEqual(wide.count(title, is_green), 0)
        self.assertGreater(narrow.count(text, is_white), 100)
        self.assertEqual(wide.count(text, is_white), narrow.count(text, is_white))
        self.close(program)


if __name__ == "__main__":
    main()
