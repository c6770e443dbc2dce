// The part of PictureBuilder that writes on the picture, and finds room for a card.

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "ui/picture/free_body_panel.h"
#include "ui/picture/member_values.h"
#include "ui/picture/overlay.h"
#include "ui/picture/picture_builder.h"

namespace sway {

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
    if (hasValues && hasNotes()) {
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
    if (const ShownEarthquake* earthquake = shownEarthquake()) {
        captions.accelerogram = earthquake->accelerogramAt(snapshot_.groundTime);
        if (const double factor = earthquake->magnification(space_, display.scale);
            !sketch_ && factor != display.scale) {
            captions.facts.insert(captions.facts.begin() + 1, "Ground motion × " + formatNumber(factor, 3));
        }
    }

    const ShownCaptions& shown = display_.captions;
    const std::string title = style_.title.value_or(style_.captions ? captions.title : "");
    const std::optional<ColourLegend> legend =
        style_.captions && shown.colourBar ? captions.legend : std::nullopt;
    captions = hasNotes() ? captions : Captions{};
    captions.title = shown.title ? title : "";
    captions.legend = legend;
    captions.inset = inset_;
    return captions;
}

}  // namespace sway
