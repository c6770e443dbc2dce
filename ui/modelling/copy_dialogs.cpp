#include <QMenu>

#include "core/model/copies.h"
#include "core/model/into_space.h"
#include "core/model/node_sets.h"
#include "ui/modelling/modelling.h"
#include "ui/modelling/preview_dialog.h"

namespace sway {
namespace {

QString describeGrowth(const Scene& before, const Scene& after) {
    return qFormatted("It adds {} and {}.",
                      counted(after.truss().nodeCount() - before.truss().nodeCount(), "node"),
                      counted(after.truss().barCount() - before.truss().barCount(), "member"));
}

/// Copies the selection. One node is no part, so it leaves the whole structure to be copied.
class PartDialog : public PreviewDialog {
public:
    using PreviewDialog::PreviewDialog;

protected:
    [[nodiscard]] virtual Copies copies() const = 0;
    virtual void showValues() = 0;

    [[nodiscard]] const Truss& truss() const { return original().truss(); }
    [[nodiscard]] bool isWhole() const { return !selectedBar() && selectedNodes().size() < 2; }
    [[nodiscard]] NodeList part() const {
        if (const std::optional<int> bar = selectedBar()) {
            return sortedUnique({truss().bars()[*bar][0], truss().bars()[*bar][1]});
        }
        return isWhole() ? truss().usedNodes() : selectedNodes();
    }
    [[nodiscard]] Box bounds() const {
        return boxAround(part(), [&](int node) { return truss().nodes()[node]; });
    }
    [[nodiscard]] QStringList axisNames(const QString& pattern) const {
        return QStringList{pattern.arg('x'), pattern.arg('y'), pattern.arg('z')}.first(truss().dimension());
    }

    QCheckBox* const supports = makeCheckBox("copySupports", "With its supports", "", [this](bool ticked) {
        chosenSupports_ = ticked;
        refresh();
    });

private:
    /// A copy at another height is a storey, which stands on the one below.
    [[nodiscard]] bool takesSupports() const {
        const Placement first = copies().placements.front();
        return chosenSupports_.value_or(first.shift[truss().upAxis()] == 0 &&
                                        first.flippedAxis != truss().upAxis());
    }

    [[nodiscard]] Document::Preview propose() const final {
        Copies wanted = copies();
        wanted.haveSupports = takesSupports();
        Scene copied = withCopies(original(), wanted);
        if (copied.truss().nodeCount() == truss().nodeCount() &&
            copied.truss().barCount() == truss().barCount()) {
            throw InputError(wanted.nodes.empty() ? "there is no member to copy yet."
                                                  : "the copy falls on what is there, and adds nothing.");
        }
        return {std::move(copied), windowTitle().toLower()};
    }

    QString describe(const Scene& result) final {
        showValues();
        supports->setChecked(takesSupports());
        return (isWhole()
                    ? "No part is selected, so it takes the whole structure. "
                    : qFormatted("It takes {} and the members between them. ", nameNodes(truss(), part()))) +
               describeGrowth(original(), result) +
               (original().joints.empty() && original().bodies.empty()
                    ? ""
                    : " Bodies and joints are not copied.");
    }

    std::optional<bool> chosenSupports_;
};

class MirrorDialog : public PartDialog {
public:
    MirrorDialog(QWidget* window, Session& session) : PartDialog(window, session, "Mirror") {
        form().addRow("Reverse", makeChoice("mirrorAxis", axisNames("%1"), [this](int axis) {
                          chooseAxis(axis);
                          refresh();
                      }));
        form().addRow("Mirror at", place_);
        form().addRow(supports);
        chooseAxis(0);
    }

private:
    void chooseAxis(int axis) {
        axis_ = axis;
        const Box box = bounds();
        const bool isLowChosen =
            selectedNodes().size() == 1 && truss().nodes()[selectedNodes().front()][axis] == box.low[axis];
        at_ = (isLowChosen ? box.low : box.high)[axis];
        setRowLabel(form(), place_, labelled(original(), axisNames("Mirror at %1")[axis], Quantity::Length));
    }

    [[nodiscard]] Copies copies() const override { return mirrorImage(part(), axis_, at_); }
    void showValues() override { place_->setValue(at_); }

