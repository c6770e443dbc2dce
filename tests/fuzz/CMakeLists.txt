# Compiled in every build, so that it is linted and cannot rot; linked only where libFuzzer gives it a main.
add_library(fuzz_targets OBJECT readers_fuzz.cpp)
target_link_libraries(fuzz_targets PUBLIC core_io ${ZIP_LIBRARY})
if(SWAYLAB_SANITIZE MATCHES fuzzer)
    add_executable(fuzz_readers)
    target_link_libraries(fuzz_readers PRIVATE fuzz_targets)
    target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
