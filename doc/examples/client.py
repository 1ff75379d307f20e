#!/usr/bin/env python3
"""Usage: client.py IN.png OUT.png. A glow from Python, through ctypes alone."""

import ctypes
import os
import sys
from ctypes import POINTER, Structure, byref, c_float, c_size_t, c_uint32, c_void_p, pointer
from typing import TypeVar

core = ctypes.CDLL("libsepglow.so.0")
headless = ctypes.CDLL("libsepglow-headless.so.0")


# A struct may stop after the last field that you need: the rest keep their defaults.
class Recipe(Structure):
    _fields_ = [("size", c_uint32), ("method", c_uint32), ("resolution", c_float),
                ("threshold", c_float), ("glow", c_uint32), ("glow_kernel", c_uint32),
                ("glow_radius", c_float)]


class Layer(Structure):
    _fields_ = [("size", c_uint32), ("intensity", c_float), ("recipe", POINTER(Recipe))]


class Scene(Structure):
    _fields_ = [("size", c_uint32), ("layer_count", c_uint32), ("layers", POINTER(Layer))]


class Image(Structure):
    _fields_ = [("size", c_uint32), ("width", ctypes.c_int32), ("height", ctypes.c_int32),
                ("lacked_alpha", c_uint32), ("pixels", c_void_p), ("metadata", c_void_p)]


T = TypeVar("T", bound=Structure)


def new(library: ctypes.CDLL, kind: type[T]) -> T:
    value = kind()
    library[f"sepglow_{kind.__name__.lower()}_init"](byref(value), c_size_t(ctypes.sizeof(value)))
    return value


def call(name: str, *arguments: object) -> None:
    error = ctypes.create_string_buffer(512)
    if headless[name](*arguments, error) != 0:
        sys.exit(error.value.decode())


def main(source_path: str, result_path: str) -> None:
    recipe, layer, scene = new(core, Recipe), new(headless, Layer), new(headless, Scene)
    recipe.glow, recipe.glow_radius = 1, 16
    layer.recipe, scene.layers = pointer(recipe), pointer(layer)

    renderer, source, result = c_void_p(), new(headless, Image), new(headless, Image)
    call("sepglow_png_load", os.fsencode(source_path), byref(source))
    call("sepglow_headless_create", byref(renderer))
    call("sepglow_headless_render", renderer, byref(scene), byref(source), byref(result))
    call("sepglow_png_save", os.fsencode(result_path), byref(result), None)
    headless.sepglow_headless_destroy(renderer)
    headless.sepglow_image_free(byref(source))
    headless.sepglow_image_free(byref(result))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
