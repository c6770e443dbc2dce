#include "ui/view/overlay.h"

#include <vtkActor2D.h>
#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper2D.h>
#include <vtkRenderer.h>
#include <vtkTextActor.h>
#include <vtkTextProperty.h>
#include <vtkUnsignedCharArray.h>

#include <cmath>
#include <utility>

namespace sway {

Overlay::Overlay(vtkRenderer& renderer) : renderer_(&renderer) {
    const vtkNew<vtkPolyDataMapper2D> mapper;
    mapper->SetInputData(barData_);
    bar_->SetMapper(mapper);
    renderer.AddViewProp(bar_);
}

Overlay::~Overlay() = default;

void Overlay::write(const std::string& text, double x, double y, const Style& style) {
    if (text.empty()) {
        return;
    }
    if (labelsInUse_ == labels_.size()) {
        labels_.push_back(vtkSmartPointer<vtkTextActor>::New());
        renderer_->AddViewProp(labels_.back());
    }
    // VTK renders a label again only if one of these changes it.
    vtkTextActor& label = *labels_[labelsInUse_++];
    label.SetInput(text.c_str());
    label.SetPosition(std::round(x), std::round(y));
    label.VisibilityOn();
    vtkTextProperty& font = *label.GetTextProperty();
    font.SetFontSize(static_cast<int>(std::lround(style.size * pixel_)));
    font.SetColor(style.colour.data());
    font.SetBold(style.bold ? 1 : 0);
    font.SetJustification(style.alignRight ? VTK_TEXT_RIGHT : VTK_TEXT_LEFT);
    font.SetVerticalJustificationToCentered();
}

void Overlay::drawColourBar(const ColourLegend& legend, double right, double middle, double length) {
    const double left = right - 14 * pixel_;
    const double bottom = middle - length / 2;
    write(legend.title, right, bottom + length + 42 * pixel_, {15, palette::text, true, true});
    write(legend.subtitle, right, bottom + length + 23 * pixel_, {13, palette::faintText, false, true});
    for (std::size_t tick = 0; tick < legend.ticks.size(); ++tick) {
        const double y =
            bottom + length * static_cast<double>(tick) / static_cast<double>(legend.ticks.size() - 1);
        write(legend.ticks[tick], left - 7 * pixel_, y, {14, palette::faintText, false, true});
    }
    const std::array shape{right, middle, length, isSigned(legend.colouring) ? 1.0 : 0.0};
    if (std::exchange(barDrawnFor_, shape) == shape) {
        return;
    }
    const std::vector<Colour>& map = colourMap(legend.colouring);
    const vtkNew<vtkPoints> points;
    const vtkNew<vtkUnsignedCharArray> colours;
    const vtkNew<vtkCellArray> quads;
    colours->SetNumberOfComponents(3);
    for (vtkIdType step = 0; step <= 51; ++step) {
        const auto& [red, green, blue] = map[5 * step];
        for (const double x : {left, right}) {
            points->InsertNextPoint(x, bottom + length * static_cast<double>(step) / 51, 0);
            colours->InsertNextTuple3(255 * red, 255 * green, 255 * blue);
        }
        if (step > 0) {
            quads->InsertNextCell({2 * step - 2, 2 * step - 1, 2 * step + 1, 2 * step});
        }
    }
    barData_->SetPoints(points);
    barData_->SetPolys(quads);
    barData_->GetPointData()->SetScalars(colours);
}

void Overlay::draw(const Captions& captions, int width, int height, double pixel) {
    pixel_ = pixel;
    labelsInUse_ = 0;
    const double margin = 22 * pixel;
    double y = height - margin - 10 * pixel;
    write(captions.title, margin, y, {24, palette::text, true});
    y -= 32 * pixel;
    write(captions.time, margin, y, {19, palette::text});
    y -= 6 * pixel;
    for (const std::string& fact : captions.facts) {
        y -= 22 * pixel;
        write(fact, margin, y, {15, palette::faintText});
    }
    y = margin;
    for (const std::string& caution : captions.cautions) {
        write(caution, margin, y, {15, palette::caution});
        y += 22 * pixel;
    }
    bar_->SetVisibility(captions.legend ? 1 : 0);
    if (captions.legend) {
        drawColourBar(*captions.legend, width - margin, 0.47 * height, 0.42 * height);
    }
    for (std::size_t unused = labelsInUse_; unused < labels_.size(); ++unused) {
        labels_[unused]->VisibilityOff();
    }
}

}  // namespace sway
