# The Python that ./python installs into .deps/python, with all that the package's tests need.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - cmake=4.4
  - ninja=1.13
  - nanobind=2.12
  - scikit-build-core=1.1
  - numpy=2
  - gymnasium=1.2.3
  - h5py=3
  - tqdm=4
  - mcp=1.28
  - pillow
  - ray-core=2.54
  - moviepy=2
  - pytest=9
