#include "core/linalg/factorisation.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "core/linalg/panel.h"
#include "core/linalg/tall.h"

namespace sway {
namespace {

constexpr int trunk = 2;

/// The group of each column. Of several sizes for the branches, it takes the one that is solved soonest.
std::vector<int> splitEliminationTree(const CholmodFactor& l, const std::vector<int>& counts) {
    const auto size = std::ssize(counts);
    std::vector<int> parents(size);
    std::vector<double> below(counts.begin(), counts.end());
    for (Index column = 0; column < size; ++column) {
        parents[column] = l.rows(column).empty() ? -1 : l.rows(column).front();
        if (parents[column] >= 0) {
            below[parents[column]] += below[column];
        }
    }
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    std::vector<int> best(size, trunk);
    double soonest = total;
    for (int parts = 2; parts <= 64 && total > 1e5; parts *= 2) {
        std::vector<int> groups(size);
        std::array<double, 3> work{};
        for (Index column = size - 1; column >= 0; --column) {
            if (below[column] > total / parts) {
                groups[column] = trunk;
                work[trunk] += counts[column];
            } else if (parents[column] < 0 || groups[parents[column]] == trunk) {
                groups[column] = work[1] < work[0] ? 1 : 0;
                work.at(groups[column]) += below[column];
            } else {
                groups[column] = groups[parents[column]];
            }
        }
        if (const double time = work[trunk] + std::max(work[0], work[1]); time < soonest) {
            soonest = time;
            best = std::move(groups);
        }
    }
    return best;
}

}  // namespace

std::optional<Factorisation> Factorisation::ofPositiveDefinite(const SparseMatrix& a) {
    std::optional<Factorisation> result = factor(a, true);
    return result && result->negativePivots() == 0 ? std::move(result) : std::nullopt;
}

std::optional<Factorisation> Factorisation::ofIndefinite(const SparseMatrix& a) {
    return factor(a, false);
}

std::optional<Factorisation> Factorisation::factor(const SparseMatrix& a, bool definite) {
    Factorisation result;
    if (a.size() > 0) {
        const CholmodFactor l(a, definite);
        if (!l.isWhole()) {
            return std::nullopt;
        }
        result.store(l);
    }
    return result;
}

std::optional<Index> Factorisation::negativePivotsOf(const SparseMatrix& similar) const {
    if (similar.rows() != pivots_.size()) {
        throw std::invalid_argument("the matrix does not fit the analysis");
    }
    const CholmodFactor l(similar, false, &ordering_);
    return l.isWhole() ? std::optional((l.pivots().array() < 0).count()) : std::nullopt;
}

void Factorisation::store(const CholmodFactor& l) {
    ordering_ = l.ordering();
    const std::vector<int> groups = splitEliminationTree(l, ordering_.counts);
    std::vector<int> columns;  // CHOLMOD's, group by group
    std::vector<int> renumbered(groups.size());
    for (int group = 0; group <= trunk; ++group) {
        for (int column = 0; column < std::ssize(groups); ++column) {
            if (groups[column] == group) {
                renumbered[column] = static_cast<int>(columns.size());
                columns.push_back(column);
            }
        }
        groupStarts_.at(group + 1) = std::ssize(columns);
    }

    const std::size_t entries =
        std::accumulate(ordering_.counts.begin(), ordering_.counts.end(), std::size_t{0});
    rows_.reserve(entries);
    values_.reserve(entries);
    preferLargePages(rows_.data(), sizeof(int) * entries);
    preferLargePages(values_.data(), sizeof(double) * entries);
    pivots_ = l.pivots()(columns);
    places_.resize(columns.size());
    for (const int column : columns) {
        places_[ordering_.order[column]] = renumbered[column];
        const std::span rows = l.rows(column);
        const std::span values = l.values(column);
        const int toCopy = groups[column] == 1 ? static_cast<int>(trunkSize()) : 0;
        for (std::size_t entry = 0; entry < rows.size(); ++entry) {
            if (values[entry] != 0) {  // supernodes are padded with zeros
                const int row = renumbered[rows[entry]];
                rows_.push_back(row < groupStarts_[trunk] ? row : row + toCopy);
                values_.push_back(values[entry]);
            }
        }
        columnStarts_.push_back(static_cast<int>(rows_.size()));
    }
}

template <class Rows>
void Factorisation::solveInPlace(Rows& x) const {
    using Row = Eigen::Matrix<double, 1, Rows::ColsAtCompileTime>;
    const std::span rows(rows_);
    const std::span values(values_);
    const auto forward = [=, this, &x](int group) {
        Eigen::Map<Rows> y(x.data(), x.rows(), x.cols());
        for (Index column = groupStarts_.at(group); column < groupStarts_.at(group + 1); ++column) {
            const Row solved = y.row(column);
            for (int entry = columnStarts_[column], end = columnStarts_[column + 1]; entry < end; ++entry) {
                y.row(rows[entry]) -= values[entry] * solved;
            }
        }
    };
    const auto backward = [=, this, &x](int group) {
        const Eigen::Map<const Rows> y(x.data(), x.rows(), x.cols());
        for (Index column = groupStarts_.at(group + 1) - 1; column >= groupStarts_.at(group); --column) {
            Row sum = y.row(column) / pivots_[column];
            for (int entry = columnStarts_[column + 1] - 1, first = columnStarts_[column]; entry >= first;
                 --entry) {
                sum -= values[entry] * y.row(rows[entry]);
            }
            x.row(column) = sum;
        }
    };
    const auto operations = static_cast<double>(columnStarts_[groupStarts_[trunk]] * x.cols());
    auto trunkRows = x.middleRows(groupStarts_[trunk], trunkSize());
    auto copy = x.bottomRows(trunkSize());
    copy.setZero();
    onBothCores(operations, forward);
    trunkRows += copy;
    forward(trunk);
    backward(trunk);
    copy = trunkRows;
    onBothCores(operations, backward);
}

Matrix Factorisation::solve(const ConstMatrixRef& b) const {
    if (b.rows() != pivots_.size()) {
        throw std::invalid_argument("the right-hand side does not fit the matrix");
    }
    const std::span places(places_);
    if (b.cols() == 1) {
        Vector x(b.rows() + trunkSize());
        x(places) = b.col(0);
        solveInPlace(x);
        return x(places);
    }
    Matrix x = tallMatrix(b.rows(), b.cols());
    Panel panel(b.rows() + trunkSize(), panelWidth);
    for (Index first = 0; first < b.cols(); first += panelWidth) {
        fillPanel(panel, b, first, [&](Index row) { return places[row]; });
        solveInPlace(panel);
        fillColumns(x, first, static_cast<double>(panel.size()),
                    [&](Index row) { return panel.row(places[row]); });
    }
    return x;
}

}  // namespace sway
