# No Qt and no rendering here. Each layer includes only those that it USES.

swaylab_layer(core/model
    SOURCES defaults.cpp node_sets.cpp support.cpp text.cpp truss.cpp units.cpp
            examples/a_frame.cpp examples/eiffel.cpp examples/examples.cpp examples/lattice.cpp
    LINKS Threads::Threads)

swaylab_layer(core/linalg
    SOURCES dense.cpp eigensolver.cpp factorisation.cpp matrix.cpp mechanisms.cpp orthonormal_set.cpp
            repeats.cpp threads.cpp
    USES core/model
    LINKS Eigen3::Eigen ${OPENBLAS_LIBRARY}
    PRIVATE_LINKS SuiteSparse::CHOLMOD)
# OpenBLAS picks its vector instructions at run time, so the program is fast and still runs on any x86-64.
target_compile_definitions(core_linalg PUBLIC EIGEN_USE_BLAS)

swaylab_layer(core/assembly
    SOURCES assembly.cpp dof_map.cpp excitation.cpp load_patterns.cpp signal.cpp stored_stiffness.cpp system.cpp
            turbulence.cpp wind.cpp
    USES core/linalg)

swaylab_layer(core/reduction
    SOURCES auto_basis.cpp basis.cpp coarse_basis.cpp error_estimator.cpp file_basis.cpp full_basis.cpp
            modes_basis.cpp pod_basis.cpp polynomial_basis.cpp reduced_model.cpp ritz_basis.cpp smooth_space.cpp
    USES core/assembly)

swaylab_layer(core/dynamics
    SOURCES exact_stepper.cpp first_order_steppers.cpp frame.cpp history.cpp newmark_stepper.cpp propagator.cpp
            simulation.cpp stability.cpp stepper.cpp verlet_stepper.cpp
    USES core/reduction)

swaylab_layer(core/study
    SOURCES analysis.cpp comparison.cpp exhibits.cpp frequencies.cpp live_run.cpp response.cpp setup.cpp
            spectra.cpp statics.cpp structure.cpp
    USES core/dynamics)

swaylab_layer(core/io
    SOURCES data_files.cpp json_fields.cpp json_text.cpp mat_file.cpp mat_model.cpp model_files.cpp
            pending_file.cpp scene_codecs.cpp scene_file.cpp scene_schema.cpp table_file.cpp text_file.cpp
    USES core/model
    LINKS nlohmann_json::nlohmann_json
    PRIVATE_LINKS ${MATIO_LIBRARY})
target_include_directories(core_io SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
