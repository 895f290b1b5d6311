"""Walks the shortest paths of ten episodes in a world, and films the first.

python follow.py WORLD FOLDER
"""

import sys

import gymnasium

import diorama

env = gymnasium.make("diorama/PointNav-v0", world=sys.argv[1], render_mode="rgb_array")
env = gymnasium.wrappers.RecordVideo(env, sys.argv[2], episode_trigger=lambda number: number == 0)
follower = diorama.ShortestPathFollower(env)
for seed in range(10):
    observation, info = env.reset(seed=seed)
    ended = False
    while not ended:
        observation, reward, terminated, truncated, info = env.step(follower(observation))
        ended = terminated or truncated
    print(f"success {info['success']:.0f}, SPL {info['spl']:.2f}")
env.close()
