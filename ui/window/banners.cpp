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
    setObjectName("banners");
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, [this] { close(shown_); });
}

void Banners::post(const QString& key, Tone tone, const QString& text, const std::vector<Action>& actions) {
    if (banners_.contains(key) && banners_[key].text == text) {
        return;
    }
    withdraw(key);
    auto* banner = named(key + "Banner", new QFrame);
    banner->setProperty("tone",
                        std::array{"note", "caution", "error", "note"}[static_cast<std::size_t>(tone)]);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setMinimumWidth(100);  // a long path must not widen the window
    QBoxLayout* row = layOut(banner, Qt::Horizontal, {10, 3, 6, 3}, usualSpacing, {Stretched{label}});
    for (const Action& action : actions) {
        row->addWidget(makeButton(action.text, action.text, "", action.run));
    }
    QAbstractButton* closing = makeButton("close", "", "Close this message", [this, key] { close(key); });
    closing->setIcon(themedIcon("close"));
    row->addWidget(closing);
    banner->hide();
    layout()->addWidget(banner);
    banners_[key] = {text, banner, closing, {tone, ++posted_}};
    showForemost();
}

QString Banners::textOf(const QString& key) const {
    return banners_.contains(key) && banners_.at(key).isOpen ? banners_.at(key).text : "";
}

void Banners::close(const QString& key) {
    if (banners_.contains(key)) {
        banners_[key].isOpen = false;
        showForemost();
    }
}

void Banners::showForemost() {
    std::vector<QString> open;
    for (const auto& [key, banner] : banners_) {
        open.insert(open.end(), banner.isOpen ? 1 : 0, key);
    }
    const QString foremost =
        open.empty() ? ""
                     : std::ranges::max(open, {}, [this](const QString& key) { return banners_[key].rank; });
    for (const auto& [key, banner] : banners_) {
        banner.close->setText(open.size() > 1 ? QString("%1 more").arg(open.size() - 1) : "");
        banner.widget->setVisible(key == foremost);
    }
    if (std::exchange(shown_, foremost) != foremost) {
        expiry_.stop();
        if (!open.empty() &&
            (banners_[foremost].rank.first == Tone::Note || banners_[foremost].rank.first == Tone::Reply)) {
            expiry_.start(8000 + 60 * static_cast<int>(banners_[foremost].text.size()));  // time to read it
        }
    }
}

void Banners::withdraw(const QString& key) {
    if (const auto banner = banners_.extract(key)) {
        banner.mapped().widget->hide();
        banner.mapped().widget->setObjectName("");
        banner.mapped().widget->deleteLater();  // one of its buttons may be what called us
        showForemost();
    }
}

}  // namespace sway
