#include "core/linalg/ordering.h"

#include <cholmod.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/linalg/compressed_graph.h"

namespace sway {
namespace {

/// Owns CHOLMOD's settings and workspace, which serve one thread.
class Cholmod {
public:
    using Analysis = std::shared_ptr<const cholmod_factor>;

    Cholmod() {
        cholmod_start(&common_);
        common_.print = 0;
        common_.nthreads_max = 1;
        common_.nmethods = 1;
        common_.supernodal = CHOLMOD_SUPERNODAL;
    }
    ~Cholmod() { cholmod_finish(&common_); }
    Cholmod(const Cholmod&) = delete;
    Cholmod& operator=(const Cholmod&) = delete;

    /// Finds the supernodes in the given order, or with none in that of minimum degree. `weight` is the mean
    /// number of unknowns of a vertex.
    Analysis analyse(const IndexLists& graph, double weight, std::vector<int> order = {}) {
        common_.method[0].ordering = order.empty() ? CHOLMOD_AMD : CHOLMOD_GIVEN;
        // Supernodes of up to 12 and 48 columns, and larger ones, merge if these shares of them are zeros.
        std::ranges::copy(std::array{0L, std::lround(12 / weight), std::lround(48 / weight)}, common_.nrelax);
        std::ranges::copy(std::array{0.2, 0.1, 0.03}, common_.zrelax);
        cholmod_sparse view = viewOf(graph);
        cholmod_factor* factor =
            cholmod_analyze_p(&view, order.empty() ? nullptr : order.data(), nullptr, 0, &common_);
        Analysis owned(factor, [this](cholmod_factor* done) { cholmod_free_factor(&done, &common_); });
        checkStatus();
        return owned;
    }

    /// The multiplications and additions that the last analysis predicts, for one unknown at each vertex.
    [[nodiscard]] double operations() const { return common_.fl; }

    /// Gives each vertex its side of a small separator, 0 or 1, or 2 if it is in the separator. This is
    /// METIS.
    std::vector<int> bisect(const IndexLists& graph) {
        std::vector<int> sides(graph.size());
        cholmod_sparse view = viewOf(graph);
        cholmod_bisect(&view, nullptr, 0, 0, sides.data(), &common_);
        checkStatus();
        return sides;
    }

    /// Orders by minimum degree, but with each vertex after all those of a lower stage.
    std::vector<int> orderInStages(const IndexLists& graph, std::vector<int> stages) {
        std::vector<int> order(graph.size());
        cholmod_sparse view = viewOf(graph);
        cholmod_camd(&view, nullptr, 0, stages.data(), order.data(), &common_);
        checkStatus();
        return order;
    }

private:
    static cholmod_sparse viewOf(const IndexLists& graph) {
        static const int none = 0;  // CHOLMOD refuses a null pointer even to an empty array.
        const auto size = static_cast<std::size_t>(graph.size());
        return {.nrow = size,
                .ncol = size,
                .nzmax = graph.entries.size(),
                .p = const_cast<int*>(graph.starts.data()),
                .i = const_cast<int*>(graph.entries.empty() ? &none : graph.entries.data()),
                .stype = 1,
                .itype = CHOLMOD_INT,
                .xtype = CHOLMOD_PATTERN,
                .sorted = 1,
                .packed = 1};
    }

    void checkStatus() const {
        if (common_.status == CHOLMOD_OUT_OF_MEMORY || common_.status == CHOLMOD_TOO_LARGE) {
            throw SolveError("the model is too large to factorise in this machine's memory.");
        }
        if (common_.status < CHOLMOD_OK) {
            throw std::runtime_error(formatted("CHOLMOD failed with status {}.", common_.status));
        }
    }

