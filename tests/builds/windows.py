"""Under Wine, the zip's sepglow.exe gives the pixels of the Linux command.

Run by build-aux/check-windows, with SEPGLOW_EXE set, and tests/ on the PYTHONPATH.
"""

import os
import resource
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

from atlas_readers import SAMPLES, AtlasTest, difference, files_in, noise, open_page
from pngtools import main

EXE = os.environ["SEPGLOW_EXE"]
LOOK = "--style gold"
JAPANESE = "\u52c7\u8005\u30bd\u8868"  # in Shift JIS, the last two hold a backslash


def on_drive(path: str) -> str:
    return "Z:" + os.path.abspath(path).replace("/", "\\")


def limit_file_size() -> None:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


class Windows(AtlasTest):
    def setUp(self) -> None:
        super().setUp()
        Path("art", JAPANESE).mkdir(parents=True)
        shutil.copy(SAMPLES.parents[1] / "doc/images/rocket.png", "art")
        noise(3).save(f"art/{JAPANESE}/{JAPANESE}.png")
        noise(4).save("art/soft.webp", lossless=True)

    def wine(self, *words: str, status: int = 0, stdin: bytes = b"", full: bool = False,
             program: str = EXE) -> "subprocess.CompletedProcess[bytes]":
        done = subprocess.run(["wine", program, *words], input=stdin, capture_output=True,
                              timeout=300, preexec_fn=limit_file_size if full else None)
        self.assertEqual(done.returncode, status, (words, done.stderr.decode(errors="replace")))
        return done

    def assert_like(self, line: str, folder: str = "got") -> None:
        """The folder holds what the Linux command writes for `line`."""
        shutil.rmtree("wanted", ignore_errors=True)
        self.sepglow(f"{line} -o wanted/")
        names = sorted(path.relative_to("wanted") for path in Path("wanted").rglob("*"))
        self.assertEqual(sorted(p.relative_to(folder) for p in Path(folder).rglob("*")), names)
        for got, wanted in ((Path(folder, name), Path("wanted", name)) for name in names):
            if got.suffix in (".png", ".webp"):
                self.assertEqual(got.read_bytes()[:4], wanted.read_bytes()[:4])
                self.assertLessEqual(difference(open_page(got), open_page(wanted)), 1, got)
            elif got.is_file():
                self.assertEqual(got.read_bytes(), wanted.read_bytes())

    def test_a_folder_with_backslashes_drive_letters_japanese_and_webp(self) -> None:
        self.wine("render", on_drive("art"), "-o", on_drive("new/got") + "\\", *LOOK.split())
        self.assert_like(f"render art {LOOK}", "new/got")
        self.assertEqual(len(list(Path("new/got").rglob("*.*"))), 3)

    def test_each_style_and_replacing_a_result(self) -> None:
        for style in sorted(Path(EXE).parent.glob("styles/*.style")):
            self.wine("render", "art\\rocket.png", "-o", "got\\", "--style", on_drive(str(style)))
            self.assert_like(f"render art/rocket.png --style {style.stem}")

    def test_atlases_and_fonts(self) -> None:
        shutil.copytree(SAMPLES.parent / "fonts", ".", dirs_exist_ok=True)
        shutil.copy("other.png", "more.png")
        noise(5).save("page.webp", lossless=True)
        self.edit("array.json", "page.png", "page.webp")
        Path("wide.json").write_text(Path("hash.json").read_text("utf-8"), "utf-16")
        for data in ("array.json", "wide.json", "three.plist", "new.atlas", "text.fnt", "xml.fnt",
                     "binary.fnt", "font.json"):
            shutil.rmtree("got", ignore_errors=True)
            options = f"{LOOK} --except [3-5t]*"
            for _ in range(2):
                self.wine("atlas", ".\\" + data, "-o", "got", *options.split())
            self.assert_like(f"atlas {data} {options}")

    def test_cmd_with_a_pattern_quotes_and_a_pipe(self) -> None:
        Path("run.bat").write_text(
            f'"{on_drive(EXE)}" render *.png --glow 4 -o "got\\"\r\n'
            f'"{on_drive(EXE)}" render - -o - < in.png | "{on_drive(EXE)}" render - -o piped.png'
            " --glow 4\r\n")
        self.wine("/c", "run.bat", program="cmd")
        self.assert_like("render in.png other.png page.png --glow 4")
        self.assertEqual(open_page("piped.png").tobytes(), open_page("got/in.png").tobytes())

    def test_a_pipe_and_a_message_in_japanese(self) -> None:
        art = Path("art/rocket.png").read_bytes()
        Path("got").mkdir()
        Path("got/rocket.png").write_bytes(
            self.wine("render", "-", "-o", "-", *LOOK.split(), stdin=art).stdout)
        self.assert_like(f"render art/rocket.png {LOOK}")
        said = self.wine("render", f"{JAPANESE}.png", "-o", "x.png", status=1).stderr.decode()
        self.assertIn(f"{JAPANESE}.png: cannot open", said)

    def test_variants_and_leftovers(self) -> None:
        Path("art/.sepglow-1-0").write_text("")
        for suffix in ("_hover", "_hover", JAPANESE):
            self.wine("render", "art", "--suffix", suffix, "--stroke", "2px red")
        self.assertEqual(len(list(Path("art").rglob("*.*"))), 9)
        said = self.wine("render", "art", "-o", "ART", status=2).stderr
        self.assertIn(b"would be overwritten", said)

    def test_a_failed_write_loses_nothing(self) -> None:
        for line in ("render art -o got/", "atlas new.atlas -o got/"):
            self.wine(*shlex.split(line))
            before = files_in("got")
            said = self.wine(*shlex.split(f"{line} {LOOK} --scale 3"), status=1, full=True).stderr
            self.assertIn(b"cannot write", said)
            self.assertEqual(files_in("got"), before)

    def test_what_needs_gl_says_so(self) -> None:
        for line in ("render in.png -o x.png --gl", "compare in.png -o x.png", "check", "bench"):
            self.assertIn(b"needs OpenGL ES through EGL", self.wine(*line.split(), status=1).stderr)


if __name__ == "__main__":
    main()
