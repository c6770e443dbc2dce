#pragma once

#include <QWidget>
#include <functional>

#include "ui/plots/chart.h"

namespace sway {

/// Draws a chart, and the coordinates under the mouse. It paints with QPainter: a second OpenGL view would
/// take a good part of a software renderer's time from the animation.
class Plot : public QWidget {
public:
    explicit Plot(const QString& name);

    void setChart(Chart chart);
    [[nodiscard]] const Chart& chart() const { return chart_; }

    /// Saves as .png, at twice the size on screen, or as .csv. Throws, and then leaves an existing file as it
    /// was.
    void save(const QString& file);

    /// If it is set, it is told the x under the mouse while the left button is down.
    std::function<void(double)> onDragged;

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void askToSave();
    void paint(QPainter& painter, bool withCursor) const;

    Chart chart_;
    QWidget* saveButton_;
};

}  // namespace sway
