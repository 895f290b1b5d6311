"""The extension module. It is private: the package's other modules wrap it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from diorama.values import Array, Vector

class Error(RuntimeError): ...
class Engine: ...
class LoadOptions: ...

class View:
    width: int
    height: int
    fov: float | None
    hfov: float | None
    near: float
    exact: bool
    budget: int
    who: str
    def aim(self, eye: Vector, look: Vector, up: Vector, /) -> None: ...

class Scene:
    def world(self) -> World: ...

class World:
    def request(self, json: str, /) -> str: ...
    def will_load(self) -> None: ...
    def problems(self) -> list[str]: ...
    def thing_ids(self) -> list[str]: ...
    def snapshot(self) -> bytes: ...
    def restore_snapshot(self, snapshot: bytes, /) -> None: ...
    def floor_map(self, cell: float, /) -> tuple[bytes, int, list[float]]: ...
    def camera(self, view: View, /) -> tuple[list[float], list[float], list[float]]: ...
    def draw(
        self, view: View, rgb: Array | None, depth: Array | None, ids: Array | None
    ) -> None: ...

class Goals:
    def __init__(self, rows: NDArray[np.float32], /) -> None: ...
    def nearest(self, world: World, point: Vector, /) -> tuple[float, int]: ...

class MakeOptions:
    scale: float | None
    meta: str
    collider: str
    name: str
    overwrite: bool
    facing: float | None
    kind: str

class AddOptions:
    yaw: float
    height: float | None
    id: str
    label: str
    material: str
    mass: float | None
    hulls: bool
    points: bool
    node: str

def engine(threads: int, back_end: int, /) -> Engine: ...
def load_options(lite: bool, settle: bool, root: str, /) -> LoadOptions: ...
def load_scene(engine: Engine, address: str, options: LoadOptions, /) -> Scene: ...
def open_game(
    engine: Engine, address: str, options: LoadOptions, scripts: Sequence[str], /
) -> World: ...
def act(
    worlds: Sequence[World],
    goals: Sequence[Goals],
    moves: NDArray[np.float32],
    readings: NDArray[np.float32],
    view: View,
    rgb: Array | None,
    depth: Array | None,
    ids: Array | None,
) -> None: ...
def make(
    scan: str, folder: str, options: MakeOptions, up: Vector | None, spawn_at: Vector | None
) -> str: ...
def add(
    world: str, model: str, options: AddOptions, at: Vector, up: Vector | None
) -> tuple[str, list[str]]: ...
def check(world: str, map: str, /) -> str: ...
def sample(which: int, folder: str, /) -> str: ...
