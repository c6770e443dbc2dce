#include "ui/painting/picture_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <tuple>

#include "ui/painting/vector_file.h"

namespace sway {
namespace {

QColor asQColor(const Colour& colour, double opacity = 1) {
    const auto byte = [](double part) { return qRound(255 * std::clamp(part, 0.0, 1.0)); };
    return {byte(colour[0]), byte(colour[1]), byte(colour[2]), byte(opacity)};
}

/// A dot, a line or a triangle of one colour, on the page.
struct Mark {
    int cornerCount = 0;
    std::array<QPointF, 3> corners;
    QRgb colour = 0;
    double width = 0;
    std::int64_t nearness = 0;

    [[nodiscard]] auto style() const { return std::tuple(cornerCount, colour, width); }
};

/// Turns the shapes of one layer into marks.
struct MarkMaker {
    const Layer& layer;
    const Projection& projection;
    bool isFlat;  ///< Its vertices are screen points.
    /// The many lines of a lattice are sorted coarsely and have few colours, so that they share paths.
    bool isCoarse = layer.lines.size() > 6000;

    [[nodiscard]] QColor colourAt(std::span<const int> corners, const std::array<double, 3>& weights) const {
        double level = 0;
        std::array<double, 4> sum{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            level += layer.levels.empty() ? 0 : weights.at(i) * layer.levels[corners[i]];
            for (std::size_t part = 0; part < 4 && !layer.vertexColours.empty(); ++part) {
                sum.at(part) += weights.at(i) * layer.vertexColours[corners[i]].at(part) / 255;
            }
        }
        if (!layer.lineColours.empty()) {
            const auto [red, green, blue, alpha] =
                layer.lineColours[(corners.data() - layer.lines.data()) / 2];
            return {red, green, blue, alpha};
        }
        if (!layer.levels.empty()) {
            return asQColor(layer.colourMap[std::lround((colourMapSize - 1) * std::clamp(level, 0.0, 1.0))]);
        }
        return layer.vertexColours.empty() ? asQColor(layer.colour, layer.opacity)
                                           : asQColor({sum[0], sum[1], sum[2]}, sum[3] * layer.opacity);
    }

    void add(std::vector<Mark>& marks, std::span<const Vec3> places, const QColor& colour,
             double width) const {
        Mark mark{.cornerCount = static_cast<int>(places.size()),
                  .colour = isCoarse ? (colour.rgba() & 0xe0f0f0f0U) | 0x1f080808U : colour.rgba(),
                  .width = width};
        double nearness = 0;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::optional<ScreenPoint> at =
                isFlat ? ScreenPoint{places[i][0], places[i][1]} : projection.onScreen(places[i]);
            if (!at || colour.alpha() == 0) {
                return;
            }
            mark.corners.at(i) = {at->x, projection.height - at->y};
            nearness += isFlat ? 0 : dot(places[i], projection.towardEye) / mark.cornerCount;
        }
        if (mark.cornerCount == 2 && QLineF(mark.corners[0], mark.corners[1]).length() < 0.02) {
            return;
        }
        mark.nearness = std::llround(1e4 * (isCoarse ? std::round(12 * nearness) / 12 : nearness));
        marks.push_back(mark);
    }

    void addLine(std::vector<Mark>& marks, std::span<const int> ends) const {
        const Vec3 from = layer.vertices[ends[0]];
        const Vec3 span = Vec3(layer.vertices[ends[1]]) - from;
        // A thick line is divided, so that its colour and its depth can change along it.
        const int pieces = layer.isLit ? 1 + static_cast<int>(std::min(24 * norm(span), 24.0)) : 1;
        for (int piece = 0; piece < pieces; ++piece) {
            const double middle = (piece + 0.5) / pieces;
            add(marks,
                std::array{from + (1.0 * piece / pieces) * span, from + ((piece + 1.0) / pieces) * span},
                colourAt(ends, {1 - middle, middle}), isCoarse ? 0.8 * layer.lineWidth : layer.lineWidth);
        }
    }

