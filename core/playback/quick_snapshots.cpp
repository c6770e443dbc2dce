#include "core/playback/quick_snapshots.h"

#include <cmath>
#include <limits>

#include "core/base/memory.h"

namespace sway {
namespace {

/// The matrix T B.
Eigen::MatrixXf nodalVectors(const std::shared_ptr<const System>& system, const SharedBasis& basis) {
    Eigen::MatrixXf vectors(system->layout().size(), basis->size());
    preferLargePages(vectors.data(), sizeof(float) * vectors.size());
    for (Index column = 0; column < vectors.cols(); ++column) {
        vectors.col(column) = system->dofs.toNodes(basis->vectors.col(column)).cast<float>();
    }
    return vectors;
}

}  // namespace

const Eigen::MatrixXf& QuickSnapshots::grownVectors(const System& system,
                                                    const std::vector<std::shared_ptr<const Vector>>& grown) {
    const auto kept = std::ranges::mismatch(grown, grown_).in1 - grown.begin();
    if (kept < std::ssize(grown)) {
        grown_ = grown;
        grownVectors_.conservativeResize(system.layout().size(), std::ssize(grown));
        for (Index column = kept; column < grownVectors_.cols(); ++column) {
            grownVectors_.col(column) = system.dofs.toNodes(*grown[column]).cast<float>();
        }
    }
    return grownVectors_;
}

std::optional<Snapshot> QuickSnapshots::make(const ReducedModel& model, const State& state) {
    constexpr int fewestNodes = 2000;
    const System& system = *model.system;
    const DofLayout& layout = system.layout();
    if (layout.dimension() != 3 || layout.nodeCount() < fewestNodes || model.basis->isIdentity() ||
        (system.prestressSignal >= 0 && !state.nonlinear)) {
        return std::nullopt;
    }
    const Eigen::MatrixXf& vectors = *vectors_.get(model.system, model.basis, nodalVectors);
    const QuickAxialForces& forcesOf = *forces_.get(
        system.assembly, [](const auto& assembly) { return QuickAxialForces(assembly->elements); });

    if (!forcesOf.applies()) {
        return std::nullopt;
    }
    Snapshot snapshot{
        .assembly = system.assembly, .layout = layout, .displacements = std::vector<float>(layout.size())};
    const auto addDisplacements = [&](Eigen::Ref<Eigen::VectorXf> sum, const State& of) {
        sum.noalias() += vectors.leftCols(model.size()) * of.position.cast<float>().eval();
        if (of.nonlinear && of.grownCount() > 0) {
            sum.noalias() += grownVectors(system, of.nonlinear->grown).leftCols(of.grownCount()) *
                             of.nonlinear->grownPosition.cast<float>().eval();
        }
        if (of.supportMotion.size() > 0) {
            sum += system.supportDisplacement(of.supportMotion).cast<float>();
        }
    };
    Eigen::Map<Eigen::VectorXf> u(snapshot.displacements.data(), layout.size());
    addDisplacements(u, state);
    if (state.nonlinear) {
        // Many frames lie nearest to the same step.
        const State& strained = state.strained();
        snapshot.law = model.lawOf(state);
        snapshot.axialForces =
            *largeForces_.get(model.system, transformed(strained.position, std::identity()),
                              snapshot.law.breaks, [&](const auto&...) {
                                  Eigen::VectorXf nodal = Eigen::VectorXf::Zero(layout.size());
                                  addDisplacements(nodal, strained);
                                  const Vector forces = system.assembly->elements.axialForces(
                                      nodal.cast<double>(), snapshot.law);
                                  return std::vector<float>(forces.begin(), forces.end());
                              });
    } else {
        snapshot.axialForces = forcesOf(snapshot.displacements);
    }
    snapshot.largestDisplacement =
        std::sqrt(Eigen::Map<const Eigen::Matrix3Xf>(u.data(), 3, layout.meshNodeCount())
                      .colwise()
                      .squaredNorm()
                      .maxCoeff());

    // A force is a small difference of displacements. One step of the colour bar is about 4% of a typical
    // force.
    const Eigen::Map<const Eigen::VectorXf> forces(snapshot.axialForces.data(),
                                                   std::ssize(snapshot.axialForces));
    const double typical = forces.norm() / std::sqrt(forces.size());
    const double rounding =
        std::numeric_limits<float>::epsilon() * snapshot.largestDisplacement * forcesOf.sensitivity();
    return std::isfinite(typical) && rounding > 0 && rounding < 0.04 * typical
               ? std::optional(std::move(snapshot))
               : std::nullopt;
}

}  // namespace sway
