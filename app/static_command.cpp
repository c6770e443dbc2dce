#include <algorithm>
#include <numeric>

#include "app/command.h"
#include "core/model/defaults.h"
#include "core/model/text.h"
#include "core/study/comparison.h"
#include "core/study/statics.h"

namespace sway {
namespace {

/// A table of the columns of `values` that are not zero; of the largest only, if there are many.
std::string tabulate(const std::string& title, const std::string& unit, std::vector<std::string> heading,
                     const ConstMatrixRef& values, const std::function<std::string(int)>& label,
                     bool keepZeros) {
    constexpr std::size_t mostRows = 20;
    constexpr std::size_t rowsOfMany = 5;
    const double noise = 1e-12 * values.cwiseAbs().maxCoeff();
    std::vector<int> shown(values.cols());
    std::iota(shown.begin(), shown.end(), 0);
    std::erase_if(shown, [&](int i) { return !keepZeros && values.col(i).norm() <= noise; });
    std::string text = unit.empty() ? title : formatted("{} ({})", title, unit);
    if (shown.size() > mostRows) {
        text += formatted(", the {} largest of {}; --json gives all", rowsOfMany, shown.size());
        std::ranges::stable_sort(shown, std::greater(), [&](int i) { return values.col(i).norm(); });
        shown.resize(rowsOfMany);
    }
    heading.resize(1 + values.rows());
    std::vector<std::vector<std::string>> rows{heading};
    for (const int i : shown) {
        rows.push_back({label(i)});
        for (const double value : values.col(i)) {
            rows.back().push_back(formatNumber(std::abs(value) > noise ? value : 0, 6));
        }
    }
    return text + "\n" + formatTable(rows);
}

void solve(const Scene& scene, Report& report) {
    Analysis analysis;
    analysis.setScene(scene);
    const Equilibrium result = report.timed("setup", [&] { return solveStatic(analysis); });
    const Truss& truss = scene.truss();
    const auto byNode = [&](const Vector& nodal) -> Matrix {
        return nodal.reshaped(truss.dimension(), truss.nodeCount());
    };
    const auto nodeLabel = [&](int node) { return std::to_string(truss.numberOf(node)); };
    const auto barLabel = [&](int bar) {
        return formatted("{} ({}-{})", truss.barNumbers()[bar], nodeLabel(truss.bars()[bar][0]),
                         nodeLabel(truss.bars()[bar][1]));
    };
    const std::vector<std::string> axes{"node", "x", "y", "z"};

    report.warnings = result.warnings;
    report.json = {{"displacements", columnsAsJson(byNode(result.displacements))},
                   {"reactions", nullptr},
                   {"axial_forces", nullptr},
                   {"unknowns", analysis.structure()->system->size()}};
    report.text = tabulate("Displacements", unitLabel(scene, Quantity::Length), axes,
                           byNode(result.displacements), nodeLabel, true);
    if (result.forces) {
        const std::string unit = unitLabel(scene, Quantity::Force);
        report.json["reactions"] = columnsAsJson(byNode(result.forces->reactions));
        report.json["axial_forces"] = valuesAsJson(result.forces->axial);
        report.text += tabulate("Reactions", unit, axes, byNode(result.forces->reactions), nodeLabel, false);
        report.text += tabulate("Axial forces", unit, {"bar (nodes)", "tension +"},
                                result.forces->axial.transpose(), barLabel, true);
    }
    if (const Shared<OwnResult>& own = scene.compare.result; own && own->isStatic()) {
        const Yardstick ours(*analysis.structure()->system->assembly, result.displacements);
        reportErrors(report, "difference", "your result",
                     ours.measure(ownResultAt(*own, 0, 1).value_or(result.displacements)), !result.forces);
    } else if (own) {
        report.warnings.emplace_back(
            "Your result is a history, so it is compared by the simulate command, not here.");
    }
}

}  // namespace

CommandBody defineStatic(CLI::App& /*command*/) {
    return solve;
}

}  // namespace sway
