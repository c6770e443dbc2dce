find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(bench)
add_subdirectory(fuzz)

if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>)  # the tests take longer to compile than to run
endif()

add_library(test_support STATIC support/drawing.cpp support/linkages.cpp support/mat_writer.cpp
    support/model_files.cpp support/random_scenes.cpp support/reference.cpp support/scenes.cpp)
target_link_libraries(test_support PUBLIC core_study core_io GTest::gtest PRIVATE ${MATIO_LIBRARY})
target_include_directories(test_support SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC SWAYLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(core_tests
    core/main.cpp
    core/basis_test.cpp core/drawing_test.cpp core/dynamics_test.cpp core/examples_test.cpp core/loads_test.cpp
    core/mat_test.cpp core/mechanisms_test.cpp core/model_test.cpp core/modes_test.cpp core/scene_test.cpp
    core/statics_test.cpp core/turbulence_test.cpp core/data_files_test.cpp core/error_test.cpp
    core/random_scenes_test.cpp
    core/timing_test.cpp core/records_test.cpp core/automatic_basis_test.cpp
    core/integrators_test.cpp core/live_run_test.cpp core/tables_test.cpp core/geometry_files_test.cpp
    core/condition_tables_test.cpp core/pending_file_test.cpp core/table_layouts_test.cpp
    core/decks_test.cpp core/diagnosis_test.cpp core/writers_test.cpp core/take_test.cpp core/lessons_test.cpp
    core/abaqus_cases_test.cpp core/guessed_supports_test.cpp core/nastran_cases_test.cpp core/other_programs_test.cpp
    core/joints_test.cpp core/methods_test.cpp core/coupling_test.cpp core/supports_test.cpp
    core/large_models_test.cpp core/properties_test.cpp core/released_scenes_test.cpp core/vtk_files_test.cpp)
target_link_libraries(core_tests PRIVATE test_support rapidcheck ${ZIP_LIBRARY})
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS core)

add_executable(worker_tests core/main.cpp ui/worker_test.cpp)
target_link_libraries(worker_tests PRIVATE test_support ui_live)
gtest_discover_tests(worker_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS worker)

# These drive the real program and the real window, so they need a display; ./run-tests provides one.
add_executable(program_tests
    ui/main.cpp ui/window_fixture.cpp ui/window_test.cpp ui/panels_test.cpp ui/plots_test.cpp ui/import_test.cpp
    ui/teaching_test.cpp ui/bodies_test.cpp ui/detail_test.cpp ui/document_test.cpp ui/recovery_test.cpp
    ui/records_test.cpp ui/monkey_test.cpp ui/memory_test.cpp
    app/program.cpp app/commands_test.cpp app/convert_test.cpp app/data_export_test.cpp app/export_test.cpp
    app/manual_test.cpp app/safety_test.cpp)
target_link_libraries(program_tests PRIVATE test_support ui_window Qt6::Test VTK::IOHDF)
target_compile_definitions(program_tests PRIVATE
    SWAYLAB_PROGRAM="$<TARGET_FILE:swaylab>" SWAYLAB_FFMPEG="${FFMPEG_PROGRAM}")
add_dependencies(program_tests swaylab)
gtest_discover_tests(program_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES RESOURCE_LOCK display)  # two windows would take the keyboard from each other
