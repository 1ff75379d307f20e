"""Usage: wine.py SEPGLOW WGL.exe SPRITE.png. The Windows client draws what --gl does."""

import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

# The window rounds to 8 bits after blending, and the command before it too.
TOLERANCE = 2

command, client, path = sys.argv[1:]
subprocess.run([command, "render", path, "-o", "wanted.png", "--gl", "--stroke-hollow=no",
                *"--glow 24 --glow-color ffcc00 --stroke 2 --background 000066".split()],
               check=True)
sprite, wanted = Image.open(path).convert("RGBA"), Image.open("wanted.png").convert("RGB")
Path("in.rgba").write_bytes(sprite.tobytes())
for profile in ("legacy", "core"):
    subprocess.run(["wine", client, profile, *map(str, sprite.size), "in.rgba", "out.rgba"],
                   check=True, timeout=600)
    got = ImageOps.flip(Image.frombytes("RGBA", wanted.size, Path("out.rgba").read_bytes()))
    worst = max(ImageChops.difference(got.convert("RGB"), wanted).tobytes())
    print(f"In a {profile} context, the picture is within {worst} of the command's.")
    if worst > TOLERANCE:
        sys.exit(f"Only {TOLERANCE} is allowed.")
