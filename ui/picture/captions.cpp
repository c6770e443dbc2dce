#include "ui/picture/captions.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// Into how many parts `limit` divides with round numbers between them.
int roundParts(double limit) {
    const double digits = std::round(limit / std::pow(10.0, std::floor(std::log10(limit)) - 1));  // 10 to 100
    if (digits == 15 || digits == 30 || digits == 60) {
        return 3;
    }
    return digits == 50 ? 5 : 4;
}

/// How many decimals show three digits of `size`.
int decimalsFor(double size, double most) {
    return size > 0 ? static_cast<int>(std::clamp(2 - std::floor(std::log10(size)), 0.0, most)) : 0;
}

void describeBalance(Captions& captions, const Scene& scene, const Display& display, const Balance& balance,
                     const Snapshot& snapshot) {
    double largest =
        std::max({norm(balance.loads), norm(balance.held), 1e4 * forceAtRest(snapshot, display)});
    for (const auto& [node, force] : balance.reactions) {
        largest = std::max(largest, 1e-3 * norm(force));
    }
    const auto [unit, factor, isChosen] = unitFor(scene, display, Quantity::Force, largest);
    const int decimals = decimalsFor(factor * largest, 6);
    const char* ofMotion = snapshot.pull ? "= inertia, damping, your pull" : "= inertia, damping";
    const char* rest = snapshot.title.empty() ? ofMotion : "=";
    for (const auto& [name, sum] : {std::pair("Reactions", balance.held), std::pair("+ loads", balance.loads),
                                    std::pair(rest, balance.held + balance.loads)}) {
        std::vector<std::string> parts(scene.truss().dimension());
        for (int axis = 0; axis < std::ssize(parts); ++axis) {
            const double value = factor * sum[axis];
            const double shown = std::abs(value) < 0.5 * std::pow(0.1, decimals) ? 0 : value;  // never -0.0
            parts[axis] =
                std::abs(value) >= 1e7 ? formatNumber(value, 3) : formatted("{:.{}f}", shown, decimals);
        }
        captions.facts.push_back(formatted("{} ({}) {}", name, joined(parts), unit));
    }
}

std::optional<WindCompass> compassOf(const Scene& scene, const Snapshot& snapshot) {
    const std::optional<ShownWind> wind = windOf(loadsOf(scene));
    if (!wind || isShape(snapshot) || snapshot.loads) {
        return std::nullopt;
    }
    return WindCompass{
        heading(wind->direction + (wind->isReversed ? 180 : 0)),
        wind->speed ? formatted("{} {}", wind->isGusty ? "Gusty wind" : "Wind",
                                withUnit(scene, *wind->speed, Quantity::Speed))
                    : "Classroom wind",
        snapshot.air.gust > 0.02 ? formatted("Gust: {:+.0f}% force", 100 * snapshot.air.gust) : ""};
}

std::string describeSpeed(const Display& display, bool isInSeconds) {
    if (display.pace == 0) {
        return "Slow motion: solving a hard step";
    }
    const bool isSlow = display.pace < 1;
    const std::string speed = formatNumber(display.pace * display.speed, isSlow ? 2 : 3);
    if (display.speed == 1 && isInSeconds && !isSlow) {
        return "Real time";
    }
    const char* slowed = display.pace * display.speed < 1 ? "Slow motion: " : "Slowed to ";
    return (isSlow ? slowed : "") + speed + (isInSeconds ? " × real time" : " time units a second");
}

std::string describeBasis(const CoupledModel& model, const Snapshot& snapshot) {
    const std::string unknowns = counted(model.system->size(), "unknown");
    if (model.basis->isIdentity() || snapshot.isFullOrder) {
        return "All " + unknowns;
    }
    const Index grown = snapshot.state ? snapshot.state->grownCount() : 0;
    return grown > 0 ? formatted("{} + {} vectors for {}", model.size(), grown, unknowns)
                     : formatted("{} for {}", counted(model.size(), "vector"), unknowns);
}

void describeGhost(Captions& captions, const Setup& setup, const Snapshot& snapshot) {
    const std::optional<Errors>& errors = snapshot.readings.errors;
    if (snapshot.ghostIsKept) {
        captions.facts.emplace_back(setup.linearTwin ? "Ghost: linear theory"
                                                     : "Ghost: the run that was kept");
    } else if (errors && !snapshot.ghost.empty()) {
        const bool isUnderbraced = setup.structure->isUnderbraced();
        const char* reference = isUnderbraced ? "largest basis" : "full model";
        captions.facts.push_back(formatted("Ghost: {}, {} away", setup.reference ? reference : "your result",
                                           formatError(errors->displacement.relative())));
        if (setup.reference && !isUnderbraced) {
            captions.facts.back() += "; forces " + formatError(errors->force.relative());
        }
    }
}

