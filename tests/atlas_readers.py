"""Reads atlases and fonts as their engines do, sharing nothing with the command."""

import json
import plistlib
import random
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageFilter, ImageOps

from pngtools import CommandTest

SAMPLES = Path(__file__).resolve().parent / "atlas"
OUTLINE = "--stroke 2 --stroke-shape square --stroke-color red --pad 2"


@dataclass
class Sprite:
    name: str
    page: Path
    box: tuple[int, int, int, int]  # x, y, and the upright width and height
    turns: int  # clockwise, as stored
    at: tuple[float, float]  # its top-left corner on screen, from its pivot or the pen, y down
    fields: dict[str, Any]

    def picture(self, page: Image.Image) -> Image.Image:
        x, y, width, height = self.box
        if self.turns % 2:
            width, height = height, width
        return page.crop((x, y, x + width, y + height)).rotate(90 * self.turns, expand=True)


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def box_of(values: list[Any]) -> tuple[int, int, int, int]:
    x, y, width, height = map(int, values)
    return x, y, width, height


def read_json(path: Path) -> Iterator[Sprite]:
    """A multiatlas as Phaser reads it, and the others as PixiJS does."""
    root = json.loads(path.read_bytes())
    default = 0.5 if "textures" in root else 0
    for page in root.get("textures") or [{**root["meta"], "frames": root["frames"]}]:
        frames = page["frames"]
        named = frames.items() if isinstance(frames, dict) else [(f["filename"], f) for f in frames]
        for name, f in named:
            trimmed = f.get("trimmed", False)
            trim = f["spriteSourceSize"] if trimmed else {"x": 0, "y": 0}
            full = f["sourceSize"] if trimmed else f["frame"]
            anchor = f.get("anchor") or f.get("pivot") or {"x": default, "y": default}
            yield Sprite(name, path.parent / page["image"], box_of([f["frame"][k] for k in "xywh"]),
                         f.get("rotated", 0), (trim["x"] - anchor["x"] * full["w"],
                                               trim["y"] - anchor["y"] * full["h"]), f)


def read_sparrow(path: Path) -> Iterator[Sprite]:
    root = ElementTree.parse(path).getroot()
    page = path.parent / root.attrib["imagePath"]
    lenders = {f.attrib["name"].rstrip("0123456789"): f.attrib for f in reversed(root)
               if "pivotX" in f.attrib and f.attrib["name"][-1].isdigit()}
    for f in (element.attrib for element in root):
        lent = [lender for stem, lender in lenders.items() if f["name"].startswith(stem)]
        pivot = lent[0] if lent and "pivotX" not in f else f
        turned = f.get("rotated") == "true"
        size = [f["height"], f["width"]] if turned else [f["width"], f["height"]]
        # With no pivot, the game centres the sprite.
        x, y = (-float(f.get(f"frame{k}", 0)) - float(pivot.get(f"pivot{k}", float(full) / 2))
                for k, full in zip("XY", (f.get("frameWidth", size[0]),
                                          f.get("frameHeight", size[1]))))
        yield Sprite(f["name"], page if page.exists() else path.with_suffix(".png"),
                     box_of([f["x"], f["y"], *size]), turned, (x, y), f)


def read_plist(path: Path) -> Iterator[Sprite]:
    root = plistlib.loads(path.read_bytes())
    about = root.get("metadata", {})
    page = path.parent / about.get("textureFileName", path.with_suffix(".png").name)
    for name, f in root["frames"].items():
        if about.get("format", 0) == 0:
            box = [f["x"], f["y"], f["width"], f["height"]]
            turned, offset = False, f"{f['offsetX']},{f['offsetY']}"
            full = f"{abs(f['originalWidth'])},{abs(f['originalHeight'])}"
        elif about["format"] == 3:
            box = numbers(f["textureRect"])[:2] + numbers(f["spriteSize"])
            turned, offset, full = f["textureRotated"], f["spriteOffset"], f["spriteSourceSize"]
        else:
            box = numbers(f["frame"])
            turned, offset, full = f.get("rotated", False), f["offset"], f["sourceSize"]
        (right, up), (width, height) = numbers(offset), numbers(full)
        u, v = numbers(f.get("anchor", "0.5,0.5"))
        yield Sprite(name, page, box_of(box), turned,
                     ((0.5 - u) * width + right - box[2] / 2, (v - 0.5) * height - up - box[3] / 2),
                     f)


def read_gdx(path: Path) -> Iterator[Sprite]:
    for text in path.read_text("utf-8").strip().split("\n\n"):
        blocks: list[dict[str, str]] = []
        for line in text.split("\n"):
            entry = re.fullmatch(r"\s*(\w+): ?([-\w., ]+)", line)
            if entry:
                blocks[-1][entry[1]] = entry[2]
            else:
                blocks.append({"name": line})
        for f in blocks[1:]:
            box = box_of(numbers(f.get("bounds") or f"{f['xy']},{f['size']}"))
            trim = numbers(f.get("offsets") or f"{f.get('offset', '')},{f.get('orig', '')}")
            left, bottom, width, height = trim or [0, 0, *box[2:]]
            if (width, height) == box[2:]:  # as createSprite() does
                left = bottom = 0
            turns = {"true": 3, "90": 3, "180": 2, "270": 1}.get(f.get("rotate", ""), 0)
            yield Sprite(f["name"], path.parent / blocks[0]["name"], box, turns,
                         (left - width / 2, height / 2 - bottom - box[3]), {**f, "page": blocks[0]})


