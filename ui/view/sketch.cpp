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
#include <utility>

namespace sway {

namespace {

Colour lit(const Colour& colour, const Vec3& normal) {
    const double light = 0.68 + 0.32 * dot(normal, normalised({-0.45, -0.65, 0.6}));
    return {light * colour[0], light * colour[1], light * colour[2]};
}

}  // namespace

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

void Sketch::addSphere(const Vec3& centre, double radius, const Colour& colour) {
    constexpr int rings = 12;
    constexpr int sides = 24;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int side = 0; side <= sides; ++side) {
            const Vec3 normal = std::sin(pi * ring / rings) * heading(360.0 * side / sides) +
                                Vec3{0, 0, std::cos(pi * ring / rings)};
            const vtkIdType here = addPoint(centre + radius * normal, lit(colour, normal));
            if (ring > 0 && side > 0) {
                triangles_->InsertNextCell({here, here - 1, here - sides - 1});
                triangles_->InsertNextCell({here - 1, here - sides - 2, here - sides - 1});
            }
        }
    }
}

void Sketch::addBox(const Vec3& centre, const std::array<Vec3, 3>& halves, const Colour& colour) {
    for (int face = 0; face < 6; ++face) {
        const Vec3 out = (face < 3 ? 1 : -1) * halves.at(face % 3);
        const Vec3& u = halves.at((face + 1) % 3);
        const Vec3& v = halves.at((face + 2) % 3);
        vtkIdType last = 0;
        for (const Vec3& corner : {u + v, u - v, -1 * (u + v), v - u}) {
            last = addPoint(centre + out + corner, lit(colour, normalised(out)));
        }
        triangles_->InsertNextCell({last - 3, last - 2, last - 1});
        triangles_->InsertNextCell({last - 3, last - 1, last});
    }
}

void Sketch::addSpring(const Vec3& from, const Vec3& to, double width, const Colour& colour) {
    constexpr int bends = 10;
    const Vec3 across = cross(to - from, {0, 1, 0});
    const Vec3 side = norm(across) > 1e-9 ? (width / 2) * normalised(across) : Vec3{width / 2, 0, 0};
    Vec3 last = from;
    for (int bend = 0; bend <= bends + 2; ++bend) {
        const double part =
            bend > bends + 1 ? 1 : 0.15 + 0.7 * std::clamp(bend - 0.5, 0.0, 1.0 * bends) / bends;
        const Vec3 next =
            from + part * (to - from) + (bend == 0 || bend > bends ? 0 : 1 - 2 * (bend % 2)) * side;
        addLine(std::exchange(last, next), next, colour);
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
