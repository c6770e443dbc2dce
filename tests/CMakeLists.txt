find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(bench)
add_subdirectory(fuzz)

if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>)  # the tests take longer to compile than to run
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC core_playback core_io GTest::gtest PRIVATE ${MATIO_LIBRARY})
target_include_directories(test_support SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC SWAYLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB core CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core})
target_link_libraries(core_tests PRIVATE test_support rapidcheck ${ZIP_LIBRARY})
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS core)

add_executable(worker_tests core/main.cpp ui/worker_test.cpp)
target_link_libraries(worker_tests PRIVATE test_support ui_session)
gtest_discover_tests(worker_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS worker)

# These drive the real program and the real window, so they need a display; ./run-tests provides one.
file(GLOB program CONFIGURE_DEPENDS ui/*.cpp app/*.cpp)
list(FILTER program EXCLUDE REGEX "worker_test[.]cpp$")
add_executable(program_tests ${program})
target_link_libraries(program_tests PRIVATE test_support ui_window pugixml::pugixml Qt6::Network Qt6::Test VTK::IOGeometry VTK::IOHDF)
target_compile_definitions(program_tests PRIVATE
    SWAYLAB_PROGRAM="$<TARGET_FILE:swaylab>" SWAYLAB_FFMPEG="${FFMPEG_PROGRAM}"
    SWAYLAB_TEST_TOOLS="${PROJECT_SOURCE_DIR}/.env-tests")
add_dependencies(program_tests swaylab)
gtest_discover_tests(program_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES RESOURCE_LOCK display)  # two windows would take the keyboard from each other
