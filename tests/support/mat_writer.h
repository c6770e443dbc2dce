#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway::test {

enum class MatLevel : std::uint8_t { Little4, Big4, Plain5, Compressed5, Hdf73 };

struct NamedMatrix {
    enum class Storage : std::uint8_t { Double, Uint16, Sparse };  ///< the last two not in Level 4

    std::string name;
    Matrix values;
    Storage storage = Storage::Double;
};

/// Returns `path`.
std::string writeMat(const std::string& path, MatLevel level, const std::vector<NamedMatrix>& variables);

}  // namespace sway::test
