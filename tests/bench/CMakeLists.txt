add_executable(swaylab_bench main.cpp measure.cpp numerics_bench.cpp opensees_bench.cpp stability_bench.cpp
    export_bench.cpp window_bench.cpp)
target_link_libraries(swaylab_bench PRIVATE ui_window Qt6::Test SuiteSparse::CHOLMOD)
target_compile_definitions(swaylab_bench PRIVATE
    SWAYLAB_PROGRAM="$<TARGET_FILE:swaylab>" SWAYLAB_PEERS="${CMAKE_CURRENT_SOURCE_DIR}")
# The plain pass that a frame is measured against must be vectorised too.
target_compile_options(swaylab_bench PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>)
add_dependencies(swaylab_bench swaylab)
