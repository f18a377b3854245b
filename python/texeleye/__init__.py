"""Robot vision on any OpenGL ES 2.0 GPU."""

from .context import ArgumentError, Context, Error, Timeout, default_context
from .image import Image
from .pipeline import Pipeline, run

__all__ = [
    "ArgumentError",
    "Context",
    "Error",
    "Image",
    "Pipeline",
    "Timeout",
    "default_context",
    "run",
]
