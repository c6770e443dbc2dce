#include "core/linalg/factorisation.h"

#include <cholmod.h>

#include <span>
#include <stdexcept>

#include "core/linalg/panel.h"
#include "core/model/errors.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// Owns CHOLMOD's workspace and one factor.
class Cholmod {
public:
    Cholmod() {
        cholmod_start(&common_);
        common_.print = 0;
        common_.nthreads_max = 1;
        // CHOLMOD's own choice also tries nested dissection, which on trusses costs more than it saves.
        common_.nmethods = 1;
        common_.method[0].ordering = CHOLMOD_AMD;
        common_.quick_return_if_not_posdef = 1;
    }
    ~Cholmod() {
        cholmod_free_factor(&factor_, &common_);
        cholmod_finish(&common_);
    }
    Cholmod(const Cholmod&) = delete;
    Cholmod& operator=(const Cholmod&) = delete;

    /// A packed simplicial LDLᵀ with D on its diagonal, or null if the factorisation broke down.
    const cholmod_factor* factor(SparseMatrix& lower, bool definite) {
        cholmod_sparse view{};
        view.nrow = view.ncol = lower.rows();
        view.nzmax = lower.nonZeros();
        view.p = lower.outerIndexPtr();
        view.i = lower.innerIndexPtr();
        view.x = lower.valuePtr();
        view.stype = -1;
        view.itype = CHOLMOD_INT;
        view.xtype = CHOLMOD_REAL;
        view.dtype = CHOLMOD_DOUBLE;
        view.sorted = view.packed = 1;

        common_.supernodal = definite ? CHOLMOD_AUTO : CHOLMOD_SIMPLICIAL;
        factor_ = cholmod_analyze(&view, &common_);
        checkStatus();
        cholmod_factorize(&view, factor_, &common_);
        checkStatus();
        if (factor_->minor < factor_->n) {
            return nullptr;
        }
        cholmod_change_factor(CHOLMOD_REAL, /*to_ll=*/0, /*to_super=*/0, /*to_packed=*/1, /*to_monotonic=*/1,
                              factor_, &common_);
        checkStatus();
        return factor_;
    }

private:
    void checkStatus() const {
        if (common_.status == CHOLMOD_OUT_OF_MEMORY || common_.status == CHOLMOD_TOO_LARGE) {
            throw SolveError("the model is too large to factorise in this machine's memory.");
        }
        if (common_.status < CHOLMOD_OK) {
            throw std::runtime_error(formatted("CHOLMOD failed with status {}.", common_.status));
        }
    }

    cholmod_common common_{};
    cholmod_factor* factor_ = nullptr;
};

}  // namespace

std::optional<Factorisation> Factorisation::ofPositiveDefinite(const SparseMatrix& a) {
    std::optional<Factorisation> result = factor(a, true);
    return result && result->negativePivots() == 0 ? std::move(result) : std::nullopt;
}

std::optional<Factorisation> Factorisation::ofIndefinite(const SparseMatrix& a) {
    return factor(a, false);
}

std::optional<Factorisation> Factorisation::factor(const SparseMatrix& a, bool definite) {
    if (a.rows() != a.cols()) {
        throw std::invalid_argument("only a square matrix can be factorised");
    }
    Factorisation result;
    if (a.rows() == 0) {
        return result;
    }
    SparseMatrix lower = a.triangularView<Eigen::Lower>();
    if (!lower.coeffs().allFinite()) {
        throw SolveError("a stiffness or a mass is too large to compute with; check the units.");
    }
    if (lower.nonZeros() == 0) {
        return std::nullopt;
    }
    Cholmod cholmod;
    const cholmod_factor* l = cholmod.factor(lower, definite);
    if (l == nullptr) {
        return std::nullopt;
    }
    const std::span order(static_cast<const int*>(l->Perm), l->n);
    const std::span starts(static_cast<const int*>(l->p), l->n + 1);
    const std::span counts(static_cast<const int*>(l->nz), l->n);
    const std::span rows(static_cast<const int*>(l->i), l->nzmax);
    const std::span values(static_cast<const double*>(l->x), l->nzmax);

    result.order_.assign(order.begin(), order.end());
    result.pivots_.resize(a.rows());
    result.rows_.reserve(l->nzmax);
    result.values_.reserve(l->nzmax);
    result.columnStarts_.push_back(0);
    for (Index column = 0; column < a.rows(); ++column) {
        result.pivots_[column] = values[starts[column]];
        for (int entry = starts[column] + 1; entry < starts[column] + counts[column]; ++entry) {
            if (values[entry] != 0) {  // supernodes are padded with zeros
                result.rows_.push_back(order[rows[entry]]);
                result.values_.push_back(values[entry]);
            }
        }
        result.columnStarts_.push_back(static_cast<int>(result.rows_.size()));
    }
    return result.pivots_.allFinite() ? std::optional(std::move(result)) : std::nullopt;
}

template <class Rows>
void Factorisation::solveInPlace(Rows& x) const {
    using Row = Eigen::Matrix<double, 1, Rows::ColsAtCompileTime>;
    for (Index column = 0; column < pivots_.size(); ++column) {
        const Row solved = x.row(order_[column]);
        const int end = columnStarts_[column + 1];
        for (int entry = columnStarts_[column]; entry < end; ++entry) {
            x.row(rows_[entry]) -= values_[entry] * solved;
        }
    }
    for (Index column = pivots_.size() - 1; column >= 0; --column) {
        Row sum = x.row(order_[column]) / pivots_[column];
        const int end = columnStarts_[column + 1];
        for (int entry = columnStarts_[column]; entry < end; ++entry) {
            sum -= values_[entry] * x.row(rows_[entry]);
        }
        x.row(order_[column]) = sum;
    }
}

Matrix Factorisation::solve(const ConstMatrixRef& b) const {
    if (b.rows() != pivots_.size()) {
        throw std::invalid_argument("the right-hand side does not fit the matrix");
    }
    if (b.cols() == 1) {
        Vector x = b;
        solveInPlace(x);
        return x;
    }
    return byPanels(b, [this](Panel& panel) { solveInPlace(panel); });
}

}  // namespace sway
