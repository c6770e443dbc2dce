#pragma once

#include <vtkNew.h>

#include "core/model/vec3.h"
#include "ui/view/palette.h"

class vtkActor;
class vtkCellArray;
class vtkPoints;
class vtkPolyData;
class vtkRenderer;
class vtkUnsignedCharArray;

namespace sway {

/// A few coloured points, lines and triangles, redrawn from scratch whenever they change.
class Sketch {
public:
    explicit Sketch(vtkRenderer& renderer);
    ~Sketch();
    Sketch(const Sketch&) = delete;
    Sketch& operator=(const Sketch&) = delete;

    void clear();
    void addDot(const Vec3& at, const Colour& colour);
    void addLine(const Vec3& from, const Vec3& to, const Colour& colour, double fromOpacity = 1,
                 double toOpacity = 1);
    /// Shaded as if lit from the upper left.
    void addCone(const Vec3& base, const Vec3& tip, double radius, const Colour& colour);
    void addSphere(const Vec3& centre, double radius, const Colour& colour);
    /// `halves` lead from the centre to three of its faces.
    void addBox(const Vec3& centre, const std::array<Vec3, 3>& halves, const Colour& colour);
    /// A zigzag of the given width.
    void addSpring(const Vec3& from, const Vec3& to, double width, const Colour& colour);
    void addArrow(const Vec3& from, const Vec3& to, double headLength, const Colour& colour);
    /// In pixels.
    void setSizes(double lineWidth, double dotSize);

private:
    long long addPoint(const Vec3& at, const Colour& colour, double opacity = 1);

    vtkNew<vtkPoints> points_;
    vtkNew<vtkUnsignedCharArray> colours_;
    vtkNew<vtkCellArray> dots_;
    vtkNew<vtkCellArray> lines_;
    vtkNew<vtkCellArray> triangles_;
    vtkNew<vtkPolyData> data_;
    vtkNew<vtkActor> actor_;
};

}  // namespace sway
