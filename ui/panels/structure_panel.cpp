#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

/// Edits the selected members, and the mass and the load on the selected nodes.
class StructurePanel : public Panel {
public:
    explicit StructurePanel(Session& session) : Panel(session) {
        addRow(makeRow({remove_, add_, restore_}));
        addRow(makeMemberEditor(session));
        addRow(
            {"Point mass", Quantity::Mass,
             "On each selected node; 0 takes it off. It lowers the frequencies of the modes that move it."},
            mass_);
        addRow({"Inertia", Quantity::Inertia,
                "The rotary inertia of each selected node, about the world's axes"},
               inertia_);
        addRow({"Force", Quantity::Force, "On the selected node"}, force_);
        addRow({"Moment", Quantity::Moment,
                "On the selected node, about the world's axes by the right-hand rule"},
               moment_);
        connect(&selection(), &Selection::changed, this, &StructurePanel::refresh);
    }

private:
    [[nodiscard]] const NodeList& nodes() const { return selection().nodes(); }

    [[nodiscard]] std::vector<int> selectedBars() const { return selection().barsIn(scene().truss()); }

    /// Leaves each selected node one point mass, which is its first after `change`, or none if that is empty.
    void editMasses(const QString& label, const std::function<void(PointMass&)>& change) {
        std::vector<PointMass> masses;
        std::map<int, PointMass> selected;
        for (const PointMass& point : materialOf(scene()).pointMasses) {
            if (std::ranges::binary_search(nodes(), point.node)) {
                selected.emplace(point.node, point);
            } else {
                masses.push_back(point);
            }
        }
        for (const int node : nodes()) {
            PointMass point = selected.emplace(node, PointMass{node}).first->second;
            change(point);
            if (point.mass > 0 || point.inertia != Vec3{}) {
                masses.push_back(point);
            }
        }
        edit(label, [&](Scene& scene) { scene.material.pointMasses = masses; });
    }

    void setMass(double mass) {
        editMasses("point mass", [&](PointMass& point) {
            point.mass = mass;
            point.directions.set();
        });
    }

    void setInertia(const Vec3& inertia) {
        editMasses("rotary inertia", [&](PointMass& point) {
            point.inertia = inertia;
            point.products = {};  // They may not fit the new diagonal.
        });
    }

    /// The first point load on the selected node; null if there is none.
    [[nodiscard]] PointLoad* loadIn(Loads& loads) const {
        for (Load& load : loads) {
            if (auto* point = std::get_if<PointLoad>(&load.kind);
                point != nullptr && nodes() == NodeList{point->node}) {
                return point;
            }
        }
        return nullptr;
    }

    void setLoad(const QString& label, Vec3 PointLoad::* part, const Vec3& value) {
        editLoads(label, [&](Loads& loads) {
            if (loadIn(loads) == nullptr) {
                loads.push_back({.kind = PointLoad{nodes().front()}});
            }
            loadIn(loads)->*part = value;
        });
    }

    void refresh() override {
        const std::vector<int> bars = selectedBars();
        const bool stored = analyses().assembly() && analyses().assembly()->usesStoredStiffness;
        if (stored) {
            hint_->setText(
                "K is the file's matrix, so bars cannot change. Choose another stiffness under Material.");
        } else if (bars.empty() && nodes().empty()) {
            hint_->setText("Click a member or a node in the view; Ctrl + click adds a node.");
        } else {
            hint_->setText(qFormatted("Selected: {} and {}", counted(std::ssize(nodes()), "node"),
                                      counted(std::ssize(bars), "member")));
        }
        remove_->setEnabled(!bars.empty() && !stored);
        add_->setEnabled(nodes().size() == 2 && bars.empty() && !stored);
        restore_->setEnabled(isEdited(scene()));
        showNodes();
    }

    void showNodes() {
        const std::vector<PointMass> masses =
            givenMaterial(scene()).pointMasses.value_or(std::vector<PointMass>{});
        const auto found =
            nodes().empty() ? masses.end() : std::ranges::find(masses, nodes().front(), &PointMass::node);
        const PointMass point = found == masses.end() ? PointMass{} : *found;
        Loads loads = loadsInForce();
        const PointLoad* onNode = loadIn(loads);
        const PointLoad load = onNode != nullptr ? *onNode : PointLoad{};
        const auto unlessZero = [](const Vec3& value) {
            return value == Vec3{} ? std::nullopt : std::optional(value);
        };
        const int dimension = scene().truss().dimension();
        const bool turns = std::ranges::any_of(nodes(), [&](int node) { return canTurn(node); });

        mass_->setEnabled(!nodes().empty());
        mass_->setValue(point.mass > 0 ? std::optional(point.mass) : std::nullopt);
        form().setRowVisible(inertia_, turns || point.inertia != Vec3{});
        inertia_->setValue(unlessZero(point.inertia), allRotations(dimension));
        force_->setEnabled(nodes().size() == 1 && scene().truss().isUsed(nodes().front()));
        force_->setValue(unlessZero(load.force), allDirections(dimension));
        form().setRowVisible(moment_, force_->isEnabled() && (turns || load.moment != Vec3{}));
        moment_->setValue(unlessZero(load.moment), allRotations(dimension));
        for (QWidget* field : std::initializer_list<QWidget*>{mass_, force_}) {
            form().setRowVisible(field, !selection().bar());
        }
    }

    QLabel* hint_ = addRow(makeNote("structureHint"));
    QAbstractButton* remove_ = makeButton(
        "removeBars", "Remove",
        "Take the selected bars out while it moves; their forces are let go at once (Delete)", [this] {
            tryEdit("remove bars", [&](const Scene& now) {
                const Scene rest = withoutBars(now, selectedBars());
                return rest.truss().barCount() > 0 ? rest : throw InputError("no bar would be left.");
            });
        });
    QAbstractButton* add_ = makeButton(
        "addBar", "Add a bar", "Join the two selected nodes, in the material of a bar that meets them",
        [this] {
            tryEdit("add a bar", [&](const Scene& now) { return withBar(now, {nodes()[0], nodes()[1]}); });
        });
    QAbstractButton* restore_ = makeButton("restoreBars", "Restore all", "Go back to the model's own bars",
                                           [this] { tryEdit("restore the bars", withoutEdits); });
    NumberField* mass_ =
        new NumberField("selectionMass", nonNegativeRange, [this](double to) { setMass(to); });
    VectorField* inertia_ =
        new VectorField("selectionInertia", nonNegativeRange, [this](const Vec3& to) { setInertia(to); });
    VectorField* force_ = new VectorField(
        "selectionForce", {}, [this](const Vec3& to) { setLoad("point force", &PointLoad::force, to); });
    VectorField* moment_ = new VectorField(
        "selectionMoment", {}, [this](const Vec3& to) { setLoad("moment", &PointLoad::moment, to); });
};

}  // namespace

QWidget* makeStructurePanel(Session& session) {
    return new StructurePanel(session);
}

}  // namespace sway
