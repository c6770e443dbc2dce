# swaylab_precompile(target EIGEN WIDGETS ...)
#
# Parsing the libraries' headers takes most of the time of a build, and of clang-tidy, so each target parses them
# once. Sources still include what they use; CMAKE_DISABLE_PRECOMPILE_HEADERS=ON checks that.
function(swaylab_precompile target)
    set(STANDARD algorithm array chrono cmath deque filesystem format functional map memory numeric optional ranges
        set span stop_token string unordered_map utility variant vector)
    set(EIGEN Eigen/Core Eigen/SparseCore)
    set(JSON nlohmann/json.hpp)
    set(CLI CLI/CLI.hpp)
    set(GTEST gtest/gtest.h)
    set(QT QObject QString)
    set(WIDGETS QComboBox QFormLayout QLabel QPushButton QTimer)
    foreach(group STANDARD ${ARGN})
        list(TRANSFORM ${group} REPLACE "(.+)" "<\\1>" OUTPUT_VARIABLE headers)
        target_precompile_headers(${target} PRIVATE ${headers})
    endforeach()
endfunction()
