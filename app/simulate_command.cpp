#include <CLI/CLI.hpp>

#include <format>

#include "app/command.h"
#include "core/model/defaults.h"
#include "core/model/node_sets.h"
#include "core/model/text.h"
#include "core/study/response.h"

namespace sway {
namespace {

NodeList parseProbes(const Truss& truss, const std::vector<std::string>& probes) {
    NodeList nodes;
    for (const std::string& probe : probes) {
        try {
            const NodeList more = parseNodeRanges(truss, probe);
            nodes.insert(nodes.end(), more.begin(), more.end());
        } catch (const InputError& error) {
            throw InputError(std::format("--probe {}: {}", probe, error.what()));
        }
    }
    return sortedUnique(nodes);
}

std::string summarise(const Setup& setup, const Response& response, const NodeList& probes) {
    const Scene& scene = setup.scene;
    const ReducedModel& model = *setup.dynamics.model;
    const Index steps = response.times.size() - 1;
    std::string text = std::format(
        "basis        {}, {} for {}\ntime         {} of {}, to {}\npeak energy  {}\n",
        nameOf(model.basis->type), counted(model.size(), "vector"), counted(model.system->size(), "unknown"),
        counted(steps, "step"), withUnit(scene, setup.dynamics.step, Quantity::Time, 4),
        withUnit(scene, response.times[steps], Quantity::Time, 4),
        formatNumber(response.energies.maxCoeff()));
    if (probes.empty()) {
        return text + "Add --probe NODE to follow a node.\n";
    }
    std::vector<std::vector<std::string>> rows{{"node", "peak displacement", "at time", "at the end"}};
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        Index when = 0;
        const double peak = response.probes[probe].colwise().norm().maxCoeff(&when);
        rows.push_back({std::to_string(scene.truss().numberOf(probes[probe])),
                        withUnit(scene, peak, Quantity::Length, 6),
                        withUnit(scene, response.times[when], Quantity::Time, 4),
                        withUnit(scene, response.probes[probe].col(steps).norm(), Quantity::Length, 6)});
    }
    return text + formatTable(rows);
}

}  // namespace

CommandBody defineSimulate(CLI::App& command) {
    const auto probeNames = std::make_shared<std::vector<std::string>>();
    command.add_option("--probe", *probeNames, "Nodes whose displacement to record")->type_name("NODE");
    return [probeNames](const Scene& scene, Report& report) {
        const NodeList probes = parseProbes(scene.truss(), *probeNames);
        Analysis analysis;
        analysis.setScene(scene);
        const Setup setup = report.timed("setup", [&] { return analysis.setup(); });
        const Response response = report.timed("integrate", [&] { return simulate(setup, probes); });
        report.warnings = response.warnings;
        if (!report.asJson()) {
            report.text = summarise(setup, response, probes);
            return;
        }
        const ReducedModel& model = *setup.dynamics.model;
        report.json = {{"time", valuesAsJson(response.times)},
                       {"probes", Json::object()},
                       {"energy", valuesAsJson(response.energies)},
                       {"basis", {{"type", nameOf(model.basis->type)}, {"size", model.size()}}}};
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            report.json["probes"][std::to_string(scene.truss().numberOf(probes[probe]))] =
                columnsAsJson(response.probes[probe]);
        }
    };
}

}  // namespace sway
