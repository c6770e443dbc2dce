#include "core/analysis/buckling.h"

#include "core/analysis/response.h"
#include "core/assembly/load_patterns.h"
#include "core/model/load_scaling.h"
#include "core/playback/shown_results.h"
#include "tests/support/frames.h"
#include "tests/support/linkages.h"

namespace sway::test {
namespace {

constexpr double eulerLoadOfSpan = pi * pi * SteelBeam::e * SteelBeam::iz / 16;
const std::string pinnedEnds = R"([{"nodes": [1], "fix": "xy"}, {"nodes": [2], "fix": "y"}])";

std::string thrustOf(double force) {
    return formatted(R"([{{"type": "point", "node": 2, "force": [{}, 0]}}])", -force);
}

Buckling bucklingIn(const Scene& scene, Index count = 1) {
    return findBuckling({.scene = scene, .count = count});
}

TEST(Buckling, ColumnsHaveEulersLoadsForTheirEnds) {
    const double rootOfTanX = 4.493409457909064;
    for (const auto& [supports, multiple] : std::vector<std::pair<std::string, double>>{
             {pinnedEnds, 1},
             {R"([{"nodes": [1]}])", 0.25},
             {R"([{"nodes": [1]}, {"nodes": [2], "fix": "y"}])", std::pow(rootOfTanX / pi, 2)},
             {R"([{"nodes": [1]}, {"nodes": [2], "fix": "y rz"}])", 4}}) {
        EXPECT_NEAR(bucklingIn(spanOf(supports, thrustOf(eulerLoadOfSpan))).factors[0], multiple,
                    1e-3 * multiple)
            << supports;
    }
    EXPECT_TRUE(isClose(bucklingIn(spanOf(pinnedEnds, thrustOf(eulerLoadOfSpan)), 4).factors,
                        Eigen::Vector4d(1, 4, 9, 16), 1e-3));
}

TEST(Buckling, AMastBucklesUnderItsWeightAboutItsWeakAxis) {
    const Scene scene = frameOf("[[0, 0, 0], [0, 0, 30]]", "[[1, 2]]", R"([{"nodes": [1]}])",
                                R"([{"type": "gravity", "acceleration": 10}])");
    const double greenhill =
        7.837347 * SteelBeam::e * SteelBeam::iy / (10 * SteelBeam::massPerLength * 27000);
    EXPECT_NEAR(bucklingIn(scene).factors[0], greenhill, 5e-3 * greenhill);
}

TEST(Buckling, TensionNeitherBucklesNorHidesTheLowestFactor) {
    EXPECT_EQ(bucklingIn(spanOf(pinnedEnds, thrustOf(-1e6))).factors.size(), 0);
    const Scene pair = frameOf(
        "[[0, 0], [4, 0], [0, 2], [4, 2]]", "[[1, 2], [3, 4]]",
        R"([{"nodes": [1, 3], "fix": "xy"}, {"nodes": [2, 4], "fix": "y"}])",
        R"([{"type": "point", "node": 2, "force": [-1e3, 0]}, {"type": "point", "node": 4, "force": [1e7, 0]}])");
    EXPECT_NEAR(bucklingIn(pair).factors[0], eulerLoadOfSpan / 1e3, 1e-3 * eulerLoadOfSpan / 1e3);
}

TEST(Buckling, ABarWithASectionHasItsOwnEulerLoad) {
    const Scene strut = spanOf(pinnedEnds, thrustOf(2 * eulerLoadOfSpan), {"model.element=bar"});
    EXPECT_NEAR(valueOf(bucklingIn(strut).weakestBar).factor, 0.5, 1e-9);
    EXPECT_TRUE(mentions(equilibriumOf(strut).warnings, {"buckl", "bar 1"}));
    const auto setup = setUp(strut);
    const ShownResult standing{.kind = ShownResult::Kind::Static};
    EXPECT_NEAR(snapshotOf(*setup, standing, valueOf(shapeOf(*setup, standing)), 1)
                    .field(ResultField::EulerShare)
                    .at(0),
                2, 1e-5);
}

TEST(Buckling, OnlyALinearResultPastItIsWarnedOf) {
    EXPECT_TRUE(
        mentions(equilibriumOf(spanOf(pinnedEnds, thrustOf(1.02 * eulerLoadOfSpan))).warnings, {"buckl"}));
    EXPECT_FALSE(
        mentions(equilibriumOf(spanOf(pinnedEnds, thrustOf(0.98 * eulerLoadOfSpan))).warnings, {"buckl"}));
}

TEST(Buckling, ItsModeIsShownAsASine) {
    const auto setup = setUp(spanOf(pinnedEnds, thrustOf(1e5)));
    const ShownResult shown{.kind = ShownResult::Kind::Buckling, .amplitude = 0.1};
    const Snapshot snapshot = snapshotOf(*setup, shown, valueOf(shapeOf(*setup, shown)), 1);
    const std::vector<BeamStation> stations = snapshot.members().stationsOf(0, 8);
    for (const BeamStation& station : stations) {
        EXPECT_NEAR(station.displacement[1] / stations[4].displacement[1], std::sin(pi * station.position),
                    1e-3);
    }
}

TEST(StiffenedGeometry, AFrequencyFallsToZeroAtTheBucklingLoad) {
    const double unloaded = pi / 32 * std::sqrt(SteelBeam::e * SteelBeam::iz / SteelBeam::massPerLength);
    for (const double share : {-1.0, 0.5, 0.99}) {
        const Scene scene = spanOf(pinnedEnds, thrustOf(share * eulerLoadOfSpan), {"geometry=stiffened"});
        EXPECT_NEAR(frequenciesOf(scene, 1)[0], unloaded * std::sqrt(1 - share), 2e-3 * unloaded) << share;
    }
    const Scene past = spanOf(pinnedEnds, thrustOf(1.01 * eulerLoadOfSpan), {"geometry=stiffened"});
    EXPECT_TRUE(mentions(messageOf<BucklingError>([&] { equilibriumOf(past); }), {"buckl"}));
}

TEST(StiffenedGeometry, AThrustAmplifiesSwayAsBeamColumnTheorySays) {
    const double thrust = 0.15 * eulerLoadOfSpan;
    const double kl = 4 * std::sqrt(thrust / (SteelBeam::e * SteelBeam::iz));
    const Equilibrium bent = equilibriumOf(
        cantileverOf(formatted(R"([{{"type": "point", "node": 2, "force": [{}, 1000]}}])", -thrust),
                     {"geometry=stiffened"}));
    const double sway = 1000 * 4 / thrust * (std::tan(kl) / kl - 1);
    EXPECT_NEAR(bent.layout.at(bent.displacements, 1)[1], sway, 1e-3 * sway);
    EXPECT_NEAR(valueOf(bent.forces).members[0].largestMoment, 4000 + thrust * sway, 1e-3 * thrust * sway);
}

TEST(LoadScaling, EveryKindOfLoadGrowsByTheFactor) {
    const Scene scene = portalOf(
        {R"(loads=[{"type": "point", "node": 2, "force": [1, 2], "moment": 3}, {"type": "wind"}, {"type": "gravity"},
        {"type": "height", "gradient": 4}, {"type": "ground", "acceleration": [1, 0]}, {"type": "line", "bars": [2], "force": [0, -5]},
        {"type": "moving", "path": [2, 3], "force": [0, -7], "speed": 2}, {"type": "vector", "values": [0, 0, 1, 2, 3, 4, 0, 0]}])"});
    const Assembly assembly = assemble(scene);
    for (const Load& load : loadsOf(scene)) {
        EXPECT_TRUE(
            isClose(meanForce(assembly, scaledLoads({load}, 2.5)), 2.5 * meanForce(assembly, {load}), 1e-12))
            << nameOf(load.kind);
    }
}

/// A pinned strut of 4 m stands between level guys of 3 m, with EA = 2e7.
TEST(Buckling, AGuyThatWouldTightenAgainHoldsItsStrut) {
    const auto strut = [](const std::string& bars, const std::string& guys, double prestress, double push) {
        return sceneFrom(
            formatted(R"("model": {{"nodes": [[0, 0], [0, 4], [-3, 3.9], [3, 3.9]], "bars": {}, "area": 1e-4,
            "members": [{{"bars": {}, "element": "cable", "prestress": {}}}, {{"bars": [1], "youngs_modulus": 2e14}}]}}, "supports": [{{"nodes": [1, 3, 4]}}],
            "loads": [{{"type": "point", "node": 2, "force": [{}, -1e5]}}])",
                      bars, guys, prestress, push));
    };
    const double withOneGuy = 2e7 / 3 * 4 / 1e5;
    for (const double push : {0.0, 100.0}) {
        EXPECT_NEAR(bucklingIn(strut("[[1, 2], [2, 3], [2, 4]]", "[2, 3]", 0, push)).factors[0], withOneGuy,
                    0.01 * withOneGuy)
            << push;
    }
    const Scene falling = strut("[[1, 2], [2, 4]]", "[2]", 0, 100);  // It is pushed toward its only guy.
    EXPECT_TRUE(mentions(messageOf<SolveError>([&] { bucklingIn(falling); }), {"1 cable", "mechanism"}));
}

