#include "ui/modelling/sheet_results.h"

#include "core/base/text.h"
#include "core/model/beams.h"

namespace sway {
namespace {

constexpr double roundingInResults = 1e-6;  // A snapshot has single precision.

ResultColumn resultColumn(const Scene& scene, const std::string& name, Quantity quantity, const char* tip,
                          const ResultColumn::Values& values) {
    return {{Column::Ignore, name, quantity, shownUnit(scene, scene.view.units, quantity)},
            values ? values : [](int) { return NAN; },
            tip};
}

/// What is only rounding beside `scale` reads as 0. An empty list gives no values.
ResultColumn::Values listed(std::vector<double> values, double scale) {
    return [values = std::move(values), scale](int index) {
        const double value = values.empty() ? NAN : values[index];
        return std::abs(value) < roundingInResults * scale ? 0 : value;
    };
}

std::vector<ResultColumn> resultsOfNodes(const Scene& scene, const Snapshot* snapshot, bool haveMeaning) {
    const Truss& truss = scene.truss();
    std::vector<ResultColumn> columns;
    for (int axis = 0; axis < truss.dimension(); ++axis) {
        const auto moved = [&](int node) { return snapshot->displacementOf(node)[axis]; };
        columns.push_back(resultColumn(
            scene, formatted("u{}", "xyz"[axis]), Quantity::Length, "The displacement",
            snapshot != nullptr
                ? listed(transformed(allIndices(truss.nodeCount()), moved), snapshot->largestDisplacement)
                : nullptr));
    }
    const Balance balance =
        snapshot != nullptr && haveMeaning ? snapshot->balance.value_or(Balance{}) : Balance{};
    double largest = 0;
    for (const auto& [node, force] : balance.reactions) {
        largest = std::max(largest, norm(force));
    }
    for (int motion = 0; motion < (hasBeams(scene) ? 6 : 3); ++motion) {
        if (!allMotions(truss.dimension())[motion]) {
            continue;
        }
        const bool turns = motion >= 3;
        std::vector<double> values(truss.nodeCount(), NAN);
        for (std::size_t held = 0; held < (turns ? balance.moments.size() : balance.reactions.size());
             ++held) {
            const auto& [node, force] = balance.reactions[held];
            values[node] = (turns ? balance.moments[held] : force)[motion % 3];
        }
        columns.push_back(resultColumn(
            scene, formatted("Reaction {}{}", turns ? "M" : "", "xyz"[motion % 3]),
            turns ? Quantity::Moment : Quantity::Force,
            "What the support exerts on the node. A large model has it under Static or Reactions.",
            listed(std::move(values), largest * (turns ? truss.bounds().size() : 1))));
    }
    return columns;
}

std::vector<ResultColumn> resultsOfMembers(const Scene& scene,
                                           const std::shared_ptr<const Snapshot>& snapshot) {
    const auto field = [&](ResultField name) {
        const std::vector<float> values = snapshot ? snapshot->field(name) : std::vector<float>{};
        const auto largest =
            std::ranges::max_element(values, {}, [](float value) { return std::abs(value); });
        return listed({values.begin(), values.end()}, values.empty() ? 0 : std::abs(*largest));
    };
    std::vector<ResultColumn> columns{
        resultColumn(scene, "Length", Quantity::Length, "Between its nodes",
                     [model = scene.model](int bar) { return norm(model->truss.span(bar)); }),
        resultColumn(scene, "Force", Quantity::Force, "The axial force; tension is positive",
                     field(ResultField::Force)),
        resultColumn(scene, "Stress", Quantity::Stress, "The axial force over the area",
                     field(ResultField::Stress))};
    columns.front().column.unit = shownUnit(scene, {}, Quantity::Length);
    if (hasBeams(scene)) {
        // These take long, so they are worked out only for the rows that are asked for.
        const auto members = snapshot ? std::make_shared<MemberResults>(snapshot->members()) : nullptr;
        const auto largest = [&](double MemberForces::* value) -> ResultColumn::Values {
            return
                [snapshot, members, value](int bar) { return members ? members->forcesOf(bar).*value : NAN; };
        };
        columns.push_back(resultColumn(scene, "Moment", Quantity::Moment,
                                       "The largest bending moment along it",
                                       largest(&MemberForces::largestMoment)));
        columns.push_back(resultColumn(scene, "Largest stress", Quantity::Stress,
                                       "From axial force and bending",
                                       largest(&MemberForces::largestStress)));
    }
    return columns;
}

}  // namespace

std::vector<ResultColumn> resultColumns(const Scene& scene, bool ofMembers,
                                        const std::shared_ptr<const Snapshot>& snapshot, bool haveMeaning) {
    return ofMembers ? resultsOfMembers(scene, haveMeaning ? snapshot : nullptr)
                     : resultsOfNodes(scene, snapshot.get(), haveMeaning);
}

}  // namespace sway
