"""Frames from a camera, a pipe or a file, and a screen to show them on."""

import os
import time
from ctypes import (
    POINTER,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_uint64,
)
from typing import Any, Iterator, NamedTuple, Optional, Union

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, Error, Resource, Timeout
from .image import Image, ImageLike, as_image

# Python sees Ctrl-C only between calls.
_SLICE_MS = 100
_STALL_SECONDS = 5
_RANGES = {None: 0, "limited": 1, "full": 2}
_MATRICES = {None: -1, 601: 0, 709: 1}
_KEEPS = {None: 0, "newest": 1, "every": 2}


class _Options(Struct):
    c_name = "txe_camera_opts"
    _fields_ = [
        ("width", c_int),
        ("height", c_int),
        ("format", c_char_p),
        ("fps", c_double),
        ("stride", c_size_t),
        ("range", c_int),
        ("matrix", c_int),
        ("grey", c_bool),
        ("keep", c_int),
    ]


class _Info(Struct):
    c_name = "txe_camera_info"
    _fields_ = [
        ("width", c_int),
        ("height", c_int),
        ("format", c_char * 16),
        ("fps", c_double),
        ("stride", c_size_t),
        ("range", c_int),
        ("matrix", c_int),
        ("live", c_bool),
        ("still", c_bool),
        ("device", c_bool),
        ("zero_copy", c_bool),
    ]


class _Frame(Struct):
    c_name = "txe_frame_info"
    _fields_ = [("time", c_double), ("sequence", c_uint64), ("dropped", c_uint64)]


_defaults = declare("camera_defaults", returns=_Options)
_open = declare("camera_open", POINTER(Handle), Handle, c_char_p, POINTER(_Options))
_close = declare("camera_close", Handle, returns=None)
_read = declare("camera_read", Handle, Handle, c_int)
_reopen = declare("camera_reopen", Handle)
_fd = declare("camera_fd", Handle)
_query = declare("camera_query", Handle, returns=_Info)
_frame = declare("camera_frame", Handle, returns=_Frame)
_set_control = declare("camera_set_control", Handle, c_char_p, c_char_p)
_get_control = declare("camera_get_control", POINTER(c_int64), Handle, c_char_p)
_display_open = declare("display_open", POINTER(Handle), Handle, c_char_p)
_display_close = declare("display_close", Handle, returns=None)
_display_show = declare("display_show", Handle, Handle)


class Mode(NamedTuple):
    """What the source granted."""

    width: int
    height: int
    format: str
    fps: float


class FrameInfo(NamedTuple):
    """`time` is like time.monotonic(), if the source is live."""

    time: float
    sequence: int
    dropped: int


def _one_of(name: str, choices: dict[Any, int], value: object) -> int:
    if value not in choices:
        raise ArgumentError(f"{name} is one of {list(choices)}, and not {value!r}")
    return choices[value]


class Camera(Resource):
    """A V4L2 device, a file, "-" or "test:". Iterating gives each frame as an Image."""

    def __init__(
        self,
        name: Union[str, "os.PathLike[str]"] = "/dev/video0",
        *,
        size: tuple[int, int] = (0, 0),
        format: Optional[str] = None,
        fps: float = 0,
        stride: int = 0,
        range: Optional[str] = None,
        matrix: Optional[int] = None,
        grey: bool = False,
        keep: Optional[str] = None,
        context: Optional[Context] = None,
    ) -> None:
        super().__init__(context, _close)
        options = _defaults()
        options.update(width=size[0], height=size[1], format=format, fps=fps, stride=stride)
        options.update(
            range=_one_of("range", _RANGES, range),
            matrix=_one_of("matrix", _MATRICES, matrix),
            keep=_one_of("keep", _KEEPS, keep),
            grey=grey,
        )
        self.context.call(
            _open, byref(self.handle), self.context.handle, os.fsencode(name), options
        )

    def read(self, timeout: Optional[float] = None, out: Optional[Image] = None) -> Optional[Image]:
        """The next frame, or None at the end. Raises Timeout after `timeout` seconds."""
        out = out or Image(context=self.context)
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            wait = max(0, min(_SLICE_MS, (deadline - time.monotonic()) * 1000))
            try:
                self.context.call(_read, out.handle, self.handle, round(wait))
                return out
            except Timeout:
                if time.monotonic() >= deadline:
                    raise
            except Error as error:
                if error.status == "TXE_END":
                    return None
                raise

    def __iter__(self) -> Iterator[Image]:
        """A pipe may be silent for as long as it likes, but a stalled device raises Timeout."""
        info = _query(self.handle)
        timeout = _STALL_SECONDS + 2 / (info.fps or 1) if info.device else None
        return iter(lambda: self.read(timeout), None)

    def reopen(self) -> None:
        """Tries once to open a device that has gone, with the same options and controls."""
        self.context.call(_reopen, self.handle)

    def fileno(self) -> int:
        """For select(): readable when a frame waits. -1 if reading never waits."""
        return int(_fd(self.handle))

    def set_control(self, name: str, value: Union[int, str]) -> None:
        """Such as ("exposure", 100) or ("focus", "auto")."""
        text = value if isinstance(value, str) else f"{value:.17g}"
        self.context.call(_set_control, self.handle, name.encode(), text.encode())

    def get_control(self, name: str) -> int:
        value = c_int64()
        self.context.call(_get_control, byref(value), self.handle, name.encode())
        return value.value

    @property
    def mode(self) -> Mode:
        info = _query(self.handle)
        return Mode(info.width, info.height, info.format.decode(), info.fps)

    @property
    def frame_info(self) -> FrameInfo:
        """Describes the frame that was read last."""
        frame = _frame(self.handle)
        return FrameInfo(frame.time, frame.sequence, frame.dropped)


class Display(Resource):
    """A screen, through KMS. Closing it brings the console back."""

    def __init__(self, name: str = "", *, context: Optional[Context] = None) -> None:
        super().__init__(context, _display_close)
        self.context.call(_display_open, byref(self.handle), self.context.handle, os.fsencode(name))

    def show(self, source: ImageLike, *, bgr: bool = False) -> None:
        image = as_image(source, self.context, bgr)
        self.context.call(_display_show, self.handle, image.handle)
