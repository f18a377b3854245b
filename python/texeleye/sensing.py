"""Compressive sensing: images and vectors from fewer numbers than they hold."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_size_t, c_uint32, c_void_p
from typing import NamedTuple, Optional

import numpy as np
import numpy.typing as npt

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, default_context
from .files import encode_path, FilePath
from .image import Array, Image, ImageLike, as_image


class _Measurements(Struct):
    c_name = "txe_measurements"
    _fields_ = [
        ("width", c_int),
        ("height", c_int),
        ("channels", c_int),
        ("seed", c_uint32),
        ("count", c_size_t),
        ("values", c_void_p),
    ]


class _Options(Struct):
    c_name = "txe_recover_opts"
    _fields_ = [("iterations", c_int), ("refinements", c_int)]


_Pointer = POINTER(_Measurements)
_sense = declare("sense", _Pointer, Handle, c_double, c_uint32)
_free = declare("measurements_free", _Pointer, returns=None)
_load = declare("measurements_load", _Pointer, Handle, c_char_p)
_save = declare("measurements_save", c_char_p, Handle, _Pointer)
_recover = declare("recover", Handle, _Pointer, POINTER(_Options))
_fill = declare("fill", Handle, Handle, Handle)
_sparse = declare(
    "recover_sparse", c_void_p, POINTER(c_double), Handle, c_void_p, c_int, c_int, c_void_p
)


def _checked_seed(seed: int) -> int:
    if not 0 <= seed < 2**32:
        raise ArgumentError(f"the seed {seed} is outside 0..{2**32 - 1}")
    return seed


class Measurements(NamedTuple):
    """What sense() took. `values` is int16."""

    width: int
    height: int
    channels: int
    seed: int
    values: Array

    @staticmethod
    def load(path: FilePath, *, context: Optional[Context] = None) -> "Measurements":
        context, loaded = context or default_context(), _Measurements()
        context.call(_load, loaded, context.handle, encode_path(path))
        return _take(loaded)

    def save(self, path: FilePath, *, context: Optional[Context] = None) -> None:
        context = context or default_context()
        context.call(_save, encode_path(path), context.handle, _lend(self))


def _take(owned: _Measurements) -> Measurements:
    try:
        values = np.empty(owned.count, np.int16)
        ctypes.memmove(values.ctypes.data, owned.values, values.nbytes)
        return Measurements(owned.width, owned.height, owned.channels, owned.seed, values)
    finally:
        _free(owned)


def _lend(measurements: Measurements) -> _Measurements:
    width, height, channels, seed, values = measurements
    if values.dtype != np.int16 or not values.flags.c_contiguous:
        raise ArgumentError("the values of measurements must be a contiguous array of int16")
    return _Measurements(
        width, height, channels, _checked_seed(seed), values.size, values.ctypes.data
    )


def sense(source: ImageLike, rate: float, seed: int = 0, *, bgr: bool = False) -> Measurements:
    """Takes `rate` random measurements for each pixel and channel."""
    image, taken = as_image(source, bgr=bgr), _Measurements()
    image.context.call(_sense, taken, image.handle, rate, _checked_seed(seed))
    return _take(taken)


def recover(
    measurements: Measurements,
    out: Optional[Image] = None,
    *,
    iterations: int = 0,
    refinements: int = 0,
) -> Image:
    """Queues the work; the result stays on the GPU. The options are those of txe_recover_opts."""
    out = out or Image()
    out.context.call(_recover, out.handle, _lend(measurements), _Options(iterations, refinements))
    return out


def fill(
    source: ImageLike, known: Optional[ImageLike] = None, out: Optional[Image] = None
) -> Image:
    """Fills the pixels where `known` is 0 or False, or without it those that are 0 themselves."""
    image = as_image(source, out.context if out else None)
    out = out or Image(context=image.context)
    if known is not None and not isinstance(known, Image):
        known = Image((np.asarray(known) != 0).view(np.uint8), context=image.context)
    out.context.call(_fill, out.handle, image.handle, known and known.handle)
    return out


class SparseVector(NamedTuple):
    entries: Array
    misfit: float  # The length of what it leaves unexplained, as a part of the measurements'.


def recover_sparse(
    matrix: npt.ArrayLike, measurements: npt.ArrayLike, *, context: Optional[Context] = None
) -> SparseVector:
    """The sparsest float32 `entries` for which `matrix @ entries` gives the measurements."""
    if np.iscomplexobj(matrix) or np.iscomplexobj(measurements):
        raise ArgumentError("the matrix and the measurements must be real")
    rows, target = (np.ascontiguousarray(each, np.float32) for each in (matrix, measurements))
    if rows.ndim != 2 or target.shape != rows.shape[:1]:
        raise ArgumentError(
            f"a matrix of shape {rows.shape} does not give measurements of shape {target.shape}"
        )
    context = context or default_context()
    entries, misfit = np.empty(rows.shape[1], np.float32), c_double()
    problem = rows.ctypes.data, *rows.shape, target.ctypes.data
    context.call(_sparse, entries.ctypes.data, byref(misfit), context.handle, *problem)
    return SparseVector(entries, misfit.value)
