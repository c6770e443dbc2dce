#include <vtkCellData.h>
#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkHDFReader.h>
#include <vtkPointData.h>

#include "core/base/text.h"
#include "core/io/mat_file.h"
#include "core/io/scene_file.h"
#include "core/io/table_file.h"
#include "core/io/text_file.h"
#include "tests/app/program.h"
#include "tests/support/frames.h"

namespace sway::test {
namespace {

/// A bar with no mass that is drawn on from a unit oscillator follows it at 1 − cos t.
TEST(DataExport, AReplayedNodeReadsZeroUntilItIsDrawn) {
    const Scratch scratch;
    const Scene scene = sceneFrom(R"("model": {"nodes": [[0, 0], [1, 0], [2, 0]], "bars": [[1, 2], [2, 3]],
        "youngs_modulus": 1, "area": 1, "density": 0, "point_masses": [{"node": 2, "mass": 1}]},
        "supports": [{"nodes": [1]}, {"nodes": "all", "fix": "y"}], "damping": {"ratio": 0},
        "loads": [{"type": "point", "node": 2, "force": [1, 0]}], "time": {"step": 0.01},
        "view": {"probed_nodes": [3], "values": true, "reactions": true, "free_body": 3})");
    const std::string take = scratch.write("take.json", R"({"swaylab": 1, "events": [
        {"time": 0, "set": {"model.nodes": [[0, 0], [1, 0]], "model.bars": [[1, 2]]}},
        {"time": 2, "set": {"model.nodes": [[0, 0], [1, 0], [2, 0]], "model.bars": [[1, 2], [2, 3]]}}]})");
    const Table table = readTables(exported(scratch, scene, "t.csv", {"--to", "3", "--replay", take})).at(0);
    EXPECT_EQ(table.at(100, 1), 0);
    EXPECT_NEAR(table.at(300, 1), 1 - std::cos(3), 1e-4);
    const std::string clip = exported(
        scratch, scene, "t.mp4",
        {"--duration", "2", "--speed", "2", "--fps", "3", "--size", "320x240", "--inset", "--replay", take});
    EXPECT_EQ(decodeVideo(clip).size(), 6U);
}

TEST(DataExport, CsvHasProbesEnergiesAndReactionsAtEveryStep) {
    const Scratch scratch;
    const std::string file = exported(scratch, oscillator({"time.step=0.01", "view.probed_bars=[1]"}),
                                      "t.csv", {"--to", "3", "--probe", "2"});
    EXPECT_TRUE(readTextFile(file).starts_with(
        "time (s),node 2 ux (m),node 2 uy (m),bar 1 force (N),kinetic (J),elastic (J),work (J),dissipated "
        "(J),edits (J),total reaction x (N)"))
        << readTextFile(file).substr(0, 200);
    const Table table = readTables(file).at(0);
    ASSERT_EQ(table.rows, 301U);
    for (std::size_t row = 0; row < table.rows; row += 50) {
        const double t = 0.01 * static_cast<double>(row);
        const double u = 1 - std::cos(t);
        const std::array wanted{t, u, 0.0, u, std::pow(std::sin(t), 2) / 2, u * u / 2, u, 0.0, 0.0, -u};
        for (std::size_t column = 0; column < wanted.size(); ++column) {
            EXPECT_NEAR(table.at(row, column), wanted.at(column), 1e-9) << row << ", " << column;
        }
    }
}

TEST(DataExport, OfMirrorImagesTheFirstIsProbedByDefault) {
    const Scratch scratch;
    for (const char* second : {"1", "1.00000001"}) {
        const Scene twins = chain(1, 2,
                                  {formatted(R"(loads=[{{"type": "point", "node": 2, "force": [1, 0]}},
            {{"type": "point", "node": 4, "force": [{}, 0]}}])",
                                             second)});
        EXPECT_TRUE(
            readTextFile(exported(scratch, twins, "t.csv", {"--to", "1"})).starts_with("time (s),node 2 ux"));
    }
}

