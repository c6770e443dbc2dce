#pragma once

#include "core/analysis/analysis.h"
#include "ui/export/page/page_arrays.h"

namespace sway {

/// Names what the page's player cannot integrate in this set-up, such as "nonlinear geometry". It is empty if
/// there is nothing.
std::string whatNeedsPlayback(const Setup& setup);

/// `SignalData` of ui/export/player/data.ts.
Json signalData(const Signal& signal);

/// The reduced model as the player takes it: `ModelData` of ui/export/player/data.ts.
struct PageModel {
    std::shared_ptr<const CoupledModel> largest;  ///< The player's slider reaches this size.
    Json data;
};

/// `setup` is that of the analysis's scene, which this may replace.
PageModel pageModelOf(const Setup& setup, Analysis& analysis, PageArrays& arrays);

}  // namespace sway
