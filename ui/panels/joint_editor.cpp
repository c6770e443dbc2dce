#include <QFormLayout>
#include <QLabel>

#include "core/model/joint_edits.h"
#include "ui/panels/fields.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"

namespace sway {

namespace {

using Kind = JointEnd::Kind;

/// Both ends are at one point, which is then edited as one.
bool hasOnePoint(const Joint& joint) {
    return joint.kind().across == JointKind::Motion::Held && joint.type != Joint::Type::Custom &&
           joint.a.kind != Kind::Node && joint.b.kind != Kind::Node;
}

/// A custom joint's field stands for all the coordinates that have such a value.
using CoordinateValue = std::optional<double> Joint::Coordinate::*;

std::optional<double> firstOf(const Joint& joint, CoordinateValue value) {
    const auto found = std::ranges::find_if(
        joint.coordinates, [&](const Joint::Coordinate& one) { return (one.*value).has_value(); });
    return found == joint.coordinates.end() ? std::nullopt : (*found).*value;
}

class JointEditor : public Panel {
public:
    explicit JointEditor(Session& session) : Panel(session), form_(makeForm(this)) {
        endA_ = new VectorField("jointA", {}, [this](const Vec3& at) {
            change([&](Joint& joint) {
                joint.a.at = at;
                joint.b.at = hasOnePoint(joint) ? at : joint.b.at;
            });
        });
        endB_ = new VectorField("jointB", {},
                                [this](const Vec3& at) { change([&](Joint& joint) { joint.b.at = at; }); });
        axis_ = new VectorField(
            "jointAxis", {}, [this](const Vec3& axis) { change([&](Joint& joint) { joint.axis = axis; }); });
        stiffness_ = makeSpringField("jointStiffness", &Joint::stiffness, &Joint::Coordinate::stiffness);
        damping_ = makeSpringField("jointDamping", &Joint::damping, &Joint::Coordinate::damping);
        restitution_ = new NumberField("jointRestitution", {0, 1}, [this](double value) {
            change([&](Joint& joint) { joint.restitution = value; });
        });
        friction_ = new NumberField("jointFriction", nonNegativeRange, [this](double value) {
            change([&](Joint& joint) { joint.friction = value; });
        });
        note_->setText("The rest of a general joint is set in the scene file.");
        form_->addRow("End a", endA_);
        form_->addRow("End b", endB_);
        form_->addRow("Axis", axis_);
        form_->addRow("Stiffness", stiffness_);
        form_->addRow("Damping", damping_);
        form_->addRow("Restitution", restitution_);
        form_->addRow("Friction", friction_);
        form_->addRow(note_);
        hide();
        connect(&session, &Session::selectionChanged, this, &JointEditor::refresh);
    }

private:
    NumberField* makeSpringField(const QString& name, std::optional<double> Joint::* own,
                                 CoordinateValue custom) {
        const auto set = [this, own, custom](std::optional<double> value) {
            change([&](Joint& joint) {
                joint.*own = joint.hasSpring() ? value : std::nullopt;
                const std::optional<double> shown = firstOf(joint, custom);
                for (Joint::Coordinate& coordinate : joint.coordinates) {
                    coordinate.*custom =
                        shown && coordinate.*custom == shown ? value.value_or(0) : coordinate.*custom;
                }
            });
        };
        auto* field = new NumberField(name, nonNegativeRange, set);
        field->allowClearing([set] { set(std::nullopt); });
        return field;
    }

    void change(const std::function<void(Joint&)>& apply) {
        if (const std::optional<int> index = session().selectedLinkage().joint) {
            tryEdit("change a joint", [&] {
                Joints joints = scene().joints;
                apply(joints[*index]);
                return withJoints(scene(), joints);
            });
        }
    }

    void refresh() override {
        const std::optional<int> index = session().selectedLinkage().joint;
        setVisible(index.has_value());
        if (!index) {
            return;
        }
        const Joint& joint = scene().joints[*index];
        const Truss& truss = scene().truss();
        const Directions axes = allDirections(truss.dimension());
        const bool custom = joint.type == Joint::Type::Custom;
        endA_->setValue(pointOf(joint.a, truss, scene().bodies), axes);
        endB_->setValue(pointOf(joint.b, truss, scene().bodies), axes);
        axis_->setValue(joint.axis, axes);
        const std::optional<double> stiffness =
            custom ? firstOf(joint, &Joint::Coordinate::stiffness) : joint.stiffness;
        const std::optional<double> damping =
            custom ? firstOf(joint, &Joint::Coordinate::damping) : joint.damping;
        stiffness_->setValue(stiffness);
        stiffness_->setPlaceholderText(joint.type == Joint::Type::Link && !damping ? "rigid" : "none");
        damping_->setValue(damping);
        restitution_->setValue(joint.restitution);
        friction_->setValue(joint.friction);
        form_->setRowVisible(endA_, joint.a.kind != Kind::Node);
        form_->setRowVisible(endB_, joint.b.kind != Kind::Node && !hasOnePoint(joint));
        form_->setRowVisible(axis_, joint.hasAxis() && (axes.all() || !joint.isPivot()));
        form_->setRowVisible(stiffness_, joint.hasSpring() || stiffness);
        form_->setRowVisible(damping_, joint.hasSpring() || damping);
        form_->setRowVisible(restitution_, joint.type == Joint::Type::Stop);
        form_->setRowVisible(friction_, joint.type == Joint::Type::Stop);
        form_->setRowVisible(note_, custom);
        setRowLabel(*form_, endA_, labelled(hasOnePoint(joint) ? "At" : "End a", Quantity::Length));
        setRowLabel(*form_, endB_, labelled("End b", Quantity::Length));
        setRowLabel(*form_, stiffness_, labelled("Stiffness", Quantity::ForcePerLength));
        setRowLabel(*form_, damping_, labelled("Damping", Quantity::Damping));
    }

    QFormLayout* form_;
    VectorField* endA_ = nullptr;
    VectorField* endB_ = nullptr;
    VectorField* axis_ = nullptr;
    NumberField* stiffness_ = nullptr;
    NumberField* damping_ = nullptr;
    NumberField* restitution_ = nullptr;
    NumberField* friction_ = nullptr;
    QLabel* note_ = makeNote("jointNote");
};

}  // namespace

QWidget* makeJointEditor(Session& session) {
    return new JointEditor(session);
}

}  // namespace sway
