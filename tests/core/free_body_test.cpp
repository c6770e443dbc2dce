#include "core/playback/free_body.h"

#include "core/playback/shown_results.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

using Acting = FreeBody::Action::Kind;

/// A triangle of 8 by 3 m with 60 kN on its top. Its bars have 10 kg a metre.
constexpr const char* loadedTriangle = R"("units": {"length": "m", "force": "N"},
    "model": {"nodes": [[0,0],[8,0],[4,3]], "bars": [[1,2],[1,3],[2,3]], "area": 1e-3, "density": 1e4,
              "youngs_modulus": 2e11},
    "supports": [{"nodes": [1], "fix": "xy"}, {"nodes": [2], "fix": "y"}],
    "loads": [{"type": "point", "node": 3, "force": [0, -6e4]}])";

FreeBody cutFree(const std::vector<std::string>& overrides, int node) {
    const auto setup = setUp(sceneFrom(loadedTriangle, overrides));
    const ShownResult shown{.kind = ShownResult::Kind::Static};
    return freeBodyOf(*setup, snapshotOf(*setup, shown, valueOf(shapeOf(*setup, shown)), 1), node);
}

FreeBody cutFreeAt(const Scene& scene, double time, int node) {
    LiveRun run(setUp(scene));
    run.trackReactions(true);
    run.advanceTo(time);
    return freeBodyOf(*run.setup(), run.snapshot(), node);
}

/// Compares the sum of the actions of one kind, or the one with that index.
void expectAction(const FreeBody& body, Acting kind, std::optional<int> index, const Vec3& force,
                  const Vec3& moment = {}, double tolerance = 1e-5) {
    FreeBody::Action sum;
    for (const FreeBody::Action& action : body.actions) {
        if (action.kind == kind && action.index == index.value_or(action.index)) {
            sum = {.force = sum.force + action.force, .moment = sum.moment + action.moment};
        }
    }
    const double allowed = tolerance * (norm(force) + norm(moment));
    for (int axis = 0; axis < 3; ++axis) {
        SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(kind) << ", axis " << axis);
        EXPECT_NEAR(sum.force[axis], force[axis], allowed);
        EXPECT_NEAR(sum.moment[axis], moment[axis], allowed);
    }
}

TEST(FreeBody, OfATrussJointHasTheForcesOfTheMethodOfJoints) {
    const FreeBody top = cutFree({}, 2);
    EXPECT_EQ(top.actions.size(), 3U);
    expectAction(top, Acting::Member, 1, {4e4, 3e4});
    expectAction(top, Acting::Member, 2, {-4e4, 3e4});
    expectAction(top, Acting::Load, {}, {0, -6e4});
    const FreeBody pin = cutFree({}, 0);
    EXPECT_EQ(pin.actions.size(), 3U);
    expectAction(pin, Acting::Member, 0, {4e4, 0});
    expectAction(pin, Acting::Reaction, 1, {0, 3e4});
}

TEST(FreeBody, KeepsAZeroForceMemberAtExactlyZero) {
    const FreeBody body =
        cutFree({"model.nodes=[[0,0],[8,0],[4,3],[3.3,0]]", "model.bars=[[1,4],[1,3],[2,3],[4,2],[4,3]]"}, 3);
    ASSERT_EQ(body.actions.size(), 3U);
    EXPECT_EQ(body.actions[2].force, Vec3{});
}

TEST(FreeBody, PartsThePointLoadFromTheShareOfTheWeight) {
    const FreeBody top = cutFree({R"(loads=[{"type": "gravity", "acceleration": 10},
        {"type": "point", "node": 3, "force": [0, -100]}])"},
                                 2);
    expectAction(top, Acting::Load, {}, {0, -100});
    expectAction(top, Acting::Share, {}, {0, -500});  // half of two bars of 50 kg
    expectAction(top, Acting::Member, 1, {400, 300});
    expectAction(top, Acting::Remainder, {}, {});
}

TEST(FreeBody, HasOneReactionOnAnInclinedRollerOrASpring) {
    const FreeBody roller = cutFree({R"(supports.1={"nodes": [2], "normal": [-1, 2]})"}, 1);
    EXPECT_EQ(roller.actions.size(), 3U);
    expectAction(roller, Acting::Reaction, {}, {-1.5e4, 3e4});
    expectAction(roller, Acting::Member, 0, {-2.5e4, 0});
    const FreeBody sprung = cutFree({R"(supports.1={"nodes": [2], "stiffness": [0, 1e6]})"}, 1);
    EXPECT_EQ(sprung.actions.size(), 3U);
    expectAction(sprung, Acting::Reaction, {}, {0, 3e4});
}

