"""The sensors that give pictures, and their arrays."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from diorama import _native
from diorama.values import Observation, Size

#: Each sensor's type, and the shape of one of its pixels.
PICTURES: dict[str, tuple[type[Any], tuple[int, ...]]] = {
    "rgb": (np.uint8, (3,)),
    "depth": (np.float32, ()),
    "ids": (np.int32, ()),
}
LARGEST_SIDE = 8192


def view_of(size: Size, hfov: float | None) -> _native.View:
    """Returns the options for pictures of a size, from the player's camera."""
    sides = [operator.index(side) for side in np.atleast_1d(size)]
    if len(sides) not in (1, 2) or not all(1 <= side <= LARGEST_SIDE for side in sides):
        raise ValueError(f"size needs one side or (width, height), from 1 to {LARGEST_SIDE}")
    if hfov is not None and not 0 < hfov < 180:
        raise ValueError(f"hfov needs to be between 0 and 180 degrees, not {hfov}")
    view = _native.View()
    view.width, view.height, view.hfov = sides[0], sides[-1], hfov
    return view


def sensor_names(sensors: str | Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
    names = (sensors,) if isinstance(sensors, str) else tuple(dict.fromkeys(sensors))
    for name in names:
        if name not in known:
            raise ValueError(f"there is no sensor {name!r}, only {', '.join(known)}")
    return names


def shape_of(view: _native.View, sensor: str) -> tuple[int, ...]:
    return (view.height, view.width, *PICTURES[sensor][1])


def new_pictures(view: _native.View, sensors: Iterable[str]) -> Observation:
    return {name: np.empty(shape_of(view, name), PICTURES[name][0]) for name in sensors}


def check_pictures(view: _native.View, arrays: Observation) -> None:
    """Raises an error unless each of the arrays can be drawn into."""
    for name in sensor_names(arrays, PICTURES):
        array, shape, kind = arrays[name], shape_of(view, name), np.dtype(PICTURES[name][0])
        if array.shape != shape or array.dtype != kind or not array.flags.carray:
            raise ValueError(
                f"out[{name!r}] needs to be a writable, contiguous {kind} array of shape {shape}"
            )
