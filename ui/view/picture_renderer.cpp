#include "ui/view/picture_renderer.h"

#include <vtkActor.h>
#include <vtkActor2D.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCullerCollection.h>
#include <vtkFloatArray.h>
#include <vtkLookupTable.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkPolyDataMapper2D.h>
#include <vtkProperty.h>
#include <vtkProperty2D.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkTextActor.h>
#include <vtkTextProperty.h>
#include <vtkTextRenderer.h>
#include <vtkTypeInt32Array.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <utility>

#include "core/base/errors.h"
#include "core/base/installation.h"

namespace sway {
namespace {

/// Points `array` at `values`, which VTK will only read. Returns null if there are none.
template <class Array, class T>
Array* borrow(Array& array, std::span<const T> values) {
    using Value = Array::ValueType;
    constexpr int bytes = sizeof(T);
    constexpr int components = bytes / sizeof(Value);
    if (auto* first = reinterpret_cast<Value*>(const_cast<T*>(values.data())); first != array.GetPointer(0)) {
        array.SetNumberOfComponents(components);
        array.SetArray(first, components * std::ssize(values), /*save=*/1);
        array.Modified();
    }
    return values.empty() ? nullptr : &array;
}

vtkSmartPointer<vtkCellArray> cellsOf(std::span<const int> indices, int cellSize) {
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    if (const vtkNew<vtkTypeInt32Array> array; borrow(*array, indices) != nullptr) {
        cells->SetData(cellSize, array);
    }
    return cells;
}

}  // namespace

/// Presents a layer's arrays to VTK without copying them.
class LayerData {
public:
    vtkNew<vtkPolyData> polyData;

    LayerData() {
        const vtkNew<vtkPoints> points;
        vertices_->SetNumberOfComponents(3);
        points->SetData(vertices_);
        polyData->SetPoints(points);
    }

    /// Marks as modified only the arrays that the layer before did not share. An empty layer is not drawn.
    void set(const Layer& layer) {
        if (layer.isEmpty()) {
            return;
        }
        assertThat(layer.lineColours.empty() || 2 * layer.lineColours.size() == layer.lines.size(),
                   "each line has a colour");
        const Layer before = std::exchange(layer_, layer);
        borrow(*vertices_, layer.vertices);
        if (layer.dots.data() != before.dots.data() || layer.lines.data() != before.lines.data() ||
            layer.triangles.data() != before.triangles.data()) {
            polyData->DeleteCells();
            polyData->SetVerts(cellsOf(layer.dots, 1));
            polyData->SetLines(cellsOf(layer.lines, 2));
            polyData->SetPolys(cellsOf(layer.triangles, 3));
        }
        vtkDataArray* levels = borrow(*levels_, layer.levels);
        vtkDataArray* colours = borrow(*vertexColours_, layer.vertexColours);
        polyData->GetPointData()->SetScalars(levels != nullptr ? levels : colours);
        polyData->GetCellData()->SetScalars(borrow(*lineColours_, layer.lineColours));
    }

private:
    Layer layer_;  ///< It keeps alive what VTK points into.
    vtkNew<vtkFloatArray> vertices_, levels_;
    vtkNew<vtkUnsignedCharArray> vertexColours_, lineColours_;
};

/// Shows one layer in space.
struct LayerActor {
    LayerData data;
    vtkNew<vtkLookupTable> table;
    SharedArray<Colour> colourMap;  ///< It is the one in `table`.
    vtkNew<vtkPolyDataMapper> mapper;
    vtkNew<vtkActor> actor;

    explicit LayerActor(vtkRenderer& renderer) {
        mapper->SetInputData(data.polyData);
        mapper->SetLookupTable(table);
        mapper->InterpolateScalarsBeforeMappingOn();
        actor->SetMapper(mapper);
        actor->ForceOpaqueOn();  // Plain blending does for faint lines, and a translucent pass is slow.
        actor->GetProperty()->RenderPointsAsSpheresOn();
        renderer.AddActor(actor);
    }

    void show(const Layer& layer) {
        // With no points, VTK would draw from the buffers of the layer before.
        actor->SetVisibility(layer.isEmpty() ? 0 : 1);
        data.set(layer);
        if (std::exchange(colourMap, layer.colourMap).data() != layer.colourMap.data()) {
            for (int entry = 0; const auto& [red, green, blue] : colourMap) {
                table->SetTableValue(entry++, red, green, blue);
            }
        }
        vtkProperty& property = *actor->GetProperty();
        property.SetColor(layer.colour[0], layer.colour[1], layer.colour[2]);
        property.SetOpacity(layer.opacity);
        property.SetAmbient(layer.brightness / 3);
        property.SetDiffuse(2 * layer.brightness / 3);
        property.SetLighting(layer.isLit);
        property.SetRenderLinesAsTubes(layer.isLit);
        property.SetLineWidth(static_cast<float>(layer.lineWidth));
        property.SetPointSize(static_cast<float>(layer.dotSize));
    }
};

/// Shows one line of text. VTK sets the type again only if it has changed.
struct LabelActor {
    vtkNew<vtkTextActor> actor;

    explicit LabelActor(vtkRenderer& renderer) { renderer.AddViewProp(actor); }

