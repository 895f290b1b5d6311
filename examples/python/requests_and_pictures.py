"""Has a small robot fetch the ball in the attic sample, and takes that back.

python requests_and_pictures.py FOLDER
"""

import sys

import diorama

address = diorama.sample("attic", sys.argv[1])

scene = diorama.Scene(address)
world = scene.world(radius=0.18, height=0.9)
start = world.snapshot()
world.go_to(thing="ball")
world.step(seconds=5)
world.pick_up("ball")
print(world.player()["holding"])
images = world.observe(size=128, hfov=90, sensors=("rgb", "depth", "ids"))
world.restore_snapshot(start)

print(images["rgb"].shape, world.player()["holding"])
