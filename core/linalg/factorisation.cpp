#include "core/linalg/factorisation.h"

#include <algorithm>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "core/linalg/multifrontal.h"
#include "core/linalg/substitution.h"

namespace sway {
namespace {

/// A front waits for its parent, so a few of the largest size are held at once.
double bytesOfFronts(const EliminationTree& tree) {
    double largest = 0;
    for (const EliminationTree::Supernode& supernode : tree.supernodes()) {
        largest = std::max<double>(largest, supernode.size);
    }
    return 4 * sizeof(double) * largest * largest;
}

std::shared_ptr<double[]> roomForStrips(const EliminationTree& tree) {
    const std::size_t bytes = sizeof(double) * tree.entryCount();
    requireMemory(static_cast<double>(bytes) + bytesOfFronts(tree), "factorising the stiffness",
                  "Use a coarser model.");
    std::shared_ptr<double[]> strips = std::make_unique_for_overwrite<double[]>(tree.entryCount());
    preferLargePages(strips.get(), bytes);
    return strips;
}

void requireFinite(const SparseMatrix& a) {
    if (!a.coeffs().allFinite()) {
        throw SolveError("a stiffness or a mass is too large to compute with; check the units.");
    }
}

}  // namespace

std::optional<Factorisation> Factorisation::ofPositiveDefinite(const SparseMatrix& a,
                                                               const Factorisation* similar) {
    return of(a, true, similar);
}

std::optional<Factorisation> Factorisation::ofIndefinite(const SparseMatrix& a,
                                                         const Factorisation* similar) {
    return of(a, false, similar);
}

std::optional<Factorisation> Factorisation::of(const SparseMatrix& a, bool definite,
                                               const Factorisation* similar) {
    requireFinite(a);
    Factorisation result;
    result.tree_ = similar != nullptr ? similar->tree_ : nullptr;
    return result.factor(a, definite) ? std::nullopt : std::optional(std::move(result));
}

std::optional<Index> Factorisation::factor(const SparseMatrix& a, bool definite) {
    const auto attempt = [&] {
        strips_ = strips_ ? strips_ : roomForStrips(*tree_);
        return eliminate(*tree_, {&a}, definite, std::span(strips_.get(), tree_->entryCount()));
    };
    Elimination result = tree_ && tree_->size() == a.rows() ? attempt() : Elimination{.fitsTree = false};
    if (!result.fitsTree) {
        strips_.reset();
        tree_ = std::make_shared<EliminationTree>(a);
        result = attempt();
    }
    assertThat(result.fitsTree, "a matrix fits its own elimination tree");
    negativePivots_ = result.negativePivots;
    return result.succeeded() ? std::nullopt : std::optional<Index>(tree_->order()[result.failedColumn]);
}

std::optional<Index> Factorisation::negativePivotsOf(const SparseMatrix& a, double factor,
                                                     const SparseMatrix& b) const {
    assertThat(a.rows() == tree_->size() && b.rows() == a.rows(),
               "a matrix has the size of the ordering that it reuses");
    Elimination result = eliminate(*tree_, {&a, factor, &b}, false, {});
    if (!result.fitsTree) {
        result = eliminate(EliminationTree(a + b), {&a, factor, &b}, false, {});
    }
    return result.succeeded() ? std::optional(result.negativePivots) : std::nullopt;
}

Matrix Factorisation::solve(const ConstMatrixRef& b) const {
    assertThat(b.rows() == tree_->size(), "a right-hand side has a row for each unknown");
    return substitute(*tree_, std::span(strips_.get(), tree_->entryCount()), b);
}

bool RepeatedFactor::factor(const SparseMatrix& a) {
    if (!a.coeffs().allFinite()) {
        return false;
    }
    const std::optional<Index> refused = last_.factor(a, definite_);
    failedRow_ = refused.value_or(failedRow_);
    return !refused;
}

}  // namespace sway
