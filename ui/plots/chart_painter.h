#pragma once

#include <QFontMetrics>
#include <QPalette>
#include <optional>

#include "ui/plots/chart.h"

class QPainter;

namespace sway {

/// Draws a chart on a page of this size, in the painter's font. A live one is drawn the quick way, and tells
/// the coordinates of the mouse if that is over it.
void paintChart(QPainter& painter, const QSize& size, const QPalette& palette, const Chart& chart,
                bool isLive, const std::optional<QPointF>& mouse = {});

/// The x of the chart that is drawn in this column of pixels.
double valueAtColumn(const Chart& chart, const QSize& size, const QFontMetrics& font, double column);

}  // namespace sway
