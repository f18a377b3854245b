"""The Game of Life, on a board that stays on the GPU."""

import os
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_uint, c_uint64
from typing import Optional, Union

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, Resource
from .image import Image, ImageLike, as_image


class _Rule(Struct):
    c_name = "txe_life_rule"
    _fields_ = [("born", c_uint), ("survives", c_uint)]


class _Options(Struct):
    c_name = "txe_life_opts"
    _fields_ = [("width", c_int), ("height", c_int), ("rule", _Rule), ("wrap", c_bool)]


_parse_rule = declare("life_rule_parse", POINTER(_Rule), c_char_p, returns=c_bool)
_create = declare("life_create", POINTER(Handle), Handle, POINTER(_Options))
_destroy = declare("life_destroy", Handle, returns=None)
_add_image = declare("life_add_image", Handle, Handle)
_step = declare("life_step", Handle, c_int)
_image = declare("life_image", Handle, Handle)
_population = declare("life_population", POINTER(c_uint64), Handle)
_save = declare("life_save", c_char_p, Handle)


class Life(Resource):
    """A board of the image's size, with a live cell for each pixel above 127."""

    def __init__(
        self,
        start: ImageLike,
        rule: str = "B3/S23",
        *,
        wrap: bool = False,
        context: Optional[Context] = None,
    ) -> None:
        image = as_image(start, context)
        super().__init__(image.context, _destroy)
        options = _Options(image.shape[1], image.shape[0], wrap=wrap)
        if not _parse_rule(options.rule, rule.encode()):
            raise ArgumentError(f"'{rule}' is not a rule such as B3/S23")
        self.context.call(_create, byref(self.handle), self.context.handle, options)
        self.context.call(_add_image, self.handle, image.handle)

    def step(self, generations: int = 1) -> None:
        self.context.call(_step, self.handle, generations)

    def image(self, out: Optional[Image] = None) -> Image:
        """255 for each live cell."""
        out = out or Image(context=self.context)
        self.context.call(_image, out.handle, self.handle)
        return out

    @property
    def population(self) -> int:
        count = c_uint64()
        self.context.call(_population, byref(count), self.handle)
        return count.value

    def save(self, path: Union[str, "os.PathLike[str]"]) -> None:
        """Writes RLE, or plaintext if the name ends with .cells."""
        self.context.call(_save, os.fsencode(path), self.handle)
