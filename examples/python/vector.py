"""Steps sixteen agents at once, with random actions.

python vector.py WORLD
"""

import sys

import gymnasium

import diorama

scene = diorama.Scene(sys.argv[1])

envs = gymnasium.make_vec("diorama/PointNav-v0", num_envs=16, world=scene, size=128)
observations, infos = envs.reset(seed=0)
for _ in range(10):
    observations, rewards, terminated, truncated, infos = envs.step(envs.action_space.sample())

print(observations["rgb"].shape)
