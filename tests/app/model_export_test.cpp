#include <vtkCompositeDataIterator.h>
#include <vtkGLTFReader.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>

#include "core/io/table_file.h"
#include "tests/app/program.h"

namespace sway::test {
namespace {

/// The vertices that VTK's reader gives a .glb file at a time of its animation, a column for each.
Matrix verticesAt(const std::string& file, double time, vtkIdType* triangles = nullptr) {
    const vtkNew<vtkGLTFReader> reader;
    reader->SetFileName(file.c_str());
    reader->SetFrameRate(0);
    reader->UpdateInformation();
    if (reader->GetNumberOfAnimations() > 0) {
        reader->EnableAnimation(0);
    }
    reader->UpdateTimeStep(time);
    const auto blocks = vtk::TakeSmartPointer(reader->GetOutput()->NewIterator());
    auto* mesh = vtkPolyData::SafeDownCast(blocks->GetCurrentDataObject());
    if (mesh == nullptr) {
        throw std::runtime_error(file + " has no mesh");
    }
    if (triangles != nullptr) {
        *triangles = mesh->GetNumberOfPolys();
    }
    Matrix vertices(3, mesh->GetNumberOfPoints());
    for (Index vertex = 0; vertex < vertices.cols(); ++vertex) {
        mesh->GetPoint(vertex, vertices.col(vertex).data());
    }
    return vertices;
}

TEST(GltfExport, AnOscillatorsEndMovesByItsMagnifiedClosedForm) {
    const Scratch scratch;
    const std::string file =
        exported(scratch, oscillator({"view.scale=0.1", "view.speed=2"}), "a.glb", {"--duration", "3"});
    const double atRest = verticesAt(file, 0).row(0).maxCoeff();
    for (const double time : {0.5, 1.5, 2.5}) {
        EXPECT_NEAR(verticesAt(file, time).row(0).maxCoeff() - atRest, 0.1 * (1 - std::cos(2 * time)), 1e-3)
            << time;
    }
}

TEST(GltfExport, TheTowerStandsOnYInMetresAsSolidsAndSwaysAsInTheProgram) {
    const Scratch scratch;
    const Scene tower = open({"eiffel"}, {"view.scale=40"});
    const std::string file = exported(scratch, tower, "a.glb", {"--duration", "6"});
    const Table run =
        readTables(exported(scratch, tower, "a.csv", {"--to", "6", "--fps", "1", "--probe", "7785"})).at(0);
    vtkIdType triangles = 0;
    const Matrix first = verticesAt(file, 0, &triangles);
    EXPECT_GE(triangles, 8 * tower.truss().barCount());
    Index top = 0;
    EXPECT_NEAR(first.row(1).maxCoeff(&top), tower.truss().height(), 1);
    for (const int second : {2, 5}) {
        const Vector moved = verticesAt(file, second).col(top) - first.col(top);
        const auto change = [&](int column) { return 40 * (run.at(second, column) - run.at(0, column)); };
        EXPECT_LT((moved - Vector{{change(1), change(3), -change(2)}}).norm(), 0.01 * 40 * run.at(0, 1))
            << second;
    }
}

TEST(GltfExport, AModeLoopsAndAnEquilibriumStandsStill) {
    const Scratch scratch;
    const std::string mode = exported(scratch, open({"storey-frame"}), "a.glb", {"--mode", "1"});
    EXPECT_GT((verticesAt(mode, 1) - verticesAt(mode, 0)).row(0).cwiseAbs().maxCoeff(), 1);
    EXPECT_TRUE(isClose(verticesAt(mode, 2), verticesAt(mode, 0), 1e-6));

    const auto endOf = [&](const std::vector<std::string>& arguments) {
        return verticesAt(exported(scratch, oscillator({"view.scale=0.25"}), "b.glb", arguments), 0)
            .row(0)
            .maxCoeff();
    };
    EXPECT_NEAR(endOf({"--static"}) - endOf({"--duration", "1"}), 0.25, 1e-5);
}

TEST(GltfExport, ATakeThatChangesTheMembersIsRefused) {
    const Scratch scratch;
    const std::string take = scratch.write(
        "take.json", R"({"swaylab": 1, "events": [{"time": 0.2, "set": {"model.removed_bars": [7]}}]})");
    const Outcome outcome = runProgram({"export", "a-frame", "-o", scratch.path("a.glb"), "--replay", take});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"changes the members", "--from"}));
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"take.json"});
}

}  // namespace
}  // namespace sway::test
