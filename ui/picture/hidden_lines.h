#pragma once

#include <vector>

#include "ui/picture/picture.h"

namespace sway {

/// Takes out of a picture the thin lines that would not colour any pixel: those that are out of view, too
/// short to reach a pixel, or wholly behind others. In a fine lattice that is most of them, and a software
/// renderer takes several times as long over a line as this does.
///
/// It follows OpenGL's rule for lines without anti-aliasing, so it suits only a picture that is drawn that
/// way.
class HiddenLineFilter {
public:
    /// Layers with few lines stay as they are, and so do all for a while after a picture in which few were
    /// hidden.
    Picture operator()(Picture picture);

    /// Returns the numbers of the lines that are the nearest in some pixel, ascending.
    std::vector<int> visibleLines(const Layer& layer, const Projection& projection);

private:
    struct Pixel {
        float nearness;
        int line;
    };

    std::vector<Pixel> pixels_;
    int picturesToSkip_ = 0;
};

}  // namespace sway
