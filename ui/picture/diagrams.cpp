#include "ui/picture/diagrams.h"

#include <algorithm>

#include "ui/picture/skeleton.h"

namespace sway {
namespace {

/// One member's diagram in one plane, with a value for each point of its curve.
struct Graph {
    int member = 0;
    int plane = 1;  ///< The member's axis along which the ordinates lie.
    Vec3 side;      ///< Positive values stand along this unit vector.
    std::vector<double> values;

    [[nodiscard]] double largest() const {
        return std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
    }
    [[nodiscard]] Vec3 ordinateAt(int end, int inward = 0) const {
        return values[end == 0 ? inward : values.size() - 1 - inward] * side;
    }
};

/// The sign of the first of three numbers that is not rounding.
double firstSign(const Vec3& numbers) {
    const auto* const found =
        std::find_if(numbers.data(), numbers.data() + 2, [](double value) { return std::abs(value) > 1e-6; });
    return *found < 0 ? -1 : 1;
}

Graph graphOf(const PictureContext& context, Diagram diagram, int member, int plane) {
    const Skeleton::Line& line = context.skeleton->lines()[member];
    const Vec3& axis = line.axes.at(plane);
    const bool hasPlanes = diagram == Diagram::Shear || diagram == Diagram::Moment;
    const double outward = hasPlanes ? 0 : dot(axis, line.start);
    const double facing = firstSign({axis[2], outward, -axis[0] - 1e-3 * axis[1]});
    const double reading = firstSign(line.axes[0]);
    const auto valueAt = [&](const CurvePoint& point) {
        const auto& [force, moment] = point.forces;
        if (!hasPlanes) {
            return diagram == Diagram::Axial ? force[0] : moment[0];
        }
        // A positive Mz stretches the side of −y, and a positive My that of +z.
        const double stretched = plane == 1 ? -moment[2] : moment[1];
        return facing * (diagram == Diagram::Shear ? -reading * force[plane] : stretched);
    };
    return {member, plane, facing * axis, transformed(context.curves[member], valueAt)};
}

/// Below this, a value is the rounding of the structure's other forces, or of a motion that strains nothing.
double noiseOf(const PictureContext& context, const Snapshot& snapshot, Diagram diagram) {
    const double arm = context.skeleton->reach() * context.space.modelSize();
    double noise = 0;
    for (int member = 0; member < std::ssize(context.curves); ++member) {
        const double stiffness = context.skeleton->assembly().elements.member(member).stiffness;
        noise = std::max(noise, 1e-12 * stiffness * snapshot.largestDisplacement);
        for (const CurvePoint& point : context.curves[member]) {
            noise = std::max(
                noise, roundingShare * std::max(norm(point.forces.force), norm(point.forces.moment) / arm));
        }
    }
    return quantityOf(diagram) == Quantity::Moment ? arm * noise : noise;
}

/// The graphs that have more than noise to show, in the order of the members.
std::vector<Graph> graphsOf(const PictureContext& context, const Snapshot& snapshot, Diagram diagram) {
    const bool hasTwo = !context.space.isPlane() && (diagram == Diagram::Shear || diagram == Diagram::Moment);
    const double noise = noiseOf(context, snapshot, diagram);
    std::vector<Graph> graphs;
    for (int member = 0; member < std::ssize(context.curves); ++member) {
        for (int plane = 1; plane <= (hasTwo ? 2 : 1); ++plane) {
            if (Graph graph = graphOf(context, diagram, member, plane); graph.largest() > noise) {
                graphs.push_back(std::move(graph));
            }
        }
    }
    return graphs;
}

/// A value that is worth a label.
struct Peak {
    const Graph* graph;
    double position;
    double value;
};

/// Draws graphs to one scale, and finds their peaks.
struct Plotter {
    const PictureContext& context;
    const std::vector<Graph>& graphs;
    Diagram diagram;
    double limit;

    [[nodiscard]] Vec3 tipOf(const Graph& graph, const Vec3& foot, double value) const {
        return foot + (context.skeleton->reach() * value / limit) * graph.side;
    }

    /// A moment's side tells its sign, so its colour is free to tell its plane.
    [[nodiscard]] const Colour& colourOf(const Graph& graph, double value) const {
        const bool isFirst = diagram == Diagram::Moment ? graph.plane == 1 : value > 0;
        return context.palette.diagrams.at(isFirst ? 0 : 1);
    }

