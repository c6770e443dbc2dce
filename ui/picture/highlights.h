#pragma once

#include "core/analysis/diagnosis.h"
#include "core/analysis/setup.h"
#include "core/dynamics/history.h"
#include "core/playback/snapshot.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// Bodies and a joint that the user has picked, by their places in the scene.
struct LinkageSelection {
    std::vector<int> bodies;  ///< in the order of picking
    std::optional<int> joint;

    [[nodiscard]] bool empty() const { return bodies.empty() && !joint; }
    bool operator==(const LinkageSelection&) const = default;
};

/// A finding of the model check that is marked in the picture.
struct MarkedFinding {
    NodeList nodes;
    std::vector<Bar> bars;
    Vector motion;  ///< The nodal motion of a mechanism, which swings in place of the run. It may be empty.
    std::string caption;
};

/// One of the diagnosis's mechanisms, counted from 0, whose rows are those of `layout`.
MarkedFinding markedMechanism(const Diagnosis& diagnosis, Index which, const DofLayout& layout);

/// What is picked out in the picture: the selection, the probes and the faults.
struct Highlights {
    NodeList selectedNodes;  ///< ascending
    std::optional<Bar> selectedBar;
    LinkageSelection selectedLinkage;
    NodeList probedNodes;
    std::vector<Bar> probedBars;
    std::shared_ptr<const MarkedFinding> finding;
};

/// A quiet ring round each of these nodes, which a mechanism moves, or round some if they are many.
Layer looseNodeLayer(const PictureContext& context, const NodeList& nodes);

/// `pull` is the line from what the user drags to where it is dragged. `shown` tells which members are slack
/// or broken, and is drawn at this scale.
Layer highlightLayer(const PictureContext& context, const Truss& truss, const Highlights& highlights,
                     const std::optional<std::array<Vec3, 2>>& pull, const Snapshot& shown, double scale);

/// Where a node has lately been.
struct Trail {
    int node = 0;
    std::vector<Vec3> displacements;  ///< The earliest comes first.
};

/// They reach back over four periods.
std::vector<Trail> trailsOf(const Setup& setup, const History::Samples& history, const NodeList& nodes);

/// Each is a line that fades with age.
Layer trailLayer(const PictureContext& context, const std::vector<Trail>& trails, double scale);

}  // namespace sway
