"""Diorama plays 3D worlds, and turns them into environments for agents.

    scene = diorama.Scene("kitchen")
    world = scene.world(radius=0.18, height=0.9)
    world.go_to(thing="cake")
    world.step(seconds=2)
    images = world.observe(size=128)

Importing it registers the Gymnasium environments `diorama/PointNav-v0`, `diorama/ObjectNav-v0`,
`diorama/ImageNav-v0` and `diorama/PickPlace-v0`.
"""

from diorama._native import Error
from diorama.editing import (
    change,
    clean,
    cut,
    duplicate,
    objects,
    place,
    remove,
    rescale,
    set_spawn,
    undo,
)
from diorama.envs import Env, VectorEnv
from diorama.episodes import Episode, load_episodes, save_episodes
from diorama.making import add, check, make, sample
from diorama.policies import RandomPolicy, ShortestPathFollower
from diorama.rollouts import Results, rollout
from diorama.scenes import Scene, open_game
from diorama.worlds import World

__version__ = "0.1.0"
__all__ = [
    "Env",
    "Episode",
    "Error",
    "RandomPolicy",
    "Results",
    "Scene",
    "ShortestPathFollower",
    "VectorEnv",
    "World",
    "add",
    "change",
    "check",
    "clean",
    "cut",
    "duplicate",
    "load_episodes",
    "make",
    "objects",
    "open_game",
    "place",
    "remove",
    "rescale",
    "rollout",
    "sample",
    "save_episodes",
    "set_spawn",
    "undo",
]
