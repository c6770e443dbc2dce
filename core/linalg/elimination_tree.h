#pragma once

#include <span>
#include <vector>

#include "core/linalg/ordering.h"

namespace sway {

/// Holds all that is known of a factor L before its values: its supernodes, and which of them are
/// independent.
///
/// A supernode has entries only in its own rows and in those of its ancestors, so disjoint subtrees can be
/// factorised and solved side by side. The tree is cut into branches, each of which has two smaller branches
/// or none, and then supernodes of its own. In a solve, a branch works on copies of its ancestors' rows,
/// which are added up in a fixed order. The branches depend on the matrix alone, so results are the same on
/// any number of cores.
///
/// A slot is a row of a solve's workspace. The first slots are the rows of L, and the others are the copies.
class EliminationTree {
public:
    struct Supernode {
        int first = 0;   ///< Its first column.
        int pivots = 0;  ///< The number of its columns.
        int size = 0;    ///< The number of its rows.
        int lastChild = -1;
        int previousSibling = -1;
        Index firstSlot = 0;   ///< It counts in the list of all supernodes' slots.
        Index firstEntry = 0;  ///< It counts in the values of L; see strips.h.
    };

    struct Branch {
        std::vector<Branch> halves;
        std::vector<int> supernodes;  ///< They ascend.
        int firstCopy = 0;
        std::vector<int> originals;  ///< For each copy, the slot that the branch above has for its row.
        double entries = 0;          ///< Of L, in the halves too.
    };

    explicit EliminationTree(const SparseMatrix& a);

    [[nodiscard]] Index size() const { return std::ssize(order_); }
    [[nodiscard]] Index entryCount() const { return entryCount_; }
    [[nodiscard]] Index slotCount() const { return std::ssize(rowOfSlot_); }
    /// The unknown that each column of L eliminates, and the column of each unknown.
    [[nodiscard]] std::span<const int> order() const { return order_; }
    [[nodiscard]] std::span<const int> places() const { return places_; }

    [[nodiscard]] const Branch& root() const { return root_; }
    [[nodiscard]] std::span<const Supernode> supernodes() const { return supernodes_; }
    [[nodiscard]] std::span<const int> slotsOf(const Supernode& supernode) const {
        return std::span(slots_).subspan(supernode.firstSlot, supernode.size);
    }
    [[nodiscard]] int rowOf(int slot) const { return rowOfSlot_[slot]; }

private:
    /// Makes the branch of some whole subtrees. `entries` counts those of each supernode's subtree. Until
    /// assignSlots() has run, each slot is the row itself.
    [[nodiscard]] Branch branchOf(std::vector<int> roots, const std::vector<double>& entries) const;
    /// `slotOfRow` holds the slots of the branch above, and does so again on return.
    void assignSlots(Branch& branch, std::vector<int>& slotOfRow);

    std::vector<int> order_;
    std::vector<int> places_;
    std::vector<Supernode> supernodes_;
    std::vector<int> slots_;
    std::vector<int> rowOfSlot_;
    Branch root_;
    Index entryCount_ = 0;
};

}  // namespace sway
