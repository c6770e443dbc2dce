#include "core/io/text_file.h"
#include "core/model/defaults.h"
#include "tests/support/mat_writer.h"
#include "tests/support/model_files.h"

namespace sway::test {
namespace {

const std::string tripodEnds = "0,0,0,1,1,2.5\n4,0,0,1,1,2.5\n1,1,2.5,0,3,0\n";

TEST(EndCoordinates, EndsAtOnePlaceAreOneNode) {
    for (const char* header : {"x1,y1,z1,x2,y2,z2\n", "Xi,Yi,Zi,Xj,Yj,Zj\n", "x0,y0,z0,x1,y1,z1\n",
                               "Start X,Start Y,Start Z,End X,End Y,End Z\n",
                               "x_from,y_from,z_from,x_to,y_to,z_to\n", "Start,,,End,,\nx,y,z,x,y,z\n", ""}) {
        const Scene scene = openFiles({{"members.csv", header + tripodEnds}});
        EXPECT_EQ(segmentsOf(scene), tripod()) << header;
        EXPECT_EQ(scene.truss().nodeCount(), 4) << header;
    }
}

TEST(EndCoordinates, OtherColumnsAndUnitsAreKept) {
    const Scene scene = openFiles({{"t.csv",
                                    "bar,End X (mm),End Y (mm),Start X (mm),Start Y (mm),area "
                                    "(cm2)\n7,0,0,4000,3000,2\n9,8000,0,4000,3000.001,5\n"},
                                   {"loads.csv", "x,y,Fy\n4000,3000,-6\n"}});
    EXPECT_EQ(scene.truss().nodeCount(), 3);
    EXPECT_EQ(scene.truss().barNumbers().own(), (std::vector<std::int64_t>{7, 9}));
    EXPECT_EQ(unitsOf(scene).length.name, "mm");
    EXPECT_DOUBLE_EQ(materialOf(scene).area.at(1), 500);
    EXPECT_EQ(loadsOf(scene), (Loads{{.kind = PointLoad{0, {0, -6}}}}));
    EXPECT_TRUE(mentions(refusalOf({{"t.csv", "x1,y1,x2,y2,A\n0,0,4,3,1\n8,0,4,3,-1\n"}}),
                         {"t.csv, line 3, column 5"}));
    EXPECT_TRUE(
        mentions(refusalOf({{"t.csv", "x1,y1,x2,y2\n0,0,4,3\n8,0,four,3\n"}}), {"line 3, column 3", "four"}));
}

TEST(EndCoordinates, NodesKeepAnyNumbersThatTheFilesGiveThem) {
    const Scene listed = openFiles({{"a.csv", "node,x,y,Fy\n5,4,3,-6\n6,8,0,0\n7,0,0,0\n"},
                                    {"b.csv", "x1,y1,x2,y2\n0,0,4,3\n8,0,4,3\n"}});
    EXPECT_EQ(listed.truss().bars(), (std::vector<Bar>{{2, 0}, {1, 0}}));
    EXPECT_EQ(loadsOf(listed), (Loads{{.kind = PointLoad{0, {0, -6}}}}));

    const std::string withIds = "node i,xi,yi,node j,xj,yj\n7,0,0,5,4,3\n6,8,0,5,4,3\n";
    EXPECT_EQ(openFiles({{"b.csv", withIds}}).truss().bars(), listed.truss().bars());
    EXPECT_TRUE(mentions(refusalOf({{"b.csv", withIds + "6,9,0,7,0,0\n"}}),
                         {"line 4", "node 6", "other coordinates"}));
}

TEST(SideBySide, HeadersPartTablesThatHaveNoGap) {
    for (const char* sheet : {
             "node,x,y,z,bar,node_i,node_j\n1,0,0,0,1,1,4\n2,4,0,0,2,2,4\n3,0,3,0,3,3,4\n4,1,1,2.5,,,\n",
             "x,y,z,from,to\n0,0,0,1,4\n4,0,0,2,4\n0,3,0,3,4\n1,1,2.5\n",
             "id,from,to,E,id,x,y,z\n1,1,4,2,1,0,0,0\n2,2,4,2,2,4,0,0\n3,3,4,2,3,0,3,0\n,,,,4,1,1,2.5\n",
             "i,j,x,y,z\n1,4,0,0,0\n2,4,4,0,0\n3,4,0,3,0\n,,1,1,2.5\n",
             ("Joints,,,,Members,,\nJoint,X,Y,Z,Member,Start,End\n"
              "A,0,0,0,AD,A,D\nB,4,0,0,BD,B,D\nC,0,3,0,CD,C,D\nD,1,1,2.5\n"),
         }) {
        EXPECT_EQ(segmentsOf(openFiles({{"t.csv", sheet}})), tripod()) << sheet;
    }
    EXPECT_TRUE(mentions(refusalOf({{"t.csv", "x,y,from,to\n0,0,1,2\n4,0,2,3\n2,3,3,9\n"}}),
                         {"line 4, column 4", "node 9"}));
}

Segments segmentsInArrays(const std::vector<NamedMatrix>& variables) {
    const Scratch scratch;
    return segmentsOf(open({writeMat(scratch.path("t.mat"), MatLevel::Plain5, variables)}));
}

TEST(MatLayouts, CoordinatesAreVectorsWhoseNamesDifferInTheAxis) {
    for (const std::string name : {"xs", "nodeX", "X_coord", "xx", "x0", "px"}) {
        const auto along = [&](char letter) {
            std::string changed = name;
            std::ranges::replace(changed, 'x', letter);
            std::ranges::replace(changed, 'X', static_cast<char>(letter - 'a' + 'A'));
            return changed;
        };
        EXPECT_EQ(segmentsInArrays({{name, Matrix{{0, 4, 0, 1}}},
                                    {along('y'), Matrix{{0, 0, 3, 1}}},
                                    {along('z'), Matrix{{0, 0, 0, 2.5}}},
                                    {"ux", Matrix{{0, 0, 0, 0.1}}},
                                    {"uy", Matrix{{0, 0, 0, 0.2}}},
                                    {"m", Matrix{{1, 4}, {2, 4}, {3, 4}}}}),
                  tripod())
            << name;
    }
}

TEST(MatLayouts, BarsMayBeAnIncidenceOrAdjacencyMatrixOrTwoVectors) {
    const NamedMatrix nodes{"xyz", Matrix{{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {1, 1, 2.5}}};
    const Matrix signedByRow{{1, 0, 0, -1}, {0, 1, 0, -1}, {0, 0, 1, -1}};
    const Matrix adjacency{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {1, 1, 1, 0}};
    EXPECT_EQ(segmentsInArrays({nodes, {"C", signedByRow, NamedMatrix::Storage::Sparse}}), tripod());
    EXPECT_EQ(segmentsInArrays({nodes, {"conn", signedByRow.cwiseAbs().transpose()}}), tripod());
    EXPECT_EQ(segmentsInArrays({nodes, {"adj", adjacency}}), tripod());
    EXPECT_EQ(segmentsInArrays({nodes, {"n1", Matrix{{1, 2, 3}}}, {"n2", Matrix{{4, 4, 4}}}}), tripod());
}

TEST(NonBreakingSpaces, TheyAreSpacesInEveryText) {
    const auto hard = [](const std::string& text) { return replaced(text, " ", "\u00A0"); };
    EXPECT_EQ(
        segmentsOf(openFiles({{"t.obj", hard("v 0 0 0\nv 4 0 0\nv 0 3 0\nv 1 1 2.5\nl 1 4 2\nl 3 4\n")}})),
        tripod());
    EXPECT_EQ(segmentsOf(openFiles({{"n.txt", hard("0 0 0\n4  0 0\n0 3 0\n1 1 2.5 \n")},
                                    {"b.csv", hard("\"Start node\", End node\n1, 4\n2, 4\n3, 4\n")}})),
              tripod());
    EXPECT_EQ(
        openFiles({{"n.txt", hard("1 0 0\n2 400 0\n3 200 300\n")}, {"b.txt", "1 3\n2 3\n"}}).truss().height(),
        300);
}

TEST(NonBreakingSpaces, TheyStillGroupThousandsAndStayInQuotedNames) {
    EXPECT_EQ(
        openFiles({{"n.txt", "x y\n0 0\n8\u00A0000 0\n4\u00A0000 3\u202F500\n"}, {"b.txt", "1 3\n2 3\n"}})
            .truss()
            .height(),
        3500);
    const Scratch scratch;
    EXPECT_EQ(readTextFile(scratch.write("a.json", "{\u00A0\"a\u00A0b\"}")), "{ \"a\u00A0b\"}");
}

}  // namespace
}  // namespace sway::test
