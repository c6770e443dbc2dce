#include "ui/picture/display.h"

#include <algorithm>
#include <utility>

#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/playback/shown_results.h"
#include "ui/picture/camera.h"

namespace sway {
namespace {

/// The least speed of 1, 2 or 5 times a power of ten at which the loads do all that they do within 20 s. Up
/// to a minute, real time is worth the wait.
double speedForLoads(const Setup& setup) {
    const double span = setup.dynamics.model->excitation.timeScales().span();
    if (span == 0) {
        return 0;
    }
    return span > 20 && span <= 60 ? 1 : 1 / roundDown125(20 / span);
}

/// Clears the peaks that are only the rounding of the others, so that no scale blows them up.
void dropRounding(Peaks& peaks, const Truss& truss) {
    const double arm = 0.1 * truss.bounds().size();
    const double noise =
        roundingShare * std::max({peaks.force, peaks.shear, peaks.moment / arm, peaks.torque / arm});
    peaks.stress = peaks.force > noise ? peaks.stress : 0;
    for (const auto& [peak, least] : {std::pair(&peaks.force, noise),
                                      {&peaks.shear, noise},
                                      {&peaks.moment, arm * noise},
                                      {&peaks.torque, arm * noise}}) {
        *peak = *peak > least ? *peak : 0;
    }
    // A shaft that only twists still needs a size for its colours and its modes.
    if (const double size = apparentSize(truss, 0, peaks.rotation); peaks.displacement < 1e-3 * size) {
        peaks.displacement = size;
    }
}

/// A drawing with no load can still be plucked. The mouse then gives it a small motion like its first mode.
Fit fittedToPluck(Fit fit, const Setup& setup) {
    constexpr double scale = 100;
    const CoupledModel& model = *setup.dynamics.model;
    const ShownResult mode{.kind = ShownResult::Kind::Mode,
                           .amplitude = 0.25 * setup.scene.truss().bounds().size() / scale};
    if (const std::optional<Shape> shape = model.isCoupled() ? std::nullopt : shapeOf(setup, mode)) {
        fit.peaks = peaksOf(*model.system->assembly, shape->nodal, {});
        fit.peaks.node = setup.scene.truss().layout().largest(shape->nodal).node;
        fit.scale = scale;
        fit.isOfPluck = true;
    }
    return fit;
}

struct DiagramKind {
    const char* label;
    Quantity quantity;
    double Peaks::* peak;
};

const DiagramKind& kindOf(Diagram diagram) {
    static constexpr std::array<DiagramKind, 5> kinds{{{"None", Quantity::Force, nullptr},
                                                       {"Axial force", Quantity::Force, &Peaks::force},
                                                       {"Shear force", Quantity::Force, &Peaks::shear},
                                                       {"Bending moment", Quantity::Moment, &Peaks::moment},
                                                       {"Torque", Quantity::Moment, &Peaks::torque}}};
    return kinds.at(static_cast<std::size_t>(diagram));
}

/// A sway is measured against this length. A low model has less room for it.
double sizeForSway(const Truss& truss) {
    return std::max(truss.height(), 0.55 * truss.bounds().size());
}

}  // namespace

const char* labelOf(Diagram diagram) {
    return kindOf(diagram).label;
}

Quantity quantityOf(Diagram diagram) {
    return kindOf(diagram).quantity;
}

std::string reasonAgainst(Diagram diagram, const Truss& truss, bool isFrame, bool isUnderbraced) {
    if (diagram == Diagram::None) {
        return "";
    }
    if (isUnderbraced) {
        return "Forces have no meaning in an underbraced model.";
    }
    if (truss.barCount() == 0 || truss.barCount() > mostMembersAsCurves) {
        return formatted("Diagrams are for models of 1 to {}.", counted(mostMembersAsCurves, "member"));
    }
    if (diagram != Diagram::Axial && !isFrame) {
        return "Pin-jointed bars carry only an axial force.";
    }
    return diagram == Diagram::Torque && truss.dimension() == 2 ? "A plane frame has no torque." : "";
}

std::optional<ShownWind> windOf(const Loads& loads) {
    for (const Load& load : loads) {
        if (const auto* wind = std::get_if<WindLoad>(&load.kind); wind != nullptr && load.enabled) {
            return ShownWind{wind->direction, false, wind->exponent, wind->speed, wind->turbulence > 0};
        }
        if (const auto* wind = std::get_if<HeightLoad>(&load.kind); wind != nullptr && load.enabled) {
            return ShownWind{wind->direction, wind->gradient.value_or(1) < 0};
        }
    }
    return std::nullopt;
}

Fit fitTo(const Setup& setup, const Progress& progress, const PresentMotion& present) {
    const Peaks peaks = estimatePeaks(setup, progress, present);
    const Fit fit = fitTo(setup, peaks);
    return fit.peaks.displacement == 0 && setup.scene.view.grid ? fittedToPluck(fit, setup) : fit;
}

Fit fitTo(const Setup& setup, const Peaks& peaks) {
    constexpr double visibleSway = 0.115;   // of the model's size, before rounding down
    constexpr double pleasantPeriod = 2.5;  // s on the screen
    constexpr double steepestSlope = 0.65;  // Beyond it, a floor would sag into the storey below.
    Fit fit{.peaks = peaks, .windForce = setup.dynamics.model->windForce};
    const Truss& truss = setup.scene.truss();
    if (setup.structure->system->layout().hasRotations()) {
        dropRounding(fit.peaks, truss);
    }
    if (fit.peaks.displacement > 0) {
        // Turns do not show where beams are drawn straight.
        const double rotation = truss.barCount() <= mostMembersAsCurves ? fit.peaks.rotation : 0;
        double scale =
            visibleSway * sizeForSway(truss) / apparentSize(truss, fit.peaks.displacement, rotation);
        if (rotation > 0) {
            scale = std::min(scale, steepestSlope / rotation);
        }
        if (setup.scene.view.grid && hasSteadyLoads(setup.scene)) {
            scale /= 4;  // A drawing's nodes must stay near the places at which they were drawn.
        }
        // A true picture is worth a somewhat smaller or larger sway.
        fit.scale = scale > 0.6 && scale < 2.5 ? 1 : roundUpNicely(scale / 1.5);
    }
    if (const double size = truss.bounds().size(); fit.peaks.displacement == 0 && fit.peaks.ofBodies > 0) {
        fit.peaks.displacement = fit.peaks.ofBodies;
        fit.scale =
            fit.peaks.ofBodies > 0.04 * size ? 1 : roundUpNicely(visibleSway * size / fit.peaks.ofBodies);
    }
    if (setup.period < 0.6 || setup.period > 6) {
        fit.speed = roundDown125(1.6 * setup.period / pleasantPeriod);
    }
    return fit;
}

std::optional<double> scaleToKeepInPicture(const Snapshot& snapshot, double scale, const Setup& setup) {
    // Four times the fitted sway fits. A larger one is still drawn larger than a fitted one.
    constexpr double furthest = 0.6;
    constexpr double afterwards = 0.25;
    const Dynamics& dynamics = setup.dynamics;
    const double size = sizeForSway(setup.scene.truss());
    if (size == 0 || scale * snapshot.largestDisplacement <= furthest * size || isShape(snapshot) ||
        snapshot.loads || dynamics.isNonlinear() || dynamics.model->hasMechanism() ||
        dynamics.step > dynamics.stability.limit()) {
        return std::nullopt;
    }
    return roundUpNicely(afterwards * size / snapshot.largestDisplacement);
}

Display displayOf(const Snapshot& snapshot, Display display) {
    if (display.shapeScale && isShape(snapshot)) {
        display.scale = *display.shapeScale;
    }
    if (!snapshot.has(display.colouring)) {
        display.colouring = describe(display.colouring).fallback;
    } else if (display.colouring == ResultField::Error) {
        display.sizes.erase(Quantity::Length);
        display.colourLimit =
            roundUpNicely(std::max(snapshot.readings.largestError, 1e-6 * display.colourLimit));
    }
    if (const double peak = snapshot.shapePeaks.value_or(Peaks{}).*describe(display.colouring).peak;
        snapshot.shapePeaks && peak > 0) {
        display.colourLimit = peak;
    }
    return display;
}

Display displayFor(const ViewSettings& view, const Fit& fit, const Setup* setup) {
    Display display{
        .colouring = view.colour,
        .scale = view.scale.value_or(fit.scale),
        .speed = view.speed.value_or(std::max(fit.speed, setup != nullptr ? speedForLoads(*setup) : 0)),
        .outline = view.outline,
        .reactions = view.reactions,
        .values = view.values,
        .freeBody = view.freeBody,
        .labels = view.labels,
        .trail = view.trail,
        .captions = view.captions,
        .units = view.units};
    if (setup != nullptr && setup->structure->isUnderbraced() && describe(display.colouring).isOnMembers) {
        display.colouring = ResultField::Displacement;
    }
    if (setup != nullptr && view.diagram != Diagram::None &&
        reasonAgainst(view.diagram, setup->scene.truss(), setup->structure->system->layout().hasRotations(),
                      setup->structure->isUnderbraced())
            .empty()) {
        display.diagram = view.diagram;
        display.diagramLimit = fit.peaks.*kindOf(view.diagram).peak;
        // A diagram is hard to read on a strongly bent member.
        display.scale =
            view.scale.value_or(fit.scale > 1 ? std::max(1.0, roundUpNicely(fit.scale / 4)) : fit.scale);
    }
    if (setup != nullptr && setup->structure->isNonlinear() && !view.scale) {
        display.shapeScale = std::exchange(display.scale, 1);
    }
    if (setup != nullptr && display.colouring == ResultField::EulerShare &&
        setup->structure->system->assembly->eulerLoads.empty()) {
        display.colouring = describe(display.colouring).fallback;
    }
    if (setup != nullptr && display.colouring == ResultField::Moment &&
        !setup->structure->system->layout().hasRotations()) {
        display.colouring = describe(display.colouring).fallback;
    }
    if (setup != nullptr && fit.windForce > 0) {
        display.windStrength = setup->dynamics.model->windForce / fit.windForce;
    }
    const Peaks peaks = fit.ofColours.value_or(fit.peaks);
    const double peak = peaks.*describe(display.colouring).peak;
    // A drawing's forces are written out, so its colour bar has to reach the largest.
    const double reach = view.grid ? 0.999 : 0.85;
    display.colourLimit = view.colourLimit.value_or(peak > 0 ? roundUpNicely(reach * peak) : 1);
    display.sizes = {{Quantity::Length, peaks.displacement},
                     {Quantity::Force, std::max(peaks.force, peaks.shear)},
                     {Quantity::Stress, std::max(peaks.stress, peaks.maxStress)},
                     {Quantity::Moment, std::max(peaks.moment, peaks.torque)}};
    if (double& size = display.sizes[describe(display.colouring).quantity]; view.colourLimit || peak > 0) {
        size = std::max(size, display.colourLimit);
    }
    std::erase_if(display.sizes, [](const auto& entry) { return entry.second == 0; });
    return display;
}

}  // namespace sway
