#include "core/linalg/cholmod_factor.h"

#include <Eigen/CholmodSupport>

#include <algorithm>
#include <numeric>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "core/base/text.h"

namespace sway {

struct CholmodFactor::Workspace {
    Workspace() {
        cholmod_start(&common);
        common.print = 0;
        common.nthreads_max = 1;
        // CHOLMOD's own choice also tries nested dissection, which on trusses costs more than it saves.
        common.nmethods = 1;
        common.method[0].ordering = CHOLMOD_AMD;
        common.quick_return_if_not_posdef = 1;
        common.grow2 = 0;
    }

    ~Workspace() {
        cholmod_free_factor(&factor, &common);
        cholmod_finish(&common);
    }

    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    void checkStatus() const {
        if (common.status == CHOLMOD_OUT_OF_MEMORY || common.status == CHOLMOD_TOO_LARGE) {
            throw SolveError("the model is too large to factorise in this machine's memory.");
        }
        if (common.status < CHOLMOD_OK) {
            throw std::runtime_error(formatted("CHOLMOD failed with status {}.", common.status));
        }
    }

    void analyse(cholmod_sparse& a, bool definite) {
        common.supernodal = definite ? CHOLMOD_AUTO : CHOLMOD_SIMPLICIAL;
        factor = cholmod_analyze(&a, &common);
        checkStatus();
        const std::span counts = perColumn(factor->ColCount);
        const double entries = std::accumulate(counts.begin(), counts.end(), 0.0);
        constexpr double bytesPerEntry = 28;  // CHOLMOD's factor, and the copy that solves
        requireMemory(bytesPerEntry * entries, "factorising the stiffness", "Use a coarser model.");
    }

    [[nodiscard]] std::span<const int> perColumn(const void* array) const {
        return {static_cast<const int*>(array), factor->n};
    }

    template <class T>
    [[nodiscard]] std::span<const T> column(const void* array, Index index) const {
        return std::span(static_cast<const T*>(array), factor->nzmax)
            .subspan(perColumn(factor->p)[index], perColumn(factor->nz)[index]);
    }

    cholmod_common common{};
    cholmod_factor* factor = nullptr;
};

CholmodFactor::CholmodFactor(const SparseMatrix& a, bool definite) : work_(std::make_unique<Workspace>()) {
    assertThat(a.rows() == a.cols() && a.isCompressed(), "a matrix to factorise is square and compressed");
    if (!a.coeffs().allFinite()) {
        throw SolveError("a stiffness or a mass is too large to compute with; check the units.");
    }
    if (a.nonZeros() == 0) {
        return;
    }
    // CHOLMOD permutes the upper triangle in one pass, and the lower one in two.
    cholmod_sparse view = Eigen::viewAsCholmod(a.selfadjointView<Eigen::Upper>());
    work_->analyse(view, definite);
    cholmod_factor* factor = work_->factor;
    cholmod_factorize(&view, factor, &work_->common);
    work_->checkStatus();
    if (factor->minor < factor->n) {
        return;
    }
    cholmod_change_factor(CHOLMOD_REAL, /*to_ll=*/0, /*to_super=*/0, /*to_packed=*/0, /*to_monotonic=*/0,
                          factor, &work_->common);
    work_->checkStatus();
    succeeded_ = pivots().allFinite();
}

CholmodFactor::~CholmodFactor() = default;

Ordering CholmodFactor::ordering() const {
    assertThat(succeeded_, "only a finished factor is read");
    const std::span order = work_->perColumn(work_->factor->Perm);
    const std::span counts = work_->perColumn(work_->factor->nz);
    return {{order.begin(), order.end()}, {counts.begin(), counts.end()}};
}

Vector CholmodFactor::pivots() const {
    Vector pivots(work_->factor->n);
    for (Index column = 0; column < pivots.size(); ++column) {
        pivots[column] = work_->column<double>(work_->factor->x, column).front();
    }
    return pivots;
}

std::span<const int> CholmodFactor::rows(Index column) const {
    return work_->column<int>(work_->factor->i, column).subspan(1);
}

std::span<const double> CholmodFactor::values(Index column) const {
    return work_->column<double>(work_->factor->x, column).subspan(1);
}

RepeatedFactor::RepeatedFactor(bool definite)
    : work_(std::make_unique<CholmodFactor::Workspace>()), definite_(definite) {}

RepeatedFactor::~RepeatedFactor() = default;

bool RepeatedFactor::factor(const SparseMatrix& a) {
    assertThat(a.rows() == a.cols() && a.isCompressed(), "a matrix to factorise is square and compressed");
    if (a.nonZeros() == 0 || !a.coeffs().allFinite()) {
        return a.rows() == 0;
    }
    cholmod_sparse view = Eigen::viewAsCholmod(a.selfadjointView<Eigen::Upper>());
    if (work_->factor == nullptr) {
        work_->analyse(view, definite_);
        entries_ = a.nonZeros();
    }
    assertThat(a.nonZeros() == entries_, "each matrix has the pattern of the first");
    cholmod_factor* l = work_->factor;
    cholmod_factorize(&view, l, &work_->common);
    work_->checkStatus();
    const std::span order = work_->perColumn(l->Perm);
    if (l->minor < l->n) {
        failedRow_ = order[l->minor];
        return false;
    }
    negativePivots_ = 0;
    for (Index column = 0; column < a.cols() && l->is_ll == 0; ++column) {
        if (!(work_->column<double>(l->x, column).front() > 0) && ++negativePivots_ == 1) {
            failedRow_ = order[column];
        }
    }
    return !definite_ || negativePivots_ == 0;
}

Matrix RepeatedFactor::solve(Matrix b) const {
    if (b.size() == 0) {
        return b;
    }
    cholmod_dense view = Eigen::viewAsCholmod(b);
    cholmod_dense* x = cholmod_solve(CHOLMOD_A, work_->factor, &view, &work_->common);
    work_->checkStatus();
    b = Eigen::Map<const Matrix>(static_cast<const double*>(x->x), b.rows(), b.cols());
    cholmod_free_dense(&x, &work_->common);
    return b;
}

}  // namespace sway
