#include "ui/export/principal_shapes.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/linalg/dense.h"

namespace sway {

Warnings warningsAboutShapes(double error) {
    if (error <= 0.01) {
        return {};
    }
    return {formatted(
        "The motion has more shapes than the file holds, and may be {}% off. Give a shorter --duration.",
        formatNumber(100 * error, 2))};
}

void MotionRecorder::add(const Vector& frame) {
    constexpr double tolerance = 1e-3;
    const Index most = std::clamp<Index>(60'000'000 / std::max<Index>(frame.size(), 1), 30, 400);
    largest_ = std::max(largest_, largestOf(frame));
    if (count_ == shapes_.cols()) {
        shapes_.conservativeResize(frame.size(), count_ + 16);
    }
    const auto known = shapes_.leftCols(count_);
    Vector parts = known.transpose() * frame;
    Vector left = frame - known * parts;
    if (count_ < most && largestOf(left) > tolerance * std::max(largest_, 0.2 * usualSize_)) {
        left -= known * (known.transpose() * left).eval();
        parts.conservativeResize(count_ + 1);
        parts[count_] = left.norm();
        shapes_.col(count_++) = left.normalized();
    } else {
        largestLeftOut_ = std::max(largestLeftOut_, largestOf(left));
    }
    coordinates_.push_back(std::move(parts));
}

PrincipalShapes MotionRecorder::finish() const {
    constexpr double tolerance = 4e-3;
    const Index frames = std::ssize(coordinates_);
    if (count_ == 0) {
        return {Matrix::Zero(shapes_.rows(), 1), Matrix::Zero(frames, 1)};
    }
    Matrix all = Matrix::Zero(frames, count_);
    for (Index frame = 0; frame < frames; ++frame) {
        all.row(frame).head(coordinates_[frame].size()) = coordinates_[frame];
    }
    const Matrix turn = symmetricEigenpairs(all.transpose() * all).vectors.rowwise().reverse();
    const Matrix shapes = shapes_.leftCols(count_) * turn;
    const Matrix coordinates = all * turn;

    // Each shape that is dropped adds at most its coordinate times its largest entry to a frame's error.
    Index kept = count_;
    Vector errors = Vector::Zero(frames);
    for (; kept > 1; --kept) {
        const Vector more = errors + largestOf(shapes.col(kept - 1)) * coordinates.col(kept - 1).cwiseAbs();
        if (largestOf(more) > tolerance * largest_) {
            break;
        }
        errors = more;
    }
    const Vector peaks = coordinates.leftCols(kept).cwiseAbs().colwise().maxCoeff();
    return {shapes.leftCols(kept) * peaks.asDiagonal(),
            coordinates.leftCols(kept) * peaks.cwiseInverse().asDiagonal(),
            (largestOf(errors) + largestLeftOut_) / largest_};
}

}  // namespace sway
