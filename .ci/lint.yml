# The linters and sanitizers, apart from environment.yml so that a first ./run stays small.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang=22
  - clangxx=22
  - compiler-rt=22
  - typescript=5
  - mypy=1
  - ruff=0.16
