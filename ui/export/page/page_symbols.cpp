#include "ui/export/page/page_symbols.h"

#include "core/assembly/signal.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "ui/export/page/page_model.h"
#include "ui/picture/earthquake.h"
#include "ui/picture/force_arrows.h"
#include "ui/picture/joint_symbols.h"

namespace sway {
namespace {

/// A symbol as a list of lines and triangles, in whole half pixels from its node.
Json shapesOf(const Layer& layer, const Projection& projection, const Vec3& node) {
    Json shapes = Json::array();
    for (const auto& [indices, corners] : {std::pair(layer.triangles, 3U), {layer.lines, 2U}}) {
        for (std::size_t first = 0; first < indices.size(); first += corners) {
            const Rgba& colour = layer.vertexColours[indices[first]];
            Json shape{{"colour", cssColour({colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0})}};
            for (const int vertex : indices.subspan(first, corners)) {
                const Vec3 offset =
                    (projection.height / projection.halfHeight) * (Vec3(layer.vertices[vertex]) - node);
                shape["corners"].push_back(
                    {std::lround(dot(offset, projection.right)), std::lround(-dot(offset, projection.up))});
            }
            shapes.push_back(shape);
        }
    }
    return shapes;
}

/// It stands for any support, in a model with too many for their symbols.
Json plainSupport(const Colour& colour) {
    return {{{"colour", cssColour(colour)}, {"corners", {{0, 0}, {7, 12}, {-7, 12}}}}};
}

}  // namespace

std::string cssColour(const Colour& colour) {
    const auto byte = [&](int part) { return std::lround(255 * std::clamp(colour.at(part), 0.0, 1.0)); };
    return formatted("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2));
}

PageSymbols::PageSymbols(const Setup& setup, const Wireframe& wireframe, const Display& display, Theme theme)
    : setup_(&setup),
      wireframe_(&wireframe),
      display_(&display),
      theme_(theme),
      loads_(loadsOf(setup.scene)) {
    for (int index = 0; index < std::ssize(loads_); ++index) {
        const Load& load = loads_[index];
        if (load.enabled && std::ranges::find(signals_, load.signal) == signals_.end()) {
            signals_.push_back(load.signal);
            signalled_.push_back(index);
        }
        const MovingLoad* moving = load.enabled ? load.moving() : nullptr;
        for (int rank = 0; moving != nullptr && rank < std::ssize(moving->distancesBehind()); ++rank) {
            axles_.emplace_back(index, rank);
        }
    }
}

Json PageSymbols::data(PageArrays& arrays) const {
    const Scene& scene = setup_->scene;
    const PictureSpace& space = wireframe_->space();
    Camera camera = scene.view.camera.value_or(defaultCamera(scene));
    camera.flat = true;  // Supports of one kind then look alike, and are stored once.
    const Projection projection = projectionOf(camera, space, {1000, 640});
    std::optional<Skeleton> skeleton;
    if (scene.truss().barCount() <= mostMembersAsCurves) {
        skeleton.emplace(setup_->structure->system->assembly, space, /*isUnderDiagram=*/true);
    }
    const Balls balls;
    const PictureContext context{
        .palette = paletteOf(theme_),
        .truss = scene.truss(),
        .space = space,
        .projection = projection,
        .pixel = 1,
        .nodes =
            transformed(scene.truss().nodes(), [&](const Vec3& node) { return Vertex(space.point(node)); }),
        .skeleton = skeleton ? &*skeleton : nullptr,
        .balls = balls};
    Json data = supportsData(context);
    data["signals"] = transformed(signals_, signalData);
    data["arrows"] = arrowsData(context);
    data["numbers"] = numbersData();
    data["earthquake"] = earthquakeData(arrays);
    data["axles"] = transformed(axles_, [&](const std::pair<int, int>& axle) {
        const Vec3& force = std::get<MovingLoad>(loads_[axle.first].kind).force;
        return Json{{"isFirst", axle.second == 0},
                    {"along", normalised(space.direction(force)).coordinates},
                    {"value", valueData(Quantity::Force, norm(force))}};
    });
    return data;
}

Json PageSymbols::supportsData(const PictureContext& context) const {
    const System& system = *setup_->structure->system;
    const NodeList& held = wireframe_->supports();
    Json kinds = Json::array();
    Json supports = Json::array();
    for (const int node : held) {
        const bool isFixed = system.dofs.fixed()[node] == allDirections(context.truss.dimension());
        const Json shapes =
            hasRoomForSupportSymbols(context.truss, system)
                ? shapesOf(supportLayer(context, system, node), context.projection, context.nodes[node])
                : plainSupport(isFixed ? context.palette.fixed : context.palette.partlyFixed);
        const auto kind = std::find(kinds.begin(), kinds.end(), shapes) - kinds.begin();
        kinds[kind] = shapes;
        supports.push_back({{"point", node}, {"kind", kind}});
    }
    return {{"supportKinds", kinds}, {"supports", supports}};
}

Json PageSymbols::valueData(Quantity quantity, double value) const {
    const ShownUnit unit = unitFor(setup_->scene, *display_, quantity, value);
    return {{"size", unit.factor * value}, {"unit", unit.symbol}};
}

PageSymbols::Place PageSymbols::placeOn(int member, double position) const {
    const auto segments = std::ranges::equal_range(
        wireframe_->segments(), static_cast<unsigned>(member), {},
        [](const Wireframe::Segment& segment) { return static_cast<unsigned>(segment.member); });
    if (segments.empty()) {
        return {setup_->scene.truss().bars()[member], position};
    }
    const double along = position * static_cast<double>(segments.size());
    const auto piece = std::min(static_cast<std::ptrdiff_t>(along), std::ssize(segments) - 1);
    return {segments[piece].ends, along - static_cast<double>(piece)};
}

Json PageSymbols::arrowsData(const PictureContext& context) const {
    constexpr std::size_t mostValues = 8;
    constexpr double mostInRows = 400;
    const double largest = largestPointLoad(loads_);
    Json arrows = Json::array();
    for (std::size_t index = 0; index < loads_.size(); ++index) {
        const Load& load = loads_[index];
        const auto add = [&](const Place& place, const Vec3& along, const Vec3& side, double length,
                             Json value) {
            arrows.push_back({{"signal", std::ranges::find(signals_, load.signal) - signals_.begin()},
                              {"ends", place.ends},
                              {"part", place.part},
                              {"side", side.coordinates},
                              {"length", std::copysign(length, dot(along, side))},
                              {"value", std::move(value)}});
        };
        if (const auto* point = load.enabled ? std::get_if<PointLoad>(&load.kind) : nullptr;
            point != nullptr && point->force != Vec3{} && isAmongFew(index, loads_.size(), 100)) {
            const Vec3 along = normalised(context.space.direction(point->force));
            add({{point->node, point->node}}, along,
                sideOfLoad(context, setup_->structure->system.get(), point->node, along),
                largest > 0 ? 70 * std::min(norm(point->force) / largest, 1.0) : 70,
                loads_.size() <= mostValues ? valueData(Quantity::Force, norm(point->force)) : Json());
        }
        const auto* line = load.enabled ? std::get_if<LineLoad>(&load.kind) : nullptr;
        if (line == nullptr || line->force == Vec3{}) {
            continue;
        }
        const Vec3 along = normalised(context.space.direction(line->force));
        const std::vector<int> members = line->bars.in(context.truss);
        bool hasValue = loads_.size() > mostValues;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const double length = norm(context.space.vector(context.truss.span(members[i])));
            const int count = std::clamp(static_cast<int>(length / (34 * context.onePixel())), 1, 30);
            for (int k = 0; k < count && isAmongFew(i, members.size(), mostInRows / count); ++k) {
                const bool isLabelled = k == count / 2 && !std::exchange(hasValue, true);
                add(placeOn(members[i], (k + 0.5) / count), along, -1 * along, 28,
                    isLabelled ? valueData(Quantity::ForcePerLength, norm(line->force)) : Json());
            }
        }
    }
    return arrows;
}

Json PageSymbols::numbersData() const {
    const Truss& truss = setup_->scene.truss();
    const Labels labels = truss.barCount() <= mostBarsWithLabels ? display_->labels : Labels::None;
    Json numbers = Json::array();
    const auto add = [&](const Place& place, std::int64_t number) {
        numbers.push_back({{"ends", place.ends}, {"part", place.part}, {"text", std::to_string(number)}});
    };
    for (const int node :
         labels == Labels::Nodes || labels == Labels::Both ? truss.usedNodes() : NodeList{}) {
        add({{node, node}}, truss.numberOf(node));
    }
    // Crossed braces meet at their middles.
    for (int bar = 0; bar < truss.barCount() && (labels == Labels::Bars || labels == Labels::Both); ++bar) {
        add(placeOn(bar, bar % 2 == 0 ? 0.4 : 0.62), truss.barNumbers()[bar]);
    }
    return numbers;
}

Json PageSymbols::earthquakeData(PageArrays& arrays) const {
    const auto load = std::ranges::find_if(loads_, &Load::isEarthquake);
    if (load == loads_.end()) {
        return {};
    }
    constexpr Index samples = 4096;
    const PictureSpace& space = wireframe_->space();
    const ShownEarthquake earthquake(setup_->scene, *load);
    const Inset accelerogram = earthquake.accelerogramAt(0);
    const Vec3 along = normalised(space.direction(std::get<GroundLoad>(load->kind).acceleration));
    // The ground takes a while to come to rest.
    const double interval = 1.5 * accelerogram.times[1] / samples;
    const Vector shifts = Vector::NullaryExpr(samples, [&](Index sample) {
        return dot(along, earthquake.shiftAt(space, display_->scale, interval * static_cast<double>(sample)));
    });
    return {{"signal", std::ranges::find(signals_, load->signal) - signals_.begin()},
            {"peak", peakOf(load->signal)},
            {"along", along.coordinates},
            {"magnification", earthquake.magnification(space, display_->scale)},
            {"interval", interval},
            {"shifts", arrays.addSeries(shifts, 1000)},
            {"title", formatted("{}, ±{}", accelerogram.title, formatNumber(accelerogram.range[1], 3))},
            {"span", accelerogram.times[1]},
            {"curve", transformed(accelerogram.points, [&](const std::array<double, 2>& point) {
                 return std::lround(100 * point[1] / accelerogram.range[1]);
             })}};
}

Vector PageSymbols::readingsOf(const Snapshot& snapshot, const Vector& points) const {
    std::vector<double> readings{snapshot.drivingFrequency.value_or(0), snapshot.groundTime};
    for (const int load : signalled_) {
        readings.push_back(load < std::ssize(snapshot.loadFactors) ? snapshot.loadFactors[load] : 1);
    }
    for (const auto& [load, rank] : axles_) {
        const auto axle = std::ranges::find_if(
            snapshot.axles, [&](const Axle& one) { return one.load == load && one.rank == rank; });
        if (axle == snapshot.axles.end()) {
            readings.insert(readings.end(), 4, 0);
            continue;
        }
        const auto [ends, part] = placeOn(axle->member, axle->position);
        for (int axis = 0; axis < 3; ++axis) {
            readings.push_back(std::lerp(points[3 * ends[0] + axis], points[3 * ends[1] + axis], part));
        }
        readings.push_back(norm(axle->force) /
                           std::max(norm(std::get<MovingLoad>(loads_[load].kind).force), 1e-300));
    }
    return Eigen::Map<const Vector>(readings.data(), std::ssize(readings));
}

}  // namespace sway
