import os
from pathlib import Path

import numpy as np
import pytest

import diorama

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def attic(tmp_path_factory):
    return diorama.Scene(diorama.sample("attic", tmp_path_factory.mktemp("worlds") / "attic"))


@pytest.fixture(scope="session")
def scan(tmp_path_factory):
    """A point cloud of a closed room of 5 x 4 m, with a partition that paths have to go round."""

    def face(low, high):
        axes = [np.arange(a, b + 0.01, 0.04) for a, b in zip(low, high, strict=True)]
        return np.stack(np.meshgrid(*axes), -1).reshape(-1, 3)

    faces = [face((0, y, 0), (5, y, 4)) for y in (0, 2.6)]
    faces += [face((x, 0, 0), (x, 2.6, 4)) for x in (0, 5)]
    faces += [face((0, 0, z), (5, 2.6, z)) for z in (0, 4)]
    faces += [face((2.5, 0, 0), (2.5, 1.8, 2.5)), face((0.2, 0.8, 3), (1.4, 0.8, 3.8))]
    points = np.concatenate(faces)
    rows = np.zeros(len(points), [("at", "<f4", 3), ("colour", "u1", 3)])
    rows["at"], rows["colour"] = points, 80 + 30 * points
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(rows)}\n"
    header += "".join(f"property float {name}\n" for name in "xyz")
    header += "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))
    file = tmp_path_factory.mktemp("scans") / "room.ply"
    file.write_bytes(f"{header}end_header\n".encode() + rows.tobytes())
    return file


@pytest.fixture(scope="session")
def room(scan, tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds") / "room"
    diorama.make(scan, folder, up=(0, 1, 0))
    return diorama.Scene(folder)


@pytest.fixture
def scene(request):
    """The world that a test's parameter names: one of those above, or a real scan."""
    if request.param in ("attic", "room"):
        return request.getfixturevalue(request.param)
    folder = (
        Path(os.environ.get("DIORAMA_TEST_DATA", ROOT / "../shared")) / "worlds" / request.param
    )
    if not folder.exists():
        pytest.skip("it needs DIORAMA_TEST_DATA")
    return diorama.Scene(folder)
