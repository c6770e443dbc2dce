#include <algorithm>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/section_catalogue.h"
#include "core/model/unit_labels.h"
#include "core/playback/free_body.h"
#include "core/playback/probe.h"
#include "ui/panels/end_force_table.h"
#include "ui/panels/panels.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

/// The numbers of the one selected node, bar or body.
class Inspector : public Panel {
public:
    Inspector(Session& session, const std::function<void()>& onPinned, const std::function<void()>& onEdit,
              const std::function<void()>& onInfluence)
        : Panel(session) {
        setObjectName("inspector");
        setAttribute(Qt::WA_StyledBackground);
        setAttribute(Qt::WA_NoMousePropagation);
        setCursor(Qt::ArrowCursor);
        text_->setMinimumWidth(270);
        layOut(this, Qt::Vertical, {8, 6, 8, 6}, usualSpacing,
               {text_, endForces_, makeRow({pin_, influence_, edit_, break_, Stretched{}})});
        connect(edit_, &QAbstractButton::clicked, this, onEdit);
        connect(influence_, &QAbstractButton::clicked, this, onInfluence);
        connect(pin_, &QAbstractButton::clicked, this, onPinned);
        hide();
        connect(&selection(), &Selection::changed, this, &Inspector::refresh);
        onFrames(100, [this] { refresh(); });
    }

private:
    void pin() {
        edit("pin a probe", [&](Scene& scene) {
            if (const std::vector<int>& bodies = selection().linkage().bodies; !bodies.empty()) {
                scene.view.probedBodies.push_back(bodies.front());
            } else if (const std::optional<int> bar = selection().bar()) {
                scene.view.probedBars.push_back(*bar);
            } else {
                scene.view.probedNodes.push_back(selection().nodes().front());
            }
        });
    }

    /// The unit is the picture's.
    [[nodiscard]] ShownUnit shown(Quantity quantity, double size) const {
        return unitFor(scene(), playback().display(), quantity, std::abs(size));
    }
    [[nodiscard]] std::string written(Quantity quantity, double value) const {
        return withTrueMinus(shown(quantity, value).format(value));
    }

    /// A component that is only rounding beside the rest, or is below `rounding`, is written as 0.
    static std::string components(const Vec3& vector, const ShownUnit& unit, Directions axes,
                                  double rounding) {
        std::vector<std::string> parts;
        for (int axis = 0; axis < 3; ++axis) {
            if (axes[axis]) {
                const double part =
                    std::abs(vector[axis]) < std::max(1e-9 * norm(vector), rounding) ? 0 : vector[axis];
                parts.push_back(withTrueMinus(formatNumber(unit.factor * part, 3)));
            }
        }
        return (parts.size() > 1 ? "(" + joined(parts) + ")" : parts.front()) +
               (unit.symbol.empty() ? "" : " " + unit.symbol);
    }

    [[nodiscard]] std::string components(const Vec3& vector, Quantity quantity, Directions axes,
                                         double rounding = 0) const {
        return components(vector, shown(quantity, norm(vector)), axes, rounding);
    }

    /// Names the node's rows in K.
    [[nodiscard]] std::string unknownsOf(int node) const {
        const System* system = analyses().structure() ? analyses().structure()->system.get() : nullptr;
        const DofLayout layout = canTurn(node) ? system->layout() : scene().truss().layout();
        std::array<std::vector<std::string>, 2> unknowns;  // The rotations have a line of their own.
        for (int motion = 0; motion < 6; ++motion) {
            if (const Index row = layout.rowOfMotion(node, motion); row >= 0) {
                const bool fixed =
                    system != nullptr &&
                    (motion < 3 ? system->dofs.fixed()[node] : system->dofs.fixedRotations(node))[motion % 3];
                unknowns.at(motion / 3).push_back(std::to_string(row + 1) + (fixed ? " fixed" : ""));
            }
        }
        return joined(unknowns[0]) +
               (unknowns[1].empty() ? "" : "\nUnknowns of rotation " + joined(unknowns[1]));
    }

