#include "core/model/templates.h"

#include "core/analysis/diagnosis.h"
#include "core/analysis/statics.h"
#include "core/io/scene_file.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// The statics of a template, with its members found by their ends' places.
class SolvedTemplate {
public:
    SolvedTemplate(const std::string& name, const Template::Values& values)
        : scene_(makeFromTemplate(*std::ranges::find(templates(), name, &Template::name), values)) {
        Analysis analysis = analyse(scene_);
        forces_ = valueOf(solveStatic(analysis).forces).axial;
    }

    /// In kN; NaN if there is no such member.
    [[nodiscard]] double between(const Vec3& from, const Vec3& to) const {
        const Truss& truss = scene_.truss();
        for (int bar = 0; bar < truss.barCount(); ++bar) {
            const auto ends = transformed(truss.bars()[bar], [&](int node) { return truss.nodes()[node]; });
            if (std::ranges::is_permutation(ends, std::array{from, to})) {
                return forces_[bar] / 1000;
            }
        }
        return NAN;
    }

private:
    Scene scene_;
    Vector forces_;
};

TEST(Templates, BridgesAgreeWithTheMethodOfSections) {
    // Bays of 4 m, a height of 3 m and 10 kN on each inner node, so M(x) = R x − Σ 10 (x − a).
    const SolvedTemplate warren("Warren bridge", {5, 20, 3, 10});
    EXPECT_NEAR(warren.between({8, 0}, {12, 0}), (20 * 10 - 10 * 6 - 10 * 2) / 3.0, 1e-8);
    EXPECT_NEAR(warren.between({2, 3}, {6, 3}), -20 * 4 / 3.0, 1e-8);
    EXPECT_NEAR(warren.between({4, 0}, {6, 3}), -10 * std::sqrt(13.0) / 3, 1e-8);

    const SolvedTemplate pratt("Pratt bridge", {6, 24, 3, 10});
    EXPECT_NEAR(pratt.between({4, 3}, {8, 0}), 15 * 5 / 3.0, 1e-8);
    EXPECT_NEAR(pratt.between({20, 3}, {16, 0}), 15 * 5 / 3.0, 1e-8);
    EXPECT_NEAR(pratt.between({8, 3}, {12, 3}), -(25 * 12 - 10 * 8 - 10 * 4) / 3.0, 1e-8);
    EXPECT_NEAR(pratt.between({12, 0}, {12, 3}), 0, 1e-8);

    const SolvedTemplate howe("Howe bridge", {6, 24, 3, 10});
    EXPECT_NEAR(howe.between({4, 0}, {8, 3}), -15 * 5 / 3.0, 1e-8);
    EXPECT_NEAR(howe.between({8, 0}, {12, 0}), (25 * 12 - 10 * 8 - 10 * 4) / 3.0, 1e-8);
    EXPECT_NEAR(howe.between({12, 0}, {12, 3}), 10, 1e-8);

    const SolvedTemplate roof("Roof truss", {2, 8, 3, 10});
    EXPECT_NEAR(roof.between({0, 0}, {2, 1.5}), -15 / 0.6, 1e-8);
    EXPECT_NEAR(roof.between({0, 0}, {2, 0}), 15 / 0.75, 1e-8);
}

TEST(Templates, EachStandsWithoutAWarningAtEveryCornerOfItsRanges) {
    for (const Template& kind : templates()) {
        const unsigned corners = 1U << kind.parameters.size();
        for (unsigned corner = 0; corner <= corners; ++corner) {
            Template::Values values = kind.usualValues();
            for (std::size_t i = 0; i < values.size() && corner < corners; ++i) {
                values[i] = (corner >> i & 1U) != 0 ? kind.parameters[i].most : kind.parameters[i].least;
            }
            SCOPED_TRACE(kind.name + " " + ::testing::PrintToString(values));
            const Scene scene = makeFromTemplate(kind, values);
            Analysis analysis = analyse(scene);
            EXPECT_TRUE(diagnose(analysis).findings.empty());
            const Equilibrium result = solveStatic(analysis);
            EXPECT_EQ(result.warnings, Warnings{});
            EXPECT_EQ(analysis.quickSetup().warnings, Warnings{});
        }
    }
}

TEST(Templates, TheyAreSavedAsNodesAndBars) {
    const Scratch scratch;
    for (const Template& kind : templates()) {
        const Scene made = makeFromTemplate(kind, kind.usualValues());
        saveScene(made, scratch.path("made.json"));
        const Scene opened = open({scratch.path("made.json")});
        EXPECT_EQ(opened.source, ModelSource{});
        EXPECT_EQ(opened.truss(), made.truss());
        EXPECT_EQ(opened.loads, made.loads);
        EXPECT_EQ(opened.units, Units{});
    }
}

}  // namespace
}  // namespace sway::test
