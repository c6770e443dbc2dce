#include "core/io/sheet.h"

#include "core/analysis/statics.h"
#include "core/io/scene_file.h"
#include "core/io/text_file.h"
#include "core/model/beams.h"
#include "core/model/column_edits.h"
#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

using Numbers = std::vector<double>;

class Pasting : public ::testing::Test {
protected:
    [[nodiscard]] Sheet sheetOf(bool ofMembers) const {
        return {ofMembers, modelColumns(scene, ofMembers, hasBeams(scene)),
                allIndices(ofMembers ? scene.truss().barCount() : scene.truss().nodeCount())};
    }
    void intoNodes(const std::string& text, int row = 0, int column = 1) {
        scene = withCellsPasted(scene, sheetOf(false), {text, row, column}, warnings);
    }
    void intoMembers(const std::string& text, int row = 0, int column = 1) {
        scene = withCellsPasted(scene, sheetOf(true), {text, row, column}, warnings);
    }
    /// Two rafters of 5 m on a tie of 8 m, with 6 kN on the apex.
    void pasteTriangle() {
        intoNodes("0\t0\tpin\n8\t0\troller\n4\t3\t\t\t-6\n");
        intoMembers("1\t2\n2\t3\n3\t1\n");
    }
    [[nodiscard]] std::string textOf(bool ofMembers) const {
        const Sheet sheet = sheetOf(ofMembers);
        std::vector<std::string> lines{joined(transformed(sheet.columns, &SheetColumn::heading), "\t")};
        for (const int row : sheet.order) {
            const auto cellOf = [&](const SheetColumn& column) {
                return column.textOf((ofMembers ? columnOfMembers : columnOfNodes)(scene, column.kind)[row],
                                     15);
            };
            lines.push_back(joined(transformed(sheet.columns, cellOf), "\t"));
        }
        return joined(lines, "\n");
    }
    [[nodiscard]] Equilibrium statics() const {
        Analysis analysis = analyse(scene);
        return solveStatic(analysis);
    }

    Scene scene = newScene(2, Units{});
    Warnings warnings;
};

TEST_F(Pasting, AWholeModelWithoutHeadingsHasItsHandForces) {
    pasteTriangle();
    EXPECT_TRUE(isClose(valueOf(statics().forces).axial, Vector{{4000, -5000, -5000}}, 1e-9));
    EXPECT_EQ(loadsOf(scene), (Loads{{PointLoad{2, {0, -6000}}}}));
}

TEST_F(Pasting, HeadingsGiveTheOrderTheUnitsAndTheNumbers) {
    intoNodes(
        "My roof\r\n\r\nFy [kN]\tY (mm)\tX (m)\tKnoten\tLager\tNote\r\n"
        "-6,0\t3000\t4,0\t30\t\tapex\r\n\t0\t0\t10\txy\t\r\n\t0\t8\t20\ty\t\r\n\t\t\t\t\t\r\n");
    EXPECT_TRUE(mentions(warnings, {"Note", "left out"}));
    const Scratch scratch;  // The nodes alone can be saved, with what waits for their members.
    saveScene(scene, scratch.path("nodes.json"));
    scene = open({scratch.path("nodes.json")});
    intoMembers("From,To,A (cm²),E (GPa)\n10,20,20,100\n20,30,20,100\n30,10,20,100");
    EXPECT_EQ(columnOfNodes(scene, Column::Id), (Numbers{10, 20, 30}));
    const Equilibrium result = statics();
    EXPECT_NEAR(result.layout.at(result.displacements, 1)[0], 4000 * 8 / (100e9 * 20e-4), 1e-12);
}

TEST_F(Pasting, AFrameGoesThroughItsTablesUnchanged) {
    scene = withMemberSettings(open({"storey-frame"}), {4}, {.releases = Releases{hinge, Motions{}}});
    scene.loads = {{PointLoad{22, {5e4, -2e4}}}};
    scene.view.units = {lengthUnits()[1], forceUnits()[1], stressUnits()[2]};
    const Scene original = scene;
    const Equilibrium before = statics();
    const std::string nodes = textOf(false);
    const std::string members = textOf(true);
    intoNodes(nodes);
    intoMembers(members);
    EXPECT_TRUE(scene == original);

    scene = newScene(2, Units{lengthUnits()[1], forceUnits()[0]});
    intoNodes(nodes);
    intoMembers(members);
    const Equilibrium after = statics();
    const Vec3 sway = before.layout.at(before.displacements, 23);
    EXPECT_LT(norm(after.layout.at(after.displacements, 23) - 1000 * sway), 1e-4 * norm(sway));
}

