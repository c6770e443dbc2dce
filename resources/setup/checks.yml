# The tools of the sanitizers and the lint, which running Swaylab does not need. ./run-tests adds them to .env/.
name: swaylab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - clang-tools=22.1.0
  - ruff=0.16.9
