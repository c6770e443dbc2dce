# The benchmark's peer. tests/bench/run installs it into .env-peers/.
name: swaylab-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - scipy=1.18.1
