#include "core/analysis/structure_analysis.h"

#include <algorithm>
#include <utility>

#include "core/analysis/linearisation.h"
#include "core/analysis/periods.h"
#include "core/analysis/projection.h"
#include "core/assembly/load_patterns.h"
#include "core/base/text.h"
#include "core/constraints/vibration.h"
#include "core/model/defaults.h"

namespace sway {
namespace {

Structure bareStructure(const std::shared_ptr<const Assembly>& assembly, const Supports& supports,
                        const Warnings& guesses, const Progress& progress) {
    Structure structure = checkStability(std::make_shared<System>(assembly, supports), progress);
    append(structure.warnings, guesses);
    return structure;
}

Structure jointedStructure(const SharedStructure& bare, const Scene& linkage, const Warnings& guesses,
                           const Progress& progress) {
    Structure structure = withJointsHolding(bare, linkage, true, progress);
    append(structure.warnings, guesses);
    return structure;
}

SmoothSpace smoothSpaceOf(const SharedStructure& structure, const Progress& progress) {
    return SmoothSpace(*structure->system, progress);
}

bool lacksGradient(const Load& load) {
    const auto* wind = std::get_if<HeightLoad>(&load.kind);
    return wind != nullptr && !wind->gradient;
}

/// Gives each classroom wind that lacks one the gradient that sways the model by 5% of its height.
Loads withWindsSized(const SharedStructure& structure, const std::shared_ptr<const SmoothSpace>& smooth,
                     Loads loads) {
    constexpr double sway = 0.05;
    const System& system = *structure->system;
    for (Load& load : loads) {
        if (lacksGradient(load)) {
            const Vector force = system.dofs.toUnknowns(meanPattern(*system.assembly, load));
            const Vector nodal = system.dofs.toNodes(
                structure->factor ? Vector(structure->factor->solve(force)) : smooth->solveStatic(force));
            const double largest = system.layout().largestDisplacement(nodal);
            std::get<HeightLoad>(load.kind).gradient =
                largest > 0 ? sway * system.truss().height() / largest : 1;
        }
    }
    return loads;
}

Excitation excitationOf(const std::shared_ptr<const Assembly>& assembly, const Loads& loads,
                        const PrescribedMotions& motions, bool keepsGusts,
                        const std::shared_ptr<const Excitation>& reusable) {
    return {*assembly, loads, reusable ? *reusable : Excitation(), motions, keepsGusts};
}

}  // namespace

void StructureAnalysis::setScene(Scene scene, Progress progress) {
    scene_ = std::move(scene);
    progress_ = std::move(progress);
    structure_.reset();
    drawn_.reset();
}

Scene StructureAnalysis::linkageInputs() const {
    return {.model = scene_.model,
            .bodies = scene_.bodies,
            .joints = scene_.joints,
            .constraints = scene_.constraints};
}

const SharedStructure& StructureAnalysis::structure() {
    if (structure_) {
        return structure_;
    }
    if (drawnStructure()->isNonlinear()) {
        return structure_ = restingStructure();
    }
    return structure_ =
               geometryOf(scene_) == Geometry::Stiffened
                   ? stiffened_.get(drawn_, linkageInputs(), sizedLoads(), stiffenedStructure, progress_)
                   : drawn_;
}

/// The weight alone serves where it can, so that the wind's controls never ask for a new equilibrium.
SharedStructure StructureAnalysis::restingStructure() {
    const Loads loads = sizedLoads();
    if (drawn_->factor || drawn_->system->prestressSignal >= 0) {
        const SharedStructure& resting = underWeight_.get(
            drawn_, linkageInputs(), filtered(loads, &Load::isWeight), true, linearisedUnder, progress_);
        if (resting->factor) {
            return resting;
        }
    }
    return underAllLoads_.get(drawn_, linkageInputs(), loads, false, linearisedUnder, progress_);
}

const SharedStructure& StructureAnalysis::drawnStructure() {
    if (drawn_) {
        return drawn_;
    }
    requireSomethingToAnalyse(scene_);
    const auto& assembly = assembly_.get(assemblyInputsOf(scene_), assemble, progress_);
    Warnings guesses;
    const bool heldByMatrix = !scene_.supports && !assembly->groundedNodes.empty();
    const Supports supports = heldByMatrix ? Supports{} : supportsOf(scene_, &guesses);
    const SharedStructure& bare = bare_.get(assembly, supports, guesses, bareStructure, progress_);

    const Index attached = std::ssize(bare->system->dofs.unknownsOf(jointedNodes(scene_.joints)));
    requireSmallLinkage(attached, scene_.bodies);
    const Index mechanisms = bare->mechanismCount();
    const bool jointsMayHold =
        mechanisms > 0 && attached > 0 && mechanisms <= Structure::underbracedThreshold + attached;
    const SharedStructure& jointed =
        jointsMayHold ? jointed_.get(bare, linkageInputs(), guesses, jointedStructure, progress_) : bare;
    return drawn_ = jointed->mechanismCount() < mechanisms ? jointed : bare;
}

SharedStructure StructureAnalysis::withSupportsAsRows(Warnings* warnings) {
    const ConstraintMethod method = scene_.constraints.method;
    const System& system = *structure()->system;
    if (method == ConstraintMethod::Auto || method == ConstraintMethod::Direct ||
        structure()->isUnderbraced()) {
        return nullptr;
    }
    if (const Geometry geometry = geometryOf(scene_); geometry != Geometry::Linear) {
        if (warnings != nullptr) {
            warnings->push_back(
                formatted("Under {} geometry the supports are eliminated, and not held by the {} method.",
                          nameOf(geometry), nameOf(method)));
        }
        return nullptr;
    }
    const Index held = system.layout().dimension() *
                       std::ranges::count_if(system.truss().usedNodes(),
                                             [&](int node) { return system.dofs.fixed()[node].any(); });
    if (held > 900 || held * system.size() > 40'000'000) {  // Their static shapes are dense.
        if (warnings != nullptr) {
            warnings->push_back(formatted(
                "The supports are too many for the {} method, so they are eliminated.", nameOf(method)));
        }
        return nullptr;
    }
    return held > 0 ? asRows_.get(bare_.last(), linkageInputs(), false, withJointsHolding, progress_)
                    : nullptr;
}

bool StructureAnalysis::needsLinkage(Warnings* warnings) {
    return withSupportsAsRows(warnings) || !scene_.bodies.empty() || !scene_.joints.empty();
}

const SmoothSpace& StructureAnalysis::smoothSpace() {
    return *smoothSpace_.get(structure(), smoothSpaceOf, progress_);
}

bool StructureAnalysis::worksInSmoothSpace() {
    return structure()->isUnderbraced() &&
           (scene_.basis.type == BasisType::Auto || scene_.basis.type == BasisType::Polynomial);
}

Loads StructureAnalysis::sizedLoads(Warnings* warnings) {
    const SharedStructure& checked = drawnStructure();
    Loads loads = loadsOf(scene_, warnings);
    if (warnings != nullptr) {
        append(*warnings, explainIdleLoads(scene_.truss(), loads));
        const auto needsMass = [&](const Load& load) {
            return load.enabled && accelerationOf(load.kind, scene_.truss());
        };
        if (checked->system->assembly->totalMass == 0 && scene_.bodies.empty() &&
            std::ranges::any_of(loads, needsMass)) {
            warnings->emplace_back(
                "The model has no mass, so gravity and other accelerations put no load on it. model.density "
                "gives it some.");
        }
    }
    if (std::ranges::none_of(loads, lacksGradient)) {
        return loads;
    }
    return *sizedLoads_.get(checked,
                            checked->factor ? nullptr : smoothSpace_.get(checked, smoothSpaceOf, progress_),
                            loads, withWindsSized);
}

const Excitation& StructureAnalysis::excitation() {
    const System& system = *structure()->system;
    const PrescribedMotions motions{prescribedMotions(scene_, system), std::ssize(system.motions),
                                    rayleigh()};
    return *excitation_.get(system.assembly, sizedLoads(), motions, isDragged_, excitationOf,
                            excitation_.last());
}

std::optional<double> StructureAnalysis::elasticFrequency() {
    if (structure()->isUnderbraced()) {
        return firstPositive(smoothSpace().modes().frequencies());
    }
    if (structure_->mechanismCount() > Structure::underbracedThreshold) {
        return std::nullopt;
    }
    try {
        return *firstFrequency_.get(structure_, withoutJoints(), lowestFrequency, progress_);
    } catch (const MechanismError&) {
        if (!structure_->isNonlinear()) {
            throw;
        }
        return std::nullopt;  // A part with no mass is loose.
    }
}

const SharedStructure& StructureAnalysis::withoutJoints() {
    return structure() == drawn_ ? bare_.last() : structure_;
}

std::optional<double> StructureAnalysis::firstFrequency() {
    const std::optional<double> elastic = elasticFrequency();
    if (!structure_->isNonlinear() || structure_->factor) {
        return elastic;
    }
    const std::optional<double> swing = swingFrequency(*structure_->system, sizedLoads());
    return swing && swing < elastic.value_or(HUGE_VAL) ? swing : elastic;
}

void StructureAnalysis::assumeFirstFrequency(std::optional<double> frequency) {
    if (structure()->system->bracingScale == 0 && !firstFrequency_.find(structure_, withoutJoints())) {
        firstFrequency_.put(structure_, withoutJoints(), frequency);
    }
}

LowestEigenpairs StructureAnalysis::modes(const EigenOptions& options) {
    LowestEigenpairs lowest = lowestModes(*structure(), options, progress_);
    if (lowest.values.size() > 0 && lowest.values[0] > 0) {
        assumeFirstFrequency(std::sqrt(lowest.values[0]) / (2 * pi));
    }
    return lowest;
}

const Eigenpairs& StructureAnalysis::slowestTwoModes() {
    return *slowestTwoModes_.get(structure(), [this](const SharedStructure&) -> Eigenpairs {
        return modes({.count = 2, .verify = false, .valuesOnly = true});
    });
}

Rayleigh StructureAnalysis::rayleigh() {
    const Damping damping = dampingOf(scene_);
    if (!damping.ratio) {
        return {.alpha = damping.mass.value_or(0), .beta = damping.stiffness.value_or(0)};
    }
    const std::optional<double> frequency = firstFrequency();
    return frequency ? Rayleigh::fromRatio(*damping.ratio, *frequency) : Rayleigh{};
}

TimeDemands StructureAnalysis::timeDemands() {
    const Loads loads = sizedLoads();
    const std::optional<double> frequency = firstFrequency();
    double linked = 1 / frequency.value_or(1);
    if (!scene_.bodies.empty() || !scene_.joints.empty()) {
        Loads weights;
        std::ranges::copy_if(loads, std::back_inserter(weights), &Load::isWeight);
        linked =
            linkagePeriod_
                .get(structure_, linkageInputs(), weights, frequency.has_value(), linkagePeriod, progress_)
                ->value_or(linked);
    }
    const double own = frequency ? 1 / *frequency : linked;
    double shortest = std::min(own, linked);
    if (const std::optional<double> elastic = structure_->isNonlinear() ? elasticFrequency() : std::nullopt) {
        shortest = std::min(shortest, std::max(1 / *elastic, own / 8));
    }
    if (frequency && !scene_.time.step && initialStateOf(scene_) == InitialState::Rest) {
        Loads sudden = loads;
        // A wind rings the first modes of a large model, whose controls must not wait for a solve.
        std::erase_if(sudden, [&](const Load& load) {
            return valueAt(load.signal, 0) == 0 || (load.isWind() && isLarge());
        });
        // Twenty samples show the peak of the ringing within about 1%.
        constexpr double mostRefinement = 16;
        const double ringing = *suddenLoadPeriod_.get(structure_, sudden, suddenLoadPeriod);
        shortest = std::min(shortest, std::max(2 * ringing, own / mostRefinement));
    }
    for (const Body& body : scene_.bodies) {
        shortest = std::min(shortest, 2 * pi / norm(body.angularVelocity));
    }
    return {.period = std::max(own, linked), .shortestPeriod = shortest, .loads = excitation().timeScales()};
}

Timing StructureAnalysis::timing(double longestStep) {
    TimeDemands demands = timeDemands();
    demands.longestStep = longestStep;
    return chooseTiming(scene_.time, demands);
}

}  // namespace sway
