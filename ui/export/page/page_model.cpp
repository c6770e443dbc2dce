#include "ui/export/page/page_model.h"

#include "core/analysis/running_estimate.h"
#include "core/assembly/load_patterns.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// A phone finds the modes of this many coordinates in about a second.
constexpr Index mostLiveCoordinates = 200;

/// The loads need no more digits, and the page is the smaller for it.
Json briefly(const Vector& values) {
    return transformed(values, [](double value) {
        return std::stod(formatted("{:.6e}", std::abs(value) < 1e-300 ? 0 : value));
    });
}

Json rowsOf(const Matrix& symmetric) {
    Json rows = Json::array();
    for (const auto& column : symmetric.colwise()) {
        rows.push_back(std::vector(column.begin(), column.end()));
    }
    return rows;
}

/// The fluctuations that the air brings in two minutes, or in the scene's duration if that is longer.
Json turbulenceData(const Setup& setup, const WindLoad& wind, PageArrays& arrays) {
    const CoupledModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const double metres = assembly.units.length.inSi;
    const double spacing = Turbulence::sampleSpacing(assembly.truss().height() * metres) / metres;
    const double wanted = 8 + wind.speed * std::max(120.0, setup.duration) / spacing;
    WindLoad slow = wind;
    slow.speed = spacing;  // It then brings one sample in each second.
    const Excitation air(assembly, {{.kind = slow}}, model.excitation);
    Matrix channels(static_cast<Index>(std::clamp(wanted, 4096.0, 16384.0)), Turbulence::channelCount);
    for (Index sample = 0; sample < channels.rows(); ++sample) {
        channels.row(sample) = air.amplitudes(static_cast<double>(sample - 1)).tail(channels.cols());
    }
    return {
        {"channels", arrays.addSeries(channels, 2000)}, {"spacing", spacing}, {"intensity", wind.turbulence}};
}

/// The relative error of the static response to a force on the unknowns, in the strain-energy norm.
double staticErrorOf(const CoupledModel& model, const Vector& force) {
    if (!model.canSolveInFull() || model.isComplete()) {
        return 0;
    }
    const Vector reduced = innerProducts(model.vectors(), force);
    const double whole = force.dot(model.solveInFull(force));
    return whole > 0 ? std::sqrt(std::max(0.0, 1 - reduced.dot(model.solveStatic(reduced)) / whole)) : 0;
}

Json windData(const Setup& setup, const CoupledModel& model, Load load, const Progress& progress,
              PageArrays& arrays) {
    constexpr int directions = 12;
    const System& system = *model.system;
    auto* physical = std::get_if<WindLoad>(&load.kind);
    const Json turbulence =
        load.turbulentWind() != nullptr ? turbulenceData(setup, *physical, arrays) : Json();
    double& given = physical != nullptr ? physical->speed
                                        : std::get<HeightLoad>(load.kind).gradient.emplace(
                                              std::get<HeightLoad>(load.kind).gradient.value_or(1));
    // A gradient below zero is the opposite wind.
    *load.windDirection() += given < 0 ? 180 : 0;
    const double strength = std::abs(std::exchange(given, 1));
    const bool isInSpeed = physical != nullptr && !isClassroom(setup.scene);
    const double usualEnd = isInSpeed ? unitsOf(setup.scene).fromSi(60, Quantity::Speed) : 0;
    const double end = strength <= usualEnd && strength > usualEnd / 20 ? usualEnd : 2.5 * strength;
    Json data{
        {"strength", strength},
        {"isSpeed", physical != nullptr},
        {"strongest", roundUpNicely(end > 0 ? end : std::max(usualEnd, 1.0))},
        {"unit", unitLabel(setup.scene, physical != nullptr ? Quantity::Speed : Quantity::ForcePerLength)},
        {"direction", *load.windDirection()},
        {"exponent", physical != nullptr ? physical->exponent : 1},
        {"signal", signalData(load.signal)},
        {"turbulence", turbulence}};
    for (int direction = 0; direction < directions; ++direction) {
        progress.report("Turning the wind", 1.0 * direction / directions);
        const Matrix patterns = system.dofs.toUnknowns(loadPatterns(*system.assembly, {load}));
        const Matrix reduced = innerProducts(model.vectors(), patterns);
        data["forces"].push_back(transformed(allIndices(static_cast<int>(reduced.cols())),
                                             [&](int column) { return briefly(reduced.col(column)); }));
        data["errors"].push_back(staticErrorOf(model, patterns.col(0)));
        *load.windDirection() += 180.0 / directions;
    }
    return data;
}

