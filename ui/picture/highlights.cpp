#include "ui/picture/highlights.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/playback/probe.h"
#include "ui/picture/member_widths.h"
#include "ui/picture/slack_cables.h"

namespace sway {
namespace {

/// A mechanism may move thousands of nodes, and marks on all of them would bury the model.
NodeList someOf(const NodeList& nodes) {
    std::size_t index = 0;
    NodeList some;
    std::ranges::copy_if(nodes, std::back_inserter(some),
                         [&](int) { return isAmongFew(index++, nodes.size(), 24); });
    return some;
}

}  // namespace

Layer looseNodeLayer(const PictureContext& context, const NodeList& nodes) {
    const Projection& view = context.projection;
    constexpr int sides = 20;
    LayerBuilder layer;
    for (const int node : someOf(nodes)) {
        const auto ball = context.balls.find(node);
        const double radius =
            ((ball != context.balls.end() ? ball->second : 0) + (isSmall(context.truss) ? 10 : 6)) *
            context.onePixel();
        const auto rimAt = [&](int side) {
            const Vec3 out = radius * heading(360.0 * side / sides);
            return context.nodes[node] + out[0] * view.right + out[1] * view.up;
        };
        for (int side = 0; side < sides; ++side) {
            layer.addLine(rimAt(side), rimAt(side + 1), context.palette.caution);
        }
    }
    return layer.finish((isSmall(context.truss) ? 2.4 : 1.4) * context.pixel);
}

MarkedFinding markedMechanism(const Diagnosis& diagnosis, Index which, const DofLayout& layout) {
    const Vector motion = diagnosis.mechanisms.col(which);
    return {.nodes = someOf(nodesMovedBy(motion, layout)),
            .motion = motion,
            .caption = formatted("Mechanism {} of {}", which + 1, diagnosis.mechanisms.cols())};
}

Layer highlightLayer(const PictureContext& context, const Truss& truss, const Highlights& highlights,
                     const std::optional<std::array<Vec3, 2>>& pull, const Snapshot& shown, double scale) {
    const Palette& palette = context.palette;
    const NodeList& selected = highlights.selectedNodes;
    const NodeList faulty = highlights.finding ? highlights.finding->nodes : NodeList{};
    LayerBuilder layer;
    const bool isLarge =
        shown.law.isLarge && shown.assembly && shown.assembly->truss().barCount() == truss.barCount();
    // Only the middle `share` of it is drawn.
    const auto addBar = [&](const Bar& bar, const Colour& colour, double share = 1) {
        const auto addPiece = [&](const Vec3& from, const Vec3& to, std::size_t end, std::size_t points) {
            const auto within = [&](double position) {
                return std::clamp(position * static_cast<double>(points - 1) - static_cast<double>(end - 1),
                                  0.0, 1.0);
            };
            const double first = within(0.5 - share / 2);
            if (const double last = within(0.5 + share / 2); first < last) {
                layer.addLine(from + first * (to - from), from + last * (to - from), colour);
            }
        };
        const int member =
            context.curves.empty() && !isLarge
                ? truss.barCount()
                : static_cast<int>(std::ranges::find(truss.bars(), bar) - truss.bars().begin());
        if (member < std::ssize(context.curves)) {
            const MemberCurve& curve = context.curves[member];
            for (std::size_t i = 1; i < curve.size(); ++i) {
                if (!curve[i].isAfterGap) {
                    addPiece(curve[i - 1].at, curve[i].at, i, curve.size());
                }
            }
        } else if (!isLarge || member == truss.barCount()) {
            addPiece(context.nodes[bar[0]], context.nodes[bar[1]], 1, 2);
        } else if (!isBroken(shown.law.breaks, member)) {
            const std::vector<Vec3> points = parabolaBetween(context.nodes[bar[0]], context.nodes[bar[1]],
                                                             sagOf(context.space, shown, member, scale));
            for (std::size_t i = 1; i < points.size(); ++i) {
                addPiece(points[i - 1], points[i], i, points.size());
            }
        }
    };
    for (const Bar& bar : highlights.probedBars) {
        addBar(bar, palette.probe,
               truss.barCount() <= mostBarsAsTubes ? 0.2 : 1);  // Its own colour must show.
    }
    if (highlights.selectedBar) {
        addBar(*highlights.selectedBar, palette.selected);
    }
    for (const Bar& bar : highlights.finding ? highlights.finding->bars : std::vector<Bar>{}) {
        addBar(bar, palette.mechanism);
    }
    NodeList probed = highlights.probedNodes;
    std::erase_if(probed, [&](int node) { return std::ranges::binary_search(selected, node); });
    for (const auto& [nodes, colour] :
         {std::pair(probed, palette.probe), {selected, palette.selected}, {faulty, palette.mechanism}}) {
        for (const int node : nodes) {
            layer.addDot(context.nodes[node], colour);
        }
    }
    if (pull) {
        layer.addLine(pull->front(), pull->back(), palette.force);
        layer.addDot(pull->back(), palette.force);
    }
    const double usualSize = isSmall(truss) ? (context.hasFrame() || context.space.isPlane() ? 14 : 20) : 9;
    return layer.finish(3 * context.pixel,
                        context.pixel * (selected.size() + faulty.size() > 500 ? 3 : usualSize));
}

Layer trailLayer(const PictureContext& context, const std::vector<Trail>& trails, double scale) {
    LayerBuilder layer;
    for (const auto& [node, displacements] : trails) {
        if (node >= context.truss.nodeCount() || displacements.empty()) {
            continue;
        }
        std::vector<Vec3> points = transformed(displacements, [&](const Vec3& moved) {
            return context.restOf(node) + scale * context.space.vector(moved);
        });
        points.push_back(context.nodes[node]);
        const auto opacityAt = [&](std::size_t i) {
            return static_cast<double>(i + 1) / static_cast<double>(points.size());
        };
        for (std::size_t i = 1; i < points.size(); ++i) {
            layer.addLine(points[i - 1], points[i], context.palette.probe, opacityAt(i - 1), opacityAt(i));
        }
    }
    return layer.finish(2 * context.pixel);
}

std::vector<Trail> trailsOf(const Setup& setup, const History::Samples& history, const NodeList& nodes) {
    const double since = history.empty() ? 0 : history.back()->time - 4 * setup.period;
    return transformed(nodes, [&](int node) { return Trail{node, trailOf(history, node, since)}; });
}

}  // namespace sway