    void draw(LayerBuilder& layer, const Graph& graph) const {
        const MemberCurve& curve = context.curves[graph.member];
        // In a plane it lies just behind the symbols, which would otherwise flicker through it.
        const auto footOf = [&](std::size_t i) {
            return curve[i].at + Vec3{0, context.space.isPlane() ? 0.002 : 0};
        };
        const auto addPiece = [&](const Vec3& from, double first, const Vec3& to, double second) {
            const Colour& colour = colourOf(graph, first + second);
            layer.addPolygon({from, to, tipOf(graph, to, second), tipOf(graph, from, first)}, colour, 0.2);
            layer.addLine(tipOf(graph, from, first), tipOf(graph, to, second), colour);
        };
        for (std::size_t i = 0; i < curve.size(); ++i) {
            const double value = graph.values[i];
            const double opacity = i == 0 || i + 1 == curve.size() ? 1 : 0.3;
            layer.addLine(footOf(i), tipOf(graph, footOf(i), value), colourOf(graph, value), opacity,
                          opacity);
            if (i == 0) {
                continue;
            }
            if (const double before = graph.values[i - 1]; before * value < 0) {
                const Vec3 zero = footOf(i - 1) + (before / (before - value)) * (footOf(i) - footOf(i - 1));
                addPiece(footOf(i - 1), before, zero, 0);
                addPiece(zero, 0, footOf(i), value);
            } else {
                addPiece(footOf(i - 1), before, footOf(i), value);
            }
        }
    }

    /// The graph that goes on from this end with no corner and no jump, and its own end there.
    [[nodiscard]] std::pair<const Graph*, int> sequelOf(const Graph& graph, int end) const {
        const Skeleton::Line& line = context.skeleton->lines()[graph.member];
        const Vec3 onward = (end == 0 ? -1 : 1) * line.axes[0];
        const Vec3 ordinate = graph.ordinateAt(end);
        for (const Skeleton::End& next : context.skeleton->endsAt(line.nodes.at(end))) {
            for (const Graph& other : std::ranges::equal_range(graphs, next.member, {}, &Graph::member)) {
                const Vec3 theirs = other.ordinateAt(next.end);
                if (dot(next.away, onward) > 0.95 && dot(ordinate, theirs) > 0 &&
                    std::abs(norm(theirs) - norm(ordinate)) < 0.01 * norm(ordinate)) {
                    return {&other, next.end};
                }
            }
        }
        return {nullptr, 0};
    }

    /// Where a graph runs on through a node, one of the two members labels it, and only at a peak.
    void addEnd(std::vector<Peak>& peaks, const Graph& graph, int end) const {
        const auto [sequel, itsEnd] = sequelOf(graph, end);
        const auto fallsFrom = [](const Graph& falling, int from) {
            return norm(falling.ordinateAt(from, 1)) < norm(falling.ordinateAt(from));
        };
        if (sequel == nullptr ||
            (sequel->member > graph.member && fallsFrom(graph, end) && fallsFrom(*sequel, itsEnd))) {
            peaks.push_back({&graph, 1.0 * end, end == 0 ? graph.values.front() : graph.values.back()});
        }
    }

    void addPeaks(std::vector<Peak>& peaks, const Graph& graph) const {
        const std::vector<double>& values = graph.values;
        const int intervals = static_cast<int>(values.size()) - 1;
        if (const auto [low, high] = std::ranges::minmax(values); high - low < 0.03 * graph.largest()) {
            const auto isLabelledBefore = [&](int end) {
                const Graph* sequel = sequelOf(graph, end).first;
                return sequel != nullptr && sequel->member < graph.member;
            };
            if (!isLabelledBefore(0) && !isLabelledBefore(1)) {
                peaks.push_back({&graph, 0.5, high > 0 ? high : low});
            }
            return;
        }
        addEnd(peaks, graph, 0);
        addEnd(peaks, graph, 1);
        // The vertex of the parabola through three points is exact under an even load.
        Peak inner{&graph, 0, 0};
        const MemberCurve& curve = context.curves[graph.member];
        for (int i = 1; i < intervals; ++i) {
            if (curve[i].isAtForce && std::abs(values[i]) > std::abs(inner.value)) {
                inner = {&graph, curve[i].position, values[i]};
            }
            if (curve[i - 1].isAtForce || curve[i].isAtForce || curve[i + 1].isAtForce) {
                continue;
            }
            const double slope = (values[i + 1] - values[i - 1]) / 2;
            const double curvature = values[i + 1] - 2 * values[i] + values[i - 1];
            const double step = curvature * values[i] < 0 ? -slope / curvature : HUGE_VAL;
            const bool isNear = step > (i == 1 ? -0.9 : -0.51) && step < (i + 1 == intervals ? 0.9 : 0.51);
            if (isNear && std::abs(values[i] + slope * step / 2) > std::abs(inner.value)) {
                inner = {&graph, (i + step) / intervals, values[i] + slope * step / 2};
            }
        }
        peaks.push_back(inner);
    }

