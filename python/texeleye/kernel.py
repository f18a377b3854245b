"""Your own GLSL kernels. docs/kernels.md tells how to write one."""

import os
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from typing import Optional, Union

import numpy as np
import numpy.typing as npt

from ._library import Handle, Struct, declare
from .context import Context, Resource
from .image import Array, Image, ImageLike, as_image


class _Options(Struct):
    c_name = "txe_kernel_opts"
    _fields_ = [("iterations", c_int), ("output_width", c_int), ("output_height", c_int)]


_create = declare("kernel_create", POINTER(Handle), Handle, c_char_p, c_int)
_load = declare("kernel_load", POINTER(Handle), Handle, c_char_p, c_int)
_destroy = declare("kernel_destroy", Handle, returns=None)
_set = declare("kernel_set", Handle, c_char_p, c_void_p, c_int)
_set_image = declare("kernel_set_image", Handle, c_char_p, Handle)
_run = declare("kernel_run", Handle, Handle, Handle, POINTER(_Options))
_reload = declare("kernel_reload", Handle)


class Kernel(Resource):
    """A kernel from its text, or from a file if `source` is a Path."""

    def __init__(
        self,
        source: Union[str, "os.PathLike[str]"],
        *,
        shadercl: bool = False,
        context: Optional[Context] = None,
    ) -> None:
        super().__init__(context, _destroy)
        make = _create if isinstance(source, str) else _load
        self.context.call(
            make, byref(self.handle), self.context.handle, os.fsencode(source), shadercl
        )

    def set(self, /, **uniforms: Union[Image, npt.ArrayLike]) -> None:
        """Gives each uniform a number, a sequence of numbers, or an Image."""
        for name, value in uniforms.items():
            if isinstance(value, Image):
                self.context.call(_set_image, self.handle, name.encode(), value.handle)
            else:
                values = np.ascontiguousarray(value, np.float32)
                self.context.call(_set, self.handle, name.encode(), values.ctypes.data, values.size)

    def apply(
        self,
        source: ImageLike,
        out: Optional[Image] = None,
        *,
        iterations: int = 1,
        size: tuple[int, int] = (0, 0),
        bgr: bool = False,
    ) -> Image:
        """Queues the work, and leaves the picture on the GPU. `size` is (width, height)."""
        image, out = as_image(source, self.context, bgr), out or Image(context=self.context)
        self.context.call(_run, out.handle, image.handle, self.handle, _Options(iterations, *size))
        return out

    def run(
        self,
        source: ImageLike,
        *,
        iterations: int = 1,
        size: tuple[int, int] = (0, 0),
        bgr: bool = False,
    ) -> Array:
        """Runs the kernel, and brings the picture back."""
        return self.apply(source, iterations=iterations, size=size, bgr=bgr).numpy(bgr=bgr)

    __call__ = run

    def reload(self) -> None:
        """Reads the file again. If that raises, the kernel is as it was."""
        self.context.call(_reload, self.handle)
