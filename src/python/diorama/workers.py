"""Spreading a rollout's episodes over local processes, or over a Ray cluster."""

import itertools
import multiprocessing
import os
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any

import cloudpickle

from diorama._native import Error
from diorama.trajectories import Job, Player
from diorama.values import Record

#: How often an episode is started again after its worker has died.
RETRIES = 3
Played = tuple[Job, Record, bytes]

_local_player = b""


@lru_cache(maxsize=1)
def _unpickled(player: bytes) -> Player:
    loaded: Player = cloudpickle.loads(player)
    return loaded


def _play(player: bytes, job: Job) -> Played:
    return job, *_unpickled(player).play(job)


def _keep(player: bytes) -> None:
    global _local_player
    _local_player = player


def _play_kept(job: Job) -> Played:
    return _play(_local_player, job)


def in_processes(
    player: bytes, jobs: Sequence[Job], workers: int | None
) -> Generator[Played, None, None]:
    """Yields each job's result as it comes. `player` is a pickled `Player`."""
    count = min(workers or len(os.sched_getaffinity(0)), len(jobs))
    left = dict.fromkeys(jobs)
    deaths = 0
    while left:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _keep, (player,))
        waiting = iter(list(left))
        running: set[Future[Played]] = set()
        try:
            while left:
                more = itertools.islice(waiting, 2 * count - len(running))
                running |= {pool.submit(_play_kept, job) for job in more}
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    yield future.result()
                    del left[future.result()[0]]
                    deaths = 0
        except BrokenProcessPool as error:
            if (deaths := deaths + 1) > RETRIES:
                raise Error(
                    "the worker processes keep dying. The policy may crash them, memory may be "
                    "short, or the script does not call rollout() under "
                    '`if __name__ == "__main__":`'
                ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def on_ray(
    player: bytes, jobs: Sequence[Job], workers: int | None
) -> Generator[Played, None, None]:
    """Does the same on the Ray cluster that this process is connected to."""
    import ray

    play = ray.remote(num_cpus=1, max_retries=RETRIES)(_play)
    shared = ray.put(player)
    waiting = iter(jobs)
    running: list[Any] = []
    try:
        while True:
            # Twice the cluster's size, so that a cluster that can grow sees a reason to.
            most = workers or max(1, 2 * int(ray.cluster_resources().get("CPU", 1)))
            more = itertools.islice(waiting, max(0, most - len(running)))
            running += [play.remote(shared, job) for job in more]
            if not running:
                return
            done, running = ray.wait(running)
            yield ray.get(done[0])
    finally:
        for task in running:
            ray.cancel(task)
