#include "core/analysis/path.h"

#include "core/analysis/linearisation.h"
#include "core/base/text.h"

namespace sway {

TracedPath tracePath(Scene scene, std::optional<double> distance, const Progress& progress,
                     const std::function<void(const TracedPath&)>& onPoint) {
    Warnings warnings;
    if (scene.geometry.value_or(Geometry::Nonlinear) != Geometry::Nonlinear) {
        warnings.push_back(
            formatted("A path is followed with nonlinear geometry, although the scene's is {}.",
                      nameOf(geometryOf(scene))));
    }
    scene.geometry = Geometry::Nonlinear;
    StructureAnalysis analysis;
    analysis.setScene(scene, progress);
    const SharedStructure& drawn = analysis.drawnStructure();
    append(warnings, drawn->warnings);
    const auto model = staticModelOf(drawn, analysis.linkageInputs(), analysis.sizedLoads(&warnings));
    const ProgressScope scope(&progress);
    const auto passOn = [&](const EquilibriumPath& sofar) {
        if (onPoint) {
            onPoint({sofar, drawn->system->assembly});
        }
    };
    TracedPath path{followPath(*model, distance, passOn), drawn->system->assembly};
    path.warnings.insert(path.warnings.begin(), warnings.begin(), warnings.end());
    return path;
}

}  // namespace sway
