#include "ui/picture/picture_builder.h"

#include <algorithm>
#include <utility>

#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "ui/picture/joint_symbols.h"
#include "ui/picture/linkage_symbols.h"
#include "ui/picture/overlay.h"
#include "ui/picture/shading.h"
#include "ui/picture/skeleton.h"
#include "ui/picture/symbols.h"
#include "ui/picture/wind_streaks.h"

namespace sway {
namespace {

Picture emptyPicture(const PictureStyle& style, const Projection& projection) {
    const Palette& palette = paletteOf(style.theme);
    const Colour& flat = style.theme == Theme::Light ? palette.backgroundTop : palette.backgroundBottom;
    const bool graded = style.background == PictureStyle::Background::Graded;
    return {.projection = projection,
            .backgroundTop = graded ? palette.backgroundTop : flat,
            .backgroundBottom = graded ? palette.backgroundBottom : flat,
            .isTransparent = style.background == PictureStyle::Background::Transparent};
}

}  // namespace

void PictureBuilder::setModel(const Scene& scene) {
    PictureBuilder fresh;
    fresh.display_ = display_;
    fresh.camera_ = camera_;
    fresh.style_ = style_;
    fresh.size_ = size_;
    fresh.share_ = share_;
    fresh.hasShadow_ = hasShadow_;
    fresh.space_ = spaceToFrame(scene);
    fresh.space_.setRoom(space_.framesAs(fresh.space_) ? space_.room() : 0);
    fresh.setScene(scene);
    *this = std::move(fresh);
}

void PictureBuilder::setFrame(const Scene& scene) {
    PictureSpace next = spaceToFrame(scene);
    if (!next.framesAs(space_)) {
        next.setRoom(space_.room());
        camera_ = withViewKept(camera_, space_, next, size_);
        space_ = next;
        truss_ = {model_, space_, share_};
        nodes_ = truss_.displaced(snapshot_.layout, snapshot_.displacements, display_.scale);
        skeleton_.reset();
        curves_.clear();
        groundIsStale_ = true;
    }
}

void PictureBuilder::setBars(std::shared_ptr<const Model> model) {
    if (model != model_) {
        model_ = std::move(model);
        truss_ = {model_, space_, share_};
        placer_.forget();
        largestForce_ = 0;
        if (std::ssize(nodes_) != model_->truss.nodeCount()) {
            nodes_ = truss_.displaced({}, {}, 1);
        }
    }
}

void PictureBuilder::setScene(const Scene& scene) {
    scene_ = std::make_shared<Scene>(scene);
    setBars(scene.model);
}

void PictureBuilder::setStructure(const Structure& structure) {
    if (std::exchange(system_, structure.system) != structure.system) {
        feet_ = feetOf(*system_);
        largestForce_ = 0;
        groundIsStale_ = true;
    }
    looseNodes_ = structure.isUnderbraced() ? NodeList{} : structure.mechanismNodes;
}

void PictureBuilder::setSetup(std::shared_ptr<const Setup> setup) {
    if (setup != setup_) {
        setup_ = std::move(setup);
        placer_.forget();
        if (linkage_.bodies.size() != setup_->scene.bodies.size()) {
            linkage_ = {};
        }
    }
}

void PictureBuilder::setSnapshot(Snapshot snapshot) {
    if (snapshot.title != snapshot_.title || snapshot.time < snapshot_.time ||
        snapshot.displacements.size() != snapshot_.displacements.size()) {
        placer_.forget();
        largestForce_ = 0;
    }
    snapshot_ = std::move(snapshot);
}

void PictureBuilder::setDisplay(const Display& display) {
    if (display.sizes != display_.sizes || display.reactions != display_.reactions) {
        largestForce_ = 0;
    }
    if (std::exchange(display_, display) != display) {
        placer_.forget();
    }
}

void PictureBuilder::setCamera(const Camera& camera) {
    if (std::exchange(camera_, camera) != camera) {
        placer_.forget();
    }
}

void PictureBuilder::setStyle(PictureStyle style) {
    style_ = std::move(style);
    groundIsStale_ = true;
}

void PictureBuilder::setSize(PictureSize size) {
    if (std::exchange(size_, size) != size) {
        groundIsStale_ = true;
        card_.reset();
        placer_.forget();
    }
}

void PictureBuilder::setShareOfBars(double share) {
    if (std::exchange(share_, share) != share && model_) {
        truss_ = {model_, space_, share_};
    }
}

void PictureBuilder::setSelection(NodeList nodes, std::optional<Bar> bar, LinkageSelection linkage) {
    highlights_.selectedNodes = std::move(nodes);
    highlights_.selectedBar = bar;
    highlights_.selectedLinkage = std::move(linkage);
    card_.reset();
    widthApart_.reset();
    placer_.forget();
}

void PictureBuilder::setProbes(const Scene& scene) {
    highlights_.probedNodes = scene.view.probedNodes;
    highlights_.probedBars.clear();
    for (const int bar : scene.view.probedBars) {
        highlights_.probedBars.push_back(scene.truss().bars()[bar]);
    }
}

void PictureBuilder::setMarkedFinding(std::shared_ptr<const MarkedFinding> finding, double swing) {
    highlights_.finding = std::move(finding);
    swing_ = swing;
}

Projection PictureBuilder::projection() const {
    Projection projection = projectionOf(camera_, space_, size_);
    projection.focus = projection.focus - groundShift_;
    return projection;
}

const ShownEarthquake* PictureBuilder::shownEarthquake() const {
    return earthquake_ && setup_ && snapshot_.title.empty() && markedMechanism() == nullptr ? &*earthquake_
                                                                                            : nullptr;
}

const MarkedFinding* PictureBuilder::markedMechanism() const {
    const MarkedFinding* finding = highlights_.finding.get();
    return system_ && finding != nullptr && finding->motion.size() > 0 &&
                   finding->motion.size() == system_->layout().size()
               ? finding
               : nullptr;
}

void PictureBuilder::arrange(const Snapshot& shown, const Display& display, bool isMechanism) {
    nodes_ = truss_.displaced(shown.layout, shown.displacements, display.scale);
    linkage_ = setup_ && !isMechanism ? layOut(setup_->scene, shown, display.scale, space_.modelSize())
                                      : LinkageLayout{};

    // Just after an edit, the snapshot and the system may still be those of other members. The members are
    // then drawn straight.
    const bool isCurrent = shown.isOf(*model_);
    const std::shared_ptr<const Assembly> assembly =
        isCurrent || !system_ ? shown.assembly : system_->assembly;
    const bool hasDiagram = display.diagram != Diagram::None;
    const bool hadFrame = skeleton_ && skeleton_->isFrame();
    if (!assembly || !assembly->truss().hasRowsOf(model_->truss) ||
        assembly->elements.size() > mostMembersAsCurves) {
        skeleton_.reset();
    } else if (!skeleton_ || &skeleton_->assembly() != assembly.get() ||
               skeleton_->isUnderDiagram() != hasDiagram) {
        skeleton_ = std::make_shared<Skeleton>(assembly, space_, hasDiagram);
    }
    const bool hasFrame = skeleton_ && skeleton_->isFrame();
    groundIsStale_ |= hasFrame != hadFrame;
    // The many short members of a large frame are straight while a node is dragged, which is much quicker.
    const bool isHurried = setup_ && setup_->isDragged && !isSmall(model_->truss);
    const bool hasCurves = skeleton_ && ((hasFrame && !isHurried) || hasDiagram) &&
                           (isCurrent || (shown.displacements.empty() && assembly->model == model_));
    curves_ = hasCurves ? curvesOf(*skeleton_, space_, shown, display) : std::vector<MemberCurve>{};

    constexpr double forLabels = 0.06;
    const bool hasLineLoad = std::ranges::any_of(
        loads_, [](const Load& load) { return std::holds_alternative<LineLoad>(load.kind); });
    const double beside = skeleton_ && (hasFrame || hasDiagram) ? skeleton_->reach() + forLabels
                                                                : (hasLineLoad ? forLabels : 0);
    space_.setRoom(display_.reactions && (hasFrame || isSmall(model_->truss))
                       ? std::max(space_.roomForReactions(), hasDiagram ? beside : 0)
                       : beside);
}

bool PictureBuilder::resultsAreCurrent() const {
    return setup_ && setup_->structure->system == system_ && snapshot_.isOf(*model_);
}

void PictureBuilder::chooseScene() {
    const bool isCurrent = setup_ && setup_->structure->system == system_ && setup_->scene.model == model_;
    const auto chosen = isCurrent ? std::shared_ptr<const Scene>(setup_, &setup_->scene) : scene_;
    const Shared<Loads> placed = resultsAreCurrent() ? snapshot_.loads : Shared<Loads>{};
    if (chosen != drawnScene_ || placed != placedLoads_) {
        drawnScene_ = chosen;
        placedLoads_ = placed;
        loads_ = placed ? *placed : loadsOf(*chosen);
        balls_ = chosen->truss().barCount() <= mostMembersAsCurves ? ballsOf(*chosen) : Balls{};
        if (const auto ground = std::ranges::find_if(loads_, &Load::isEarthquake); ground == loads_.end()) {
            earthquake_.reset();
        } else if (!earthquake_ || earthquake_->load() != *ground) {
            earthquake_.emplace(*chosen, *ground);
        }
        if (const double largest = largestPointLoad(loads_);
            std::exchange(largestLoad_, largest) != largest) {
            largestForce_ = 0;
        }
    }
}

Picture PictureBuilder::build() {
    freeBodyPanel_.reset();
    freeBodyApart_.reset();
    if (!model_) {
        return emptyPicture(style_, projectionOf(camera_, space_, size_));
    }
    chooseScene();
    const MarkedFinding* mechanism = markedMechanism();
    Display display = displayOf(snapshot_, display_);
    // A preview goes by the undeformed places, which a moving structure would not show.
    display.outline = display.outline || (sketch_ && sketch_->preview.place && snapshot_.title.empty());
    Snapshot swung;
    if (mechanism != nullptr) {
        const DofLayout& layout = system_->layout();
        const Vector motion = swing_ * mechanism->motion;
        const double largest = apparentSize(model_->truss, layout.largestDisplacement(mechanism->motion),
                                            layout.largestRotation(mechanism->motion));
        swung = {
            .assembly = system_->assembly, .layout = layout, .displacements = {motion.begin(), motion.end()}};
        display = {.colourLimit = largest, .scale = 0.07 * space_.modelSize() / largest, .outline = true};
    }
    const Snapshot& shown = mechanism != nullptr ? swung : snapshot_;
    arrange(shown, display, mechanism != nullptr);

    // A sheet that is drawn on must stay under the mouse.
    const ShownEarthquake* earthquake = sketch_ ? nullptr : shownEarthquake();
    groundShift_ =
        earthquake != nullptr ? earthquake->shiftAt(space_, display.scale, snapshot_.groundTime) : Vec3{};

    Picture picture = emptyPicture(style_, projection());
    // An upright picture has less beside its structure, and so its text needs less width.
    const double widthForText = std::clamp(760.0 * size_.width / size_.height, 400.0, 760.0);
    const double pixel = (style_.isLarge ? 1.18 : 1) *
                         std::min(std::max(size_.height / 640.0, std::min(0.85, size_.height / 380.0)),
                                  size_.width / widthForText);
    const PictureContext context{paletteOf(style_.theme), model_->truss, space_,
                                 picture.projection,      pixel,         nodes_,
                                 skeleton_.get(),         curves_,       balls_};
    addStructure(picture, context, shown, display, mechanism);
    if (sketch_) {
        picture.layers.front() = gridLayer(context, *sketch_);  // It takes the place of the ground.
        labelGrid(context, *sketch_, freeBodyPanel_, picture.labels);
        picture.foreground.push_back(previewLayer(context, sketch_->preview, picture.labels));
    }
    return picture;
}

bool PictureBuilder::hasSupportSymbols() const {
    return system_ && hasRoomForSupportSymbols(model_->truss, *system_);
}

std::array<Arrows, 2> PictureBuilder::arrowsOf(const PictureContext& context, const Display& display,
                                               bool isMechanism) {
    constexpr std::size_t mostSingleSupports = 24;
    const Truss& truss = drawnScene_->truss();
    if (isMechanism || isShape(snapshot_) || !truss.hasRowsOf(context.truss) ||
        truss.barCount() != context.truss.barCount()) {
        return {};
    }
    largestForce_ = std::max(largestForce_, largestLoad_);
    Arrows reactions;
    if (display.reactions && snapshot_.balance && resultsAreCurrent()) {
        const bool areSingle =
            hasSupportSymbols() && snapshot_.balance->reactions.size() <= mostSingleSupports;
        reactions = reactionArrowsOf(context, *drawnScene_, *system_, snapshot_, display,
                                     areSingle ? std::vector<NodeList>{} : feet_, largestForce_);
    }
    const Snapshot none;  // The signals in an outdated snapshot are those of other loads.
    return {loadArrowsOf(context, *drawnScene_, system_.get(), loads_, resultsAreCurrent() ? snapshot_ : none,
                         display, largestForce_),
            reactions};
}

void PictureBuilder::addStructure(Picture& picture, const PictureContext& context, const Snapshot& shown,
                                  const Display& display, const MarkedFinding* mechanism) {
    const Truss& truss = model_->truss;
    const bool hasSymbols = hasSupportSymbols();
    if (std::exchange(groundIsStale_, false)) {
        ground_ = groundLayer(context);
        supports_ = system_ && !isSmall(system_->truss()) ? supportConeLayer(context, *system_) : Layer{};
    }
    const Layer supports = hasSymbols ? supportLayer(context, *system_) : supports_;
    const Layer bodies =
        setup_ ? linkageLayer(context, setup_->scene, linkage_, highlights_.selectedLinkage) : Layer{};
    const std::array<Arrows, 2> arrows = arrowsOf(context, display, mechanism != nullptr);
    const auto& [loads, reactions] = arrows;
    const DrawnDiagram diagram =
        setup_ && display.diagram != Diagram::None && !curves_.empty() && shown.assembly
            ? diagramOf(context, setup_->scene, shown, display, diagramScale_)
            : DrawnDiagram{};
    Captions captions = captionsOf(display, mechanism);
    if (hasNotes() && !diagram.caption.empty()) {
        captions.subject = diagram.caption;
    }
    const Layer wind = windLayer(context, loads_, snapshot_, display_, captions);
    const auto [outline, members, joints, ghost] = truss_.layers(context, shown, display, camera_.zoom);
    const std::vector<Layer> bars =
        truss_.byThickness(members, system_ ? system_->assembly.get() : nullptr, shown, display.scale);
    Layer hinges;
    if (context.hasFrame() && !curves_.empty()) {
        hinges =
            releaseLayer(context, hasSymbols && system_->truss().hasRowsOf(truss) ? system_.get() : nullptr);
    } else if (!context.hasFrame() && space_.isPlane() && isSmall(truss)) {
        hinges = pinLayer(context, truss_.meanLength());
    }
    const Layer masses = drawnScene_->truss().hasRowsOf(truss) ? massLayer(context) : Layer{};

    // Each part keeps its place in the lists, so that a renderer can keep its buffers. A dense lattice would
    // hide the bodies inside it. A diagram is translucent, and so comes last.
    picture.layers = {ground_,     isSmall(truss) ? bodies : Layer{},
                      outline,     bars.front(),
                      joints,      ghost,
                      supports,    wind,
                      loads.layer, hinges,
                      masses};
    picture.layers.insert(picture.layers.end(), bars.begin() + 1, bars.end());
    const ShownEarthquake* earthquake = sketch_ ? nullptr : shownEarthquake();
    picture.layers.insert(
        picture.layers.end(),
        {earthquake != nullptr ? earthquake->layerAt(context, snapshot_.groundTime) : Layer{}, loads.vehicles,
         diagram.layer});
    const Layer axes = truss_.axes(context);
    if (hasShadow_ && !sketch_) {
        picture.backdrop = shadowLayers(context, axes);
        picture.backdrop.front() = picture.isTransparent ? Layer{} : picture.backdrop.front();
    }

    placer_.begin(picture.projection, {axes, supports, bodies, loads.layer, reactions.layer, diagram.layer,
                                       curves_.size() <= 20 ? members : Layer{}});
    const Layer peaks = addText(picture, context, display, std::move(captions), diagram, arrows);
    const NodeList loose = filtered(highlights_.finding ? NodeList{} : looseNodes_,
                                    [&](int node) { return context.hasNodeOf(system_->truss(), node); });
    picture.foreground = {
        isSmall(truss) ? Layer{} : bodies,
        reactions.layer,
        peaks,
        display.trail && shown.title.empty() ? trailLayer(context, trails_, display.scale) : Layer{},
        looseNodeLayer(context, loose),
        highlightLayer(context, truss, highlights_, pullLine(), shown, display.scale)};
}

std::optional<std::array<Vec3, 2>> PictureBuilder::pullLine() const {
    const std::optional<Pull>& pull = snapshot_.pull;
    if (!pull || (pull->onBody && pull->index >= std::ssize(linkage_.bodies))) {
        return std::nullopt;
    }
    const int i = pull->index;
    const Vec3 from = pull->onBody ? space_.point(linkage_.bodies[i].centre) : Vec3(nodes_[i]);
    const Vec3 moved = pull->onBody ? snapshot_.linkage.bodies[i].displacement : snapshot_.displacementOf(i);
    const double scale = pull->onBody ? linkage_.bodies[i].zoom * linkage_.bodies[i].gain : display_.scale;
    return std::array{from, from + scale * space_.vector(pull->target - moved)};
}

}  // namespace sway
