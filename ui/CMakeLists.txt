# It links neither VTK nor Qt, so their headers cannot be included in it.
swaylab_layer(ui/picture USES core/playback)

swaylab_layer(ui/view USES ui/picture
    LINKS VTK::CommonCore VTK::CommonDataModel VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)
vtk_module_autoinit(TARGETS ui_view MODULES VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)

swaylab_layer(ui/painting USES ui/picture
    LINKS Qt6::Gui
    PRIVATE_LINKS Qt6::Svg)

swaylab_layer(ui/export USES ui/view ui/painting core/io
    LINKS Qt6::Gui
    PRIVATE_LINKS VTK::IOHDF VTK::hdf5)
vtk_module_autoinit(TARGETS ui_export MODULES VTK::RenderingCore VTK::RenderingOpenGL2)

# The parts of the exported web page. Its player is one script, without its types.
set(player ${PROJECT_BINARY_DIR}/share/swaylab-player)
file(GLOB scripts CONFIGURE_DEPENDS export/player/*.ts)
add_custom_command(OUTPUT ${player}/player.js DEPENDS ${scripts} VERBATIM
    COMMAND ${ESBUILD_PROGRAM} export/player/main.ts --bundle --target=es2020 --log-level=warning
            --outfile=${player}/player.js
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(player DEPENDS ${player}/player.js)
configure_file(export/player/page.html ${player}/page.html COPYONLY)
configure_file(export/player/page.css ${player}/page.css COPYONLY)

swaylab_layer(ui/session USES ui/picture core/io
    LINKS Qt6::Gui)

swaylab_layer(ui/panels USES ui/session
    LINKS Qt6::Widgets)

swaylab_layer(ui/tools USES ui/session
    LINKS Qt6::Widgets)
swaylab_gather_headers(ui/tools/kinds INTO all_tools.h FOR ui_tools REGISTER ui/tools/toolbox.cpp)

swaylab_layer(ui/plots USES ui/panels ui/painting)

swaylab_layer(ui/import USES ui/panels)

swaylab_layer(ui/lessons USES ui/panels)

swaylab_layer(ui/modelling USES ui/panels)

swaylab_layer(ui/window USES ui/tools ui/plots ui/import ui/lessons ui/modelling ui/export
    LINKS Qt6::OpenGLWidgets VTK::GUISupportQt)
target_compile_definitions(ui_window PUBLIC SWAYLAB_VERSION="${PROJECT_VERSION}")
target_sources(ui_window PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)

swaylab_optimise_lightly(ui_session ui_panels ui_tools ui_plots ui_import ui_lessons ui_modelling ui_window)
set_target_properties(ui_session ui_lessons ui_window PROPERTIES AUTOMOC ON)
set_target_properties(ui_window PROPERTIES AUTORCC ON)