    [[nodiscard]] bool hasRoomForAll() const {
        return context.curves.size() <= (context.space.isPlane() ? 12U : 4U);
    }

    /// The same value on both sides of a corner is written once.
    void dropTwins(std::vector<Peak>& peaks) const {
        std::vector<Peak> kept;
        const auto footOf = [&](const Peak& peak) {
            return pointOn(context.curves[peak.graph->member], peak.position);
        };
        for (const Peak& peak : peaks) {
            if (std::ranges::none_of(kept, [&](const Peak& other) {
                    return norm(footOf(other) - footOf(peak)) < 1e-4 &&
                           std::abs(other.value) < 1.01 * std::abs(peak.value);
                })) {
                kept.push_back(peak);
            }
        }
        peaks = std::move(kept);
    }

    [[nodiscard]] std::vector<Callout> callouts(const Scene& scene, const Display& display,
                                                double largest) const {
        std::vector<Peak> peaks;
        for (const Graph& graph : graphs) {
            addPeaks(peaks, graph);
        }
        std::erase_if(peaks, [&](const Peak& peak) { return std::abs(peak.value) < 0.02 * largest; });
        // Equal peaks keep their order, whatever their rounding, or their labels would swap places.
        std::ranges::stable_sort(
            peaks, {}, [&](const Peak& peak) { return -std::round(1e3 * std::abs(peak.value) / largest); });
        peaks.resize(std::min<std::size_t>(peaks.size(), 60));
        if (!hasRoomForAll()) {
            dropTwins(peaks);
        }
        return transformed(peaks, [&](const Peak& peak) {
            const Graph& graph = *peak.graph;
            const double shown = diagram == Diagram::Moment ? std::abs(peak.value) : peak.value;
            return Callout{engineersText(scene, display, quantityOf(diagram), shown, limit),
                           tipOf(graph, pointOn(context.curves[graph.member], peak.position), peak.value),
                           peak.value * graph.side, colourOf(graph, peak.value)};
        });
    }
};

}  // namespace

double DiagramScale::limitFor(const Display& display, const Snapshot& snapshot, double largest) {
    constexpr double mostOvershoot = 2;
    if (const std::tuple subject{display.diagram, display.diagramLimit, snapshot.title};
        subject != subject_) {
        subject_ = subject;
        first_ = largest;
        largest_ = 0;
    }
    const double fitted = display.diagramLimit;
    if (isShape(snapshot) || fitted == 0) {
        largest_ = std::max(largest_, largest);
        return largest_;
    }
    largest_ = std::max(0.995 * largest_, largest);  // It creeps back to the fit after a hard pluck.
    return std::max(snapshot.title.empty() ? fitted : std::clamp(first_, fitted / 2, fitted),
                    largest_ / mostOvershoot);
}

DrawnDiagram diagramOf(const PictureContext& context, const Scene& scene, const Snapshot& snapshot,
                       const Display& display, DiagramScale& scale) {
    constexpr std::array captions{"", "Axial force diagram, tension +", "Shear force diagram",
                                  "Bending moment diagram, on the tension side", "Torque diagram"};
    const std::vector<Graph> graphs = graphsOf(context, snapshot, display.diagram);
    if (graphs.empty()) {
        return {.caption = std::string(labelOf(display.diagram)) + " diagram: zero everywhere"};
    }
    const double largest = std::ranges::max(transformed(graphs, &Graph::largest));
    const Plotter plotter{context, graphs, display.diagram, scale.limitFor(display, snapshot, largest)};

    // A translucent fill hides what is drawn behind it later, so the furthest comes first.
    std::vector<int> order = allIndices(static_cast<int>(graphs.size()));
    std::ranges::stable_sort(order, {}, [&](int graph) {
        return dot(pointOn(context.curves[graphs[graph].member], 0.5), context.projection.towardEye);
    });
    LayerBuilder layer;
    for (const int graph : order) {
        plotter.draw(layer, graphs[graph]);
    }
    return {layer.finish((context.curves.size() <= 100 ? 1.5 : 1) * context.pixel),
            isShape(snapshot) ? std::vector<Callout>{} : plotter.callouts(scene, display, largest),
            plotter.hasRoomForAll() ? 30 : (context.hasFewMembers() ? 12 : 5),
            captions.at(static_cast<std::size_t>(display.diagram))};
}

}  // namespace sway
