#pragma once

#include <QAction>

#include "ui/tools/tool.h"

namespace sway {

/// While its action is checked, a click breaks the member under the mouse. It breaks in the run, and the
/// scene keeps it.
class BreakTool : public Tool {
public:
    explicit BreakTool(const ToolContext& context) : Tool(context) {
        action_->setObjectName("breakAction");
        action_->setIconText("Break");
        action_->setCheckable(true);
        action_->setToolTip("Click members to break them while it plays; Reset mends them (C)");
        QObject::connect(action_, &QAction::toggled, context.widget, [this](bool on) {
            if (on && !drawing().uses(DrawingTool::Select)) {
                drawing().use(DrawingTool::Select);
            }
            this->context().widget->setCursor(on ? Qt::CrossCursor : Qt::ArrowCursor);
        });
        QObject::connect(&session(), &Session::modelOpened, action_, [this] { action_->setChecked(false); });
        QObject::connect(&drawing(), &DrawingMode::changed, action_, [this] {
            action_->setChecked(action_->isChecked() && drawing().uses(DrawingTool::Select));
        });
    }

    bool click(const QMouseEvent& event) override {
        if (!action_->isChecked()) {
            return false;
        }
        if (const auto bar = context().showsScene()
                                 ? context().picker().barAt(session().scene().truss(), event.position())
                                 : std::nullopt) {
            session().breakMember(*bar);
        }
        return true;
    }

    bool doubleClick(const QMouseEvent& event) override { return click(event); }

private:
    QAction* action_ = context().widget->addAction("Break members by clicking", Qt::Key_C);
};

}  // namespace sway