    void addAll(std::vector<Mark>& marks) const {
        const auto first = std::ssize(marks);
        for (std::size_t i = 0; i < layer.lines.size(); i += 2) {
            addLine(marks, layer.lines.subspan(i, 2));
        }
        if (isCoarse) {
            std::ranges::stable_sort(marks.begin() + first, marks.end(), {}, &Mark::colour);
        }
        for (std::size_t i = 0; i < layer.triangles.size(); i += 3) {
            const std::span corners = layer.triangles.subspan(i, 3);
            const auto placeOf = [&](int corner) { return Vec3(layer.vertices[corners[corner]]); };
            add(marks, std::array{placeOf(0), placeOf(1), placeOf(2)},
                colourAt(corners, {1. / 3, 1. / 3, 1. / 3}), 0);
        }
        for (const int& dot : layer.dots) {
            const Vec3 before = Vec3(layer.vertices[dot]) + (layer.isLit ? 0.03 : 0) * projection.towardEye;
            add(marks, std::array{before}, colourAt({&dot, 1}, {1}), layer.dotSize);
        }
    }
};

void addToPath(QPainterPath& path, const Mark& mark) {
    const auto& [a, b, c] = mark.corners;
    if (mark.cornerCount == 1) {
        path.addEllipse(a, mark.width / 2, mark.width / 2);
    } else if (mark.cornerCount == 2) {
        path.moveTo(a);
        path.lineTo(b);
    } else {  // All wind the same way, or two that overlap would cancel.
        const bool isClockwise = (b - a).x() * (c - a).y() > (b - a).y() * (c - a).x();
        path.addPolygon(QPolygonF{a, isClockwise ? b : c, isClockwise ? c : b, a});
    }
}

/// Neighbours in one style are one path. That keeps the file small, and leaves no seams between triangles.
void paintLayers(QPainter& painter, std::span<const Layer> layers, const Projection& projection,
                 bool isFlat) {
    std::vector<Mark> marks;
    for (const Layer& layer : layers) {
        MarkMaker{layer, projection, isFlat}.addAll(marks);
    }
    std::ranges::stable_sort(marks, {}, &Mark::nearness);
    QPainterPath path;
    for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
        addToPath(path, *mark);
        if (mark + 1 != marks.end() && mark[1].style() == mark->style()) {
            continue;
        }
        const QColor colour = QColor::fromRgba(mark->colour);
        const bool isLine = mark->cornerCount == 2;
        // A hairline hides the seam between two opaque fills. A PDF has the outline of a translucent line,
        // which round ends would make several times as long.
        const bool isOpaque = colour.alpha() == 255;
        painter.setPen(isLine || isOpaque ? QPen(colour, isLine ? mark->width : 0.4, Qt::SolidLine,
                                                 isOpaque ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin)
                                          : QPen(Qt::NoPen));
        painter.setBrush(isLine ? QBrush() : colour);
        path.setFillRule(Qt::WindingFill);
        painter.drawPath(std::exchange(path, {}));
    }
}

void paintLabel(QPainter& painter, const TextLabel& label, int pageHeight) {
    const QString text = QString::fromStdString(label.text);
    QFont font = painter.font();
    font.setPixelSize(std::max(1, label.size));
    font.setBold(label.isBold);
    const QFontMetricsF metrics(font, painter.device());
    const double width = metrics.horizontalAdvance(text);
    const double left = -0.5 * width * static_cast<int>(label.alignment);
    painter.save();
    painter.translate(label.at.x, pageHeight - label.at.y);
    painter.rotate(-label.angle);
    if (label.backdropOpacity > 0) {
        painter.fillRect(QRectF(left - 1, -0.58 * label.size, width + 2, 1.16 * label.size),
                         asQColor(label.backdrop, label.backdropOpacity));
    }
    painter.setFont(font);
    painter.setPen(asQColor(label.colour));
    painter.drawText(QPointF(left, metrics.capHeight() / 2), text);
    painter.restore();
}

}  // namespace

void paintPicture(QPainter& painter, const Picture& picture) {
    const Projection& projection = picture.projection;
    painter.setRenderHint(QPainter::Antialiasing);
    if (!picture.isTransparent) {
        painter.fillRect(QRect(0, 0, projection.width, projection.height),
                         asQColor(picture.backgroundBottom));
    }
    // The first of the backdrop is a pool of light, which flat fills cannot show.
    paintLayers(painter, std::span(picture.backdrop).subspan(1), projection, false);
    paintLayers(painter, picture.layers, projection, false);
    paintLayers(painter, picture.foreground, projection, false);
    paintLayers(painter, {&picture.overlay, 1}, projection, true);
    for (const TextLabel& label : picture.labels) {
        paintLabel(painter, label, projection.height);
    }
}

std::string vectorFileOf(const Picture& picture, const std::string& extension) {
    return vectorFile(extension, {picture.projection.width, picture.projection.height},
                      picture.labels.empty() ? "" : picture.labels.front().text,
                      [&](QPainter& painter) { paintPicture(painter, picture); });
}

}  // namespace sway
