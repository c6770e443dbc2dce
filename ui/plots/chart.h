#pragma once

#include <QPointF>
#include <QString>
#include <vector>

namespace sway {

/// What a plot shows, as plain data.
struct Chart {
    struct Axis {
        QString label;  ///< It includes the unit.
        bool logarithmic = false;
        double tickStep = 0;  ///< If it is set, the ticks of a linear axis are multiples of it.
    };

    struct Series {
        QString name;  ///< An empty name is left out of the legend.
        std::vector<QPointF> points;
        bool dotted = false;  ///< Each point is marked too.
        bool isJoined = true;
        double dotRadius = 2;
        bool isDashed = false;  ///< A curve that it lies on then shows through.
    };
    /// A line at one x, which has its own name in the legend. Those of one name share an entry.
    struct Cursor {
        double x = 0;
        QString name;
    };

    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<double> marks;  ///< Vertical lines are drawn at these x.
    QString marksName;
    std::vector<Cursor> cursors;
    bool hasEqualScales = false;  ///< A unit is as long on both axes.
    double decades = 16;          ///< A logarithmic y axis spans at most this many.
    bool scrolls = false;         ///< The x axis ends with the data, not on round numbers.
    QString absence;              ///< It says why there is nothing to show.
};

}  // namespace sway
