package:
  name: swaylab
  version: ${{ env.get("SWAYLAB_VERSION") }}

source:
  path: ../..

build:
  script:
    - cmake -G Ninja -B out ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCMAKE_UNITY_BUILD=ON -DBUILD_TESTING=OFF
    - cmake --build out --parallel "$CPU_COUNT"
    - cmake --install out

requirements:
  build:
    - cxx-compiler 2.0.0.*
    - cmake
    - ninja
    - esbuild
  host:
    - qt6-main 6.12.*
    - vtk 9.7.*
    - eigen 5.0.*
    - suitesparse 7.10.*
    - libopenblas
    - tbb-devel 2023.1.*
    - icu 78.3.*
    - libmatio 1.5.30.*
    - nlohmann_json
    - cli11 2.7.*
    - libzip
    - pugixml
    - ffmpeg
  run:
    - vtk 9.7.*
    - libopenblas
    - ffmpeg
    - fonts-conda-ecosystem

tests:
  - script:
      - swaylab --version
      - swaylab simulate eiffel --compare-full
      - swaylab export "$PREFIX/share/swaylab/lessons/02-storm.json" -o storm.csv --duration 1

about:
  summary: Shows trusses in motion, by model reduction
