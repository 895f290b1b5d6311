import inspect
import json
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import diorama


def walked(scene, seconds=1.0):
    world = scene.world()
    world.go_to(thing="ball")
    world.step(seconds)
    return world.hash()["hash"], world.observe(32)["rgb"].tobytes()


def test_every_request_is_a_method_with_its_members_and_its_help():
    table = subprocess.check_output([sys.executable, "-m", "diorama", "requests", "--json"])
    rows = [row for row in json.loads(table)["requests"] if row["callers"] != "scripts"]
    assert len(rows) > 70
    for row in rows:
        name = re.sub("([A-Z])", r"_\1", row["name"]).lower().replace(".", "_")
        method = getattr(diorama.World, name)
        members = [each for each in row["members"]["properties"] if "-" not in each]
        assert len(inspect.signature(method).parameters) == 1 + len(members)
        assert row["help"] in " ".join(method.__doc__.split())


def test_requests_take_arrays_and_paths_and_tell_their_events(attic, tmp_path):
    world = attic.world(radius=0.18, height=0.9)
    assert world.body()["height"] == pytest.approx(0.9)
    start = np.array(world.player()["position"], np.float32)
    assert world.distance(from_=start, to=start + [0, 0, 0.5])["distance"] == pytest.approx(
        0.5, 0.05
    )
    world.go_to(thing="ball")
    assert {"kind": "arrived", "reached": True} in world.step(seconds=np.float32(6))["events"]
    world.save(tmp_path / "état.json")
    other = attic.world()
    other.restore(tmp_path / "état.json")
    assert other.hash() == world.hash()


def test_failures_are_exceptions_with_the_engines_words(attic, tmp_path):
    with pytest.raises(diorama.Error, match="nowhere"):
        diorama.Scene(tmp_path / "nowhere")
    world = attic.world()
    with pytest.raises(diorama.Error, match='no thing "bal"') as refused:
        world.push("bal", (1, 0, 0))
    assert type(pickle.loads(pickle.dumps(refused.value))) is diorama.Error
    with pytest.raises(diorama.Error, match="snapshot"):
        world.restore_snapshot(world.snapshot()[:-1])
    with pytest.raises(diorama.Error, match="nobody"):
        world.observe(who="nobody")
    for bad in ({"size": 0}, {"sensors": ("colour",)}, {"eye": (0, 1, 0)}):
        with pytest.raises(ValueError):
            world.observe(**bad)
    with pytest.raises(ValueError):
        world.walk((np.nan, 0, 0))


def test_pictures_agree_with_the_geometry(attic):
    world = attic.world()
    ball = world.thing("ball")["thing"]
    middle = np.add(ball["position"], [0, ball["size"][1] / 2, 0])
    images = world.observe((65, 33), hfov=40, eye=middle + [0, 1, 0.01], look=middle)
    assert {name: (each.shape, each.dtype.name) for name, each in images.items()} == {
        "rgb": ((33, 65, 3), "uint8"),
        "depth": ((33, 65), "float32"),
        "ids": ((33, 65), "int32"),
    }
    assert world.thing_ids()[images["ids"][16, 32]] == "ball"
    assert images["depth"][16, 32] == pytest.approx(1 - ball["size"][1] / 2, abs=0.02)
    assert world.camera_pose((64, 32), hfov=90).intrinsics == pytest.approx([32, 32, 32, 16])


def test_pictures_are_written_in_place_and_never_into_a_copy(attic):
    world = attic.world()
    batch = np.zeros((2, 16, 16, 3), np.uint8)
    world.observe(16, out={"rgb": batch[1]})
    assert not batch[0].any()
    assert (batch[1] == world.observe(16)["rgb"]).all()
    frozen = batch[0].copy()
    frozen.flags.writeable = False
    for bad in (batch[0, ::-1], batch[0].astype(float), batch[0, :8], frozen):
        with pytest.raises(ValueError, match="writable, contiguous uint8"):
            world.observe(16, out={"rgb": bad})


def test_a_picture_does_not_depend_on_what_was_drawn_before(attic):
    world, fresh = attic.world(), attic.world()
    for each in (world, fresh):
        each.push("ball", (0.5, 0, 0))
    for _ in range(4):
        world.step(0.25)
        world.observe(64)
        attic.world().observe(200)
    fresh.step(1)
    assert (world.observe(64)["rgb"] == fresh.observe(64)["rgb"]).all()


