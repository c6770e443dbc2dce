#include "tests/support/lessons.h"

#include "core/analysis/end_forces.h"
#include "core/analysis/influence.h"
#include "core/analysis/response.h"
#include "core/analysis/spectra.h"
#include "core/analysis/statics.h"
#include "core/analysis/tuned_damper.h"
#include "core/io/scene_file.h"
#include "core/model/defaults.h"
#include "core/playback/shown_results.h"
#include "tests/support/linkages.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// Along x, at every step.
Vector swayOf(const Scene& scene, int node) {
    return simulate(analyse(scene).setup(), {node}).probes[0].row(0);
}

Errors errorsOf(const Scene& scene) {
    return valueOf(simulate(analyse(scene).setup(), {}).errors);
}

TEST(Lessons, AllHaveACameraAndStepsThatApply) {
    int count = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(lessonFolder)) {
        if (file.extension() == ".json") {
            const Scene scene = open({file.string()});
            EXPECT_TRUE(scene.view.camera && scene.lesson->steps.size() >= 3) << file;
            EXPECT_EQ(sceneOfStep(scene, scene.lesson->steps.size() - 1).lesson->title, scene.lesson->title);
            ++count;
        }
    }
    EXPECT_GE(count, 14);
}

TEST(Lessons, TheAFrameAndItsMatrix) {
    const std::string name = "01-a-frame";
    const Matrix whole = assemble(claiming(name, 0, {"16 × 16"})).stiffness;
    const Scene cut = claiming(name, 1, {"row 5x, column 6x", "falls by over half", "from 0.021 to 0.0086"});
    EXPECT_EQ(whole.rows(), 16);
    EXPECT_NEAR(whole(8, 10), -1, 1e-12);
    EXPECT_EQ(Matrix(assemble(cut).stiffness).block(8, 10, 2, 2).norm(), 0);
    const Vector frequencies = analyse(lesson(name, 0)).reducedModel()->modes.frequencies();
    EXPECT_LT(analyse(cut).reducedModel()->modes.frequencies()[1], frequencies[1] / 2);
    EXPECT_NEAR(frequencies[1], 0.021, 5e-4);
    EXPECT_NEAR(analyse(cut).reducedModel()->modes.frequencies()[1], 0.0086, 5e-5);
    const auto model = analyse(claiming(name, 2, {"8 free unknowns", "two lowest ω²"})).reducedModel();
    EXPECT_EQ(model->system->size(), 8);
    EXPECT_TRUE(isClose(model->modes.frequencies(), frequencies.head(2), 1e-8));
    const Vector forces =
        valueOf(equilibriumOf(claiming(name, 3, {"stretches", "(bar 2)", "(bar 6)"})).forces).axial;
    EXPECT_TRUE(forces[1] > 0 && forces[5] < 0);
}

TEST(Lessons, TheTowerInAStorm) {
    const Scene gale = claiming("02-storm", 0, {"about 20 cm", "3.3 s"});
    const Equilibrium bent = equilibriumOf(gale);
    EXPECT_NEAR(bent.displacements.maxCoeff(), 0.2, 0.02);
    EXPECT_NEAR(1 / valueOf(analyse(gale).firstFrequency()), 3.3, 0.05);
    EXPECT_TRUE(isClose(equilibriumOf(claiming("02-storm", 1, {"four times"})).displacements,
                        4 * bent.displacements, 1e-8));
    double windward = 0;
    for (const int node : gale.truss().usedNodes()) {
        windward += gale.truss().nodes()[node][0] < 0 ? valueOf(bent.forces).reactions[3 * node + 2] : 0;
    }
    EXPECT_LT(windward, 0) << "the windward feet are held down";
}

TEST(Lessons, ModeShapes) {
    const std::string name = "03-mode-shapes";
    const auto setup = analyse(lesson(name, 0)).setup();
    const std::vector<ShapeFacts> modes = describeShapes(setup, ShownResult::Kind::Mode);
    const auto shownBy = [&](std::size_t step, const std::string& words) {
        return modes.at(valueOf(claiming(name, step, {words}).lesson->steps[step - 1].mode) - 1);
    };
    EXPECT_NEAR(shownBy(1, "0.30 Hz").frequency, 0.30, 0.005);
    EXPECT_NEAR(shownBy(2, "same frequency").frequency, modes[0].frequency, 1e-8);
    EXPECT_NEAR(shownBy(3, "1.15 Hz").frequency, 1.15, 0.005);
    EXPECT_NEAR(shownBy(4, "1.25 Hz").frequency, 1.25, 0.005);
    EXPECT_LT(norm(shownBy(4, "centre of mass stays").effectiveMass), 1e-6);
}

