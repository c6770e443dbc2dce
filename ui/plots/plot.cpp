#include "ui/plots/plot.h"

#include <QCursor>
#include <QMouseEvent>
#include <QPainter>

#include "core/base/text.h"
#include "ui/plots/chart_painter.h"

namespace sway {
namespace {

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

}  // namespace

Plot::Plot(const QString& name) : Figure(name) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 120);
}

void Plot::setChart(Chart chart) {
    chart_ = std::move(chart);
    setCanSave(chart_.absence.isEmpty());
    update();
}

Figure::Contents Plot::contents() const {
    return {chart_.y.label,
            [chart = chart_](QPainter& painter, const QSize& size, const QPalette& palette) {
                paintChart(painter, size, palette, chart, false);
            },
            [chart = chart_] { return asCsv(chart); }};
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    if (onDragged && event->buttons() == Qt::LeftButton && chart_.absence.isEmpty()) {
        onDragged(valueAtColumn(chart_, size(), fontMetrics(), event->position().x()));
    }
    update();
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintChart(painter, size(), palette(), chart_, true,
               underMouse() ? std::optional<QPointF>(mapFromGlobal(QCursor::pos())) : std::nullopt);
}

}  // namespace sway
