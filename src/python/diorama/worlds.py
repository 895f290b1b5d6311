"""One playing copy of a world."""

import json
import os
from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from diorama import _native, cameras
from diorama.requests import Requests
from diorama.values import Array, Observation, Record, Size, Vector


class FloorMap(NamedTuple):
    """The floor that the player can reach, from above. Rows run along +z, and columns along +x."""

    walkable: Array
    #: The outer corner of the first cell.
    origin: list[float]
    #: The side of a cell, in metres.
    cell: float


class CameraPose(NamedTuple):
    """A pinhole camera. In its own frame it looks along -z, and +y is up."""

    position: list[float]
    #: The quaternion x, y, z, w that takes its own frame to the world's.
    rotation: list[float]
    #: fx, fy, cx and cy, in pixels.
    intrinsics: list[float]


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a request cannot hold a {type(value).__name__}")


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


class World(Requests):
    """A world with its things, its player and its physics. `Scene.world` makes one.

    Each request is a method, which returns the answer as a dictionary. Time passes only in `step`.
    Every call releases the GIL, so different worlds run on different threads at once.
    """

    def __init__(self, native: _native.World) -> None:
        self.native = native

    def request(self, do: str, members: Record | None = None) -> Any:
        """Makes a request by its name in JSON, such as `goTo`. A member that is None is left out.

        Raises:
            Error: If the request is refused. It has then changed nothing.
        """
        if do == "travel" or do.startswith("pkg."):
            self.native.will_load()
        given = {name: value for name, value in (members or {}).items() if value is not None}
        answer = json.loads(self.native.request(_encode({"do": do, **given})))
        if not answer.pop("ok"):
            raise _native.Error(answer["error"])
        return answer

    def observe(
        self,
        size: Size = 128,
        *,
        hfov: float | None = None,
        sensors: str | Iterable[str] = ("rgb", "depth", "ids"),
        out: Observation | None = None,
        who: str | None = None,
        eye: Vector | None = None,
        look: Vector | None = None,
        up: Vector = (0, 1, 0),
        near: float = 0.1,
        exact: bool = False,
    ) -> Observation:
        """Draws what the player sees, and returns an array for each sensor, from the top row down.

        Args:
            size: The side of a square picture, or its width and height.
            hfov: The horizontal field of view in degrees. The default is the camera's own.
            sensors: Any of `rgb` (uint8, height x width x 3), `depth` (float32 metres along the
                camera's axis, or 0 for the sky) and `ids` (an int32 index into `thing_ids()`, or -1).
            out: Arrays to draw into, by sensor. They take the place of `sensors`.
            who: Another character whose camera to look through.
            eye: Where the camera is, for a camera of your own. It needs `look`.
            look: The point that this camera looks at.
            up: The direction that is up for this camera.
            near: The near plane of splats, in metres.
            exact: Whether to turn level of detail off.
        """
        view = cameras.view_of(size, hfov)
        view.who, view.near, view.exact = who or "", near, exact
        if eye is not None and look is not None:
            view.aim(eye, look, up)
        elif eye is not None or look is not None:
            raise ValueError("eye and look need to be given together")
        if out is None:
            out = cameras.new_pictures(view, cameras.sensor_names(sensors, cameras.PICTURES))
        cameras.check_pictures(view, out)
        self.native.draw(view, out.get("rgb"), out.get("depth"), out.get("ids"))
        return out

    def camera_pose(self, size: Size = 128, *, hfov: float | None = None) -> CameraPose:
        """Returns the player's camera, as `observe` uses it with these arguments."""
        return CameraPose(*self.native.camera(cameras.view_of(size, hfov)))

    def thing_ids(self) -> list[str]:
        """Returns the id of the thing that each number in an `ids` picture stands for."""
        return self.native.thing_ids()

    def floor_map(self, cell: float = 0.05) -> FloorMap:
        """Returns the floor that the player can reach, in cells whose side is `cell` metres."""
        pixels, width, origin = self.native.floor_map(cell)
        return FloorMap(np.frombuffer(pixels, np.uint8)[::4].reshape(-1, width) > 0, origin, cell)

    def snapshot(self) -> bytes:
        """Returns all that is simulated, for `restore_snapshot`."""
        return self.native.snapshot()

    def restore_snapshot(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Carries on from a snapshot of this world, or of another copy of it."""
        self.native.restore_snapshot(bytes(snapshot))

    def problems(self) -> list[str]:
        """Returns the warnings and repairs of the world's load."""
        return self.native.problems()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be pickled or copied: use its Scene and its snapshot()")