TEST(DataExport, ALongCsvHasEveryRowInOrderAtTheStepsOrBetweenThem) {
    const Scratch scratch;
    for (const auto& [rate, rows] : {std::pair(1000, 40'001U), {700, 28'000U}}) {
        std::vector<std::string> options{"--to", "40", "--probe", "2"};
        if (rate != 1000) {
            options.insert(options.end(), {"--fps", std::to_string(rate), "--speed", "1"});
        }
        const Table table =
            readTables(exported(scratch, oscillator({"time.step=0.001"}), "t.csv", options)).at(0);
        ASSERT_EQ(table.rows, rows);
        double worst = 0;
        for (std::size_t row = 0; row < table.rows; ++row) {
            const double t = static_cast<double>(row) / rate;
            const double u = 1 - std::cos(t);
            // These are the time, the displacement, the elastic energy, the work and the reaction.
            for (const auto& [column, wanted] : {std::pair(0, t), {1, u}, {4, u * u / 2}, {5, u}, {8, -u}}) {
                worst = std::max(worst, std::abs(table.at(row, column) - wanted));
            }
        }
        EXPECT_LT(worst, 1e-9) << rate;
    }
}

TEST(DataExport, VtkHdfHasEveryInstantAndFollowsAnAddedBar) {
    const Scratch scratch;
    const std::string take = scratch.write(
        "take.json", R"({"swaylab": 1, "events": [{"time": 1.6, "set": {"model.added_bars": [[1, 2]]}}]})");
    const std::string file =
        exported(scratch, oscillator(), "t.vtkhdf", {"--duration", "2", "--fps", "4", "--replay", take});
    const vtkNew<vtkHDFReader> reader;
    reader->SetFileName(file.c_str());
    reader->UpdateInformation();
    ASSERT_EQ(reader->GetNumberOfSteps(), 8);
    for (const double time : {0.0, 0.75, 1.5}) {
        reader->UpdateTimeStep(time);
        vtkDataSet* data = reader->GetOutputAsDataSet();
        EXPECT_EQ(data->GetNumberOfCells(), 1);
        EXPECT_EQ(data->GetPoint(1)[0], 1);
        EXPECT_NEAR(data->GetPointData()->GetArray("displacement")->GetComponent(1, 0), 1 - std::cos(time),
                    1e-6);
        EXPECT_NEAR(data->GetCellData()->GetArray("axial_force")->GetComponent(0, 0), 1 - std::cos(time),
                    1e-6);
    }
    reader->UpdateTimeStep(1.75);
    EXPECT_EQ(reader->GetOutputAsDataSet()->GetNumberOfCells(), 2);
}

TEST(DataExport, VtkHdfGivesTheInstantThatIsAskedForByItsDecimalTime) {
    const Scratch scratch;
    const vtkNew<vtkHDFReader> reader;
    reader->SetFileName(exported(scratch, oscillator({"time.step=0.01"}), "t.vtkhdf",
                                 {"--from", "0.1", "--duration", "1", "--fps", "10"})
                            .c_str());
    for (const double time : {0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8}) {
        reader->UpdateTimeStep(time);
        EXPECT_NEAR(
            reader->GetOutputAsDataSet()->GetPointData()->GetArray("displacement")->GetComponent(1, 0),
            1 - std::cos(time), 1e-6);
    }
}

/// The variables of a MAT file, as dense matrices.
std::map<std::string, Matrix> matricesIn(const std::string& file) {
    std::map<std::string, Matrix> matrices;
    for (const MatVariable& variable : readMatFile(file)) {
        Matrix& values = matrices[variable.name] =
            Matrix::Zero(static_cast<Index>(variable.rows), static_cast<Index>(variable.columns));
        std::ranges::copy(variable.values, values.data());
        for (const MatrixEntry& entry : variable.entries) {
            values(entry.row, entry.column) = entry.value;
        }
    }
    return matrices;
}

