"""Making and checking worlds, as the commands of the same names do."""

import json
import os
import warnings
from typing import Literal, get_args

from diorama import _native
from diorama.episodes import point_of
from diorama.scenes import absolute
from diorama.values import File, Record, Vector

Sample = Literal["attic", "meadow", "valley"]


def _point(name: str, given: Vector | None) -> Vector | None:
    return None if given is None else point_of(name, given)


def make(
    scan: File,
    folder: File,
    *,
    up: Vector | None = None,
    scale: float | None = None,
    meta: File | None = None,
    collider: File | None = None,
    name: str = "",
    overwrite: bool = False,
    spawn_at: Vector | None = None,
    facing: float | None = None,
    kind: Literal["room", "open", "object"] | None = None,
) -> Record:
    """Makes a world package from splats, a point cloud or a mesh, and returns the report.

    Whatever is not given is estimated. The report's warnings are also raised as Python warnings.

    Args:
        scan: The file to make it from.
        folder: Where to write the world.
        up: Which way is up in the scan.
        scale: Metres for each unit of the scan.
        meta: The JSON file that Marble gives with a world, which holds its scale.
        collider: A model to use as the collision.
        name: The world's name.
        overwrite: Whether to replace the place of a world that is in `folder`.
        spawn_at: Where the player starts, in the new world's frame.
        facing: The player's first heading, in degrees.
        kind: What the scan is of.
    """
    options = _native.MakeOptions()
    options.scale, options.facing, options.kind = scale, facing, kind or ""
    options.name, options.overwrite = name, overwrite
    options.meta = absolute(meta) if meta else ""
    options.collider = absolute(collider) if collider else ""
    report: Record = json.loads(
        _native.make(
            absolute(scan),
            absolute(folder),
            options,
            _point("up", up),
            _point("spawn_at", spawn_at),
        )
    )
    for warning in report["warnings"]:
        warnings.warn(warning, stacklevel=2)
    return report


def add(
    world: File,
    model: File,
    *,
    at: Vector,
    yaw: float = 0,
    height: float | None = None,
    id: str = "",
    label: str = "",
    material: str = "wood",
    mass: float | None = None,
    hulls: bool = False,
    points: bool = False,
    node: str = "",
    up: Vector | None = None,
) -> str:
    """Adds a model or a splat file to a world package as a loose thing, and returns its id.

    Args:
        world: The package's folder.
        model: The file to add.
        at: The thing is set down on whatever is below this point.
        yaw: Its heading, in degrees.
        height: Its height in metres. The default is the model's own.
        id: Its id. The default is made from the label.
        label: What it is called. The default is the name of the node or the file.
        material: Its physics material.
        mass: Its kilograms. The default comes from the material and the volume.
        hulls: Whether to give it several convex hulls, for a hollow shape.
        points: Whether to draw it as splats that are lit by the place.
        node: Takes only the model's node of this name.
        up: Which way is up in a splat file.
    """
    options = _native.AddOptions()
    options.yaw, options.height, options.id, options.label = yaw, height, id, label
    options.material, options.mass, options.node = material, mass, node
    options.hulls, options.points = hulls, points
    added, said = _native.add(
        absolute(world), absolute(model), options, point_of("at", at), _point("up", up)
    )
    for warning in said:
        warnings.warn(warning, stacklevel=2)
    return added


def check(world: File, *, map: File | None = None) -> Record:
    """Plays a world and returns a report of its faults. `map` is a PNG to draw its floor in."""
    report: Record = json.loads(_native.check(absolute(world), os.fspath(map or "")))
    return report


def sample(name: Sample, folder: File) -> str:
    """Writes one of the sample worlds into a new folder, and returns the address to load it from."""
    if name not in get_args(Sample):
        raise ValueError(f"there is no sample {name!r}, only {', '.join(get_args(Sample))}")
    if os.path.exists(target := absolute(folder)) and (
        os.path.isfile(target) or os.listdir(target)
    ):
        raise _native.Error(f"{target}: is not empty: name a new folder")
    return _native.sample(get_args(Sample).index(name), target)
