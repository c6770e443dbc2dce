#include <CLI/CLI.hpp>

#include <algorithm>

#include "app/command.h"
#include "core/analysis/diagnosis.h"
#include "core/analysis/response.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/joint_edits.h"
#include "core/model/node_sets.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

struct Probes {
    NodeList nodes;
    std::vector<int> bodies;
};

Probes parseProbes(const Scene& scene, const std::vector<std::string>& probes) {
    const Truss& truss = scene.truss();
    const std::vector<std::string> names = namesOf(scene.bodies);
    NodeList nodes;
    std::vector<int> bodies;
    for (const std::string& probe : probes) {
        if (const auto name = std::ranges::find(names, probe); name != names.end()) {
            bodies.push_back(static_cast<int>(name - names.begin()));
            continue;
        }
        if (!names.empty() && !faultOfName(probe, {})) {
            throw InputError(
                formatted("--probe {}: there is no such body.{}", probe, suggestion(probe, names)));
        }
        try {
            const NodeList more = parseNodeRanges(truss, probe);
            nodes.insert(nodes.end(), more.begin(), more.end());
        } catch (const InputError& error) {
            throw InputError(formatted("--probe {}: {}", probe, error.what()));
        }
    }
    return {sortedUnique(nodes), sortedUnique(bodies)};
}

/// Each probe's name, and its displacements.
std::vector<std::pair<std::string, const Matrix*>> named(const Scene& scene, const Response& response,
                                                         const Probes& probes) {
    std::vector<std::pair<std::string, const Matrix*>> all;
    all.reserve(probes.nodes.size() + probes.bodies.size());
    for (std::size_t probe = 0; probe < probes.nodes.size(); ++probe) {
        all.emplace_back(std::to_string(scene.truss().numberOf(probes.nodes[probe])),
                         &response.probes[probe]);
    }
    for (std::size_t probe = 0; probe < probes.bodies.size(); ++probe) {
        all.emplace_back(scene.bodies[probes.bodies[probe]].name, &response.bodies[probe]);
    }
    return all;
}

Index grownIn(const Response& response) {
    return response.nonlinear ? std::ssize(response.nonlinear->grown) : 0;
}

/// Adds the members that broke, and where the energy went.
void reportNonlinearRun(const Scene& scene, const NonlinearState& end, const EnergyBalance& balance,
                        Report& report) {
    std::vector<std::string> breaks;
    for (const auto& [member, time] : end.breaks ? end.breaks->entries : std::vector<Breaks::Entry>{}) {
        const std::int64_t number = scene.truss().barNumbers()[member];
        report.json["breaks"].push_back({{"bar", number}, {"time", time}});
        breaks.push_back(formatted("member {} at {}", number, withUnit(scene, time, Quantity::Time, 4)));
    }
    report.json["energy_balance"] = {{"work", balance.work},       {"kinetic", balance.kinetic},
                                     {"elastic", balance.elastic}, {"damping", balance.dissipated},
                                     {"breaking", balance.broken}, {"integrator", balance.integrator}};
    const auto shown = [&](double energy) { return withUnit(scene, energy, Quantity::Energy, 3); };
    report.text += formatted("energy       of {}, damping took {}, breaking {} and the integrator {}\n",
                             shown(balance.work), shown(balance.dissipated), shown(balance.broken),
                             shown(balance.integrator));
    report.text += breaks.empty() ? "" : formatted("broke        {}\n", joinedBriefly(breaks));
    if (!breaks.empty() && !scene.time.duration) {
        report.text +=
            "             The run lasts as long as the whole structure needs; a fall may need a longer "
            "time.duration.\n";
    }
}

std::string summarise(const Setup& setup, const Response& response) {
    const Scene& scene = setup.scene;
    const CoupledModel& model = *setup.dynamics.model;
    const Index steps = response.times.size() - 1;
    return formatted(
        "basis        {}, {} for {}\ntime         {} of {}, to {}, by {}\npeak energy  {}\nerror        {}\n",
        nameOf(model.basis->type), counted(model.size() + grownIn(response), "vector"),
        counted(model.system->size(), "unknown"), counted(steps, "step"),
        withUnit(scene, setup.dynamics.step, Quantity::Time, 4),
        withUnit(scene, response.times[steps], Quantity::Time, 4), setup.dynamics.nameOfMethod(),
        withUnit(scene, response.energies.maxCoeff(), Quantity::Energy, 4),
        response.errorEstimate
            ? "about " + formatError(*response.errorEstimate) + " in the energy norm (an estimate)"
            : "no estimate");
}

std::string tabulateProbes(const Scene& scene, const Response& response, const Probes& probes) {
    if (probes.nodes.empty() && probes.bodies.empty()) {
        return "Add --probe to follow a node or a body.\n";
    }
    const Index steps = response.times.size() - 1;
    std::vector<std::vector<std::string>> rows{
        {probes.bodies.empty() ? "node" : "probe", "peak displacement", "at time", "at the end"}};
    for (const auto& [name, values] : named(scene, response, probes)) {
        Index when = 0;
        const double peak = values->colwise().norm().maxCoeff(&when);
        rows.push_back({name, withUnit(scene, peak, Quantity::Length, 6),
                        withUnit(scene, response.times[when], Quantity::Time, 4),
                        withUnit(scene, values->col(steps).norm(), Quantity::Length, 6)});
    }
    return formatTable(rows);
}