/// Tells how the result was computed.
void addDiagnostics(Captions& captions, const Setup& setup, const Display& display,
                    const Snapshot& snapshot) {
    const Scene& scene = setup.scene;
    const CoupledModel& model = *setup.dynamics.model;
    const bool hasTruss = scene.truss().nodeCount() > 0;
    if (hasTruss) {
        captions.facts.push_back(describeBasis(model, snapshot));
    }
    if (model.isCoupled() && (!hasTruss || scene.constraints.method != ConstraintMethod::Auto)) {
        captions.facts.push_back(formatted("Held by the {} method", nameOf(setup.constraintReport.method)));
    }
    if (const std::optional<Balance>& balance = snapshot.balance; balance && display.reactions) {
        describeBalance(captions, scene, display, *balance, snapshot);
    }
}

void describeError(Captions& captions, const Setup& setup, const Display& display, const Snapshot& snapshot) {
    const std::optional<double>& estimate = snapshot.readings.estimate;
    if (!estimate || !snapshot.title.empty() || setup.scene.truss().nodeCount() == 0) {
        return;
    }
    // A full model has no basis to err, and a comparison gives the true error of one.
    const std::string text =
        formatted("Estimated error {}{}", formatEstimate(*estimate < 1e-6 ? 0 : *estimate),
                  setup.dynamics.model->isComplete() ? ", from the time step" : "");
    if (*estimate >= ErrorEstimate::worthWarning && !setup.reference) {
        captions.cautions.push_back(text);
    } else if (display.captions.diagnostics) {
        captions.facts.push_back(text);
    }
}

void describeStability(Captions& captions, const Setup& setup, const Display& display,
                       const Snapshot& snapshot) {
    constexpr double farFromBuckling = 5;
    const System& system = *setup.structure->system;
    if (system.assembly->isNonlinear ? !isShape(snapshot)
                                     : system.stiffening && !snapshot.title.starts_with("Buckling")) {
        captions.facts.emplace_back(system.assembly->isNonlinear ? "Nonlinear geometry"
                                                                 : "Stiffened geometry");
    }
    if (const SharedBreaks& breaks = snapshot.law.breaks) {
        captions.cautions.push_back(counted(std::ssize(breaks->entries), "member") + " broken");
        return;  // The safety factor is that of the whole structure.
    }
    const Buckling* safety = setup.later->safety.ifReady();
    const bool isUnderOwnLoads =
        !isShape(snapshot) && !snapshot.loads && (snapshot.title.empty() || snapshot.windFactor == 1);
    if (safety == nullptr || !isUnderOwnLoads || !std::isfinite(safety->safetyFactor())) {
        return;
    }
    const std::string factor = (safety->isCoarse ? "at most " : "") + formatNumber(safety->safetyFactor(), 3);
    if (safety->safetyFactor() < 1) {
        captions.cautions.push_back(
            formatted("Past {}: safety factor {}", safety->snaps() ? "snapping" : "buckling", factor));
    } else if ((system.assembly->isNonlinear && system.assembly->elements.canBreak()) ||
               (safety->safetyFactor() >= farFromBuckling && !display.captions.diagnostics)) {
        return;  // Members that can break may do so long before that.
    } else if (safety->snaps()) {
        captions.facts.push_back("Safety against snapping " + factor);
    } else if (system.assembly->elements.hasCables()) {  // No limit load is sought for them.
        captions.facts.push_back("Linear buckling factor " + factor);
    } else {  // Bars with no section may each buckle far sooner.
        captions.facts.push_back(formatted("Safety against {}buckling {}",
                                           system.assembly->eulerLoads.empty() ? "overall " : "", factor));
    }
}

}  // namespace

ShownUnit unitFor(const Scene& scene, const Display& display, Quantity quantity, double size) {
    ShownUnit shown = shownUnit(scene, display.units, quantity);
    const std::string& unit = shown.symbol;
    if (shown.isChosen) {
        return shown;
    }
    size = display.sizes.contains(quantity) ? display.sizes.at(quantity) : size;
    if (unit == "m" && size < 1 && size >= 1e-7) {
        return size < 1e-4 ? ShownUnit{"µm", 1e6} : ShownUnit{"mm", 1e3};
    }
    if ((unit == "N" || unit == "Pa" || unit == "N·m" || unit == "N/m" || unit == "J") && size >= 1e3) {
        // Engineers write 1200 kN, but 1.2 MPa.
        return size < (unit == "Pa" ? 1e6 : 1e7) ? ShownUnit{"k" + unit, 1e-3} : ShownUnit{"M" + unit, 1e-6};
    }
    if (unit == "N·mm" && size >= 1e3) {
        return size < 1e6 ? ShownUnit{"N·m", 1e-3} : ShownUnit{"kN·m", 1e-6};
    }
    return shown;
}