TEST(Lessons, Resonance) {
    const std::string name = "04-resonance";
    const Scene sweep = claiming(name, 0, {"1.46 Hz"});
    const double still = equilibriumOf(sweep).displacements[14];
    const Vector swept = swayOf(sweep, 7).cwiseAbs();
    Index peak = 0;
    swept.maxCoeff(&peak);
    EXPECT_NEAR(0.5 + 2 * 35.0 * static_cast<double>(peak) / static_cast<double>(swept.size()) / 30, 1.46,
                0.25)
        << "the peak lags a little";
    const auto steady = [&](std::size_t step, const std::string& words) {
        const Vector sway = swayOf(claiming(name, step, {words}), 7);
        return sway.tail(sway.size() / 6).cwiseAbs().maxCoeff();
    };
    EXPECT_NEAR(steady(1, "1.5 mm"), 1.5e-3, 0.1e-3);
    EXPECT_NEAR(steady(2, "25 times") / still, 25, 1);
    EXPECT_NEAR(steady(3, "5 times") / still, 5, 0.2);
}

TEST(Lessons, HowManyVectors) {
    const std::string name = "05-how-many-vectors";
    const Scene one = claiming(name, 0, {"165 unknowns", "misses all"});
    EXPECT_EQ(analyse(one).structure()->system->size(), 165);
    EXPECT_GT(errorsOf(one).displacement.relative(), 0.99);
    const Errors three = errorsOf(claiming(name, 1, {"within 10%", "twice"}));
    EXPECT_LT(three.displacement.relative(), 0.1);
    EXPECT_NEAR(three.force.relative() / three.displacement.relative(), 2.2, 0.6);
    const Errors twenty = errorsOf(claiming(name, 2, {"0.2%", "2%"}));
    EXPECT_LT(twenty.displacement.relative(), 0.002);
    EXPECT_LT(twenty.force.relative(), 0.02);
}

TEST(Lessons, ModesRitzOrPod) {
    const auto error = [](std::size_t step, const std::string& words) {
        return errorsOf(claiming("06-modes-ritz-pod", step, {words})).displacement.relative();
    };
    EXPECT_GT(error(0, "over 90%"), 0.9);
    EXPECT_LT(error(1, "within 3%"), 0.03);
    EXPECT_LT(error(2, "within 3%"), 0.03);
    EXPECT_GT(error(3, "still worse"), 0.03);
}

TEST(Lessons, WhyEulerExplodes) {
    const auto growth = [](std::size_t step, const std::string& words, double time) {
        const auto setup = analyse(claiming("07-euler", step, {words})).setup();
        const CoupledModel& model = *setup.dynamics.model;
        const Vector centre = model.solveStatic(model.loads.col(0));
        Simulation simulation(setup.dynamics);
        simulation.advanceTo(time);
        return model.energy({simulation.state().position - centre, simulation.state().velocity}) /
               model.energy({centre, 0 * centre});
    };
    const double omega = 2 * pi * valueOf(analyse(lesson("07-euler", 0)).firstFrequency());
    EXPECT_NEAR(growth(0, "one amplitude", 10), 1, 1e-9);
    EXPECT_NEAR(growth(1, "1 + (ωh)²", 3), std::pow(1 + std::pow(0.01 * omega, 2), 300), 1e-6);
    EXPECT_NEAR(growth(2, "twice as long", 6) / growth(1, "Euler", 3), 1, 0.01);
    EXPECT_NEAR(growth(3, "keeps its amplitude", 1000), 1, 0.06);
}

