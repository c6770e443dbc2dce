#include "ui/window/activity.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>

#include "ui/panels/panel.h"

namespace sway {

Activity::Activity(const QString& name, const std::function<void()>& onCancel)
    : label_(new QLabel), bar_(new QProgressBar) {
    setObjectName(name);
    // Of one width whatever it says, so that Cancel stays under the mouse.
    label_->setFixedWidth(230);
    label_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    bar_->setFixedSize(100, 8);
    bar_->setTextVisible(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(label_);
    row->addWidget(bar_);
    row->addWidget(makeButton(name + "Cancel", "Cancel", "", onCancel));
    hide();
    delay_.setSingleShot(true);
    delay_.setInterval(250);
    connect(&delay_, &QTimer::timeout, this, &QWidget::show);
}

void Activity::setBusy(bool busy) {
    if (!busy) {
        delay_.stop();
        hide();
    } else if (isHidden() && !delay_.isActive()) {
        delay_.start();
    }
}

void Activity::setProgress(const QString& activity, double fraction) {
    label_->setText(activity + "…");
    bar_->setRange(0, fraction < 0 ? 0 : 100);
    bar_->setValue(static_cast<int>(100 * fraction));
}

}  // namespace sway
