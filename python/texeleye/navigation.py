"""Mapping, localization and path finding. Options are the fields of the C structs."""

from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int, c_uint64, c_void_p
from typing import NamedTuple, Optional

import numpy as np
import numpy.typing as npt

from ._library import Handle, Struct, declare
from .context import ArgumentError, Context, Resource
from .image import Array
from .maps import CGrid, CPose, CScan, Grid, Pose, PoseLike, Scan

_Out = POINTER(Handle)


class _MapOptions(Struct):
    c_name = "txe_gridmap_opts"
    _fields_ = [("resolution", c_double), ("max_range", c_double)]


_map_defaults = declare("gridmap_defaults", returns=_MapOptions)
_map_create = declare("gridmap_create", _Out, Handle, POINTER(_MapOptions))
_map_destroy = declare("gridmap_destroy", Handle, returns=None)
_map_add = declare("gridmap_add", Handle, POINTER(CScan), CPose)
_map_write = declare("gridmap_write", Handle, POINTER(CGrid))
_map_read = declare("gridmap_read", POINTER(CGrid), Handle, c_int)


class GridMap(Resource):
    """A map on the GPU, drawn from scans at known poses."""

    def __init__(self, *, context: Optional[Context] = None, **options: float) -> None:
        super().__init__(context, _map_destroy)
        chosen = _map_defaults()
        chosen.update(**options)
        self.context.call(_map_create, byref(self.handle), self.context.handle, chosen)

    def add(self, scan: Scan, pose: PoseLike) -> None:
        self.context.call(_map_add, self.handle, scan.lend(), CPose(*pose))

    def write(self, grid: Grid) -> None:
        """Replaces the map, so that further scans add to the grid."""
        self.context.call(_map_write, self.handle, grid.lend())

    def read(self, percent: bool = False) -> Grid:
        """What has been seen: free, occupied or unknown, or else each cell's chance."""
        grid = CGrid()
        self.context.call(_map_read, grid, self.handle, percent)
        return grid.take()


class _SlamOptions(Struct):
    c_name = "txe_slam_opts"
    _fields_ = [("keep_distance", c_double), ("keep_angle", c_double), ("close_loops", c_bool)]


_slam_defaults = declare("slam_defaults", returns=_SlamOptions)
_slam_create = declare("slam_create", _Out, Handle, POINTER(_SlamOptions))
_slam_destroy = declare("slam_destroy", Handle, returns=None)
_slam_add = declare("slam_add", POINTER(CPose), Handle, POINTER(CScan), CPose)
_slam_optimize = declare("slam_optimize", Handle)
_slam_pose = declare("slam_pose", POINTER(CPose), Handle, c_int, returns=c_bool)
_slam_draw = declare("slam_draw", Handle, Handle)


class Slam(Resource):
    """Finds where scans were taken from odometry and the scans alone."""

    def __init__(self, *, context: Optional[Context] = None, **options: float) -> None:
        super().__init__(context, _slam_destroy)
        chosen = _slam_defaults()
        chosen.update(**options)
        self.context.call(_slam_create, byref(self.handle), self.context.handle, chosen)

    def add(self, scan: Scan, odometry: PoseLike) -> Pose:
        """Gives where the robot is now."""
        pose = CPose()
        self.context.call(_slam_add, pose, self.handle, scan.lend(), CPose(*odometry))
        return pose.value()

    def trajectory(self) -> list[Pose]:
        """The best estimate for each scan so far."""
        poses: list[Pose] = []
        pose = CPose()
        with self.context.lock:
            self.context.call(_slam_optimize, self.handle)
            while _slam_pose(pose, self.handle, len(poses)):
                poses.append(pose.value())
        return poses

    def grid(self, **options: float) -> Grid:
        """The map of the scans so far. The options are GridMap's."""
        with GridMap(context=self.context, **options) as drawn:
            self.context.call(_slam_draw, drawn.handle, self.handle)
            return drawn.read()


class _LocalizerOptions(Struct):
    c_name = "txe_localizer_opts"
    _fields_ = [
        ("particles", c_int),
        ("range_noise", c_double),
        ("motion_noise", c_double),
        ("seed", c_uint64),
    ]


class _Estimate(Struct):
    c_name = "txe_estimate"
    _fields_ = [
        ("pose", CPose),
        ("covariance", c_double * 9),
        ("fit", c_double),
        ("jumped", c_bool),
    ]


class Estimate(NamedTuple):
    pose: Pose
    covariance: Array  # 3x3, of x, y and yaw.
    fit: float  # The share of the readings that end at a wall.
    jumped: bool  # The pose comes from a search of the whole map.


