#include "ui/window/banners.h"

#include <QAbstractButton>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QTimer>

#include "ui/panels/look.h"
#include "ui/panels/panel.h"

namespace sway {

QString asSentence(const std::string& message) {
    const QString text = QString::fromStdString(message);
    return text.left(1).toUpper() + text.mid(1);
}

Banners::Banners() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
}

void Banners::post(const QString& key, Tone tone, const QString& text, const std::vector<Action>& actions) {
    if (banners_.contains(key) && banners_[key].text == text) {
        return;
    }
    withdraw(key);
    auto* banner = new QFrame;
    banner->setObjectName(key + "Banner");
    banner->setProperty("tone", std::array{"note", "caution", "error"}[static_cast<std::size_t>(tone)]);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setMinimumWidth(100);  // a long path must not widen the window
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(10, 3, 6, 3);
    row->addWidget(label, 1);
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
