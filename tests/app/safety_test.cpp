#include <gtest/gtest.h>

#include <QProcess>
#include <csignal>
#include <set>

#include "tests/app/program.h"
#include "tests/support/scenes.h"

#ifdef __GLIBC__
#include <sys/resource.h>
#endif

namespace sway::test {
namespace {

TEST(Safety, AJobTooLargeForMemoryIsRefusedWithItsEstimate) {
    const Scratch scratch;
    const std::vector<std::pair<std::vector<std::string>, std::string>> jobs{
        {{"simulate", "eiffel", "--set", "basis.size=2000"},
         "a basis of 2,000 vectors would take about 1.9 GB"},
        {{"modes", "eiffel", "-n", "900"}, "finding the modes"},
        {{"modes", "dome", "--set", "model.detail=4", "-n", "500"}, "finding the modes"},
        {{"simulate", "a-frame", "--set", "time.step=1e-6", "--set", "time.duration=10", "--json"},
         "this run as JSON"},
        {{"export", "pylon", "-o", scratch.path("a.mat"), "--to", "5000"}, "this MAT file"},
        {{"export", "pylon", "-o", scratch.path("a.png"), "--size", "4096x4096"},
         "this export would take about 1.3 GB"},
        {{"export", "pylon", "-o", scratch.path("a.gif"), "--duration", "10"}, "write .mp4"},
        {{"convert", "eiffel", "--set", "model.detail=20", "-o", scratch.path("a.json")}, "writing a.json"},
        {{"info", "eiffel-large", "--set", "model.detail=8"}, "assembling"}};
    for (const auto& [arguments, words] : jobs) {
        const Outcome outcome = runProgram(arguments, {{"SWAYLAB_MEMORY_GB", "0.3"}});
        EXPECT_EQ(outcome.status, 3) << words;
        EXPECT_TRUE(mentions(outcome.errors, {words, "0.3 GB is free"}));
    }
    EXPECT_TRUE(scratch.names().empty());
}

TEST(Safety, AMemoryLimitThatIsNoNumberIsRefused) {
    for (const std::string limit : {"lots", "1,5", "500MB"}) {
        const Outcome outcome = runProgram({"modes", "eiffel"}, {{"SWAYLAB_MEMORY_GB", limit}});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.errors, {"SWAYLAB_MEMORY_GB", limit}));
    }
    EXPECT_EQ(runProgram({"modes", "eiffel"}, {{"SWAYLAB_MEMORY_GB", "8 GB "}}).status, 0);
}

