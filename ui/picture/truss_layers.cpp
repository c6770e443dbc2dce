#include "ui/picture/truss_layers.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "ui/picture/member_widths.h"
#include "ui/picture/section_solids.h"
#include "ui/picture/shading.h"
#include "ui/picture/skeleton.h"
#include "ui/picture/slack_cables.h"

namespace sway {
namespace {

/// The opaque colour of each level, which is a place on the map from 0 to 1.
std::vector<Rgba> coloursOf(const std::vector<float>& levels, std::span<const Colour> map) {
    std::array<Rgba, colourMapSize> table{};
    std::ranges::transform(map, table.begin(), [](const Colour& colour) {
        const auto byte = [](double part) { return static_cast<std::uint8_t>(std::lround(255 * part)); };
        return Rgba{byte(colour[0]), byte(colour[1]), byte(colour[2]), 255};
    });
    std::vector<Rgba> colours(levels.size());
    std::ranges::transform(levels, colours.begin(), [&](double level) {
        return table[level > 0 ? static_cast<std::size_t>((table.size() - 1) * std::min(level, 1.0)) : 0];
    });
    return colours;
}

/// Gives the layer a line for each piece of each curve, through these places of its points.
void followCurves(Layer& layer, std::span<const MemberCurve> curves, Vec3 CurvePoint::* place) {
    std::vector<Vertex> vertices;
    std::vector<int> lines;
    for (const MemberCurve& curve : curves) {
        for (const CurvePoint& point : curve) {
            if (const auto next = static_cast<int>(vertices.size());
                &point != curve.data() && (!point.isAfterGap || place == &CurvePoint::ofGhost)) {
                lines.insert(lines.end(), {next - 1, next});
            }
            vertices.emplace_back(point.*place);
        }
    }
    layer.vertices = std::move(vertices);
    layer.lines = std::move(lines);
}

bool isCurved(const PictureContext& context) {
    return context.hasFrame() && !context.curves.empty();
}

/// A ghost must not tint the members. So it lies behind them, and fades where it comes close to them.
void putBehind(Layer& ghost, const PictureContext& context, std::span<const Vertex> members, double opacity) {
    LayerBuilder faded;
    for (std::size_t i = 0; i < ghost.vertices.size(); ++i) {
        const Vec3 at = ghost.vertices[i];
        const double apart = norm(at - members[i]) / context.onePixel();
        faded.addVertex(context.lifted(at, -1), context.palette.ghost,
                        opacity * std::clamp((apart - 1) / 6, isSmall(context.truss) ? 0.5 : 0.0, 1.0));
    }
    const Layer points = faded.finish(1);
    ghost.vertices = points.vertices;
    ghost.vertexColours = points.vertexColours;
}

/// A layer's vertices with their colours, to which the inner points of curves can be added.
struct GrowingVertices {
    std::vector<Vertex> places;
    std::vector<float> levels;
    std::vector<Rgba> colours;

    /// Returns the ends of the pieces of a parabola between two vertices.
    std::vector<int> addParabola(int from, int to, const Vec3& sag) {
        const std::vector<Vec3> points = parabolaBetween(places[from], places[to], sag);
        std::vector<int> lines{from};
        for (std::size_t point = 1; point + 1 < points.size(); ++point) {
            const double part = static_cast<double>(point) / static_cast<double>(points.size() - 1);
            lines.insert(lines.end(), 2, static_cast<int>(places.size()));
            places.emplace_back(points[point]);
            if (!levels.empty()) {
                levels.push_back(std::lerp(levels[from], levels[to], static_cast<float>(part)));
            }
            if (!colours.empty()) {
                colours.push_back(colours[part < 0.5 ? from : to]);
            }
        }
        lines.push_back(to);
        return lines;
    }
};

}  // namespace

TrussLayers::TrussLayers(std::shared_ptr<const Model> model, const PictureSpace& space, double share)
    : model_(std::move(model)), space_(space) {
    const Truss& truss = model_->truss;
    std::vector<Vertex> rest;
    std::ranges::transform(truss.nodes(), std::back_inserter(rest),
                           [&](const Vec3& node) { return space.point(node); });
    rest_ = std::move(rest);

    std::vector<double> lengths(truss.barCount());
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        lengths[bar] = norm(truss.span(bar)) / space.modelSize();
    }
    const double mean = std::reduce(lengths.begin(), lengths.end()) / std::max(truss.barCount(), 1);
    std::vector<int> ends;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        // The fractions of the golden ratio's multiples are spread evenly over [0, 1).
        const double fraction = bar * std::numbers::phi - std::floor(bar * std::numbers::phi);
        if (share >= 1 || fraction * mean < share * lengths[bar]) {
            drawn_.push_back(bar);
            ends.insert(ends.end(), truss.bars()[bar].begin(), truss.bars()[bar].end());
            totalLength_ += lengths[bar];
        }
    }
    ends_ = std::move(ends);
    if (truss.barCount() > mostBarsAsTubes && !space.isPlane()) {
        shading_ = latticeShading(rest_, truss.usedNodes());
    }
}

