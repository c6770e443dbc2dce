#include <QByteArray>
#include <QtEnvironmentVariables>

#include "core/io/scene_file.h"
#include "tests/app/program.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

class Commands : public ::testing::Test {
protected:
    Commands() { saveScene(oscillator({"time.step=0.5", "time.duration=2"}), file); }

    Scratch scratch;
    std::string file = scratch.path("spring.json");
};

TEST_F(Commands, PrintOneJsonObjectWithWarningsAndTimings) {
    for (const std::string command : {"info", "static", "modes", "simulate"}) {
        const Outcome outcome = runProgram({command, file, "--json"});
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_TRUE(outcome.json().at("warnings").is_array());
        for (const char* stage : {"read", "setup", "integrate"}) {
            EXPECT_GE(outcome.json().at("timings").at(stage).get<double>(), 0);
        }
    }
}

TEST_F(Commands, GiveTheOscillatorsClosedForms) {
    const Json info = runProgram({"info", file, "--json"}).json();
    EXPECT_EQ(info.at("nodes"), 2);
    EXPECT_EQ(info.at("mass"), 1);
    const Json equilibrium = runProgram({"static", "--set", "loads.0.force=[3, 0]", file, "--json"}).json();
    EXPECT_EQ(equilibrium.at("displacements"), Json::parse("[[0, 0], [3, 0]]"));
    EXPECT_EQ(equilibrium.at("reactions"), Json::parse("[[-3, 0], [0, 0]]"));
    EXPECT_NEAR(runProgram({"modes", file, "-n", "1", "--json"}).json().at("frequencies").at(0).get<double>(),
                1 / (2 * pi), 1e-14);
    const Json run = runProgram({"simulate", file, "--probe", "1", "2", "--json"}).json();
    EXPECT_EQ(run.at("time"), Json::parse("[0, 0.5, 1, 1.5, 2]"));
    EXPECT_NEAR(run.at("probes").at("2").at(4).at(0).get<double>(), 1 - std::cos(2), 1e-14);
    EXPECT_EQ(run.at("basis").at("size"), 1);
}

TEST_F(Commands, PrintTablesForPeopleInAnyLocale) {
    const std::map<std::string, std::string> german{{"LC_ALL", "de_DE.UTF-8"}};
    EXPECT_TRUE(mentions(runProgram({"modes", file}, german).output, {"frequency (Hz)", "0.159155"}));
    EXPECT_TRUE(
        mentions(runProgram({"static", file}).output, {"Displacements (m)", "Reactions (N)", "tension"}));
    EXPECT_TRUE(mentions(runProgram({"simulate", file, "--probe", "2"}).output, {"4 steps", "1.41615 m"}));
}

TEST_F(Commands, ExitWithTwoForBadInputAndThreeForAModelThatCannotBeSolved) {
    const auto expectFailure = [](const std::vector<std::string>& arguments, int status,
                                  const std::vector<std::string>& words) {
        const Outcome outcome = runProgram(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.errors;
        EXPECT_EQ(outcome.output, "");
        EXPECT_TRUE(mentions(outcome.errors, words));
    };
    expectFailure({"info"}, 2, {"INPUT"});
    expectFailure({"info", file, "--frob"}, 2, {"--frob"});
    expectFailure({"simulat", file}, 2, {"\"simulate\"?"});
    expectFailure({"info", scratch.path("gone.json"), "--json"}, 2, {"gone.json"});
    expectFailure({"modes", file, "-n", "0"}, 2, {"0"});
    expectFailure({"simulate", file, "--probe", "9"}, 2, {"--probe 9", "1 to 2"});
    expectFailure({"simulate", file, "--set", "time.step=1e-12"}, 2, {"limit"});
    expectFailure({"static", file, "--set", "supports=[]", "--json"}, 3,
                  {"spring.json", "mechanism", "nodes 1, 2"});
    EXPECT_EQ(runProgram({"info", file, "--set", "supports=[]"}).status, 0);
}

TEST_F(Commands, CompareWithTheFullModelChooseASizeAndStopABlowUp) {
    saveScene(mast(8), file);
    const Json chosen =
        runProgram({"simulate", file, "--tolerance", "0.02", "--compare-full", "--json"}).json();
    const double error = chosen.at("error").at("energy");
    EXPECT_GT(error, 0);
    EXPECT_LT(error, 0.022) << "the choice samples the run, and the comparison takes every step";
    EXPECT_NEAR(std::log10(chosen.at("error_estimate").get<double>() / error), 0, 1);
    const Outcome blown =
        runProgram({"simulate", file, "--set", "time.integrator=rk4", "--set", "time.step=0.01"});
    EXPECT_EQ(blown.status, 3);
    EXPECT_TRUE(mentions(blown.errors, {"blew up", "A step of", "would work"}));
}

TEST_F(Commands, SayWhereANonlinearRunDoesNotConverge) {
    saveScene(masslessNodeLetGo(), file);
    for (const auto& arguments : std::vector<std::vector<std::string>>{
             {"simulate", file, "--json"}, {"export", file, "-o", scratch.path("run.csv")}}) {
        const Outcome outcome = runProgram(arguments);
        EXPECT_EQ(outcome.status, 3) << arguments[0];
        EXPECT_TRUE(mentions(outcome.errors, {"did not converge at t = 0.5", "member 2"}));
    }
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"spring.json"});
}

TEST_F(Commands, MeasureAUsersOwnAnswer) {
    const std::string answer = "compare=" + scratch.write("U.csv", "0,0\n1.1,0\n");
    EXPECT_NEAR(runProgram({"static", file, "--set", answer, "--json"})
                    .json()
                    .at("difference")
                    .at("displacement")
                    .get<double>(),
                0.1, 1e-12);
}

TEST(Graphics, AMissingDisplayOrDriverGetsAdviceInsteadOfACrash) {
    const Outcome none = runProgram({"a-frame"});
    EXPECT_EQ(none.status, 1);
    EXPECT_TRUE(mentions(none.errors, {"no display", "export"}));
    const Outcome dead = runProgram({"a-frame"}, {{"DISPLAY", ":4711"}});
    EXPECT_EQ(dead.status, 1);
    EXPECT_TRUE(mentions(dead.errors, {":4711", "cannot be reached"}));
    const Outcome driverless = runProgram(
        {"a-frame"}, {{"DISPLAY", qgetenv("DISPLAY").toStdString()}, {"QT_XCB_GL_INTEGRATION", "none"}});
    EXPECT_EQ(driverless.status, 1);
    EXPECT_TRUE(mentions(driverless.errors, {"OpenGL", "install"}));
}

}  // namespace
}  // namespace sway::test
