import os
import shutil
import signal
from pathlib import Path

import gymnasium
import h5py
import numpy as np
import pytest

import diorama

ENV = "diorama/PointNav-v0"
SETTINGS = {"size": 16, "sensors": ("rgb", "depth", "ids"), "max_episode_steps": 12}


def steering(dies_once=None):
    """A policy that depends on the picture. With a file, it kills its worker in one episode."""

    class Steering:
        def reset(self, env, seed):
            self.steps = 0
            self.seed = seed

        def __call__(self, observation):
            self.steps = getattr(self, "steps", 0) + 1
            if dies_once and (self.seed, self.steps) == (12, 5) and not dies_once.exists():
                dies_once.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return int(1 + observation["rgb"].sum() % 3)

    return Steering()


def arrays(results):
    found = []
    for row in results.episodes:
        with h5py.File(row["file"]) as file:
            found.append({name: file[name][:].tolist() for name in file})
    return found


def run(policy, world, out, episodes=4, **more):
    return diorama.rollout(
        policy, ENV, world, episodes, seed=10, out=out, progress=False, **SETTINGS | more
    )


@pytest.fixture(scope="module")
def local(attic, tmp_path_factory):
    return run(steering(), attic, tmp_path_factory.mktemp("local"))


def test_trajectories_are_those_of_a_single_and_of_a_vector_environment(attic, local):
    written = arrays(local)
    env = gymnasium.make(ENV, world=attic, **SETTINGS)
    envs = gymnasium.make_vec(ENV, 4, world=attic, **SETTINGS)
    batches = [envs.reset(seed=10)[0]]
    for step in range(12):
        batches.append(envs.step([each["actions"][step] for each in written])[0])
    for number, episode in enumerate(written):
        seen = [env.reset(seed=10 + number)[0]]
        while len(seen) <= 12:
            seen.append(env.step(steering()(seen[-1]))[0])
        for name in ("rgb", "depth", "ids", "goal"):
            assert episode[name] == [each[name].tolist() for each in seen]
            assert episode[name] == [each[name][number].tolist() for each in batches]
        assert episode["position"] == env.unwrapped.agents[0].trail
        assert local.episodes[number]["reward"] == pytest.approx(sum(episode["rewards"]))


def test_depth_and_poses_put_the_floor_where_it_is(local):
    with h5py.File(local.episodes[0]["file"]) as file:
        _, fy, _, cy = file.attrs["intrinsics"]
        heights = file["camera_position"][0, 1] - file["depth"][0, -1] * (15.5 - cy) / fy
    assert heights.min() > -0.1 and heights.max() < 1.4


def test_a_local_worker_that_is_killed_changes_nothing(attic, local, tmp_path):
    results = run(steering(tmp_path / "died"), attic.address, tmp_path / "out")
    assert (tmp_path / "died").exists()
    assert arrays(results) == arrays(local) and results.metrics == local.metrics


def test_two_ray_nodes_give_the_same_though_a_worker_is_killed(attic, local, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # With this, Ray does not look for the machine's address on the network.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    # Without this file, it asks the cloud's metadata addresses where it is, even with statistics off.
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 1")
    import ray
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100 << 20}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        ray.init(cluster.address, _node_ip_address="127.0.0.1")
        policy = steering(tmp_path / "died")

        def noting(env, seed):
            (tmp_path / f"node-{ray.get_runtime_context().get_node_id()}").touch()
            type(policy).reset(policy, env, seed)

        policy.reset = noting
        results = run(policy, attic, tmp_path / "out", episodes=8)
    finally:
        ray.shutdown()
        cluster.shutdown()
    assert (tmp_path / "died").exists() and len(list(tmp_path.glob("node-*"))) == 2
    assert arrays(results)[:4] == arrays(local)


def test_a_run_resumes_only_when_asked_and_only_as_it_was(attic, local, tmp_path):
    first = run(steering(), attic, tmp_path, episodes=2, workers=1)
    kept = Path(first.episodes[0]["file"]).stat().st_mtime_ns
    with pytest.raises(diorama.Error, match="resume=True"):
        run(steering(), attic, tmp_path)
    with pytest.raises(diorama.Error, match="run.size"):
        run(steering(), attic, tmp_path, resume=True, size=8)
    resumed = run(steering(), attic, tmp_path, resume=True, workers=1, hfov=np.int64(90))
    assert Path(first.episodes[0]["file"]).stat().st_mtime_ns == kept
    assert arrays(resumed) == arrays(local) and resumed.metrics == local.metrics


def test_all_the_worlds_of_a_run_number_their_goals_alike(attic, room, tmp_path):
    other = shutil.copytree(room.address, tmp_path / "room")
    spot = np.add(room.world().random_point(1)["point"], [0, 1, 0])
    diorama.add(other, Path(attic.address) / "things/ball/thing.glb", at=spot, label="zeppelin")
    task = "diorama/ObjectNav-v0"
    results = diorama.rollout(
        lambda _: 0, task, [attic, other], 1, sensors=(), out=tmp_path / "out"
    )
    names = gymnasium.make_vec(task, 2, world=[attic, other]).goal_names
    assert arrays(results)[1]["goal"][0] == [names.index("zeppelin")] != [0]


def test_a_folder_of_other_files_is_left_alone(attic, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(diorama.Error, match="something else"):
        run(steering(), attic, tmp_path, resume=True)
    assert [each.name for each in tmp_path.iterdir()] == ["notes.txt"]


def test_metrics_cover_several_worlds_and_given_episodes(attic, room):
    episodes = [
        episode
        for scene in (room, attic)
        for episode in gymnasium.make(ENV, world=scene).unwrapped.sample_episodes(3)
    ]
    results = diorama.rollout(
        diorama.ShortestPathFollower(), ENV, [attic, room], episodes, sensors=()
    )
    assert results.metrics["success"] == 1 and results.metrics["spl"] > 0.95
    assert [row["world"] for row in results.episodes] == [attic.address] * 3 + [room.address] * 3
    assert np.allclose(results.episodes[0]["episode"]["start"], episodes[3].start)


def test_an_error_in_a_worker_reaches_the_caller(room):
    with pytest.raises(ValueError, match="from 0 to 3"):
        diorama.rollout(lambda _: 9, ENV, room, 2, workers=1, sensors=(), disable_env_checker=True)
