#pragma once

#include "ui/plots/chart.h"
#include "ui/plots/figure.h"

namespace sway {

/// Shows a chart, and the coordinates under the mouse. It paints with QPainter: a second OpenGL view would
/// take a good part of a software renderer's time from the animation.
class Plot : public Figure {
public:
    explicit Plot(const QString& name);

    void setChart(Chart chart);
    [[nodiscard]] const Chart& chart() const { return chart_; }

    /// If it is set, it is told the x under the mouse while the left button is down.
    std::function<void(double)> onDragged;

protected:
    [[nodiscard]] Contents contents() const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Chart chart_;
};

}  // namespace sway
