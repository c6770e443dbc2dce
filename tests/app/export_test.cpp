#include <QImage>
#include <QProcess>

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

class Clip : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Export, Clip, testing::Values("mp4", "webm", "gif"),
                         [](const auto& test) { return test.param; });

TEST_P(Clip, HasEveryFrameAtItsExactTimeWithNoDisplay) {
    // A slow sine is followed statically: upright at frame 0, leaning right at 4 and left at 12.
    const Scratch scratch;
    const std::string file = scratch.path("-a: 100%d." + GetParam());
    const Outcome outcome =
        runProgram({"export", "a-frame", "-o", file, "--size", "640x360", "--fps", "10", "--duration", "1.6",
                    "--json", "--set", R"(loads=[{"type": "point", "node": 8, "force": [1000, 0],
                                                            "signal": {"type": "sine", "frequency": 0.05}}])",
                    "--set", "view.speed=12.5"});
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

TEST(Export, AVideoSaysThatItsColoursAreSrgb) {
    const Scratch scratch;
    for (const std::string& file : {scratch.path("a.mp4"), scratch.path("a.webm")}) {
        ASSERT_EQ(
            runProgram({"export", "a-frame", "-o", file, "--size", "64x64", "--duration", "0.2"}).status, 0);
        QProcess probe;
        probe.start(QString::fromStdString(
                        std::filesystem::path(SWAYLAB_FFMPEG).replace_filename("ffprobe").string()),
                    {"-show_streams", QString::fromStdString(file)});
        ASSERT_TRUE(probe.waitForFinished(60'000));
        EXPECT_TRUE(mentions(
            probe.readAllStandardOutput().toStdString(),
            {"color_range=tv", "color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1"}));
    }
}

QImage still(const Scratch& scratch, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"export", "a-frame", "-o", scratch.path("still.png"), "--size", "641x360"});
    const Outcome outcome = runProgram(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return QImage(QString::fromStdString(scratch.path("still.png")));
}

TEST(Export, AModeLoopsAndItsSequenceIsTheSameEachTime) {
    const Scratch scratch;
    const std::vector<std::string> clip{"--mode", "1", "--fps", "2", "--duration", "2", "--plain"};
    EXPECT_TRUE(still(scratch, clip).isNull()) << "a sequence has numbered files only";
    ASSERT_EQ(scratch.names().size(), 4);
    const auto apexIn = [&](int frame) {
        return apexColumn(decodeVideo(scratch.path("still_000" + std::to_string(frame) + ".png")).at(0),
                          641) -
               320;
    };
    EXPECT_GT(std::abs(apexIn(0)), 10);
    EXPECT_NEAR(apexIn(1), 0, 2);
    EXPECT_NEAR(apexIn(2), -apexIn(0), 2);
    EXPECT_NEAR(apexIn(3), 0, 2) << "a quarter swing before frame 0";
    std::vector<std::string> one = clip;
    one.insert(one.end(), {"--frame", "2"});
    EXPECT_EQ(still(scratch, one), QImage(QString::fromStdString(scratch.path("still_0002.png"))));
}

TEST(Export, AStillCanBeTransparentLightTurnedAndTitled) {
    const Scratch scratch;
    const QImage usual = still(scratch, {});
    ASSERT_EQ(usual.size(), QSize(641, 360));
    EXPECT_EQ(usual.pixelColor(2, 2).alpha(), 255);
    EXPECT_LT(usual.pixelColor(2, 2).lightness(), 40);
    EXPECT_GT(still(scratch, {"--theme", "light"}).pixelColor(2, 2).lightness(), 230);
    const QImage clear = still(scratch, {"--transparent", "--set", "loads=[]"});
    EXPECT_EQ(clear.pixelColor(2, 2).alpha(), 0);
    int solid = 0;
    for (int row = 0; row < 360; ++row) {
        solid += clear.pixelColor(320, row).alpha() == 255 ? 1 : 0;
    }
    EXPECT_GT(solid, 50) << "the bar under the apex";

    const QRect title(0, 0, 200, 40);
    const QRect belowIt(0, 45, 641, 315);
    const QImage titled = still(scratch, {"--title", "$x^2$ 'ω'; %s\\"});
    EXPECT_NE(titled.copy(title), usual.copy(title));
    EXPECT_EQ(titled.copy(belowIt), usual.copy(belowIt));
    EXPECT_NE(still(scratch, {"--inset", "--frame", "0"}).copy(0, 200, 200, 100),
              usual.copy(0, 200, 200, 100));

    // A wind's streaks would cross the rows in which the apex is sought.
    const std::string push = R"(loads=[{"type": "point", "node": 8, "force": [1000, 0]}])";
    (void)still(scratch, {"--static", "--set", push});
    const double lean = apexColumn(decodeVideo(scratch.path("still.png")).at(0), 641) - 320;
    (void)still(scratch,
                {"--static", "--set", push, "--turntable", "360", "--duration", "1", "--frame", "15"});
    EXPECT_GT(lean, 5);
    EXPECT_NEAR(apexColumn(decodeVideo(scratch.path("still.png")).at(0), 641) - 320, -lean, 2)
        << "seen from behind";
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
