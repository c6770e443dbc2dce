#pragma once

#include "ui/view/bars.h"
#include "ui/view/sketch.h"
#include "ui/view/spotlight.h"

namespace sway {

/// What is picked out on the truss: the selection, the probes and the faults.
struct Highlights {
    NodeList selection;
    std::optional<Bar> selectedBar;
    NodeList probedNodes;
    std::vector<Bar> probedBars;
    NodeList mechanismNodes;
    std::shared_ptr<const Spotlight> spotlight;  ///< shown instead of mechanismNodes

    [[nodiscard]] bool isEmpty() const;

    void draw(Sketch& sketch, const Palette& palette, const Bars& bars) const;
    /// In pixels of a 640-line picture.
    [[nodiscard]] double dotSize(const Truss& truss) const;
};

}  // namespace sway
