#include "core/linalg/tall.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace sway {
namespace {

// BLAS first copies both factors into a layout of its own, which for a few columns takes longer than the
// arithmetic. The kernels here read the tall factor in place, in strips over which the thin one stays cached.
constexpr Index stripRows = 512;

#if defined(__GNUC__) && defined(__x86_64__)
#define SWAYLAB_AVX2 __attribute__((target("avx2,fma")))

bool suitsKernels(Index thinColumns) {
    return thinColumns >= 4 && thinColumns < 32 && hasAvx2();
}

/// Adds Aᵀ B to `sums`, for `Count` columns of A and the first four of the `chosen` columns of B.
template <int Count>
SWAYLAB_AVX2 void addInnerProducts(const double* a, Index aStride, const double* b, Index bStride,
                                   std::span<const Index> chosen, double* sums, Index sumStride) {
    const double* columns[4];
    for (std::size_t j = 0; j < 4; ++j) {
        columns[j] = b + chosen[std::min(j, chosen.size() - 1)] * bStride;
    }
    __m256d lanes[Count][4] = {};
    for (Index row = 0; row < stripRows; row += 4) {
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
            const __m256d thin = _mm256_loadu_pd(columns[j] + row);
#pragma GCC unroll 4
            for (int i = 0; i < Count; ++i) {
                lanes[i][j] = _mm256_fmadd_pd(_mm256_loadu_pd(a + i * aStride + row), thin, lanes[i][j]);
            }
        }
    }
#pragma GCC unroll 4
    for (std::size_t j = 0; j < 4; ++j) {
#pragma GCC unroll 4
        for (int i = 0; i < Count && j < chosen.size(); ++i) {
            sums[i + chosen[j] * sumStride] +=
                (lanes[i][j][0] + lanes[i][j][1]) + (lanes[i][j][2] + lanes[i][j][3]);
        }
    }
}

/// Subtracts A C from B, for `Count` columns of A and two of B.
template <int Count>
SWAYLAB_AVX2 void subtractProducts(const double* a, Index aStride, double* b, Index bStride, const double* c,
                                   Index cStride) {
    __m256d factors[Count][2];
    for (int i = 0; i < Count; ++i) {
        factors[i][0] = _mm256_set1_pd(c[i]);
        factors[i][1] = _mm256_set1_pd(c[i + cStride]);
    }
    for (Index row = 0; row < stripRows; row += 4) {
        __m256d first = _mm256_loadu_pd(b + row);
        __m256d second = _mm256_loadu_pd(b + bStride + row);
#pragma GCC unroll 6
        for (int i = 0; i < Count; ++i) {
            const __m256d tall = _mm256_loadu_pd(a + i * aStride + row);
            first = _mm256_fnmadd_pd(tall, factors[i][0], first);
            second = _mm256_fnmadd_pd(tall, factors[i][1], second);
        }
        _mm256_storeu_pd(b + row, first);
        _mm256_storeu_pd(b + bStride + row, second);
    }
}

/// Calls `kernel(count, row, column)` over whole strips of `a`, with up to `Most` columns at a time. Returns
/// the rows that it has done.
template <int Most, class Kernel>
Index overStrips(const ConstMatrixRef& a, Index thinColumns, const Kernel& kernel) {
    Index row = 0;
    for (; suitsKernels(thinColumns) && row + stripRows <= a.rows(); row += stripRows) {
        Index column = 0;
        for (; column + Most <= a.cols(); column += Most) {
            kernel(std::integral_constant<int, Most>(), row, column);
        }
        for (; column < a.cols(); ++column) {
            kernel(std::integral_constant<int, 1>(), row, column);
        }
    }
    return row;
}
#endif