TEST(DataExport, AFramesFilesHaveItsRotationsAndMoments) {
    const Scratch scratch;
    const Scene scene = cantileverOf(R"([{"type": "line", "bars": [1], "force": [0, -3e3]}])",
                                     {"initial=static", "view.probed_bars=[1]", "view.probed_nodes=[2]"});
    const double turn = -3e3 * 64 / (6 * SteelBeam::e * SteelBeam::iz);
    const std::vector<std::string> briefly{"--duration", "1", "--fps", "2"};

    const std::string csv = exported(scratch, scene, "t.csv", briefly);
    const std::string text = readTextFile(csv);
    const std::vector<std::string_view> names = split(splitLines(text).front(), ",", true);
    const Table table = readTables(csv).at(0);
    for (const auto& [name, value] : {std::pair{"node 2 rz (deg)", turn / radians(1)},
                                      {"bar 1 start force y (N)", 12e3},
                                      {"bar 1 start moment z (N·m)", 24e3},
                                      {"bar 1 max moment (N·m)", 24e3},
                                      {"node 1 reaction moment z (N·m)", 24e3}}) {
        const auto column = std::ranges::find(names, name);
        ASSERT_NE(column, names.end()) << name;
        EXPECT_NEAR(table.at(1, column - names.begin()) / value, 1, 1e-6) << name;
    }

    const vtkNew<vtkHDFReader> reader;
    reader->SetFileName(exported(scratch, scene, "t.vtkhdf", briefly).c_str());
    reader->Update();
    vtkDataSet* data = reader->GetOutputAsDataSet();
    EXPECT_EQ(data->GetNumberOfPoints(), 2);
    EXPECT_NEAR(data->GetPointData()->GetArray("rotation")->GetComponent(1, 2), turn / radians(1), 1e-6);
    EXPECT_NEAR(data->GetCellData()->GetArray("max_moment")->GetComponent(0, 0), 24e3, 0.1);
    EXPECT_NEAR(data->GetCellData()->GetArray("start_force")->GetComponent(0, 1), 12e3, 0.1);

    std::map<std::string, Matrix> m = matricesIn(exported(scratch, scene, "t.mat", briefly));
    EXPECT_NEAR((m["B"] * m["v"])(5, 0), turn, 1e-9);
    EXPECT_EQ(m["fixed"].topRows(6), (Matrix{{1}, {1}, {0}, {0}, {1}, {0}}));
    EXPECT_TRUE(isClose(m["B"].transpose() * m["K"] * m["B"], m["L"], 1e-8));
    EXPECT_TRUE(isClose(m["B"].transpose() * m["f"], m["g"], 1e-8));
    EXPECT_TRUE(isClose(m["end_forces"].col(1), Matrix{{0}, {12e3}, {24e3}, {0}, {0}, {0}}, 1e-6));
    EXPECT_NEAR(m["max_moments"](0, 1), 24e3, 0.1);
}

TEST(DataExport, MatLetsAStudentCheckTheReduction) {
    const Scratch scratch;
    const Scene scene = mast(3, {"basis.size=5", "initial=static", "loads.0.turbulence=0"});
    std::map<std::string, Matrix> m =
        matricesIn(exported(scratch, scene, "t.mat", {"--duration", "1", "--fps", "20"}));
    const Matrix& basis = m["B"];
    ASSERT_EQ(basis.rows(), 3 * 16);
    ASSERT_EQ(basis.cols(), 5);
    EXPECT_TRUE(isClose(basis.transpose() * m["K"] * basis, m["L"], 1e-10));
    EXPECT_TRUE(isClose(basis.transpose() * m["M"] * basis, m["N"], 1e-10));
    EXPECT_TRUE(isClose(basis.transpose() * m["f"], m["g"], 1e-10));
    EXPECT_TRUE(isClose(m["alpha"](0) * m["N"] + m["beta"](0) * m["L"], m["D"], 1e-10));
    EXPECT_TRUE(isClose(m["L"] * m["v"].col(19), m["g"], 1e-8)) << "a steady wind keeps its equilibrium";
    EXPECT_NEAR(m["t"](19), 0.95, 1e-12);
    EXPECT_EQ(m["fixed"].sum(), 12);
    EXPECT_EQ((m["fixed"].col(0).asDiagonal() * basis).norm(), 0);
    EXPECT_LT((m["K"] * Vector::Ones(48)).norm(), 1e-12 * m["K"].norm())
        << "before supports, K is blind to a translation";
    EXPECT_EQ(m["X"].col(2).maxCoeff(), 6);
    EXPECT_EQ(m["bars"].minCoeff(), 1);
    EXPECT_GT(m["note"].cols(), 100);
}

