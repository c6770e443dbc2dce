#pragma once

#include "ui/picture/display.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// Makes the layers of the truss itself. It holds what does not change from one picture to the next.
class TrussLayers {
public:
    TrussLayers() = default;
    /// About `share` of the bars are drawn, and the longer ones sooner.
    TrussLayers(std::shared_ptr<const Model> model, const PictureSpace& space, double share);

    [[nodiscard]] int drawnCount() const { return static_cast<int>(drawn_.size()); }
    /// That of the bars that are drawn, in picture space.
    [[nodiscard]] double meanLength() const { return totalLength_ / std::max(drawnCount(), 1); }

    /// The nodes, moved by `scale` times the displacements. With none, they are at rest.
    [[nodiscard]] SharedArray<Vertex> displaced(const DofLayout& layout, std::span<const float> displacements,
                                                double scale) const;
    /// The undeformed outline, the members, the joints of a small space truss, and the ghost. A frame's
    /// members follow the context's curves, if it has any.
    [[nodiscard]] std::array<Layer, 4> layers(const PictureContext& context, const Snapshot& snapshot,
                                              const Display& display, double zoom) const;
    /// Parts the tubes of a truss, which layers() gave, into a layer for each thickness. That follows the
    /// square root of the area. Broken bars are left out, and slack cables sag. There is at least one layer.
    [[nodiscard]] std::vector<Layer> byThickness(const Layer& bars, const Assembly* assembly,
                                                 const Snapshot& snapshot, double scale) const;
    /// The members' axes as lines.
    [[nodiscard]] Layer axes(const PictureContext& context) const;

private:
    void colour(Layer& bars, const PictureContext& context, const Snapshot& snapshot, const Display& display,
                double opacity) const;
    [[nodiscard]] bool hasNodesOf(const DofLayout& layout) const;

    std::shared_ptr<const Model> model_;
    PictureSpace space_;
    SharedArray<Vertex> rest_;
    std::vector<int> drawn_;      ///< the bars
    SharedArray<int> ends_;       ///< their nodes
    double totalLength_ = 0;      ///< of those bars, in picture space
    std::vector<float> shading_;  ///< Only a lattice in space has it, for each node.
};

}  // namespace sway
