#include <CLI/CLI.hpp>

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
            throw InputError(formatted("--probe {}: {}", probe, error.what()));
        }
    }
    return sortedUnique(nodes);
}

std::string summarise(const Setup& setup, const Response& response) {
    const Scene& scene = setup.scene;
    const ReducedModel& model = *setup.dynamics.model;
    const Index steps = response.times.size() - 1;
    return formatted(
        "basis        {}, {} for {}\ntime         {} of {}, to {}, by {}\npeak energy  {}\nerror        {}\n",
        nameOf(model.basis->type), counted(model.size(), "vector"), counted(model.system->size(), "unknown"),
        counted(steps, "step"), withUnit(scene, setup.dynamics.step, Quantity::Time, 4),
        withUnit(scene, response.times[steps], Quantity::Time, 4), nameOf(setup.dynamics.integrator),
        withUnit(scene, response.energies.maxCoeff(), Quantity::Energy, 4),
        response.errorEstimate
            ? "about " + formatError(*response.errorEstimate) + " in the energy norm (an estimate)"
            : "no estimate");
}

std::string tabulateProbes(const Scene& scene, const Response& response, const NodeList& probes) {
    if (probes.empty()) {
        return "Add --probe NODE to follow a node.\n";
    }
    const Index steps = response.times.size() - 1;
    std::vector<std::vector<std::string>> rows{{"node", "peak displacement", "at time", "at the end"}};
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        Index when = 0;
        const double peak = response.probes[probe].colwise().norm().maxCoeff(&when);
        rows.push_back({std::to_string(scene.truss().numberOf(probes[probe])),
                        withUnit(scene, peak, Quantity::Length, 6),
                        withUnit(scene, response.times[when], Quantity::Time, 4),
                        withUnit(scene, response.probes[probe].col(steps).norm(), Quantity::Length, 6)});
    }
    return formatTable(rows);
}

struct SimulateOptions {
    std::vector<std::string> probes;
    bool compareFull = false;
    std::optional<double> tolerance;
};

Json asJson(const Setup& setup, const Response& response, const NodeList& probes) {
    const ReducedModel& model = *setup.dynamics.model;
    const double limit = setup.dynamics.stability.limit();
    Json json{{"time", valuesAsJson(response.times)},
              {"probes", Json::object()},
              {"energy", valuesAsJson(response.energies)},
              {"basis", {{"type", nameOf(model.basis->type)}, {"size", model.size()}}},
              {"integrator", nameOf(setup.dynamics.integrator)},
              {"stability_limit", std::isinf(limit) ? Json() : Json(limit)},
              {"error_estimate", response.errorEstimate ? Json(*response.errorEstimate) : Json()}};
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        json["probes"][std::to_string(setup.scene.truss().numberOf(probes[probe]))] =
            columnsAsJson(response.probes[probe]);
    }
    if (model.basis->singularValues.size() > 0) {
        json["basis"]["singular_values"] = valuesAsJson(model.basis->singularValues);
    }
    return json;
}

void run(const SimulateOptions& options, Scene scene, Report& report) {
    const NodeList probes = parseProbes(scene.truss(), options.probes);
    scene.compare.full = scene.compare.full || options.compareFull;
    Analysis analysis;
    analysis.setScene(scene);
    std::optional<SizeChoice> choice;
    if (options.tolerance) {
        choice = report.timed("setup", [&] { return chooseSize(analysis, *options.tolerance); });
        scene.basis.size = static_cast<int>(choice->size);
        analysis.setScene(scene);
    }
    const Setup setup = report.timed("setup", [&] { return analysis.setup(); });
    const auto estimator = report.timed("estimate", [&] { return analysis.errorEstimator(); });
    const Response response =
        report.timed("integrate", [&] { return simulate(setup, probes, estimator.get()); });

    report.warnings = response.warnings;
    if (choice && !choice->reached) {
        report.warnings.push_back(describe(*choice, options.tolerance.value_or(0)));
    }
    if (report.asJson()) {
        report.json = asJson(setup, response, probes);
    }
    report.text = summarise(setup, response);
    const bool drawing = setup.structure->isDrawing();
    if (response.errors) {
        reportErrors(report, "error", "true error", *response.errors, drawing);
    }
    if (response.difference) {
        reportErrors(report, "difference", "your result", *response.difference, drawing);
    }
    report.text += tabulateProbes(setup.scene, response, probes);
}

}  // namespace

CommandBody defineSimulate(CLI::App& command) {
    const auto options = std::make_shared<SimulateOptions>();
    command.add_option("--probe", options->probes, "Nodes whose displacement to record")->type_name("NODE");
    command.add_flag("--compare-full", options->compareFull,
                     "Also run the full model, and give the true errors");
    command
        .add_option("--tolerance", options->tolerance,
                    "Choose the smallest basis size with this true energy-norm error, such as 0.01")
        ->check(CLI::Range(1e-12, 1.0));
    return [options](const Scene& scene, Report& report) { run(*options, scene, report); };
}

}  // namespace sway