    cholmod_common common_{};
};

constexpr int deepestCut = 24;

/// Cuts a graph in two, and each half again, side by side. A separator's stage comes after those of its
/// halves. `names` gives the number of each vertex in the whole graph. A piece of up to `smallest` vertices
/// stays whole, at stage 0.
///
/// METIS's own recursion runs on one core, and takes over SIGTERM for the whole process meanwhile.
void dissect(const IndexLists& graph, const std::vector<int>& names, int smallest, int stage,
             std::vector<int>& stages) {
    if (graph.size() <= smallest || stage == 0 || graph.entries.empty()) {
        return;
    }
    const std::vector<int> sides = Cholmod().bisect(graph);
    std::array<std::vector<int>, 3> members;
    std::vector<int> places(graph.size());
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        places[vertex] = static_cast<int>(members.at(sides[vertex]).size());
        members.at(sides[vertex]).push_back(vertex);
    }
    std::ranges::for_each(members[2], [&](int vertex) { stages[names[vertex]] = stage; });
    const auto dissectSide = [&](int side) {
        IndexLists half;
        std::vector<int> halfNames;
        for (const int vertex : members.at(side)) {
            for (const int other : graph[vertex]) {
                if (sides[other] == side) {
                    half.entries.push_back(places[other]);
                }
            }
            half.endList();
            halfNames.push_back(names[vertex]);
        }
        dissect(half, halfNames, smallest, stage - 1, stages);
    };
    parallelInvoke(
        500.0 * static_cast<double>(graph.entries.size()), [&] { dissectSide(0); }, [&] { dissectSide(1); });
}

/// Turns CHOLMOD's analysis of the vertices into that of their unknowns.
Ordering expandedOrdering(const cholmod_factor& l, const IndexLists& unknowns) {
    const auto at = [](const void* array, std::size_t index) {
        return static_cast<const int*>(array)[index];
    };
    IndexLists columns;
    for (std::size_t place = 0; place < l.n; ++place) {
        std::ranges::copy(unknowns[at(l.Perm, place)], std::back_inserter(columns.entries));
        columns.endList();
    }
    Ordering ordering{.order = std::move(columns.entries)};
    for (std::size_t supernode = 1; supernode <= l.nsuper; ++supernode) {
        Index end = ordering.rowStarts.back();
        for (int entry = at(l.pi, supernode - 1); entry < at(l.pi, supernode); ++entry) {
            end += columns.starts[at(l.s, entry) + 1] - columns.starts[at(l.s, entry)];
        }
        ordering.rowStarts.push_back(end);
        ordering.columnStarts.push_back(columns.starts[at(l.super, supernode)]);
    }
    ordering.rows.reserve(ordering.rowStarts.back());
    for (int entry = 0; entry < at(l.pi, l.nsuper); ++entry) {
        for (int row = columns.starts[at(l.s, entry)]; row < columns.starts[at(l.s, entry) + 1]; ++row) {
            ordering.rows.push_back(row);
        }
    }
    return ordering;
}

}  // namespace

Ordering chooseOrdering(const SparseMatrix& a) {
    assertThat(a.rows() == a.cols() && a.isCompressed(), "a matrix to factorise is square and compressed");
    if (a.rows() == 0) {
        return {};
    }
    const auto [unknowns, graph] = CompressedGraph(a);
    const double weight = static_cast<double>(a.rows()) / graph.size();
    Cholmod cholmod;
    Cholmod::Analysis best = cholmod.analyse(graph, weight);

    // Dissection takes about as long for each edge as this many operations of the factorisation.
    constexpr double operationsPerEdge = 15'000;
    // Minimum degree does as well within a piece of some 360 unknowns. CAMD wants more vertices than stages.
    const int smallest = std::max(static_cast<int>(360 / weight), deepestCut);
    if (const double least = cholmod.operations();
        least * std::pow(weight, 3) > operationsPerEdge * static_cast<double>(graph.entries.size()) &&
        graph.size() > smallest) {
        std::vector<int> names(graph.size());
        std::iota(names.begin(), names.end(), 0);
        std::vector<int> stages(graph.size());
        dissect(graph, names, smallest, deepestCut, stages);
        Cholmod::Analysis dissected = cholmod.analyse(graph, weight, cholmod.orderInStages(graph, stages));
        if (cholmod.operations() < least) {
            best = std::move(dissected);
        }
    }
    return expandedOrdering(*best, unknowns);
}

}  // namespace sway
