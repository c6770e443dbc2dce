# No Qt and no rendering here. Each layer includes only those that it USES.

swaylab_layer(core/base LINKS Threads::Threads PRIVATE_LINKS ${OPENBLAS_LIBRARY} TBB::tbb)

swaylab_layer(core/model USES core/base)
swaylab_gather_headers(core/model/loads INTO all_loads.h FOR core_model REGISTER core/model/load.h)

swaylab_layer(core/linalg USES core/model
    LINKS Eigen3::Eigen ${OPENBLAS_LIBRARY}
    PRIVATE_LINKS SuiteSparse::CHOLMOD)
# OpenBLAS picks its vector instructions at run time, so the program is fast and still runs on any x86-64.
target_compile_definitions(core_linalg PUBLIC EIGEN_USE_BLAS)
target_compile_options(core_linalg PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>)

swaylab_layer(core/elements USES core/linalg)
swaylab_layer(core/assembly USES core/elements)
swaylab_layer(core/reduction USES core/assembly)

swaylab_layer(core/constraints USES core/reduction)
swaylab_layer(core/nonlinear USES core/constraints)
swaylab_layer(core/dynamics USES core/nonlinear)

swaylab_layer(core/analysis USES core/dynamics)
swaylab_layer(core/playback USES core/analysis)

find_package(ICU REQUIRED COMPONENTS uc i18n)
swaylab_layer(core/io USES core/model
    LINKS nlohmann_json::nlohmann_json
    PRIVATE_LINKS ${MATIO_LIBRARY} ${ZIP_LIBRARY} pugixml::pugixml ICU::uc ICU::i18n
        VTK::CommonDataModel VTK::IOXML VTK::vtksys)
target_include_directories(core_io SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
swaylab_optimise_lightly(core_io)
