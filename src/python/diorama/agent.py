"""One agent's world, and how its episode stands."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from diorama import _native
from diorama.episodes import Episode
from diorama.values import Array, Vector
from diorama.worlds import World

#: The numbers that `_native.act` reports of each agent.
READINGS = 8


def goal_rows(points: Sequence[Vector], beyond: Any = 0) -> Array:
    """Returns each goal's x, y and z, and the metres that are still left after it."""
    rows = np.empty((len(points), 4), np.float32)
    rows[:, :3], rows[:, 3] = np.reshape(np.array(points), (-1, 3)), beyond
    return rows


def turn_to(facing: float, way: Vector) -> float:
    """Returns the degrees that a heading has to turn left by, to look along a direction."""
    return math.remainder(math.degrees(math.atan2(way[0], way[2])) - facing, 360)


class Agent:
    """The state of one episode. Its task moves the goals, and `Agents` does the rest."""

    def __init__(self, world: World, episode: Episode, goals: Array) -> None:
        self.world = world
        self.episode = episode
        self.set_goals(goals)
        #: Where the feet are.
        self.position: list[float] = list(episode.start)
        self.facing = episode.facing
        self.pitch = 0.0
        self.collided = False
        #: The metres that are left by the shortest walk, and the goal that it leads to.
        self.distance = math.inf
        self.goal = 0
        #: What `distance` was at the start, and the metres that have been walked since.
        self.shortest = 0.0
        self.walked = 0.0
        self.trail: list[list[float]] = []
        self.success = False
        #: What the task keeps for this episode.
        self.notes: dict[str, Any] = {}

    def set_goals(self, rows: Array) -> None:
        self.goal_rows = rows
        self.goals = _native.Goals(rows)

    def read(self, reading: list[float]) -> None:
        """Takes in one row of what `_native.act` reports."""
        position = reading[:3]
        self.walked += math.dist(position, self.position) if self.trail else 0
        self.position = position
        self.trail.append(position)
        self.facing, self.pitch = reading[3:5]
        self.collided = reading[7] != 0
        self.measured(reading[5], int(reading[6]))

    def measured(self, distance: float, goal: int) -> None:
        """Sets the distance. Where no walk leads to a goal, the agent has come no nearer to it."""
        if distance < math.inf:
            self.distance, self.goal = distance, goal
        else:
            self.goal = min(self.goal, len(self.goal_rows) - 1)
            self.distance = max(self.distance, math.dist(self.position, self.goal_point()))

    def goal_point(self) -> list[float]:
        point: list[float] = self.goal_rows[self.goal, :3].tolist()
        return point

    def spl(self) -> float:
        """Returns success, weighted by how near the walk was to the shortest."""
        longer = max(self.walked, self.shortest)
        return (self.shortest / longer if longer > 0 else 1.0) if self.success else 0.0
