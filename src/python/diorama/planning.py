"""Finding the actions that take an agent along the shortest walk."""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from diorama import _native
from diorama.actions import Command
from diorama.agent import READINGS, Agent, turn_to
from diorama.agents import Agents

#: A stride is good enough if it shortens the walk by this share of its length.
GOOD_STRIDE = 0.9
#: A way round an obstacle has to gain this share of a stride.
LEAST_GAIN = 0.25
#: How many spots the search for such a way goes on from.
MOST_SPOTS = 150


class _Spot(NamedTuple):
    #: The metres that are left, plus a share of those that it took to get here.
    cost: float
    #: The turns to the left before each stride.
    turns: tuple[int, ...]
    distance: float
    walked: float
    position: list[float]
    facing: float
    state: bytes


def turns_for(degrees: float, turn: float) -> list[str]:
    """Returns the actions that come nearest to a turn to the left."""
    count = round(degrees / turn)
    return ["left" if count > 0 else "right"] * abs(count)


class Planner:
    """Tries strides in a copy of the agent's world, so it also gets round what no navmesh holds."""

    def __init__(self, agents: Agents, index: int) -> None:
        self._agents = agents
        self._settings = agents.settings
        self._trial = agents.tasks[index].scene.world()

    def _strides(self, spot: _Spot, goals: _native.Goals, aim: float) -> Iterator[_Spot]:
        """Yields where a stride along each heading ends, starting with those nearest to `aim`."""
        turn, forward = self._settings.turn, self._settings.forward
        half = int(180 / turn)
        counts = range(-half + (half * turn == 180), half + 1)
        readings = np.empty((1, READINGS), np.float32)
        for count in sorted(counts, key=lambda each: abs(math.remainder(each * turn - aim, 360))):
            self._trial.restore_snapshot(spot.state)
            move = np.array([self._agents.move_of(Command(forward, count * turn))], np.float32)
            _native.act(
                [self._trial.native], [goals], move, readings, self._agents.view, None, None, None
            )
            *position, facing, _, distance, _, _ = readings[0].tolist()
            walked = spot.walked + math.dist(position, spot.position)
            turns, state = (*spot.turns, count), self._trial.snapshot()
            yield _Spot(distance + walked / 2, turns, distance, walked, position, facing, state)

    def _aim(self, agent: Agent) -> float:
        """Returns the turn towards the first corner of the walk that is not under the agent."""
        corners = agent.world.path(agent.position, agent.goal_point())["points"]
        beyond = (each for each in corners if math.dist(each[::2], agent.position[::2]) > 0.1)
        return turn_to(agent.facing, np.subtract(next(beyond, agent.goal_point()), agent.position))

    def _search(self, agent: Agent) -> tuple[int, ...]:
        forward = self._settings.forward
        goals, aim = _native.Goals(agent.goal_rows), self._aim(agent)
        there = float(agent.goal_rows[agent.goal, 3]) + self._settings.success_distance
        first = _Spot(
            0, (), agent.distance, 0, agent.position, agent.facing, agent.world.snapshot()
        )
        waiting, seen = [first], set()
        for _ in range(MOST_SPOTS):
            if not waiting:
                break
            ends = []
            for end in self._strides(heapq.heappop(waiting), goals, aim):
                if end.distance <= there or agent.distance - end.distance >= GOOD_STRIDE * forward:
                    return end.turns
                ends.append(end)
            if gains := [
                end for end in ends if agent.distance - end.distance >= LEAST_GAIN * forward
            ]:
                return min(gains).turns
            for end in sorted(ends):
                if (cell := tuple(round(2 * x / forward) for x in end.position)) not in seen:
                    seen.add(cell)
                    heapq.heappush(waiting, end)
        return (round(aim / self._settings.turn),)

    def walk(self, agent: Agent) -> list[str]:
        """Returns the names of the next few actions, which end with a stride."""
        strides = ([*turns_for(count, 1), "forward"] for count in self._search(agent))
        return list(itertools.chain.from_iterable(strides))
