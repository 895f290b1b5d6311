"""What an agent is asked to do in one episode, and files of those."""

import dataclasses
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from diorama import files
from diorama._native import Error
from diorama.values import File

FORMAT = "diorama.episodes"
Point = tuple[float, float, float]


def _number(name: str, value: Any) -> float:
    if isinstance(value, str | bool) or not hasattr(value, "__float__") or not math.isfinite(value):
        raise ValueError(f"{name}: needs a number")
    return float(value)


def point_of(name: str, value: Any) -> Point:
    if not isinstance(value, Iterable) or len(numbers := list(value)) != 3:
        raise ValueError(f"{name}: needs three numbers")
    x, y, z = (_number(name, number) for number in numbers)
    return x, y, z


@dataclasses.dataclass(frozen=True)
class Episode:
    """One start and one goal. Each task needs some of the last five members."""

    #: The id of the world.
    world: str
    #: Where the agent's feet start.
    start: Point
    #: Its first heading in degrees, where 0 looks along +z and 90 along +x.
    facing: float = 0
    #: The point to walk to, in PointNav and ImageNav.
    goal: Point | None = None
    #: The heading of the goal's picture, in ImageNav.
    goal_facing: float | None = None
    #: The kind of thing to find, in ObjectNav.
    category: str | None = None
    #: The id of the thing to bring, in PickPlace.
    thing: str | None = None
    #: The id of the thing to bring it to.
    place: str | None = None

    def __post_init__(self) -> None:
        checks = {"start": point_of, "goal": point_of, "facing": _number, "goal_facing": _number}
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is None and field.default is None:
                continue
            if field.name in checks:
                object.__setattr__(self, field.name, checks[field.name](field.name, value))
            elif not isinstance(value, str):
                raise ValueError(f"{field.name}: needs text")

    def record(self) -> dict[str, Any]:
        """Returns the members that are set."""
        return {name: value for name, value in vars(self).items() if value is not None}


def save_episodes(file: File, episodes: Iterable[Episode]) -> None:
    """Writes episodes as JSON. It replaces only an empty file or another file of episodes."""
    files.write_record(
        Path(file).expanduser(), FORMAT, {"episodes": [each.record() for each in episodes]}
    )


def _episode_of(record: Any) -> Episode:
    names = [field.name for field in dataclasses.fields(Episode)]
    for name in record:
        if name not in names:
            raise ValueError(f"{name}: is none of {', '.join(names)}")
    return Episode(**{"world": None, "start": None} | record)


def load_episodes(file: File) -> list[Episode]:
    """Reads what `save_episodes` wrote.

    Raises:
        Error: If the file is not valid. The message names the member at fault.
    """
    records = files.read_record(Path(file).expanduser(), FORMAT).get("episodes")
    if not isinstance(records, list):
        raise Error(f"{file}: episodes: needs a list")
    episodes = []
    for number, record in enumerate(records):
        if not isinstance(record, dict):
            raise Error(f"{file}: episodes[{number}]: needs an object")
        try:
            episodes.append(_episode_of(record))
        except (ValueError, OverflowError) as error:
            raise Error(f"{file}: episodes[{number}].{error}") from None
    return episodes


def listed(episodes: File | Iterable[Episode]) -> list[Episode]:
    """Returns the episodes of a file or of a collection."""
    if isinstance(episodes, str) or not isinstance(episodes, Iterable):
        return load_episodes(episodes)
    found = list(episodes)
    if not all(isinstance(each, Episode) for each in found):
        raise TypeError("episodes needs a file, or a list of diorama.Episode")
    return found
