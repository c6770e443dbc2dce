#include "core/linalg/factorisation.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/diagnosis.h"
#include "core/linalg/elimination_tree.h"
#include "core/linalg/front.h"
#include "core/linalg/tall.h"
#include "tests/support/lattices.h"
#include "tests/support/reference.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// Returns the seven-point Laplacian of a cube of points with fixed faces.
SparseMatrix cubeLaplacian(int side) {
    Triplets entries;
    const int size = side * side * side;
    for (int point = 0; point < size; ++point) {
        entries.emplace_back(point, point, 6);
        for (const int step : {1, side, side * side}) {
            if (point / step % side > 0) {
                entries.emplace_back(point, point - step, -1);
                entries.emplace_back(point - step, point, -1);
            }
        }
    }
    return sparseFrom(size, size, entries);
}

/// Its eigenvalues are the sums of three of 4 sin²(jπ / 2(n + 1)).
Index cubeEigenvaluesBelow(int side, double bound) {
    const auto ofLine = [&](int j) {
        return 4 * std::pow(std::sin((j % side + 1) * pi / (2 * (side + 1))), 2);
    };
    return std::ranges::count_if(allIndices(side * side * side), [&](int mode) {
        return ofLine(mode) + ofLine(mode / side) + ofLine(mode / side / side) < bound;
    });
}

SparseMatrix identityOfSize(Index size) {
    return SparseMatrix(Vector::Ones(size).asDiagonal());
}

/// Its diagonal dominates, and is negative in every third row.
Matrix randomIndefinite(Index size) {
    Matrix a = randomMatrix(size, size, size);
    a += a.transpose().eval();
    for (Index row = 0; row < size; ++row) {
        a(row, row) = (row % 3 == 0 ? -2.0 : 2.0) * static_cast<double>(size);
    }
    return a;
}

TEST(Factorisation, SolvesDenseMatricesOfEveryWidthOfStripAndBlock) {
    for (const Index size : {0, 1, 2, 3, 4, 5, 6, 7, 11, 13, 200, 201, 239, 240, 241, 530}) {
        const Matrix a = randomIndefinite(size);
        const Factorisation factor = valueOf(Factorisation::ofIndefinite(a.sparseView()));
        EXPECT_EQ(factor.negativePivots(), (size + 2) / 3);  // by Gershgorin's discs
        for (const Index columns : {0, 1, 2, 8, 11}) {
            const Matrix x = randomMatrix(size, columns, 1);
            EXPECT_TRUE(isClose(factor.solve(a * x), x, 1e-13)) << size << " by " << columns;
        }
        EXPECT_EQ(Factorisation::ofPositiveDefinite(a.sparseView()).has_value(), size == 0);
    }
}

TEST(Factorisation, CountsTheNegativeEigenvaluesOfAnIrregularMatrix) {
    // A band makes small fronts, and the dense corner a large one. Some rows have nothing on the diagonal.
    constexpr int size = 330;
    Matrix dense = randomMatrix(size, size, 7);
    for (int column = 0; column < size; ++column) {
        for (int row = 0; row < size; ++row) {
            const bool isKept =
                std::abs(row - column) <= 2 || std::min(row, column) >= 80 || row + 31 == column;
            dense(row, column) *= isKept && (row != column || row < 320) ? 1 : 0;
        }
    }
    dense += dense.transpose().eval();
    const Factorisation factor = valueOf(Factorisation::ofIndefinite(dense.sparseView()));
    EXPECT_EQ(factor.negativePivots(), (symmetricEigenpairs(dense).values.array() < 0).count());
    EXPECT_FALSE(Factorisation::ofIndefinite(Matrix::Ones(2, 2).sparseView()));
    EXPECT_FALSE(Factorisation::ofIndefinite(SparseMatrix(3, 3)));
}

TEST(Factorisation, ASolidGridIsDissectedAndHasItsClosedFormInertia) {
    constexpr int side = 27;
    const SparseMatrix a = cubeLaplacian(side);
    const EliminationTree tree(a);
    ASSERT_EQ(tree.root().halves.size(), 2U);
    // The largest front of a dissection by planes has one plane of points, and half of another.
    EXPECT_LT(std::ranges::max(tree.supernodes(), {}, &EliminationTree::Supernode::size).size,
              1.7 * side * side);

    const Factorisation factor = valueOf(Factorisation::ofPositiveDefinite(a));
    const Matrix x = randomMatrix(a.rows(), 9, 1);
    EXPECT_TRUE(isClose(factor.solve(a * x), x, 1e-12));
    EXPECT_TRUE(isClose(factor.solve(a * x.col(0)), x.col(0), 1e-12));
    for (const double bound : {0.03, 0.04, 0.31, 1.7}) {
        EXPECT_EQ(factor.negativePivotsOf(a, -bound, identityOfSize(a.rows())),
                  cubeEigenvaluesBelow(side, bound))
            << bound;
    }
}

