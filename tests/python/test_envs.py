import json
import math
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import diorama

TASKS = ["PointNav", "ObjectNav", "ImageNav", "PickPlace"]
ALL = ("rgb", "depth", "ids", "gps", "compass")
STOP, FORWARD, LEFT, RIGHT = range(4)


def make(task, scene, **settings):
    return gymnasium.make(f"diorama/{task}-v0", world=scene, **{"size": 16} | settings)


def make_vec(task, count, scene, **settings):
    return gymnasium.make_vec(f"diorama/{task}-v0", count, world=scene, **{"size": 16} | settings)


def play(env, policy, **reset):
    observation, info = env.reset(**reset)
    ended = False
    while not ended:
        observation, _, terminated, truncated, info = env.step(policy(observation))
        ended = terminated or truncated
    return info


def in_the_open(scene, goal=(0, 0, 1)):
    return {"episode": diorama.Episode(scene.id, (0, 0, -1), 0, goal=goal)}


@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("task", TASKS)
def test_gymnasiums_checker_finds_nothing(attic, task, continuous):
    env = make(task, attic, sensors=ALL, continuous=continuous, render_mode="rgb_array")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)


def test_actions_rewards_and_spl_are_habitats(attic):
    env = make("PointNav", attic, sensors=("gps", "compass"), turn=90)
    observation, info = env.reset(options=in_the_open(attic, (1, 0, -1)))
    assert observation["goal"] == pytest.approx([1, math.pi / 2], abs=0.01)
    observation, reward, *_ = env.step(RIGHT)
    assert (reward, observation["compass"][0]) == pytest.approx((-0.01, -math.pi / 2), abs=1e-3)
    observation, reward, *_ = env.step(FORWARD)
    assert [reward, *observation["gps"]] == pytest.approx([-0.26, 0, 0.25], abs=0.01)
    for action in [LEFT] * 2 + [FORWARD] * 5:
        observation, reward, terminated, _, info = env.step(action)
    assert reward == pytest.approx(0.24, abs=0.01)
    assert not (terminated or info["success"] or info["collided"])
    _, reward, terminated, _, info = env.step(STOP)
    assert terminated and info["success"] == 1
    assert (reward, info["spl"]) == pytest.approx((2.49, 1 / 1.5), abs=0.01)


def test_a_stop_too_soon_fails_and_a_wall_is_a_collision(attic):
    env = make("PointNav", attic, sensors=(), max_episode_steps=40)
    assert play(env, lambda _: STOP, seed=0)["success"] == 0
    info = play(env, lambda _: FORWARD, options=in_the_open(attic))
    assert info["collided"] and info["spl"] == 0


def test_a_continuous_action_scales_the_motion(attic):
    env = make("PointNav", attic, sensors=("gps", "compass"), continuous=True, tilt=30)
    env.reset(options=in_the_open(attic))
    assert env.step([0, 0, 0])[0]["gps"] == pytest.approx([0.125, 0], abs=0.005)
    assert env.step([-1, 0.5, -7])[0]["compass"] == pytest.approx(math.radians(5), abs=1e-4)
    assert env.unwrapped.world.player()["pitch"] == -30
    assert env.step([-1, 0, 0])[2]


@pytest.mark.parametrize(
    ("task", "scene", "settings"),
    [
        *[("PointNav", name, {}) for name in ("attic", "room", "kitchen", "cathedral")],
        ("PointNav", "room", {"continuous": True, "radius": 0.3}),
        ("ImageNav", "room", {"size": 4}),
        *[(task, name, {}) for task in ("ObjectNav", "PickPlace") for name in ("attic", "kitchen")],
    ],
    indirect=["scene"],
)
def test_the_follower_solves_episodes_by_the_shortest_walk(task, scene, settings):
    env = make(task, scene, sensors=(), **settings)
    follower = diorama.ShortestPathFollower(env)
    ends = [play(env, follower, seed=seed) for seed in range(100)]
    assert np.mean([end["success"] for end in ends]) >= 0.99
    assert np.mean([end["spl"] for end in ends]) >= 0.95


def test_the_goal_picture_is_what_the_agent_sees_there(attic):
    env = make("ImageNav", attic, size=32)
    picture = env.reset(seed=1)[0]["goal"]
    episode, world = env.unwrapped.episode, env.unwrapped.world
    world.teleport(episode.goal)
    world.look(episode.goal_facing)
    assert np.abs(world.observe(32, hfov=90)["rgb"] - picture.astype(int)).mean() < 1


def test_pick_and_place_ends_with_the_thing_by_its_place(attic):
    env = make("PickPlace", attic, sensors=(), continuous=True, goal_names=["ball", "table"])
    assert play(env, diorama.ShortestPathFollower(env), seed=2)["success"]
    assert (
        env.unwrapped.instruction.startswith("Bring the ") and "table" in env.unwrapped.instruction
    )
    world = env.unwrapped.world
    ball, table = (world.thing(name)["thing"]["position"] for name in ("ball", "table"))
    assert math.dist(ball[::2], table[::2]) < 1.3 and world.player()["holding"] is None


