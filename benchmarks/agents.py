"""Measures the vector environment in a world: its speed, its memory, and the follower's scores.

    ./python benchmarks/agents.py WORLD [--reference COMMAND] [NAME...]

The speed is given against the time of COMMAND, the reference renderer. It exits with 1 if a target
is missed. `mujoco` is run only by name, and needs that package.
"""

import argparse
import multiprocessing
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import gymnasium
import numpy as np

import diorama

SENSORS = ("rgb", "depth", "ids")
SIDE = 128
SECONDS = 4


def steps_a_second(world: str, count: int, first_action: int, seconds: float = SECONDS) -> float:
    """With a `first_action` of 0, a quarter of the actions are stops, and so end an episode."""
    envs = gymnasium.make_vec("diorama/PointNav-v0", count, world=world, size=SIDE, sensors=SENSORS)
    random = np.random.default_rng(0)
    envs.reset(seed=0)
    start, steps = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        envs.step(random.integers(first_action, 4, count))
        steps += count
    return steps / (time.perf_counter() - start)


def speed(given: argparse.Namespace) -> bool:
    met = True
    for name, first_action in (("walking", 1), ("with random stops", 0)):
        rate = steps_a_second(given.world, 16, first_action)
        print(f"16 environments, {name}: {rate:.0f} steps a second")
        if given.reference:
            start = time.perf_counter()
            subprocess.run(given.reference, shell=True, check=True, capture_output=True)
            steps = rate * (time.perf_counter() - start)
            print(f"  {steps:.0f} steps in the reference's time, against a target of 450")
            met = met and steps >= 450
    return met


def peak_megabytes(world: str) -> float:
    steps_a_second(world, 64, 0)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def memory(given: argparse.Namespace) -> bool:
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        peak = fresh.submit(peak_megabytes, given.world).result()
    print(f"64 environments: the whole process peaks at {peak:.0f} MB, against a target of 400")
    return peak < 400


def follower(given: argparse.Namespace) -> bool:
    met = True
    for task in ("PointNav", "ObjectNav", "PickPlace"):
        try:
            policy, env_id = diorama.ShortestPathFollower(), f"diorama/{task}-v0"
            metrics = diorama.rollout(
                policy, env_id, given.world, 500, sensors=(), progress=False
            ).metrics
        except diorama.Error as error:
            print(f"{task}: {error}")
            met = met and task != "PointNav"
        else:
            print(f"{task}: success {metrics['success']:.3f}, SPL {metrics['spl']:.3f}")
            met = met and metrics["success"] >= 0.99 and metrics["spl"] >= 0.95
    return met


def mujoco_steps_a_second(plain: bool) -> float:
    """Steps and draws a room of a floor, four walls and seven boxes, none of which is textured."""
    import mujoco

    walls = "".join(
        f'<geom type="box" pos="{2 * x} {2 * y} 1.2" size="{2.05 - 2 * abs(x)} {2.05 - 2 * abs(y)} 1.2"/>'
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
    )
    boxes = "".join(
        f'<body pos="{1.4 * np.cos(n)} {1.4 * np.sin(n)} .2"><freejoint/><geom type="box" size=".2 .2 .2"/></body>'
        for n in range(7)
    )
    quality = '<visual><quality shadowsize="0" offsamples="0"/></visual>' if plain else ""
    model = mujoco.MjModel.from_xml_string(
        f'<mujoco>{quality}<worldbody><light pos="0 0 2"/><geom type="plane" size="2 2 1"/>{walls}'
        f'{boxes}<camera pos="0 0 1" xyaxes="1 0 0 0 0 1" fovy="90"/></worldbody></mujoco>'
    )
    data, renderer = mujoco.MjData(model), mujoco.Renderer(model, SIDE, SIDE)
    modes: list[Any] = [
        renderer.disable_segmentation_rendering,
        renderer.enable_depth_rendering,
        renderer.enable_segmentation_rendering,
    ]
    times = []
    end = time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        mujoco.mj_step(model, data)
        renderer.update_scene(data, camera=0)
        for mode in modes:
            mode()
            renderer.render()
        times.append(time.perf_counter() - start)
    renderer.close()
    return 1 / statistics.median(times)


def peer(given: argparse.Namespace) -> bool:
    for name, plain in (("its default quality", False), ("no shadows or multisampling", True)):
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            rate = sum(pool.map(mujoco_steps_a_second, [plain] * 2))
        print(f"MuJoCo in two processes, with {name}: {rate:.0f} steps a second")
    return True


def main() -> int:
    benchmarks = {"speed": speed, "memory": memory, "follower": follower, "mujoco": peer}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("world")
    parser.add_argument("--reference")
    parser.add_argument("names", nargs="*", choices=list(benchmarks))
    given = parser.parse_intermixed_args()
    met = [benchmarks[name](given) for name in given.names or ("speed", "memory", "follower")]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
