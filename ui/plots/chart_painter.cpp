#include "ui/plots/chart_painter.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "ui/panels/look.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

QColor seriesColour(std::size_t index, const QPalette& palette) {
    // Okabe and Ito's colours, which colour-blind readers can tell apart, lightened for a dark ground.
    constexpr std::array<QRgb, 8> onDark{0x56b4e9, 0xf0a830, 0x2fc79b, 0xe08fbd,
                                         0xf0e442, 0xff5d5d, 0xd5dae4, 0x8c9bff};
    constexpr std::array<QRgb, 8> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xb85a92,
                                          0x9c8a00, 0xc81414, 0x30343c, 0x5a4fd0};
    return {(themeOf(palette) == Theme::Dark ? onDark : onLight).at(index % onDark.size())};
}

/// Maps values to pixels along one axis.
class Scale {
public:
    explicit Scale(const Chart::Axis& axis) : logarithmic_(axis.logarithmic), tickStep_(axis.tickStep) {}

    void include(double value) {
        if (const double place = placeOf(value); std::isfinite(place)) {
            low_ = std::min(low_, place);
            high_ = std::max(high_, place);
        }
    }

    /// Ends the range on ticks if `round`, which also keeps it from trembling as data comes in.
    void fix(double fromPixel, double toPixel, double tickPixels, double decades, bool round) {
        from_ = fromPixel;
        to_ = toPixel;
        if (low_ > high_) {
            low_ = high_ = 0;
        }
        low_ = logarithmic_ ? std::max(low_, high_ - decades) : low_;
        if (high_ - low_ <= 1e-9 * std::abs(high_)) {
            const double half = high_ == 0 || logarithmic_ ? 1 : 0.5 * std::abs(high_);
            low_ -= half;
            high_ += half;
        }
        const double wanted = (high_ - low_) * tickPixels / std::max(std::abs(to_ - from_), tickPixels);
        step_ = logarithmic_ ? std::ceil(wanted) : roundDown125(2.2 * wanted);
        step_ = tickStep_ > 0 ? tickStep_ * std::ceil(wanted / tickStep_) : step_;
        if (round) {
            const double unit = logarithmic_ ? 1 : step_;
            low_ = unit * std::floor(low_ / unit + 1e-3);
            high_ = unit * std::ceil(high_ / unit - 1e-3);
        }
    }

    [[nodiscard]] double unitsPerPixel() const { return (high_ - low_) / std::abs(to_ - from_); }

    /// Widens a linear range about its middle.
    void widenTo(double perPixel, double tickPixels) {
        const double more = (perPixel * std::abs(to_ - from_) - (high_ - low_)) / 2;
        low_ -= more;
        high_ += more;
        step_ = roundDown125(2.2 * perPixel * tickPixels);
    }

    [[nodiscard]] double pixelOf(double value) const {
        const double place = std::clamp(placeOf(value), 2 * low_ - high_, 2 * high_ - low_);
        return std::lerp(from_, to_, (place - low_) / (high_ - low_));
    }
    [[nodiscard]] double valueAt(double pixel) const {
        return valueOf(std::lerp(low_, high_, (pixel - from_) / (to_ - from_)));
    }

    [[nodiscard]] std::vector<double> ticks() const {
        const bool fine = logarithmic_ && high_ - low_ < 2.5 && std::abs(to_ - from_) > 300;
        std::vector<double> values;
        for (auto i = std::llround(std::floor(low_ / step_));
             static_cast<double>(i) * step_ <= high_ + 1e-9 * step_; ++i) {
            for (const double factor : fine ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0}) {
                const double value = factor * valueOf(static_cast<double>(i) * step_);
                if (placeOf(value) >= low_ - 1e-9 * step_ && placeOf(value) <= high_ + 1e-9 * step_) {
                    values.push_back(value);
                }
            }
        }
        return values;
    }

private:
    [[nodiscard]] double placeOf(double value) const {
        return logarithmic_ ? std::log10(std::max(value, 0.0)) : value;
    }
    [[nodiscard]] double valueOf(double place) const { return logarithmic_ ? std::pow(10.0, place) : place; }

    bool logarithmic_;
    double tickStep_;
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
    double step_ = 1;
    double from_ = 0;
    double to_ = 1;
};