    int axis_ = 0;
    double at_ = 0;
    NumberField* place_ = new NumberField("mirrorAt", {}, [this](double at) {
        at_ = at;
        refresh();
    });
};

/// A single copy starts clear of the part, where it is easy to see, and repeats start end to end.
class RepeatDialog : public PartDialog {
public:
    RepeatDialog(QWidget* window, Session& session, bool isSingle)
        : PartDialog(window, session, isSingle ? "Copy" : "Repeat"),
          gap_(isSingle ? 0.25 : 0),
          count_(isSingle ? 1 : 2) {
        const Vec3 extent = bounds().extent();
        const bool isRing = truss().dimension() == 3 && extent[0] > 0 && extent[1] > 0 && extent[2] == 0;
        QComboBox* along = makeChoice("repeatAxis", axisNames("%1"), [this](int axis) {
            chooseAxis(axis);
            refresh();
        });
        QComboBox* joining = makeChoice(
            "repeatJoining", {"Nothing", "Members", "Members and braces"},
            [this](int chosen) {
                joining_ = static_cast<Joining>(chosen);
                refresh();
            },
            "Members run from each node to its next copy, and braces cross the faces between them");
        joining_ = isRing && !isSingle ? Joining::MembersAndBraces : Joining::None;
        joining->setCurrentIndex(static_cast<int>(joining_));
        const bool isStorey = !isSingle && extent[2] >= std::max(extent[0], extent[1]);
        along->setCurrentIndex(isRing || isStorey ? 2 : 0);
        chooseAxis(along->currentIndex());
        form().addRow("Copies", countField_);
        form().setRowVisible(countField_, !isSingle);
        form().addRow("Along", along);
        form().addRow(labelled(original(), "Offset", Quantity::Length), offsetField_);
        form().addRow("Joined by", joining);
        form().addRow(supports);
    }

private:
    void chooseAxis(int axis) {
        const Box box = bounds();
        const bool isFlat = box.extent()[axis] <= 1e-6 * box.size();
        offset_ = (isFlat ? box.size() : (1 + gap_) * box.extent()[axis]) * unitAxis(axis);
    }

    [[nodiscard]] Copies copies() const override {
        return repetition(truss(), part(), offset_, count_, joining_);
    }
    void showValues() override {
        countField_->setValue(count_, 20);
        offsetField_->setValue(offset_, allDirections(truss().dimension()));
    }

    double gap_;
    int count_;
    Vec3 offset_;
    Joining joining_ = Joining::None;
    SliderField* countField_ = new SliderField("repeatCount", {1, 1000, true}, [this](double count) {
        count_ = static_cast<int>(count);
        refresh();
    });
    VectorField* offsetField_ = new VectorField("repeatOffset", {}, [this](const Vec3& offset) {
        offset_ = offset;
        refresh();
    });
};

class SpaceDialog : public PreviewDialog {
public:
    SpaceDialog(QWidget* window, Session& session) : PreviewDialog(window, session, "Into space") {
        // A bridge is about as wide as it is high, and a tower as deep as it is wide.
        const Box& bounds = original().truss().bounds();
        const double least = std::min(bounds.extent()[0], bounds.extent()[1]);
        spacing_ = least > 0.05 * bounds.size() ? least : bounds.size() / 4;
        form().addRow("Planes", planesField_);
        form().addRow(labelled(original(), "Spacing", Quantity::Length), spacingField_);
    }

private:
    [[nodiscard]] Document::Preview propose() const override {
        return {inSpace(original(), planes_, spacing_), "take into space"};
    }

    QString describe(const Scene& result) override {
        planesField_->setValue(planes_, 10);
        spacingField_->setValue(spacing_);
        return "Each plane has the supports and the loads of the first, and z is now up. Thin braces in a "
               "truss take a little of the load. " +
               describeGrowth(original(), result);
    }

    int planes_ = 2;
    double spacing_ = 1;
    SliderField* planesField_ = new SliderField("spacePlanes", {2, 100, true}, [this](double planes) {
        planes_ = std::max(2, static_cast<int>(planes));
        refresh();
    });
    NumberField* spacingField_ = new NumberField("spaceSpacing", positiveRange, [this](double spacing) {
        spacing_ = spacing;
        refresh();
    });
};

}  // namespace

void addCopyActions(QMenu& menu, Session& session) {
    const auto add = [&](const char* name, const char* text, const QKeySequence& key,
                         const auto& makeDialog) {
        return named(name, menu.addAction(text, key, &session, [&menu, &session, makeDialog] {
            if (session.document().previewsAnotherScene()) {
                session.document().keepPreview();  // It is the template on the screen that is meant.
            }
            makeDialog(menu.parentWidget()->window())->start();
        }));
    };
    menu.addSeparator();
    add("copyAction", "&Copy by an offset…", Qt::CTRL | Qt::Key_D,
        [&session](QWidget* window) { return new RepeatDialog(window, session, true); });
    add("mirrorAction", "M&irror…", Qt::CTRL | Qt::Key_M,
        [&session](QWidget* window) { return new MirrorDialog(window, session); });
    add("repeatAction", "Re&peat…", Qt::CTRL | Qt::Key_R,
        [&session](QWidget* window) { return new RepeatDialog(window, session, false); });
    QAction* intoSpace = add("spaceAction", "Take into sp&ace…", {},
                             [&session](QWidget* window) { return new SpaceDialog(window, session); });
    QObject::connect(&session.document(), &Document::changed, intoSpace, [&session, intoSpace] {
        intoSpace->setEnabled(session.scene().truss().dimension() == 2);
    });
}

}  // namespace sway
