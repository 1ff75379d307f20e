"""The programs in doc/examples do what the manual says."""

import os
import shutil
import struct
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from pngtools import CommandTest, decode, main

EXAMPLES = Path(os.environ["builddir"], "doc/examples")
SOURCE = Path(os.environ["srcdir"])


class Headless(CommandTest):
    def test_minimal(self) -> None:
        subprocess.run([EXAMPLES / "minimal", "in.png", "out.png"], check=True)
        self.assertEqual(decode(Path("out.png").read_bytes()),
                         self.render("--glow 24 --glow-color ffcc00 --stroke 2"))

    def test_a_group_has_one_outline(self) -> None:
        subprocess.run([EXAMPLES / "group", "in.png", "out.png"], check=True)
        picture = decode(Path("out.png").read_bytes())
        clear, black, blue = (0, 0, 0, 0), (0, 0, 0, 255), (0, 0, 255, 255)
        self.assertEqual([picture.at(x, 14) for x in range(32)],
                         [clear] * 4 + [black] * 4 + [blue] * 16 + [black] * 4 + [clear] * 4)

    def test_the_readmes_example_compiles(self) -> None:
        quoted = (SOURCE / "README.md").read_text().split("```c\n")[1].split("```")[0]
        source = ("#include <sepglow/sepglow.h>\n"
                  "void use(sepglow_get_proc_address load_gl, uint32_t texture, double seconds)\n"
                  f"{{\n{quoted}}}\n")
        subprocess.run([*os.environ["CC"].split(), "-Wall", "-Werror", "-fsyntax-only", "-xc",
                        f"-I{SOURCE}/include", "-"], input=source, text=True, check=True)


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


@unittest.skipUnless((EXAMPLES / "sdl_window").exists() and
                     all(map(shutil.which, ["Xvfb", "xdotool", "xwd"])), "no SDL2 or no Xvfb")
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

    def test_sdl_and_sepglow_share_a_window(self) -> None:
        server = self.start("Xvfb -displayfd 1 -nolisten tcp -screen 0 960x600x24".split())
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        os.environ["SDL_VIDEODRIVER"] = "x11"
        # The D-Bus and X libraries under SDL keep memory to the end.
        os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        program = self.start([str(EXAMPLES / "sdl_window")])
        self.wait_for(lambda: self.xdotool("search --name two-pass.*ms"))
        self.xdotool("mousemove 950 590 key space")
        paused, middle = self.still_picture(), (455, 275, 505, 325)

        # SDL's scene from before sepglow drew, and its legend and bar from after.
        self.assertEqual([paused.at(955, 5), paused.at(20, 595)], [(14, 16, 34), (30, 34, 62)])
        self.assertEqual([paused.at(16, 16), paused.at(4, 40)], [(255, 96, 128), (240, 170, 40)])
        self.assertEqual(paused.at(480, 300), (208, 160, 255))
        self.assertGreater(paused.count((0, 48, 960, 600), is_green), 20000)
        self.assertEqual(paused.count(middle, is_white), 0)

        self.xdotool("mousemove 480 300")
        self.wait_for(lambda: Screen().count(middle, is_white) > 100)
        self.xdotool("key m")
        self.wait_for(lambda: self.xdotool("search --name single-pass.*ms"))
        single = self.still_picture()
        self.assertGreater(single.count(middle, is_white), 100)
        self.assertGreater(single.count(middle, is_green), 50)
        self.xdotool("key Escape")
        self.assertEqual(program.wait(60), 0)


if __name__ == "__main__":
    main()
