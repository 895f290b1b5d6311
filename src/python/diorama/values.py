"""The kinds of value that the package takes and returns."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
#: Three numbers for a point or a direction, or four for a rotation.
Vector: TypeAlias = Sequence[float] | Array
#: A path or a URL.
File: TypeAlias = str | os.PathLike[str]
#: A JSON object, such as a thing or an event.
Record: TypeAlias = dict[str, Any]
#: The side of a square picture, or its width and height.
Size: TypeAlias = int | Sequence[int]
Observation: TypeAlias = dict[str, Array]
