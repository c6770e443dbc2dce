#include <QAction>
#include <QToolButton>

#include "core/model/geometry.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

class GeometryBar : public Panel {
public:
    GeometryBar(Session& session, QAction* breaking) : Panel(session) {
        break_->setDefaultAction(breaking);
        break_->setFocusPolicy(Qt::TabFocus);
        layOut(this, Qt::Horizontal, {0, 0, 0, 3}, 5, {break_, geometry_});
        break_->hide();
        connect(breaking, &QAction::toggled, this, &GeometryBar::refresh);
    }

private:
    void refresh() override {
        const Geometry geometry = geometryOf(scene());
        geometry_->setCurrentIndex(static_cast<int>(geometry));
        break_->setVisible(geometry == Geometry::Nonlinear || break_->defaultAction()->isChecked());
    }

    QToolButton* break_ = named("breakButton", new QToolButton);
    QComboBox* geometry_ = makeChoice(
        "geometry", {"Linear", "Stiffened", "Nonlinear"},
        [this](int index) { session().setGeometry(static_cast<Geometry>(index)); },
        "The geometry.\nLinear: small deflections.\nStiffened: tension stiffens the members, and compression "
        "softens them.\nNonlinear: large deflections, slack cables and breaking.");
};

}  // namespace

QWidget* makeGeometryBar(Session& session, QAction* breaking) {
    return new GeometryBar(session, breaking);
}

}  // namespace sway
