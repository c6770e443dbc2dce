#include "ui/panels/look.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>

namespace sway {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QIcon shape) : shape_(std::move(shape)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(shape_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QPixmap picture = shape_.pixmap(size, 1.0);
        QPainter painter(&picture);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), QApplication::palette().color(
                                             mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                             QPalette::ButtonText));
        return picture;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QIcon shape_;
};

}  // namespace

QIcon themedIcon(const QString& name) {
    return QIcon(new TintedIcon(QIcon(":/icons/" + name + ".svg")));
}

}  // namespace sway
