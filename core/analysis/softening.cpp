#include "core/analysis/softening.h"

#include "core/analysis/analysis.h"
#include "core/model/defaults.h"
#include "core/model/load_scaling.h"

namespace sway {

std::vector<double> frequenciesUnderLoad(const Scene& scene, const std::vector<double>& factors,
                                         const Progress& progress) {
    std::vector<double> frequencies;
    Analysis analysis;
    Scene loaded = scene;
    loaded.compare = {};
    try {
        for (const double factor : factors) {
            loaded.loads = scaledLoads(loadsOf(scene), factor);
            analysis.setScene(loaded, progress);
            const Vector found = analysis.quickSetup().frequencies();
            if (found.size() == 0) {
                break;
            }
            frequencies.push_back(found[0]);
        }
    } catch (const SolveError&) {
        return frequencies;  // It has buckled.
    }
    return frequencies;
}

}  // namespace sway