TEST(FreeBody, ClosesInSpace) {
    const FreeBody top =
        cutFree({"model.nodes=[[3,0,0],[0,3,0],[0,0,4],[0,0,0]]", "model.bars=[[1,3],[2,3],[4,3]]",
                 R"(supports=[{"nodes": [1, 2, 4]}])", "loads.0.force=[300,-600,0]"},
                2);
    expectAction(top, Acting::Member, 0, {-300, 0, 400});
    expectAction(top, Acting::Member, 1, {0, 600, -800});
    expectAction(top, Acting::Member, 2, {0, 0, 400});
    EXPECT_EQ(top.actions.size(), 4U);
}

TEST(FreeBody, OfAFramesCornerHasShearsAndMoments) {
    // A post of 3 m carries an arm of 4 m with 1 kN/m on it.
    std::vector<std::string> knee{"model.nodes=[[0,0],[0,3],[4,3]]",
                                  "model.bars=[[1,2],[3,2]]",
                                  "model.element=beam",
                                  R"(model.section={"shape": "rectangle", "width": 0.1, "depth": 0.3})",
                                  R"(supports=[{"nodes": [1]}])",
                                  R"(loads=[{"type": "line", "bars": [2], "force": [0, -1e3]},
                  {"type": "point", "node": 2, "force": [500, 0], "moment": 1e3}])"};
    for (const char* offsets :
         {"[]", R"([{"bars": [1], "offsets": {"start": [0, 0.2], "end": [0, -0.3]}}])"}) {
        knee.push_back(std::string("model.members=") + offsets);
        const FreeBody corner = cutFree(knee, 1);
        EXPECT_EQ(corner.actions.size(), 3U);
        expectAction(corner, Acting::Member, 1, {0, -4e3}, {0, 0, -8e3});
        expectAction(corner, Acting::Load, {}, {500, 0}, {0, 0, 1e3});
        expectAction(corner, Acting::Member, 0, {-500, 4e3}, {0, 0, 7e3});
        const FreeBody foot = cutFree(knee, 0);
        expectAction(foot, Acting::Reaction, {}, {-500, 4e3}, {0, 0, 8.5e3});
        expectAction(foot, Acting::Remainder, {}, {});
    }
}

TEST(FreeBody, HasTheForceOfAJoint) {
    const std::vector<std::string> hung{
        "model.density=1e-9", R"(loads=[{"type": "gravity", "acceleration": 10}])",
        R"(bodies=[{"name": "lamp", "mass": 60, "position": [4, 1]}])",
        R"(joints=[{"type": "link", "a": {"node": 3}, "b": {"body": "lamp"}}])"};
    const FreeBody top = cutFree(hung, 2);
    expectAction(top, Acting::Joint, 0, {0, -600});
    expectAction(top, Acting::Member, 1, {400, 300});
    expectAction(top, Acting::Remainder, {}, {});
    std::vector<std::string> swinging = hung;
    swinging.front() = "bodies=[]";
    swinging.emplace_back("bodies.0.position=[5,1]");
    expectAction(cutFreeAt(sceneFrom(loadedTriangle, swinging), 0.05, 2), Acting::Remainder, {}, {});
}

TEST(FreeBody, OfAMovingNodeHasItsInertiaAndDamping) {
    // With k = m = 1 and c = 0.2, u = 1 − exp(−0.1 t) (cos ωt + 0.1 sin ωt / ω).
    const double omega = std::sqrt(0.99);
    const double u = 1 - std::exp(-0.1) * (std::cos(omega) + 0.1 * std::sin(omega) / omega);
    const FreeBody body =
        cutFreeAt(oscillator({R"(damping={"mass": 0.05, "stiffness": 0.15})", "time.step=0.01"}), 1, 1);
    expectAction(body, Acting::Member, 0, {-u, 0});
    expectAction(body, Acting::Load, {}, {1, 0});
    expectAction(body, Acting::Inertia, {}, {u - 1, 0});
    expectAction(body, Acting::Remainder, {}, {});
}

TEST(FreeBody, OwnsUpToWhatASmallBasisMisses) {
    const auto hasRemainder = [](const char* basis) {
        return cutFreeAt(mast(3, {basis}), 0.1, 9).actions.back().kind == Acting::Remainder;
    };
    EXPECT_TRUE(hasRemainder(R"(basis={"type": "modes", "size": 2})"));
    EXPECT_FALSE(hasRemainder("basis.type=full"));
}

}  // namespace
}  // namespace sway::test