bool TrussLayers::hasNodesOf(const DofLayout& layout) const {
    return layout.dimension() == model_->truss.dimension() && layout.nodeCount() == model_->truss.nodeCount();
}

SharedArray<Vertex> TrussLayers::displaced(const DofLayout& layout, std::span<const float> displacements,
                                           double scale) const {
    if (!hasNodesOf(layout) || std::ssize(displacements) != layout.size()) {
        return rest_;
    }
    const auto factor = static_cast<float>(scale / space_.modelSize());
    std::vector<Vertex> nodes(rest_.begin(), rest_.end());
    for (int node = 0; node < layout.nodeCount(); ++node) {
        const Vertex moved = space_.direction(layout.at(displacements, node));
        nodes[node].x += factor * moved.x;
        nodes[node].y += factor * moved.y;
        nodes[node].z += factor * moved.z;
    }
    return nodes;
}

std::array<Layer, 4> TrussLayers::layers(const PictureContext& context, const Snapshot& snapshot,
                                         const Display& display, double zoom) const {
    constexpr double brightness = 1.05;
    const Truss& truss = model_->truss;
    const double pixel = context.pixel;
    const bool asTubes = truss.barCount() <= mostBarsAsTubes;
    const double width = usualWidth(truss.barCount(), meanLength() / context.onePixel());

    Layer bars{.vertices = context.nodes,
               .lines = ends_,
               .brightness = brightness,
               .lineWidth = std::max(1.0, std::round(pixel * std::max(width, 0.6))),
               .isLit = asTubes};
    if (isCurved(context) && context.skeleton->hasSolids()) {
        bars = solidLayer(context, display.colouring);
    } else {
        if (isCurved(context)) {
            followCurves(bars, context.curves, &CurvePoint::at);
        }
        colour(bars, context, snapshot, display, latticeOpacity(totalLength_, bars.lineWidth / pixel, zoom));
    }

    const Layer joints{
        .vertices = context.nodes,
        .dots = isSmall(truss) && !context.hasFrame() && !space_.isPlane() ? truss.usedNodes() : NodeList{},
        .colour = context.palette.faintText,
        .brightness = brightness,
        .dotSize = 2 * pixel * width,
        .isLit = true};
    const Layer outline{.vertices = rest_,
                        .lines = ends_,
                        .colour = context.palette.outline,
                        .brightness = brightness,
                        .lineWidth = std::max(1.0, std::round(pixel * width / 4))};
    Layer ghost;
    if (!snapshot.ghost.empty()) {
        ghost = outline;
        ghost.vertices = displaced(snapshot.layout, snapshot.ghost, display.scale);
        if (isCurved(context)) {
            followCurves(ghost, context.curves, &CurvePoint::ofGhost);
        }
        const bool isLattice = context.truss.barCount() > mostBarsAsTubes;
        ghost.lineWidth = std::max(ghost.lineWidth, isLattice ? 1 : std::round(1.6 * pixel));
        putBehind(ghost, context, axes(context).vertices,
                  isLattice ? std::clamp(std::sqrt(25 / totalLength_), 0.1, 0.9) : 0.9);
    }
    return {display.outline ? outline : Layer{}, bars, joints, ghost};
}

