"""Loading scenes and games."""

import copy
import os
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, Literal, get_args

from diorama import _native
from diorama.values import File, Record
from diorama.worlds import World

BackEnd = Literal["auto", "gpu", "cpu"]


@cache
def _engine(process: int, threads: int | None, back_end: BackEnd) -> _native.Engine:
    """Returns the engine that a process's scenes share. A forked process gets its own."""
    if back_end not in get_args(BackEnd):
        raise ValueError(f"back_end needs to be 'auto', 'gpu' or 'cpu', not {back_end!r}")
    if threads is not None and threads < 1:
        raise ValueError(f"threads needs to be 1 or more, not {threads}")
    cores = len(os.sched_getaffinity(0))
    return _native.engine(threads or cores, get_args(BackEnd).index(back_end))


def absolute(address: File) -> str:
    """Returns an address that means the same in any working folder."""
    text = os.fspath(address)
    return text if "://" in text else os.path.abspath(os.path.expanduser(text))


class Scene:
    """A loaded world that is not playing. Any number of worlds are made from it, and share it.

    A scene can be pickled. The process that unpickles it loads it again from its address.

    Args:
        address: The path or URL of a world in any of Diorama's formats.
        lite: Whether to load the copy of the place that has less detail.
        settle: Whether loose things fall at once, instead of resting until they are touched.
        root: The highest folder that a `.world` file may reach with `..`.
        threads: How many threads load, simulate and draw. The default is one for each core.
        back_end: What draws the pictures. `auto` takes a GPU if there is one.

    Raises:
        Error: If the world cannot be loaded.
    """

    def __init__(
        self,
        address: File,
        *,
        lite: bool = False,
        settle: bool = False,
        root: File | None = None,
        threads: int | None = None,
        back_end: BackEnd = "auto",
    ) -> None:
        self.address = absolute(address)
        top = absolute(root) if root else ""
        #: The arguments that decide what is loaded and how it looks.
        self.options: Record = {"lite": lite, "settle": settle, "root": top, "back_end": back_end}
        self._threads = threads
        self._process = os.getpid()
        self._native = _native.load_scene(
            _engine(os.getpid(), threads, back_end),
            self.address,
            _native.load_options(lite, settle, top),
        )
        #: The id in the world's record.
        self.id: str = self.world().world()["world"]["id"]

    def world(self, **body: Any) -> World:
        """Returns a new world, as it is at the start.

        Args:
            body: The player's `radius`, `height` and so on, as `World.body` takes them.
        """
        world = World(self._native.world())
        if body:
            world.body(**body)
        return world

    def in_this_process(self) -> "Scene":
        """Returns this scene or, in a process that was forked from its own, the same loaded again."""
        return self if self._process == os.getpid() else copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Scene, **self.options, threads=self._threads), (self.address,)

    def __deepcopy__(self, memo: object) -> "Scene":
        # Gymnasium copies an environment's arguments, and a scene never changes.
        return self

    def __repr__(self) -> str:
        return f"Scene({self.address!r})"


def open_game(
    address: File,
    *,
    scripts: Sequence[File] = (),
    lite: bool = False,
    settle: bool = False,
    root: File | None = None,
    threads: int | None = None,
    back_end: BackEnd = "auto",
) -> World:
    """Plays a world as `diorama sim` does: with its package's levels and code, and with `scripts`.

    The other arguments are those of `Scene`.
    """
    engine = _engine(os.getpid(), threads, back_end)
    options = _native.load_options(lite, settle, absolute(root) if root else "")
    files = [os.fspath(each) for each in ([scripts] if isinstance(scripts, str) else scripts)]
    return World(_native.open_game(engine, absolute(address), options, files))
