#include "core/linalg/front.h"

#include <algorithm>
#include <cmath>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"
#include "core/linalg/strips.h"

namespace sway {
namespace {

constexpr Index blockWidth = 120;  // The pivots that BLAS takes at once. They are whole strips and Quads.
constexpr Index widestTile = 192;

Index inWholeQuads(Index count) {
    return (count + 3) / 4 * 4;
}

/// Views a front's columns as Quads. The kernels round their first row down and their last one up, which
/// changes only entries above the diagonal, and the padding.
struct QuadColumns {
    double* values;
    Index stride;
    Index quads;  ///< The kernels work on this many of a column.

    [[nodiscard]] double& at(Index row, Index column) const { return values[column * stride + row]; }
    [[nodiscard]] Quad* column(Index index) const { return reinterpret_cast<Quad*>(values + index * stride); }

    /// Subtracts from `Count` columns, from `target` on, their part of L D Lᵀ for the strip at `first`.
    template <int Width, int Count>
    [[gnu::always_inline]] void update(Index first, Index target) const {
        double factors[Count][Width];
        for (int c = 0; c < Count; ++c) {
            for (int k = 0; k < Width; ++k) {
                factors[c][k] = at(target + c, first + k) * at(first + k, first + k);
            }
        }
        const Quad* from = column(first);
        Quad* to = column(target);
        const Index step = stride / 4;
        for (Index quad = target / 4, end = quads; quad < end; ++quad) {
            Quad sums[Count];
            for (int c = 0; c < Count; ++c) {
                sums[c] = to[c * step + quad];
            }
#pragma GCC unroll 6
            for (int k = 0; k < Width; ++k) {
                const Quad multiplier = from[k * step + quad];
                for (int c = 0; c < Count; ++c) {
                    sums[c] -= multiplier * factors[c][k];
                }
            }
            for (int c = 0; c < Count; ++c) {
                to[c * step + quad] = sums[c];
            }
        }
    }