std::vector<Layer> TrussLayers::byThickness(const Layer& bars, const Assembly* assembly,
                                            const Snapshot& snapshot, double scale) const {
    const bool isAltered = snapshot.isOf(*model_) && snapshot.law.isLarge &&
                           (snapshot.law.breaks || snapshot.assembly->elements.hasCables());
    if ((!bars.isLit && !isAltered) || bars.lines.data() != ends_.data() || drawn_.empty() ||
        assembly == nullptr || assembly->truss().bars() != model_->truss.bars()) {
        return {bars};
    }
    const std::vector<double> widths = bars.isLit ? widthsOf(drawn_, assembly->elements, bars.lineWidth)
                                                  : std::vector(drawn_.size(), bars.lineWidth);
    if (!isAltered && std::ranges::count(widths, bars.lineWidth) == std::ssize(widths)) {
        return {bars};
    }
    GrowingVertices vertices{{bars.vertices.begin(), bars.vertices.end()},
                             {bars.levels.begin(), bars.levels.end()},
                             {bars.vertexColours.begin(), bars.vertexColours.end()}};
    std::map<double, std::pair<std::vector<int>, std::vector<Rgba>>> groups;
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        auto& [lines, colours] = groups[widths[i]];
        if (const Vec3 sag = isAltered ? sagOf(space_, snapshot, drawn_[i], scale) : Vec3{}; sag != Vec3{}) {
            std::ranges::copy(vertices.addParabola(ends_[2 * i], ends_[2 * i + 1], sag),
                              std::back_inserter(lines));
        } else if (!isAltered || !isBroken(snapshot.law.breaks, drawn_[i])) {
            lines.insert(lines.end(), {ends_[2 * i], ends_[2 * i + 1]});
        }
        if (!bars.lineColours.empty()) {
            colours.resize(lines.size() / 2, bars.lineColours[i]);
        }
    }
    Layer common = bars;
    if (vertices.places.size() > bars.vertices.size()) {
        common.vertices = std::move(vertices.places);
        common.levels = std::move(vertices.levels);
        common.vertexColours = std::move(vertices.colours);
    }
    std::vector<Layer> layers;
    for (auto& [width, group] : groups) {
        Layer& layer = layers.emplace_back(common);
        layer.lineWidth = width;
        layer.lines = std::move(group.first);
        layer.lineColours = std::move(group.second);
    }
    return layers;
}

Layer TrussLayers::axes(const PictureContext& context) const {
    Layer layer{.vertices = context.nodes, .lines = ends_};
    if (isCurved(context)) {
        followCurves(layer, context.curves, &CurvePoint::at);
    }
    return layer;
}

/// `opacity` is that of a dense lattice at its middle depth.
void TrussLayers::colour(Layer& bars, const PictureContext& context, const Snapshot& snapshot,
                         const Display& display, double opacity) const {
    const FieldDescription& field = describe(display.colouring);
    const bool isOnLines = field.isOnMembers && !isCurved(context);
    std::vector<float> levels;
    if (isCurved(context)) {
        for (const MemberCurve& curve : context.curves) {
            std::ranges::transform(curve, std::back_inserter(levels),
                                   [](const CurvePoint& point) { return static_cast<float>(point.level); });
        }
    } else {
        // Just after an edit, the snapshot is still that of other bars.
        const bool fits = isOnLines ? snapshot.isOf(*model_) : hasNodesOf(snapshot.layout);
        const std::vector<float> values = fits ? snapshot.field(display.colouring) : std::vector<float>{};
        levels.resize(isOnLines ? drawn_.size() : rest_.size());
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const double part = values.empty() ? 0 : values[isOnLines ? drawn_[i] : i] / display.colourLimit;
            levels[i] = static_cast<float>(field.isSigned ? 0.5 + 0.5 * part : part);
        }
    }
    bars.colourMap = context.palette.colourMap(display.colouring);
    if (bars.isLit && !isOnLines) {
        bars.levels = std::move(levels);
        return;
    }
    std::vector<Rgba> colours = coloursOf(levels, bars.colourMap);
    // Fading the bars at the back of a lattice gives it depth.
    const Vec3& toward = context.projection.towardEye;
    const double depthScale = std::max(0.5 * space_.halfExtentAlong(toward), 1e-3);
    for (std::size_t i = 0; i < colours.size() && !bars.isLit; ++i) {
        const std::size_t vertex = isOnLines ? ends_[2 * i] : i;
        if (!shading_.empty() && !isCurved(context)) {
            for (std::uint8_t& part : std::span(colours[i]).first<3>()) {
                part =
                    static_cast<std::uint8_t>(std::min(255.0F, shading_[vertex] * static_cast<float>(part)));
            }
        }
        const double nearness = dot(toward, bars.vertices[vertex]) / depthScale;
        const double alpha = opacity * std::clamp(1 + 0.65 * nearness, 0.35, 1.5);
        colours[i][3] = static_cast<std::uint8_t>(255 * std::min(alpha, 1.0));
    }
    (isOnLines ? bars.lineColours : bars.vertexColours) = std::move(colours);
}

}  // namespace sway