def test_a_snapshot_carries_on_in_another_world(attic):
    world, other = attic.world(), attic.world()
    world.push("ball", (1, 1, 0))
    world.step(0.2)
    other.restore_snapshot(world.snapshot())
    for each in (world, other):
        each.step(1)
    assert world.hash() == other.hash() != attic.world().hash()


def test_threads_can_share_a_scene_and_even_a_world(attic):
    shared = attic.world()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(walked, [attic] * 6)) == {walked(attic)}
        list(pool.map(lambda _: shared.step(0.25), range(8)))
    alone = attic.world()
    alone.step(2)
    assert shared.hash() == alone.hash()


def test_another_thread_runs_during_a_long_step_and_can_interrupt_it(attic):
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    world = attic.world()
    with pytest.raises(KeyboardInterrupt):
        world.step(86_000)
    assert world.player()["onGround"]


def test_a_scene_travels_to_a_spawned_process(attic):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(walked, (attic,)) == walked(attic)


def test_a_forked_process_is_refused_what_it_inherits_and_can_load_its_own(attic):
    program = """
import os, sys, diorama
scene = diorama.Scene(sys.argv[1]); world = scene.world()
if os.fork() == 0:
    for call in (scene.world, world.player, world.observe, world.snapshot):
        try: call()
        except diorama.Error as error: print("fork" in str(error))
    print(diorama.Scene(sys.argv[1]).world().step(1)["events"][0]["kind"])
else:
    print(os.wait()[1], world.player()["going"])
"""
    said = subprocess.check_output([sys.executable, "-c", program, attic.address], timeout=200)
    assert said.decode().split() == ["True"] * 4 + ["loaded", "0", "False"]


def test_a_game_runs_its_scripts(attic, tmp_path):
    script = tmp_path / "game.js"
    script.write_text(
        "export function install(ctx) { ctx.ferret.addCommand('twice', (n) => 2 * n); }"
    )
    world = diorama.open_game(attic.address, scripts=[script])
    assert world.command("twice", 21)["result"] == 42


def test_a_scan_is_made_furnished_and_checked(attic, room, scan, tmp_path):
    folder = shutil.copytree(room.address, tmp_path / "room")
    model = Path(attic.address) / "things/ball/thing.glb"
    spot = room.world().random_point(1)["point"]
    assert diorama.add(folder, model, at=np.add(spot, [0, 1, 0]), label="red ball") == "red-ball"
    thing = diorama.Scene(folder).world().find("the ball")["thing"]
    assert thing["position"] == pytest.approx(spot, abs=0.1)
    report = diorama.check(folder, map=tmp_path / "map.png")
    assert report["walkableArea"] > 10 and (tmp_path / "map.png").exists()
    assert gymnasium.make("diorama/ObjectNav-v0", world=folder).unwrapped.goal_names == ["red ball"]
    with pytest.raises(diorama.Error, match="not empty"):
        diorama.sample("attic", folder)
    with pytest.raises(diorama.Error, match="overwrite"):
        diorama.make(scan, folder)


def test_a_scan_is_edited_and_the_edits_are_undone(tmp_path):
    diorama.sample("attic", tmp_path / "attic")
    world = tmp_path / "made"
    diorama.make(tmp_path / "attic/place/place.spz", world)
    before = (world / "world.json").read_bytes()
    table = diorama.objects(world)[0]
    assert diorama.cut(world, table["box"], yaw=table["yaw"], label="Table")["thing"] == "table"
    diorama.place(world, "table", at=(0, 0, -3), yaw=90)
    diorama.change(world, "table", mass=5)
    diorama.remove(world, diorama.duplicate(world, "table")["thing"])
    diorama.set_spawn(world, (1, 0, 0), facing=10)
    diorama.rescale(world, 1.1)
    assert diorama.clean(world)["points"] > 0
    assert '"mass": 5' in (world / "world.json").read_text()
    with pytest.raises(diorama.Error, match='no thing "chair"'):
        diorama.remove(world, "chair")
    assert "lifted" in [diorama.undo(world) for _ in range(8)][-1]
    assert (world / "world.json").read_bytes() == before
