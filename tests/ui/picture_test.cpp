#include <gtest/gtest.h>
#include <vtkCamera.h>
#include <vtkColorTransferFunction.h>
#include <vtkMatrix4x4.h>
#include <vtkNew.h>

#include <algorithm>

#include "tests/support/scenes.h"
#include "ui/export/formats.h"
#include "ui/picture/picture_builder.h"

namespace sway::test {
namespace {

/// Two bars along x, of length 1 and of areas 1 and 2, whose ends have moved by 0.01 and 0.
class TwoBarPicture : public testing::Test {
protected:
    TwoBarPicture() {
        builder.setSize({800, 640});
        builder.setModel(scene);
        builder.setCamera(defaultCamera(scene.truss()));
        builder.setStructure(*setup->structure);
        builder.setSetup(setup);
        builder.setSnapshot(snapshot);
    }

    /// Joins the layers of the two thicknesses.
    static Layer barsOf(const Picture& picture) {
        Layer bars = picture.layers.at(3);
        const Layer& thick = picture.layers.at(11);
        const auto append = [](auto& values, const auto& more) {
            std::vector all(values.begin(), values.end());
            all.insert(all.end(), more.begin(), more.end());
            values = std::move(all);
        };
        if (!thick.isEmpty()) {
            append(bars.lines, thick.lines);
            append(bars.lineColours, thick.lineColours);
        }
        return bars;
    }

    static std::vector<std::string> textsOf(const Picture& picture) {
        std::vector<std::string> texts(picture.labels.size());
        std::ranges::transform(picture.labels, texts.begin(), &TextLabel::text);
        return texts;
    }