    void show(const TextLabel& label) {
        // VTK's own font has Latin-1 and little more.
        static const std::string wideFont = (installationFolder() / "fonts" / "DejaVuSans.ttf").string();
        const bool isWide =
            (label.hasWideFont ||
             std::ranges::any_of(label.text, [](unsigned char byte) { return byte > 0xC3; })) &&
            std::filesystem::exists(wideFont);
        actor->VisibilityOn();
        actor->SetInput(label.text.c_str());
        actor->SetPosition(label.at.x, label.at.y);
        vtkTextProperty& font = *actor->GetTextProperty();
        font.SetFontSize(label.size);
        font.SetColor(label.colour.data());
        font.SetBold(label.isBold ? 1 : 0);
        font.SetBackgroundColor(label.backdrop.data());
        font.SetBackgroundOpacity(label.backdropOpacity);
        font.SetJustification(std::array{VTK_TEXT_LEFT, VTK_TEXT_CENTERED, VTK_TEXT_RIGHT}.at(
            static_cast<std::size_t>(label.alignment)));
        font.SetVerticalJustificationToCentered();
        font.SetOrientation(label.angle);
        font.SetFontFile(wideFont.c_str());
        font.SetFontFamily(isWide ? VTK_FONT_FILE : VTK_ARIAL);
    }
};

namespace {

/// Gives each item the actor at its place in the list, and hides those that are left over.
template <class Actor>
void showAll(vtkRenderer& renderer, std::deque<Actor>& actors, const auto& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        (i < actors.size() ? actors[i] : actors.emplace_back(renderer)).show(items[i]);
    }
    for (std::size_t i = items.size(); i < actors.size(); ++i) {
        actors[i].actor->VisibilityOff();
    }
}

void setCamera(vtkCamera& camera, const Projection& projection) {
    const double distance = projection.distance;
    camera.SetViewAngle(2 * std::atan(projection.halfHeight / distance) / radians(1));
    camera.SetParallelProjection(projection.isParallel ? 1 : 0);
    camera.SetParallelScale(projection.halfHeight);
    camera.SetPosition((projection.focus + distance * projection.towardEye).data());
    camera.SetFocalPoint(projection.focus.data());
    camera.SetViewUp(projection.up.data());
    camera.SetClippingRange(std::max(distance - projection.depth, 0.02 * distance),
                            distance + projection.depth);
}

}  // namespace

struct PictureRenderer::Actors {
    vtkNew<vtkRenderer> back, front;
    std::deque<LayerActor> backdrop, layers, foreground;
    LayerData overlayData;
    vtkNew<vtkActor2D> overlay;
    std::deque<LabelActor> labels;
};

PictureRenderer::PictureRenderer(vtkRenderWindow& window)
    : window_(&window), actors_(std::make_unique<Actors>()) {
    vtkTextRenderer::GetInstance()->SetDefaultBackend(vtkTextRenderer::FreeType);  // A $ starts no formula.
    const vtkNew<vtkPolyDataMapper2D> mapper;
    mapper->SetInputData(actors_->overlayData.polyData);
    actors_->overlay->SetMapper(mapper);
    actors_->overlay->VisibilityOff();
    actors_->front->AddViewProp(actors_->overlay);
    actors_->back->DitherGradientOff();  // Dithering would cost a software renderer time.
    actors_->front->SetLayer(1);
    actors_->front->SetActiveCamera(actors_->back->GetActiveCamera());
    window.SetNumberOfLayers(2);
    for (vtkRenderer* renderer : {actors_->back.Get(), actors_->front.Get()}) {
        renderer->GetCullers()->RemoveAllItems();  // They would measure every layer anew for each frame.
        window.AddRenderer(renderer);
    }
}

PictureRenderer::~PictureRenderer() = default;

PictureSize PictureRenderer::size() const {
    return {window_->GetSize()[0], window_->GetSize()[1]};
}

void PictureRenderer::render(const Picture& picture) {
    vtkRenderer& back = *actors_->back;
    // On transparent black, the colours come out premultiplied.
    back.SetBackground((picture.isTransparent ? Colour{} : picture.backgroundBottom).data());
    back.SetBackground2(picture.backgroundTop.data());
    back.SetBackgroundAlpha(picture.isTransparent ? 0 : 1);
    back.SetGradientBackground(!picture.isTransparent && picture.backgroundTop != picture.backgroundBottom);
    setCamera(*back.GetActiveCamera(), picture.projection);

    showAll(back, actors_->backdrop, picture.backdrop);
    showAll(back, actors_->layers, picture.layers);
    actors_->overlayData.set(picture.overlay);
    actors_->overlay->SetVisibility(picture.overlay.isEmpty() ? 0 : 1);
    actors_->overlay->GetProperty()->SetLineWidth(static_cast<float>(picture.overlay.lineWidth));
    showAll(*actors_->front, actors_->labels, picture.labels);
    showAll(*actors_->front, actors_->foreground, picture.foreground);
    // Clearing the depths costs a software renderer time, and text does not need it.
    actors_->front->SetPreserveDepthBuffer(std::ranges::all_of(picture.foreground, &Layer::isEmpty) ? 1 : 0);

    window_->SetDPI(72);  // Then font sizes are in pixels.
    window_->Render();
}

}  // namespace sway
