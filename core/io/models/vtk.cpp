#include <vtkCellData.h>
#include <vtkCellType.h>
#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>

#include <algorithm>
#include <unordered_set>

#include "core/io/models/readers.h"
#include "core/io/models/vtk_dataset.h"
#include "core/io/number_text.h"
#include "core/io/tables/headings.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// The arrays on the points or on the cells, found by the names that a table's columns may have.
class Arrays {
public:
    Arrays(vtkFieldData* data, vtkIdType count, bool ofBars, Draft& draft) {
        for (int i = 0; i < data->GetNumberOfArrays(); ++i) {
            vtkDataArray* array = data->GetArray(i);
            if (array == nullptr || array->GetName() == nullptr || array->GetNumberOfTuples() != count) {
                continue;
            }
            const Heading heading = readHeading(array->GetName());
            const bool isVector = array->GetNumberOfComponents() == 3;
            std::optional<Column> column = ofBars ? heading.ofBars : heading.ofNodes;
            if (heading.key.ends_with(ofBars ? "elementid" : "nodeid")) {
                column = Column::Id;
            } else if (!ofBars && isVector &&
                       (heading.key == "load" || heading.key == "loads" || heading.key == "force")) {
                column = Column::ForceX;
            }
            if (!column || (column == Column::Id && !couldBeIds(array))) {
                continue;
            }
            // An array named E may as well be a strain.
            const bool isClear = heading.key.size() > 1 && heading.unit.empty() &&
                                 (array->GetNumberOfComponents() == 1 || isVector);
            const bool isTaken = column == Column::ForceX
                                     ? isVector
                                     : column != Column::ForceY && column != Column::ForceZ &&
                                           column != Column::Radius && column != Column::Diameter;
            if (isClear && isTaken) {
                arrays_.emplace(*column, array);
            } else {
                draft.skip(
                    formatted("array {} (those read are load, mass, fix, area, youngs_modulus and density)",
                              inQuotes(array->GetName())));
            }
        }
    }

    [[nodiscard]] bool has(Column column) const { return arrays_.contains(column); }

    /// 0 if there is no such array. One of a single component gives it for all three.
    [[nodiscard]] double at(Column column, vtkIdType item, int component = 0) const {
        if (!has(column)) {
            return 0;
        }
        vtkDataArray* array = arrays_.at(column);
        const double value =
            array->GetComponent(item, std::min(component, array->GetNumberOfComponents() - 1));
        if (!(std::abs(value) < 1e100)) {
            throw InputError(formatted("{} is {}, which is not a finite number.", array->GetName(), value));
        }
        return value;
    }

    [[nodiscard]] std::optional<std::int64_t> id(vtkIdType item) const {
        return has(Column::Id) ? std::optional(requireWhole(at(Column::Id, item))) : std::nullopt;
    }

private:
    static bool couldBeIds(vtkDataArray* array) {
        std::unordered_set<double> seen;
        for (vtkIdType i = 0; i < array->GetNumberOfTuples(); ++i) {
            const double value = array->GetComponent(i, 0);
            if (value != std::floor(value) || value < 0 || !seen.insert(value).second) {
                return false;
            }
        }
        return true;
    }

    std::map<Column, vtkDataArray*> arrays_;
};

void readPoint(vtkDataSet* data, const Arrays& arrays, vtkIdType point, Draft& draft) {
    Vec3 position;
    data->GetPoint(point, position.coordinates.data());
    const int node = draft.addNode(position, arrays.id(point));
    Vec3 force;
    for (int axis = 0; axis < 3; ++axis) {
        force[axis] = arrays.at(Column::ForceX, point, axis);
        const auto own = along(Column::FixX, axis);
        draft.fix(node, Directions().set(
                            axis, arrays.at(Column::Fix, point, axis) != 0 || arrays.at(own, point) != 0));
    }
    draft.addForce(node, force);
    draft.addMass(node, requireNonNegative(arrays.at(Column::Mass, point), "mass"));
}