    Scene scene = sceneFrom(R"("model": {"nodes": [[0,0],[1,0],[2,0]], "bars": [[1,2],[2,3]],
        "youngs_modulus": 100, "area": [1, 2], "density": 1}, "loads": [],
        "supports": [{"nodes": [1, 3], "fix": "xy"}, {"nodes": [2], "fix": "y"}])");
    std::shared_ptr<const sway::Setup> setup = setUp(scene);
    Snapshot snapshot = makeSnapshot(setup->structure->system->assembly, Vector{{0, 0, 0.01, 0, 0, 0}});
    PictureBuilder builder;
};

TEST_F(TwoBarPicture, FieldsFollowHookesLaw) {
    using Values = std::vector<float>;
    EXPECT_EQ(snapshot.field(ResultField::Displacement), (Values{0, 0.01F, 0}));
    EXPECT_EQ(snapshot.field(ResultField::Force), (Values{1, -2}));
    EXPECT_EQ(snapshot.field(ResultField::Stress), (Values{1, -1}));
    EXPECT_EQ(snapshot.field(ResultField::Error), Values{});
    EXPECT_EQ(displayOf(snapshot, {.colouring = ResultField::PeakForce}).colouring, ResultField::Force);
    snapshot.ghost = {0, 0, 0.01F, 0, 3, 4};
    EXPECT_EQ(snapshot.field(ResultField::Error), (Values{0, 0, 5}));
}

TEST_F(TwoBarPicture, MagnifiesTheMotionAndPlacesItOnTheColourBar) {
    builder.setDisplay({.colourLimit = 0.04, .scale = 20});
    const Picture picture = builder.build();
    const Layer bars = barsOf(picture);
    ASSERT_EQ(bars.vertices.size(), 3U);
    EXPECT_FLOAT_EQ(bars.vertices[0].x, -0.5);
    EXPECT_FLOAT_EQ(bars.vertices[1].x, 20 * 0.01 / 2);
    EXPECT_TRUE(std::ranges::equal(bars.lines, std::array{0, 1, 1, 2}));
    EXPECT_TRUE(std::ranges::equal(bars.levels, std::array{0.0F, 0.25F, 0.0F}));
    EXPECT_TRUE(mentions(textsOf(picture), {"Deformation × 20", "Displacement", "mm"}));
    EXPECT_FALSE(picture.overlay.isEmpty());
}

TEST_F(TwoBarPicture, ColoursTensionAndCompressionFromTheEndsOfTheMap) {
    builder.setDisplay({.colouring = ResultField::Stress, .colourLimit = 1});
    const Layer bars = barsOf(builder.build());
    EXPECT_TRUE(std::ranges::equal(bars.lineColours,
                                   std::array{Rgba{0xff, 0xa0, 0x62, 255}, Rgba{0x5c, 0xc8, 0xff, 255}}));
}

TEST_F(TwoBarPicture, ShowsNoForcesOfOtherBars) {
    builder.setDisplay({.colouring = ResultField::Force});
    builder.setBars(std::make_shared<Model>(*scene.model));
    const Layer bars = barsOf(builder.build());
    ASSERT_EQ(bars.lineColours.size(), 2U);
    EXPECT_EQ(bars.lineColours[0], bars.lineColours[1]);
}

TEST_F(TwoBarPicture, SharesWhatDidNotChangeAndNeverAltersAnEarlierPicture) {
    builder.setModel(scene);  // Without the areas, all bars are one layer.
    builder.setSnapshot(snapshot);
    const Picture first = builder.build();
    builder.setSnapshot({});
    const Picture second = builder.build();
    EXPECT_EQ(barsOf(first).lines.data(), barsOf(second).lines.data());
    EXPECT_FLOAT_EQ(barsOf(first).vertices[1].x, 0.005);
    EXPECT_FLOAT_EQ(barsOf(second).vertices[1].x, 0);
    builder.setModel(mast(1));
    const Layer ground = builder.build().layers.front();
    EXPECT_EQ(builder.build().layers.front().vertices.data(), ground.vertices.data());
    builder.setStyle({.theme = Theme::Light});
    EXPECT_NE(builder.build().layers.front().vertexColours[0], ground.vertexColours[0]);
}

TEST_F(TwoBarPicture, APlainOneHasOnlyTheTextThatWasAskedFor) {
    builder.setStyle({.captions = false, .title = "Mine"});
    builder.setDisplay({.labels = Labels::Bars});
    const Picture picture = builder.build();
    EXPECT_EQ(textsOf(picture), (std::vector<std::string>{"Mine", "1", "2"}));
    EXPECT_TRUE(picture.overlay.isEmpty());
}

TEST_F(TwoBarPicture, PicksOutTheSelectionInTheForeground) {
    EXPECT_TRUE(std::ranges::all_of(builder.build().foreground, &Layer::isEmpty));
    builder.setSelection({2}, std::nullopt);
    const Layer marks = builder.build().foreground.back();
    ASSERT_EQ(marks.dots.size(), 1U);
    EXPECT_FLOAT_EQ(marks.vertices[marks.dots[0]].x, 0.5);
    // The model's half length is 1/1.6 of the picture's half width.
    EXPECT_NEAR(builder.nodesOnScreen()[2].value_or(ScreenPoint{}).x, 400 + 400 / 1.6, 1e-9);
}

TEST(Picture, KeepsItsFramingWhenBarsAreRemoved) {
    const auto sizeOf = [](const std::vector<std::string>& overrides) {
        PictureBuilder builder;
        builder.setModel(
            sceneFrom(R"("model": {"nodes": [[0,0],[2,0],[3,0],[90,0]], "bars": [[1,2],[2,3]]})", overrides));
        return builder.space().modelSize();
    };
    EXPECT_EQ(sizeOf({}), 3);
    EXPECT_EQ(sizeOf({"model.removed_bars=[2]"}), 3);
}

TEST(Picture, ProjectsAsVtkDoes) {
    for (const bool flat : {false, true}) {
        const Projection ours = projectionOf({35, 20, 1.5, {0.1, 0.2, -0.1}, flat}, {}, {800, 600});
        const vtkNew<vtkCamera> camera;
        camera->SetViewAngle(20);
        camera->SetParallelProjection(flat ? 1 : 0);
        camera->SetParallelScale(ours.halfHeight);
        camera->SetPosition((ours.focus + ours.distance * ours.towardEye).data());
        camera->SetFocalPoint(ours.focus.data());
        camera->SetViewUp(0, 0, 1);
        std::array clip{0.3, -0.4, 0.5, 1.0};
        camera->GetCompositeProjectionTransformMatrix(800.0 / 600, -1, 1)
            ->MultiplyPoint(clip.data(), clip.data());
        const ScreenPoint at = ours.onScreen({0.3, -0.4, 0.5}).value_or(ScreenPoint{});
        EXPECT_NEAR(at.x, 400 * (clip[0] / clip[3] + 1), 1e-9);
        EXPECT_NEAR(at.y, 300 * (clip[1] / clip[3] + 1), 1e-9);
        EXPECT_EQ(ours.onScreen(100 * ours.towardEye).has_value(), flat);
    }
}

TEST(Picture, BlendsColoursAsVtkDoesInCielab) {
    const vtkNew<vtkColorTransferFunction> function;
    function->SetColorSpaceToLab();
    for (int stop = 0; const std::uint32_t hex : {0x2f8fc7, 0x5a62cc, 0x8f36a6, 0x9c1558, 0x6b0c0c}) {
        function->AddRGBPoint(255.0 / 4 * stop++, rgb(hex)[0], rgb(hex)[1], rgb(hex)[2]);
    }
    for (int entry = 0; const Colour& ours : paletteOf(Theme::Light).magnitudes) {
        Colour theirs;
        function->GetColor(entry++, theirs.data());
        EXPECT_LT(std::hypot(ours[0] - theirs[0], ours[1] - theirs[1], ours[2] - theirs[2]), 1e-9) << entry;
    }
}

TEST(ExportFormats, EachIsFoundByItsOwnExtensionAndOffersItsUsualRate) {
    for (const ExportFormat& format : exportFormats()) {
        EXPECT_EQ(&exportFormatOf("file" + uppercase(format.extension)), &format);
        EXPECT_EQ(std::ranges::count(format.rates, format.usualRate), 1) << format.extension;
    }
}

}  // namespace
}  // namespace sway::test
