#include "core/linalg/substitution.h"

#include <algorithm>
#include <memory>
#include <ranges>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"
#include "core/linalg/strips.h"
#include "core/linalg/tall.h"

namespace sway {
namespace {

/// Holds one row of eight right-hand sides, which is one cache line.
struct alignas(64) EightSides {
    static constexpr Index count = 8;
    Quad low;
    Quad high;

    [[gnu::always_inline]] void add(double factor, const EightSides& other) {
        low += factor * other.low;
        high += factor * other.high;
    }
    [[gnu::always_inline]] void subtract(double factor, const EightSides& other) {
        low -= factor * other.low;
        high -= factor * other.high;
    }
    [[nodiscard]] double* sides() { return reinterpret_cast<double*>(this); }
};

struct OneSide {
    static constexpr Index count = 1;
    double value;

    void add(double factor, const OneSide& other) { value += factor * other.value; }
    void subtract(double factor, const OneSide& other) { value -= factor * other.value; }
    [[nodiscard]] double* sides() { return &value; }
};

/// Solves L y = b in the columns of one strip, and takes their part from the rows below.
template <int Width, class Row>
[[gnu::always_inline]] inline void forwardInStrip(const double* l, std::span<const int> slots, Row* x) {
    Row solved[Width];
#pragma GCC unroll 6
    for (int row = 0; row < Width; ++row) {
        solved[row] = x[slots[row]];
#pragma GCC unroll 6
        for (int k = 0; k < row; ++k) {
            solved[row].subtract(l[row * Width + k], solved[k]);
        }
        x[slots[row]] = solved[row];
    }
    for (std::size_t row = Width; row < slots.size(); ++row) {
        Row sum = x[slots[row]];
#pragma GCC unroll 6
        for (int k = 0; k < Width; ++k) {
            sum.subtract(l[row * Width + k], solved[k]);
        }
        x[slots[row]] = sum;
    }
}

/// Solves Lᵀ x = D⁻¹ y in the columns of one strip. It reads L from the end, so that the whole backward pass
/// is one stream through the memory.
template <int Width, class Row>
[[gnu::always_inline]] inline void backwardInStrip(const double* l, std::span<const int> slots, Row* x) {
    Row sums[Width] = {};
    for (std::size_t row = slots.size(); row-- > Width;) {
        const Row known = x[slots[row]];
#pragma GCC unroll 6
        for (int k = 0; k < Width; ++k) {
            sums[k].subtract(l[row * Width + k], known);
        }
    }
#pragma GCC unroll 6
    for (int row = Width - 1; row >= 0; --row) {
        sums[row].add(l[row * Width + row], x[slots[row]]);
        x[slots[row]] = sums[row];
#pragma GCC unroll 6
        for (int k = 0; k < row; ++k) {
            sums[k].subtract(l[row * Width + k], sums[row]);
        }
    }
}

template <class Row>
class Substitution {
public:
    Substitution(const EliminationTree& tree, std::span<const double> strips)
        : tree_(&tree), strips_(strips), x_(std::make_unique_for_overwrite<Row[]>(tree.slotCount())) {
        preferLargePages(x_.get(), sizeof(Row) * tree.slotCount());
    }

    void solve(const ConstMatrixRef& b, Eigen::Ref<Matrix> result) {
        const std::span places = tree_->places();
        const auto operations = static_cast<double>(2 * b.size());
        parallelFor(b.rows(), operations, [&](Chunk rows) {
            for (Index row = rows.first; row < rows.end(); ++row) {
                double* sides = x_[places[row]].sides();
                for (Index side = 0; side < Row::count; ++side) {
                    sides[side] = side < b.cols() ? b(row, side) : 0;
                }
            }
        });
        forward(tree_->root());
        backward(tree_->root());
        parallelFor(b.rows(), operations, [&](Chunk rows) {
            for (Index row = rows.first; row < rows.end(); ++row) {
                const double* sides = x_[places[row]].sides();
                for (Index side = 0; side < b.cols(); ++side) {
                    result(row, side) = sides[side];
                }
            }
        });
    }

private:
    using Branch = EliminationTree::Branch;

    void inHalves(const Branch& branch, void (Substitution::*pass)(const Branch&)) {
        if (!branch.halves.empty()) {
            parallelInvoke(
                branch.entries * std::min<Index>(Row::count, 3), [&] { (this->*pass)(branch.halves[0]); },
                [&] { (this->*pass)(branch.halves[1]); });
        }
    }

    void forward(const Branch& branch) {
        std::fill_n(x_.get() + branch.firstCopy, branch.originals.size(), Row{});
        inHalves(branch, &Substitution::forward);
        runVectorised([&, x = x_.get()] {
            for (const Branch& half : branch.halves) {
                for (int copy = half.firstCopy; const int original : half.originals) {
                    x[original].add(1, x[copy++]);
                }
            }
            for (const int index : branch.supernodes) {
                const EliminationTree::Supernode& supernode = tree_->supernodes()[index];
                const double* l = &strips_[supernode.firstEntry];
                for (int first = 0; first < supernode.pivots; first += stripWidth) {
                    const std::span slots = tree_->slotsOf(supernode).subspan(first);
                    withStripWidth(supernode.pivots - first, [&](auto width) {
                        forwardInStrip<width()>(l, slots, x);
                        l += width * slots.size();
                    });
                }
            }
        });
    }

    void backward(const Branch& branch) {
        for (int copy = branch.firstCopy; const int original : branch.originals) {
            x_[copy++] = x_[original];
        }
        runVectorised([&, x = x_.get()] {
            for (const int index : std::views::reverse(branch.supernodes)) {
                const EliminationTree::Supernode& supernode = tree_->supernodes()[index];
                const double* l =
                    &strips_[supernode.firstEntry] + stripEntries(supernode.pivots, supernode.size);
                for (int first = (supernode.pivots - 1) / stripWidth * stripWidth; first >= 0;
                     first -= stripWidth) {
                    const std::span slots = tree_->slotsOf(supernode).subspan(first);
                    withStripWidth(supernode.pivots - first, [&](auto width) {
                        l -= width * slots.size();
                        backwardInStrip<width()>(l, slots, x);
                    });
                }
            }
        });
        inHalves(branch, &Substitution::backward);
    }

    const EliminationTree* tree_;
    std::span<const double> strips_;
    std::unique_ptr<Row[]> x_;
};

template <class Row>
Matrix substituteIn(const EliminationTree& tree, std::span<const double> strips, const ConstMatrixRef& b) {
    Matrix x = tallMatrix(b.rows(), b.cols());
    Substitution<Row> substitution(tree, strips);
    for (Index first = 0; first < b.cols(); first += Row::count) {
        const Index count = std::min(Row::count, b.cols() - first);
        substitution.solve(b.middleCols(first, count), x.middleCols(first, count));
    }
    return x;
}

}  // namespace

Matrix substitute(const EliminationTree& tree, std::span<const double> strips, const ConstMatrixRef& b) {
    return b.cols() == 1 ? substituteIn<OneSide>(tree, strips, b) : substituteIn<EightSides>(tree, strips, b);
}

}  // namespace sway