TEST(DataExport, MatOfANonlinearRunHasItsDisplacementsAndForces) {
    const Scratch scratch;
    const Scene scene = oscillator({"geometry=nonlinear", "time.step=0.005"});
    std::map<std::string, Matrix> m =
        matricesIn(exported(scratch, scene, "t.mat", {"--duration", "3", "--fps", "10", "--speed", "1"}));
    const Matrix stretch = 1 - m["t"].array().cos();
    ASSERT_EQ(stretch.cols(), 30);
    EXPECT_TRUE(isClose(m["u"].row(2), stretch, 1e-4));
    EXPECT_TRUE(isClose(m["forces"], stretch, 1e-4));
    EXPECT_FALSE(m.contains("B"));
}

TEST(DataExport, HasTheBodies) {
    const Scratch scratch;
    // It falls on a spring: z = −9.81 (1 − cos t).
    const Scene scene =
        hanging(R"({"name": "bob", "mass": 1, "position": [0,0,-1]})",
                R"({"type": "link", "a": {"ground": [0,0,0]}, "b": {"body": "bob"}, "stiffness": 1})",
                {"time.step=0.001"});
    const double fallen = 9.81 * (1 - std::cos(1));
    const std::string file = exported(scratch, scene, "t.csv", {"--to", "1"});
    EXPECT_TRUE(readTextFile(file).starts_with(
        "time (s),body bob ux (m),body bob uy (m),body bob uz (m),joint 1 force x (N)"));
    EXPECT_NEAR(readTables(file).at(0).at(1000, 3), -fallen, 1e-5);
    EXPECT_NEAR(readTables(file).at(0).at(1000, 6), fallen, 1e-2);

    const vtkNew<vtkHDFReader> reader;
    reader->SetFileName(exported(scratch, scene, "t.vtkhdf", {"--duration", "2", "--fps", "2"}).c_str());
    reader->UpdateTimeStep(1);
    EXPECT_NEAR(reader->GetOutputAsDataSet()->GetPointData()->GetArray("displacement")->GetComponent(0, 2),
                -fallen, 1e-5);

    const std::vector<Table> variables = readTables(exported(scratch, scene, "t.mat", {"--to", "1"}));
    const auto bodies = std::ranges::find(variables, "bodies", &Table::name);
    ASSERT_NE(bodies, variables.end());
    EXPECT_NEAR(bodies->at(2, 1000), -fallen, 1e-5);

    const std::vector<std::string> frames =
        decodeVideo(exported(scratch, scene, "t.mp4", {"--duration", "0.2", "--size", "320x240", "--plain"}));
    ASSERT_EQ(frames.size(), 6U);
    EXPECT_NE(frames.front(), frames.back());
}

TEST(Rotations, OfADiscOnASpringAreReportedWithItsMoment) {
    const Scratch scratch;
    const std::string scene =
        scratch.write("disc.json", R"({"swaylab": 1, "loads": [], "time": {"step": 0.001, "duration": 1},
        "bodies": [{"name": "disc", "mass": 1, "position": [0,0], "inertia": 1, "angular_velocity": 2}],
        "joints": [{"type": "custom", "a": {"ground": [0,0]}, "b": {"body": "disc"}, "free": ["rz"], "stiffness": {"rz": 1}}]})");
    const double angle = 2 * std::sin(1);
    EXPECT_NEAR(runProgram({"simulate", scene, "--probe", "disc", "--json"})
                    .json()["rotations"]["disc"]
                    .back()[2]
                    .get<double>(),
                angle / radians(1), 1e-3);
    runProgram({"export", scene, "-o", scratch.path("t.csv")});
    EXPECT_TRUE(
        mentions(readTextFile(scratch.path("t.csv")),
                 {"body disc rz (deg),joint 1 force x (N),joint 1 force y (N),joint 1 moment z (N·m)"}));
    EXPECT_NEAR(readTables(scratch.path("t.csv")).at(0).at(1000, 3), angle / radians(1), 1e-3);
    EXPECT_NEAR(readTables(scratch.path("t.csv")).at(0).at(1000, 6), -angle, 1e-3);
}

}  // namespace
}  // namespace sway::test
