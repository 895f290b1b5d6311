"""Edits of a world package, as the commands of the same names make them.

Each is saved at once, whole or not at all, and `undo` takes it back. Each returns a report with a
`summary`, and the id of the `thing` that it made or changed. Its warnings are raised too.
"""

import json
import warnings
from collections.abc import Sequence
from typing import Literal, get_args

from diorama import _native
from diorama.episodes import point_of
from diorama.scenes import absolute
from diorama.values import File, Record, Vector

CutAs = Literal["loose", "fixed", "nothing"]


def _report(answer: str) -> Record:
    report: Record = json.loads(answer)
    for warning in report["warnings"]:
        warnings.warn(warning, stacklevel=3)
    return report


def objects(world: File) -> list[Record]:
    """Lists the separate objects of a world's scan. Each has a `box` and a `yaw` for `cut`."""
    found: list[Record] = json.loads(_native.objects(absolute(world)))
    return found


def cut(
    world: File,
    box: Sequence[float],
    as_: CutAs = "loose",
    *,
    yaw: float = 0,
    outside: bool = False,
    everything: bool = False,
    id: str = "",
    label: str = "",
    material: str = "wood",
    mass: float | None = None,
) -> Record:
    """Lifts, names or erases the object in a rough box.

    Args:
        world: The package's folder.
        box: The x, y and z of one corner, and then those of the opposite one.
        as_: Whether it becomes a thing that moves, gets a name, or is erased.
        yaw: Turns the box about its middle, in degrees.
        outside: With "nothing", erases all that is outside the box instead.
        everything: Whether to take the floor and the walls in the box too.
        id: The thing's id. The default is made from the label.
        label: What it is called.
        material: Its physics material.
        mass: Its kilograms. The default comes from the material and the size.
    """
    if as_ not in get_args(CutAs):
        raise ValueError(f"a cut is one of {', '.join(get_args(CutAs))}, and not {as_!r}")
    if len(box) != 6:
        raise ValueError("box needs six numbers: two opposite corners")
    spans = [sorted(ends) for ends in zip(box[:3], box[3:], strict=True)]
    least, most = (point_of("box", corner) for corner in zip(*spans, strict=True))
    options = _native.CutOptions()
    options.outside, options.everything = outside, everything
    options.id, options.label, options.material, options.mass = id, label, material, mass
    kind = get_args(CutAs).index(as_)
    return _report(_native.cut(absolute(world), options, kind, least, most, yaw))


def clean(world: File) -> Record:
    """Erases the stray splats that lie on no surface."""
    return _report(_native.clean(absolute(world)))


def place(
    world: File,
    thing: str,
    *,
    at: Vector | None = None,
    yaw: float | None = None,
    height: float | None = None,
) -> Record:
    """Moves, turns or scales a loose thing, which then rests on what is below it."""
    point = None if at is None else point_of("at", at)
    return _report(_native.place(absolute(world), thing, point, yaw, height))


def change(
    world: File,
    thing: str,
    *,
    label: str | None = None,
    mass: float | None = None,
    material: str | None = None,
) -> Record:
    """Changes a thing's label, its mass in kilograms or its physics material."""
    return _report(_native.change(absolute(world), thing, label, mass, material))


def duplicate(world: File, thing: str) -> Record:
    """Sets a copy of a loose thing down beside it."""
    return _report(_native.duplicate(absolute(world), thing))


def remove(world: File, thing: str) -> Record:
    """Deletes a thing. What stood on it drops to the surface below."""
    return _report(_native.remove(absolute(world), thing))


def set_spawn(world: File, at: Vector, facing: float = 0) -> Record:
    """Has the player start on the floor under a point, with this heading in degrees."""
    return _report(_native.set_spawn(absolute(world), point_of("at", at), facing))


def rescale(world: File, factor: float) -> Record:
    """Scales the whole world about the origin."""
    return _report(_native.rescale(absolute(world), factor))


def undo(world: File) -> str:
    """Takes back the last edit, whichever program made it, and returns its summary."""
    return _native.undo(absolute(world))
