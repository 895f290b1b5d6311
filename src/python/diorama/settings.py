"""The arguments that all the environments take."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from diorama import cameras
from diorama.values import Size

SENSORS = (*cameras.PICTURES, "gps", "compass")
#: No coordinate or depth is larger, in metres.
FAR = 1e6


@dataclass(frozen=True)
class Settings:
    """Lengths are in metres, and angles in degrees. `docs/agents.md` describes each."""

    sensors: tuple[str, ...] = ("rgb", "depth")
    size: Size = 128
    hfov: float = 90
    radius: float = 0.18
    height: float = 1.5
    eye_height: float | None = None
    step_height: float = 0.2
    continuous: bool = False
    forward: float = 0.25
    turn: float = 10
    tilt: float | None = None
    seconds: float = 0.1
    success_distance: float = 0.2
    success_reward: float = 2.5
    slack_reward: float = -0.01
    min_distance: float | None = None
    max_distance: float = 30
    characters: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "sensors", cameras.sensor_names(self.sensors, SENSORS))
        limits = {"hfov": 179, "forward": 10, "turn": 180, "tilt": 89, "seconds": 60}
        for name, most in (limits | {"success_distance": 100, "max_distance": math.inf}).items():
            value = getattr(self, name)
            if (name != "tilt" or value is not None) and not 0 < (value or 0) <= most:
                raise ValueError(f"{name} needs to be above 0 and at most {most}, not {value}")
        if self.forward / max(self.seconds, 1 / 60) > 50:
            raise ValueError("forward over seconds needs to be at most 50 m/s")
        if (self.min_distance or 0) > self.max_distance:
            raise ValueError("min_distance needs to be at most max_distance")

    def sensor_space(self, name: str) -> spaces.Box:
        if name == "gps":
            return spaces.Box(-FAR, FAR, (2,), np.float32)
        if name == "compass":
            return spaces.Box(-np.pi, np.pi, (1,), np.float32)
        low, high = {"rgb": (0, 255), "depth": (0, FAR), "ids": (-1, 2**24)}[name]
        shape = cameras.shape_of(cameras.view_of(self.size, self.hfov), name)
        return spaces.Box(low, high, shape, cameras.PICTURES[name][0])

    def body(self) -> dict[str, Any]:
        """Returns the arguments of `World.body`."""
        names = ("radius", "height", "eye_height", "step_height")
        return {name: getattr(self, name) for name in names}
