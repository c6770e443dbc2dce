#include "ui/panels/direction_dial.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>
#include <utility>

#include "core/model/vec3.h"

namespace sway {
namespace {

constexpr double notch = 5;  // degrees

}  // namespace

DirectionDial::DirectionDial(std::function<void(double)> onTurn) : onTurn_(std::move(onTurn)) {
    setObjectName("windDial");
    setFixedSize(78, 78);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setToolTip("Where the wind blows to, from +x toward +y. Drag to turn it.");
}

void DirectionDial::setDirection(double degrees) {
    degrees_ = degrees;
    update();
}

void DirectionDial::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    const double radius = width() / 2.0 - 10;
    painter.setPen(QPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid), 1.5));
    painter.setBrush(palette().base());
    painter.drawEllipse(QPointF(), radius, radius);
    painter.setPen(QPen(palette().color(QPalette::Mid), 1));
    painter.drawLine(QPointF(-radius, 0), QPointF(radius, 0));
    painter.drawLine(QPointF(0, -radius), QPointF(0, radius));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(QPointF(radius + 3, 4), "x");
    painter.drawText(QPointF(4, -radius - 3), "y");

    const QColor colour = palette().color(isEnabled() ? QPalette::Link : QPalette::Mid);
    painter.rotate(-degrees_);
    painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(7 - radius, 0), QPointF(radius - 13, 0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({{radius - 2, 0}, {radius - 15, -7}, {radius - 15, 7}}));
}

void DirectionDial::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void DirectionDial::mouseMoveEvent(QMouseEvent* event) {
    const QPointF offset = event->position() - QRectF(rect()).center();
    turnTo(std::atan2(-offset.y(), offset.x()) / radians(1));
}

void DirectionDial::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Up) {
        turnTo(degrees_ + notch);
    } else if (event->key() == Qt::Key_Right || event->key() == Qt::Key_Down) {
        turnTo(degrees_ - notch);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void DirectionDial::turnTo(double degrees) {
    onTurn_(std::fmod(notch * std::round(degrees / notch) + 360, 360));
}

}  // namespace sway
