#include "core/io/mat_file.h"
#include "core/io/text_file.h"
#include "tests/app/program.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

const std::string twoBars =
    R"({"swaylab": 1, "model": {"nodes": [[0,0],[8,0],[4,3]], "bars": [[1,3],[2,3]], "youngs_modulus": 1000, "area": 2},
    "loads": [{"type": "point", "node": 3, "force": [0,-12]}]})";

TEST(Convert, EveryFormatGivesTheSameEquilibrium) {
    const Scratch scratch;
    const std::string source = scratch.write("source.json", twoBars);
    for (const char* name : {"t.json", "t.mat", "TowerPoints.mat", "t.csv", "t.vtp"}) {
        const Outcome written = runProgram({"convert", source, "-o", scratch.path(name), "--json"});
        ASSERT_EQ(written.status, 0) << written.errors;
        std::vector<std::string> arguments = written.json()["files"];
        arguments.insert(arguments.begin(), "static");
        arguments.insert(arguments.end(),
                         {"--json", "--set", R"(loads=[{"type": "point", "node": 3, "force": [0,-12]}])"});
        const Outcome solved = runProgram(arguments);
        ASSERT_EQ(solved.status, 0) << solved.errors;
        EXPECT_NEAR(solved.json()["displacements"][2][1].get<double>(), -12.0 / 288, 1e-12)
            << name;  // 2 × 400 × (3/5)²
    }
    EXPECT_EQ(readMatFile(scratch.path("TowerLines.mat")).at(0).name, "Expression1");
    EXPECT_DOUBLE_EQ(readMatFile(scratch.path("TowerKCOO.mat")).at(2).values.at(0), -400 * 0.64)
        << "the course's sign";
}

TEST(Convert, RefusesAnUnknownFormatAndItsOwnSource) {
    const Scratch scratch;
    const std::string table = scratch.path("t.csv");
    ASSERT_EQ(runProgram({"convert", "a-frame", "-o", table}).status, 0);
    EXPECT_EQ(runProgram({"convert", table, "-o", table}).status, 2);
    EXPECT_TRUE(mentions(runProgram({"convert", table, "-o", scratch.path("t.dwg")}).errors, {".vtp"}));
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"t.csv"});
}

TEST(Convert, ASetOfFilesIsWrittenWholeOrNotAtAll) {
    for (const auto& [first, last] :
         {std::pair{"TowerPoints.mat", "TowerKCOO.mat"}, {"t_nodes.csv", "t_bars.csv"}}) {
        const Scratch scratch;
        const std::string file = scratch.write(first, "precious");
        std::filesystem::create_directory(scratch.path(last));
        const Outcome outcome = runProgram({"convert", "a-frame", "-o", file});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.errors, {last}));
        EXPECT_EQ(readBytes(file), "precious");
        EXPECT_EQ(scratch.names().size(), 2U);
    }
}

TEST(Info, NamesFindingsByTheFilesOwnNumbersInAGermanLocale) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "Brücke 1.csv",
        "Knoten;x;y\n10;0;0\n20;1,5;2,5\n30;1,5;2,5\n40;3;0\n\nStab;von;nach\n1;10;20\n2;30;40\n");
    const Json info = runProgram({"info", file, "--json"}, {{"LC_ALL", "de_DE.UTF-8"}}).json();
    EXPECT_EQ(info["height"], 2.5);
    EXPECT_EQ(info["coincident_nodes"], 1);
    EXPECT_EQ(info["mechanism_nodes"], Json({20, 30}));
    EXPECT_EQ(info["findings"][1]["nodes"], Json({20, 30}));
    EXPECT_EQ(
        runProgram({"info", file, "--json", "--set", R"(model.repairs=["merge"])"}).json()["findings"].size(),
        0U);
}

}  // namespace
}  // namespace sway::test