QPen markPen() {
    return {QColor(0x8592ab), 1, Qt::DashLine};
}

QPen cursorPen(const QPalette& palette) {
    return {QColor(themeOf(palette) == Theme::Dark ? 0xff9de2 : 0xc0268f), 2};
}

struct LegendEntry {
    QString name;
    QPen pen;
    double left = 0;  ///< of its text
    int row = 0;
};

/// It runs along the top, from the right, and takes further rows if it must.
std::vector<LegendEntry> legendOf(const Chart& chart, const QPalette& palette, const QFontMetrics& font,
                                  double right) {
    std::vector<LegendEntry> entries{{chart.marksName, markPen()}};
    if (!chart.cursors.empty()) {
        entries.push_back({chart.cursors.front().name, cursorPen(palette)});
    }
    for (std::size_t index = chart.series.size(); index-- > 0;) {
        entries.push_back({chart.series[index].name, QPen(seriesColour(index, palette), 3)});
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.name.isEmpty(); });
    constexpr int mostRows = 3;
    int row = 0;
    double end = right;
    for (LegendEntry& entry : entries) {
        const double width = font.horizontalAdvance(entry.name);
        if (end - width < (row == 0 ? font.horizontalAdvance(chart.y.label) + 40 : 24)) {
            ++row;
            end = right;
        }
        entry.left = end - width;
        entry.row = row;
        end = entry.left - 30;
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.row >= mostRows; });
    return entries;
}

struct PlacedAxes {
    QRectF area;
    Scale x;
    Scale y;
    std::vector<LegendEntry> legend;
};

PlacedAxes axesOf(const Chart& chart, const QSize& size, const QPalette& palette, const QFontMetrics& font) {
    const double line = font.height() + 1;
    const std::vector<LegendEntry> legend = legendOf(chart, palette, font, size.width() - 1.4 * line);
    const int rows = legend.empty() ? 1 : legend.back().row + 1;
    const QRectF area =
        QRectF({}, size).adjusted(4.1 * line, (rows + 0.6) * line, -1.4 * line, -2 * line - 4);
    Scale x(chart.x);
    Scale y(chart.y);
    for (const Chart::Series& series : chart.series) {
        for (const QPointF& point : series.points) {
            x.include(point.x());
            y.include(point.y());
        }
    }
    // Equal scales are first fitted alike, or the rounding of one would stretch the other.
    x.fix(area.left(), area.right(), (chart.hasEqualScales ? 1.6 : 5.6) * line, 16, !chart.scrolls);
    y.fix(area.bottom(), area.top(), 1.6 * line, chart.decades, true);
    if (chart.hasEqualScales) {
        const double perPixel = std::max(x.unitsPerPixel(), y.unitsPerPixel());
        x.widenTo(perPixel, 4 * line);
        y.widenTo(perPixel, 2 * line);
    }
    return {area, x, y, legend};
}

QString tickText(double value, int digits = 6) {
    return QString::fromStdString(withTrueMinus(formatNumber(value, digits)));
}

void drawAxes(QPainter& painter, const QPalette& palette, const Chart& chart, const QRectF& area,
              const Scale& x, const Scale& y) {
    const bool dark = themeOf(palette) == Theme::Dark;
    const QColor grid(dark ? 0x263046 : 0xdde2ea);
    const QColor faint(dark ? 0xaab6cc : 0x3d4860);
    const double line = painter.fontMetrics().height() + 1;
    painter.fillRect(area, palette.base());
    for (const double tick : x.ticks()) {
        const double at = std::round(x.pixelOf(tick));
        painter.setPen(grid);
        painter.drawLine(QPointF(at, area.top()), QPointF(at, area.bottom()));
        painter.setPen(faint);
        painter.drawText(QRectF(at - 50, area.bottom() + 2, 100, line), Qt::AlignCenter, tickText(tick));
    }
    for (const double tick : y.ticks()) {
        const double at = std::round(y.pixelOf(tick));
        painter.setPen(tick == 0 ? palette.color(QPalette::Mid) : grid);
        painter.drawLine(QPointF(area.left(), at), QPointF(area.right(), at));
        painter.setPen(faint);
        painter.drawText(QRectF(0, at - line / 2, area.left() - 5, line), Qt::AlignRight | Qt::AlignVCenter,
                         tickText(tick));
    }
    painter.setPen(palette.color(QPalette::Text));
    const double width = std::max(area.width(), painter.fontMetrics().horizontalAdvance(chart.x.label) + 2.0);
    painter.drawText(QRectF(area.right() - width, area.bottom() + line + 1, width, line), Qt::AlignCenter,
                     chart.x.label);
    painter.drawText(QPointF(8, line - 1), chart.y.label);
}

