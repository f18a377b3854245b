"""Poses, scans and occupancy grids, as ROS has them, and their files."""

import ctypes
import math
from ctypes import POINTER, c_char_p, c_double, c_float, c_int
from pathlib import Path
from typing import NamedTuple, Optional

import numpy as np
import numpy.typing as npt

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, default_context
from .files import FilePath, encode_path
from .image import Array

PoseLike = tuple[float, float, float]


class Pose(NamedTuple):
    """Metres, and radians anticlockwise."""

    x: float = 0
    y: float = 0
    yaw: float = 0


class CPose(Struct):
    c_name = "txe_pose"
    _fields_ = [(name, c_double) for name in Pose._fields]

    def value(self) -> Pose:
        return Pose(self.x, self.y, self.yaw)


class CScan(Struct):
    c_name = "txe_scan"
    _fields_ = [
        *((name, c_float) for name in ("angle_min", "angle_increment", "range_min", "range_max")),
        ("ranges", POINTER(c_float)),
        ("count", c_int),
        ("sensor", CPose),
    ]


class CGrid(Struct):
    c_name = "txe_grid"
    _fields_ = [
        ("width", c_int),
        ("height", c_int),
        ("resolution", c_double),
        ("origin", CPose),
        ("cells", POINTER(ctypes.c_int8)),
    ]

    def take(self) -> "Grid":
        """Frees what the library filled."""
        try:
            cells = np.ctypeslib.as_array(self.cells, (self.height, self.width)).copy()
            return Grid(cells, self.resolution, self.origin.value())
        finally:
            _free_grid(self)


class _Entry(Struct):
    c_name = "txe_log_entry"
    _fields_ = [("time", c_double), ("pose", CPose), ("odometry", CPose), ("scan", CScan)]


class _Log(Struct):
    c_name = "txe_laser_log"
    _fields_ = [("entries", POINTER(_Entry)), ("count", c_int)]


_free_grid = declare("grid_free", POINTER(CGrid), returns=None)
_load_ros = declare("ros_map_load", POINTER(CGrid), Handle, c_char_p)
_load_movingai = declare("movingai_load", POINTER(CGrid), Handle, c_char_p)
_save_ros = declare("ros_map_save", c_char_p, Handle, POINTER(CGrid))
_load_log = declare("carmen_load", POINTER(_Log), Handle, c_char_p)
_free_log = declare("laser_log_free", POINTER(_Log), returns=None)


class Scan(NamedTuple):
    """As sensor_msgs/LaserScan. `sensor` is the laser as seen from the robot."""

    ranges: npt.ArrayLike
    angle_min: float
    angle_increment: float
    range_min: float = 0
    range_max: float = math.inf
    sensor: PoseLike = Pose()

    def lend(self) -> CScan:
        ranges = np.ascontiguousarray(self.ranges, np.float32)
        if ranges.ndim != 1:
            raise ArgumentError(f"a scan's ranges are a list, not of shape {ranges.shape}")
        pointer = ranges.ctypes.data_as(POINTER(c_float))
        scan = CScan(*self[1:5], pointer, ranges.size, CPose(*self.sensor))
        scan.borrowed = ranges
        return scan


class Grid(NamedTuple):
    """As nav_msgs/OccupancyGrid: `cells[y, x]` is a chance in percent, or -1 for unknown."""

    cells: Array
    resolution: float
    origin: PoseLike = Pose()

    @staticmethod
    def load(path: FilePath, *, context: Optional[Context] = None) -> "Grid":
        """Reads a Moving AI `.map`, or else a ROS map's YAML file."""
        context, grid = context or default_context(), CGrid()
        load = _load_movingai if Path(path).suffix.lower() == ".map" else _load_ros
        context.call(load, grid, context.handle, encode_path(path))
        return grid.take()

    def save(self, path: FilePath, *, context: Optional[Context] = None) -> None:
        """Writes a ROS map: the YAML file, and a PGM beside it."""
        context = context or default_context()
        context.call(_save_ros, encode_path(path), context.handle, self.lend())

    def lend(self) -> CGrid:
        cells = np.ascontiguousarray(self.cells, np.int8)
        if cells.ndim != 2 or np.asarray(self.cells).dtype == bool:
            raise ArgumentError("a grid's cells are rows of numbers: -1, or 0 to 100")
        if not np.array_equal(cells, self.cells):
            raise ArgumentError("a grid's cells must be whole numbers from -1 to 100")
        pointer = cells.ctypes.data_as(POINTER(ctypes.c_int8))
        grid = CGrid(*cells.shape[::-1], self.resolution, CPose(*self.origin), pointer)
        grid.borrowed = cells
        return grid


class LogEntry(NamedTuple):
    time: float
    pose: Pose
    odometry: Pose
    scan: Scan


def _entry_of(entry: _Entry) -> LogEntry:
    scan = entry.scan
    ranges = np.ctypeslib.as_array(scan.ranges, (scan.count,)).copy()
    copy = Scan(ranges, scan.angle_min, scan.angle_increment, scan.range_min, scan.range_max)
    return LogEntry(entry.time, entry.pose.value(), entry.odometry.value(), copy)


def load_carmen(path: FilePath, *, context: Optional[Context] = None) -> list[LogEntry]:
    """The scans of a CARMEN log."""
    context, log = context or default_context(), _Log()
    context.call(_load_log, log, context.handle, encode_path(path))
    try:
        return [_entry_of(entry) for entry in log.entries[: log.count]]
    finally:
        _free_log(log)
