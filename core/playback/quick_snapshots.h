#pragma once

#include <memory>
#include <optional>

#include "core/base/cached.h"
#include "core/playback/snapshot.h"

namespace sway {

/// Makes the snapshots of a large reduced model in single precision, which halves the memory that u = B v
/// reads. They are only for the screen.
class QuickSnapshots {
public:
    /// Empty for a small or a full model, and if rounding could show in the colours of the bar forces.
    std::optional<Snapshot> make(const ReducedModel& model, const State& state);

private:
    /// Their columns in nodal rows, and perhaps more.
    const Eigen::MatrixXf& grownVectors(const System& system,
                                        const std::vector<std::shared_ptr<const Vector>>& grown);

    std::vector<std::shared_ptr<const Vector>> grown_;
    Eigen::MatrixXf grownVectors_;
    Cached<std::vector<float>(std::shared_ptr<const System>, std::vector<double>, SharedBreaks)> largeForces_;
    Cached<QuickAxialForces(std::shared_ptr<const Assembly>)> forces_;
    Cached<Eigen::MatrixXf(std::shared_ptr<const System>, SharedBasis)> vectors_;
};

}  // namespace sway
