#include "core/linalg/multifrontal.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/parallel.h"
#include "core/linalg/front.h"

namespace sway {
namespace {

class Multifrontal {
public:
    Multifrontal(const EliminationTree& tree, const MatrixSum& matrix, bool definite,
                 std::span<double> strips)
        : tree_(&tree),
          matrix_(matrix),
          definite_(definite),
          strips_(strips),
          fronts_(tree.supernodes().size()) {}

    Elimination eliminateBranch(const EliminationTree::Branch& branch) {
        Elimination result = branch.halves.empty() ? Elimination{} : eliminateHalves(branch);
        std::vector<int> rows;
        std::vector<int> places;
        for (auto index = branch.supernodes.begin(); index != branch.supernodes.end() && result.succeeded();
             ++index) {
            const Supernode& supernode = tree_->supernodes()[*index];
            rows.resize(supernode.size);
            std::ranges::transform(tree_->slotsOf(supernode), rows.begin(),
                                   [this](int slot) { return tree_->rowOf(slot); });
            Front& front = fronts_[*index] = Front(supernode.size, supernode.pivots);
            result.fitsTree =
                addColumns(front, supernode, rows, *matrix_.a, 1) &&
                (matrix_.b == nullptr || addColumns(front, supernode, rows, *matrix_.b, matrix_.factor));
            for (int child = supernode.lastChild; child >= 0;
                 child = tree_->supernodes()[child].previousSibling) {
                findPlaces(tree_->supernodes()[child], rows, places);
                front.addUpdateOf(std::exchange(fronts_[child], {}), places);
            }
            if (const Index done = front.eliminate(definite_); done < supernode.pivots) {
                result.failedColumn = supernode.first + done;
                break;
            }
            result.negativePivots += front.negativePivots();
            if (!strips_.empty()) {
                front.storeStrips(&strips_[supernode.firstEntry]);
            }
            if (constexpr int large = 2000;
                supernode.size > large) {  // It may have to wait long for its parent.
                front.keepOnlyUpdate();
            }
        }
        return result;
    }

private:
    using Supernode = EliminationTree::Supernode;

    Elimination eliminateHalves(const EliminationTree::Branch& branch) {
        Elimination first;
        Elimination second;
        parallelInvoke(
            HUGE_VAL, [&] { first = eliminateBranch(branch.halves[0]); },
            [&] { second = eliminateBranch(branch.halves[1]); });
        const auto [low, high] = std::minmax(first.failedColumn, second.failedColumn);
        return {first.negativePivots + second.negativePivots, low < 0 ? high : low,
                first.fitsTree && second.fitsTree};
    }

    /// Returns false if the front has no row for one of the entries.
    bool addColumns(Front& front, const Supernode& supernode, const std::vector<int>& rows,
                    const SparseMatrix& a, double factor) const {
        const std::span places = tree_->places();
        for (int pivot = 0; pivot < supernode.pivots; ++pivot) {
            const int column = supernode.first + pivot;
            double* to = front.column(pivot);
            auto next =
                rows.begin() + pivot;  // The rows of a node follow each other, so most need no search.
            for (SparseMatrix::InnerIterator entry(a, tree_->order()[column]); entry; ++entry) {
                const int row = places[entry.index()];
                if (row < column || entry.value() == 0) {
                    continue;
                }
                if (next == rows.end() || *next != row) {
                    next = std::ranges::lower_bound(rows, row);
                    if (next == rows.end() || *next != row) {
                        return false;
                    }
                }
                to[next++ - rows.begin()] += factor * entry.value();
            }
        }
        return true;
    }

    /// Finds the rows of a child's update among those of its parent.
    void findPlaces(const Supernode& child, const std::vector<int>& rows, std::vector<int>& places) const {
        places.clear();
        int place = 0;
        for (const int slot : tree_->slotsOf(child).subspan(child.pivots)) {
            while (rows[place] != tree_->rowOf(slot)) {
                ++place;
            }
            places.push_back(place++);
        }
    }

    const EliminationTree* tree_;
    MatrixSum matrix_;
    bool definite_;
    std::span<double> strips_;
    std::vector<Front> fronts_;  ///< Each is kept until its parent has taken its update.
};

}  // namespace

Elimination eliminate(const EliminationTree& tree, const MatrixSum& matrix, bool definite,
                      std::span<double> strips) {
    return Multifrontal(tree, matrix, definite, strips).eliminateBranch(tree.root());
}

}  // namespace sway
