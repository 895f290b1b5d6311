import re
import subprocess
import sys

import h5py
import moviepy

from conftest import ROOT


def run(name, *arguments, **options):
    command = [sys.executable, ROOT / "examples/python" / name, *arguments]
    return subprocess.check_output(command, text=True, **options)


def test_the_follower_arrives_and_is_filmed(attic, tmp_path):
    assert run("follow.py", attic.address, tmp_path / "films").count("success 1,") == 10
    with moviepy.VideoFileClip(next(tmp_path.glob("films/*.mp4"))) as film:
        assert film.size == [640, 320] and film.duration > 0.3


def test_a_scan_becomes_a_dataset(scan, tmp_path):
    assert "'success': 1.0" in run("dataset.py", scan, tmp_path, "2")
    with h5py.File(tmp_path / "episodes/000-000001.h5") as file:
        assert file["rgb"].shape == (len(file["actions"]) + 1, 128, 128, 3)
        assert file["actions"][-1] == 0 and file["rgb"][:].std() > 10


def test_the_manuals_snippets_run(attic, tmp_path):
    assert run("requests_and_pictures.py", tmp_path / "attic") == "ball\n(128, 128, 3) None\n"
    assert run("vector.py", attic.address) == "(16, 128, 128, 3)\n"


def test_the_readmes_lines_run(scan, tmp_path):
    code = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
    code = code.replace('"scan.spz"', repr(str(scan))) + "print(observations['rgb'].shape)"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert said == "(16, 128, 128, 3)\n"
