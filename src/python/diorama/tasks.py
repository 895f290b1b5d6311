"""The navigation tasks: how each draws its episodes, and what it tells the agent of its goal."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces

from diorama import _native
from diorama._native import Error
from diorama.agent import Agent, goal_rows, turn_to
from diorama.episodes import Episode, Point
from diorama.scenes import Scene
from diorama.settings import FAR, Settings
from diorama.values import Array, Record
from diorama.view_points import is_object, view_points

#: How many starts and goals are drawn before a world counts as having none that suit.
TRIES = 300
#: The shortest walk of an episode in metres, unless the settings or a small floor say otherwise.
USUAL_MIN_DISTANCE = 1.0


class Task(ABC):
    """A task in one scene. All the agents in that scene share it."""

    #: The members of `Episode` that it needs.
    needs: ClassVar[tuple[str, ...]] = ()
    #: The settings whose defaults it changes.
    defaults: ClassVar[dict[str, Any]] = {}
    grips: ClassVar[bool] = False

    def __init__(self, scene: Scene, settings: Settings) -> None:
        self.scene = scene
        self.settings = settings
        #: It stays as the world is at the start, for episodes to be drawn in.
        self.world = scene.world(**settings.body())
        if self.world.world()["world"]["kind"] == "file":
            raise Error(f"{scene.address}: is no world yet: make one of it with diorama.make")
        things = self.world.things()["things"]
        for thing in things:
            if thing["character"] and not settings.characters:
                self.world.remove(thing["id"])
        self.objects = {thing["id"]: thing for thing in things if is_object(thing)}
        self.start = self.world.snapshot()
        #: What the numbers in a goal stand for, in all the scenes of an environment.
        self.names: Sequence[str] = []

    def own_names(self) -> set[str]:
        """Returns the names that this scene's goals may hold."""
        return set()

    @abstractmethod
    def goal_space(self) -> spaces.Box: ...

    @abstractmethod
    def draw_goal(self, random: np.random.Generator) -> dict[str, Any]:
        """Returns the members of an episode that say what its goal is."""

    @abstractmethod
    def goals(self, episode: Episode) -> Array:
        """Returns the `goal_rows` with which an episode starts."""

    @abstractmethod
    def observe_goal(self, agent: Agent) -> Any: ...

    @abstractmethod
    def instruction(self, episode: Episode) -> str: ...

    def grip(self, agent: Agent, holds: bool) -> None:  # noqa: B027
        """Picks a thing up or puts it down, in a task that has those actions."""

    def update(self, agent: Agent) -> None:  # noqa: B027
        """Is called after each step, for a task whose goals change."""

    def is_done(self, agent: Agent) -> bool:
        """Returns whether a stop would now be a success."""
        return agent.distance <= self.settings.success_distance

    def random_point(self, random: np.random.Generator) -> Point:
        point = self.world.random_point(int(random.integers(2**31)))["point"]
        if point is None:
            raise Error(f"{self.scene.address}: has no floor that this agent can walk on")
        return point[0], point[1], point[2]

    def _walk(self, episode: Episode) -> float:
        """Returns the metres of an episode's shortest walk, which are infinite if there is none."""
        return _native.Goals(self.goals(episode)).nearest(self.world.native, episode.start)[0]

    def sample(self, random: np.random.Generator) -> Episode:
        """Draws an episode whose goal can be walked to."""
        given, most = self.settings.min_distance, self.settings.max_distance
        least = min(USUAL_MIN_DISTANCE, most / 2) if given is None else given
        trivial = self.settings.success_distance
        farthest: tuple[float, Episode | None] = (trivial, None)
        for _ in range(TRIES):
            start, facing = self.random_point(random), int(random.integers(3600)) / 10
            episode = Episode(self.scene.id, start, facing, **self.draw_goal(random))
            distance = self._walk(episode)
            if trivial < distance < math.inf and least <= distance <= most:
                return episode
            if farthest[0] < distance < least and given is None:
                farthest = (distance, episode)
        if farthest[1] is None:
            raise Error(
                f"{self.scene.address}: no goal was found at a walk of {least:g} to {most:g} m: "
                "try a smaller radius, or another min_distance or max_distance"
            )
        return farthest[1]

    def check(self, episode: Episode) -> None:
        """Raises an error unless an episode that was given is one of this task in this scene."""
        if episode.world != self.scene.id:
            raise Error(f'the episode is of the world "{episode.world}", not "{self.scene.id}"')
        for member in self.needs:
            if getattr(episode, member) is None:
                raise Error(f"an episode of {type(self).__name__} needs its {member}")
        floor = self.world.snap(episode.start)["point"]
        if floor is None or math.dist(floor, episode.start) > 0.5:
            raise Error(f"the start is not on this agent's floor in {episode}")
        if self._walk(episode) == math.inf:
            raise Error(f"this agent cannot walk from the start to the goal of {episode}")


