#include "ui/plots/plot.h"

#include <QBuffer>
#include <QContextMenuEvent>
#include <QCursor>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QToolButton>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/io/pending_file.h"
#include "ui/panels/look.h"
#include "ui/panels/widgets.h"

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

/// Quoted, and never taken for a formula.
std::string csvCell(QString text) {
    const bool isRisky = !text.isEmpty() && QString("=+-@").contains(text.front());
    return ((isRisky ? "\"'" : "\"") + text.replace('"', "\"\"") + '"').toStdString();
}

std::string asCsv(const Chart& chart) {
    std::string text = formatted("series,{},{}\n", csvCell(chart.x.label), csvCell(chart.y.label));
    for (const Chart::Series& series : chart.series) {
        for (const QPointF& point : series.points) {
            text += formatted("{},{},{}\n", csvCell(series.name), point.x(), point.y());
        }
    }
    return text;
}

/// Maps values to pixels along one axis.
class Scale {
public:
    explicit Scale(bool logarithmic) : logarithmic_(logarithmic) {}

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
        if (round) {
            const double unit = logarithmic_ ? 1 : step_;
            low_ = unit * std::floor(low_ / unit + 1e-3);
            high_ = unit * std::ceil(high_ / unit - 1e-3);
        }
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
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
    double step_ = 1;
    double from_ = 0;
    double to_ = 1;
};

struct PlacedAxes {
    QRectF area;
    Scale x;
    Scale y;
};

PlacedAxes axesOf(const Chart& chart, const QWidget& plot) {
    const double line = plot.fontMetrics().height() + 1;
    const QRectF area = QRectF(plot.rect()).adjusted(4.1 * line, line + 9, -1.4 * line, -2 * line - 4);
    Scale x(chart.x.logarithmic);
    Scale y(chart.y.logarithmic);
    for (const Chart::Series& series : chart.series) {
        for (const QPointF& point : series.points) {
            x.include(point.x());
            y.include(point.y());
        }
    }
    x.fix(area.left(), area.right(), 5.6 * line, 16, !chart.scrolls);
    y.fix(area.bottom(), area.top(), 1.6 * line, chart.decades, true);
    return {area, x, y};
}

QString tickText(double value, int digits = 6) {
    return QString::fromStdString(formatNumber(value, digits));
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
    painter.drawText(QRectF(area.left(), area.bottom() + line + 1, area.width(), line), Qt::AlignCenter,
                     chart.x.label);
    painter.drawText(QPointF(8, area.top() - 10), chart.y.label);
}

void drawSeries(QPainter& painter, const Chart::Series& series, const QColor& colour, const Scale& x,
                const Scale& y) {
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
    painter.drawPolyline(line);
    painter.drawPolyline(line.translated(0.4, 0.7));
    if (painter.fontMetrics().height() > 18 ||
        painter.device()->devicePixelRatio() > 1) {  // a projector, or fine pixels
        painter.drawPolyline(line.translated(0.9, 0));
        painter.drawPolyline(line.translated(-0.3, -0.7));
    }
}

/// It runs along the top, from the right.
void drawLegend(QPainter& painter, const Chart& chart, const QRectF& area, const QPen& markPen,
                const QPalette& palette) {
    double right = area.right();
    const auto entry = [&](const QString& name, const QPen& pen) {
        const double left = right - painter.fontMetrics().horizontalAdvance(name);
        if (name.isEmpty() || left < painter.fontMetrics().horizontalAdvance(chart.y.label) + 40) {
            return;
        }
        painter.setPen(palette.color(QPalette::Text));
        painter.drawText(QPointF(left, area.top() - 10), name);
        painter.setPen(pen);
        painter.drawLine(QPointF(left - 19, area.top() - 14), QPointF(left - 5, area.top() - 14));
        right = left - 30;
    };
    entry(chart.marksName, markPen);
    for (std::size_t index = chart.series.size(); index-- > 0;) {
        entry(chart.series[index].name, QPen(seriesColour(index, palette), 3));
    }
}

}  // namespace

