"""The agents of an environment, who are all moved and drawn by one native call."""

import dataclasses
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from diorama import _native, cameras
from diorama._native import Error
from diorama.actions import Actions, Command
from diorama.agent import READINGS, Agent
from diorama.episodes import Episode, listed
from diorama.pick_place import PickPlace
from diorama.scenes import Scene, absolute
from diorama.settings import Settings
from diorama.tasks import ImageNav, ObjectNav, PointNav, Task
from diorama.values import Array, File, Observation

TASKS: dict[str, type[Task]] = {
    task.__name__: task for task in (PointNav, ObjectNav, ImageNav, PickPlace)
}
Worlds = File | Scene | Iterable[File | Scene]


class Outcome(NamedTuple):
    """What one step has given. Each array has one row for each agent."""

    observation: Observation
    rewards: Array
    stopped: Array
    info: dict[str, Array]


def as_list(worlds: Worlds) -> list[File | Scene]:
    if isinstance(worlds, str) or not isinstance(worlds, Iterable):
        return [worlds]
    if not (found := list(worlds)):
        raise ValueError("the list of worlds is empty")
    return found


def check_ids(scenes: Iterable[tuple[str, str]]) -> None:
    """Raises an error if episodes could not tell these worlds, each an id and an address, apart."""
    addresses: dict[str, str] = {}
    for name, address in scenes:
        if addresses.setdefault(name, address) != address:
            raise Error(
                f'{addresses[name]} and {address} both have the id "{name}", by which episodes '
                "name their world: change one in its record, or make it with another name"
            )


def settings_of(task: str, given: dict[str, Any]) -> Settings:
    if task not in TASKS:
        raise ValueError(f"there is no task {task!r}, only {', '.join(TASKS)}")
    names = [field.name for field in dataclasses.fields(Settings)]
    for name in given:
        if name not in names:
            raise TypeError(f"an environment has no setting {name!r}, only {', '.join(names)}")
    return Settings(**TASKS[task].defaults | given)


