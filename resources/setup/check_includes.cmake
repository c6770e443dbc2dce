# Fails if a file under FOLDER includes a project header outside ALLOWED (folders joined by |).
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
    if(includes)
        message(FATAL_ERROR "${file} may include only ${ALLOWED}, but has ${includes}")
    endif()
endforeach()
