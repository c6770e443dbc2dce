#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/reactions.h"

namespace sway {

/// Reads the same supports at one instant after another, as a table of a run needs.
///
/// A ReactionMeter works on the whole model each time. In a linear reduced run, though, the reactions are an
/// affine function of the few numbers of a Loading. Once a set-up has been read as often as there are such
/// numbers, that function is tabulated, and a reading no longer grows with the model.
class ReactionSeries {
public:
    /// These are the nodes' numbers, since a replayed edit may add and remove nodes.
    explicit ReactionSeries(std::vector<std::int64_t> supports) : supports_(std::move(supports)) {}

    /// `state` is that of a run of `setup` at `time`.
    void read(const std::shared_ptr<const Setup>& setup, const State& state, const Excitation& excitation,
              double time);

    // These give the last reading. A node that is not held has zeros.

    [[nodiscard]] Vec3 total() const { return tripleAt(0); }
    [[nodiscard]] Vec3 force(std::size_t support) const { return tripleAt(1 + support); }
    [[nodiscard]] Vec3 moment(std::size_t support) const { return tripleAt(1 + supports_.size() + support); }

private:
    [[nodiscard]] Vec3 tripleAt(std::size_t index) const {
        const auto first = static_cast<Index>(3 * index);
        return first < values_.size() ? Vec3{values_[first], values_[first + 1], values_[first + 2]} : Vec3{};
    }
    [[nodiscard]] Vector valuesIn(const Balance& balance) const;
    void tabulate(Loading loading, LinkageState linkage);

    std::vector<std::int64_t> supports_;
    ReactionMeter meter_;
    std::shared_ptr<const Setup> setup_;
    Index readings_ = 0;  ///< Of this set-up.
    Vector offset_;
    Matrix gradient_;  ///< It is empty until the function has been tabulated.
    Vector inputs_;
    Vector values_;
};

}  // namespace sway