    [[nodiscard]] std::string describeNode(int node, const Snapshot& snapshot) const {
        const Truss& truss = scene().truss();
        const Directions along = allDirections(truss.dimension());
        const Directions about = allRotations(truss.dimension());
        const double size = truss.bounds().size();
        const double still = 1e-9 * snapshot.largestDisplacement;
        const auto position = transformed(allIndices(truss.dimension()),
                                          [&](int axis) { return formatNumber(truss.nodes()[node][axis]); });
        std::string text =
            formatted("Node {} at ({}) {}\nUnknowns {}\nDisplaced by {}", truss.numberOf(node),
                      joined(position), unitLabel(scene(), Quantity::Length), unknownsOf(node),
                      components(snapshot.displacementOf(node), Quantity::Length, along, still));
        const bool turns = snapshot.hasBeams() && snapshot.assembly->elements.turns(node);
        if (turns) {
            const Vec3 rotation = snapshot.layout.rotationAt(snapshot.displacements, node);
            text += formatted("\nTurned by {}°",
                              components(rotation, ShownUnit{.factor = 1 / radians(1)}, about, still / size));
        }
        const Balance balance = snapshot.balance.value_or(Balance{});
        for (std::size_t index = 0; index < balance.reactions.size(); ++index) {
            if (const auto& [held, force] = balance.reactions[index]; held == node) {
                const double rounding = forceRoundingIn(snapshot);
                text += "\nReaction " + components(force, Quantity::Force, along, rounding);
                if (turns && !balance.moments.empty() && balance.moments[index] != Vec3{}) {
                    text += "\nReaction moment " +
                            components(balance.moments[index], Quantity::Moment, about, rounding * size);
                }
            }
        }
        return text;
    }

    /// Gives text such as "3 from node 1 to 2, 4 m long".
    [[nodiscard]] std::string placeOf(int bar) const {
        const Truss& truss = scene().truss();
        return formatted("{} from node {} to {}, {} long", truss.barNumbers()[bar],
                         truss.numberOf(truss.bars()[bar][0]), truss.numberOf(truss.bars()[bar][1]),
                         withUnit(scene(), norm(truss.span(bar)), Quantity::Length));
    }

    /// Gives a line on how near the member is to failing, or nothing.
    [[nodiscard]] std::string describeState(int bar, const Snapshot& snapshot) const {
        if (!snapshot.isOf(*scene().model) || snapshot.axialForces.empty()) {
            return "";
        }
        const Assembly& assembly = *snapshot.assembly;
        const OwnLaw law = assembly.elements.lawOf(bar, snapshot.law);
        const double force = snapshot.axialForces[bar];
        std::vector<std::string> parts;
        if (law.isBroken || law.onlyPulls) {
            parts.emplace_back(law.isBroken ? "Broken" : (force > 0 ? "Taut" : "Slack"));
        } else if (!assembly.eulerLoads.empty() && std::isfinite(assembly.eulerLoads[bar])) {
            parts.push_back("Euler load " + written(Quantity::Force, assembly.eulerLoads[bar]));
        }
        if (const double strength = assembly.elements.traitsOf(bar).strength;
            std::isfinite(strength) && !law.isBroken) {
            parts.push_back(formatted("At {:.0f}% of its strength", 100 * std::abs(force) / strength));
        }
        return parts.empty() ? "" : "\n" + joined(parts, "\n");
    }

    [[nodiscard]] std::string describeBar(int bar, const Snapshot& snapshot, bool withForce) const {
        const Truss& truss = scene().truss();
        const auto [from, to] = truss.bars()[bar];
        const auto rowsOf = [layout = truss.layout()](int node) {
            return formatted("{}-{}", layout.row(node) + 1, layout.row(node, layout.dimension() - 1) + 1);
        };
        const std::string text =
            formatted("{} {}\nUnknowns {} and {}\n",
                      asSentence(QString::fromStdString(nameOf(elementKindsOf(scene())[bar]))).toStdString(),
                      placeOf(bar), rowsOf(from), rowsOf(to));
        const auto& setup = playback().frame().setup;
        if (!withForce || !setup || setup->scene.model != scene().model) {
            return text + "Its force has no meaning here";
        }
        const auto [force, stress] = barForceIn(*setup, snapshot, bar);
        const double area = setup->structure->system->assembly->elements.member(bar).area;
        const bool isZero = snapshot.isOf(*scene().model) && std::abs(force) <= forceRoundingIn(snapshot);
        return text +
               formatted("Area {}\nForce {}, stress {}", withUnit(scene(), area, Quantity::Area),
                         written(Quantity::Force, isZero ? 0 : force),
                         written(Quantity::Stress, isZero ? 0 : stress)) +
               describeState(bar, snapshot);
    }

    [[nodiscard]] std::string describeSection(const Beam& beam) const {
        const Section& section = beam.section;
        const std::vector<StandardSection> all = standardSections(unitsOf(scene()));
        if (const auto found =
                findStandardSection(all, {.section = section, .youngsModulus = beam.youngsModulus})) {
            return all[*found].name;
        }
        if (section.shape != Section::Shape::General) {
            const ShownUnit length = shownUnit(scene(), scene().view.units, Quantity::Length);
            return formatted("{} {}", describeShape(section, length.factor), length.symbol);
        }
        const SectionConstants& constants = beam.constants;
        return formatted("A = {}, Iz = {}", withUnit(scene(), constants.area, Quantity::Area),
                         withUnit(scene(), constants.iz, Quantity::SecondMoment));
    }

