"""The frames of `render`: the agent's view beside a map of its path."""

import math
from collections.abc import Sequence

import numpy as np

from diorama import _native
from diorama.agent import Agent
from diorama.values import Array, Vector

#: A frame's height, and the map's side, in pixels.
SIDE = 320
#: The metres that the map shows round the shortest walk.
MARGIN = 2
WALL, FLOOR = (40, 44, 52), (225, 225, 220)
SHORTEST, WALKED, GOAL, AGENT = (60, 170, 90), (50, 110, 230), (225, 60, 50), (245, 150, 20)


class _Map:
    """The floor round one episode. As from above, +x is to the right and +z is down."""

    def __init__(self, agent: Agent) -> None:
        walk = agent.world.path(agent.trail[0], agent.goal_point())["points"] or [agent.trail[0]]
        level = np.array(walk)[:, ::2]
        self._scale = SIDE / (np.ptp(level, axis=0).max() + 2 * MARGIN)
        self._corner = (level.min(0) + level.max(0)) / 2 - SIDE / 2 / self._scale
        floor = agent.world.floor_map()
        cells = [
            np.floor((corner + (np.arange(SIDE) + 0.5) / self._scale - origin) / floor.cell)
            for corner, origin in zip(self._corner, floor.origin[::2], strict=True)
        ]
        padded = np.pad(floor.walkable, 1)
        columns, rows = (
            (each + 1).clip(0, count - 1).astype(int)
            for each, count in zip(cells, padded.shape[::-1], strict=True)
        )
        self._floor = np.where(padded[np.ix_(rows, columns)][..., None], FLOOR, WALL).astype(
            np.uint8
        )
        self._line(self._floor, walk, SHORTEST, 1)

    def _line(self, picture: Array, points: Sequence[Vector], colour: Vector, radius: int) -> None:
        ends = (np.array([points[0], *points])[:, ::2] - self._corner) * self._scale
        along = np.cumsum([0, *np.linalg.norm(np.diff(ends, axis=0), axis=1)])
        marks = np.linspace(0, along[-1], int(min(along[-1], 100 * SIDE)) + 1)
        x, y = (np.interp(marks, along, ends[:, axis]).astype(int) for axis in (0, 1))
        dy, dx = np.nonzero(
            np.hypot(*np.mgrid[-radius : radius + 1, -radius : radius + 1]) <= radius
        )
        x, y = x[:, None] + dx - radius, y[:, None] + dy - radius
        inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
        picture[y[inside], x[inside]] = colour

    def draw(self, agent: Agent) -> Array:
        picture = self._floor.copy()
        heading = math.radians(agent.facing)
        ahead = np.array([math.sin(heading), 0, math.cos(heading)]) * 16 / self._scale
        self._line(picture, [agent.goal_point()], GOAL, 6)
        self._line(picture, agent.trail, WALKED, 1)
        self._line(picture, [agent.position], AGENT, 6)
        self._line(picture, [agent.position, agent.position + ahead], AGENT, 2)
        return picture


def frame(agent: Agent, sensor: _native.View) -> Array:
    # Video encoders need even sides.
    width = 2 * min(max(1, round(SIDE * sensor.width / sensor.height / 2)), 2 * SIDE)
    view = agent.world.observe((width, SIDE), hfov=sensor.hfov, sensors="rgb")["rgb"]
    if "map" not in agent.notes:
        agent.notes["map"] = _Map(agent)
    return np.hstack([view, agent.notes["map"].draw(agent)])
