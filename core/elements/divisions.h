#pragma once

#include <vector>

#include "core/model/beams.h"

// How many finite elements each beam needs. Statics is exact with one, so it is the inertia along a member
// that decides: an element must be short beside the waves that run along it in the modes that matter.

namespace sway {

constexpr int usualResolvedModes = 12;

/// Chooses enough for the usual number of the structure's lowest modes, or `modes` if that is more, to be
/// within about 0.3%. A large model has a limit on what is added, which its longest and most slender members
/// get. `held` are the nodes at which a support or a joint interrupts a chain of beams.
std::vector<int> chooseDivisions(const Truss& truss, const std::vector<Beam>& beams, const NodeList& held,
                                 int modes);

/// The fewest that follow a beam as it buckles or bends far: about `perChain` along each chain of beams, and
/// fewer where that would add more than `mostAdded` nodes. An axial force N makes an element of length h too
/// stiff by (h²N/EI)²/720.
std::vector<int> divisionsForBuckling(const Truss& truss, const std::vector<Beam>& beams,
                                      const NodeList& held, int perChain, int mostAdded);

/// For each beam, the length of the chain that it is a part of.
std::vector<double> chainLengths(const Truss& truss, const std::vector<Beam>& beams, const NodeList& held);

/// Those of `nodes` at which exactly two members meet, in line or nearly so.
NodeList insideChains(const Truss& truss, const NodeList& nodes);

/// Above this frequency, in Hz, so many elements make the beam's own vibration more than about 2% too fast.
double resolvedFrequency(const Beam& beam, int divisions, int dimension);

}  // namespace sway
