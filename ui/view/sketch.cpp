#include "ui/view/sketch.h"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace sway {

Sketch::Sketch(vtkRenderer& renderer) {
    colours_->SetNumberOfComponents(4);
    data_->SetPoints(points_);
    data_->SetVerts(dots_);
    data_->SetLines(lines_);
    data_->SetPolys(triangles_);
    data_->GetPointData()->SetScalars(colours_);
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(data_);
    actor_->SetMapper(mapper);
    actor_->GetProperty()->LightingOff();
    actor_->GetProperty()->RenderPointsAsSpheresOn();
    actor_->ForceOpaqueOn();  // plain blending does for faint lines, and a translucent pass is slow
    renderer.AddActor(actor_);
}

Sketch::~Sketch() = default;

void Sketch::clear() {
    points_->Reset();
    colours_->Reset();
    for (vtkCellArray* cells : {dots_.Get(), lines_.Get(), triangles_.Get()}) {
        cells->Reset();
        cells->Modified();
    }
    points_->Modified();
    colours_->Modified();
    data_->DeleteCells();
    data_->Modified();
    actor_->VisibilityOff();
}

long long Sketch::addPoint(const Vec3& at, const Colour& colour, double opacity) {
    actor_->VisibilityOn();
    colours_->InsertNextTuple4(255 * colour[0], 255 * colour[1], 255 * colour[2], 255 * opacity);
    return points_->InsertNextPoint(at.data());
}

void Sketch::addDot(const Vec3& at, const Colour& colour) {
    dots_->InsertNextCell({addPoint(at, colour)});
}

void Sketch::addLine(const Vec3& from, const Vec3& to, const Colour& colour, double fromOpacity,
                     double toOpacity) {
    lines_->InsertNextCell({addPoint(from, colour, fromOpacity), addPoint(to, colour, toOpacity)});
}

void Sketch::addCone(const Vec3& base, const Vec3& tip, double radius, const Colour& colour) {
    constexpr int sides = 12;
    const Vec3 axis = (1 / norm(tip - base)) * (tip - base);
    const Vec3 anyNormal = cross(axis, std::abs(axis[1]) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0});
    const Vec3 u = (1 / norm(anyNormal)) * anyNormal;
    const Vec3 v = cross(axis, u);
    const vtkIdType apex = addPoint(tip, colour);
    const vtkIdType centre = addPoint(base, {0.6 * colour[0], 0.6 * colour[1], 0.6 * colour[2]});
    for (int side = 0; side < sides; ++side) {
        const Vec3 outward = std::cos(2 * pi * side / sides) * u + std::sin(2 * pi * side / sides) * v;
        const double light = 0.75 + 0.25 * dot(outward, {-0.6, -0.5, 0.6});
        const vtkIdType rim =
            addPoint(base + radius * outward, {light * colour[0], light * colour[1], light * colour[2]});
        const vtkIdType next = centre + 1 + (side + 1) % sides;
        triangles_->InsertNextCell({apex, rim, next});
        triangles_->InsertNextCell({centre, next, rim});
    }
}

void Sketch::addArrow(const Vec3& from, const Vec3& to, double headLength, const Colour& colour) {
    const double length = norm(to - from);
    if (length < 1e-4) {
        return;
    }
    const double head = std::min(headLength, 0.6 * length);
    const Vec3 neck = to - (head / length) * (to - from);
    addLine(from, neck, colour, 0.25, 1);
    addCone(neck, to, 0.3 * head, colour);
}

void Sketch::setSizes(double lineWidth, double dotSize) {
    actor_->GetProperty()->SetLineWidth(static_cast<float>(std::max(1.0, lineWidth)));
    actor_->GetProperty()->SetPointSize(static_cast<float>(dotSize));
}

}  // namespace sway
