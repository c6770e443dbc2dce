#pragma once

#include <vector>

#include "ui/picture/picture.h"

namespace sway {

/// Takes out of a picture the thin lines that would not colour any pixel: those that are out of view, too
/// short to reach a pixel, or wholly behind lines that are drawn before them. A software renderer takes
/// several times as long over a line as this does. A line that only later ones cover must stay, since a
/// lattice is translucent.
///
/// It follows OpenGL's rule for lines without anti-aliasing, so it suits only a picture that is drawn that
/// way.
class HiddenLineFilter {
public:
    /// Layers with few lines stay as they are, and so do all for a while after a picture in which few were
    /// hidden.
    Picture operator()(Picture picture);

private:
    /// Returns the numbers of the lines that pass the depth test in some pixel, ascending.
    std::vector<int> visibleLines(const Layer& layer, const Projection& projection);

    std::vector<float> nearest_;  ///< The depth buffer.
    int picturesToSkip_ = 0;
};

}  // namespace sway