class PointNav(Task):
    """Walk to a point. The goal is its level distance, and its bearing in radians to the left."""

    needs: ClassVar[tuple[str, ...]] = ("goal",)

    def goal_space(self) -> spaces.Box:
        low, high = np.array([[0, -np.pi], [FAR, np.pi]], np.float32)
        return spaces.Box(low, high)

    def draw_goal(self, random: np.random.Generator) -> dict[str, Any]:
        return {"goal": self.random_point(random)}

    def goals(self, episode: Episode) -> Array:
        return goal_rows([episode.goal] if episode.goal else [])

    def observe_goal(self, agent: Agent) -> Any:
        way = [to - at for to, at in zip(agent.goal_point(), agent.position, strict=True)]
        return math.hypot(way[0], way[2]), math.radians(turn_to(agent.facing, way))

    def instruction(self, episode: Episode) -> str:
        return "Walk to the goal."


class ImageNav(PointNav):
    """Walk to where a picture was taken. The goal is that picture."""

    needs = ("goal", "goal_facing")

    def goal_space(self) -> spaces.Box:
        return self.settings.sensor_space("rgb")

    def draw_goal(self, random: np.random.Generator) -> dict[str, Any]:
        return {"goal": self.random_point(random), "goal_facing": int(random.integers(360))}

    @cached_property
    def _eye_height(self) -> float:
        return self.world.body()["eyeHeight"]

    def observe_goal(self, agent: Agent) -> Any:
        if "picture" not in agent.notes:
            heading = math.radians(agent.episode.goal_facing or 0)
            eye = np.add(agent.goal_point(), [0, self._eye_height, 0])
            agent.notes["picture"] = self.world.observe(
                self.settings.size,
                hfov=self.settings.hfov,
                sensors="rgb",
                eye=eye,
                look=eye + [math.sin(heading), 0, math.cos(heading)],
            )["rgb"]
        return agent.notes["picture"]

    def instruction(self, episode: Episode) -> str:
        return "Walk to where the picture was taken."


def category_of(thing: Record) -> str:
    # `add` gives all that it adds the kind "thing".
    return str(
        thing["kind"] if thing["kind"] not in ("", "thing") else thing["label"] or thing["id"]
    )


class ObjectNav(Task):
    """Walk to any thing of a category. The goal is the category's index in `goal_names`."""

    needs = ("category",)
    defaults: ClassVar[dict[str, Any]] = {"turn": 30}
    #: An agent is at a thing within this many metres of it.
    reach = 1.0

    def __init__(self, scene: Scene, settings: Settings) -> None:
        super().__init__(scene, settings)
        self._goals: dict[str | None, Array] = {}
        if not self.objects:
            raise Error(
                f"{scene.address}: has no things to find: a world package takes some from diorama.add"
            )

    def own_names(self) -> set[str]:
        return {category_of(thing) for thing in self.objects.values()}

    def goal_space(self) -> spaces.Box:
        # Gymnasium's checker objects to a space of one value.
        return spaces.Box(0, max(1, len(self.names) - 1), (1,), np.int64)

    @cached_property
    def _categories(self) -> list[str]:
        if found := sorted(self.own_names().intersection(self.names)):
            return found
        known = ", ".join(sorted(self.own_names()))
        raise Error(f"{self.scene.address}: has none of the goal_names, only {known}")

    def draw_goal(self, random: np.random.Generator) -> dict[str, Any]:
        return {"category": self._categories[random.integers(len(self._categories))]}

    def goals(self, episode: Episode) -> Array:
        if episode.category not in self._goals:
            if episode.category not in self._categories:
                raise Error(f'{self.scene.address}: has no category "{episode.category}"')
            things = [
                each for each in self.objects.values() if category_of(each) == episode.category
            ]
            self._goals[episode.category] = goal_rows(
                [point for thing in things for point in view_points(self.world, thing, self.reach)]
            )
        return self._goals[episode.category]

    def observe_goal(self, agent: Agent) -> Any:
        return self.names.index(agent.episode.category)

    def instruction(self, episode: Episode) -> str:
        return f"Find the {episode.category}."
