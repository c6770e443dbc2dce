#include "core/linalg/repeats.h"

#include "core/linalg/eigensolver.h"
#include "core/linalg/orthonormal_set.h"

namespace sway {

Index endOfRepeats(const Vector& values, Index index) {
    Index end = index + 1;
    while (end < values.size() && isRepeated(values[end - 1], values[end])) {
        ++end;
    }
    return end;
}

void alignRepeats(Eigenpairs& pairs, const SparseMatrix& mass, const Matrix& preferredShapes) {
    const Index rows = pairs.vectors.rows();
    for (Index first = 0; first < pairs.values.size();) {
        const Index count = endOfRepeats(pairs.values, first) - first;
        auto vectors = pairs.vectors.middleCols(first, count);
        const Matrix shapes = preferredShapes.size() > 0
                                  ? sideBySide(preferredShapes, randomMatrix(rows, count, 0))
                                  : randomMatrix(rows, count, 0);
        const Matrix weighted = symmetricTimes(mass, shapes);
        OrthonormalSet rotation(count, {.dropTolerance = 1e-4});
        for (Index j = 0; j < shapes.cols() && !rotation.full(); ++j) {
            const Vector share = vectors.transpose() * weighted.col(j);
            if (share.squaredNorm() > 1e-10 * shapes.col(j).dot(weighted.col(j))) {
                rotation.add(share);
            }
        }
        rotation.add(Matrix::Identity(count, count));
        vectors = (vectors * rotation.vectors()).eval();
        first += count;
    }
}

}  // namespace sway
