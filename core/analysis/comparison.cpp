#include "core/analysis/comparison.h"

#include <algorithm>

#include "core/assembly/remeshing.h"
#include "core/base/text.h"

namespace sway {
namespace {

/// The scene's model with another basis. The analysis goes on with that scene.
std::shared_ptr<const CoupledModel> modelWith(Analysis& analysis, BasisType type, Index size) {
    Scene scene = analysis.scene();
    scene.basis.type = type;
    scene.basis.size = static_cast<int>(size);
    analysis.setScene(scene, analysis.progress());
    return analysis.reducedModel();
}

}  // namespace

void Errors::add(const Errors& other, double memory) {
    displacement.add(other.displacement, memory);
    force.add(other.force, memory);
    energy.add(other.energy, memory);
}

ReferenceSolution::ReferenceSolution(const System& system, Vector displacement, const SharedBreaks& breaks)
    : assembly_(system.assembly.get()),
      large_(system.nonlinearForce.get()),
      displacement_(std::move(displacement)) {
    if (large_ == nullptr) {
        own_ = squaresOf(displacement_);
        return;
    }
    stresses_ = large_->stresses(large_->strains(displacement_), breaks);
    const auto [energy, force] = large_->squaresOf(stresses_);
    own_ = {displacement_.head(assembly_->layout().translationRows()).squaredNorm(), force, energy};
}

ReferenceSolution::Squares ReferenceSolution::squaresOf(const Vector& nodal) const {
    const Elements::Response members = assembly_->elements.response(nodal);
    // The members' own sum is several times faster than uᵀKu, but a stored matrix may hold more than they do.
    return {.displacement = nodal.head(assembly_->layout().translationRows()).squaredNorm(),
            .force = members.squaredForces,
            .energy = assembly_->usesStoredStiffness ? std::max(0.0, nodal.dot(assembly_->stiffness * nodal))
                                                     : 2 * members.strainEnergy};
}

Errors ReferenceSolution::measure(const Vector& approximation, const SharedBreaks& breaks) const {
    const Vector whole = withOtherRowsOf(approximation, displacement_);
    Squares error;
    if (large_ == nullptr) {
        error = squaresOf(whole - displacement_);
    } else {
        error.displacement =
            (whole - displacement_).head(assembly_->layout().translationRows()).squaredNorm();
        std::tie(error.energy, error.force) =
            large_->squaresOf(large_->stresses(large_->strains(whole), breaks) - stresses_);
    }
    return {{error.displacement, own_.displacement}, {error.force, own_.force}, {error.energy, own_.energy}};
}

ReferenceRun::ReferenceRun(Analysis& analysis) {
    constexpr std::int64_t mostInstants = 64;
    const Timing timing = analysis.timing();
    dynamics_ = analysis.reference(timing.step);
    sampleRun(dynamics_, timing.stepCount(), mostInstants, analysis.progress(),
              [&](const Simulation& simulation) {
                  times_.push_back(simulation.time());
                  instants_.emplace_back(*simulation.model().system,
                                         simulation.model().displacements(simulation.state()),
                                         simulation.state().breaks());
              });
}

Errors ReferenceRun::measure(std::shared_ptr<const CoupledModel> model) const {
    Dynamics dynamics = dynamics_;
    dynamics.model = std::move(model);
    Simulation simulation(dynamics);
    Errors errors;
    for (std::size_t i = 0; i < times_.size(); ++i) {
        simulation.advanceTo(times_[i]);
        errors.add(instants_[i].measure(simulation.model().displacements(simulation.state()),
                                        simulation.state().breaks()));
    }
    return errors;
}

std::vector<Convergence> studyConvergence(const Scene& scene, Index largest, const Progress& progress) {
    using enum BasisType;
    Analysis analysis(largest);
    analysis.setScene(scene, progress);
    const ProgressScope scope(&progress);
    std::vector<BasisType> types;
    for (const BasisName& basis : basisTypes()) {
        if (basis.type != Full && (basis.type != File || scene.basis.file) &&
            (analysis.structure()->factor || !methodOf(basis.type).needsStableTruss)) {
            types.push_back(basis.type);
        }
    }
    const ReferenceRun reference(analysis);
    std::vector<Convergence> curves;
    for (const BasisType type : types) {
        Convergence curve{.type = type};
        for (Index size = 1; curve.sizes.empty() || curve.sizes.back() < largest; size += 1 + size / 4) {
            const auto model = modelWith(analysis, type, std::min(size, largest));
            if (!curve.sizes.empty() && model->ownSize() == curve.sizes.back()) {
                break;
            }
            progress.report("Measuring the errors of " + nameOf(type),
                            static_cast<double>(curves.size()) / static_cast<double>(types.size()));
            curve.sizes.push_back(model->ownSize());
            curve.errors.push_back(reference.measure(model));
        }
        curves.push_back(std::move(curve));
    }
    return curves;
}

SizeChoice chooseSize(Analysis& analysis, double tolerance) {
    const Scene scene = analysis.scene();
    (void)analysis.reducedModel();  // This refuses a basis that does not apply, before the long run.
    const ReferenceRun reference(analysis);
    const auto attempt = [&](Index size) {
        analysis.progress().report(formatted("Trying {}", counted(size, "vector")));
        const auto model = modelWith(analysis, scene.basis.type, size);
        const double error = reference.measure(model).energy.relative();
        return SizeChoice{model->ownSize(), error, error <= tolerance};
    };
    SizeChoice enough = attempt(60);
    if (!enough.reached && enough.size == 60) {
        enough = attempt(240);
    }
    // The error all but always falls as the size grows, so bisection finds the smallest, and always one that
    // does.
    for (Index tooFew = 0;
         enough.reached && enough.size - tooFew > 1 && scene.basis.type != BasisType::Full;) {
        const SizeChoice middle = attempt((tooFew + enough.size) / 2);
        if (middle.reached) {
            enough = middle;
        } else {
            tooFew = middle.size;
        }
    }
    analysis.setScene(scene, analysis.progress());
    return enough;
}

std::string describe(const SizeChoice& choice, double tolerance) {
    return formatted("With {}, the true error in the strain-energy norm is {}, {} the {} asked for.",
                     counted(choice.size, "vector"), formatError(choice.error),
                     choice.reached ? "within" : "still above", formatError(tolerance));
}

std::optional<Vector> ownResultAt(const OwnResult& result, double time, double step) {
    const ConstMatrixRef coordinates = asMatrix(result.coordinates);
    const auto last = static_cast<double>(coordinates.cols() - 1);
    double place = result.isStatic() ? 0 : time / step;
    if (!result.times.empty()) {
        const auto next = std::clamp(std::ranges::upper_bound(result.times, time), result.times.begin() + 1,
                                     result.times.end() - 1);
        place = static_cast<double>(next - result.times.begin()) - (*next - time) / (next[0] - next[-1]);
    }
    if (place < -1e-6 || place > last + 1e-6) {
        return std::nullopt;
    }
    const auto before = static_cast<Index>(std::clamp(place, 0.0, last));
    const Index after = std::min(before + 1, coordinates.cols() - 1);
    const Vector mixed = coordinates.col(before) + (place - static_cast<double>(before)) *
                                                       (coordinates.col(after) - coordinates.col(before));
    return result.basis.values.empty() ? mixed : Vector(asMatrix(result.basis) * mixed);
}

}  // namespace sway