@pytest.mark.parametrize("task", TASKS)
def test_a_vector_plays_what_single_environments_play_through_their_autoresets(attic, task):
    settings = {"sensors": ALL, "max_episode_steps": 6}
    native = make_vec(task, 3, attic, **settings)
    plain = gymnasium.vector.SyncVectorEnv([lambda: make(task, attic, **settings)] * 3)
    assert type(native) is diorama.VectorEnv and native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=5), plain.reset(seed=5), exact=True)
    native.action_space.seed(0)
    ends = np.zeros(2)
    for _ in range(25):
        actions = native.action_space.sample()
        stepped = native.step(actions)
        assert data_equivalence(stepped, plain.step(actions), exact=True)
        ends += np.sum(stepped[2:4], axis=1)
    assert ends.all()


def test_a_vector_deals_its_environments_to_several_worlds(attic, room):
    envs = make_vec("PointNav", 4, [attic, room.address], copy=False)
    first, _ = envs.reset(seed=0)
    before = envs.episodes
    assert [episode.world for episode in before] == [attic.id, room.id] * 2
    assert envs.step([LEFT] * 4)[0]["rgb"] is first["rgb"]
    envs.reset(options={"reset_mask": np.array([True, False, False, False])})
    assert envs.episodes[0] != before[0] and envs.episodes[1:] == before[1:]


def test_saved_episodes_are_played_in_order(attic, tmp_path):
    env = make("ObjectNav", attic)
    episodes = env.unwrapped.sample_episodes(4, seed=7)
    drawn = env.reset(seed=8)
    assert env.unwrapped.episode == episodes[1]
    diorama.save_episodes(tmp_path / "val.json", episodes)
    assert diorama.load_episodes(tmp_path / "val.json") == episodes
    env = make("ObjectNav", attic, episodes=tmp_path / "val.json")
    env.reset()
    assert data_equivalence(env.reset(), drawn, exact=True)
    env.reset(seed=np.int64(3))
    assert env.unwrapped.episode == episodes[3]
    envs = make_vec("ObjectNav", 2, attic, episodes=episodes)
    envs.reset()
    envs.reset()
    assert envs.episodes == episodes[2:]


def test_a_file_of_episodes_of_version_1_opens_in_any_unicode_encoding(tmp_path):
    text = """{"format": "diorama.episodes", "version": 1, "episodes": [\r
      {"world": "кухня", "start": [1, 0, 2], "facing": 90, "goal": [3, 0, 4], "goal_facing": 5}]}"""
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "a.json").write_text(text, encoding)
        expected = diorama.Episode("кухня", (1, 0, 2), 90, (3, 0, 4), 5)
        assert diorama.load_episodes(tmp_path / "a.json") == [expected]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version"),
        ({"format": "other"}, "format"),
        ({"episodes": [3]}, r"episodes\[0\]: needs an object"),
        ({"episodes": [{"world": "a"}]}, r"episodes\[0\].start: needs three"),
        ({"episodes": [{"world": "a", "start": [0, "1", 0]}]}, r"start: needs a number"),
        ({"episodes": [{"world": "a", "start": [0, 0, 0], "gaol": 1}]}, r"episodes\[0\].gaol"),
    ],
)
def test_a_bad_file_of_episodes_is_refused_with_its_place(tmp_path, change, message):
    (tmp_path / "a.json").write_text(
        json.dumps({"format": "diorama.episodes", "version": 1} | change)
    )
    with pytest.raises(diorama.Error, match=f"a.json: .*{message}"):
        diorama.load_episodes(tmp_path / "a.json")


def test_episodes_do_not_replace_another_kind_of_file(tmp_path):
    (tmp_path / "world.json").write_text("{}")
    with pytest.raises(diorama.Error, match="kept"):
        diorama.save_episodes(tmp_path / "world.json", [])
    assert (tmp_path / "world.json").read_text() == "{}"


def test_what_cannot_be_played_is_refused_with_the_reason(attic, room, scan):
    with pytest.raises(diorama.Error, match="diorama.make"):
        make("PointNav", scan)
    for task in ("ObjectNav", "PickPlace"):
        with pytest.raises(diorama.Error, match="diorama.add"):
            make(task, room).reset()
    with pytest.raises(diorama.Error, match="min_distance"):
        make("PointNav", room, min_distance=20).reset()
    with pytest.raises(TypeError, match="no setting 'raduis'"):
        make("PointNav", room, raduis=1)
    env = make("PointNav", attic)
    with pytest.raises(diorama.Error, match="cannot walk"):
        env.reset(options=in_the_open(attic, (50, 0, 0)))
    with pytest.raises(diorama.Error, match="of the world"):
        env.reset(options=in_the_open(room))
    env.reset()
    for action in (4, -1, 1.5, [1, 2]):
        with pytest.raises(ValueError, match="from 0 to 3"):
            env.unwrapped.step(action)


def test_a_frame_shows_the_view_beside_the_walk(attic):
    env = make("PointNav", attic, render_mode="rgb_array")
    env.reset(options=in_the_open(attic))
    first = env.render()
    for _ in range(4):
        env.step(FORWARD)
    frame = env.render()
    assert frame.shape == (320, 640, 3)
    assert (frame[:, :320] == env.unwrapped.world.observe(320, hfov=90)["rgb"]).all()
    trail = [(each[:, 320:] == diorama.video.WALKED).all(axis=2).sum() for each in (first, frame)]
    assert trail[0] == 0 and trail[1] > 100
