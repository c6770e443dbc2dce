#include "core/linalg/repeats.h"

#include "core/linalg/eigensolver.h"
#include "core/linalg/orthonormal_set.h"
#include "core/linalg/tall.h"

namespace sway {

Index endOfRepeats(const Vector& values, Index index) {
    Index end = index + 1;
    while (end < values.size() && isRepeated(values[end - 1], values[end])) {
        ++end;
    }
    return end;
}

void alignRepeats(Eigenpairs& pairs, const SparseMatrix& mass, const Matrix& preferredShapes) {
    Index widest = 0;
    for (Index first = 0; first < pairs.values.size(); first = endOfRepeats(pairs.values, first)) {
        widest = std::max(widest, endOfRepeats(pairs.values, first) - first);
    }
    const Matrix anyShapes = randomMatrix(pairs.vectors.rows(), widest, 0);
    const Matrix shapes = preferredShapes.size() > 0 ? sideBySide(preferredShapes, anyShapes) : anyShapes;
    const Matrix weighted = symmetricTimes(mass, shapes);
    const Vector sizes = shapes.cwiseProduct(weighted).colwise().sum();
    const Matrix shares = innerProducts(pairs.vectors, weighted);
    for (Index first = 0; first < pairs.values.size();) {
        const Index count = endOfRepeats(pairs.values, first) - first;
        OrthonormalSet rotation(count, {.dropTolerance = 1e-4});
        for (Index j = 0; j < shapes.cols() - widest + count && !rotation.full(); ++j) {
            if (const Vector share = shares.col(j).segment(first, count);
                share.squaredNorm() > 1e-10 * sizes[j]) {
                rotation.add(share);
            }
        }
        rotation.add(Matrix::Identity(count, count));
        auto vectors = pairs.vectors.middleCols(first, count);
        vectors = combinations(vectors, rotation.vectors());
        first += count;
    }
}

}  // namespace sway
