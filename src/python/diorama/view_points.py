"""The spots of floor from which an agent counts as being at a thing."""

import itertools
import math

import numpy as np

from diorama.values import Array, Record, Vector
from diorama.worlds import World

#: Metres between the spots. No point among them is then over 0.18 m from one.
SPACING = 0.25
#: A thing that is wider than this, in metres, is ground or a building, and nothing to walk to.
WIDEST = 10


def is_object(thing: Record) -> bool:
    """Returns whether a thing is something to find, or to bring a thing to."""
    sides = np.subtract(thing["box"]["max"], thing["box"]["min"])
    return bool(thing["visible"] and not thing["character"] and 0 < sides.max() <= WIDEST)


def gap(first: Record, second: Record) -> float:
    """Returns the level distance between two boxes."""
    return math.hypot(
        *(
            max(0, first["min"][i] - second["max"][i], second["min"][i] - first["max"][i])
            for i in (0, 2)
        )
    )


def gap_to(point: Vector, box: Record) -> float:
    return gap({"min": point, "max": point}, box)


def middle(box: Record) -> Array:
    centre: Array = np.add(box["min"], box["max"]) / 2
    return centre


def _sees(world: World, eye: Array, thing: Record) -> bool:
    box = thing["box"]
    for target in (middle(box), middle(box) + [0, 0.45 * (box["max"][1] - box["min"][1]), 0]):
        length = math.dist(eye, target)
        hit = world.ray(eye, target - eye, length)["hit"] if length > 1e-3 else None
        # A scan's collision lies a little outside what is drawn.
        if (
            hit is None
            or hit["thing"] == thing["id"]
            or math.dist(hit["point"], np.clip(hit["point"], box["min"], box["max"])) < 0.1
        ):
            return True
    return False


def view_points(world: World, thing: Record, reach: float) -> list[list[float]]:
    """Returns a grid of the reachable floor within `reach` metres of a thing that it is seen from."""
    body, box = world.body(), thing["box"]
    # One who stands nearer to a loose thing than this would have pushed it away.
    nearest = body["radius"] if thing["state"] == "loose" else 0
    rows = (
        np.arange(box["min"][i] - reach, box["max"][i] + reach + SPACING, SPACING) for i in (0, 2)
    )
    points: dict[tuple[int, ...], list[float]] = {}
    for x, z in itertools.product(*rows):
        point = world.snap([x, box["min"][1], z])["point"]
        if point is None or not nearest <= gap_to(point, box) <= reach:
            continue
        # Many points beyond a wall come to nearly the same spot along it.
        cell = tuple(round(2 * each / SPACING) for each in point)
        if cell not in points and _sees(world, np.add(point, [0, body["eyeHeight"], 0]), thing):
            points[cell] = point
    return list(points.values())
