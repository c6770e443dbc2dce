#include <vtkLogger.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "core/base/parallel.h"
#include "tests/bench/measure.h"
#include "tests/ui/test_application.h"
#include "ui/export/offscreen.h"
#include "ui/window/graphics.h"

/// Prints a row for each goal of docs/performance.md. Arguments choose among them.
int main(int argc, char** argv) try {
    using namespace sway::bench;
    const std::vector<std::pair<std::string, void (*)()>> benches{{"modes", benchModes},
                                                                  {"roof-modes", benchRoofModes},
                                                                  {"cube-modes", benchCubeModes},
                                                                  {"pinned-modes", benchPinnedModes},
                                                                  {"mechanisms", benchMechanisms},
                                                                  {"response", benchResponse},
                                                                  {"step", benchStep},
                                                                  {"frame", benchFrame},
                                                                  {"scaling", benchScaling},
                                                                  {"roof-scaling", benchRoofScaling},
                                                                  {"csv", benchTable},
                                                                  {"export", benchExport},
                                                                  {"drawing", benchDrawing},
                                                                  {"controls", benchControls},
                                                                  {"drag", benchDrag},
                                                                  {"supports", benchSupports},
                                                                  {"stalls", benchStalls},
                                                                  {"huge", benchHugeWindow},
                                                                  {"loads", benchLoads},
                                                                  {"traffic", benchTraffic},
                                                                  {"welded-modes", benchWeldedModes},
                                                                  {"welded-window", benchWeldedWindow},
                                                                  {"buckling", benchBuckling},
                                                                  {"large-sway", benchLargeSway},
                                                                  {"nonlinear-column", benchNonlinearColumn},
                                                                  {"nonlinear-step", benchNonlinearStep},
                                                                  {"nonlinear-window", benchNonlinearWindow}};
    const std::vector<std::string> chosen(argv + 1, argv + argc);
    sway::prepareNumerics();
    vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_ERROR);
    if (chosen == std::vector<std::string>{sway::graphicsProbeArgument}) {
        std::cout << sway::probeOffscreenGraphics() << '\n';
        return 0;
    }
    for (const std::string& name : chosen) {
        if (std::ranges::none_of(benches, [&](const auto& bench) { return bench.first == name; })) {
            throw std::invalid_argument("there is no benchmark \"" + name +
                                        "\"; docs/performance.md lists them.");
        }
    }
    sway::prepareGraphics();
    const sway::test::TestApplication application(argc, argv);

    std::cout << "Drawn by " << sway::requireWindowGraphics().name
              << "\n\n| Work | Swaylab | Beside | Ratio | Goal | Met |\n|---|---|---|---|---|---|\n";
    for (const auto& [name, bench] : benches) {
        if (chosen.empty() || std::ranges::count(chosen, name) > 0) {
            bench();
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
