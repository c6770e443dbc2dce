#include "ui/picture/picture_builder.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "ui/picture/free_body_panel.h"
#include "ui/picture/joint_symbols.h"
#include "ui/picture/linkage_symbols.h"
#include "ui/picture/member_values.h"
#include "ui/picture/overlay.h"
#include "ui/picture/skeleton.h"
#include "ui/picture/symbols.h"

namespace sway {
namespace {

/// An edit of the bars does not move the picture, so it is the unedited model that is framed.
PictureSpace spaceToFrame(const Scene& scene) {
    const Truss& truss = scene.unedited()->truss;
    if (scene.view.grid) {
        return PictureSpace::ofSheet(truss.dimension(), sheetOf(scene));
    }
    const Box bounds =
        truss.nodeCount() == 0 ? truss.bounds() : boundsWithBodies(truss, scene.bodies, scene.joints);
    return {truss.dimension(), bounds.size() > 0 ? bounds : sheetOf(scene)};
}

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
    if (snapshot.title != snapshot_.title ||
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

    Picture picture = emptyPicture(style_, projectionOf(camera_, space_, size_));
    const double pixel =
        std::min(std::max(size_.height / 640.0, std::min(0.85, size_.height / 380.0)), size_.width / 760.0);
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
    constexpr int mostSymbols = 48;
    const Truss& truss = model_->truss;
    return system_ && (isSmall(truss) ||
                       (truss.barCount() <= mostMembersAsCurves &&
                        std::ranges::count_if(system_->dofs.fixed(), &Directions::any) <= mostSymbols));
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
    if (style_.captions && !diagram.caption.empty()) {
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
        hinges = pinLayer(context);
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
    picture.layers.insert(picture.layers.end(), {loads.vehicles, diagram.layer});

    placer_.begin(picture.projection, {truss_.axes(context), supports, bodies, loads.layer, reactions.layer,
                                       diagram.layer, curves_.size() <= 20 ? members : Layer{}});
    const Layer peaks = addText(picture, context, display, std::move(captions), diagram, arrows);
    const NodeList loose = filtered(highlights_.finding ? NodeList{} : looseNodes_,
                                    [&](int node) { return context.hasNodeOf(system_->truss(), node); });
    picture.foreground = {isSmall(truss) ? Layer{} : bodies, reactions.layer, peaks,
                          looseNodeLayer(context, loose),
                          highlightLayer(context, truss, highlights_, pullLine(), shown, display.scale)};
}

std::optional<int> PictureBuilder::freeBodyNode() const {
    const NodeList& selected = highlights_.selectedNodes;
    const Truss& truss = model_->truss;
    const std::optional<int> node =
        selected.size() == 1 && isSmall(truss) ? selected.front() : display_.freeBody;
    return node && *node < truss.nodeCount() && truss.isUsed(*node) && snapshot_.balance &&
                   snapshot_.balance->nodal
               ? node
               : std::nullopt;
}

Layer PictureBuilder::addText(Picture& picture, const PictureContext& context, const Display& display,
                              Captions captions, const DrawnDiagram& diagram,
                              const std::array<Arrows, 2>& arrows) {
    const bool hasForces = resultsAreCurrent() && !setup_->isQualitative() && !isShape(snapshot_) &&
                           markedMechanism() == nullptr;
    const bool hasValues = hasForces && display.values && display.diagram == Diagram::None &&
                           context.truss.barCount() > 0 && skeleton_ &&
                           (!loads_.empty() || snapshot_.largestDisplacement > 0);
    if (hasValues && style_.captions) {
        captions.subject = keyToMemberValues(context, setup_->scene, snapshot_, display);
    }
    LayerBuilder overlay;
    layOutCaptions(picture, overlay, context, placer_, captions);
    const auto firstNumber = std::ssize(picture.labels);
    for (const TextLabel& label : picture.labels) {
        placer_.reserve(boxOf(label));
    }
    if (card_) {
        placer_.reserve(*card_);
    }
    const std::optional<int> cutNode = hasForces ? freeBodyNode() : std::nullopt;
    layOutNumbers(picture, context, display_.labels, cutNode);
    const std::vector<TextLabel> numbers(picture.labels.begin() + firstNumber, picture.labels.end());
    picture.labels.resize(firstNumber);
    if (cutNode && widthApart_) {
        freeBodyApart_ =
            sway::freeBodyApart(*widthApart_, overlay, context, *setup_, snapshot_, display, *cutNode);
    } else if (cutNode) {
        freeBodyPanel_ =
            layOutFreeBody(picture, overlay, context, placer_, *setup_, snapshot_, display, *cutNode);
    }
    for (const TextLabel& number : numbers) {
        if (!freeBodyPanel_ || !freeBodyPanel_->overlaps(boxOf(number))) {
            picture.labels.push_back(number);
            placer_.reserve(boxOf(number));
        }
    }
    Layer peaks = layOutCallouts(picture, context, placer_, diagram.peaks, diagram.mostLabels);
    for (const Arrows& each : arrows | std::views::reverse) {
        layOutCallouts(picture, context, placer_, each.values, static_cast<int>(each.values.size()));
    }
    if (hasValues) {
        layOutMemberValues(picture, overlay, context, placer_, setup_->scene, snapshot_, display);
    }
    picture.overlay = overlay.finish(1.6 * context.pixel);
    return peaks;
}

std::optional<std::size_t> PictureBuilder::placeCard(const std::vector<TextBox>& places, int widthApart) {
    card_.reset();
    widthApart_.reset();
    const Picture picture = build();
    if (freeBodyPanel_ && placer_.inkUnder(*freeBodyPanel_) > 0) {
        widthApart_ = widthApart;
        placer_.forget();
        return std::nullopt;
    }
    NodeList selected = highlights_.selectedNodes;
    if (const std::optional<Bar>& bar = highlights_.selectedBar) {
        selected.assign(bar->begin(), bar->end());
    }
    const auto weigh = [&](const TextBox& box) {
        const bool hidesSelection = std::ranges::any_of(selected, [&](int node) {
            return box.overlaps({picture.projection.onScreen(nodes_[node]).value_or(nowhere), 30, 30});
        });
        return LabelPlacer::Place{box, hidesSelection ? 1e4 : 0};
    };
    const std::size_t best = placer_.clearest({}, transformed(places, weigh));
    if (model_ && isSmall(model_->truss) &&
        (placer_.inkUnder(places[best]) > 0 || placer_.textUnder(places[best]) > 0)) {
        return std::nullopt;
    }
    card_ = places[best];
    return best;
}

Captions PictureBuilder::captionsOf(const Display& display, const MarkedFinding* mechanism) const {
    Captions captions{.title = model_->name};
    if (mechanism != nullptr) {
        captions.time = mechanism->caption;
        captions.facts = {system_->layout().hasRotations() ? "No member stretches or bends"
                                                           : "No bar changes its length"};
    } else if (setup_) {
        captions = captionsFor(*setup_, display, snapshot_);
    }
    if (!linkage_.caption.empty()) {
        captions.facts.insert(captions.facts.begin() + 1, linkage_.caption);  // after the deformation's scale
    }
    if (const int all = model_->truss.barCount(); truss_.drawnCount() < all) {
        captions.facts.push_back(
            formatted("{}% of the bars drawn; pause for all", 100L * truss_.drawnCount() / all));
    }
    captions = style_.captions ? captions : Captions{};
    captions.title = style_.title.value_or(captions.title);
    captions.inset = inset_;
    return captions;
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
