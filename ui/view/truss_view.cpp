#include "ui/view/truss_view.h"

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

#include <algorithm>

#include "core/model/defaults.h"
#include "ui/view/overlay.h"
#include "ui/view/scenery.h"

namespace sway {

struct TrussView::Parts {
    vtkRenderWindow* window = nullptr;
    vtkNew<vtkRenderer> renderer;
    Sketch ground{*renderer};
    Bars bars{*renderer};
    Sketch supports{*renderer};
    Sketch arrows{*renderer};
    /// Highlights are drawn over the truss, which would otherwise hide those inside it.
    vtkNew<vtkRenderer> front;
    Sketch highlights{*front};
    Overlay overlay{*renderer};

    std::shared_ptr<const Model> model;
    std::shared_ptr<const Setup> setup;
    Loads loads;
    Stage stage;
    Camera camera;
    Display display;
    Picture picture;
    std::optional<int> selectedBar;
    NodeList probedNodes;
    std::vector<int> probedBars;
    NodeList selection;
    NodeList mechanismNodes;
    std::shared_ptr<const Assembly> assembly;
    std::shared_ptr<const Spotlight> spotlight;
    double swing = 0;

    [[nodiscard]] bool showsMechanism() const {
        return spotlight && assembly && spotlight->motion.size() > 0;
    }

    Captions drawMechanism() {
        const double largest = largestNodalNorm(spotlight->motion, model->truss.dimension());
        const Display swinging{
            .colourLimit = largest, .scale = 0.07 * stage.modelSize() / largest, .outline = true};
        bars.update(makeFrame(*assembly, swing * spotlight->motion), swinging, assembly.get(), camera);
        return {.title = model->name, .time = spotlight->caption, .facts = {"No bar changes its length"}};
    }

    Captions drawPicture() {
        const Display fitted = displayOf(picture, display);
        bars.update(picture.frame, fitted, setup ? setup->structure->system->assembly.get() : nullptr,
                    camera);
        return setup ? captionsFor(*setup, fitted, picture) : Captions{.title = model->name};
    }

    [[nodiscard]] double aspect() const {
        return 1.0 * std::max(window->GetSize()[0], 1) / std::max(window->GetSize()[1], 1);
    }

    void drawHighlights(double pixel) {
        highlights.clear();
        const auto addBar = [&](int bar, const Colour& colour) {
            const auto [from, to] = model->truss.bars()[bar];
            highlights.addLine(bars.position(from), bars.position(to), colour);
        };
        for (const int bar : probedBars) {
            addBar(bar, palette::probe);
        }
        if (selectedBar) {
            addBar(*selectedBar, palette::selected);
        }
        for (const int node : probedNodes) {
            if (!std::ranges::binary_search(selection, node)) {
                highlights.addDot(bars.position(node), palette::probe);
            }
        }
        for (const int node : selection) {
            highlights.addDot(bars.position(node), palette::selected);
        }
        const NodeList& faulty = spotlight ? spotlight->nodes : mechanismNodes;
        for (std::size_t i = 0; spotlight && i < spotlight->bars.size(); ++i) {
            addBar(spotlight->bars[i], palette::mechanism);
        }
        for (const int node : faulty) {
            highlights.addDot(bars.position(node), palette::mechanism);
        }
        const std::size_t count = selection.size() + faulty.size();
        const double size = model->truss.barCount() <= 300 ? 20 : 9;
        highlights.setSizes(3 * pixel, pixel * (count > 500 ? 3 : size));
        front->SetDraw(count + probedNodes.size() + probedBars.size() > 0 || selectedBar || spotlight ? 1
                                                                                                      : 0);
    }

