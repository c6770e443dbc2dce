#include <algorithm>
#include <bit>

#include "core/model/defaults.h"
#include "tests/support/model_files.h"

namespace sway::test {
namespace {

const std::string legacy =
    "# vtk DataFile Version 3.0\ntripod\nASCII\nDATASET POLYDATA\nPOINTS 4 double\n0 0 0 4 0 0 0 3 0 1 1 "
    "2.5\nLINES 2 7\n3 0 3 1\n2 2 3\n"
    "CELL_DATA 2\nSCALARS Area double\nLOOKUP_TABLE default\n0.5 0.25\n";
const std::string grid = R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="0.1"><UnstructuredGrid><Piece NumberOfPoints="4" NumberOfCells="4">
<Points><DataArray type="Float32" NumberOfComponents="3" format="ascii">0 0 0 4 0 0 0 3 0 1 1 2.5</DataArray></Points>
<Cells><DataArray type="Int32" Name="connectivity" format="ascii">0 3 1 3 2 3 0 1 2</DataArray>
<DataArray type="Int32" Name="offsets" format="ascii">2 4 6 9</DataArray>
<DataArray type="UInt8" Name="types" format="ascii">3 3 3 5</DataArray></Cells>
</Piece></UnstructuredGrid></VTKFile>
)";

TEST(Vtk, LegacyAndXml) {
    expectTripod("t.vtk", legacy);
    EXPECT_EQ(materialOf(openFiles({{"t.vtk", legacy}})).area, (PerBar{0.5, 0.5, 0.25}));
    expectTripod("t.vtu", grid);
    EXPECT_TRUE(mentions(openFiles({{"t.vtu", grid}}).model->warnings, {"type 5"}));
}

TEST(Vtk, FaultsAreRefused) {
    EXPECT_TRUE(
        mentions(refusalOf({{"t.vtk", replaced(legacy, "2 2 3", "2 2 9")}}), {"t.vtk", "cell 1", "point 9"}));
    EXPECT_TRUE(mentions(refusalOf({{"t.vtk", replaced(legacy, "0.25", "-0.25")}}), {"cell 1", "-0.25"}));
    EXPECT_TRUE(
        mentions(refusalOf({{"t.vtk", replaced(legacy, "POINTS 4", "POINTS 2000000000")}}), {"limit"}));
    EXPECT_TRUE(mentions(refusalOf({{"t.vtk", legacy.substr(0, legacy.find("2 2 3"))}}), {"cut off"}));
    EXPECT_TRUE(mentions(refusalOf({{"t.vtu", grid.substr(0, grid.size() - 90)}}), {"cut off"}));
    EXPECT_TRUE(
        mentions(refusalOf({{"t.vtu", replaced(grid, "Points=\"4", "Points=\"2000000000")}}), {"limit"}));
}

/// Version 5, with every kind of section.
const std::string version5 =
    "# vtk DataFile Version 5.1\n\nASCII\nDATASET UNSTRUCTURED_GRID\n"
    "FIELD FieldData 3\nlength_unit 1 1 string\nmm\n\nNULL_ARRAY\nforce_unit 1 1 string\nN\n\n"
    "POINTS 4 float\n0 0 0 +4 0-0 0 3 0 1 1 2.5\n"
    "METADATA\nCOMPONENT_NAMES\nx\n\n\nINFORMATION 1\nNAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 0 "
    "4\n\n"
    "CELLS 4 6\nOFFSETS vtktypeint64\n0 2 4 6\nCONNECTIVITY vtktypeint64\n0 3 1 3 2 3\nCELL_TYPES 3\n3 3 3\n"
    "POINT_DATA 4\nCOLOR_SCALARS grey 1\n0 0.5 1 1\nTEXTURE_COORDINATES t 1 float\nnan 1e-999 1e999 0\n"
    "CELL_DATA 3\nSCALARS rank int 2\nLOOKUP_TABLE own\n1 2 3 4 5 6\nLOOKUP_TABLE own 1\n0 0 0 1\n"
    "FIELD FieldData 1\nyoungs%20modulus 1 3 double\n10 20 30\n";

template <class... Values>
std::string bigEndian(Values... values) {
    std::string bytes;
    const auto add = [&]<class T>(T value) {
        auto own = std::bit_cast<std::array<char, sizeof(T)>>(value);
        if (std::endian::native == std::endian::little) {
            std::ranges::reverse(own);
        }
        bytes.append(own.data(), own.size());
    };
    (add(values), ...);
    return bytes;
}

const std::string packed =
    "# vtk DataFile Version 4.2\nbar\nBINARY\nDATASET POLYDATA\nFIELD f 1\nnote 1 2 string\n\xC1"
    "a\x80\x40" +
    std::string(64, 'b') + "\nPOINTS 2 float\n" + bigEndian(0.F, 0.F, 0.F, 1.F, 2.F, 3.F) + "\nLINES 1 3\n" +
    bigEndian(2, 0, 1) + "\nPOINT_DATA 2\nFIELD f 1\nfix 3 2 bit\n\xE0\nCELL_DATA 1\n" +
    "SCALARS area short\nLOOKUP_TABLE default\n" + bigEndian(std::int16_t{300}) + "\n";

TEST(Vtk, EveryKindOfLegacySection) {
    expectTripod("t.vtk", version5);
    const Scene scene = openFiles({{"t.vtk", version5}});
    EXPECT_EQ(materialOf(scene).youngsModulus, (PerBar{10, 20, 30}));
    EXPECT_EQ(unitsOf(scene).length.name, "mm");

    const Scene bar = openFiles({{"t.vtk", packed}});
    EXPECT_EQ(segmentsOf(bar), segments({{{0, 0, 0}, {1, 2, 3}}}));
    EXPECT_EQ(materialOf(bar).area, PerBar{300});
    EXPECT_EQ(fixedDirections(bar.truss(), supportsOf(bar)), (std::vector<Directions>{0b111, 0}));
}

TEST(Vtk, CellDataCountsVerticesBeforeLines) {
    const std::string file =
        replaced(replaced(legacy, "CELL_DATA 2", "VERTICES 1 2\n1 0\nCELL_DATA 3"), "0.5 0.25", "9 0.5 0.25");
    EXPECT_EQ(materialOf(openFiles({{"t.vtk", file}})).area, (PerBar{0.5, 0.5, 0.25}));
}

TEST(Vtk, WrongCountsAreNamed) {
    const auto refusal = [](const std::string& file, const char* old, const char* with) {
        return refusalOf({{"t.vtk", replaced(file, old, with)}});
    };
    EXPECT_TRUE(mentions(refusal(legacy, "LINES 2 7", "LINES 2 6"), {"line 9", "cell 1", "no room"}));
    EXPECT_TRUE(mentions(refusal(legacy, "LINES 2 7", "LINES 2 8"), {"line 10", "CELL_DATA", "declares"}));
    EXPECT_TRUE(mentions(refusal(legacy, "3 0 3 1", "2000000000 0 3 1"), {"cell 0", "no room"}));
    EXPECT_TRUE(mentions(refusal(legacy, "CELL_DATA 2", "CELL_DATA 3"), {"line 10", "3 cells"}));
    EXPECT_TRUE(mentions(refusal(version5, "0 2 4 6", "0 4 2 6"), {"cell 1", "no room"}));
    EXPECT_TRUE(mentions(refusal(version5, "TYPES 3\n3 3 3", "TYPES 2\n3 3"), {"CELL_TYPES has 2"}));
    EXPECT_TRUE(mentions(refusal(version5, "FieldData 3", "FieldData 2000000000"), {"line 13"}));
    EXPECT_TRUE(mentions(refusal(version5, "unit 1 1", "unit 1 2000000000"), {"cut off"}));
    EXPECT_TRUE(mentions(refusal(version5, "0 4\n\n", "0 4\n"), {"blank line", "CELLS"}));
    EXPECT_TRUE(mentions(refusal(packed, "note 1 2", "note 1 3"), {"byte", "cut off"}));
    EXPECT_TRUE(mentions(refusal(grid, "Components=\"3", "Components=\"2000000000"), {"components"}));
    EXPECT_TRUE(mentions(
        openFiles({{"t.vtk", replaced(version5, "1 3 double\n10 20", "1 2 double\n20")}}).model->warnings,
        {"youngs modulus", "not as long"}));
}

TEST(Vtk, StringsBeyondTheDeclaredOnesAreIgnored) {
    const auto field = [](const std::string& name, std::string codes) {
        for (int extra = 0; extra < 200; ++extra) {
            codes += " 120 0";
        }
        return R"(<Array type="String" NumberOfTuples="1" format="ascii" Name=")" + name + "\">" + codes +
               "</Array>";
    };
    const std::string fields = field("length_unit", "109 109 0") + field("force_unit", "78 0");
    const Scene scene =
        openFiles({{"t.vtu", replaced(grid, "<Piece", "<FieldData>" + fields + "</FieldData><Piece")}});
    EXPECT_EQ(unitsOf(scene).length.name, "mm");
}