void drawSeries(QPainter& painter, const Chart::Series& series, const QColor& colour, const Scale& x,
                const Scale& y, bool isLive) {
    QPolygonF line;
    for (const QPointF& point : series.points) {
        line << QPointF(x.pixelOf(point.x()), y.pixelOf(point.y()));
    }
    // A one-pixel cosmetic pen is many times faster than a wide one, so a long line is two of those.
    painter.setPen(QPen(colour, 0));
    painter.setBrush(colour);
    for (const QPointF& point : series.dotted ? line : QPolygonF()) {
        painter.drawEllipse(point, series.dotRadius, series.dotRadius);
    }
    if (!series.isJoined) {
        return;
    }
    if (series.isDashed) {
        painter.setPen(QPen(colour, 3, Qt::DotLine, Qt::FlatCap));
        painter.drawPolyline(line);
        return;
    }
    if (!isLive) {
        painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(line);
        return;
    }
    painter.drawPolyline(line);
    painter.drawPolyline(line.translated(0.4, 0.7));
    if (painter.fontMetrics().height() > 18 ||
        painter.device()->devicePixelRatio() > 1) {  // a projector, or fine pixels
        painter.drawPolyline(line.translated(0.9, 0));
        painter.drawPolyline(line.translated(-0.3, -0.7));
    }
}

}  // namespace

double valueAtColumn(const Chart& chart, const QSize& size, const QFontMetrics& font, double column) {
    return axesOf(chart, size, {}, font).x.valueAt(column);
}

void paintChart(QPainter& painter, const QSize& size, const QPalette& palette, const Chart& chart,
                bool isLive, const std::optional<QPointF>& mouse) {
    const double line = painter.fontMetrics().height() + 1;
    painter.fillRect(QRect({}, size), palette.window());
    if (!chart.absence.isEmpty()) {
        painter.setPen(palette.color(QPalette::PlaceholderText));
        painter.drawText(QRect({}, size).adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         chart.absence);
        return;
    }
    const auto [area, x, y, legend] = axesOf(chart, size, palette, painter.fontMetrics());
    drawAxes(painter, palette, chart, area, x, y);
    for (const LegendEntry& entry : legend) {
        const double base = (entry.row + 1) * line - 1;
        painter.setPen(palette.color(QPalette::Text));
        painter.drawText(QPointF(entry.left, base), entry.name);
        painter.setPen(entry.pen);
        painter.drawLine(QPointF(entry.left - 19, base - 0.27 * line),
                         QPointF(entry.left - 5, base - 0.27 * line));
    }

    painter.setClipRect(area.adjusted(-3, -3, 3, 1));
    const auto drawUpright = [&](double value, const QPen& pen) {
        if (const double at = x.pixelOf(value); at >= area.left() && at <= area.right()) {
            painter.setPen(pen);
            painter.drawLine(QPointF(at, area.top()), QPointF(at, area.bottom()));
        }
    };
    for (const double mark : chart.marks) {
        drawUpright(mark, markPen());
    }
    for (const Chart::Cursor& cursor : chart.cursors) {
        drawUpright(cursor.x, cursorPen(palette));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        drawSeries(painter, chart.series[index], seriesColour(index, palette), x, y, isLive);
    }

    painter.setClipping(false);
    if (mouse && area.contains(*mouse)) {
        painter.setPen(palette.color(QPalette::PlaceholderText));
        painter.drawText(QRectF(area.left(), area.bottom() + line + 1, area.width(), line), Qt::AlignRight,
                         tickText(x.valueAt(mouse->x()), 4) + ",  " + tickText(y.valueAt(mouse->y()), 3));
    }
}

}  // namespace sway
