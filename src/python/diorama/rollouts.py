"""Running a policy over many worlds and episodes."""

import contextlib
import dataclasses
import hashlib
import json
import statistics
import sys
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cloudpickle
import gymnasium
import numpy as np

from diorama import files
from diorama import workers as pools
from diorama._native import Error
from diorama.agents import Worlds, as_list, check_ids
from diorama.envs import Env
from diorama.episodes import Episode, listed
from diorama.scenes import Scene, absolute
from diorama.trajectories import Job, Player, Policy, read_metrics
from diorama.values import File, Record

FORMAT = "diorama.rollout"
MEANS = ("success", "spl", "distance_to_goal", "reward", "steps", "collisions")


@dataclasses.dataclass(frozen=True)
class Results:
    """What `rollout` measured."""

    #: The mean `success`, `spl`, `distance_to_goal`, `reward`, `steps` and `collisions`.
    metrics: dict[str, float]
    #: The same for each episode, with its `world`, `number`, `seed`, `episode` and any `file`.
    episodes: list[Record] = dataclasses.field(repr=False)


def _survey(
    env_id: str, worlds: list[File | Scene], settings: Record
) -> tuple[list[str], list[str], Record]:
    """Tries the arguments on each world. Returns their ids, all their goal names, and the settings."""
    ids: list[str] = []
    names: dict[str, None] = {}
    for world in worlds:
        env = gymnasium.make(env_id, world=world, **settings)
        inner = env.unwrapped
        if not isinstance(inner, Env):
            raise TypeError(f"{env_id} is not an environment of Diorama's")
        ids.append(inner.agents.tasks[0].scene.id)
        names |= dict.fromkeys(inner.goal_names)
        whole = dataclasses.asdict(inner.agents.settings)
        whole["max_episode_steps"] = env.spec and env.spec.max_episode_steps
    return ids, list(names) if settings.get("goal_names") is not None else sorted(names), whole


def _jobs(ids: list[str], episodes: int | list[Episode], seed: int) -> list[Job]:
    if isinstance(episodes, int):
        return [Job(i, n, seed + n, None) for i in range(len(ids)) for n in range(episodes)]
    for episode in episodes:
        if episode.world not in ids:
            raise Error(f'an episode is of the world "{episode.world}", which is none of {ids}')
    jobs = [Job(ids.index(each.world), n, seed + n, each) for n, each in enumerate(episodes)]
    return sorted(jobs, key=lambda job: job.world)


def _prepare(folder: Path, run: Record, resume: bool) -> None:
    """Makes the folder of a new run, or checks that it is this run's."""
    file = folder / "rollout.json"
    if not file.exists() and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Error(f"{folder}: holds something else than a rollout: give a new folder")
    if not any(folder.glob("*.h5")):
        folder.mkdir(parents=True, exist_ok=True)
        files.write_record(file, FORMAT, {"run": run})
        return
    if not resume:
        raise Error(
            f"{folder}: holds a rollout: give resume=True to go on with it, or a new folder"
        )
    earlier = files.read_record(file, FORMAT).get("run")
    for name, value in run.items():
        if (was := earlier.get(name) if isinstance(earlier, dict) else None) != value:
            raise Error(f"{file}: run.{name}: was {was}, so it cannot be resumed with {value}")


def _file(folder: Path, job: Job) -> Path:
    return folder / f"{job.world:03}-{job.number:06}.h5"


def rollout(
    policy: Policy,
    env_id: str,
    worlds: Worlds,
    episodes: int | File | Iterable[Episode] = 100,
    *,
    seed: int = 0,
    out: File | None = None,
    trajectories: bool = True,
    resume: bool = False,
    workers: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Results:
    """Plays episodes with a policy on all cores, and returns the metrics.

    After `ray.init`, it runs on that cluster, whose nodes need the worlds at the same addresses.
    Otherwise it runs in local processes. An episode whose worker dies is played again.

    Args:
        policy: Is called with an observation, and returns an action. If it has a method
            `reset(env, seed)`, that is called at the start of each episode.
        env_id: An environment's id, such as `diorama/PointNav-v0`.
        worlds: One world, or a list of them.
        episodes: How many to play in each world, or the episodes themselves, or a file of them.
        seed: Episode n of each world is the one that `env.reset(seed=seed + n)` starts.
        out: A folder on this machine, which gets an HDF5 file for each episode.
        trajectories: If False, those files hold only the metrics, which is enough to resume.
        resume: Whether to keep the episodes that `out` holds from a run with the same arguments.
        workers: The most episodes to play at once. The default is one for each core.
        progress: Whether to show a progress bar.
        settings: The environment's other arguments.
    """
    from tqdm import tqdm

    worlds = as_list(worlds)
    sources = [
        (each.address, each.options) if isinstance(each, Scene) else (absolute(each), {})
        for each in worlds
    ]
    ids, goal_names, whole = _survey(env_id, worlds, settings)
    settings["goal_names"] = goal_names
    chosen = int(episodes) if isinstance(episodes, int | np.integer) else listed(episodes)
    if not isinstance(chosen, int):
        check_ids(zip(ids, (address for address, _ in sources), strict=True))
    if not (jobs := _jobs(ids, chosen, int(seed))):
        raise ValueError("there are no episodes to play")
    keeps = out is not None and trajectories
    # A Ray worker outlives a run, and must not take the last run's scene or policy for this one's.
    player = (
        cloudpickle.dumps(Player(policy, env_id, sources, keeps, settings)) + uuid.uuid4().bytes
    )

    rows: dict[Job, Record] = {}
    folder = None if out is None else Path(absolute(out))
    if folder:
        given = (
            None if isinstance(chosen, int) else hashlib.sha256(repr(chosen).encode()).hexdigest()
        )
        run: Record = {"env": env_id, "worlds": sources, "episodes": given, "seed": seed}
        run |= {"ids": ids, "goal_names": goal_names, "trajectories": keeps, **whole}
        run = json.loads(json.dumps(run, default=lambda value: np.asarray(value).tolist()))
        _prepare(folder, run, resume)
        rows = {job: read_metrics(file) for job in jobs if (file := _file(folder, job)).exists()}

    ray = sys.modules.get("ray")
    pool = pools.on_ray if ray and ray.is_initialized() else pools.in_processes
    with (
        tqdm(total=len(jobs), initial=len(rows), unit="episode", disable=not progress) as bar,
        contextlib.closing(
            pool(player, [job for job in jobs if job not in rows], workers)
        ) as played,
    ):
        for job, row, content in played:
            rows[job] = row
            if folder:
                files.write_whole(_file(folder, job), content)
            bar.update()

    ordered: list[Record] = [
        rows[job] | ({"file": str(_file(folder, job))} if folder else {}) for job in jobs
    ]
    metrics = {name: statistics.fmean(row[name] for row in ordered) for name in MEANS}
    if folder:
        files.write_record(folder / "rollout.json", FORMAT, {"run": run, "metrics": metrics})
    return Results(metrics, ordered)
