#pragma once

#include <vtkNew.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

#include "ui/view/captions.h"
#include "ui/view/palette.h"

class vtkActor2D;
class vtkPolyData;
class vtkRenderer;
class vtkTextActor;

namespace sway {

/// The text and the colour bar over the picture. Everything scales with the picture's height.
class Overlay {
public:
    explicit Overlay(vtkRenderer& renderer);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    void draw(const Captions& captions, const Palette& palette, int width, int height, double pixel);

    /// Roughly whether the title, the time or a fact is written over this pixel.
    [[nodiscard]] static bool covers(const Captions& captions, double x, double y, int height, double pixel);

private:
    struct Style {
        double size;
        Colour colour;
        bool bold = false;
        bool alignRight = false;
        bool centred = false;
    };

    void write(const std::string& text, double x, double y, const Style& style);
    void drawColourBar(const ColourLegend& legend, double right, double middle, double length);

    void drawInset(const Inset& inset, double left, double bottom, double width, double height);

    vtkRenderer* renderer_;
    const Palette* palette_ = nullptr;
    double pixel_ = 1;
    std::vector<vtkSmartPointer<vtkTextActor>> labels_;
    std::size_t labelsInUse_ = 0;
    vtkNew<vtkPolyData> barData_;
    vtkNew<vtkActor2D> bar_;
    std::pair<std::array<double, 3>, const void*> barDrawnFor_{};
    vtkNew<vtkPolyData> insetData_;
    vtkNew<vtkActor2D> inset_;
};

}  // namespace sway
