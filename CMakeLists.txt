cmake_minimum_required(VERSION 3.28)
project(Swaylab VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)  # moc need not wait for the libraries
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)  # its lists of files break at a space in the path

if(MSVC)
    add_compile_options(/W4 /utf-8)
else()
    # Designated initialisers leave members at their defaults on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

find_package(Threads REQUIRED)
find_package(TBB REQUIRED COMPONENTS tbb)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(CHOLMOD REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core Widgets OpenGLWidgets Svg Network Test)
target_compile_definitions(Qt6::Core INTERFACE QT_NO_SIGNALS_SLOTS_KEYWORDS)  # loads have signals too
find_package(VTK REQUIRED COMPONENTS
    CommonCore CommonDataModel GUISupportQt IOGeometry IOHDF IOXML RenderingCore RenderingFreeType
    RenderingOpenGL2 hdf5)
find_library(OPENBLAS_LIBRARY NAMES openblas libopenblas.so.0 REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)
find_path(MATIO_INCLUDE_DIR matio.h REQUIRED)
find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
find_program(ESBUILD_PROGRAM esbuild REQUIRED)
find_file(WIDE_FONT DejaVuSans.ttf PATH_SUFFIXES fonts)  # for titles in Greek or Cyrillic

include(resources/setup/layers.cmake)
include(resources/setup/checks.cmake)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

include(resources/package/install.cmake)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
