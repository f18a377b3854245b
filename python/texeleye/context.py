"""The connection to a GPU, and the base of what is made from it."""

import ctypes
import threading
import warnings
from ctypes import POINTER, byref, c_char_p, c_int, c_uint, c_void_p
from typing import Any, NamedTuple, Optional, TypeVar

from ._library import Function, Handle, Struct, declare

_Warn = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
_warn = _Warn(lambda _, message: warnings.warn(message.decode(errors="replace"), stacklevel=4))


class _Options(Struct):
    c_name = "txe_context_opts"
    _fields_ = [
        ("device", c_char_p),
        ("disable", c_uint),
        ("max_texture_size", c_int),
        ("warn", _Warn),
        ("user", c_void_p),
    ]


class _Info(Struct):
    c_name = "txe_gpu_info"
    _fields_ = [
        ("renderer", c_char_p),
        ("version", c_char_p),
        ("device", c_char_p),
        ("software_reason", c_char_p),
        ("max_texture_size", c_int),
        ("features", c_uint),
    ]


_defaults = declare("context_defaults", returns=_Options)
_create = declare("context_create", POINTER(Handle), POINTER(_Options))
_destroy = declare("context_destroy", Handle, returns=None)
_release = declare("context_release", Handle, returns=None)
_info = declare("context_info", Handle, returns=_Info)
_register_io = declare("io_register", Handle)
_finish = declare("finish", Handle)
_message = declare("message", Handle, returns=c_char_p)
_status_name = declare("status_name", c_int, returns=c_char_p)


class Error(Exception):
    """A failure in the library. `status` is its name in C, such as "TXE_ERR_LIMIT"."""

    def __init__(self, message: str, status: str = "") -> None:
        super().__init__(message)
        self.status = status


class ArgumentError(Error, ValueError):
    """A wrong argument, or wrong pipeline text."""


class Timeout(Error, TimeoutError):
    """No frame came in time."""


_ERRORS = {
    "TXE_ERR_ARGUMENT": ArgumentError,
    "TXE_ERR_SYNTAX": ArgumentError,
    "TXE_ERR_TIMEOUT": Timeout,
}


class Info(NamedTuple):
    renderer: str
    device: str
    software_reason: Optional[str]
    max_texture_size: int


class Context:
    """One connection to a GPU. It stays with the thread that last used it: see release()."""

    def __init__(self, device: Optional[str] = None, max_texture_size: int = 0) -> None:
        self.handle = Handle()
        self.lock = threading.RLock()
        self._users = 1
        options = _defaults()
        options.update(device=device, max_texture_size=max_texture_size, warn=_warn)
        self.call(_create, byref(self.handle), options)
        self.call(_register_io, self.handle)

    def call(self, function: Function, *arguments: Any) -> None:
        """Calls a C function that returns a status, and raises if it failed."""
        with self.lock:
            status = function(*arguments)
            if status:
                name = _status_name(status).decode()
                message = _message(self.handle).decode(errors="replace")
                if any(isinstance(each, Handle) and not each for each in arguments):
                    message = "the object has been closed"
                raise _ERRORS.get(name, Error)(message, name)

    def finish(self) -> None:
        """Waits until the GPU has done all queued work."""
        self.call(_finish, self.handle)

    def release(self) -> None:
        """Lets another thread use the context. Call it on the thread that last did."""
        with self.lock:
            _release(self.handle)

    @property
    def info(self) -> Info:
        info = _info(self.handle)
        reason = info.software_reason and info.software_reason.decode()
        return Info(info.renderer.decode(), info.device.decode(), reason, info.max_texture_size)

    def count_users(self, change: int, destroy: Function = _destroy) -> None:
        """The collector finalizes in any order, and the C context must be the last to go."""
        with self.lock:
            self._users += change
            if self._users == 0:
                destroy(self.handle)

    def __del__(self) -> None:
        self.count_users(-1)


_this_thread = threading.local()


def default_context() -> Context:
    """The calling thread's own context, made on first use."""
    try:
        context: Context = _this_thread.context
    except AttributeError:
        context = _this_thread.context = Context()
    return context


_Self = TypeVar("_Self", bound="Resource")


class Resource:
    """Owns a C object. It is freed by close(), at the end of a `with`, or when collected."""

    _destroy: Optional[Function] = None

    def __init__(self, context: Optional[Context], destroy: Function) -> None:
        self.context = context or default_context()
        self.handle = Handle()
        self.context.count_users(+1)
        self._destroy = destroy

    def close(self) -> None:
        destroy, self._destroy = self._destroy, None
        if destroy:
            with self.context.lock:
                destroy(self.handle)
                self.handle.value = None
            self.context.count_users(-1)

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()