TEST(Lessons, AMissingBrace) {
    const std::string name = "08-missing-brace";
    const auto forceIn = [](const Scene& scene, int number) {
        return valueOf(equilibriumOf(scene).forces)
            .axial[scene.truss().barNumbers().indexOf(number, scene.truss().barCount(), "bar")];
    };
    EXPECT_NEAR(forceIn(claiming(name, 0, {"share"}), 4), 12500, 500);
    EXPECT_NEAR(forceIn(lesson(name, 0), 5), -12500, 500);
    EXPECT_NEAR(forceIn(claiming(name, 1, {"25 kN", "twice"}), 4), 20000 * 5.0 / 4, 1e-6);
    EXPECT_EQ(analyse(claiming(name, 2, {"mechanism"})).structure()->mechanismCount(), 1);
    EXPECT_NEAR(forceIn(claiming(name, 3, {"pushed, with 25 kN"}), 5), -25000, 1e-6);
}

TEST(Lessons, ASyntheticEarthquake) {
    const std::string name = "09-earthquake";
    const Scene scene = claiming(name, 0, {"synthetic", "0.3 g"});
    EXPECT_EQ(std::abs(std::ranges::max(loadsOf(scene)[0].signal.record->values, {},
                                        [](double g) { return std::abs(g); })),
              0.3);
    const Response response = simulate(analyse(claiming(name, 1, {"1.75 Hz"})).setup(), {58});
    const Vector sway = response.probes[0].row(0);
    const AmplitudeSpectrum spectrum = amplitudeSpectrum(response.times, sway);
    Index peak = 0;
    spectrum.amplitudes.maxCoeff(&peak);
    EXPECT_NEAR(spectrum.frequencies[peak], 1.75, 0.06);
    EXPECT_LT(swayOf(claiming(name, 2, {"less than half"}), 58).cwiseAbs().maxCoeff(),
              0.5 * sway.cwiseAbs().maxCoeff());
}

TEST(Lessons, TheTunedDamper) {
    const auto steady = [](std::size_t step, const std::string& words) {
        const Vector sway = swayOf(claiming("10-tuned-damper", step, {words}), 7784);
        const auto last = sway.tail(sway.size() / 8);
        return (last.maxCoeff() - last.minCoeff()) / 2;
    };
    const double bare = steady(0, "about 60 cm");
    EXPECT_NEAR(bare, 0.6, 0.05);
    EXPECT_NEAR(steady(1, "about a fifth") / bare, 0.2, 0.04);
    EXPECT_LT(steady(3, "all but still") / bare, 0.1);
    EXPECT_GT(steady(4, "over half") / bare, 0.5);
}

TEST(Lessons, FourWaysToHoldANode) {
    const std::string name = "11-four-ways";
    const auto violation = [](const Scene& scene) { return simulate(*setUp(scene), {}).constraintError; };
    EXPECT_EQ(setUp(claiming(name, 0, {"7 unknowns"}))->constraintReport.unknowns, 7);
    EXPECT_EQ(setUp(claiming(name, 1, {"13 unknowns"}))->constraintReport.unknowns, 13);
    const double soft = violation(claiming(name, 2, {"about 2 mm"}));
    EXPECT_NEAR(soft, 2e-3, 0.5e-3);
    EXPECT_NEAR(violation(claiming(name, 3, {"about a thousandth"})) / soft, 1e-3, 0.4e-3);
    EXPECT_LT(violation(claiming(name, 4, {"until all hold"})), 1e-10);
}

TEST(Lessons, PinsOrRigidJoints) {
    const std::string name = "13-pins-or-rigid-joints";
    const Equilibrium pinned = equilibriumOf(claiming(name, 0, {"267 kN"}));
    const Vector axial = valueOf(pinned.forces).axial;
    const double chord = (150e3 * 8 - 100e3 * 4) / 3;  // by a cut through the middle
    EXPECT_NEAR(axial[5], -chord, 1e-3);

    const Equilibrium welded = equilibriumOf(claiming(name, 1, {"0.2% of the largest", "nor does the sag"}));
    EXPECT_LT(largestOf(valueOf(welded.forces).axial - axial), 0.002 * chord);
    EXPECT_NEAR(welded.displacements[5] / pinned.displacements[5], 1, 0.002);

    const auto peakOf = [](const Scene& scene, double MemberForces::* value) {
        return largestOf(valuesOf(valueOf(equilibriumOf(scene).forces).members, value));
    };
    const double area = 0.1 * 0.1 - 0.088 * 0.088;
    const Scene slender = claiming(name, 2, {"0.6 kN·m", "by 4%"});
    EXPECT_NEAR(peakOf(slender, &MemberForces::largestMoment), 600, 50);
    EXPECT_NEAR(peakOf(slender, &MemberForces::largestStress) * area / chord, 1.04, 0.005);
    const Scene deep = claiming(name, 3, {"same area", "adds 11%", "from 118 to 132 MPa"});
    EXPECT_NEAR(chord / area, 118e6, 0.5e6);
    EXPECT_NEAR(peakOf(deep, &MemberForces::largestStress), 132e6, 0.5e6);
    EXPECT_NEAR(materialOf(deep).area.front() / area, 1, 0.002);
    EXPECT_NEAR(peakOf(deep, &MemberForces::largestStress) * area / chord, 1.11, 0.005);
}