Plot::Plot(const QString& name) {
    auto* button = named(name + "Save", new QToolButton(this));
    button->setIcon(themedIcon("save"));
    button->setToolTip("Save this plot as a picture or a table");
    button->setFocusPolicy(Qt::TabFocus);
    button->adjustSize();
    connect(button, &QToolButton::clicked, this, &Plot::askToSave);
    saveButton_ = button;
    setObjectName(name);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Plot::setChart(Chart chart) {
    chart_ = std::move(chart);
    saveButton_->setVisible(chart_.absence.isEmpty());
    update();
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    if (onDragged && event->buttons() == Qt::LeftButton && chart_.absence.isEmpty()) {
        onDragged(axesOf(chart_, *this).x.valueAt(event->position().x()));
    }
    update();
}

void Plot::leaveEvent(QEvent* /*event*/) {
    update();
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
    saveButton_->move(6, height() - saveButton_->height() - 2);
}

void Plot::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Save as a picture or a table…", this, &Plot::askToSave)
        ->setEnabled(chart_.absence.isEmpty());
    menu->popup(event->globalPos());
}

void Plot::askToSave() {
    QFileDialog* dialog = makeFileDialog(window(), "Save the plot", "plot", "Picture (*.png);;Table (*.csv)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("png");
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.contains("csv") ? "csv" : "png");
    });
    connect(dialog, &QFileDialog::fileSelected, this, [this, asked = chart_](const QString& file) {
        try {
            setChart(asked);  // the run has gone on meanwhile
            save(file);
        } catch (const std::exception& error) {
            auto* box =
                new QMessageBox(QMessageBox::Warning, "Not saved", error.what(), QMessageBox::Ok, window());
            box->setTextFormat(Qt::PlainText);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        }
    });
    dialog->open();
}

void Plot::save(const QString& file) {
    if (file.endsWith(".csv", Qt::CaseInsensitive)) {
        writeFile(file.toStdString(), asCsv(chart_));
        return;
    }
    if (!file.endsWith(".png", Qt::CaseInsensitive)) {
        throw InputError(file.toStdString() + ": a plot is saved as .png or .csv.");
    }
    QImage image(2 * size(), QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    painter.setFont(font());
    paint(painter, false);
    painter.end();
    QBuffer bytes;
    image.save(&bytes, "PNG");
    writeFile(file.toStdString(), bytes.data().toStdString());
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint(painter, underMouse());
}

void Plot::paint(QPainter& painter, bool withCursor) const {
    const double line = fontMetrics().height() + 1;
    painter.fillRect(rect(), palette().window());
    if (!chart_.absence.isEmpty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap, chart_.absence);
        return;
    }
    const auto [area, x, y] = axesOf(chart_, *this);
    drawAxes(painter, palette(), chart_, area, x, y);
    const QPen markPen(QColor(0x8592ab), 1, Qt::DashLine);
    drawLegend(painter, chart_, area, markPen, palette());

    painter.setClipRect(area.adjusted(-3, -3, 3, 1));
    painter.setPen(markPen);
    for (const double mark : chart_.marks) {
        painter.drawLine(QPointF(x.pixelOf(mark), area.top()), QPointF(x.pixelOf(mark), area.bottom()));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < chart_.series.size(); ++index) {
        drawSeries(painter, chart_.series[index], seriesColour(index, palette()), x, y);
    }
    if (const QPointF mouse = mapFromGlobal(QCursor::pos()); withCursor && area.contains(mouse)) {
        painter.setClipping(false);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(QRectF(area.left(), area.bottom() + line + 1, area.width(), line), Qt::AlignRight,
                         tickText(x.valueAt(mouse.x()), 4) + ",  " + tickText(y.valueAt(mouse.y()), 3));
    }
}

}  // namespace sway
