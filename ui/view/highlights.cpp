#include "ui/view/highlights.h"

#include <algorithm>

namespace sway {
namespace {

const NodeList& faultyNodes(const Highlights& highlights) {
    return highlights.spotlight ? highlights.spotlight->nodes : highlights.mechanismNodes;
}

}  // namespace

bool Highlights::isEmpty() const {
    return selection.empty() && !selectedBar && probedNodes.empty() && probedBars.empty() &&
           mechanismNodes.empty() && !spotlight;
}

void Highlights::draw(Sketch& sketch, const Palette& palette, const Bars& bars) const {
    const auto addBar = [&](const Bar& bar, const Colour& colour) {
        sketch.addLine(bars.position(bar[0]), bars.position(bar[1]), colour);
    };
    for (const Bar& bar : probedBars) {
        addBar(bar, palette.probe);
    }
    if (selectedBar) {
        addBar(*selectedBar, palette.selected);
    }
    for (const int node : probedNodes) {
        if (!std::ranges::binary_search(selection, node)) {
            sketch.addDot(bars.position(node), palette.probe);
        }
    }
    for (const int node : selection) {
        sketch.addDot(bars.position(node), palette.selected);
    }
    for (std::size_t i = 0; spotlight && i < spotlight->bars.size(); ++i) {
        addBar(spotlight->bars[i], palette.mechanism);
    }
    for (const int node : faultyNodes(*this)) {
        sketch.addDot(bars.position(node), palette.mechanism);
    }
}

double Highlights::dotSize(const Truss& truss) const {
    if (selection.size() + faultyNodes(*this).size() > 500) {
        return 3;
    }
    return isSmall(truss) ? 20 : 9;
}

}  // namespace sway