class Agents:
    """`count` agents, each in a world of its own. They are dealt in turn to the scenes."""

    def __init__(
        self,
        task: str,
        worlds: Worlds,
        count: int,
        episodes: File | Iterable[Episode] | None,
        goal_names: Sequence[str] | None,
        given: dict[str, Any],
    ) -> None:
        self.settings = settings_of(task, given)
        self.view = cameras.view_of(self.settings.size, self.settings.hfov)
        keys = [each if isinstance(each, Scene) else absolute(each) for each in as_list(worlds)]
        if len(keys) > count:
            raise ValueError(
                f"{len(keys)} worlds need a vector of at least as many environments, from make_vec in its default mode"
            )
        tasks = {
            key: TASKS[task](
                key.in_this_process() if isinstance(key, Scene) else Scene(key), self.settings
            )
            for key in dict.fromkeys(keys)
        }
        found = sorted({name for each in tasks.values() for name in each.own_names()})
        goal_names = [goal_names] if isinstance(goal_names, str) else goal_names
        self.goal_names = found if goal_names is None else list(goal_names)
        for each in tasks.values():
            each.names = self.goal_names
        self.tasks = [tasks[keys[index % len(keys)]] for index in range(count)]
        self.worlds = [each.scene.world() for each in self.tasks]
        self.actions = Actions(self.settings, TASKS[task].grips)
        self.spaces = {name: self.settings.sensor_space(name) for name in self.settings.sensors}
        self.spaces["goal"] = self.tasks[0].goal_space()
        self.observation_space = spaces.Dict(dict(self.spaces))
        self._agents: dict[int, Agent] = {}
        self._given = None if episodes is None else self._by_world(listed(episodes))
        #: Where each agent is in its world's episodes. Those of one world take turns.
        self._next = [0] * count
        for index in range(count):
            self.rewind(index, index)

    def __len__(self) -> int:
        return len(self.worlds)

    def __getitem__(self, index: int) -> Agent:
        if index not in self._agents:
            raise Error("the environment has no episode yet: call reset() first")
        return self._agents[index]

    def _by_world(self, episodes: list[Episode]) -> dict[str, list[Episode]]:
        check_ids((task.scene.id, task.scene.address) for task in self.tasks)
        found = {}
        for name in {task.scene.id for task in self.tasks}:
            found[name] = [episode for episode in episodes if episode.world == name]
            if not found[name]:
                raise Error(f'none of the episodes is of the world "{name}"')
        return found

    def rewind(self, index: int, seed: int) -> None:
        """Has an agent go on from the one of the given episodes that its seed stands for."""
        ids = [task.scene.id for task in self.tasks]
        self._next[index] = seed - index + ids[:index].count(ids[index])

    def begin(self, index: int, random: np.random.Generator, episode: Episode | None) -> None:
        """Puts an agent at the start of an episode. A `step` with no command then looks."""
        task, world = self.tasks[index], self.worlds[index]
        if episode is None and self._given:
            own = self._given[task.scene.id]
            episode = own[self._next[index] % len(own)]
            self._next[index] += sum(each.scene.id == task.scene.id for each in self.tasks)
        if episode is None:
            episode = task.sample(random)
        else:
            task.check(episode)
        world.restore_snapshot(task.start)
        world.teleport(episode.start)
        world.look(episode.facing)
        self._agents[index] = Agent(world, episode, task.goals(episode))

    def new_observation(self) -> Observation:
        return {
            name: np.empty((len(self), *space.shape), space.dtype)
            for name, space in self.spaces.items()
        }

    def move_of(self, command: Command | None) -> tuple[float, ...]:
        """Returns a row of the moves that `_native.act` takes."""
        if command is None or command.stop:
            return (0, 0, 0, 0)
        return (*command[:3], max(1, round(60 * self.settings.seconds)))

    def step(self, commands: Sequence[Command | None], observation: Observation) -> Outcome:
        """Carries out each agent's command, and writes what it then senses into `observation`."""
        agents = [self[index] for index in range(len(self))]
        for task, agent, command in zip(self.tasks, agents, commands, strict=True):
            if command and command.grip is not None:
                task.grip(agent, command.grip)
        readings = np.empty((len(self), READINGS), np.float32)
        _native.act(
            [world.native for world in self.worlds],
            [agent.goals for agent in agents],
            np.array([self.move_of(command) for command in commands], np.float32),
            readings,
            self.view,
            *(observation.get(name) for name in cameras.PICTURES),
        )
        rewards = np.zeros(len(self))
        for index, reading in enumerate(readings.tolist()):
            rewards[index] = self._score(self.tasks[index], agents[index], commands[index], reading)
            self._sense(index, observation)
        stopped = np.array([bool(command and command.stop) for command in commands])
        info = {
            "success": np.array([float(agent.success) for agent in agents]),
            "spl": np.array([agent.spl() for agent in agents]),
            "distance_to_goal": np.array([agent.distance for agent in agents], float),
            "collided": np.array([agent.collided for agent in agents]),
        }
        return Outcome(observation, rewards, stopped, info)

    def _score(
        self, task: Task, agent: Agent, command: Command | None, reading: list[float]
    ) -> float:
        before = agent.distance
        agent.read(reading)
        task.update(agent)
        if command is None:
            agent.shortest = agent.distance if len(agent.trail) == 1 else agent.shortest
            return 0
        was_success, agent.success = agent.success, command.stop and task.is_done(agent)
        bonus = self.settings.success_reward if agent.success and not was_success else 0
        return self.settings.slack_reward + before - agent.distance + bonus

    def _sense(self, index: int, observation: Observation) -> None:
        agent = self[index]
        observation["goal"][index] = self.tasks[index].observe_goal(agent)
        if "gps" in observation:
            heading = math.radians(agent.episode.facing)
            x, _, z = np.subtract(agent.position, agent.trail[0])
            sine, cosine = math.sin(heading), math.cos(heading)
            observation["gps"][index] = x * sine + z * cosine, z * sine - x * cosine
        if "compass" in observation:
            turned = math.remainder(agent.facing - agent.episode.facing, 360)
            observation["compass"][index] = math.radians(turned)