    void showBeam(const Beam& beam, const Snapshot& snapshot, bool withForces) {
        std::string text = formatted("Beam {}\n{}\n", placeOf(beam.index), describeSection(beam));
        if (withForces) {
            const MemberResults results = snapshot.members();
            const MemberForces forces = results.forcesOf(beam.index);
            const std::vector<BeamStation> ends = results.stationsOf(beam.index, 1);
            const double rounding =
                std::max(forceRoundingIn(snapshot), roundingShare * norm(ends.front().forces.force));
            endForces_->setForces(scene(), playback().display(), beam.index,
                                  {ends.front().forces, ends.back().forces}, rounding);
            const bool bends = forces.largestMoment > rounding * beam.length;
            const bool isIdle = !bends && norm(ends.front().forces.force) <= rounding;
            text += bends
                        ? formatted("Largest moment {}, {}", written(Quantity::Moment, forces.largestMoment),
                                    placeAlong(beam, forces.largestMomentAt))
                        : "It does not bend";
            text += "\nLargest stress " + written(Quantity::Stress, isIdle ? 0 : forces.largestStress) +
                    describeState(beam.index, snapshot);
        } else {
            text += "Its forces have no meaning here";
        }
        text_->setText(QString::fromStdString(text));
    }

    [[nodiscard]] std::string placeAlong(const Beam& beam, double position) const {
        const Truss& truss = scene().truss();
        const Bar& ends = truss.bars()[beam.index];
        if (position < 1e-3 || position > 1 - 1e-3) {
            return formatted("at node {}", truss.numberOf(position < 0.5 ? ends[0] : ends[1]));
        }
        return formatted("{} along", withUnit(scene(), position * beam.length, Quantity::Length));
    }

    [[nodiscard]] std::string describeBody(int body, const Snapshot& snapshot) const {
        const BodyState state =
            body < std::ssize(snapshot.linkage.bodies) ? snapshot.linkage.bodies[body] : BodyState{};
        return formatted(
            "{}, {}\nDisplaced by {}\nTurned by {}°", scene().bodies[body].name,
            withUnit(scene(), scene().bodies[body].mass, Quantity::Mass),
            components(state.displacement, Quantity::Length, allDirections(scene().truss().dimension())),
            formatNumber(norm(state.rotation.vector()) / radians(1), 3));
    }

    void refresh() override {
        const std::optional<int> bar = selection().bar();
        const NodeList& nodes = selection().nodes();
        const std::vector<int>& bodies = selection().linkage().bodies;
        setVisible(bar || nodes.size() + bodies.size() == 1);
        if (isHidden()) {
            return;
        }
        const Snapshot& snapshot = playback().frame().snapshot;
        edit_->setVisible(bodies.empty());
        const bool isLinear = geometryOf(scene()) == Geometry::Linear;
        influence_->setVisible(bodies.empty() && isLinear);
        break_->setVisible(bar && !isLinear);
        break_->setEnabled(bar && snapshot.isOf(*scene().model) && !isBroken(snapshot.law.breaks, *bar));
        const BeamElement* beam =
            bar && snapshot.isOf(*scene().model) ? snapshot.assembly->elements.beam(*bar) : nullptr;
        const bool withForce = analyses().structure() && !analyses().isUnderbraced();
        endForces_->setVisible(beam != nullptr && withForce);
        if (!bodies.empty()) {
            text_->setText(QString::fromStdString(describeBody(bodies.front(), snapshot)));
            pin_->setEnabled(std::ranges::count(scene().view.probedBodies, bodies.front()) == 0);
            return;
        }
        if (beam != nullptr) {
            showBeam(beam->beam, snapshot, withForce);
        } else {
            text_->setText(QString::fromStdString(bar ? describeBar(*bar, snapshot, withForce)
                                                      : describeNode(nodes.front(), snapshot)));
        }
        const ViewSettings& view = scene().view;
        pin_->setEnabled(bar ? withForce && std::ranges::count(view.probedBars, *bar) == 0
                             : std::ranges::count(view.probedNodes, nodes.front()) == 0);
    }

    QLabel* text_ = makeLabel("inspectorText");
    EndForceTable* endForces_ = new EndForceTable;
    QAbstractButton* edit_ =
        makeButton("editSelection", "Edit", "Show its controls under Edit the structure", [] {});
    QAbstractButton* influence_ = makeButton("showInfluence", "Influence line",
                                             "Plot how it changes as a load moves along the deck", [] {});
    QAbstractButton* break_ = makeButton("breakMember", "Break", "Break it now; Reset mends it", [this] {
        if (const std::optional<int> bar = selection().bar()) {
            session().breakMember(*bar);
        }
    });
    QAbstractButton* pin_ = makeButton("pin", "Pin as a probe", "Plot its history", [this] { pin(); });
};

}  // namespace

QWidget* makeInspector(Session& session, const std::function<void()>& onPinned,
                       const std::function<void()>& onEdit, const std::function<void()>& onInfluence) {
    return new Inspector(session, onPinned, onEdit, onInfluence);
}

}  // namespace sway
