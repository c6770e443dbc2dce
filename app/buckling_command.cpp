#include <CLI/CLI.hpp>

#include <utility>

#include "app/command.h"
#include "core/analysis/buckling.h"
#include "core/analysis/structure_analysis.h"
#include "core/base/text.h"

namespace sway {

namespace {

void listFactors(Scene scene, int count, Report& report) {
    const std::optional<Geometry> given = std::exchange(scene.geometry, Geometry::Linear);
    StructureAnalysis analysis;
    analysis.setScene(scene);
    const Buckling buckling = report.timed("setup", [&] {
        const Warnings ofTraits = explainIgnoredTraits(scene);  // The search does let cables go slack.
        report.warnings = filtered(analysis.structure()->warnings, [&](const std::string& warning) {
            return std::ranges::count(ofTraits, warning) == 0;
        });
        scene.loads = analysis.sizedLoads(&report.warnings);
        scene.geometry = given;
        return findBuckling({scene, analysis.structure(), count});
    });
    append(report.warnings, buckling.warnings);
    if (buckling.limit) {
        report.warnings.push_back(
            formatted("These factors leave out the deflection. With it, {}.", buckling.describeSafety()));
    }
    report.json = {{"factors", valuesAsJson(buckling.factors)},
                   {"weakest_bar", nullptr},
                   {"limit_factor", buckling.limit ? Json(buckling.limit->factor) : Json()}};
    std::vector<std::vector<std::string>> rows{{"mode", "factor on the loads"}};
    for (const double factor : buckling.factors) {
        rows.push_back({std::to_string(rows.size()), formatNumber(factor, 6)});
    }
    report.text = rows.size() > 1 ? formatTable(rows)
                                  : "No multiple of these loads buckles the structure as a whole.\n";
    if (const auto& weakest = buckling.weakestBar) {
        const std::int64_t number = scene.truss().barNumbers()[weakest->bar];
        report.json["weakest_bar"] = {{"bar", number}, {"factor", weakest->factor}};
        report.text +=
            formatted("Of the pin-jointed bars, bar {} reaches its Euler load first, at a factor of {}.\n",
                      number, formatNumber(weakest->factor, 6));
    } else if (const Assembly& assembly = *buckling.assembly;
               assembly.eulerLoads.empty() && !assembly.elements.hasCables()) {
        report.text += "The bars have no section, so the buckling of a single bar is not checked.\n";
    }
}

}  // namespace

CommandBody defineBuckling(CLI::App& command) {
    const auto count = std::make_shared<int>(5);
    command.add_option("-n,--count", *count, "How many factors")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    return [count](const Scene& scene, Report& report) { listFactors(scene, *count, report); };
}

}  // namespace sway
