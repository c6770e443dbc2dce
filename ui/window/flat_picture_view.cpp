#include "ui/window/flat_picture_view.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>

namespace sway {

void FlatPictureView::setPicture(const std::optional<Picture>& picture) {
    if (picture) {
        picture_ = *picture;
        setFixedHeight(qCeil(picture_.projection.height / devicePixelRatioF()));
        update();
    }
    setVisible(picture.has_value());
}

void FlatPictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
    const auto pointAt = [&](double x, double y) { return QPointF(x, picture_.projection.height - y); };

    // Neighbouring triangles of one colour are filled as one shape, or their seams would show.
    const Layer& layer = picture_.overlay;
    const auto colourAt = [&](std::size_t corner) { return layer.vertexColours[layer.triangles[corner]]; };
    QPainterPath shape;
    for (std::size_t first = 0; first < layer.triangles.size(); first += 3) {
        QPolygonF corners;
        for (const int corner : layer.triangles.subspan(first, 3)) {
            corners << pointAt(layer.vertices[corner].x, layer.vertices[corner].y);
        }
        shape.addPolygon(corners);
        if (const Rgba colour = colourAt(first);
            first + 3 == layer.triangles.size() || colourAt(first + 3) != colour) {
            shape.setFillRule(Qt::WindingFill);
            painter.fillPath(shape, QColor(colour[0], colour[1], colour[2], colour[3]));
            shape.clear();
        }
    }

    QFont type = font();
    for (const TextLabel& label : picture_.labels) {
        type.setPixelSize(label.size + 1);  // The window's font is narrower than the picture's.
        painter.setFont(type);
        const auto [red, green, blue] = label.colour;
        painter.setPen(QColor(qRound(255 * red), qRound(255 * green), qRound(255 * blue)));
        const Qt::Alignment side = std::array{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight}.at(
            static_cast<std::size_t>(label.alignment));
        painter.drawText(QRectF(pointAt(label.at.x, label.at.y), QSizeF(0, 0)),
                         static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip,
                         QString::fromStdString(label.text));
    }
}

}  // namespace sway
