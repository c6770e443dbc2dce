# No Qt and no rendering here. Each layer includes only those that it USES.

swaylab_layer(core/model
    SOURCES address_space.cpp bar_edits.cpp basis_types.cpp connectivity.cpp defaults.cpp guessed_supports.cpp installation.cpp
            joint_edits.cpp joints.cpp linkage_state.cpp load.cpp loaded_nodes.cpp memory.cpp
            node_sets.cpp overlaps.cpp repairs.cpp rotation.cpp support.cpp text.cpp topology.cpp truss.cpp unit_labels.cpp units.cpp
            examples/a_frame.cpp examples/bridge.cpp examples/dome.cpp examples/eiffel.cpp examples/examples.cpp
            examples/lattice.cpp examples/pylon.cpp
    LINKS Threads::Threads)
swaylab_gather_headers(core/model/loads INTO all_loads.h FOR core_model REGISTER core/model/load.h)

swaylab_layer(core/linalg
    SOURCES cholmod_factor.cpp dense.cpp eigensolver.cpp factorisation.cpp matrix.cpp mechanisms.cpp orthonormal_set.cpp
            repeats.cpp row_space.cpp tall.cpp threads.cpp
    USES core/model
    LINKS Eigen3::Eigen ${OPENBLAS_LIBRARY}
    PRIVATE_LINKS SuiteSparse::CHOLMOD)
# OpenBLAS picks its vector instructions at run time, so the program is fast and still runs on any x86-64.
target_compile_definitions(core_linalg PUBLIC EIGEN_USE_BLAS)
target_compile_options(core_linalg PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>)

swaylab_layer(core/assembly
    SOURCES assembly.cpp dof_map.cpp excitation.cpp load_patterns.cpp signal.cpp stored_stiffness.cpp system.cpp
            turbulence.cpp wind.cpp
    USES core/linalg)

swaylab_layer(core/reduction
    SOURCES basis.cpp error_estimator.cpp harmonic_response.cpp reduced_model.cpp smooth_space.cpp
    ALL_IN bases REGISTER core/model/basis_types.h
    USES core/assembly)

swaylab_layer(core/constraints
    SOURCES census.cpp connection.cpp coupling.cpp direct.cpp equilibrium.cpp impulse.cpp indirect.cpp
            joint_matrices.cpp linkage.cpp linkage_bodies.cpp linkage_step.cpp penalty.cpp solver.cpp sweeps.cpp vibration.cpp
    USES core/reduction)

swaylab_layer(core/dynamics
    SOURCES carry_over.cpp coupled_stepper.cpp exact_stepper.cpp first_order_steppers.cpp frame.cpp history.cpp
            newmark_stepper.cpp propagator.cpp quick_frames.cpp simulation.cpp stability.cpp stepper.cpp verlet_stepper.cpp
    USES core/constraints)

swaylab_layer(core/study
    SOURCES analysis.cpp analysis_bases.cpp comparison.cpp data_doubts.cpp diagnosis.cpp exhibits.cpp frequencies.cpp live_run.cpp
            peaks.cpp reactions.cpp replay.cpp response.cpp running_estimate.cpp setup.cpp spectra.cpp statics.cpp structure.cpp
            timing.cpp track.cpp tuned_damper.cpp
    USES core/dynamics)

swaylab_layer(core/io
    SOURCES data_files.cpp json_fields.cpp json_text.cpp joint_schema.cpp load_schema.cpp mat_file.cpp
            mat_lengths.cpp model_files.cpp model_schema.cpp
            number_text.cpp own_files.cpp pending_file.cpp record_file.cpp record_lines.cpp record_text.cpp
            scene_codecs.cpp scene_file.cpp scene_keys.cpp scene_schema.cpp table_file.cpp
            take_file.cpp temporary_file.cpp text_file.cpp
            tables/condition_guesses.cpp tables/condition_table.cpp tables/condition_words.cpp tables/conditions.cpp
            tables/end_coordinates.cpp tables/grid.cpp tables/headings.cpp tables/layout.cpp tables/lexicon.cpp tables/load_rows.cpp
            tables/mat_conditions.cpp tables/mat_incidence.cpp tables/mat_tables.cpp tables/node_index.cpp tables/number_style.cpp
            tables/side_by_side.cpp tables/split_tables.cpp tables/support_rows.cpp
            tables/table_draft.cpp tables/table_model.cpp tables/text_grid.cpp tables/workbook.cpp
    ALL_IN models REGISTER core/io/models/readers.h
    USES core/model
    LINKS nlohmann_json::nlohmann_json
    PRIVATE_LINKS ${MATIO_LIBRARY} ${ZIP_LIBRARY} pugixml::pugixml VTK::CommonDataModel VTK::IOXML)
target_include_directories(core_io SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
