# swaylab_layer(core/linalg USES core/base LINKS Eigen3::Eigen)
#
# Makes the folder a library, core_linalg, of all the sources in it and below it. They may include only their
# own folder and the layers that it USES, directly or not; any other include stops the build.
function(swaylab_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS;PRIVATE_LINKS")
    string(REPLACE "/" "_" target ${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 48)  # half of the time goes to headers
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${layer_LINKS} PRIVATE ${layer_PRIVATE_LINKS})

    set(allowed ${folder})
    foreach(used IN LISTS layer_USES)
        string(REPLACE "/" "_" used_target ${used})
        target_link_libraries(${target} PUBLIC ${used_target})
        get_target_property(inherited ${used_target} SWAYLAB_ALLOWED)
        list(APPEND allowed ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_target_properties(${target} PROPERTIES SWAYLAB_ALLOWED "${allowed}")

    list(JOIN allowed "|" pattern)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${pattern}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
endfunction()

# These targets spend no time worth saving at run time, and compile in three quarters of the time with -O1.
function(swaylab_optimise_lightly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
    endforeach()
endfunction()

# Writes the header INTO, which includes every header of the folder, anew whenever REGISTER changes.
function(swaylab_gather_headers folder)
    cmake_parse_arguments(PARSE_ARGV 1 gather "" "INTO;FOR;REGISTER" "")
    file(GLOB includes RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*.h)
    list(TRANSFORM includes REPLACE "(.+)" "#include \"\\1\"")
    list(JOIN includes "\n" includes)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/gathered/${gather_INTO} CONTENT "#pragma once\n${includes}\n")
    target_include_directories(${gather_FOR} PUBLIC ${PROJECT_BINARY_DIR}/gathered)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${gather_REGISTER})
endfunction()
