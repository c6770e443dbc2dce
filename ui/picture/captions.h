#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/unit_labels.h"
#include "core/playback/snapshot.h"
#include "ui/picture/display.h"

namespace sway {

/// The text of the colour bar.
struct ColourLegend {
    ResultField colouring = ResultField::Displacement;
    std::string title;
    std::string subtitle;            ///< the unit
    std::vector<std::string> ticks;  ///< evenly spaced, from the bottom
};

/// A small plot of one quantity against time.
struct Inset {
    std::string title;
    std::array<double, 2> times{};
    std::array<double, 2> range{};
    std::vector<std::array<double, 2>> points;
    std::optional<double> cursor;  ///< The curve is faint after this time.
};

/// An arrow that tells where the wind blows to, from whichever side the structure is seen.
struct WindCompass {
    Vec3 direction;  ///< It is in the model's axes.
    std::string label;
    std::string gust;  ///< It is empty unless a gust is passing.
};

/// What a picture must say to be honest.
struct Captions {
    std::string title;
    std::string time;
    std::string frequency;  ///< It is that of a sine or a sweep.
    std::vector<std::string> facts;
    std::vector<std::string> cautions;
    std::optional<ColourLegend> legend;
    std::optional<Inset> inset;
    std::optional<Inset> accelerogram;
    std::optional<WindCompass> wind;
    std::string subject;  ///< It stands at the foot of the picture, as the caption of a figure does.
};

/// The unit that the user chose, or else one whose SI prefix keeps the display's results short. It is the
/// same in the view, on the colour bar and on the cards. `size` stands in where the display has no such
/// result.
ShownUnit unitFor(const Scene& scene, const Display& display, Quantity quantity, double size);

/// The time at which the last recorded ground motion ends, or 0 if there is none.
double endOfEarthquake(const Loads& loads);

std::string withTrueMinus(const std::string& number);
/// Writes a value as engineers do, such as "−160 kN": to three digits, and no finer than the fifth digit of
/// the largest value beside it.
std::string engineersText(const ShownUnit& unit, double value, double largest);
std::string engineersText(const Scene& scene, const Display& display, Quantity quantity, double value,
                          double largest);

/// With `isRelative`, the values are parts of the largest, as they are for a mode.
ColourLegend legendFor(const Scene& scene, const Display& display, bool isRelative);

/// It has all the captions, whichever the display shows. Only the diagnostics depend on that.
Captions captionsFor(const Setup& setup, const Display& display, const Snapshot& snapshot);

/// A motion dies away without ever ending, so in a run a force below this is written as none.
double forceAtRest(const Snapshot& snapshot, const Display& display);

}  // namespace sway
