#pragma once

#include "core/analysis/setup.h"

// The moving loads that the window offers.

namespace sway {

enum class Traffic : std::uint8_t { Truck, Train, Walker };

/// It repeats, and has the weight and the speed of a real one. A vehicle is made shorter and slower for a
/// short path.
MovingLoad suggestedTraffic(Traffic kind, const Scene& scene, const NodeList& path);

/// The natural frequency, in Hz, of the mode that gives way most under the moving load at `index`. It is
/// empty if the set-up has no modes, or if the load is off or moves none.
std::optional<double> frequencyUnder(const Setup& setup, std::size_t index);

/// People walk and run with footfalls between these, in Hz.
constexpr double slowestFootfall = 1.4;
constexpr double fastestFootfall = 3.4;

/// The walker with this footfall, and the speed that strides of 0.75 m then give.
MovingLoad withFootfall(MovingLoad walker, double frequency, const Units& units);

/// The unit load of influence lines: one round force on the path of the scene's first moving load, or else on
/// its deck. Its path is empty if there is neither.
MovingLoad unitTraffic(const Scene& scene, const DisplayUnits& chosen);

/// The chosen units, but kN and mm where the scene would otherwise show N and m.
DisplayUnits unitsOfInfluence(const Scene& scene, DisplayUnits chosen);

}  // namespace sway