def font_records(path: Path) -> list[tuple[str, dict[str, str]]]:
    text = path.read_text("utf-8")
    if text.startswith("<"):
        return [(element.tag, element.attrib) for element in ElementTree.fromstring(text).iter()]
    return [(line.split()[0], {key: value.strip('"') for key, value in
                               re.findall(r'(\w+)=(".*?"(?= |$)|\S+)', line)})
            for line in text.splitlines()]


def read_font(path: Path) -> Iterator[Sprite]:
    records = font_records(path)
    pages = [f["file"] for tag, f in records if tag == "page"]
    for f in (f for tag, f in records if tag == "char"):
        yield Sprite(f["id"], path.parent / pages[int(f["page"])],
                     box_of([f[key] for key in ("x", "y", "width", "height")]), 0,
                     (float(f["xoffset"]), float(f["yoffset"])), f)


def read(path: Path | str) -> list[Sprite]:
    readers = {".json": read_json, ".xml": read_sparrow, ".plist": read_plist, ".fnt": read_font}
    return list(readers.get(Path(path).suffix, read_gdx)(Path(path)))


def open_page(path: Path | str) -> Image.Image:
    with Image.open(path) as page:
        return page.convert("RGBA")


def pictures(sprites: list[Sprite]) -> list[Image.Image]:
    pages = {path: open_page(path) for path in {sprite.page for sprite in sprites}}
    return [sprite.picture(pages[sprite.page]) for sprite in sprites]


def noise(seed: int, size: tuple[int, int] = (32, 24)) -> Image.Image:
    """Every frame touches its neighbours, and looks different from every side."""
    pick = random.Random(seed)
    pixels = (pick.randbytes(3) + pick.choice([b"\xff", b"\xff", b"\xc0", b"\x40"])
              if pick.random() < 0.7 else bytes(4) for _ in range(size[0] * size[1]))
    return Image.frombytes("RGBA", size, b"".join(pixels))


def outlined(picture: Image.Image, peak: int = 255) -> Image.Image:
    """What OUTLINE draws, where `peak` is the greatest alpha of the picture's animation."""
    padded = ImageOps.expand(picture, 2, (0, 0, 0, 0))
    shape = padded.getchannel("A").point(lambda alpha: 255 * (2 * alpha >= max(peak, 51)))
    under = Image.new("RGBA", padded.size, "red")
    under.putalpha(shape.filter(ImageFilter.MaxFilter(5)))
    return Image.alpha_composite(under, padded)


def difference(a: Image.Image, b: Image.Image) -> int:
    return max(ImageChops.difference(a, b).tobytes())


def named(sprites: list[Sprite], name: str) -> Sprite:
    return next(sprite for sprite in sprites if sprite.name == name)


def borders_of(sprite: Sprite) -> list[int]:
    """Left, right, top and bottom."""
    f = sprite.fields
    if "borders" in f:
        return [f["borders"][side] for side in ("left", "right", "top", "bottom")]
    if "scale9Borders" in f:
        x, y, width, height = (f["scale9Borders"][key] for key in "xywh")
        full = f.get("sourceSize", f["frame"])
        return [x, full["w"] - x - width, y, full["h"] - y - height]
    return [int(border) for border in numbers(f["split"])]


def stretched(art: Image.Image, borders: list[int], size: tuple[int, int]) -> Image.Image:
    """A nine-slice as it is drawn at `size`. The borders are left, right, top and bottom."""
    def sources(old: int, first: int, last: int, new: int) -> list[int]:
        middle, wide = old - first - last, new - first - last
        return list(range(old)) if new == old else [
            *range(first), *(first + (2 * i + 1) * middle // (2 * wide) for i in range(wide)),
            *range(old - last, old)]

    columns = sources(art.width, borders[0], borders[1], size[0])
    result = Image.new("RGBA", size)
    result.putdata([art.getpixel((x, y))
                    for y in sources(art.height, borders[2], borders[3], size[1]) for x in columns])
    return result


def files_in(folder: str) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else b""
            for path in Path(folder).rglob("*")}


class AtlasTest(CommandTest):
    """Each test starts with a copy of the samples, and their two pages."""

    def setUp(self) -> None:
        super().setUp()
        self.samples = sorted(path.name for path in SAMPLES.iterdir())
        for name in self.samples:
            shutil.copyfile(SAMPLES / name, name)
        noise(1).save("page.png")
        noise(2).save("other.png")

    def edit(self, name: str, old: str, new: str) -> str:
        """Starts from the sample each time."""
        text = (SAMPLES / name).read_text("utf-8")
        self.assertIn(old, text)
        Path(name).write_text(text.replace(old, new, 1), "utf-8")
        return name

    def atlas(self, data: Path | str, options: str = "") -> list[Sprite]:
        shutil.rmtree("out", ignore_errors=True)
        done = self.sepglow(["atlas", str(data), "-o", "out", *options.split()])
        self.said = done.stderr.decode()
        return read(Path("out", Path(data).name))
