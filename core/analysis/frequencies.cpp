#include "core/analysis/frequencies.h"

#include <algorithm>

#include "core/analysis/linearisation.h"
#include "core/base/text.h"
#include "core/elements/divisions.h"
#include "core/nonlinear/load_steps.h"

namespace sway {

namespace {

/// Divides the beams finely enough for so many modes, unless the scene says how.
void resolveModes(Analysis& analysis, Index count) {
    if (hasBeams(analysis.scene()) && count > usualResolvedModes) {
        Scene scene = analysis.scene();
        scene.material.modesToResolve = static_cast<int>(count);
        analysis.setScene(scene, analysis.progress());
    }
}

void warnOfCoarseBeams(Spectrum& spectrum, const Assembly& assembly) {
    const auto resolved = [&](const BeamElement& beam) {
        return resolvedFrequency(beam.beam, beam.divisions, assembly.layout().dimension());
    };
    const auto coarsest = std::ranges::min_element(assembly.elements.beams(), {}, resolved);
    if (coarsest == assembly.elements.beams().end()) {
        return;
    }
    const auto first = std::ranges::upper_bound(spectrum.frequencies, resolved(*coarsest));
    if (first != spectrum.frequencies.end()) {
        spectrum.warnings.push_back(formatted(
            "From mode {} on, frequencies may be over 2% too high, since member {} has only {}. More "
            "model.divisions would show it.",
            first - spectrum.frequencies.begin() + 1, assembly.truss().barNumbers()[coarsest->index],
            counted(coarsest->divisions, "element")));
    }
}

/// The structure at its equilibrium under the mean loads, and how its bodies rest there.
std::pair<SharedStructure, StaticPoint> linearisedUnderMeanLoads(Analysis& analysis, Warnings& warnings) {
    const ProgressScope scope(&analysis.progress());
    const SharedStructure& drawn = analysis.drawnStructure();
    const auto model = staticModelOf(drawn, analysis.linkageInputs(), analysis.sizedLoads(&warnings));
    const LoadedState loaded = loadedStateOf(*model, model->excitation.meanAmplitudes(),
                                             Vector::Ones(model->excitation.motionCount()));
    append(warnings, loaded.describe(drawn->system->truss()));
    return {std::make_shared<Structure>(linearisedAt(*drawn, loaded.point.deformation.nodal,
                                                     loaded.point.breaks, analysis.progress())),
            loaded.point};
}

void findCoupledFrequencies(Spectrum& spectrum, Analysis& analysis, const CoupledModel& model,
                            const StaticState& rest, Index count) {
    const Vibration vibration = vibrationAbout(model, rest, count, analysis.progress());
    spectrum.frequencies = vibration.frequencies;
    append(spectrum.warnings,
           explainMisfits(analysis.scene(), model.linkage(), vibration.rest.constraintState.pose.signals));
    if (vibration.unstable) {
        spectrum.warnings.emplace_back(
            "The equilibrium is unstable, as a pendulum's is upside down. Its unstable modes are listed as 0 "
            "Hz.");
    }
}

}  // namespace

Spectrum naturalFrequencies(Analysis& analysis, Index count) {
    resolveModes(analysis, count);
    Spectrum spectrum{.warnings = analysis.drawnStructure()->warnings};
    const bool isLarge = analysis.drawnStructure()->isNonlinear();
    const auto [loaded, point] = isLarge ? linearisedUnderMeanLoads(analysis, spectrum.warnings)
                                         : std::pair(analysis.structure(), StaticPoint{});
    const Structure& structure = *loaded;
    const Scene& scene = analysis.scene();
    const bool linked =
        isLarge ? !scene.bodies.empty() || !scene.joints.empty() : analysis.needsLinkage(&spectrum.warnings);
    if (linked && isLarge) {
        findCoupledFrequencies(spectrum, analysis,
                               *staticModelOf(loaded, analysis.linkageInputs(), analysis.sizedLoads()),
                               {.constraintState = point.constraints}, count);
    } else if (linked) {
        (void)analysis.sizedLoads(scene.bodies.empty() ? nullptr : &spectrum.warnings);
        const auto model = analysis.fullModel();
        findCoupledFrequencies(spectrum, analysis, *model, meanStaticStateOf(*model), count);
        if (structure.mechanismCount() > 0) {
            spectrum.warnings.push_back(explainQualitative(structure));
        }
    } else if (!isLarge && analysis.worksInSmoothSpace()) {
        const Vector all = analysis.smoothSpace().modes().frequencies();
        spectrum.frequencies = all.head(std::min(count, all.size()));
        spectrum.warnings.push_back(explainQualitative(structure));
        if (const Index loose = analysis.smoothSpace().mechanismCount(); loose > 0) {
            spectrum.warnings.push_back(explainSmoothMechanisms(loose));
        }
    } else {
        spectrum.frequencies =
            count <= structure.mechanismCount()
                ? Vector::Zero(count)
                : Vector(lowestModes(structure, {.count = count}, analysis.progress()).values.cwiseSqrt() /
                         (2 * pi));
        if (structure.mechanismCount() > 0) {
            spectrum.warnings.push_back(formatted("The {} has {}. Mechanisms are listed as 0 Hz.",
                                                  structure.noun(), structure.describeMechanisms()));
        }
    }
    if (linked && spectrum.frequencies.size() == 0) {
        throw SolveError(
            "the joints and supports leave nothing with mass free to move, so there are no frequencies.");
    }
    if (structure.system->size() == 0 && !linked) {
        throw SolveError("every node is fixed, so there are no frequencies.");
    }
    if (spectrum.frequencies.size() == 0) {
        throw SolveError(
            "no free node has any mass, so there are no frequencies. Check the density, point masses and "
            "supports.");
    }
    if (spectrum.frequencies.size() < count) {
        spectrum.warnings.push_back(formatted("The model has only {}, of the {} asked for.",
                                              counted(spectrum.frequencies.size(), "mode"), count));
    }
    warnOfCoarseBeams(spectrum, *structure.system->assembly);
    return spectrum;
}

}  // namespace sway
