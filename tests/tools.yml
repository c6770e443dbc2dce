# A browser and a PDF reader to test the exports with, and the checks of the page's player. ./run-tests installs them.
name: swaylab-tests
channels:
  - conda-forge
  - nodefaults
dependencies:
  - firefox=157.0
  - geckodriver=0.37.1
  - gtk3=3.24  # Firefox needs these three, and its package does not ask for them
  - alsa-lib
  - dbus
  - poppler
  - typescript=5.9.3
  - biome=2.4.10
