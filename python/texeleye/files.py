"""Picture files."""

import os
from ctypes import c_char_p
from typing import Optional, Union

from ._library import Handle, declare
from .context import ArgumentError, Context
from .image import Image, ImageLike, as_image

_load = declare("image_load", Handle, c_char_p)
_save = declare("image_save", c_char_p, Handle)

FilePath = Union[str, "os.PathLike[str]"]


def encode_path(path: FilePath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ArgumentError(f"the path {path!r} has a zero byte")
    return encoded


def load(path: FilePath, *, context: Optional[Context] = None) -> Image:
    """Reads a PNG, JPEG or PNM file as an upright 8-bit grey or RGB image on the GPU."""
    image = Image(context=context)
    image.context.call(_load, image.handle, encode_path(path))
    return image


def save(path: FilePath, source: ImageLike, *, bgr: bool = False) -> None:
    """Writes the format that the name ends with: .png, .jpg, .pgm, .ppm or .pnm."""
    image = as_image(source, bgr=bgr)
    image.context.call(_save, encode_path(path), image.handle)
