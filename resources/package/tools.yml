# resources/package/build installs this into .env-package/.
name: swaylab-package
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build=0.63.0
