#include "ui/picture/hidden_lines.h"

#include <QVTKOpenGLNativeWidget.h>
#include <gtest/gtest.h>
#include <vtkRenderWindow.h>

#include <QTest>

#include "core/linalg/matrix.h"
#include "ui/view/picture_renderer.h"

namespace sway::test {
namespace {

/// A cloud of short, translucent lines, each of a colour of its own, some of which reach out of the view.
Picture cloudOfLines(const PictureSize& size, bool isParallel) {
    constexpr int count = 60'000;
    const Matrix random = randomMatrix(6, count, 1);
    std::vector<Vertex> vertices;
    std::vector<Rgba> colours;
    for (int line = 0; line < count; ++line) {
        const Vec3 start{0.3 * random(0, line), random(1, line), 1.2 * random(2, line)};
        vertices.emplace_back(start);
        vertices.emplace_back(start + (line % 100 == 0 ? 0.5 : 0.02) * asVec3(random.col(line).tail(3)));
        colours.push_back(
            {static_cast<std::uint8_t>(line % 256), static_cast<std::uint8_t>(line / 256), 255, 100});
    }
    Picture picture{
        .layers = {{.vertices = vertices, .lines = allIndices(2 * count), .lineColours = colours}}};
    picture.projection = {size};
    picture.projection.isParallel = isParallel;
    return picture;
}

TEST(HiddenLines, LeavingThemOutChangesNextToNoPixel) {
    QVTKOpenGLNativeWidget view;
    view.resize(300, 200);
    view.renderWindow()->SetMultiSamples(0);
    PictureRenderer renderer(*view.renderWindow());
    view.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&view));
    const auto drawn = [&](const Picture& picture) {
        renderer.render(picture);
        return view.grabFramebuffer().convertToFormat(QImage::Format_RGB32);
    };
    for (const bool isParallel : {true, false}) {
        const Picture whole = cloudOfLines(renderer.size(), isParallel);
        const Picture filtered = HiddenLineFilter()(whole);
        EXPECT_LT(filtered.layers[0].lines.size(), whole.layers[0].lines.size() * 2 / 3);
        const QImage wanted = drawn(whole);
        const QImage got = drawn(filtered);
        int covered = 0;
        int changed = 0;
        for (int pixel = 0; pixel < wanted.width() * wanted.height(); ++pixel) {
            const QPoint at(pixel % wanted.width(), pixel / wanted.width());
            covered += qBlue(wanted.pixel(at)) > 0 ? 1 : 0;
            changed += wanted.pixel(at) != got.pixel(at) ? 1 : 0;
        }
        EXPECT_GT(covered, 10'000);
        EXPECT_LT(changed, covered / 30) << isParallel;
    }
    view.makeCurrent();  // for VTK to free its buffers
}

TEST(HiddenLines, StayWhereLinesAreWide) {
    Picture picture = cloudOfLines({300, 200}, true);
    picture.layers[0].lineWidth = 2;
    EXPECT_EQ(HiddenLineFilter()(picture).layers[0].lines.size(), picture.layers[0].lines.size());
}

}  // namespace
}  // namespace sway::test