TEST(Vtk, AFileCutAnywhereIsRefusedOrHasEveryBar) {
    for (const std::string& file : {legacy, version5, packed}) {
        const Segments whole = segmentsOf(openFiles({{"t.vtk", file}}));
        for (std::size_t size = 0; size < file.size(); ++size) {
            try {
                EXPECT_EQ(segmentsOf(openFiles({{"t.vtk", file.substr(0, size)}})), whole) << size;
            } catch (const InputError& error) {
                EXPECT_TRUE(mentions(error.what(), {"t.vtk"})) << size;
            }
        }
    }
}

TEST(Vtk, NoWindReplacesALoadThatIsNotRead) {
    const auto with = [](const std::string& array) {
        return openFiles(
            {{"t.vtk",
              "# vtk DataFile Version 3.0\nbar\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n0 0 0 1 2 3\n"
              "LINES 1 3\n2 0 1\nPOINT_DATA 2\n" +
                  array}});
    };
    for (const char* array :
         {"VECTORS nodal_forces float\n0 0 0 0 0 -5\n", "SCALARS Fz float\nLOOKUP_TABLE default\n0 -5\n"}) {
        const Scene scene = with(array);
        EXPECT_EQ(loadsOf(scene), Loads{}) << array;
        EXPECT_TRUE(mentions(scene.model->warnings, {"Skipped", "array"}));
    }
    EXPECT_TRUE(loadsOf(with("VECTORS reaction_force float\n0 0 5 0 0 0\n")).at(0).isWind());
}

}  // namespace
}  // namespace sway::test
