#include <CLI/CLI.hpp>

#include "app/command.h"
#include "core/analysis/path.h"
#include "core/base/text.h"
#include "core/model/node_sets.h"
#include "core/model/unit_labels.h"

namespace sway {

namespace {

struct PathOptions {
    std::optional<double> distance;
    std::vector<std::string> probes;
};

Json pointsAsJson(const TracedPath& path, const std::vector<std::size_t>& points) {
    Json list = Json::array();
    for (const std::size_t point : points) {
        list.push_back({{"factor", path.points[point]->factor}, {"index", point}});
    }
    return list;
}

/// It has every critical point, and about a dozen others.
std::string tabulatePath(const Scene& scene, const TracedPath& path, int node) {
    const std::string unit = unitLabel(scene, Quantity::Length);
    std::vector<std::vector<std::string>> rows{{"factor on the loads"}};
    for (int axis = 0; axis < scene.truss().dimension(); ++axis) {
        rows[0].push_back(formatted("{} of node {}{}", "xyz"[axis], scene.truss().numberOf(node),
                                    unit.empty() ? "" : " (" + unit + ")"));
    }
    rows[0].emplace_back("state");
    for (std::size_t point = 0; point < path.points.size(); ++point) {
        const bool isLimit = std::ranges::count(path.limitPoints, point) > 0;
        const bool isBranch = std::ranges::count(path.branchPoints, point) > 0;
        if (!isLimit && !isBranch && point % (1 + path.points.size() / 12) != 0 &&
            point + 1 < path.points.size()) {
            continue;
        }
        rows.push_back({formatNumber(path.points[point]->factor, 6)});
        const Vec3 moved = path.displacementOf(node, point);
        for (int axis = 0; axis < scene.truss().dimension(); ++axis) {
            rows.back().push_back(
                formatNumber(std::abs(moved[axis]) > 1e-7 * norm(moved) ? moved[axis] : 0, 6));
        }
        const char* state = path.points[point]->isStable ? "stable" : "unstable";
        rows.back().emplace_back(isLimit ? "limit point" : (isBranch ? "branch point" : state));
    }
    return formatTable(rows);
}

void listPath(const PathOptions& options, const Scene& scene, Report& report) {
    const Truss& truss = scene.truss();
    NodeList nodes = options.probes.empty()
                         ? NodeList{}
                         : at("--probe", [&] { return parseNodeRanges(truss, joined(options.probes, " ")); });
    const TracedPath path = report.timed("setup", [&] { return tracePath(scene, options.distance); });
    if (nodes.empty()) {
        nodes = {path.furthestNode()};
    }
    report.warnings = path.warnings;
    report.json = {
        {"factors", transformed(path.points, [](const Shared<PathPoint>& point) { return point->factor; })},
        {"stable",
         transformed(path.points, [](const Shared<PathPoint>& point) { return Json(point->isStable); })},
        {"limit_points", pointsAsJson(path, path.limitPoints)},
        {"branch_points", pointsAsJson(path, path.branchPoints)}};
    for (const int node : nodes) {
        Json& list = report.json["probes"][std::to_string(truss.numberOf(node))];
        for (std::size_t point = 0; point < path.points.size(); ++point) {
            list.push_back(valuesAsJson(asVector(path.displacementOf(node, point), truss.dimension())));
        }
    }
    report.text = tabulatePath(scene, path, nodes.front());
}

}  // namespace

CommandBody definePath(CLI::App& command) {
    const auto options = std::make_shared<PathOptions>();
    command
        .add_option("--distance", options->distance,
                    "Stop once a node has moved so far; by default a fifth of the model's size, or once it "
                    "is well past a snap")
        ->check(within(1e-100, 1e100));
    command
        .add_option("--probe", options->probes,
                    "Nodes whose displacement to record; by default the one that moves most")
        ->type_name("NODE");
    return [options](const Scene& scene, Report& report) { listPath(*options, scene, report); };
}

}  // namespace sway
