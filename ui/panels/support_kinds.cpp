#include <QFormLayout>
#include <QLabel>

#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "ui/panels/fields.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"
#include "ui/panels/signal_editor.h"

namespace sway {

namespace {

class SupportKinds : public Panel {
public:
    explicit SupportKinds(Session& session) : Panel(session), form_(makeForm(this)) {
        displacement_ = new VectorField("supportDisplacement", {}, [this](const Vec3& move) {
            Support entry = existing({});
            entry.displacement = move;
            for (int axis = 0; axis < 3; ++axis) {
                entry.fixed[axis] = entry.fixed[axis] || move[axis] != 0;
            }
            put("move a support", entry);
        });
        displacement_->setToolTip(
            "Holds the selected nodes this far from where they are, as when a foundation settles");
        const auto withSignal = [this](const Signal& signal) {
            Support entry = existing({});
            entry.signal = signal;
            return entry;
        };
        signal_ = new SignalEditor(
            "supportSignal", [this, withSignal](const Signal& signal) { put("signal", withSignal(signal)); },
            [this] {
                askForRecord(false, [entry = existing({})](Scene& scene, const ChosenRecord& chosen) {
                    Support changed = entry;
                    changed.signal = chosen.signal;
                    scene.supports = withSupport(scene.truss(), supportsOf(scene), changed);
                });
            });
        normal_ = new VectorField("supportNormal", {}, [this](const Vec3& normal) {
            put("roller", {.nodes = nodes(), .normal = normal});
        });
        normal_->setToolTip(
            "Puts the selected nodes on a roller, which holds them along this direction alone");
        springs_ = new VectorField("supportSprings", nonNegativeRange, [this](const Vec3& springs) {
            put("springs", {.nodes = nodes(), .stiffness = springs});
        });
        springs_->setToolTip(
            "Puts each selected node on springs, in place of being fixed in those directions");
        form_->addRow(hint_);
        form_->addRow("Move", displacement_);
        form_->addRow("Signal", signal_);
        form_->addRow("Roller", normal_);
        form_->addRow("Springs", springs_);
        hint_->setText("Select nodes to move them, or to put them on a roller or on springs.");
        connect(&session, &Session::selectionChanged, this, &SupportKinds::refresh);
    }

private:
    [[nodiscard]] NodeList nodes() const {
        return nodesOf(scene().truss(), {.nodes = session().selection()});
    }

    /// The first selected node's entry of that kind, for all of them.
    [[nodiscard]] Support existing(const Support& like) const {
        const Supports supports = session().supports();
        const Support* found =
            nodes().empty() ? nullptr : supportLike(scene().truss(), supports, like, nodes().front());
        Support entry = found != nullptr ? *found : Support{};
        entry.set = Support::Set::Listed;
        entry.nodes = nodes();
        return entry;
    }

    void put(const QString& label, const Support& entry) {
        edit(label, [&](Scene& edited) {
            edited.supports = withSupport(edited.truss(), session().supports(), entry);
        });
    }

    void refresh() override {
        const Directions axes = allDirections(scene().truss().dimension());
        const Support moving = existing({});
        hint_->setVisible(moving.nodes.empty());
        for (VectorField* field : {displacement_, normal_, springs_}) {
            field->setEnabled(!moving.nodes.empty());
        }
        displacement_->setValue(moving.isPlain() ? std::nullopt : std::optional(moving.displacement), axes);
        form_->setRowVisible(signal_, !moving.isPlain());
        signal_->setSignal(moving.signal, period(), !unitLabel(scene(), Quantity::Time).empty());
        normal_->setValue(existing({.normal = Vec3{}}).normal, axes);
        springs_->setValue(existing({.stiffness = Vec3{}}).stiffness, axes);
        setRowLabel(*form_, displacement_, labelled("Move", Quantity::Length));
        setRowLabel(*form_, springs_, labelled("Springs", Quantity::ForcePerLength));
    }

    QFormLayout* form_;
    QLabel* hint_ = makeNote("supportKindsHint");
    VectorField* displacement_ = nullptr;
    SignalEditor* signal_ = nullptr;
    VectorField* normal_ = nullptr;
    VectorField* springs_ = nullptr;
};

}  // namespace

QWidget* makeSupportKinds(Session& session) {
    return new SupportKinds(session);
}

}  // namespace sway