/// Two bars of 5 m rise by `rise`, with EA = 1e7, and carry `share` of their limit load.
Scene twoBarArch(double rise, double share) {
    const double half = std::sqrt(25 - rise * rise);
    const double limit = 2e7 * std::pow(1 - std::cbrt(half * half / 25), 1.5);
    return sceneFrom(formatted(
        R"("model": {{"nodes": [[{0}, 0], [0, {1}], [{2}, 0]], "bars": [[1, 2], [2, 3]], "area": 1e-3, "youngs_modulus": 1e10}},
        "supports": [{{"nodes": [1, 3]}}], "loads": [{{"type": "point", "node": 2, "force": [0, {3}]}}])",
        -half, rise, half, -share * limit));
}

TEST(LimitLoad, OfAShallowArchIsItsSafetyFactor) {
    for (const double rise : {0.02, 0.5}) {
        const Buckling found = bucklingIn(twoBarArch(rise, 0.5));
        EXPECT_NEAR(found.factors[0], 2 * std::sqrt(27), 0.15) << rise;
        EXPECT_NEAR(found.safetyFactor(), 2, 0.005) << rise;
        EXPECT_TRUE(mentions(found.describeSafety(), {"snaps through"}));
    }
    EXPECT_FALSE(bucklingIn(spanOf(pinnedEnds, thrustOf(1e5))).limit);
}