TEST(Lessons, TheMethodOfJoints) {
    const std::string name = "15-method-of-joints";
    const Equilibrium whole =
        equilibriumOf(claiming(name, 0, {"roller 90 × 8/12 = 60 kN", "30 kN for the pin"}));
    EXPECT_NEAR(valueOf(whole.forces).reactions[1], 30e3, 1e-6);
    EXPECT_NEAR(valueOf(whole.forces).reactions[7], 60e3, 1e-6);
    for (const auto& [step, node, words, bar, kilonewtons] :
         {std::tuple{1, 1, "pushes with 30 × 5/3 = 50 kN", 4, -50},
          {1, 1, "pull with 50 × 4/5 = 40 kN", 1, 40},
          {2, 2, "carries none", 7, 0},
          {2, 2, "40 kN passes", 2, 40},
          {3, 5, "diagonal pulls with 50 kN", 9, 50},
          {3, 5, "pushes back with 80 kN", 5, -80},
          {4, 6, "push of 100 kN", 6, -100},
          {4, 6, "pulls with 60 kN", 8, 60},
          {5, 3, "80 kN of tension", 3, 80},
          {6, 2, "all 90 kN", 7, 90},
          {6, 2, "50 kN of compression", 9, -50}}) {
        const Scene scene = claiming(name, step, {words});
        const Equilibrium rest = equilibriumOf(scene);
        EXPECT_EQ(scene.view.freeBody, node - 1);
        EXPECT_NEAR(valueOf(rest.forces).axial[bar - 1], 1e3 * kilonewtons, 1e-6) << words;
    }
}

TEST(Lessons, ASoftStorey) {
    const std::string name = "14-soft-storey";
    const auto peakSway = [](const Scene& scene, int node) { return largestOf(swayOf(scene, node)); };
    const auto columnForces = [](const Scene& scene) {
        LiveRun run(setUp(scene));
        MemberForces worst;
        for (int instant = 1; instant <= 1000; ++instant) {
            run.advanceTo(0.02 * instant);
            worst = std::ranges::max(worst, run.snapshot().members().forcesOf(1), {},
                                     &MemberForces::largestMoment);
        }
        return worst;
    };
    const Scene braced = claiming(name, 0, {"less than 1 cm"});
    EXPECT_LT(peakSway(braced, 3), 0.01);
    const Scene soft = claiming(name, 1, {"three quarters"});
    EXPECT_NEAR(peakSway(soft, 3) / peakSway(soft, 12), 0.75, 0.03);
    const MemberForces column = columnForces(claiming(name, 2, {"over five times", "at their ends"}));
    EXPECT_GT(column.largestMoment, 5 * columnForces(braced).largestMoment);
    EXPECT_NEAR(std::abs(column.largestMomentAt - 0.5), 0.5, 1e-9);
    const Scene bare = claiming(name, 3, {"roof sways further", "a quarter"});
    EXPECT_GT(peakSway(bare, 12), peakSway(soft, 12));
    EXPECT_NEAR(peakSway(bare, 3) / peakSway(bare, 12), 0.25, 0.03);
}

/// The lowest point of a node during the first crossing and the ringing after it.
struct DeepestSag {
    DeepestSag(Scene scene, int node) {
        std::get<MovingLoad>(scene.loads.emplace(loadsOf(scene)).front().kind).repeat.reset();
        const Response response = simulate(analyse(scene).setup(), {node});
        Index step = 0;
        sag = -response.probes[0].row(1).minCoeff(&step);
        rise = response.probes[0].row(1).maxCoeff();
        time = response.times[step];
    }