TEST(Factorisation, AnOrderingIsReusedOnlyWhereItHasRoom) {
    const SparseMatrix diagonal = identityOfSize(125);
    const SparseMatrix grid = cubeLaplacian(5);
    const Factorisation ofDiagonal = valueOf(Factorisation::ofPositiveDefinite(diagonal));
    EXPECT_EQ(ofDiagonal.negativePivotsOf(-2.5 * diagonal, 1, grid), cubeEigenvaluesBelow(5, 2.5));

    const Matrix x = randomMatrix(125, 2, 1);
    EXPECT_TRUE(
        isClose(valueOf(Factorisation::ofPositiveDefinite(grid, &ofDiagonal)).solve(grid * x), x, 1e-13));
    EXPECT_TRUE(isClose(ofDiagonal.solve(x), x, 0));
    RepeatedFactor repeated;
    for (const SparseMatrix& a : {diagonal, grid, SparseMatrix(3 * diagonal), cubeLaplacian(4)}) {
        ASSERT_TRUE(repeated.factor(a));
        EXPECT_TRUE(isClose(repeated.solve(a * x.topRows(a.rows())), x.topRows(a.rows()), 1e-13));
    }
}

TEST(Factorisation, NamesTheRowThatIsNotPositive) {
    RepeatedFactor repeated;
    for (const Index row : {0, 1234, 4095}) {
        SparseMatrix a = cubeLaplacian(16);
        a.coeffRef(row, row) = -1;
        EXPECT_FALSE(repeated.factor(a));
        EXPECT_EQ(repeated.failedRow(), row);
    }
}

TEST(Factorisation, AFrontHandsOnItsSchurComplementWhetherPackedOrNot) {
    for (const auto& [size, pivots] : {std::pair(23, 8), {310, 131}}) {
        const Matrix a = randomIndefinite(size);
        const int rest = size - pivots;
        Matrix schur = a;
        for (int pivot = 0; pivot < pivots; ++pivot) {
            schur -= (schur.col(pivot) * schur.row(pivot) / schur(pivot, pivot)).eval();
        }
        Front child(size, pivots);
        for (int column = 0; column < size; ++column) {
            std::copy(&a(column, column), &a(0, column) + size, child.column(column) + column);
        }
        ASSERT_EQ(child.eliminate(false), pivots);
        Front parent(rest, 0);
        parent.addUpdateOf(child, allIndices(rest));
        child.keepOnlyUpdate();
        parent.addUpdateOf(child, allIndices(rest));
        for (int column = 0; column < rest; ++column) {
            EXPECT_TRUE(isClose(Eigen::Map<const Vector>(parent.column(column) + column, rest - column),
                                2 * schur.col(pivots + column).tail(rest - column), 1e-13));
        }
    }
}

TEST(TallProducts, SkipOnlyStripsThatAreZero) {
    const Matrix tall = randomMatrix(5000, 7, 1);
    Matrix thin = Matrix::Zero(5000, 9);
    for (Index column = 0; column < 8; ++column) {
        thin.col(column).segment(511 * column, 1 + 100 * column).setConstant(1.5);
    }
    EXPECT_TRUE(isClose(innerProducts(tall, thin), tall.transpose().lazyProduct(thin), 1e-14));
}

TEST(Lattices, ACubeBracedInOnePlaneHasAMechanismForEachRowOfNodes) {
    // Above the base, each row of nodes along y can slide along itself.
    constexpr int side = 12;
    EXPECT_EQ(analyse(latticeBox({side, side, side}, bracedInOnePlane)).structure()->mechanismCount(),
              side * (side - 1));
    EXPECT_EQ(analyse(latticeBox({side, side, side}, fullyBraced)).structure()->mechanismCount(), 0);
}

TEST(Lattices, TheModesOfARoofAndACubeAgreeWithADenseSolver) {
    for (const Scene& scene : {doubleLayerRoof(9, 9), latticeBox({5, 5, 5}, fullyBraced)}) {
        const Structure structure = *analyse(scene).structure();
        const Vector wanted = denseFrequencies(structure.system->stiffness, structure.system->mass).head(20);
        EXPECT_TRUE(
            isClose(lowestModes(structure, {.count = 20}).values.cwiseSqrt() / (2 * pi), wanted, 1e-9));
    }
}

TEST(Lattices, ASlenderTowerIsToldFromOneThatIsNearlyAMechanism) {
    // As a cantilever of n levels it has EI = 1 and a trace of 26 on each level, so λ = 12.36 / (26 n⁴). That
    // is 3e-10, 1.4e-10, 6e-11 and 5e-13 here, and the last is a mechanism in both directions.
    for (const int levels : {200, 240, 300, 1000}) {
        const Structure structure = *analyse(latticeBox({2, 2, levels}, fullyBraced)).structure();
        EXPECT_EQ(structure.mechanismCount(), levels == 1000 ? 2 : 0) << levels;
        EXPECT_EQ(static_cast<bool>(mentions(structure.warnings, {"nearly a mechanism"})), levels >= 300)
            << levels;
    }
}

}  // namespace
}  // namespace sway::test
