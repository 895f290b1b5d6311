"""The task of bringing one thing to another."""

import contextlib
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from diorama import _native
from diorama._native import Error
from diorama.agent import Agent, goal_rows, turn_to
from diorama.episodes import Episode
from diorama.scenes import Scene
from diorama.settings import Settings
from diorama.tasks import Task
from diorama.values import Array, Record
from diorama.view_points import gap, gap_to, middle, view_points
from diorama.worlds import World

# All in metres between boxes, as seen from above.
#: A thing has been brought once it is this near to the place.
BROUGHT_WITHIN = 0.5
#: The agent can take hold of a thing that is this near, and within `GRASP_ANGLE` degrees of ahead.
GRASP = 1.25
GRASP_ANGLE = 45
#: The goals lie this near to the thing and to the place.
AT_THING = 1.0
AT_PLACE = 0.5
#: A thing that has moved this far gets new goals.
MOVED = 0.2


class PickPlace(Task):
    """The goal is the thing's and the place's index in `goal_names`, and 1 while it is held."""

    needs = ("thing", "place")
    grips = True

    def __init__(self, scene: Scene, settings: Settings) -> None:
        super().__init__(scene, settings)
        self._near: dict[tuple[str, float], list[list[float]]] = {}
        self._goals: dict[tuple[str | None, str | None], Array] = {}
        self._portable: dict[str, bool] = {}

    def own_names(self) -> set[str]:
        return set(self.objects)

    def goal_space(self) -> spaces.Box:
        last = max(1, len(self.names) - 1)
        return spaces.Box(0, np.array([last, last, 1]), (3,), np.int64)

    def _object(self, name: str | None) -> Record:
        if name not in self.objects or name not in self.names:
            raise Error(f'{self.scene.address}: has no thing "{name}" to bring, or to bring one to')
        return self.objects[name]

    def _points_near(self, thing: Record, reach: float) -> list[list[float]]:
        if (key := (thing["id"], reach)) not in self._near:
            self._near[key] = view_points(self.world, thing, reach)
        return self._near[key]

    def _is_portable(self, thing: Record) -> bool:
        if thing["id"] not in self._portable:
            self._portable[thing["id"]] = False
            trial = self.scene.world()
            for point in self._points_near(thing, AT_THING)[:1]:
                trial.restore_snapshot(self.start)
                trial.teleport(point)
                with contextlib.suppress(Error):
                    trial.pick_up(thing["id"])
                    self._portable[thing["id"]] = True
        return self._portable[thing["id"]]

    @cached_property
    def _places(self) -> list[Record]:
        return [thing for name, thing in self.objects.items() if name in self.names]

    @cached_property
    def _loads(self) -> list[Record]:
        loads = [
            thing
            for thing in self._places
            if thing["state"] == "loose"
            and self._is_portable(thing)
            and any(gap(thing["box"], place["box"]) > BROUGHT_WITHIN for place in self._places)
        ]
        if not loads:
            raise Error(
                f"{self.scene.address}: needs a thing of at most 40 kg that can be reached, and "
                "another thing to bring it to: a world package takes some from diorama.add"
            )
        return loads

    def draw_goal(self, random: np.random.Generator) -> dict[str, Any]:
        thing = self._loads[random.integers(len(self._loads))]
        places = [each for each in self._places if gap(thing["box"], each["box"]) > BROUGHT_WITHIN]
        return {"thing": thing["id"], "place": places[random.integers(len(places))]["id"]}

    def _by_way_of(self, points: Sequence[list[float]], at_place: Array, world: World) -> Array:
        """Returns goals at which the thing is picked up, each with the walk on to the place."""
        onward = _native.Goals(at_place)
        rows = goal_rows(points, [onward.nearest(world.native, point)[0] for point in points])
        return rows[np.isfinite(rows[:, 3])]

    def goals(self, episode: Episode) -> Array:
        if (key := (episode.thing, episode.place)) not in self._goals:
            thing, place = self._object(episode.thing), self._object(episode.place)
            points = self._points_near(thing, AT_THING) if self._is_portable(thing) else []
            at_place = goal_rows(self._points_near(place, AT_PLACE))
            self._goals[key] = self._by_way_of(points, at_place, self.world)
        return self._goals[key]

    def within_grasp(self, agent: Agent) -> list[str]:
        """Returns the loose things that the agent may pick up, the most nearly ahead first."""
        found = []
        for thing in agent.world.near(agent.position, GRASP + self.settings.height)["things"]:
            aside = abs(turn_to(agent.facing, middle(thing["box"]) - agent.position))
            near = gap_to(agent.position, thing["box"]) <= GRASP
            if thing["state"] == "loose" and near and aside <= GRASP_ANGLE:
                # Of two that are in line, the one that was asked for is taken.
                found.append((thing["id"] != agent.episode.thing, aside, thing["id"]))
        return [name for *_, name in sorted(found)]

    def grip(self, agent: Agent, holds: bool) -> None:
        if not holds and agent.notes["holding"]:
            agent.world.put_down()
        for name in self.within_grasp(agent) if holds and not agent.notes["holding"] else []:
            with contextlib.suppress(Error):
                agent.world.pick_up(name)
                return

    def update(self, agent: Agent) -> None:
        world, episode, notes = agent.world, agent.episode, agent.notes
        thing, place = (world.thing(name or "")["thing"] for name in (episode.thing, episode.place))
        notes["holding"] = world.player()["holding"]
        held = notes["holding"] == episode.thing
        notes["was_held"] = held or notes.get("was_held", False)
        is_there = gap(thing["box"], place["box"]) <= BROUGHT_WITHIN
        notes["brought"] = notes["was_held"] and not held and is_there
        notes["target"] = middle((place if held else thing)["box"])
        first = self._object(episode.place)
        aimed_at = notes.setdefault("aimed_at", (False, thing["position"], first["position"]))
        if notes["brought"]:
            agent.distance = 0
        elif (
            held != aimed_at[0]
            or (not held and math.dist(thing["position"], aimed_at[1]) > MOVED)
            or math.dist(place["position"], aimed_at[2]) > MOVED
        ):
            notes["aimed_at"] = (held, thing["position"], place["position"])
            stays = math.dist(place["position"], first["position"]) <= MOVED
            rows = goal_rows(
                self._points_near(first, AT_PLACE) if stays else view_points(world, place, AT_PLACE)
            )
            if not held:
                rows = self._by_way_of(view_points(world, thing, AT_THING), rows, world)
            if len(rows):
                agent.set_goals(rows)
                agent.measured(*agent.goals.nearest(world.native, agent.position))

    def is_done(self, agent: Agent) -> bool:
        return bool(agent.notes["brought"])

    def observe_goal(self, agent: Agent) -> Any:
        thing, place = agent.episode.thing, agent.episode.place
        return self.names.index(thing), self.names.index(place), agent.notes["holding"] == thing

    def instruction(self, episode: Episode) -> str:
        thing, place = (self._object(name) for name in (episode.thing, episode.place))
        labels = [each["label"] for each in self.objects.values()]
        names = [
            each["label"] if each["label"] and labels.count(each["label"]) == 1 else each["id"]
            for each in (thing, place)
        ]
        return f"Bring the {names[0]} to the {names[1]}."
