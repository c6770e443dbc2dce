#include "ui/window/banners.h"

#include <QFrame>
#include <QTimer>

#include "ui/panels/look.h"
#include "ui/panels/widgets.h"

namespace sway {

Banners::Banners() {
    layOut(this, Qt::Vertical, {}, 0, {});
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
}

void Banners::post(const QString& key, Tone tone, const QString& text, const std::vector<Action>& actions) {
    if (banners_.contains(key) && banners_[key].text == text) {
        return;
    }
    withdraw(key);
    auto* banner = named(key + "Banner", new QFrame);
    banner->setProperty("tone", std::array{"note", "caution", "error"}[static_cast<std::size_t>(tone)]);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setMinimumWidth(100);  // a long path must not widen the window
    QBoxLayout* row = layOut(banner, Qt::Horizontal, {10, 3, 6, 3}, usualSpacing, {Stretched{label}});
    for (const Action& action : actions) {
        row->addWidget(makeButton(action.text, action.text, "", action.run));
    }
    QAbstractButton* close = makeButton("close", "", "Close this message", [banner] { banner->hide(); });
    close->setIcon(themedIcon("close"));
    row->addWidget(close);
    layout()->addWidget(banner);
    if (tone == Tone::Note) {
        QTimer::singleShot(8000 + 60 * static_cast<int>(text.size()), banner,
                           &QWidget::hide);  // time to read it
    }
    banners_[key] = {text, banner};
}

void Banners::withdraw(const QString& key) {
    if (const auto banner = banners_.extract(key)) {
        banner.mapped().widget->hide();
        banner.mapped().widget->setObjectName("");
        banner.mapped().widget->deleteLater();  // one of its buttons may be what called us
    }
}

}  // namespace sway
