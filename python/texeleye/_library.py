"""Finds the C library and declares its functions. ctypes releases the GIL during each call."""

import ctypes
import os
from pathlib import Path
from typing import Any, Callable, ClassVar

Function = Callable[..., Any]
Handle = ctypes.c_void_p


def _folder() -> str:
    """Where the libraries are: as told, in the package, in the checkout, or on the system."""
    package = Path(__file__).resolve().parent
    folders = [Path(os.environ.get("TEXELEYE_LIBRARY_DIR", package)), package.parents[1] / "build"]
    return next((f"{folder}/" for folder in folders if (folder / "libtexeleye.so.0").exists()), "")


# The second finds the first loaded, and a symbol is looked up in both.
ctypes.CDLL(_folder() + "libtexeleye.so.0")
_library = ctypes.CDLL(_folder() + "libtexeleye-io.so.0")


def declare(name: str, *arguments: Any, returns: Any = ctypes.c_int) -> Function:
    """The C function txe_<name>. Most return a status."""
    function = _library["txe_" + name]
    function.argtypes = arguments
    function.restype = returns
    return function


class Struct(ctypes.Structure):
    """Mirrors the C struct `c_name`. A test holds every mirror to the headers."""

    c_name: ClassVar[str]

    def update(self, **fields: object) -> None:
        known = [field[0] for field in self._fields_]
        for name, value in fields.items():
            if name not in known:
                raise TypeError(f"there is no option '{name}'; there are {', '.join(known)}")
            if value is not None:
                setattr(self, name, os.fsencode(value) if isinstance(value, str) else value)
