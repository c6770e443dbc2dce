#include "core/model/welding.h"

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/joint_edits.h"
#include "core/model/member_edits.h"
#include "core/model/repairs.h"

namespace sway {
namespace {

/// The hold that keeps a flat model in its plane carries none of it.
bool carriesModel(const Support& support) {
    return support.set != Support::Set::All;
}

/// The pieces that reach no support. A joint may tie a piece to the ground, so its nodes count as held.
std::vector<NodeList> floatingPieces(const Scene& scene) {
    std::vector<bool> isHeld(scene.truss().nodeCount());
    const auto hold = [&](int node) { isHeld[node] = true; };
    std::ranges::for_each(jointedNodes(scene.joints), hold);
    for (const Support& support : filtered(supportsOf(scene), carriesModel)) {
        std::ranges::for_each(nodesOf(scene.truss(), support), hold);
    }
    const std::vector<NodeList> all = piecesOf(scene);
    const std::vector<NodeList> floating = filtered(all, [&](const NodeList& piece) {
        return std::ranges::none_of(piece, [&](int node) { return isHeld[node]; });
    });
    return floating.size() < all.size() ? floating : std::vector<NodeList>{};
}

/// What tidying a model has taken out of it.
struct WeldingLosses {
    int mergedNodes = 0;
    int lengthlessBars = 0;
    int doubledBars = 0;
    int unusedNodes = 0;
    int pieces = 0;
    int barsOfPieces = 0;
    bool storedStiffness = false;

    /// Unused nodes and a stored matrix do a frame no harm.
    [[nodiscard]] bool matter() const { return mergedNodes + lengthlessBars + doubledBars + pieces > 0; }

    [[nodiscard]] std::string note() const {
        std::vector<std::string> leftOut;
        const auto add = [&](int count, const char* noun, const std::string& more) {
            if (count > 0) {
                leftOut.push_back(counted(count, noun) + more);
            }
        };
        add(lengthlessBars, "bar", " of zero length");
        add(doubledBars, "doubled bar", "");
        add(unusedNodes, "unused node", "");
        add(pieces, "piece", formatted(" with no support ({})", counted(barsOfPieces, "bar")));
        if (storedStiffness) {
            leftOut.emplace_back("the stored stiffness matrix");
        }
        const std::string merged =
            mergedNodes > 0 ? ", after merging " + counted(mergedNodes, "coincident node") : "";
        return formatted("The joints were made rigid{}.{}", merged,
                         leftOut.empty() ? "" : formatted(" Left out: {}.", joined(leftOut)));
    }
};

Scene tidiedForWelding(Scene scene, WeldingLosses& losses) {
    losses.storedStiffness = !scene.model->storedStiffness.empty();
    copyToEdit(scene.model).storedStiffness = {};
    const auto goOnWith = [&](Scene next) {
        const std::pair lost(scene.truss().nodeCount() - next.truss().nodeCount(),
                             scene.truss().barCount() - next.truss().barCount());
        scene = std::move(next);
        return lost;
    };
    std::tie(losses.mergedNodes, losses.lengthlessBars) = goOnWith(repaired(scene, Repair::Merge));
    losses.doubledBars = goOnWith(repaired(scene, Repair::DropDoubled)).second;
    const auto [unused, lengthless] = goOnWith(repaired(scene, Repair::DropUnused));
    losses.unusedNodes = unused;
    losses.lengthlessBars += lengthless;

    // Supports that are guessed follow the shape, so they may change with each piece that goes.
    for (auto floating = floatingPieces(scene); !floating.empty(); floating = floatingPieces(scene)) {
        losses.pieces += static_cast<int>(floating.size());
        losses.barsOfPieces += goOnWith(withoutPieces(scene, floating)).second;
    }
    return scene;
}

}  // namespace

bool canBeWelded(const Scene& scene) {
    return !hasBeams(scene) && std::ranges::count(elementKindsOf(scene), ElementKind::PinnedBar) > 0 &&
           (!scene.joints.empty() || std::ranges::any_of(supportsOf(scene), carriesModel));
}

Scene withRigidJoints(Scene scene) {
    const std::vector<ElementKind> kinds = elementKindsOf(scene);
    const std::vector<int> cables = filtered(allIndices(scene.truss().barCount()),
                                             [&](int bar) { return kinds[bar] == ElementKind::Cable; });
    scene = withSettingsForAll(std::move(scene), {.element = ElementKind::Beam});
    if (!cables.empty()) {
        scene.material.members.push_back(
            {BarSet::of(scene.truss(), cables), {.element = ElementKind::Cable}});
    }
    return scene;
}

Scene welded(const Scene& scene) {
    Scene frame = withRigidJoints(scene);
    if (scene.truss().barCount() == 0) {
        return frame;
    }
    WeldingLosses losses;
    Scene tidy = tidiedForWelding(frame, losses);
    if (!losses.matter()) {
        return frame;
    }
    Model& model = copyToEdit(tidy.model);
    model.formerFiles = scene.source.files.empty() ? scene.model->formerFiles : scene.source.files;
    model.warnings.push_back(losses.note());
    return tidy;
}

}  // namespace sway