TEST_F(Pasting, OneColumnFollowsTheRowsAsTheyAreSorted) {
    pasteTriangle();
    Sheet sheet = sheetOf(false);
    sheet.order = {2, 0, 1};
    scene = withCellsPasted(scene, sheet, {"\n1,5\n-2,5\n", 0, 5}, warnings);
    EXPECT_EQ(columnOfNodes(scene, Column::ForceY), (Numbers{1500, -2500, 0}));
    intoNodes("y\nx\n", 0, 3);  // Here these are supports, and no heading.
    EXPECT_EQ(columnOfNodes(scene, Column::Fix), (Numbers{0b10, 0b01, 0}));
    intoMembers("bar\nbeam\n", 0, 3);
    EXPECT_EQ(columnOfMembers(scene, Column::Element), (Numbers{0, 1, 0}));
}

TEST_F(Pasting, BadCellsAreNamed) {
    pasteTriangle();
    const auto ofNodes = [&](const char* text) { return messageOf<InputError>([&] { intoNodes(text); }); };
    const auto ofMembers = [&](const char* text) {
        return messageOf<InputError>([&] { intoMembers(text); });
    };
    EXPECT_TRUE(mentions(ofNodes("1\t1\n#REF!\t2\n3\t\tglue"), {"Row 2, column x", "#REF!", "Row 3, column y",
                                                                "missing", "column Support", "glue"}));
    EXPECT_TRUE(mentions(ofNodes("1,234\t2"), {"1,234", "thousands"}));
    EXPECT_TRUE(mentions(ofNodes("x\ty\tz\n1\t1\t1"), {"Row 2, column z", "plane"}));
    EXPECT_TRUE(mentions(ofNodes("Node\tx\n7\t1"), {"new node", "y"}));
    EXPECT_TRUE(mentions(ofNodes("Node\tx\n1\t1\n1\t2"), {"Row 3", "row 2"}));
    EXPECT_TRUE(mentions(ofNodes("x (kN)\ty\n1\t1"), {"x (kN)", "unit"}));
    EXPECT_TRUE(mentions(ofNodes("From\tTo\n1\t2"), {"table of members"}));
    EXPECT_TRUE(mentions(ofNodes("8\t0"), {"member 1", "no length"}));
    EXPECT_TRUE(
        mentions(ofMembers("1\t9\n1\t2\trope\t-1"), {"Row 1, column To", "node 9", "rope", "column Area"}));
}

TEST_F(Pasting, AForceKeepsItsSignalAndASpringStaysUntilItsCellChanges) {
    pasteTriangle();
    const Signal sine{.type = Signal::Type::Sine};
    scene.loads = {{PointLoad{2, {0, -1}}, sine}};
    scene.supports = {{.nodes = {0, 1}, .stiffness = Vec3{1, 1}}};
    intoNodes("spring\nxy\n\t\t-7", 0, 3);
    EXPECT_EQ(loadsOf(scene), (Loads{{PointLoad{2, {0, -7000}}, sine}}));
    EXPECT_EQ(supportsOf(scene),
              (Supports{{.nodes = {0}, .stiffness = Vec3{1, 1}}, {.nodes = {1}, .fixed = 0b11}}));
}

TEST_F(Pasting, AnImportedModelIsEditedAndItsFileIsNot) {
    const Scratch scratch;
    const std::string text = "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 1 1 3\nl 1 4\nl 2 4\nl 3 4\n";
    scene = open({scratch.write("tripod.obj", text)});
    intoMembers("0.5", 1, 4);
    intoNodes("7", 3, 1);
    saveScene(scene, scratch.path("tripod.json"));
    scene = open({scratch.path("tripod.json")});
    EXPECT_EQ(columnOfMembers(scene, Column::Area), (Numbers{0.01, 0.5, 0.01}));
    EXPECT_EQ(scene.truss().nodes()[3][0], 7);
    EXPECT_EQ(readBytes(scratch.path("tripod.obj")), text);
}

}  // namespace
}  // namespace sway::test
