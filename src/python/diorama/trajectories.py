"""Playing one episode of a rollout, and its HDF5 file."""

import io
import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from diorama import files
from diorama._native import Error
from diorama.envs import Env
from diorama.episodes import Episode
from diorama.scenes import Scene
from diorama.values import Observation, Record

FORMAT = "diorama.trajectory"
Policy = Callable[[Observation], Any]


class Job(NamedTuple):
    """One episode to play."""

    #: The index of its world in the run's list, and its own among that world's episodes.
    world: int
    number: int
    seed: int
    episode: Episode | None


class Player:
    """What a worker holds: the policy, and the environment of the world that it last played."""

    def __init__(
        self, policy: Policy, env_id: str, worlds: list[Any], keeps: bool, settings: Record
    ) -> None:
        self._policy = policy
        self._env_id = env_id
        self._worlds = worlds
        self._keeps = keeps
        self._settings = settings
        self._envs: dict[int, gymnasium.Env[Observation, Any]] = {}

    def _env(self, world: int) -> gymnasium.Env[Observation, Any]:
        if world not in self._envs:
            self._envs.clear()
            # Each core has a worker of its own.
            address, options = self._worlds[world]
            scene = Scene(address, **options | {"threads": 1})
            self._envs[world] = gymnasium.make(self._env_id, world=scene, **self._settings)
        return self._envs[world]

    def play(self, job: Job) -> tuple[Record, bytes]:
        """Returns the episode's metrics, and its file."""
        env = self._env(job.world)
        inner = env.unwrapped
        assert isinstance(inner, Env)
        observation, info = env.reset(seed=job.seed, options={"episode": job.episode})
        _seed_generators(job.seed)
        if hasattr(self._policy, "reset"):
            self._policy.reset(env, job.seed)
        columns: dict[str, list[Any]] = defaultdict(list)
        ended = False
        while True:
            if self._keeps:
                for name, value in (observation | _poses(inner)).items():
                    # A policy may write into what it is given.
                    columns[name].append(np.array(value))
            if ended:
                break
            action = self._policy(observation)
            observation, reward, terminated, truncated, info = env.step(action)
            ended = terminated or truncated
            columns["actions"].append(np.array(action).reshape(env.action_space.shape or ()))
            columns["rewards"].append(reward)
            columns["collided"].append(info["collided"])
        metrics = {
            "world": self._worlds[job.world][0],
            "number": job.number,
            "seed": job.seed,
            "episode": json.loads(json.dumps(inner.episode.record())),
            **{name: info[name] for name in ("success", "spl", "distance_to_goal")},
            "reward": sum(columns["rewards"]),
            "steps": len(columns["rewards"]),
            "collisions": sum(columns["collided"]),
        }
        return metrics, _file_of(inner, metrics, columns if self._keeps else {})


def _seed_generators(seed: int) -> None:
    """Seeds what a policy usually draws from, so that it does not matter which worker plays."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _poses(env: Env) -> Record:
    agent = env.agents[0]
    position, rotation, _ = env.world.native.camera(env.agents.view)
    return {
        "position": agent.position,
        "facing": agent.facing,
        "camera_position": position,
        "camera_rotation": rotation,
        "distance_to_goal": agent.distance,
    }


def _file_of(env: Env, metrics: Record, columns: dict[str, list[Any]]) -> bytes:
    import h5py

    content = io.BytesIO()
    with h5py.File(content, "w") as file:
        file.attrs.update(format=FORMAT, version=files.VERSION, metrics=json.dumps(metrics))
        file.attrs["instruction"] = env.instruction
        file.attrs["intrinsics"] = env.world.native.camera(env.agents.view)[2]
        for name, rows in columns.items():
            data = np.array(rows)
            chunks = (1, *data.shape[1:]) if data.ndim > 2 else None
            file.create_dataset(name, data=data, chunks=chunks, compression="gzip", shuffle=True)
        for name, texts in (("thing_ids", env.world.thing_ids()), ("goal_names", env.goal_names)):
            if columns:
                file.create_dataset(name, data=np.array(texts, object), dtype=h5py.string_dtype())
    return content.getvalue()


def read_metrics(file: Path) -> Record:
    import h5py

    try:
        with h5py.File(file) as opened:
            metrics: Record = json.loads(opened.attrs["metrics"])
    except (OSError, KeyError, ValueError) as error:
        raise Error(f"{file}: is not a trajectory; delete it to play it again: {error}") from None
    return metrics
