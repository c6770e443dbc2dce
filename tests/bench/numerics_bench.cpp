#include <QTemporaryDir>

#include "core/analysis/analysis.h"
#include "core/analysis/diagnosis.h"
#include "core/analysis/response.h"
#include "core/analysis/traffic.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/signal.h"
#include "core/base/text.h"
#include "core/io/mat_file.h"
#include "core/io/scene_file.h"
#include "core/model/defaults.h"
#include "core/playback/live_run.h"
#include "core/playback/quick_snapshots.h"
#include "core/playback/recorded_run.h"
#include "tests/bench/measure.h"
#include "tests/support/lattices.h"

namespace sway::bench {

namespace {

Setup setupOf(const Scene& scene) {
    Analysis analysis;
    analysis.setScene(scene);
    return analysis.setup();
}

MatVariable columnNamed(const std::string& name, const Vector& values) {
    return {.name = name,
            .kind = MatVariable::Kind::Dense,
            .rows = static_cast<std::size_t>(values.size()),
            .columns = 1,
            .values = {values.begin(), values.end()}};
}

/// Gives SciPy the assembled K and M, and returns its time and its result.
std::pair<double, Vector> askPeer(const QString& job, const System& system,
                                  std::vector<MatVariable> variables = {}) {
    const auto size = static_cast<std::size_t>(system.size());
    for (const auto& [name, matrix] : {std::pair{"K", &system.stiffness}, {"M", &system.mass}}) {
        variables.push_back({.name = name,
                             .kind = MatVariable::Kind::Sparse,
                             .rows = size,
                             .columns = size,
                             .entries = entriesOf(*matrix)});
    }
    const QTemporaryDir folder;
    writeMatFile(folder.filePath("model.mat").toStdString(), variables);
    const auto [seconds, values] =
        runPeer("peer.py", {job.toStdString(), folder.filePath("model.mat").toStdString()});
    return {seconds, Eigen::Map<const Vector>(values.data(), std::ssize(values))};
}

std::string timesFaster(double ratio) {
    return formatNumber(ratio, 3) + "× faster";
}

/// Measures a step of a run with its history.
std::function<double()> stepTimer(const Scene& scene, int steps) {
    return [steps, track = std::make_shared<RecordedRun>(std::make_shared<Setup>(setupOf(scene)))] {
        const auto run = [&] {
            for (int step = 0; step < steps; ++step) {
                track->simulation().step();
            }
        };
        return timeOf(run) / steps;
    };
}

void benchModesOf(const std::string& name, const Scene& scene, int count, int goal) {
    Vector values;
    std::shared_ptr<const System> system;
    Vector wanted;
    const auto solve = [&] {
        Analysis analysis;
        analysis.setScene(scene);
        values = lowestModes(*analysis.structure(), {.count = count}).values;
        system = analysis.structure()->system;
    };
    const auto ask = [&] {
        double seconds = 0;
        std::tie(seconds, wanted) =
            askPeer("modes", *system, {columnNamed("count", Vector::Constant(1, count))});
        return seconds;
    };
    const auto [ours, theirs] = inTurn([&] { return timeOf(solve); }, ask, 3);
    const double apart = largestOf((values - wanted).cwiseQuotient(wanted));
    print({formatted("{} modes of {}", count, name), formatted("{}, within {:.0e}", inUnits(ours), apart),
           "`eigsh`: " + inUnits(theirs), timesFaster(theirs / ours), formatted("{}×, 1e-8", goal),
           theirs >= goal * ours && apart <= 1e-8});
}

/// Times `simulate` on a million unknowns and on a tenth of them. `sceneOf` takes that share.
void benchScalingOf(const std::string& name, const std::function<Scene(double)>& sceneOf, int goal) {
    std::array<Index, 2> unknowns{};
    const auto timeAt = [&](double part, Index& size) {
        const Scene scene = sceneOf(part);
        return timeOf(
            [&] {
                Analysis analysis;
                analysis.setScene(scene);
                size = analysis.structure()->system->size();
                simulate(analysis.setup(), {0}, analysis.errorEstimator());
            },
            3);
    };
    const double small = timeAt(0.1, unknowns[0]);
    peakMemory();
    const double large = timeAt(1, unknowns[1]);
    const double bytes = peakMemory();
    print({formatted("`simulate`, {} of {}", name, counted(unknowns[1], "unknown")),
           formatted("{}, {:.1f} GB", inUnits(large), bytes / 1e9),
           counted(unknowns[0], "unknown") + ": " + inUnits(small), formatted("{:.1f}×", large / small),
           formatted("{}×, 4 GB", goal), large <= goal * small && bytes < 4e9});
}

}  // namespace

void benchModes() {
    benchModesOf("the large tower", tower(), 50, 5);
}

void benchRoofModes() {
    benchModesOf("a roof", test::doubleLayerRoof(130, 137), 20, 5);
}

void benchCubeModes() {
    benchModesOf("a cube", test::latticeBox({22, 22, 22}, test::fullyBraced), 20, 8);
}

void benchMechanisms() {
    const auto timer = [](const std::vector<test::GridStep>& bracing) {
        return [scene = test::latticeBox({24, 24, 24}, bracing)] {
            Analysis analysis;
            analysis.setScene(scene);
            return timeOf([&] { diagnose(analysis); });
        };
    };
    const auto [loose, braced] = inTurn(timer(test::bracedInOnePlane), timer(test::fullyBraced), 5);
    print({"`info` on a cube with 552 mechanisms", inUnits(loose), "with none: " + inUnits(braced),
           formatted("{:.2f}×", loose / braced), "2×", loose <= 2 * braced});
}

void benchResponse() {
    constexpr int steps = 3000;
    constexpr int every = 100;
    const Scene scene =
        tower({R"(loads=[{"type": "height", "gradient": 1, "signal": {"type": "ramp", "duration": 5}}])",
               "initial=rest", R"(time={"step": 0.02, "duration": 60, "integrator": "newmark"})",
               R"(basis={"type": "ritz", "size": 20})"});
    Setup setup;
    const double ours = timeOf(
        [&] {
            setup = setupOf(scene);
            simulate(setup, {scene.truss().nodeCount() - 1});
        },
        3);
    const CoupledModel& model = *setup.dynamics.model;
    const Load load = loadsOf(scene).front();
    const Vector signal = Vector::LinSpaced(steps + 1, 0, 60).unaryExpr([&](double time) {
        return valueAt(load.signal, time);
    });
    const auto [theirs, wanted] =
        askPeer("response", *model.system,
                {columnNamed("f", model.system->dofs.toUnknowns(meanPattern(*model.system->assembly, load))),
                 columnNamed("signal", signal),
                 columnNamed("settings", Eigen::Vector4d(setup.dynamics.step, model.rayleigh.alpha,
                                                         model.rayleigh.beta, every))});
    Matrix got(model.system->size(), 0);
    sampleRun(setup.dynamics, steps, steps / every, {},
              [&](const Simulation& run) { got = sideBySide(got, model.vectors() * run.state().position); });
    const double error = (got.reshaped() - wanted).norm() / wanted.norm();
    print({"60 s of response", formatted("{}, within {:.0e}", inUnits(ours), error),
           "Newmark in SciPy: " + inUnits(theirs), timesFaster(theirs / ours), "50×, 1e-4",
           theirs >= 50 * ours && error <= 1e-4});
}

void benchStep() {
    Scene large = hugeTower(1);
    large.time.step = 0.02;
    const auto reduced = stepTimer(tower({"basis.size=20", "time.step=0.02"}), 200'000);
    const auto [ours, full] = inTurn(reduced, stepTimer(tower({"basis.type=full", "time.step=0.02"}), 10), 9);
    const auto [onLarge, onSmall] = inTurn(stepTimer(large, 200'000), reduced, 9);
    print({"A reduced step", inUnits(ours), "a full step: " + inUnits(full), timesFaster(full / ours),
           "10,000×", full >= 1e4 * ours});
    print({"The same at a million unknowns", inUnits(onLarge), "at 80,091: " + inUnits(onSmall),
           formatted("{:.2f}×", onLarge / onSmall), "the same", onLarge <= 1.1 * onSmall});
}

void benchTraffic() {
    // A Warren girder on a pier at every tenth panel. The truck takes as long over a panel in both.
    const auto viaduct = [](int panels) {
        std::vector<Vec3> nodes;
        std::vector<Bar> bars;
        NodeList deck;
        for (int node = 0; node <= 2 * panels; ++node) {
            nodes.emplace_back(2 * node, 3 * (node % 2));
            for (int before = std::max(0, node - 2); before < node; ++before) {
                bars.push_back({before, node});
            }
            deck.insert(deck.end(), 1 - node % 2, node);
        }
        Scene scene{.model = std::make_shared<Model>(Model{.truss = {2, nodes, bars}}),
                    .supports = Supports{{.nodes = filtered(deck, [](int node) { return node % 20 == 0; }),
                                          .fixed = 0b11}},
                    .basis = {.type = BasisType::Modes, .size = 20},
                    .time = {.step = 0.001}};
        scene.loads = Loads{{suggestedTraffic(Traffic::Truck, scene, deck)}};
        return stepTimer(scene, 100'000);
    };
    const auto [onLong, onShort] = inTurn(viaduct(1000), viaduct(20), 9);
    print({"A step with a truck on 1,000 panels", inUnits(onLong), "on 20: " + inUnits(onShort),
           formatted("{:.2f}×", onLong / onShort), "the same", onLong <= 1.1 * onShort});
}

void benchFrame() {
    const auto setup = std::make_shared<Setup>(setupOf(tower({"basis.size=50"})));
    LiveRun run(setup);
    run.drawQuickly();
    run.advanceTo(5);

    // Reads each number of B and of the connectivity once, and writes each output once.
    const Truss& truss = setup->scene.truss();
    const CoupledModel& model = *setup->dynamics.model;
    const Eigen::MatrixXf b = model.system->dofs.toNodes(model.vectors()).cast<float>();
    Eigen::VectorXf u(b.rows());
    std::vector<float> forces(truss.barCount());
    const auto pass = [&] {
        u.setZero();
        for (Index column = 0; column < b.cols(); column += 5) {
            u +=
                b.col(column) + b.col(column + 1) + b.col(column + 2) + b.col(column + 3) + b.col(column + 4);
        }
        std::ranges::transform(truss.bars(), forces.begin(),
                               [&](const Bar& bar) { return u[3L * bar[1]] - u[3L * bar[0]]; });
    };
    const auto [ours, plain] =
        inTurn([&] { return timeOf([&] { run.snapshot(); }, 41); }, [&] { return timeOf(pass, 41); }, 15);
    print({"Rebuilding a frame", inUnits(ours), "a plain pass: " + inUnits(plain),
           formatted("{:.2f}×", ours / plain), "1.5×", ours <= 1.5 * plain});
}

void benchLoads() {
    const QTemporaryDir folder;
    const auto timeWith = [&](int count) {
        Scene scene = tower();
        const NodeList& nodes = scene.truss().usedNodes();
        Loads& loads = scene.loads.emplace();
        for (int i = 1; i <= count; ++i) {
            loads.push_back({PointLoad{nodes[nodes.size() - i], {100.0 + i, 0, 0}}});
        }
        const std::string file = folder.filePath("loads.json").toStdString();
        saveScene(scene, file);
        return timeOf([&] {
            Analysis analysis;
            analysis.setScene(openScene({{file}}));
            const Setup setup = analysis.setup();
            simulate(setup, {0}, analysis.errorEstimator());
        });
    };
    const auto [many, one] = inTurn([&] { return timeWith(10'000); }, [&] { return timeWith(1); }, 3);
    print({"`simulate`, 10,000 point loads", inUnits(many), "one: " + inUnits(one),
           formatted("{:.2f}×", many / one), "2×", many <= 2 * one});
}

void benchScaling() {
    benchScalingOf("a tower", hugeTower, 15);
}

void benchRoofScaling() {
    const auto roof = [](double part) {
        Scene scene = part < 1 ? test::doubleLayerRoof(130, 131) : test::doubleLayerRoof(410, 412);
        scene.basis.size = 20;
        return scene;
    };
    benchScalingOf("a roof", roof, 20);
}

}  // namespace sway::bench