struct SimulateOptions {
    std::vector<std::string> probes;
    bool compareFull = false;
    std::optional<double> tolerance;
};

Json responseAsJson(const Setup& setup, const Response& response, const Probes& probes) {
    const CoupledModel& model = *setup.dynamics.model;
    const double limit = setup.dynamics.stability.limit();
    Json json{{"time", valuesAsJson(response.times)},
              {"probes", Json::object()},
              {"energy", valuesAsJson(response.energies)},
              {"basis",
               {{"type", nameOf(model.basis->type)},
                {"size", model.ownSize()},
                {"added", model.size() - model.ownSize() + grownIn(response)}}},
              {"constraint_error", response.constraintError},
              {"method", nameOf(setup.constraintReport.method)},
              {"integrator", setup.dynamics.nameOfMethod()},
              {"breaks", Json::array()},
              {"stability_limit", std::isinf(limit) ? Json() : Json(limit)},
              {"error_estimate", response.errorEstimate ? Json(*response.errorEstimate) : Json()},
              {"basis_error_estimate", response.estimate.basis ? Json(*response.estimate.basis) : Json()},
              {"step_error_estimate", response.estimate.step ? Json(*response.estimate.step) : Json()}};
    for (const auto& [name, values] : named(setup.scene, response, probes)) {
        json["probes"][name] = columnsAsJson(*values);
    }
    for (std::size_t probe = 0; probe < probes.bodies.size(); ++probe) {
        json["rotations"][setup.scene.bodies[probes.bodies[probe]].name] =
            columnsAsJson(response.rotations[probe]);
    }
    for (std::size_t probe = 0; probe < response.nodeRotations.size(); ++probe) {
        json["rotations"][std::to_string(setup.scene.truss().numberOf(probes.nodes[probe]))] =
            columnsAsJson(response.nodeRotations[probe]);
    }
    if (model.basis->singularValues.size() > 0) {
        json["basis"]["singular_values"] = valuesAsJson(model.basis->singularValues);
    }
    return json;
}

void runSimulation(const SimulateOptions& options, Scene scene, Report& report) {
    const Probes probes = parseProbes(scene, options.probes);
    scene.compare.full = scene.compare.full || options.compareFull;
    scene.compare.linear = false;  // That ghost is only for pictures.
    Analysis analysis;
    analysis.setScene(scene);
    std::optional<SizeChoice> choice;
    if (options.tolerance) {
        choice = report.timed("setup", [&] { return chooseSize(analysis, *options.tolerance); });
        scene.basis.size = static_cast<int>(choice->size);
        analysis.setScene(scene);
    }
    const Setup setup = report.timed("setup", [&] { return analysis.setup(); });
    if (report.asJson()) {
        constexpr double bytesPerNumber = 130;  // as a tree, its copy, and text
        requireFeasible(setup.stepCount());
        requireMemory(bytesPerNumber * numbersInRun(setup, probes.nodes.size() + probes.bodies.size()),
                      "this run as JSON", "Take fewer probes or steps, or export a CSV file.");
    }
    const auto estimator = report.timed("estimate", [&] { return analysis.errorEstimator(); });
    const Response response =
        report.timed("integrate", [&] { return simulate(setup, probes.nodes, estimator, probes.bodies); });

    report.warnings = response.warnings;
    append(report.warnings, explainOverlaps(analysis));
    if (choice && !choice->reached) {
        report.warnings.push_back(describe(*choice, options.tolerance.value_or(0)));
    }
    if (report.asJson()) {
        report.json = responseAsJson(setup, response, probes);
    }
    report.text = summarise(setup, response);
    if (response.nonlinear && response.balance) {
        reportNonlinearRun(scene, *response.nonlinear, *response.balance, report);
    }
    for (const Load& load : loadsOf(setup.scene)) {
        if (const auto* ground = std::get_if<GroundLoad>(&load.kind);
            ground != nullptr && load.enabled && load.signal != Signal{}) {
            report.text +=
                formatted("ground       a peak of {}\n",
                          describeAcceleration(scene, norm(ground->acceleration) * peakOf(load.signal)));
        }
    }
    if (setup.dynamics.model->isCoupled()) {
        report.text +=
            formatted("constraints  {}, violated by at most {}\n", nameOf(setup.constraintReport.method),
                      formatNumber(response.constraintError, 2));
    }
    const bool underbraced = setup.structure->isUnderbraced();
    if (response.errors) {
        reportErrors(report, "error", "true error", *response.errors, underbraced);
    }
    if (response.vibrationErrors) {
        reportErrors(report, "vibration_error", "of vibration", *response.vibrationErrors, underbraced);
    }
    if (response.difference) {
        reportErrors(report, "difference", "your result", *response.difference, underbraced);
    }
    report.text += tabulateProbes(setup.scene, response, probes);
}

}  // namespace

CommandBody defineSimulate(CLI::App& command) {
    const auto options = std::make_shared<SimulateOptions>();
    command.add_option("--probe", options->probes, "Nodes or bodies whose displacement to record")
        ->type_name("NODE|BODY");
    command.add_flag("--compare-full", options->compareFull,
                     "Also run the full model, and give the true errors");
    command
        .add_option("--tolerance", options->tolerance,
                    "Choose the smallest basis size with this true energy-norm error, such as 0.01")
        ->check(within(1e-12, 1.0));
    return [options](const Scene& scene, Report& report) { runSimulation(*options, scene, report); };
}

}  // namespace sway
