#include <QTemporaryDir>

#include "core/analysis/response.h"
#include "core/base/text.h"
#include "core/io/json_text.h"
#include "core/io/pending_file.h"
#include "core/io/scene_file.h"
#include "core/model/node_sets.h"
#include "tests/bench/measure.h"

namespace sway::bench {
namespace {

constexpr double legArea = 0.002;
constexpr double steelModulus = 2e11;
constexpr double steelDensity = 7850;

/// A braced lattice of `side` × `side` nodes on each level, all 1 m apart.
Truss bracedColumn(int side, int levels) {
    const int perLevel = side * side;
    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
    for (int node = 0; node < (levels + 1) * perLevel; ++node) {
        const int column = node % side;
        const int row = node / side % side;
        const int level = node / perLevel;
        nodes.emplace_back(column, row, level);
        if (level == 0) {
            continue;
        }
        bars.push_back({node - perLevel, node});
        for (const int step : {column > 0 ? 1 : 0, row > 0 ? side : 0}) {
            if (step > 0) {
                bars.insert(bars.end(), {{node - step, node},
                                         level % 2 == 0 ? Bar{node - step - perLevel, node}
                                                        : Bar{node - perLevel, node - step}});
            }
        }
        if (column > 0 && row > 0) {
            bars.push_back({node - side - 1, node});
        }
    }
    return {3, std::move(nodes), std::move(bars)};
}

/// Forces on the top level grow over most of the first period, to what would bend a beam by `sway` of its
/// height. The run lasts one period, and is undamped.
Scene swayingColumn(int side, int levels, double sway, int steps) {
    const int perLevel = side * side;
    Scene scene{
        .model = std::make_shared<Model>(Model{.truss = bracedColumn(side, levels)}),
        .material = {
            .youngsModulus = PerBar{steelModulus}, .area = PerBar{legArea}, .density = PerBar{steelDensity}}};
    scene.supports = Supports{{.nodes = baseNodes(scene.truss()), .fixed = allDirections(3)}};
    scene.loads = Loads{};
    Analysis linear;
    linear.setScene(scene);
    const double period = 1 / linear.firstFrequency().value_or(1);
    const double bending = steelModulus * legArea * perLevel * (perLevel - 1) / 12;
    const Vec3 force{3 * bending * sway / (levels * levels * perLevel), 0, 0};
    Loads& loads = scene.loads.emplace();
    for (int node = levels * perLevel; node < (levels + 1) * perLevel; ++node) {
        loads.push_back({PointLoad{node, force}, {.type = Signal::Type::Ramp, .duration = 0.8 * period}});
    }
    scene.geometry = Geometry::Nonlinear;
    scene.initial = InitialState::Rest;
    scene.damping = {.ratio = 0};
    scene.time = {.step = period / steps, .duration = period};
    return scene;
}

Response runOf(const Scene& scene) {
    Analysis analysis;
    analysis.setScene(scene);
    return simulate(analysis.setup(), {scene.truss().nodeCount() - 1});
}

Json columnForOpenSees(const Scene& scene, int steps) {
    const Truss& truss = scene.truss();
    const Loads loads = loadsOf(scene);
    return {{"nodes", transformed(truss.nodes(), &Vec3::coordinates)},
            {"bars", transformed(truss.bars(), [](const Bar& bar) { return Bar{bar[0] + 1, bar[1] + 1}; })},
            {"held", truss.nodeNumbers().of(baseNodes(truss))},
            {"loaded",
             transformed(loads, [](const Load& load) { return std::get<PointLoad>(load.kind).node + 1; })},
            {"force", std::get<PointLoad>(loads.front().kind).force[0]},
            {"ramp", loads.front().signal.duration},
            {"area", legArea},
            {"e", steelModulus},
            {"mass", steelDensity * legArea},
            {"step", scene.time.step.value_or(0)},
            {"steps", steps}};
}

/// It is the mean over five periods, after one in which the basis does most of its growing.
double timeOfNonlinearStep(const Setup& setup, double step) {
    Dynamics dynamics = setup.dynamics;
    dynamics.step = step;
    Simulation run(dynamics);
    run.advanceTo(setup.period);
    return timeOf([&] { run.advanceTo(6 * setup.period); }) * step / (5 * setup.period);
}

Setup nonlinearTower(const std::string& basis) {
    Analysis analysis;
    analysis.setScene(openScene({{"eiffel"}, {"geometry=nonlinear", "basis.type=" + basis}}));
    return analysis.setup();
}

}  // namespace

void benchLargeSway() {
    Scene scene = swayingColumn(2, 60, 0.23, 200);
    scene.basis.size = BasisSettings::usualSize;
    scene.compare.full = true;
    const Response run = runOf(scene);
    const Errors errors = run.errors.value_or(Errors{});
    print({formatted("A slender tower that sways by {:.0f}%, reduced", run.probes[0].row(0).maxCoeff() / 0.6),
           formatted("{} in displacement, {} in forces", formatError(errors.displacement.relative()),
                     formatError(errors.force.relative())),
           "its full run", "", "0.5%, 2%",
           errors.displacement.relative() <= 0.005 && errors.force.relative() <= 0.02});
}

void benchNonlinearColumn() {
    constexpr int steps = 100;
    constexpr int levels = 147;
    const Scene scene = swayingColumn(5, levels, 0.127, steps);
    const QTemporaryDir folder;
    const QString file = folder.filePath("column.json");
    writeFile(file.toStdString(), columnForOpenSees(scene, steps).dump());
    Vector sway;
    for (const char* solver : {"UmfPack", "SuperLU"}) {
        const double ours = timeOf([&] { sway = runOf(scene).probes[0].row(0).tail(steps); }, 3);
        const auto [theirs, answer] = runPeer("peer_opensees.py", {file.toStdString(), solver});
        const Eigen::Map<const Vector> wanted(answer.data(), std::ssize(answer));
        const double apart = largestOf(sway - wanted) / largestOf(wanted);
        print({formatted("100 steps of a column of 11,025 unknowns, to {:.0f}% sway",
                         100 * wanted.maxCoeff() / levels),
               formatted("{}, within {}", inUnits(ours), formatError(apart)),
               formatted("OpenSees with {}: {}", solver, inUnits(theirs)),
               formatNumber(theirs / ours, 3) + "× faster", "25×, 2%", theirs >= 25 * ours && apart <= 0.02});
    }
}

void benchNonlinearStep() {
    const Setup small = nonlinearTower("auto");
    const Setup whole = nonlinearTower("full");
    const double step = small.dynamics.step;
    const auto [reduced, full] = inTurn([&] { return timeOfNonlinearStep(small, step); },
                                        [&] { return timeOfNonlinearStep(whole, step); }, 3);
    print({"A reduced nonlinear step of `eiffel`", inUnits(reduced), "a full one: " + inUnits(full),
           formatNumber(full / reduced, 3) + "× faster", "5×", full >= 5 * reduced});
}

void benchBuckling() {
    const Scene scene = openScene({{"eiffel"}});
    const auto timed = [&](const auto& solve) {
        return timeOf([&] {
            Analysis analysis;
            analysis.setScene(scene);
            solve(analysis);
        });
    };
    const auto factor = [](Analysis& analysis) {
        Scene sized = analysis.scene();
        sized.loads = analysis.sizedLoads();
        (void)findBuckling({sized, analysis.structure()});
    };
    const auto modes = [](Analysis& analysis) { (void)lowestModes(*analysis.structure(), {.count = 10}); };
    const auto [ours, beside] = inTurn([&] { return timed(factor); }, [&] { return timed(modes); }, 5);
    print({"The first buckling factor of `eiffel`", inUnits(ours), "its first 10 modes: " + inUnits(beside),
           formatted("{:.2f}×", ours / beside), "2×", ours <= 2 * beside});
}

}  // namespace sway::bench
