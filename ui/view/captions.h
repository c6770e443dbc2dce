#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/dynamics/frame.h"
#include "ui/view/display.h"

namespace sway {

struct ColourLegend {
    Colouring colouring = Colouring::Displacement;
    std::string title;
    std::string subtitle;            ///< the unit
    std::vector<std::string> ticks;  ///< evenly spaced, from the bottom
};

/// What a picture must say to be honest.
struct Captions {
    std::string title;
    std::string time;
    std::vector<std::string> facts;
    std::vector<std::string> cautions;
    std::optional<ColourLegend> legend;
};

Captions captionsFor(const Setup& setup, const Display& display, const Picture& picture);

/// "Real time", "0.1 × real time".
std::string describeSpeed(double speed);

}  // namespace sway
