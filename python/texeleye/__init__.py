"""Robot vision on any OpenGL ES 2.0 GPU."""

from .camera import Camera, Display
from .context import ArgumentError, Context, Error, Timeout, default_context
from .files import load, save
from .image import Image
from .kernel import Kernel
from .life import Life
from .matrix import Matrix, matmul
from .pipeline import Pipeline, run
from .stereo import Stereo, StereoRig

__all__ = [
    "ArgumentError",
    "Camera",
    "Context",
    "Display",
    "Error",
    "Image",
    "Kernel",
    "Life",
    "Matrix",
    "Pipeline",
    "Stereo",
    "StereoRig",
    "Timeout",
    "default_context",
    "load",
    "matmul",
    "run",
    "save",
]