/// The loads beside the first wind, with one entry for each pattern.
Json loadsData(const CoupledModel& model, const Loads& loads) {
    std::map<Index, Json> groups;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Index pattern = model.excitation.patternsOfLoads()[i];
        if (pattern >= 0 && pattern != model.excitation.windPattern() && !groups.contains(pattern)) {
            groups[pattern] = {{"force", briefly(model.loads.col(pattern))},
                               {"signal", signalData(loads[i].signal)}};
        }
    }
    return transformed(groups, [](const auto& group) { return group.second; });
}

}  // namespace

Json signalData(const Signal& signal) {
    const Record record = signal.type == Signal::Type::Record ? *signal.record : Record{};
    return {{"type", nameOf(signal.type)},   {"start", signal.start},  {"duration", signal.duration},
            {"frequency", signal.frequency}, {"from", signal.from},    {"to", signal.to},
            {"times", record.times},         {"values", record.values}};
}

std::string whatNeedsPlayback(const Setup& setup) {
    const CoupledModel& model = *setup.dynamics.model;
    const Loads loads = filtered(loadsOf(setup.scene), [](const Load& load) { return load.enabled; });
    for (const auto& [isThere, name] : std::initializer_list<std::pair<bool, std::string>>{
             {model.isNonlinear(), "nonlinear geometry"},
             {model.isCoupled(), "joints or constraints"},
             {std::ranges::any_of(loads, &Load::moving), "a moving load"},
             {model.excitation.motionCount() > 0, "moving supports or a prestress"},
             {std::ranges::count_if(loads, &Load::isWind) > 1, "two winds"},
             {!model.hasModes() || model.size() > mostLiveCoordinates, "so many coordinates"},
             {model.size() == 0, "a structure that is held everywhere"},
             {model.hasMechanism(), "a mechanism"},
             {setup.linearTwin || setup.scene.compare.result, "the ghost of another calculation"},
             {setup.dynamics.integrator != Integrator::Exact,
              "with the method " + setup.dynamics.nameOfMethod()}}) {
        if (isThere) {
            return name;
        }
    }
    return "";
}

PageModel pageModelOf(const Setup& setup, Analysis& analysis, PageArrays& arrays) {
    const CoupledModel& own = *setup.dynamics.model;
    const Progress progress = analysis.progress();
    Dynamics largest = setup.dynamics;
    if (!own.isComplete() && own.requestedSize < BasisSettings::usualSize) {
        Scene larger = setup.scene;
        larger.basis.size = BasisSettings::usualSize;
        larger.compare = {};
        analysis.setScene(larger, progress);
        largest.model = analysis.reducedModel()->hasMechanism() ? largest.model : analysis.reducedModel();
    }
    const CoupledModel& model = *largest.model;
    std::optional<double> error;
    if (!setup.isQualitative()) {
        error = model.isComplete()
                    ? 0
                    : estimateBasisError(largest, setup.stepCount(), analysis.errorEstimator(), progress);
    }

    const Loads loads = loadsOf(setup.scene);
    const auto wind =
        std::ranges::find_if(loads, [](const Load& load) { return load.enabled && load.isWind(); });
    return {largest.model,
            {{"mass", rowsOf(model.mass)},
             {"stiffness", rowsOf(model.stiffness())},
             {"size", own.size()},
             {"leastSize", model.basis->isIdentity() ? model.size() : model.basis->added + 1},
             {"unknowns", model.system->size()},
             {"alpha", own.rayleigh.alpha},
             {"beta", own.rayleigh.beta},
             {"step", setup.dynamics.step},
             {"startsStatic", setup.dynamics.initial == InitialState::Static},
             {"error", error ? Json(*error) : Json()},
             {"loads", loadsData(model, loads)},
             {"wind", wind != loads.end() ? windData(setup, model, *wind, progress, arrays) : Json()}}};
}

}  // namespace sway