Matrix innerProductsInChunk(const ConstMatrixRef& a, const ConstMatrixRef& b) {
    Matrix sums = Matrix::Zero(a.cols(), b.cols());
    Index done = 0;
#ifdef SWAYLAB_AVX2
    std::vector<Index> used;  // In most strips, most patterns of a turbulent wind are zero.
    done = overStrips<3>(a, b.cols(), [&](auto count, Index row, Index column) {
        if (column == 0) {
            used.clear();
            for (Index j = 0; j < b.cols(); ++j) {
                used.insert(used.end(), (b.col(j).segment(row, stripRows).array() != 0).any() ? 1 : 0, j);
            }
        }
        for (std::size_t first = 0; first < used.size(); first += 4) {
            addInnerProducts<count()>(a.col(column).data() + row, a.outerStride(), b.data() + row,
                                      b.outerStride(), std::span(used).subspan(first), &sums(column, 0),
                                      sums.rows());
        }
    });
#endif
    sums.noalias() += a.bottomRows(a.rows() - done).transpose() * b.bottomRows(a.rows() - done);
    return sums;
}

void subtractInChunk(Eigen::Ref<Matrix> b, const ConstMatrixRef& a, const ConstMatrixRef& c) {
    Index done = 0;
#ifdef SWAYLAB_AVX2
    done = overStrips<6>(a, b.cols(), [&](auto count, Index row, Index column) {
        for (Index j = 0; j + 1 < b.cols(); j += 2) {
            subtractProducts<count()>(a.col(column).data() + row, a.outerStride(), &b(row, j),
                                      b.outerStride(), c.col(j).data() + column, c.outerStride());
        }
    });
#endif
    b.topRightCorner(done, b.cols() % 2).noalias() -= a.topRows(done) * c.rightCols(b.cols() % 2);
    b.bottomRows(a.rows() - done).noalias() -= a.bottomRows(a.rows() - done) * c;
}

/// Cuts the rows of `tall` into chunks, for a product with `columns` columns.
void overRows(const ConstMatrixRef& tall, Index columns, const std::function<void(Chunk)>& work) {
    // A multiplication by BLAS costs a fraction of one in a sparse loop.
    const double operations = 0.25 * static_cast<double>(tall.size() * (columns + 2));
    // Chunks are whole strips, and so long that their partial sums take little memory beside `tall`.
    const Index grain = stripRows * (1 + columns / 64);
    parallelFor(tall.rows(), operations, work,
                tall.rows() >= 8 * grain ? grain : std::max<Index>(tall.rows() / 2, 1));
}

}  // namespace

Matrix tallMatrix(Index rows, Index columns) {
    Matrix matrix(rows, columns);
    preferLargePages(matrix.data(), sizeof(double) * matrix.size());
    return matrix;
}

Matrix innerProducts(const ConstMatrixRef& a, const ConstMatrixRef& b) {
    std::array<Matrix, Chunk::maxCount> sums;
    overRows(a, b.cols(), [&](Chunk rows) {
        sums.at(rows.index) =
            innerProductsInChunk(a.middleRows(rows.first, rows.size), b.middleRows(rows.first, rows.size));
    });
    for (int chunk = 1; chunk < Chunk::maxCount && sums.at(chunk).size() > 0; ++chunk) {
        sums[0] += sums.at(chunk);
    }
    return std::move(sums[0]);
}

Matrix combinations(const ConstMatrixRef& a, const ConstMatrixRef& c) {
    Matrix result = tallMatrix(a.rows(), c.cols());
    overRows(a, c.cols(), [&](Chunk rows) {
        result.middleRows(rows.first, rows.size).noalias() = a.middleRows(rows.first, rows.size) * c;
    });
    return result;
}

void combineInPlace(Eigen::Ref<Matrix> a, const ConstMatrixRef& c) {
    overRows(a, c.cols(), [&](Chunk rows) {
        Matrix combined;
        for (Index first = rows.first; first < rows.end(); first += stripRows) {
            auto strip = a.middleRows(first, std::min(stripRows, rows.end() - first));
            combined.noalias() = strip * c;
            strip.leftCols(c.cols()) = combined;
        }
    });
}

void subtractCombinations(Eigen::Ref<Matrix> b, const ConstMatrixRef& a, const ConstMatrixRef& c) {
    overRows(a, c.cols(), [&](Chunk rows) {
        subtractInChunk(b.middleRows(rows.first, rows.size), a.middleRows(rows.first, rows.size), c);
    });
}

}  // namespace sway
