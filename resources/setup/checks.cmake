# Instrumented builds; see the presets.
set(SWAYLAB_SANITIZE "" CACHE STRING "The value of -fsanitize=, if any")
if(SWAYLAB_SANITIZE)
    add_compile_options(-fsanitize=${SWAYLAB_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SWAYLAB_SANITIZE})
endif()