double forceAtRest(const Snapshot& snapshot, const Display& display) {
    const auto fitted = display.sizes.find(Quantity::Force);
    return snapshot.title.empty() && fitted != display.sizes.end() ? 1e-5 * fitted->second : 0;
}

std::string withTrueMinus(const std::string& number) {
    return number.starts_with('-') ? "−" + number.substr(1) : number;
}

std::string engineersText(const ShownUnit& unit, double value, double largest) {
    const double size = unit.factor * std::abs(largest);
    const double step = size > 0 ? std::pow(10.0, std::floor(std::log10(size)) - 4) / unit.factor : 0;
    return withTrueMinus(unit.format(step > 0 ? step * std::round(value / step) : value));
}

std::string engineersText(const Scene& scene, const Display& display, Quantity quantity, double value,
                          double largest) {
    return engineersText(unitFor(scene, display, quantity, largest), value, largest);
}

double endOfEarthquake(const Loads& loads) {
    double end = 0;
    for (const Load& load : loads) {
        if (load.enabled && load.signal.record && std::holds_alternative<GroundLoad>(load.kind)) {
            end = std::max(end, endOf(load.signal));
        }
    }
    return end;
}

ColourLegend legendFor(const Scene& scene, const Display& display, bool isRelative) {
    const FieldDescription& field = describe(display.colouring);
    const auto [unit, factor, isChosen] = isRelative
                                              ? ShownUnit{"relative", 1 / display.colourLimit}
                                              : unitFor(scene, display, field.quantity, display.colourLimit);
    // Only the full model is true enough for a difference from it to be an error.
    const bool isDifference = display.colouring == ResultField::Error && !scene.compare.full;
    ColourLegend legend{display.colouring, isDifference ? "Difference" : field.label, unit};
    if (field.isSigned) {
        legend.subtitle += unit.empty() ? "tension +" : ", tension +";
    }
    const double limit = factor * display.colourLimit;
    const int parts = field.isSigned ? 4 : roundParts(limit);
    for (int tick = 0; tick <= parts; ++tick) {
        const double part = static_cast<double>(tick) / parts;
        legend.ticks.push_back(withTrueMinus(formatNumber((field.isSigned ? 2 * part - 1 : part) * limit)));
    }
    return legend;
}

Captions captionsFor(const Setup& setup, const Display& display, const Snapshot& snapshot) {
    const Scene& scene = setup.scene;
    const CoupledModel& model = *setup.dynamics.model;
    const bool underbraced = setup.structure->isUnderbraced();
    const int decimals = decimalsFor(setup.period, 12);
    const std::string seconds = unitLabel(scene, Quantity::Time);
    Captions captions{.title = scene.model->name,
                      .time = snapshot.title.empty()
                                  ? formatted("t = {:.{}f} {}", snapshot.time, decimals, seconds)
                                  : snapshot.title,
                      .wind = compassOf(scene, snapshot)};
    if (scene.truss().nodeCount() > 0) {
        captions.legend = legendFor(scene, display, isShape(snapshot));
    }
    if (isShape(snapshot)) {
        captions.facts.emplace_back("A shape has no true size");
    } else {
        captions.facts.push_back(display.scale == 1 ? "True deformation"
                                                    : "Deformation × " + formatNumber(display.scale, 3));
    }
    if (snapshot.drivingFrequency) {
        const double frequency = *snapshot.drivingFrequency;
        captions.frequency = formatted("Driven at {:.{}f} {}", frequency, decimalsFor(frequency, 12),
                                       unitLabel(scene, Quantity::Frequency));
    }
    if (snapshot.title.empty() && (display.speed != 1 || display.pace < 1 || display.captions.diagnostics)) {
        captions.facts.push_back(describeSpeed(display, !seconds.empty()));
    }
    if (const double end = endOfEarthquake(loadsOf(scene)); end > 0 && snapshot.groundTime >= end) {
        captions.facts.push_back("The earthquake ended at " + withUnit(scene, end, Quantity::Time));
    }
    if (display.captions.diagnostics) {
        addDiagnostics(captions, setup, display, snapshot);
    }
    describeError(captions, setup, display, snapshot);
    describeGhost(captions, setup, snapshot);
    if (display.colouring == ResultField::PeakForce) {
        captions.facts.push_back(
            formatted("Peaks since t = {:.{}f} {}", snapshot.peaksSince, decimals, seconds));
    }
    describeStability(captions, setup, display, snapshot);
    if (setup.isQualitative()) {
        captions.cautions.emplace_back(
            underbraced ? "Qualitative: underbraced, in a smooth basis"
                        : formatted("Qualitative: the {} has a mechanism",
                                    model.system->layout().hasRotations() ? "frame" : "truss"));
    }
    if (unitsAreAssumed(scene)) {
        captions.cautions.emplace_back("Units assumed: m, N, s");
    }
    return captions;
}

}  // namespace sway