NodeList nodesOfCell(vtkDataSet* data, vtkIdType cell, vtkIdList* points) {
    data->GetCellPoints(cell, points);
    NodeList nodes;
    for (const vtkIdType point : *points) {
        if (point < 0 || point >= data->GetNumberOfPoints()) {
            throw InputError(formatted("point {} does not exist; the points are numbered 0 to {}.", point,
                                       data->GetNumberOfPoints() - 1));
        }
        nodes.push_back(static_cast<int>(point));
    }
    return nodes;
}

bool isCurve(int type) {
    return type == VTK_LINE || type == VTK_POLY_LINE || type == VTK_QUADRATIC_EDGE ||
           type == VTK_CUBIC_LINE || type == VTK_LAGRANGE_CURVE;
}

void readCurve(const NodeList& nodes, const Arrays& arrays, vtkIdType cell, bool numbered, Draft& draft) {
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        draft.addBar(nodes[i - 1], nodes[i], numbered ? arrays.id(cell) : std::nullopt);
        if (arrays.has(Column::Area)) {
            draft.area.push_back(requirePositive(arrays.at(Column::Area, cell), "area"));
        }
        if (arrays.has(Column::Modulus)) {
            draft.youngsModulus.push_back(requirePositive(arrays.at(Column::Modulus, cell), "modulus"));
        }
        if (arrays.has(Column::Density)) {
            draft.density.push_back(requireNonNegative(arrays.at(Column::Density, cell), "density"));
        }
    }
}

void readCells(vtkDataSet* data, Draft& draft) {
    const vtkIdType count = data->GetNumberOfCells();
    const Arrays arrays(data->GetCellData(), count, true, draft);
    bool hasCurves = false;
    bool numbered = true;
    for (vtkIdType cell = 0; cell < count; ++cell) {
        hasCurves = hasCurves || isCurve(data->GetCellType(cell));
        numbered = numbered && (data->GetCellType(cell) != VTK_POLY_LINE || data->GetCellSize(cell) == 2);
    }
    const vtkNew<vtkIdList> points;
    for (vtkIdType cell = 0; cell < count; ++cell) {
        atCurrent(
            [&] { return formatted("cell {}", cell); },
            [&] {
                const int type = data->GetCellType(cell);
                NodeList nodes = nodesOfCell(data, cell, points);
                if (isCurve(type)) {
                    nodes.resize(type == VTK_POLY_LINE
                                     ? nodes.size()
                                     : std::min<std::size_t>(nodes.size(), 2));  // the ends come first
                    readCurve(nodes, arrays, cell, numbered, draft);
                } else if (!hasCurves && (type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON)) {
                    draft.addFace(nodes);
                } else if (!hasCurves && type == VTK_TRIANGLE_STRIP) {
                    for (std::size_t i = 2; i < nodes.size(); ++i) {
                        draft.addFace({nodes[i - 2], nodes[i - 1], nodes[i]});
                    }
                } else if (type != VTK_VERTEX && type != VTK_POLY_VERTEX) {
                    draft.skip(formatted("cell of VTK type {}", type));
                }
            });
    }
}

std::optional<Unit> unitIn(vtkDataSet* data, const char* name, const std::vector<Unit>& known) {
    vtkStringArray* array = vtkStringArray::SafeDownCast(data->GetFieldData()->GetAbstractArray(name));
    const std::string text = array != nullptr && array->GetNumberOfValues() == 1 ? array->GetValue(0) : "";
    const auto found = std::ranges::find(known, text, &Unit::name);
    return found == known.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

Draft readVtk(const std::filesystem::path& path) {
    const vtkSmartPointer<vtkDataSet> data = readVtkDataset(path);
    Draft draft(Draft::Kind::Mesh);
    at(path.string(), [&] {
        const Arrays arrays(data->GetPointData(), data->GetNumberOfPoints(), false, draft);
        for (vtkIdType point = 0; point < data->GetNumberOfPoints(); ++point) {
            atCurrent([&] { return formatted("point {}", point); },
                      [&] { readPoint(data, arrays, point, draft); });
        }
        readCells(data, draft);
    });
    const std::optional<Unit> length = unitIn(data, "length_unit", lengthUnits());
    const std::optional<Unit> force = unitIn(data, "force_unit", forceUnits());
    if (length && force) {
        draft.units = {*length, *force};
    }
    return draft;
}

}  // namespace sway