#ifdef Q_OS_UNIX
/// Returns once the export has reported progress.
void startLongExport(QProcess& program, const QString& file) {
    program.setReadChannel(QProcess::StandardError);
    program.start(SWAYLAB_PROGRAM,
                  {"export", "pylon", "-o", file, "--size", "64x64", "--duration", "9000", "--progress"});
    for (QByteArray said; said.count("Exporting") < 2; said += program.readAll()) {
        ASSERT_TRUE(program.waitForReadyRead(60'000)) << said.toStdString();
    }
}

/// Sends `signal` to an export over an earlier file, once it has reported progress.
void expectNoTrace(const std::string& name, int signal) {
    const Scratch scratch;
    const QString file = QString::fromStdString(scratch.write(name, "earlier"));
    QProcess program;
    ASSERT_NO_FATAL_FAILURE(startLongExport(program, file));
    kill(static_cast<pid_t>(program.processId()), signal);
    ASSERT_TRUE(program.waitForFinished(60'000));
    EXPECT_EQ(program.exitCode(), 1);
    EXPECT_EQ(scratch.names(), std::vector{name});
    EXPECT_EQ(std::filesystem::file_size(scratch.path(name)), 7U);
}

TEST(Safety, ControlCLeavesNoPartialFile) {
    for (const std::string name : {"clip.mp4", "frames.png", "table.csv", "grid.vtkhdf"}) {
        expectNoTrace(name, SIGINT);
    }
}

TEST(Safety, NorDoesClosingTheTerminal) {
    (void)std::signal(SIGHUP, SIG_DFL);  // in case the tests run under nohup
    expectNoTrace("table.csv", SIGHUP);
}

TEST(Safety, TheNextExportRemovesWhatAKilledOneLeftAndNothingElse) {
    const Scratch scratch;
    const auto names = [&] {
        const std::vector<std::string> all = scratch.names();
        return std::set(all.begin(), all.end());
    };
    for (const char* name : {".swaylab-notes.part", ".swaylab-0123abcd-draft.part", "a.part"}) {
        (void)scratch.write(name, "the user's");
    }
    QProcess running;
    ASSERT_NO_FATAL_FAILURE(startLongExport(running, QString::fromStdString(scratch.path("running.csv"))));
    kill(static_cast<pid_t>(running.processId()), SIGSTOP);  // so that it cannot end meanwhile
    std::set<std::string> wanted = names();
    QProcess killed;
    ASSERT_NO_FATAL_FAILURE(startLongExport(killed, QString::fromStdString(scratch.path("killed.png"))));
    killed.kill();
    ASSERT_TRUE(killed.waitForFinished(60'000));
    ASSERT_GT(names().size(), wanted.size());

    ASSERT_EQ(runProgram({"export", "a-frame", "-o", scratch.path("next.csv"), "--to", "0.01"}).status, 0);
    wanted.insert("next.csv");
    EXPECT_EQ(names(), wanted);
    running.kill();
    running.waitForFinished();
}
#endif

// A sanitizer's own bookkeeping takes terabytes of addresses.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST(Safety, UnderAnAddressSpaceLimitAJobIsDoneOrRefused) {
    std::set<int> statuses;
    for (rlim_t megabytes = 600; megabytes <= 1200 && !statuses.contains(0); megabytes += 50) {
        QProcess program;
        program.setChildProcessModifier([=] {
            const rlimit limit{megabytes << 20U, megabytes << 20U};
            setrlimit(RLIMIT_AS, &limit);
        });
        program.start(SWAYLAB_PROGRAM, {"modes", "eiffel", "-n", "4"});
        ASSERT_TRUE(program.waitForFinished(200'000));
        ASSERT_EQ(program.exitStatus(), QProcess::NormalExit) << megabytes;
        statuses.insert(program.exitCode());
    }
    EXPECT_EQ(statuses, (std::set{0, 3}));
}
#endif

TEST(Safety, NoOutputReplacesAFileThatTheSceneWasReadFrom) {
    const Scratch scratch;
    const std::string record = scratch.write("quake.csv", "0,0\n1,1\n");
    const std::string signal =
        R"(loads=[{"type": "gravity", "signal": {"type": "record", "file": ")" + record + "\"}}]";
    const std::string nodes = scratch.write("points.csv", "x,y\n0,0\n4,0\n2,3\n");
    const std::string bars = scratch.write("w_bars.csv", "from,to\n1,3\n2,3\n");
    for (const Outcome& outcome : {runProgram({"export", "a-frame", "--set", signal, "-o", record}),
                                   runProgram({"convert", nodes, bars, "-o", scratch.path("w_nodes.csv")})}) {
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.errors, {"read from this file"}));
    }
    EXPECT_EQ(scratch.names().size(), 3U);
}

TEST(Safety, NoArgumentIsDroppedOrTakenAsNan) {
    EXPECT_EQ(
        runProgram({"--set", "basis.size=3", "simulate", "a-frame", "--set", "time.duration=0.01", "--json"})
            .json()["basis"]["size"],
        3);
    EXPECT_EQ(runProgram({"pylon", "info", "a-frame"}).status, 2);
    EXPECT_EQ(runProgram({"simulate", "a-frame", "--tolerance", "nan"}).status, 2);
}

TEST(Safety, ATitleThatCannotBeDrawnIsAnnounced) {
    const Scratch scratch;
    const auto errorsFor = [&](const std::string& title) {
        return runProgram(
                   {"export", "a-frame", "-o", scratch.path("a.png"), "--size", "64x64", "--title", title})
            .errors;
    };
    EXPECT_TRUE(mentions(errorsFor("橋"), {"title may not be shown whole"}));
    EXPECT_FALSE(mentions(errorsFor("Brücke σ 2 Мост"), {"title"}));
}

}  // namespace
}  // namespace sway::test
