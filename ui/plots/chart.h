#pragma once

#include <QPointF>
#include <QString>
#include <vector>

namespace sway {

/// What a plot shows, as plain data.
struct Chart {
    struct Axis {
        QString label;  ///< with its unit
        bool logarithmic = false;
    };

    struct Series {
        QString name;  ///< empty for none in the legend
        std::vector<QPointF> points;
        bool dotted = false;  ///< also mark each point
    };

    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<double> marks;  ///< upright lines at these x
    QString marksName;
    double decades = 16;   ///< the most that a logarithmic y axis spans
    bool scrolls = false;  ///< x fits the data exactly, instead of ending on round numbers
    QString absence;       ///< why there is nothing to show
};

}  // namespace sway
