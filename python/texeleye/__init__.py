"""Robot vision on any OpenGL ES 2.0 GPU."""

from .camera import Camera, Display
from .context import ArgumentError, Context, Error, Timeout, default_context
from .files import load, save
from .image import Image
from .kernel import Kernel
from .life import Life
from .maps import Grid, Pose, Scan, load_carmen
from .matrix import Matrix, matmul
from .navigation import GridMap, Localizer, Planner, Slam
from .pipeline import Pipeline, run
from .sensing import Measurements, fill, recover, recover_sparse, sense
from .stereo import Stereo, StereoRig

__all__ = [
    "ArgumentError",
    "Camera",
    "Context",
    "Display",
    "Error",
    "Grid",
    "GridMap",
    "Image",
    "Kernel",
    "Life",
    "Localizer",
    "Matrix",
    "Measurements",
    "Pipeline",
    "Planner",
    "Pose",
    "Scan",
    "Slam",
    "Stereo",
    "StereoRig",
    "Timeout",
    "default_context",
    "fill",
    "load",
    "load_carmen",
    "matmul",
    "recover",
    "recover_sparse",
    "run",
    "save",
    "sense",
]