    double sag = 0;
    double rise = 0;
    double time = 0;
};

TEST(Lessons, ATruckCrossesTheBridge) {
    const std::string name = "16-truck";
    const Scene slow = claiming(name, 0, {"18 km/h", "16 of the bridge's periods", "17 mm", "within 1%"});
    const double parked = -equilibriumOf(slow).displacements[9];
    const double frequency = valueOf(analyse(slow).firstFrequency());
    EXPECT_NEAR(40.0 / 5 * frequency, 16, 0.5);
    EXPECT_NEAR(DeepestSag(slow, 4).sag, 0.017, 5e-4);
    EXPECT_NEAR(DeepestSag(slow, 4).sag / parked, 1, 0.01);

    const Scene watched = claiming(name, 1, {"0.6 times", "0.8 times"});
    const InfluenceLine line(analyse(watched).structure(),
                             {Effect::Kind::Axial, watched.view.probedBars.at(0)},
                             loadsOf(watched)[0].moving()->path, {0, -1});
    EXPECT_NEAR(line.at(15), -0.6, 0.005);
    EXPECT_NEAR(line.at(20), 0.8, 0.005);

    EXPECT_NEAR(DeepestSag(claiming(name, 2, {"90 km/h", "9% larger"}), 4).sag / parked, 1.09, 0.005);
    const DeepestSag kicked(
        claiming(name, 3, {"360 km/h", "less than one period", "1.6 times", "nearly as far"}), 4);
    EXPECT_LT(44.0 / 100, 1 / frequency);
    EXPECT_NEAR(kicked.sag / parked, 1.6, 0.05);
    EXPECT_GT(kicked.rise, 0.8 * kicked.sag);
    const DeepestSag missed(claiming(name, 4, {"smaller again", "when it is empty"}), 4);
    EXPECT_LT(missed.sag, kicked.sag);
    EXPECT_GT(missed.time, 44.0 / 200);
}

TEST(Lessons, TheLivelyFootbridge) {
    const std::string name = "17-footbridge";
    const Scene stroll = claiming(name, 0, {"13 t", "2.0 Hz", "less than 1.5 mm"});
    const double mass = assemble(stroll).totalMass;
    EXPECT_NEAR(mass, 13e3, 500);
    EXPECT_NEAR(valueOf(analyse(stroll).firstFrequency()), 2, 0.005);
    EXPECT_LT(DeepestSag(stroll, 1).sag, 1.5e-3);
    const DeepestSag inStep(claiming(name, 1, {"13 mm", "20 times", "a fifth of g"}), 1);
    EXPECT_NEAR(inStep.sag, 13e-3, 5e-4);
    EXPECT_NEAR(inStep.sag / -equilibriumOf(stroll).displacements[3], 20, 0.5);
    EXPECT_NEAR(std::pow(4 * pi, 2) * (inStep.sag + inStep.rise) / 2 / 9.81, 0.2, 0.02);
    EXPECT_LT(DeepestSag(claiming(name, 2, {"less than 1.5 mm"}), 1).sag, 1.5e-3);
    const Scene cured = claiming(name, 3, {"1% of", "about a fifth"});
    EXPECT_NEAR(cured.bodies.at(0).mass / mass, 0.01, 5e-4);
    EXPECT_NEAR(DeepestSag(cured, 1).sag / inStep.sag, 0.2, 0.025);
}

TEST(Lessons, TwoHangers) {
    const std::string name = "12-two-hangers";
    EXPECT_EQ(equilibriumOf(claiming(name, 0, {"redundant"})).constraintReport.redundant.size(), 1U);
    for (const auto& [step, words, first] :
         {std::tuple{1, "15 kN each", 15e3}, {2, "7.5 kN and 22.5 kN", 7.5e3}, {3, "1 to 3", 7.5e3}}) {
        const Equilibrium rest = equilibriumOf(claiming(name, step, {words}));
        EXPECT_NEAR(rest.linkage.joints[0].force[1], first, 1e-3);
        EXPECT_NEAR(rest.linkage.joints[1].force[1], 30e3 - first, 1e-3);
    }
}

}  // namespace
}  // namespace sway::test
