#include <pugixml.hpp>

#include <QImage>

#include "core/base/text.h"
#include "core/model/lists.h"
#include "tests/app/program.h"

namespace sway::test {
namespace {

std::vector<std::string> textsOfSvg(const std::string& file) {
    pugi::xml_document drawing;
    EXPECT_TRUE(drawing.load_file(file.c_str()));
    EXPECT_TRUE(drawing.select_nodes("//image").empty()) << "it is all vectors";
    return transformed(drawing.select_nodes("//text"),
                       [](const auto& text) { return std::string(text.node().child_value()); });
}

Scene solvedTruss() {
    return open({SWAYLAB_SOURCE_DIR "/data/lessons/15-method-of-joints.json"}, {"view.values=true"});
}

TEST(PrintExport, AnSvgHasRealTextAndLooksAsThePngDoes) {
    const Scratch scratch;
    const std::vector<std::string> arguments{"--static", "--size", "800x500", "--title", "<b>x & co"};
    const std::string file = exported(scratch, solvedTruss(), "a.svg", arguments);
    EXPECT_TRUE(mentions(textsOfSvg(file), {"<b>x & co", "−100 kN C", "Axial force"}));

    std::vector<std::string> light = arguments;
    light.insert(light.end(), {"--theme", "light"});
    const QImage pixels(QString::fromStdString(exported(scratch, solvedTruss(), "a.png", light)));
    const QImage drawn = QImage(QString::fromStdString(file))
                             .scaled(pixels.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    EXPECT_EQ(drawn.pixelColor(400, 495), QColor(Qt::white));
    int coloured = 0;
    int alike = 0;
    for (int i = 0; i < 800 * 500; ++i) {
        const QColor wanted = pixels.pixelColor(i % 800, i / 800);
        const QColor got = drawn.pixelColor(i % 800, i / 800);
        if (wanted.hsvSaturation() > 160 && wanted.value() > 80) {
            ++coloured;
            alike += got.hsvSaturation() > 60 && std::abs(got.hsvHue() - wanted.hsvHue()) < 20 ? 1 : 0;
        }
    }
    EXPECT_GT(coloured, 3000);
    EXPECT_GT(alike, 0.85 * coloured);
}

TEST(PrintExport, APdfHasItsSizeAndRealTextWhateverTheTheme) {
    const Scratch scratch;
    const std::string file = exported(scratch, solvedTruss(), "a.pdf", {"--static", "--size", "254x127mm"});
    EXPECT_TRUE(mentions(readPdf("pdfinfo", file), {"720 x 360 pts", "Method of joints"}));
    EXPECT_TRUE(mentions(readPdf("pdftotext", file), {"Method of joints", "90 kN", "−80 kN C"}));

    const Outcome dark = runProgram({"export", "eiffel", "-o", file, "--theme", "dark"});
    EXPECT_TRUE(mentions(dark.errors, {"always drawn on white"}));
    EXPECT_TRUE(mentions(readPdf("pdftotext", file), {"Eiffel Tower"}));

    (void)exported(scratch, solvedTruss(), "a.pdf", {"--static", "--size", "63.5x127mm"});
    EXPECT_TRUE(mentions(readPdf("pdfinfo", file), {"180 x 360 pts"}));
}

TEST(PrintExport, TheTitleTheColourBarAndTheNotesSwitchSeparately) {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> parts{
        {"--no-title", "Pylon"}, {"--no-colour-bar", "Displacement"}, {"--no-notes", "Deformation × "}};
    for (const auto& [flag, ignored] : parts) {
        const std::string texts = joined(textsOfSvg(exported(scratch, open({"pylon"}), "a.svg", {flag})));
        for (const auto& [other, text] : parts) {
            EXPECT_EQ(static_cast<bool>(mentions(texts, {text})), other != flag) << flag << ": " << texts;
        }
        EXPECT_FALSE(mentions(texts, {"unknowns"}));
    }
    EXPECT_TRUE(mentions(textsOfSvg(exported(scratch, open({"pylon"}), "a.svg", {"--diagnostics"})),
                         {"165 unknowns"}));
}

}  // namespace
}  // namespace sway::test
