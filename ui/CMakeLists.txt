# It links neither VTK nor Qt, so their headers cannot be included in it.
swaylab_layer(ui/picture USES core/playback)

swaylab_layer(ui/view USES ui/picture
    LINKS VTK::CommonCore VTK::CommonDataModel VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)
vtk_module_autoinit(TARGETS ui_view MODULES VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)

swaylab_layer(ui/export USES ui/view core/io
    LINKS Qt6::Gui
    PRIVATE_LINKS VTK::IOHDF VTK::hdf5)
vtk_module_autoinit(TARGETS ui_export MODULES VTK::RenderingCore VTK::RenderingOpenGL2)

swaylab_layer(ui/session USES ui/picture core/io
    LINKS Qt6::Gui)

swaylab_layer(ui/panels USES ui/session
    LINKS Qt6::Widgets)

swaylab_layer(ui/tools USES ui/session
    LINKS Qt6::Widgets)
swaylab_gather_headers(ui/tools/kinds INTO all_tools.h FOR ui_tools REGISTER ui/tools/toolbox.cpp)

swaylab_layer(ui/plots USES ui/panels)

swaylab_layer(ui/import USES ui/panels)

swaylab_layer(ui/lessons USES ui/panels)

swaylab_layer(ui/modelling USES ui/panels)

swaylab_layer(ui/window USES ui/tools ui/plots ui/import ui/lessons ui/modelling ui/export
    LINKS Qt6::OpenGLWidgets VTK::GUISupportQt)
target_sources(ui_window PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)

set_target_properties(ui_session ui_lessons ui_window PROPERTIES AUTOMOC ON)
set_target_properties(ui_window PROPERTIES AUTORCC ON)
