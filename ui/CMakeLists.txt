swaylab_layer(ui/view
    SOURCES bars.cpp captions.cpp detail.cpp display.cpp highlights.cpp linkage_layout.cpp overlay.cpp palette.cpp
            scenery.cpp sketch.cpp solids.cpp stage.cpp tags.cpp truss_view.cpp
    USES core/study
    LINKS VTK::CommonCore VTK::CommonDataModel VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)
vtk_module_autoinit(TARGETS ui_view MODULES VTK::RenderingCore VTK::RenderingFreeType VTK::RenderingOpenGL2)

swaylab_layer(ui/export
    SOURCES clip.cpp encoder.cpp export.cpp matrices.cpp offscreen.cpp performance.cpp studio.cpp time_table.cpp vtk_hdf.cpp
    USES ui/view core/io
    LINKS Qt6::Gui
    PRIVATE_LINKS VTK::IOHDF VTK::hdf5)
vtk_module_autoinit(TARGETS ui_export MODULES VTK::RenderingCore VTK::RenderingOpenGL2)

swaylab_layer(ui/live
    SOURCES builder.cpp document.cpp errands.cpp job_thread.cpp runner.cpp session.cpp session_playback.cpp
    USES ui/view core/io
    LINKS Qt6::Gui)

swaylab_layer(ui/panels
    SOURCES basis_panel.cpp bodies_panel.cpp body_editor.cpp check_panel.cpp compare_panel.cpp constraints_panel.cpp
            direction_dial.cpp error_meter.cpp fields.cpp inspector.cpp integrator_panel.cpp joint_editor.cpp
            loads_panel.cpp look.cpp material_panel.cpp pace_readout.cpp record_dialog.cpp panel.cpp section.cpp signal_editor.cpp structure_panel.cpp
            support_kinds.cpp supports_panel.cpp timeline.cpp transport_bar.cpp view_bar.cpp wind_panel.cpp
    USES ui/live
    LINKS Qt6::Widgets)

swaylab_layer(ui/plots
    SOURCES charts.cpp convergence_page.cpp matrix_page.cpp matrix_view.cpp plot.cpp plots_dock.cpp shape_browser.cpp
    USES ui/panels)

swaylab_layer(ui/import
    SOURCES import_dialog.cpp import_form.cpp importer.cpp model_preview.cpp table_chooser.cpp
    USES ui/panels)

swaylab_layer(ui/lessons
    SOURCES catalogue.cpp gallery.cpp lesson_panel.cpp lesson_player.cpp
    USES ui/panels)

swaylab_layer(ui/window
    SOURCES activity.cpp banners.cpp export_dialog.cpp export_form.cpp export_job.cpp file_menu.cpp gestures.cpp
            graphics.cpp main_window.cpp menus.cpp messages.cpp picking.cpp recovery.cpp sidebar.cpp theme.cpp viewport.cpp
    USES ui/plots ui/import ui/lessons ui/export
    LINKS Qt6::OpenGLWidgets VTK::GUISupportQt)
target_sources(ui_window PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)

set_target_properties(ui_live ui_lessons ui_window PROPERTIES AUTOMOC ON)
set_target_properties(ui_window PROPERTIES AUTORCC ON)