    void drawArrows(double pixel) {
        arrows.clear();
        if (const Load* wind = firstWind(loads)) {
            drawWind(arrows, stage, *wind, display.windStrength * picture.frame.windFactor);
        }
        drawPointForces(arrows, stage, loads, bars);
        arrows.setSizes(2 * pixel, 1);
    }
};

TrussView::TrussView(vtkRenderWindow& window) : parts_(std::make_unique<Parts>()) {
    parts_->window = &window;
    vtkRenderer& renderer = *parts_->renderer;
    renderer.GradientBackgroundOn();
    renderer.SetBackground(palette::skyBottom.data());
    renderer.SetBackground2(palette::skyTop.data());
    parts_->front->SetLayer(1);
    parts_->front->SetActiveCamera(renderer.GetActiveCamera());
    window.SetNumberOfLayers(2);
    window.AddRenderer(&renderer);
    window.AddRenderer(parts_->front);
}

TrussView::~TrussView() = default;

void TrussView::setModel(std::shared_ptr<const Model> model) {
    Parts& parts = *parts_;
    parts.model = std::move(model);
    parts.stage = Stage(parts.model->truss);
    parts.bars.setModel(parts.model);
    parts.ground.clear();
    drawGround(parts.ground, parts.stage);
    parts.supports.clear();
    parts.setup.reset();
    parts.loads.clear();
    parts.picture = {};
    parts.selectedBar.reset();
    setProbes({});
    parts.selection.clear();
    parts.mechanismNodes.clear();
    parts.assembly.reset();
    parts.spotlight.reset();
}

void TrussView::setStructure(const Structure& structure) {
    parts_->assembly = structure.system->assembly;
    parts_->supports.clear();
    drawSupports(parts_->supports, *structure.system);
    parts_->mechanismNodes = structure.isDrawing() ? NodeList{} : structure.mechanismNodes;
}

void TrussView::setSetup(std::shared_ptr<const Setup> setup) {
    parts_->loads = loadsOf(setup->scene);
    parts_->setup = std::move(setup);
}

void TrussView::setDisplay(const Display& display) {
    parts_->display = display;
}

void TrussView::setProbes(const ViewSettings& view) {
    parts_->probedNodes = view.probedNodes;
    parts_->probedBars = view.probedBars;
}

void TrussView::setSpotlight(std::shared_ptr<const Spotlight> spotlight, double swing) {
    parts_->spotlight = std::move(spotlight);
    parts_->swing = swing;
}

void TrussView::setPicture(Picture picture) {
    parts_->picture = std::move(picture);
}

void TrussView::setSelection(NodeList nodes, std::optional<int> bar) {
    parts_->selectedBar = bar;
    parts_->selection = std::move(nodes);
}

void TrussView::setCamera(const Camera& camera) {
    parts_->camera = camera;
}

const Camera& TrussView::camera() const {
    return parts_->camera;
}

const Stage& TrussView::stage() const {
    return parts_->stage;
}

void TrussView::render() {
    Parts& parts = *parts_;
    if (parts.model) {
        const int width = parts.window->GetSize()[0];
        const int height = parts.window->GetSize()[1];
        const double pixel =
            std::min(std::max(height / 640.0, std::min(0.85, height / 380.0)), width / 760.0);
        parts.window->SetDPI(72);  // font sizes are in pixels
        parts.bars.setPixelSize(pixel);
        const Captions captions = parts.showsMechanism() ? parts.drawMechanism() : parts.drawPicture();
        parts.ground.setSizes(std::floor(pixel * (parts.stage.isPlane() ? 2.5 : 1)), 1);
        parts.supports.setSizes(1, 4 * pixel);
        parts.drawArrows(pixel);
        parts.drawHighlights(pixel);
        parts.overlay.draw(captions, width, height, pixel);
        aim(*parts.renderer, parts.camera, parts.stage, parts.aspect());
    }
    parts.window->Render();
}

std::vector<std::optional<ScreenPoint>> TrussView::nodesOnScreen() const {
    const Parts& parts = *parts_;
    if (!parts.model) {
        return {};
    }
    vtkMatrix4x4* projection =
        parts.renderer->GetActiveCamera()->GetCompositeProjectionTransformMatrix(parts.aspect(), -1, 1);
    std::vector<std::optional<ScreenPoint>> points(parts.model->truss.nodeCount());
    for (const int node : parts.model->truss.usedNodes()) {
        const Vec3 at = parts.bars.position(node);
        std::array clip{at[0], at[1], at[2], 1.0};
        projection->MultiplyPoint(clip.data(), clip.data());
        if (clip[3] > 0) {
            points[node] = {0.5 * (clip[0] / clip[3] + 1) * parts.window->GetSize()[0],
                            0.5 * (clip[1] / clip[3] + 1) * parts.window->GetSize()[1]};
        }
    }
    return points;
}

}  // namespace sway
