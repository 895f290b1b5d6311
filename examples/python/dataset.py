"""Turns a scan into a dataset of pictures, depth, ids, poses and expert actions.

python dataset.py SCAN FOLDER [EPISODES]
"""

import sys
from pathlib import Path

import h5py

import diorama

if __name__ == "__main__":
    scan, folder = sys.argv[1], Path(sys.argv[2])
    if not (folder / "world").exists():
        diorama.make(scan, folder / "world")
    results = diorama.rollout(
        diorama.ShortestPathFollower(),
        "diorama/PointNav-v0",
        worlds=folder / "world",
        episodes=int(sys.argv[3]) if len(sys.argv) > 3 else 100,
        sensors=("rgb", "depth", "ids"),
        out=folder / "episodes",
        resume=True,
    )
    print(results.metrics)
    with h5py.File(results.episodes[0]["file"]) as episode:
        print(episode["rgb"].shape, episode["actions"][:])
