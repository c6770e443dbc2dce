#include "core/linalg/elimination_tree.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/linalg/strips.h"
#include "core/model/node_sets.h"

namespace sway {

EliminationTree::EliminationTree(const SparseMatrix& a) {
    Ordering ordering = chooseOrdering(a);
    order_ = std::move(ordering.order);
    slots_ = std::move(ordering.rows);
    places_.resize(order_.size());
    for (int column = 0; column < size(); ++column) {
        places_[order_[column]] = column;
    }

    supernodes_.resize(ordering.columnStarts.size() - 1);
    std::vector<int> owners(order_.size());
    for (int index = 0; index < std::ssize(supernodes_); ++index) {
        Supernode& supernode = supernodes_[index];
        supernode.first = ordering.columnStarts[index];
        supernode.pivots = ordering.columnStarts[index + 1] - supernode.first;
        supernode.firstSlot = ordering.rowStarts[index];
        supernode.size = static_cast<int>(ordering.rowStarts[index + 1] - supernode.firstSlot);
        supernode.firstEntry = entryCount_;
        entryCount_ += stripEntries(supernode.pivots, supernode.size);
        std::fill_n(owners.begin() + supernode.first, supernode.pivots, index);
    }

    std::vector<double> entries(supernodes_.size());
    std::vector<int> roots;
    for (int index = 0; index < std::ssize(supernodes_); ++index) {
        Supernode& supernode = supernodes_[index];
        entries[index] += static_cast<double>(stripEntries(supernode.pivots, supernode.size));
        if (supernode.size == supernode.pivots) {
            roots.push_back(index);
            continue;
        }
        const int parent = owners[slotsOf(supernode)[supernode.pivots]];
        supernode.previousSibling = std::exchange(supernodes_[parent].lastChild, index);
        entries[parent] += entries[index];
    }
    root_ = branchOf(std::move(roots), entries);

    rowOfSlot_.resize(order_.size());
    std::iota(rowOfSlot_.begin(), rowOfSlot_.end(), 0);
    std::vector<int> slotOfRow = rowOfSlot_;
    assignSlots(root_, slotOfRow);
}

EliminationTree::Branch EliminationTree::branchOf(std::vector<int> roots,
                                                  const std::vector<double>& entries) const {
    Branch branch;
    for (const int root : roots) {
        branch.entries += entries[root];
        std::ranges::copy(slotsOf(supernodes_[root]).subspan(supernodes_[root].pivots),
                          std::back_inserter(branch.originals));
    }
    branch.originals = sortedUnique(std::move(branch.originals));
    // The branch keeps the root of the largest subtree for itself, until the rest can be shared about evenly.
    // A branch that is too small to share keeps everything.
    const double worthSharing = std::max(6e4, static_cast<double>(entryCount_) / 48);
    const auto isSmaller = [&](int left, int right) {
        return std::pair(entries[left], left) < std::pair(entries[right], right);
    };
    std::ranges::make_heap(roots, isSmaller);
    for (double rest = branch.entries;
         !roots.empty() && (rest < worthSharing || entries[roots.front()] > 0.8 * rest);) {
        std::ranges::pop_heap(roots, isSmaller);
        const int kept = roots.back();
        roots.pop_back();
        branch.supernodes.push_back(kept);
        rest -= entries[kept];
        for (int child = supernodes_[kept].lastChild; child >= 0;
             child = supernodes_[child].previousSibling) {
            roots.push_back(child);
            std::ranges::push_heap(roots, isSmaller);
            rest += entries[child];
        }
    }
    std::ranges::sort(branch.supernodes);
    if (roots.empty()) {
        return branch;
    }
    std::ranges::sort_heap(roots, isSmaller);
    std::array<std::vector<int>, 2> halves;
    std::array<double, 2> loads{};
    for (const int root : std::views::reverse(roots)) {
        const int lighter = loads[1] < loads[0] ? 1 : 0;
        halves.at(lighter).push_back(root);
        loads.at(lighter) += entries[root];
    }
    for (std::vector<int>& half : halves) {
        branch.halves.push_back(branchOf(std::move(half), entries));
    }
    return branch;
}

void EliminationTree::assignSlots(Branch& branch, std::vector<int>& slotOfRow) {
    const std::vector<int> copiedRows = branch.originals;
    branch.firstCopy = static_cast<int>(slotCount());
    for (int& original : branch.originals) {
        const int row = original;
        original = std::exchange(slotOfRow[row], static_cast<int>(slotCount()));
        rowOfSlot_.push_back(row);
    }
    for (const int index : branch.supernodes) {
        for (int& slot : std::span(slots_).subspan(supernodes_[index].firstSlot, supernodes_[index].size)) {
            slot = slotOfRow[slot];
        }
    }
    for (Branch& half : branch.halves) {
        assignSlots(half, slotOfRow);
    }
    for (std::size_t copy = 0; copy < copiedRows.size(); ++copy) {
        slotOfRow[copiedRows[copy]] = branch.originals[copy];
    }
}

}  // namespace sway
