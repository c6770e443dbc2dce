#pragma once

#include <string>

#include "core/linalg/matrix.h"
#include "core/model/truss.h"

namespace sway {

/// A finding of the model check, marked in the view.
struct Spotlight {
    NodeList nodes;
    std::vector<Bar> bars;
    Vector motion;  ///< dN, or empty: a mechanism, which swings in place of the run
    std::string caption;
};

}  // namespace sway
