#include "ui/modelling/sheet_results.h"

#include "core/base/text.h"
#include "core/model/beams.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

double unlessRounding(double value, double scale) {
    return std::abs(value) < roundingShare * scale ? 0 : value;
}

/// An empty list gives no values.
ResultColumn::Values listed(std::vector<double> values, double scale) {
    return [values = std::move(values), scale](int index) {
        return values.empty() ? NAN : unlessRounding(values[index], scale);
    };
}

ResultColumn resultColumn(const std::string& name, Quantity quantity, const char* tip,
                          ResultColumn::Values values) {
    return {{Column::Ignore, name, quantity}, tip, std::move(values)};
}

std::vector<ResultColumn> resultsOfNodes(const Scene& scene, const Snapshot& snapshot,
                                         const Balance& balance) {
    const Truss& truss = scene.truss();
    std::vector<ResultColumn> columns;
    for (int axis = 0; axis < truss.dimension(); ++axis) {
        const auto moved = transformed(allIndices(snapshot.displacements.empty() ? 0 : truss.nodeCount()),
                                       [&](int node) { return snapshot.displacementOf(node)[axis]; });
        columns.push_back(resultColumn(formatted("u{}", "xyz"[axis]), Quantity::Length, "The displacement",
                                       listed(moved, snapshot.largestDisplacement)));
    }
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
            formatted("R{}{}", turns ? "M" : "", "xyz"[motion % 3]),
            turns ? Quantity::Moment : Quantity::Force,
            "The reaction of the support on the node. A large model has it under Static or Reactions.",
            listed(std::move(values), largest * (turns ? truss.bounds().size() : 1))));
    }
    return columns;
}

std::vector<ResultColumn> resultsOfMembers(const Scene& scene, const Snapshot& snapshot) {
    const auto field = [&](ResultField name) {
        const std::vector<float> values = snapshot.field(name);
        const auto largest =
            std::ranges::max_element(values, {}, [](float value) { return std::abs(value); });
        return listed({values.begin(), values.end()}, values.empty() ? 0 : std::abs(*largest));
    };
    std::vector<ResultColumn> columns{
        {{Column::Ignore, "Length", {}, shownUnit(scene, {}, Quantity::Length)},
         "Between its nodes",
         [model = scene.model](int bar) { return norm(model->truss.span(bar)); }},
        resultColumn("Force", Quantity::Force, "The axial force; tension is positive",
                     field(ResultField::Force)),
        resultColumn("Stress", Quantity::Stress, "The axial force over the area",
                     field(ResultField::Stress))};
    if (hasBeams(scene)) {
        // These take long, so they are worked out only for the rows that are asked for.
        const auto forcesOf = [assembly = snapshot.assembly,
                               members = snapshot.assembly
                                             ? std::make_shared<MemberResults>(snapshot.members())
                                             : nullptr](int bar) {
            return assembly ? members->forcesOf(bar)
                            : MemberForces{.largestMoment = NAN, .largestStress = NAN};
        };
        columns.push_back(resultColumn(
            "Moment", Quantity::Moment, "The largest bending moment along it",
            [forcesOf, lengthOf = columns.front().values](int bar) {
                const MemberForces forces = forcesOf(bar);
                return unlessRounding(forces.largestMoment, norm(forces.onEnds[0].force) * lengthOf(bar));
            }));
        columns.push_back(resultColumn("Largest stress", Quantity::Stress, "From axial force and bending",
                                       [forcesOf](int bar) { return forcesOf(bar).largestStress; }));
    }
    return columns;
}

}  // namespace

std::vector<ResultColumn> resultColumns(Session& session, bool ofMembers) {
    static const Snapshot none;
    const Scene& scene = session.scene();
    const Playback& playback = session.playback();
    // A mode has no size, the frame of an earlier model has other rows, and an underbraced one has no forces.
    const bool applies = playback.frame().snapshot.isOf(*scene.model) && !playback.problem() &&
                         !playback.shownResult().isShape();
    const Snapshot& motion = applies ? playback.frame().snapshot : none;
    const Snapshot& forces = session.analyses().isUnderbraced() ? none : motion;
    std::vector<ResultColumn> columns =
        ofMembers ? resultsOfMembers(scene, forces)
                  : resultsOfNodes(scene, motion, forces.balance.value_or(Balance{}));
    const Display display = playback.display();
    for (ResultColumn& result : columns) {
        if (const std::optional<Quantity> quantity = result.column.quantity) {
            result.column.unit = unitFor(scene, display, *quantity, 0);
        }
    }
    return columns;
}

}  // namespace sway
