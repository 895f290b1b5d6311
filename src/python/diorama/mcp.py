"""Serves a world to a language model, by the Model Context Protocol over standard input and output.

python -m diorama.mcp WORLD
"""

import argparse
import math
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from mcp.server.fastmcp import FastMCP, Image
from pydantic import Field

from diorama import Error, World, open_game
from diorama.agent import turn_to
from diorama.values import Record
from diorama.view_points import gap_to, middle

INSTRUCTIONS = """You are a person in a 3D world. Use list_things to learn what is there and look
to see it. Go to a thing before you use it or pick it up. Time passes only while you act. Points
are [x, y, z] in metres, and y is up."""
#: Metres within which a thing can be used.
REACH = 2
#: The seconds after which a walk is given up.
LONGEST_WALK = 180
MOST_LISTED = 100
ThingName = Annotated[
    str, Field(description='A thing\'s id, or everyday words such as "the chest".')
]
Point = Annotated[
    list[float], Field(min_length=3, max_length=3, description="[x, y, z] in metres.")
]


class Visitor:
    """The player of a world. Each public method is a tool, and its docstring is what a model reads."""

    def __init__(self, world: World, size: tuple[int, int]) -> None:
        self._world = world
        self._size = size

    def look(
        self,
        at: ThingName | None = None,
        turn: Annotated[
            float, Field(description="Degrees to turn left first. Right is negative.")
        ] = 0,
        pitch: Annotated[float, Field(description="Degrees above level. Down is negative.")] = 0,
    ) -> list[Image | str]:
        """Returns a picture of what you see, and names the things in it. Give `at` to face a thing."""
        if at:
            self._face(self._thing(at))
        else:
            self._world.look(self._world.player()["facing"] + turn, pitch=pitch)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "view.png"
            self._world.render(file=file, size=self._size)
            picture = Image(data=file.read_bytes(), format="png")
        ids = self._world.thing_ids()
        seen = np.unique(self._world.observe(self._size, sensors="ids")["ids"])
        names = ", ".join(ids[index] for index in seen if index >= 0) or "no named things"
        return [picture, f"In view: {names}. {self._status()}"]

    def list_things(self) -> str:
        """Lists the things in the world, the nearest first, with where each is from you."""
        player = self._world.player()
        things = [thing for thing in self._world.things()["things"] if thing["visible"]]
        things.sort(key=lambda thing: gap_to(player["position"], thing["box"]))
        lines = [self._status()]
        for thing in things[:MOST_LISTED]:
            aside = turn_to(player["facing"], middle(thing["box"]) - player["position"])
            lines.append(
                f"{thing['id']}: {thing['label'] or thing['kind']} ({_nature(thing)}), "
                f"{gap_to(player['position'], thing['box']):.1f} m away, {abs(aside):.0f} degrees "
                f"to the {'left' if aside > 0 else 'right'}, at {_rounded(thing['position'])}. "
                f"{thing['about']}".rstrip()
            )
        if len(things) > MOST_LISTED:
            lines.append(f"There are {len(things) - MOST_LISTED} more, which are farther away.")
        return "\n".join(lines)

    def go_to(self, thing: ThingName | None = None, point: Point | None = None) -> str:
        """Walks to a thing and faces it, or walks to a point. It finds its own way round obstacles."""
        if (thing is None) == (point is None):
            raise Error("give either a thing or a point")
        target = self._thing(thing) if thing else None
        events = self._world.go_to(thing=target["id"] if target else None, point=point)["events"]
        for _ in range(4 * LONGEST_WALK):
            if not self._world.player()["going"]:
                break
            events += self._world.step(0.25)["events"]
        self._world.stop()
        if target:
            self._face(self._world.thing(target["id"])["thing"])
        reached = any(event["kind"] == "arrived" and event["reached"] for event in events)
        return self._told(
            "You have arrived." if reached else "You could not get all the way.", events
        )

    def use(self, thing: ThingName) -> str:
        """Uses a thing within 2 m: opens or shuts it, takes an item, gets on or off it, or breaks it."""
        target = self._thing(thing)
        if (away := gap_to(self._world.player()["position"], target["box"])) > REACH:
            raise Error(f'"{target["id"]}" is {away:.1f} m away: go to it first')
        return self._settled(f"You used {target['id']}.", self._world.use(target["id"])["events"])

    def pick_up(self, thing: ThingName) -> str:
        """Takes a loose thing within 2 m into your hands. You can carry one thing, of up to 40 kg."""
        name = self._thing(thing)["id"]
        return self._settled(f"You picked up {name}.", self._world.pick_up(name)["events"])

    def put_down(self, on: ThingName | None = None, point: Point | None = None) -> str:
        """Puts down what you carry: in front of you, on top of a thing, or at a point within 2 m."""
        held = self._world.player()["holding"]
        if on and self._thing(on)["id"] == held:
            raise Error(f'"{held}" is what you carry')
        spots: Sequence[list[float] | None] = self._spots_on(self._thing(on)) if on else [point]
        for spot in spots:
            try:
                events = self._world.put_down(point=spot)["events"]
            except Error:
                if spot is spots[-1]:
                    raise
            else:
                return self._settled(f"You put down {held}.", events)
        raise Error(f"nothing can be put on {on}")

    def _spots_on(self, thing: Record) -> list[list[float]]:
        """Returns points of a thing's top, those nearest to the player first."""
        low, high = thing["box"]["min"], thing["box"]["max"]
        spots = []
        for x in np.linspace(low[0], high[0], 7)[1:-1]:
            for z in np.linspace(low[2], high[2], 7)[1:-1]:
                hit = self._world.ray([x, high[1] + 0.1, z], [0, -1, 0], high[1] - low[1])["hit"]
                if hit and hit["thing"] == thing["id"] and hit["normal"][1] > 0.8:
                    spots.append(hit["point"])
        inner = (middle(thing["box"]) + self._world.player()["position"]) / 2
        return sorted(spots, key=lambda spot: math.dist(spot, inner))

    def _thing(self, words: str) -> Record:
        if words in self._world.thing_ids():
            return self._world.thing(words)["thing"]
        if found := self._world.find(words)["thing"]:
            return found
        raise Error(f'nothing here is called "{words}": list_things names what there is')

    def _face(self, thing: Record) -> None:
        way = middle(thing["box"]) - self._world.camera_pose().position
        self._world.look(
            turn_to(0, way), pitch=math.degrees(math.atan2(way[1], math.hypot(*way[::2])))
        )

    def _status(self) -> str:
        player = self._world.player()
        facts = [f"You are at {_rounded(player['position'])}"]
        facts += [
            f"{name} {value}"
            for name, value in (("holding", player["holding"]), ("riding", player["riding"]))
            if value
        ]
        facts += [f"with the item {item}" for item in player["inventory"]]
        return ", ".join(facts) + "."

    def _settled(self, done: str, events: list[Record]) -> str:
        return self._told(done, events + self._world.step(1)["events"])

    def _told(self, done: str, events: list[Record]) -> str:
        quiet = ("loaded", "moved", "hit", "arrived", "log", "code:loaded")
        news = dict.fromkeys(
            f"{event['kind']} {event.get('thing') or event.get('text') or event.get('level', '')}"
            for event in events
            if event["kind"] not in quiet
        )
        return " ".join([done, *([f"Events: {'; '.join(news)}."] if news else []), self._status()])


def _nature(thing: Record) -> str:
    if thing["open"] is not None:
        return "open" if thing["open"] else "shut"
    return "a character" if thing["character"] else str(thing["state"])


def _rounded(point: list[float]) -> list[float]:
    return [round(number, 2) + 0.0 for number in point]


def serve(world: World, size: tuple[int, int] = (640, 480)) -> FastMCP:
    """Returns a server whose tools act in a world. `size` is that of its pictures."""
    server = FastMCP("diorama", instructions=INSTRUCTIONS, log_level="WARNING")
    visitor = Visitor(world, size)
    for name in ("look", "list_things", "go_to", "use", "pick_up", "put_down"):
        server.add_tool(getattr(visitor, name), structured_output=False)
    return server


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m diorama.mcp", description=__doc__)
    parser.add_argument("world", help="the path or URL of a world")
    try:
        world = open_game(parser.parse_args().world)
    except Error as error:
        sys.exit(str(error))
    serve(world).run()


if __name__ == "__main__":
    main()
