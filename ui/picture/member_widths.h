#pragma once

#include <vector>

#include "core/elements/elements.h"

namespace sway {

// How thick members are drawn, in pixels of a 640-line picture unless a width is given in others.

/// Any renderer draws this many tubes at the full rate, and more would be too thin to look round.
constexpr int mostBarsAsTubes = 1500;

/// The more bars there are, and the shorter they are on the screen, the thinner they are drawn.
double usualWidth(int barCount, double meanLengthInPixels);

/// The width of each of the bars, which follows the square root of its area.
std::vector<double> widthsOf(const std::vector<int>& bars, const Elements& elements, double usual);

/// A dense lattice drawn solid is a blot. Translucent bars add up where many overlap, as thin ones would.
/// `totalLength` is in picture space.
double latticeOpacity(double totalLength, double width, double zoom);

}  // namespace sway
