#include "core/analysis/reaction_series.h"

#include <algorithm>

namespace sway {
namespace {

/// Visits each number on which the reactions of a linear run depend.
void forEachInput(auto& loading, auto& linkage, const auto& visit) {
    for (auto* part : {&loading.strained, &loading.amplitudes, &loading.ofJoints}) {
        std::for_each(part->begin(), part->end(), visit);
    }
    for (auto& joint : linkage.joints) {
        for (auto* part : {&joint.force, &joint.torques[0], &joint.torques[1]}) {
            std::ranges::for_each(part->coordinates, visit);
        }
    }
}

}  // namespace

void ReactionSeries::read(const std::shared_ptr<const Setup>& setup, const State& state,
                          const Excitation& excitation, double time) {
    if (setup != setup_) {
        setup_ = setup;
        readings_ = 0;
        gradient_.resize(0, 0);
    }
    const CoupledModel& model = *setup->dynamics.model;
    if (state.nonlinear || !model.hasModes()) {
        values_ = valuesIn(meter_.read(setup, state, excitation, time));
        return;
    }
    const Loading loading = model.loadingAt(state, excitation.amplitudes(time));
    Index count = 0;
    forEachInput(loading, state.linkage, [&](double) { ++count; });
    if (++readings_ <= count) {
        values_ = valuesIn(meter_.readLinear(setup, loading, state.linkage));
        return;
    }
    if (gradient_.cols() != count || gradient_.rows() == 0) {
        inputs_.resize(count);
        tabulate(loading, state.linkage);
    }
    Index next = 0;
    forEachInput(loading, state.linkage, [&](double input) { inputs_[next++] = input; });
    values_ = offset_;
    values_.noalias() += gradient_ * inputs_;
}

Vector ReactionSeries::valuesIn(const Balance& balance) const {
    const Truss& truss = setup_->dynamics.model->system->truss();
    const Index count = std::ssize(supports_);
    Vector values = Vector::Zero(3 * (1 + (balance.moments.empty() ? 1 : 2) * count));
    values.head(3) = asVector(balance.held);
    for (Index support = 0; support < count; ++support) {
        const int node = truss.nodeNumbers().find(supports_[support], truss.nodeCount()).value_or(-1);
        const auto found = std::ranges::find(balance.reactions, node, &std::pair<int, Vec3>::first);
        if (found == balance.reactions.end()) {
            continue;
        }
        values.segment(3 * (1 + support), 3) = asVector(found->second);
        if (!balance.moments.empty()) {
            values.segment(3 * (1 + count + support), 3) =
                asVector(balance.moments[found - balance.reactions.begin()]);
        }
    }
    return values;
}

/// A prestress gives the offset. Each input in turn is set so high that the offset's rounding is lost beside
/// it, and to a power of two, by which the division is exact.
void ReactionSeries::tabulate(Loading loading, LinkageState linkage) {
    constexpr double high = 0x1p60;
    const auto evaluate = [&] { return valuesIn(meter_.readLinear(setup_, loading, linkage)); };
    forEachInput(loading, linkage, [](double& input) { input = 0; });
    offset_ = evaluate();
    gradient_.resize(offset_.size(), inputs_.size());
    Index column = 0;
    forEachInput(loading, linkage, [&](double& input) {
        input = high;
        gradient_.col(column++) = (evaluate() - offset_) / high;
        input = 0;
    });
}

}  // namespace sway
