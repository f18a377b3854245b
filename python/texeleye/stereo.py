"""Depth from a stereo pair."""

from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import NamedTuple, Optional

import numpy as np

from ._library import Handle, Struct, declare
from .context import Context, default_context
from .files import FilePath, encode_path
from .image import Array, Image, ImageLike, as_image

DISPARITY_SCALE = 256
_List = c_int * 256
_SIDES = ("up", "down", "left", "right")


class _Options(Struct):
    c_name = "txe_stereo_opts"
    _fields_ = [
        ("disparities", c_int),
        ("min_disparity", c_int),
        ("half_size", c_bool),
        ("levels", c_int),
        ("iterations", c_int),
        ("coarse_iterations", c_int),
        ("step_penalty", c_int),
        ("jump_penalty", c_int),
        ("subpixel", c_bool),
        ("min_confidence", c_int),
        ("speckle_size", c_int),
        ("max_megabytes", c_int),
    ]


class _Point(Struct):
    c_name = "txe_stereo_point"
    _fields_ = [(name, c_int) for name in ("x", "y", "level", "iteration")]


class _Beliefs(Struct):
    c_name = "txe_stereo_beliefs"
    _fields_ = [
        ("count", c_int),
        ("first_disparity", c_int),
        ("disparity_step", c_int),
        ("iteration", c_int),
        ("data", _List),
        ("received", _List * 4),
        ("sent", _List * 4),
        ("belief", _List),
    ]


class StereoRig(Struct):
    """A rectified pair: depth = focal_x * baseline / (disparity + offset), in metres."""

    c_name = "txe_stereo_rig"
    _fields_ = [
        (name, c_double)
        for name in ("focal_x", "focal_y", "centre_x", "centre_y", "baseline", "offset")
    ]

    def depth(self, disparity: ImageLike, row: int = 0, rows: Optional[int] = None) -> Array:
        """Rows of depth in metres, with NaN where it is unknown."""
        image = as_image(disparity)
        height, width = image.shape[:2]
        rows = height - row if rows is None else rows
        metres = np.empty((min(max(rows, 0), height), width), np.float32)
        image.context.call(_depth, metres.ctypes.data, image.handle, row, rows, self)
        return metres

    def save_cloud(
        self,
        path: FilePath,
        disparity: ImageLike,
        picture: Optional[ImageLike] = None,
        *,
        bgr: bool = False,
    ) -> None:
        """Writes a PLY point cloud, coloured by `picture`."""
        image = as_image(disparity)
        colours = None if picture is None else as_image(picture, image.context, bgr)
        image.context.call(_save, encode_path(path), image.handle, colours and colours.handle, self)


class Beliefs(NamedTuple):
    """One pixel's state. Each array runs over `disparities`; messages are keyed by side."""

    disparities: Array
    data: Array
    received: dict[str, Array]
    sent: dict[str, Array]
    belief: Array


_defaults = declare("stereo_defaults", returns=_Options)
_fast = declare("stereo_fast", returns=_Options)
_match = declare("stereo", Handle, Handle, Handle, Handle, POINTER(_Options))
_memory = declare("stereo_memory", POINTER(c_size_t), Handle, c_int, c_int, POINTER(_Options))
_probe = declare("stereo_probe", POINTER(_Beliefs), Handle, Handle, _Point, POINTER(_Options))
_colours = declare("disparity_colours", Handle, Handle, POINTER(_Options))
_depth = declare("stereo_depth", c_void_p, Handle, c_int, c_int, POINTER(StereoRig))
_save = declare("cloud_save", c_char_p, Handle, Handle, POINTER(StereoRig))


class Stereo:
    """Matches rectified pairs. The options are the fields of txe_stereo_opts."""

    def __init__(
        self, *, fast: bool = False, context: Optional[Context] = None, **options: int
    ) -> None:
        self.context = context or default_context()
        self._options = _fast() if fast else _defaults()
        self._options.update(**options)

    def apply(
        self,
        left: ImageLike,
        right: ImageLike,
        out: Optional[Image] = None,
        confidence: Optional[Image] = None,
        *,
        bgr: bool = False,
    ) -> Image:
        """Queues the work. The result stays on the GPU: uint16, in 256ths, 0 for unknown."""
        out = out or Image(context=self.context)
        pair = [as_image(image, self.context, bgr) for image in (left, right)]
        handles = [image and image.handle for image in (out, confidence, *pair)]
        self.context.call(_match, *handles, self._options)
        return out

    def run(self, left: ImageLike, right: ImageLike, *, bgr: bool = False) -> Array:
        """Disparities in pixels, as float32 with NaN for unknown."""
        stored = self.apply(left, right, bgr=bgr).numpy()
        return np.where(stored, stored / DISPARITY_SCALE, np.nan).astype(np.float32)

    __call__ = run

    def colours(self, disparity: ImageLike) -> Array:
        """An RGB view of what apply() gave."""
        image, out = as_image(disparity, self.context), Image(context=self.context)
        self.context.call(_colours, out.handle, image.handle, self._options)
        return out.numpy()

    def memory(self, width: int, height: int) -> int:
        """The bytes of textures that a pair of this size needs. Raises if it cannot fit."""
        size = c_size_t()
        self.context.call(_memory, byref(size), self.context.handle, width, height, self._options)
        return size.value

    def probe(
        self,
        left: ImageLike,
        right: ImageLike,
        x: int,
        y: int,
        level: int = 0,
        iteration: int = -1,
        *,
        bgr: bool = False,
    ) -> Beliefs:
        """A pixel's costs and messages after an iteration, by default the last."""
        pair, found = [as_image(image, self.context, bgr) for image in (left, right)], _Beliefs()
        point = _Point(x, y, level, iteration)
        self.context.call(_probe, found, pair[0].handle, pair[1].handle, point, self._options)
        data, received, sent, belief = (
            np.array(lists)[..., : found.count]
            for lists in (found.data, found.received, found.sent, found.belief)
        )
        disparities = found.first_disparity + found.disparity_step * np.arange(found.count)
        return Beliefs(
            disparities, data, dict(zip(_SIDES, received)), dict(zip(_SIDES, sent)), belief
        )
