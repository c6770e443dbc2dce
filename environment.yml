# Everything that Swaylab is built and run with. ./run and ./run-tests install it into .env/.
name: swaylab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - esbuild=0.28.0  # bundles the player of the exported web page
  # Libraries
  - qt6-main=6.12.0
  - vtk=9.7.0
  - eigen=5.0.1
  - suitesparse=7.10.1
  - libopenblas=0.3.34
  - tbb-devel=2023.1.0
  - icu=78.3
  - libmatio=1.5.30
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - libzip=1.12.1
  - pugixml=1.15
  # Run as a separate process, for video
  - ffmpeg=9.0.2
  # Tests
  - gtest=1.17.0  # the newest that rapidcheck is built against
  - rapidcheck=2023.4.13
