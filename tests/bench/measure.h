#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/model/scene.h"

namespace sway::bench {

/// In s, on a steady clock.
double now();

double median(std::vector<double> values);

/// The median time of `runs` runs, in s.
double timeOf(const std::function<void()>& work, int runs = 1);

/// Takes the two measurements in turn, so that a machine whose speed drifts treats them alike. Returns the
/// pair with the median ratio.
std::pair<double, double> inTurn(const std::function<double()>& ours, const std::function<double()>& beside,
                                 int rounds);

/// "1.2 s", "34 ms" or "0.56 µs".
std::string inUnits(double seconds);

struct Row {
    std::string work;
    std::string ours;
    std::string beside;
    std::string ratio;
    std::string goal;
    bool met = false;
};

/// As a line of a Markdown table.
void print(const Row& row);

/// Runs a script of this folder, and returns the seconds and the values that it reports.
std::pair<double, std::vector<double>> runPeer(const std::string& script,
                                               const std::vector<std::string>& arguments);

/// The most that this process has held since the last call, in bytes; 0 where that is not known.
double peakMemory();

/// The large tower.
Scene tower(const std::vector<std::string>& overrides = {});

/// A million unknowns at `part` = 1, and 20 vectors.
Scene hugeTower(double part);

/// One analysis and factorisation of the scene's K, by CHOLMOD with its own defaults, in s.
double timeOfCholmod(const Scene& scene);

void benchModes();
void benchRoofModes();
void benchCubeModes();
void benchPinnedModes();
void benchMechanisms();
void benchRoofScaling();
void benchTable();
void benchResponse();
void benchStep();
void benchFrame();
void benchLoads();
void benchTraffic();
void benchWeldedModes();
void benchWeldedWindow();
void benchBuckling();
void benchLargeSway();
void benchNonlinearColumn();
void benchNonlinearStep();
void benchNonlinearWindow();
void benchScaling();
void benchExport();
void benchDrawing();
void benchControls();
void benchDrag();
void benchSupports();
void benchStalls();
void benchHugeWindow();

}  // namespace sway::bench
