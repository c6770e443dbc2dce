#pragma once

#include <limits>

#include "core/linalg/matrix.h"

namespace sway {

/// Keeps a growing set of orthonormal columns Q. A new block X is projected by block classical Gram–Schmidt,
/// X −= Q (Qᵀ X), twice if most of a column cancels. It is then orthonormalised within itself by Cholesky QR,
/// XᵀX = RᵀR and X R⁻¹, or column by column if it is nearly dependent. There is no pivoting: the first k
/// columns span the first vectors that were added, so a basis built here contains every smaller one.
class OrthonormalSet {
public:
    struct Options {
        Index limit = std::numeric_limits<Index>::max();  ///< further vectors are ignored
        double dropTolerance = 1e-10;          ///< a vector is dependent if less than this part of it is new
        const SparseMatrix* metric = nullptr;  ///< orthonormal in xᵀ(metric)y; must outlive the set
    };

    OrthonormalSet(Index rows, const Options& options);

    /// Makes room at once for as many vectors as are expected.
    void reserve(Index count);

    /// Adds what is new in each column. Returns R, with block ≈ vectors() · R. It is quicker if what is not
    /// new lies mostly along the last `recent` vectors, as in a Lanczos step.
    Matrix add(Matrix block, Index recent = 0);

    /// Replaces as many vectors as C has rows, from number `first` on, by their combinations Q C. The columns
    /// of C must be orthonormal. The later vectors move up.
    void recombine(Index first, const Matrix& c);

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] bool full() const { return size_ == options_.limit; }
    [[nodiscard]] ConstMatrixRef vectors() const { return storage_.leftCols(size_); }
    /// Returns the vectors from number `first` on.
    [[nodiscard]] ConstMatrixRef since(Index first) const {
        return storage_.middleCols(first, size_ - first);
    }

private:
    /// Removes from `block` its part along the vectors from `first` on, and adds that to `coefficients`.
    void project(Eigen::Ref<Matrix> block, Index first, Eigen::Ref<Matrix> coefficients) const;
    [[nodiscard]] Matrix products(const ConstMatrixRef& a, const ConstMatrixRef& b) const;
    [[nodiscard]] double length(const ConstMatrixRef& x) const;
    bool addByCholeskyQr(const ConstMatrixRef& block, const Matrix& gram, const Vector& originalNorms,
                         Eigen::Ref<Matrix> coefficients);
    void addByGramSchmidt(Eigen::Ref<Matrix> block, const Vector& originalNorms,
                          Eigen::Ref<Matrix> coefficients);

    Options options_;
    Matrix storage_;
    Index size_ = 0;
};

/// Returns an orthonormal basis of the columns' span, in their order.
Matrix orthonormalised(const Matrix& columns, double dropTolerance = 1e-10);

}  // namespace sway
