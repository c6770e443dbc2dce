#include <format>

#include "app/command.h"
#include "core/model/defaults.h"
#include "core/model/node_sets.h"
#include "core/model/text.h"
#include "core/study/analysis.h"

namespace sway {
namespace {

void describe(const Scene& scene, Report& report) {
    Analysis analysis;
    analysis.setScene(scene);
    const Structure& structure = *report.timed("setup", [&] { return analysis.structure(); });
    const Truss& truss = scene.truss();
    const Assembly& assembly = *structure.system->assembly;
    const int pieces = countPieces(truss);
    const auto unused = truss.nodeCount() - std::ssize(truss.usedNodes());
    std::vector<std::int64_t> moving;
    moving.reserve(structure.mechanismNodes.size());
    for (const int node : structure.mechanismNodes) {
        moving.push_back(truss.numberOf(node));
    }
    report.json = {{"nodes", truss.nodeCount()},
                   {"bars", truss.barCount()},
                   {"dimension", truss.dimension()},
                   {"mass", assembly.totalMass},
                   {"mechanisms", structure.mechanismCount()},
                   {"mechanism_nodes", moving},
                   {"pieces", pieces},
                   {"unused_nodes", unused}};

    const auto line = [&](std::string_view label, const auto& value) {
        report.text += std::format("{:<14}{}\n", label, value);
    };
    line("nodes", truss.nodeCount());
    line("bars", truss.barCount());
    line("dimension", truss.dimension());
    line("unknowns", structure.system->size());
    line("height", withUnit(scene, truss.height(), Quantity::Length, 4));
    line("mass", withUnit(scene, assembly.totalMass, Quantity::Mass, 4) +
                     (unitsAreAssumed(scene) ? " (units assumed)" : ""));
    line("stiffness", assembly.usesStoredStiffness ? "stored with the model" : "from the geometry");
    line("pieces", pieces);
    line("unused nodes", unused);
    line("mechanisms", structure.mechanismCount());
    if (!moving.empty()) {
        line("moving nodes", formatNodeRanges(truss, structure.mechanismNodes));
    }

    report.warnings = structure.warnings;
    if (structure.isDrawing()) {
        report.warnings.push_back(explainQualitative(structure));
    } else if (!moving.empty()) {
        report.warnings.push_back(std::format("The truss has {}.", structure.describeMechanisms()));
    }
}

}  // namespace

CommandBody defineInfo(CLI::App& /*command*/) {
    return describe;
}

}  // namespace sway
