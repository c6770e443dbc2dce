#pragma once

#include <vector>

#include "core/base/errors.h"
#include "core/linalg/matrix.h"

namespace sway {

/// A motion as a sum of a few shapes: frame k is shapes · coordinates.row(k)ᵀ.
struct PrincipalShapes {
    Matrix shapes;
    Matrix coordinates;  ///< Each column reaches 1 or −1.
    double error = 0;    ///< No entry of any frame is further off than this part of the largest.
};

/// Says so if that error is over 1%.
Warnings warningsAboutShapes(double error);

/// Finds the principal shapes of a motion, without keeping its frames. A frame that the shapes so far cannot
/// make adds what is left of it, and a singular value decomposition then drops all that are not needed.
class MotionRecorder {
public:
    /// The largest entry of the frames is expected to be about `usualSize`.
    explicit MotionRecorder(double usualSize) : usualSize_(usualSize) {}

    void add(const Vector& frame);
    [[nodiscard]] bool isEmpty() const { return coordinates_.empty(); }
    /// There is at least one shape.
    [[nodiscard]] PrincipalShapes finish() const;

private:
    double usualSize_;
    double largest_ = 0;
    double largestLeftOut_ = 0;
    Matrix shapes_;  ///< The first `count_` columns are orthonormal.
    Index count_ = 0;
    std::vector<Vector> coordinates_;
};

}  // namespace sway