_localizer_defaults = declare("localizer_defaults", returns=_LocalizerOptions)
_localizer_create = declare(
    "localizer_create", _Out, Handle, POINTER(CGrid), POINTER(_LocalizerOptions)
)
_localizer_destroy = declare("localizer_destroy", Handle, returns=None)
_localizer_start = declare("localizer_start", Handle, POINTER(CPose))
_localizer_update = declare("localizer_update", POINTER(_Estimate), Handle, POINTER(CScan), CPose)


class Localizer(Resource):
    """Finds the robot on a known map."""

    def __init__(self, grid: Grid, *, context: Optional[Context] = None, **options: float) -> None:
        super().__init__(context, _localizer_destroy)
        chosen = _localizer_defaults()
        chosen.update(**options)
        self.context.call(
            _localizer_create, byref(self.handle), self.context.handle, grid.lend(), chosen
        )

    def start(self, pose: Optional[PoseLike]) -> None:
        """Says roughly where the next scan is taken; None forgets where the robot is."""
        self.context.call(_localizer_start, self.handle, None if pose is None else CPose(*pose))

    def update(self, scan: Scan, odometry: PoseLike) -> Estimate:
        found = _Estimate()
        self.context.call(_localizer_update, found, self.handle, scan.lend(), CPose(*odometry))
        covariance = np.reshape(found.covariance, (3, 3))
        return Estimate(found.pose.value(), covariance, found.fit, found.jumped)


class _PlannerOptions(Struct):
    c_name = "txe_planner_opts"
    _fields_ = [("radius", c_double), ("unknown_is_free", c_bool), ("costs", c_void_p)]


class _Point(Struct):
    c_name = "txe_point"
    _fields_ = [("x", c_double), ("y", c_double)]


class _Path(Struct):
    c_name = "txe_path"
    _fields_ = [
        ("outcome", c_int),
        ("length", c_double),
        ("cost", c_double),
        ("points", POINTER(c_double)),
        ("count", c_int),
    ]


class Path(NamedTuple):
    outcome: str  # "found", "no way", "start off the map" and so on.
    length: float  # Infinite unless a path was found, as is the cost.
    cost: float
    points: Array  # Rows of x and y.


_FIELD_METHODS = ("auto", "gpu", "cpu")
_planner_create = declare("planner_create", _Out, Handle, POINTER(CGrid), POINTER(_PlannerOptions))
_planner_destroy = declare("planner_destroy", Handle, returns=None)
_planner_set_method = declare("planner_set_method", Handle, c_int)
_planner_set_goal = declare("planner_set_goal", Handle, _Point)
_planner_path = declare("planner_path", POINTER(_Path), Handle, _Point, c_bool)
_outcome_name = declare("path_outcome_name", c_int, returns=c_char_p)


class Planner(Resource):
    """Shortest ways over a grid.

    `costs` has a uint8 for each cell, and `method` says where a field with costs is computed.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        radius: float = 0,
        unknown_is_free: bool = False,
        costs: Optional[npt.NDArray[np.uint8]] = None,
        method: str = "auto",
        context: Optional[Context] = None,
    ) -> None:
        super().__init__(context, _planner_destroy)
        if method not in _FIELD_METHODS:
            raise ArgumentError(f"the method is {method!r}, and must be one of {_FIELD_METHODS}")
        chosen = _PlannerOptions(radius, unknown_is_free)
        if costs is not None:
            if costs.dtype != np.uint8 or costs.shape != np.shape(grid.cells):
                raise ArgumentError("the costs must be uint8, and of the grid's shape")
            costs = np.ascontiguousarray(costs)
            chosen.costs = costs.ctypes.data
        self.context.call(
            _planner_create, byref(self.handle), self.context.handle, grid.lend(), chosen
        )
        self.context.call(_planner_set_method, self.handle, _FIELD_METHODS.index(method))

    def set_goal(self, goal: tuple[float, float]) -> None:
        """Computes the field, which then serves any number of starts."""
        self.context.call(_planner_set_goal, self.handle, _Point(*goal))

    def path(self, start: tuple[float, float], smooth: bool = False) -> Path:
        found = _Path()
        with self.context.lock:
            self.context.call(_planner_path, found, self.handle, _Point(*start), smooth)
            points = np.reshape(found.points[: 2 * found.count], (-1, 2))
        return Path(_outcome_name(found.outcome).decode(), found.length, found.cost, points)
