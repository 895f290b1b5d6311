"""Trains a PointNav agent with Stable-Baselines3's PPO, and prints its curve beside a random policy.

python ppo.py WORLD [STEPS]
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

import diorama

ENV = "diorama/PointNav-v0"
SETTINGS: dict[str, Any] = {
    "sensors": "depth",
    "size": (16, 8),
    "turn": 30,
    "max_episode_steps": 100,
}
ROUNDS = 10


def features(observation: dict[str, Any]) -> Any:
    """Returns the nearness of each pixel, and the goal in a form that a small network reads well."""
    depth, (distance, bearing) = observation["depth"].ravel(), observation["goal"]
    nearness = np.where(depth > 0, 0.25 / (0.25 + depth), 0)
    goal = [np.log(distance + 0.05), distance / 3, 2 * np.sin(bearing), 2 * np.cos(bearing)]
    return np.concatenate([nearness, goal], dtype=np.float32)


def make_env(scene: diorama.Scene) -> gymnasium.Env[Any, Any]:
    env = gymnasium.make(ENV, world=scene, **SETTINGS)
    space = gymnasium.spaces.Box(-np.inf, np.inf, features(env.reset()[0]).shape, np.float32)
    return gymnasium.wrappers.TransformObservation(env, features, space)


def report(name: str, policy: Any, env: gymnasium.Env[Any, Any]) -> None:
    """Plays the same 200 episodes each time."""
    ends = []
    for seed in range(10**6, 10**6 + 200):
        observation, info = env.reset(seed=seed)
        ended = False
        while not ended:
            observation, _, terminated, truncated, info = env.step(policy(observation))
            ended = terminated or truncated
        ends.append((info["success"], info["spl"]))
    success, spl = np.mean(ends, axis=0)
    print(f"{name}: success {success:.2f}, SPL {spl:.2f}", flush=True)


def main() -> None:
    scene = diorama.Scene(sys.argv[1])
    steps = int(sys.argv[2]) if len(sys.argv) > 2 else 200_000
    tested = make_env(scene)
    report("random", diorama.RandomPolicy(tested, seed=0), tested)
    envs = VecMonitor(DummyVecEnv([lambda: make_env(scene)] * 8))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=125,
        batch_size=250,
        learning_rate=1e-3,
        ent_coef=0.03,
        gamma=0.95,
        seed=0,
    )
    for _ in range(ROUNDS):
        model.learn(steps // ROUNDS, reset_num_timesteps=False)
        report(f"{model.num_timesteps} steps", lambda seen: model.predict(seen)[0], tested)


if __name__ == "__main__":
    main()
