add_executable(swaylab
    blas_buffers.cpp cli11.cpp command.cpp convert_command.cpp export_command.cpp info_command.cpp keys_command.cpp main.cpp modes_command.cpp
    simulate_command.cpp static_command.cpp window_command.cpp)
target_link_libraries(swaylab PRIVATE ui_window ui_export CLI11::CLI11)
target_compile_definitions(swaylab PRIVATE CLI11_COMPILE SWAYLAB_VERSION="${PROJECT_VERSION}")
