"""BMFont's binary and JSON forms are restyled as its text is, and stay in their form."""

import json
import shutil
import struct
from pathlib import Path
from typing import Any

from atlas_readers import OUTLINE, SAMPLES, AtlasTest, font_records
from pngtools import main

CHAR = "id x y width height xoffset yoffset xadvance page".split()
COMMON = "lineHeight base scaleW scaleH pages".split()


def from_text(path: Path) -> dict[str, Any]:
    records = font_records(path)
    info, common = dict(records)["info"], dict(records)["common"]
    return {"size": int(info["size"]), "padding": [int(n) for n in info["padding"].split(",")],
            "common": [int(common[key]) for key in COMMON],
            "pages": [fields["file"] for tag, fields in records if tag == "page"],
            "chars": [[int(f[key]) for key in CHAR] for tag, f in records if tag == "char"],
            "amounts": [int(fields["amount"]) for tag, fields in records if tag == "kerning"]}


def from_json(path: Path) -> dict[str, Any]:
    font = json.loads(path.read_text("utf-8"))
    return {"size": font["info"]["size"], "padding": font["info"]["padding"],
            "common": [font["common"][key] for key in COMMON], "pages": font["pages"],
            "chars": [[char[key] for key in CHAR] for char in font["chars"]],
            "amounts": [pair["amount"] for pair in font["kernings"]]}


def blocks_of(path: Path) -> dict[int, bytes]:
    data, blocks = path.read_bytes()[4:], {}
    while data:
        kind, size = struct.unpack_from("<BI", data)
        blocks[kind], data = data[5:5 + size], data[5 + size:]
    return blocks


def from_binary(path: Path) -> dict[str, Any]:
    """As real readers do, this takes every page's name to be as long as the first."""
    blocks = blocks_of(path)
    step = blocks[3].index(0) + 1
    return {"size": struct.unpack_from("<h", blocks[1])[0], "padding": list(blocks[1][7:11]),
            "common": list(struct.unpack_from("<5H", blocks[2])),
            "pages": [blocks[3][at:at + step - 1].decode()
                      for at in range(0, len(blocks[3]), step)],
            "chars": [list(char[:9]) for char in struct.iter_unpack("<I4H3h2B", blocks[4])],
            "amounts": [pair[2] for pair in struct.iter_unpack("<IIh", blocks[5])]}


class Forms(AtlasTest):
    """tests/fonts holds text.fnt in the other two forms."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(SAMPLES.parent / "fonts", ".", dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        shutil.copyfile("other.png", "more.png")

    def test_each_form_gives_the_same_font(self) -> None:
        for options in ("", OUTLINE, f"{OUTLINE} --scale 2", f"{OUTLINE} --max-size 16"):
            fonts = []
            for name, reader in [("text.fnt", from_text), ("font.json", from_json),
                                 ("binary.fnt", from_binary)]:
                shutil.rmtree("out", ignore_errors=True)
                self.sepglow(f"atlas {name} -o out {options}")
                font = reader(Path("out", name))
                font["pages"] = [Path("out", page).read_bytes() for page in font["pages"]]
                fonts.append(font)
            self.assertEqual(fonts[1], fonts[0], options)
            self.assertEqual(fonts[2], fonts[0], options)
        self.assertEqual(fonts[2]["chars"][2][3:8], [13, 15, -3, -2, 9])
        self.assertGreater(len(fonts[2]["pages"]), 2)

    def test_what_is_not_known_passes_through(self) -> None:
        Path("binary.fnt").write_bytes(Path("binary.fnt").read_bytes() + b"\x09\2\0\0\0hi")
        self.sepglow(f"atlas binary.fnt -o a {OUTLINE}")
        blocks = blocks_of(Path("a/binary.fnt"))
        self.assertEqual((blocks[9], blocks[1][14:]), (b"hi", b"plain\0"))
        self.sepglow(f"atlas font.json -o b {OUTLINE}")
        self.assertEqual(json.loads(Path("b/font.json").read_text())["chars"][2]["char"], "A")

    def test_refusals(self) -> None:
        self.refused("atlas binary.fnt -o out --pad 300", 1, "a binary font cannot hold")
        whole = Path("binary.fnt").read_bytes()
        for data, cause in [(whole[:-3], "cut short"), (b"BMF\2" + whole[4:], "version before 3"),
                            (b"\0\1\0\0\0\x13\1\0\0\4\0\x30FFTM", "TrueType"),
                            (b"OTTO\0\x0b\0\x80\0\3\0\x30CFF ", "such as BMFont"),
                            (b'{"chars": {}, "pages": ["page.png"]}', "'chars' is not a list")]:
            Path("bad.fnt").write_bytes(data)
            self.refused("atlas bad.fnt -o out", 1, cause)


if __name__ == "__main__":
    main()
