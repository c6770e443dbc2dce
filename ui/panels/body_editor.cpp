#include <QFormLayout>
#include <QLineEdit>
#include <utility>

#include "core/model/joint_edits.h"
#include "ui/panels/fields.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"

namespace sway {

namespace {

class BodyEditor : public Panel {
public:
    explicit BodyEditor(Session& session) : Panel(session), form_(makeForm(this)) {
        name_->setObjectName("bodyName");
        connect(name_, &QLineEdit::editingFinished, this, [this] {
            if (std::exchange(shownName_, name_->text()) != name_->text() && chosen()) {
                change("rename a body",
                       [&](Body& body) { body.name = name_->text().trimmed().toStdString(); });
            }
        });
        mass_ = new NumberField("bodyMass", positiveRange, [this](double mass) {
            change("mass of a body", [&](Body& body) {
                body.inertia =
                    body.inertia ? std::optional((mass / body.mass) * *body.inertia) : std::nullopt;
                body.mass = mass;
            });
        });
        mass_->setToolTip("Its inertia grows in step");
        position_ = new VectorField("bodyPosition", {}, [this](const Vec3& at) {
            change("move a body", [&](Body& body) { body.position = at; });
        });
        inertia_ = new VectorField("bodyInertia", nonNegativeRange, [this](const Vec3& moments) {
            change("inertia of a body", [&](Body& body) {
                const double largest = scene().truss().dimension() == 2 ? moments[2] : norm(moments);
                const bool isNew = !body.inertia || scene().truss().dimension() == 2;
                body.inertia = largest == 0
                                   ? std::nullopt
                                   : std::optional(isNew ? Vec3{largest, largest, largest} : moments);
                body.angularVelocity = body.inertia ? body.angularVelocity : Vec3{};
            });
        });
        inertia_->setToolTip(
            "About x, y and z. With all of them empty it is a point mass, which never turns.");
        velocity_ = new VectorField("bodyVelocity", {}, [this](const Vec3& velocity) {
            change("velocity of a body", [&](Body& body) { body.velocity = velocity; });
        });
        velocity_->setToolTip("At the start; Reset shows it");
        spin_ = new VectorField("bodySpin", {}, [this](const Vec3& spin) {
            change("spin of a body", [&](Body& body) { body.angularVelocity = spin; });
        });
        spin_->setToolTip(velocity_->toolTip());
        form_->addRow("Name", name_);
        form_->addRow("Mass", mass_);
        form_->addRow("Position", position_);
        form_->addRow("Inertia", inertia_);
        form_->addRow("Velocity", velocity_);
        form_->addRow("Spin (rad/s)", spin_);
        hide();
        connect(&session, &Session::selectionChanged, this, &BodyEditor::refresh);
    }

private:
    [[nodiscard]] std::optional<int> chosen() const {
        const std::vector<int>& bodies = session().selectedLinkage().bodies;
        return bodies.size() == 1 ? std::optional(bodies.front()) : std::nullopt;
    }

    void change(const QString& label, const std::function<void(Body&)>& apply) {
        const std::optional<int> index = chosen();
        if (!index) {
            return;
        }
        tryEdit(label, [&] {
            Scene edited = scene();
            apply(edited.bodies[*index]);
            Bodies others = edited.bodies;
            others.erase(others.begin() + *index);
            if (const std::optional<std::string> fault = faultOfName(edited.bodies[*index].name, others)) {
                throw InputError(*fault);
            }
            return withJoints(edited, edited.joints);
        });
    }

    void refresh() override {
        const std::optional<int> index = chosen();
        setVisible(index.has_value());
        if (!index) {
            return;
        }
        const Body& body = scene().bodies[*index];
        const Directions axes = allDirections(scene().truss().dimension());
        if (const QString name = QString::fromStdString(body.name); std::exchange(shownName_, name) != name) {
            name_->setText(name);
        }
        mass_->setValue(body.mass);
        position_->setValue(body.position, axes);
        inertia_->setValue(body.inertia, axes.all() ? axes : ~axes);
        velocity_->setValue(body.velocity, axes);
        spin_->setValue(body.angularVelocity, axes.all() ? axes : ~axes);
        form_->setRowVisible(spin_, body.inertia.has_value());
        setRowLabel(*form_, mass_, labelled("Mass", Quantity::Mass));
        setRowLabel(*form_, position_, labelled("Position", Quantity::Length));
        setRowLabel(*form_, inertia_, labelled("Inertia", Quantity::Inertia));
        setRowLabel(*form_, velocity_, labelled("Velocity", Quantity::Speed));
    }

    QFormLayout* form_;
    QLineEdit* name_ = new QLineEdit;
    QString shownName_;
    NumberField* mass_ = nullptr;
    VectorField* position_ = nullptr;
    VectorField* inertia_ = nullptr;
    VectorField* velocity_ = nullptr;
    VectorField* spin_ = nullptr;
};

}  // namespace

QWidget* makeBodyEditor(Session& session) {
    return new BodyEditor(session);
}

}  // namespace sway
