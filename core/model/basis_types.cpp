#include "core/model/basis_types.h"

namespace sway {

const std::vector<BasisName>& basisTypes() {
#define SWAYLAB_NAME(type, name, label, method) {BasisType::type, name, label},
    static const std::vector<BasisName> all{SWAYLAB_BASES(SWAYLAB_NAME)};
#undef SWAYLAB_NAME
    return all;
}

}  // namespace sway
