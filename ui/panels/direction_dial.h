#pragma once

#include <QWidget>
#include <functional>

namespace sway {

/// The plan view, with an arrow where the wind blows to. Dragging turns it in steps of 5°.
class DirectionDial : public QWidget {
public:
    explicit DirectionDial(std::function<void(double degrees)> onTurn);

    void setDirection(double degrees);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void turnTo(double degrees);

    double degrees_ = 0;
    std::function<void(double)> onTurn_;
};

}  // namespace sway
