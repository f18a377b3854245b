"""Images that stay on the GPU, and NumPy arrays in and out of them."""

from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from typing import Any, Optional, Union

import numpy as np
import numpy.typing as npt

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, Resource

Array = npt.NDArray[Any]


class View(Struct):
    c_name = "txe_view"
    _fields_ = [
        ("layout", c_int),
        ("width", c_int),
        ("height", c_int),
        ("pixels", c_void_p),
        ("stride", c_size_t),
        ("chroma", c_void_p * 2),
        ("chroma_stride", c_size_t),
        ("range", c_int),
        ("matrix", c_int),
    ]


_create = declare("image_create", Handle, returns=Handle)
_destroy = declare("image_destroy", Handle, returns=None)
_width = declare("image_width", Handle)
_height = declare("image_height", Handle)
_format = declare("image_format", Handle)
_upload = declare("upload", Handle, POINTER(View))
_upload_grey = declare("upload_grey", Handle, POINTER(View))
_download = declare("download", POINTER(View), Handle)
_layout_from_name = declare("layout_from_name", POINTER(c_int), c_char_p)


def layout_named(name: str) -> int:
    layout = c_int(-1)
    _layout_from_name(layout, name.encode())
    if layout.value < 0:
        raise ArgumentError(f"there is no pixel format '{name}'")
    return layout.value


# By an array's type, its shape past the first two axes, and whether colour is in BGR order.
_LAYOUTS = {
    (np.dtype(dtype), channels, bgr): layout_named(names[bgr])
    for dtype, channels, names in [
        (np.uint8, (), ("grey", "grey")),
        (np.uint8, (1,), ("grey", "grey")),
        (np.uint8, (3,), ("rgb", "bgr")),
        (np.uint8, (4,), ("rgba", "bgra")),
        (np.uint16, (), ("grey16", "grey16")),
        (np.int32, (), ("int32", "int32")),
    ]
    for bgr in (False, True)
}

# In the order of txe_format.
_ARRAY_KINDS = [(np.uint8, ()), (np.uint8, ()), (np.uint8, (3,)), (np.uint16, ()), (np.int32, ())]


def _has_plain_rows(array: Array) -> bool:
    """Whether a stride is all that a view needs to describe the array."""
    return array.flags.c_contiguous or (
        array[0].flags.c_contiguous and array.strides[0] >= array[0].nbytes
    )


def _view_of(array: Array, bgr: bool) -> View:
    layout = _LAYOUTS.get((array.dtype, array.shape[2:], bool(bgr)))
    if layout is None or array.ndim < 2 or array.size == 0:
        raise ArgumentError(
            f"an array of {array.dtype} and shape {array.shape} is no image; give uint8 as "
            "(height, width), (height, width, 3) or (height, width, 4), or 2-D uint16 or int32"
        )
    height, width = array.shape[:2]
    stride = array.strides[0] if height > 1 else array.nbytes
    return View(layout, width, height, array.__array_interface__["data"][0], stride)


class Image(Resource):
    """An image on the GPU. Colour arrays are RGB, or with `bgr` in OpenCV's order."""

    def __init__(
        self, array: Optional[Array] = None, *, bgr: bool = False, context: Optional[Context] = None
    ) -> None:
        super().__init__(context, _destroy)
        self.handle.value = _create(self.context.handle)
        if array is not None:
            self.upload(array, bgr=bgr)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of numpy()'s result."""
        return (_height(self.handle), _width(self.handle), *_ARRAY_KINDS[_format(self.handle)][1])

    def upload(self, array: Array, *, bgr: bool = False, grey: bool = False) -> None:
        """With `grey`, colour is converted on its way in."""
        array = np.asarray(array)
        if array.ndim >= 2 and not _has_plain_rows(array):
            array = np.ascontiguousarray(array)
        self.context.call(_upload_grey if grey else _upload, self.handle, _view_of(array, bgr))

    def numpy(self, out: Optional[Array] = None, *, bgr: bool = False) -> Array:
        """Waits for the image and returns its pixels, in `out` if that is given."""
        if out is None:
            dtype, channels = _ARRAY_KINDS[_format(self.handle)]
            out = np.empty((_height(self.handle) or 1, _width(self.handle) or 1, *channels), dtype)
        elif not out.flags.writeable or not _has_plain_rows(out):
            out[...] = self.numpy(np.empty(out.shape, out.dtype), bgr=bgr)
            return out
        self.context.call(_download, _view_of(out, bgr), self.handle)
        return out


ImageLike = Union[Image, Array]


def as_image(source: ImageLike, context: Optional[Context] = None, bgr: bool = False) -> Image:
    return source if isinstance(source, Image) else Image(source, bgr=bgr, context=context)