TEST(LimitLoad, IsWarnedOfInALinearResultThoughThatMovesLittle) {
    EXPECT_TRUE(mentions(equilibriumOf(twoBarArch(0.1, 1.02)).warnings, {"snaps through at 0.98"}));
    EXPECT_TRUE(mentions(simulate(*setUp(twoBarArch(0.1, 1.02)), {}).warnings, {"snaps through"}));
    EXPECT_EQ(equilibriumOf(twoBarArch(0.1, 0.98)).warnings, Warnings{});
}

TEST(LimitLoad, IsSoughtInALargeModelThatDeflectionSoftens) {
    const auto softeningIn = [](const Scene& scene) {
        Analysis analysis = analyse(scene);
        const PieceForces forces = pieceForcesOf(analysis.structure(), scene, loadsOf(scene));
        const Buckling found = bucklingOf(analysis.structure(), forces, 1, {});
        return softeningByDeflection(*analysis.structure(), forces, found.shapes.col(0), found.factors[0]);
    };
    EXPECT_NEAR(softeningIn(twoBarArch(0.05, 1)), 3, 0.01);
    EXPECT_LT(std::abs(softeningIn(mast(30, {R"(loads=[{"type": "gravity"}])"}))), 0.02);

    constexpr double h = 1.5;
    Scene arch = sineArch(h, 700);
    EXPECT_NEAR(bucklingIn(arch).safetyFactor(), h + std::sqrt(4 * std::pow(h * h - 1, 3) / 27), 0.01);
    arch.loads = scaledLoads(loadsOf(arch), 2.1);
    EXPECT_TRUE(mentions(equilibriumOf(arch).warnings, {"past buckling", "snaps through"}));
}

TEST(LimitLoad, OfASteepArchIsFoundWhereTheLoadsComeNearIt) {
    EXPECT_TRUE(mentions(equilibriumOf(twoBarArch(2, 1.02)).warnings, {"snaps through at 0.98"}));
}

/// Prandtl's cantilever tips at a load of 4.013 √(EI·GJ)/L².
TEST(LimitLoad, OfADeepBeamIsWhereItTipsSideways) {
    const auto cantilever = [](double share, const std::string& geometry) {
        const double load = share * 4.013 * std::sqrt(SteelBeam::e * 1e-8 * SteelBeam::g * 4e-8) / 9;
        return frameOf(
            "[[0, 0, 0], [3, 0, 0]]", "[[1, 2]]", R"([{"nodes": [1]}])",
            formatted(R"([{{"type": "point", "node": 2, "force": [0, 0, {}]}}])", -load),
            {R"(model.section={"area": 0.002, "iy": 1e-8, "iz": 1e-5, "j": 4e-8})", "geometry=" + geometry});
    };
    EXPECT_NEAR(bucklingIn(cantilever(0.5, "linear")).safetyFactor(), 2, 0.04);
    EXPECT_TRUE(mentions(equilibriumOf(cantilever(1.1, "linear")).warnings, {"past buckling"}));
    EXPECT_EQ(equilibriumOf(cantilever(0.9, "linear")).warnings, Warnings{});
    EXPECT_TRUE(mentions(equilibriumOf(cantilever(1.1, "nonlinear")).warnings, {"buckled at 0.9"}));
}

TEST(Buckling, AHugeModelIsWarnedWithoutAFactor) {
    const auto warningAt = [](double share) {
        const auto setup = setUp(spanOf(pinnedEnds, thrustOf(share * eulerLoadOfSpan)));
        return explainBuckled({.scene = setup->scene, .linear = setup->structure, .mostUnknowns = 0})
            .value_or("none");
    };
    EXPECT_TRUE(mentions(warningAt(1.05), {"are past buckling", "buckling command"}));
    EXPECT_TRUE(mentions(warningAt(0.95), {"may be near buckling"}));
    EXPECT_EQ(warningAt(0.1), "none");
}

TEST(Buckling, ALoadThatSwingsIsCheckedOnBothSides) {
    for (const char* signal : {R"({"type": "sine", "frequency": 1})",
                               R"({"type": "record", "times": [0, 1, 2], "values": [0.2, -1, 0]})"}) {
        const auto setup = setUp(
            spanOf(pinnedEnds, thrustOf(-2 * eulerLoadOfSpan), {std::string("loads.0.signal=") + signal}));
        EXPECT_NEAR(safetyOf(*setup).safetyFactor(), 0.5, 1e-3) << signal;
        EXPECT_TRUE(mentions(bucklingWarning(*setup).value_or(""), {"past buckling"})) << signal;
    }
}

}  // namespace
}  // namespace sway::test