    /// Divides a column by its pivot, which stays on the diagonal.
    [[gnu::always_inline]] void divideByPivot(Index index) const {
        const double pivot = at(index, index);
        const double inverse = 1 / pivot;
        Quad* entries = column(index);
        for (Index quad = index / 4, end = quads; quad < end; ++quad) {
            entries[quad] *= inverse;
        }
        at(index, index) = pivot;
    }
};

}  // namespace

Front::Front(Index size, Index pivots) : size_(size), pivots_(pivots), stride_(inWholeQuads(size)) {
    const auto count = static_cast<std::size_t>(stride_ * size);
    storage_ = std::make_unique_for_overwrite<double[]>(count + 3);
    void* start = storage_.get();
    std::size_t room = sizeof(double) * (count + 3);
    values_ = static_cast<double*>(std::align(sizeof(Quad), sizeof(double) * count, start, room));
    preferLargePages(values_, sizeof(double) * count);
    // The kernels also read a band above the diagonal.
    const Index band = suitsBlas() ? widestTile : 4;
    parallelFor(size, static_cast<double>(count) / 2, [&](Chunk columns) {
        for (Index index = columns.first; index < columns.end(); ++index) {
            std::fill(column(index) + std::max<Index>(index - band, 0), column(index + 1), 0.0);
        }
    });
}

/// BLAS first copies its factors into a layout of its own, which only a large product repays.
bool Front::suitsBlas() const {
    return pivots_ > 3 * stripWidth && size_ > 200;
}

const double* Front::columnOfUpdate(Index index) const {
    return isPacked_ ? values_ + index * (size_ - pivots_) - index * (index + 1) / 2
                     : column(pivots_ + index) + pivots_;
}

void Front::keepOnlyUpdate() {
    const Index count = size_ - pivots_;
    auto packed = std::make_unique_for_overwrite<double[]>(count * (count + 1) / 2);
    preferLargePages(packed.get(), sizeof(double) * count * (count + 1) / 2);
    double* end = packed.get();
    for (Index index = 0; index < count; ++index) {
        end = std::copy(columnOfUpdate(index) + index, columnOfUpdate(index) + count, end);
    }
    storage_ = std::move(packed);
    values_ = storage_.get();
    isPacked_ = true;
}

void Front::addUpdateOf(const Front& child, std::span<const int> places) {
    const Index count = std::ssize(places);
    parallelFor(count, static_cast<double>(count * count), [&](Chunk columns) {
        for (Index index = columns.first; index < columns.end(); ++index) {
            const double* from = child.columnOfUpdate(index);
            double* to = column(places[index]);
#pragma GCC unroll 4
            for (Index row = index; row < count; ++row) {
                to[places[row]] += from[row];
            }
        }
    });
}

Index Front::eliminate(bool definite) {
    if (!suitsBlas()) {
        return eliminateInStrips(0, pivots_, size_, definite);
    }
    for (Index first = 0; first < pivots_; first += blockWidth) {
        const Index end = std::min(first + blockWidth, pivots_);
        if (const Index reached = eliminateInStrips(first, end, end, definite); reached < end) {
            return reached;
        }
        finishBlock(first, end);
    }
    return pivots_;
}

/// Eliminates some pivots from the rows and columns before `end`, and returns the column that it has reached.
Index Front::eliminateInStrips(Index first, Index endOfPivots, Index end, bool definite) {
    const QuadColumns f{values_, stride_, inWholeQuads(end) / 4};
    return runVectorised([=]() {
        for (Index strip = first; strip < endOfPivots; strip += stripWidth) {
            const Index past = std::min(strip + stripWidth, endOfPivots);
            for (Index index = strip; index < past; ++index) {
                if (index > strip) {
                    withStripWidth(index - strip, [&](auto width) { f.update<width(), 1>(strip, index); });
                }
                if (const double pivot = f.at(index, index);
                    !std::isnormal(pivot) || (definite && pivot < 0)) {
                    return index;
                }
                f.divideByPivot(index);
            }
            withStripWidth(past - strip, [&](auto width) {
                Index target = past;
                for (; target + 2 <= end; target += 2) {
                    f.update<width(), 2>(strip, target);
                }
                if (target < end) {
                    f.update<width(), 1>(strip, target);
                }
            });
        }
        return endOfPivots;
    });
}

/// With a diagonal block L₁₁ D L₁₁ᵀ done, this finds L₂₁ = A₂₁ L₁₁⁻ᵀ D⁻¹, and subtracts L₂₁ D L₂₁ᵀ from the
/// rest.
void Front::finishBlock(Index first, Index end) {
    Eigen::Map<Matrix, 0, Eigen::OuterStride<>> f(values_, size_, size_, Eigen::OuterStride<>(stride_));
    const Index width = end - first;
    auto panel = f.middleCols(first, width);
    const Vector pivots = f.diagonal().segment(first, width);
    const Index done = std::min(inWholeQuads(end), size_);
    // A multiplication by BLAS costs a fraction of one in a sparse loop.
    const double perEntry = 0.1 * static_cast<double>(width);
    const Matrix upper = panel.middleRows(first, width).transpose();
    parallelFor(
        size_ - done, perEntry * static_cast<double>((size_ - done) * width),
        [&](Chunk rows) {
            auto below = panel.middleRows(done + rows.first, rows.size);
            upper.triangularView<Eigen::UnitUpper>().solveInPlace<Eigen::OnTheRight>(below);
            below *= pivots.cwiseInverse().asDiagonal();
        },
        64);

    // Narrow tiles waste less above the diagonal, and wide ones copy L₂₁ less often.
    const Index rest = size_ - end;
    const Index tile = std::clamp<Index>(rest / 8 / 24 * 24, 48, widestTile);
    parallelFor(
        (rest + tile - 1) / tile, 0.5 * perEntry * static_cast<double>(rest * rest), [&](Chunk tiles) {
            for (Index start = end + tiles.first * tile; start < end + tiles.end() * tile; start += tile) {
                const Index count = std::min(tile, size_ - start);
                const Matrix scaled = panel.middleRows(start, count) * pivots.asDiagonal();
                f.block(start, start, size_ - start, count).noalias() -=
                    panel.bottomRows(size_ - start) * scaled.transpose();
            }
        });
}

Index Front::negativePivots() const {
    Index count = 0;
    for (Index index = 0; index < pivots_; ++index) {
        count += column(index)[index] < 0 ? 1 : 0;
    }
    return count;
}

void Front::storeStrips(double* strips) const {
    parallelFor(
        pivots_, static_cast<double>(pivots_ * size_),
        [&](Chunk columns) {
            double* to = strips + stripEntries(columns.first, size_);
            for (Index first = columns.first; first < columns.end(); first += stripWidth) {
                withStripWidth(pivots_ - first, [&](auto width) {
                    for (Index row = first; row < size_; ++row) {
                        for (int k = 0; k < width; ++k, ++to) {
                            const double value = row < first + k ? 0 : column(first + k)[row];
                            *to = row == first + k ? 1 / value : value;
                        }
                    }
                });
            }
        },
        stripWidth);
}

}  // namespace sway
