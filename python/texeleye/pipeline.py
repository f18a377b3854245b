"""Chains of operations written as text."""

import itertools
import os
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int
from typing import Any, Iterator, Optional

from ._library import Handle, Struct, declare
from .context import Context, Resource
from .image import Array, Image, ImageLike


class _Field(Struct):
    c_name = "txe_field"
    _fields_ = [("name", c_char_p), ("length", c_int)]


class _Result(Struct):
    c_name = "txe_result"
    _fields_ = [
        ("key", c_char_p),
        ("fields", POINTER(_Field)),
        ("field_count", c_int),
        ("is_list", c_bool),
        ("truncated", c_bool),
        ("count", c_int),
        ("values", POINTER(c_double)),
    ]


_create = declare("pipeline_create", POINTER(Handle), Handle, c_char_p)
_destroy = declare("pipeline_destroy", Handle, returns=None)
_run = declare("pipeline_run", Handle, Handle, Handle)
_wants_grey = declare("pipeline_wants_grey", Handle, returns=c_bool)
_result = declare("pipeline_result", Handle, c_int, returns=POINTER(_Result))


def _records(result: _Result) -> Iterator[Any]:
    fields = [(f.name and f.name.decode(), f.length) for f in result.fields[: result.field_count]]
    values = result.values[: result.count * sum(length for _, length in fields)]
    numbers = iter([int(value) if value.is_integer() else value for value in values])
    for _ in range(result.count):
        record = {
            name: next(numbers) if length == 1 else list(itertools.islice(numbers, length))
            for name, length in fields
        }
        yield record.get(None, record)


class Pipeline(Resource):
    """A pipeline to run again and again, such as "gray,gaussian:size=5,sobel"."""

    def __init__(self, text: str, *, context: Optional[Context] = None) -> None:
        super().__init__(context, _destroy)
        self.context.call(_create, byref(self.handle), self.context.handle, os.fsencode(text))
        self.wants_grey: bool = _wants_grey(self.handle)
        self._scratch = Image(context=self.context)

    def apply(self, source: ImageLike, out: Optional[Image] = None, *, bgr: bool = False) -> Image:
        """Queues the work, and leaves the picture on the GPU."""
        out = out or Image(context=self.context)
        if not isinstance(source, Image):
            out.upload(source, bgr=bgr, grey=self.wants_grey)
            source = out
        self.context.call(_run, out.handle, source.handle, self.handle)
        return out

    def run(self, source: ImageLike, out: Optional[Array] = None, *, bgr: bool = False) -> Array:
        """Runs the pipeline, and brings the picture back."""
        with self.context.lock:
            return self.apply(source, self._scratch, bgr=bgr).numpy(out, bgr=bgr)

    __call__ = run

    @property
    def results(self) -> dict[str, Any]:
        """What the last run measured, with the keys of the command's JSON."""
        found: dict[str, Any] = {}
        for index in itertools.count():
            pointer = _result(self.handle, index)
            if not pointer:
                break
            result = pointer.contents
            key, records = result.key.decode(), list(_records(result))
            found[key] = records if result.is_list else records[0]
            if result.truncated:
                found[key + "_truncated"] = True
        return found


def run(source: ImageLike, pipeline: str, *, bgr: bool = False) -> Array:
    """Runs pipeline text on one image. For many frames, keep a Pipeline."""
    context = source.context if isinstance(source, Image) else None
    return Pipeline(pipeline, context=context).run(source, bgr=bgr)
