"""Matrices on the GPU. docs/matrices.md has their ranges and error bounds."""

import numbers
from ctypes import POINTER, c_bool, c_double, c_int, c_ssize_t, c_void_p
from typing import Any, Optional, Union

import numpy as np
import numpy.typing as npt

from ._library import Function, Handle, Struct, declare
from .context import ArgumentError, Context, Error, Resource
from .image import Array


class _View(Struct):
    c_name = "txe_matrix_view"
    _fields_ = [
        ("type", c_int),
        ("rows", c_int),
        ("columns", c_int),
        ("elements", c_void_p),
        ("row_step", c_ssize_t),
        ("column_step", c_ssize_t),
    ]


_create = declare("matrix_create", Handle, returns=Handle)
_destroy = declare("matrix_destroy", Handle, returns=None)
_rows = declare("matrix_rows", Handle)
_columns = declare("matrix_columns", Handle)
_holds_integers = declare("matrix_holds_integers", Handle, returns=c_bool)
_upload = declare("matrix_upload", Handle, POINTER(_View))
_download = declare("matrix_download", POINTER(_View), Handle)
_multiply = declare("matrix_multiply", Handle, Handle, Handle)
_add = declare("matrix_add", Handle, Handle, Handle)
_subtract = declare("matrix_subtract", Handle, Handle, Handle)
_transpose = declare("matrix_transpose", Handle, Handle)
_scale = declare("matrix_scale", Handle, Handle, c_double)
_to_floats = declare("matrix_to_floats", Handle, Handle)

# In the order of txe_element_type.
_TYPES = [np.dtype(name) for name in ("float32", "float64", "int32", "int64")]
MAX_SIDE = 2048

MatrixLike = Union["Matrix", npt.ArrayLike]


def _as_known_type(array: Array) -> Array:
    if array.dtype.kind not in "biuf":
        raise ArgumentError(f"a matrix holds integers or floats, and this array {array.dtype}")
    if array.dtype.kind == "u" and array.itemsize == 8:
        array = np.minimum(array, np.uint64(2**63 - 1))  # A plain cast would wrap.
    wide = array.itemsize > 4 or (array.dtype.kind, array.itemsize) == ("u", 4)
    dtype = _TYPES[2 * (array.dtype.kind != "f") + wide]
    whole_steps = all(stride % array.itemsize == 0 for stride in array.strides)
    return array.astype(dtype, copy=not (array.flags.aligned and whole_steps))


def _view_of(array: Array) -> _View:
    steps = (stride // array.itemsize for stride in array.strides)
    return _View(_TYPES.index(array.dtype), *array.shape, array.ctypes.data, *steps)


class Matrix(Resource):
    """A matrix that stays on the GPU, with `@`, `+`, `-`, `*` and `/` by a number, and `.T`.

    Operations do not wait, so an overflow is raised by numpy().
    """

    __array_ufunc__ = None  # `array @ matrix` comes here too.

    def __init__(
        self, array: Optional[npt.ArrayLike] = None, *, context: Optional[Context] = None
    ) -> None:
        super().__init__(context, _destroy)
        self.handle.value = _create(self.context.handle)
        self._wide = False  # It goes back as 64-bit numbers.
        if array is not None:
            self.upload(array)

    @property
    def shape(self) -> tuple[int, int]:
        return _rows(self.handle), _columns(self.handle)

    @property
    def dtype(self) -> "np.dtype[Any]":
        """That of numpy()'s result: 64 bits wide if any array that went into it was."""
        return _TYPES[2 * int(_holds_integers(self.handle)) + self._wide]

    def upload(self, array: npt.ArrayLike) -> None:
        given = np.asarray(array)
        if given.ndim != 2:
            raise ArgumentError(f"a matrix has two axes, and this array the shape {given.shape}")
        if max(given.shape) > MAX_SIDE:  # Converting it might take all memory.
            raise Error(f"the shape {given.shape} is past {MAX_SIDE} a side", "TXE_ERR_LIMIT")
        known = _as_known_type(given)
        self.context.call(_upload, self.handle, _view_of(known))
        self._wide = known.itemsize == 8

    def numpy(self) -> Array:
        """Waits for the matrix and returns its elements."""
        out = np.empty(self.shape, self.dtype)
        self.context.call(_download, _view_of(out), self.handle)
        return out

    def __array__(self, dtype: npt.DTypeLike = None, copy: Optional[bool] = None) -> Array:
        return np.asarray(self.numpy(), dtype)

    def __repr__(self) -> str:
        return "<Matrix {}x{} of {}>".format(*self.shape, self.dtype)

    def _unary(self, function: Function, *arguments: float) -> "Matrix":
        result = Matrix(context=self.context)
        self.context.call(function, result.handle, self.handle, *arguments)
        result._wide = self._wide
        return result

    def _binary(self, function: Function, *operands: MatrixLike) -> "Matrix":
        a, b = (x if isinstance(x, Matrix) else Matrix(x, context=self.context) for x in operands)
        result = Matrix(context=self.context)
        self.context.call(function, result.handle, a.handle, b.handle)
        result._wide = a._wide or b._wide
        return result

    @property
    def T(self) -> "Matrix":
        return self._unary(_transpose)

    def to_floats(self) -> "Matrix":
        """The same numbers as floats, whose results may pass 24 bits."""
        return self._unary(_to_floats)

    def __matmul__(self, other: MatrixLike) -> "Matrix":
        return self._binary(_multiply, self, other)

    def __rmatmul__(self, other: npt.ArrayLike) -> "Matrix":
        return self._binary(_multiply, other, self)

    def __add__(self, other: MatrixLike) -> "Matrix":
        return self._binary(_add, self, other)

    __radd__ = __add__

    def __sub__(self, other: MatrixLike) -> "Matrix":
        return self._binary(_subtract, self, other)

    def __rsub__(self, other: npt.ArrayLike) -> "Matrix":
        return self._binary(_subtract, other, self)

    def __mul__(self, factor: float) -> "Matrix":
        if not isinstance(factor, numbers.Real):
            raise TypeError("* scales a matrix by a number; the product of matrices is @")
        matrix = self if isinstance(factor, numbers.Integral) else self.to_floats()
        return matrix._unary(_scale, float(factor))

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Matrix":
        return self * (1 / float(divisor))

    def __neg__(self) -> "Matrix":
        return self * -1


def matmul(a: npt.ArrayLike, b: npt.ArrayLike, *, context: Optional[Context] = None) -> Array:
    """As numpy.matmul, for matrices and vectors. Integers give exact integers."""
    a, b = np.asarray(a), np.asarray(b)
    left = Matrix(a[np.newaxis] if a.ndim == 1 else a, context=context)
    product = (left @ (b[:, np.newaxis] if b.ndim == 1 else b)).numpy()
    return product.reshape(a.shape[:-1] + b.shape[1:])
