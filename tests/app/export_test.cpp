#include "core/io/text_file.h"
#include "tests/app/program.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// The mean x of the bright pixels in a band of rows near the top of the A, clear of the captions.
double apexColumn(const std::string& frame, int width) {
    double sum = 0;
    int count = 0;
    for (int row = 50; row < 70; ++row) {
        for (int column = width / 2 - 80; column < width / 2 + 120; ++column) {
            if (static_cast<unsigned char>(frame[row * width + column]) > 90) {
                sum += column;
                ++count;
            }
        }
    }
    return sum / count;
}

TEST(Export, WritesEveryFrameAtItsExactTimeWithNoDisplay) {
    // A slow sine is followed statically: upright at frame 0, leaning right at 4 and left at 12.
    const Scratch scratch;
    const std::string file = scratch.path("-a: 100%d.mp4");
    const Outcome outcome =
        runProgram({"export", "a-frame", "-o", file, "--size", "640x360", "--fps", "8", "--duration", "2",
                    "--json", "--set", R"(loads=[{"type": "point", "node": 8, "force": [1000, 0],
                                                            "signal": {"type": "sine", "frequency": 0.05}}])",
                    "--set", "view.speed=10"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.json().at("frames"), 16);
    const std::vector<std::string> frames = decodeVideo(file);
    ASSERT_EQ(frames.size(), 16);
    ASSERT_EQ(frames[0].size(), 640 * 360);
    const double upright = apexColumn(frames[0], 640);
    EXPECT_NEAR(upright, 320, 2);
    EXPECT_GT(apexColumn(frames[4], 640), upright + 10);
    EXPECT_NEAR(apexColumn(frames[8], 640), upright, 2);
    EXPECT_LT(apexColumn(frames[12], 640), upright - 10);
}

TEST(Export, RoundsAnOddSizeUpAndSaysSo) {
    const Scratch scratch;
    const Outcome outcome = runProgram(
        {"export", "a-frame", "-o", scratch.path("a.mp4"), "--size", "161x91", "--duration", "0.1"});
    EXPECT_TRUE(mentions(outcome.errors, {"162x92"}));
    EXPECT_EQ(decodeVideo(scratch.path("a.mp4")).at(2).size(), 162 * 92);
}

TEST(Export, AFailureSaysWhyAndLeavesAnExistingFileAlone) {
    const Scratch scratch;
    const std::string file = scratch.write("old.mp4", "precious");
    const std::vector<std::pair<std::map<std::string, std::string>, std::string>> faults{
        {{{"SWAYLAB_FFMPEG", scratch.path("none")}}, "ffmpeg could not be started"},
        {{{"SWAYLAB_FFMPEG", "false"}}, "ffmpeg stopped"},
        {{{"__EGL_VENDOR_LIBRARY_FILENAMES", scratch.path("none")},
          {"VTK_DEFAULT_OPENGL_WINDOW", "vtkEGLRenderWindow"}},
         "no OpenGL driver"},
    };
    for (const auto& [environment, reason] : faults) {
        const Outcome outcome =
            runProgram({"export", "a-frame", "-o", file, "--duration", "0.2"}, environment);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(mentions(outcome.errors, {reason}));
        EXPECT_EQ(readTextFile(file), "precious");
        EXPECT_EQ(scratch.names(), std::vector<std::string>{"old.mp4"});
    }
    EXPECT_EQ(runProgram({"export", "a-frame", "-o", scratch.path("nowhere/a.mp4")}).status, 2);
    EXPECT_EQ(runProgram({"export", "a-frame", "-o", scratch.path("a.avi")}).status, 2);
    EXPECT_EQ(runProgram({"export", "a-frame", "-o", file, "--size", "big"}).status, 2);
}

}  // namespace
}  // namespace sway::test
