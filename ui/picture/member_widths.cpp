#include "ui/picture/member_widths.h"

#include <algorithm>

#include "core/model/lists.h"

namespace sway {

double usualWidth(int barCount, double meanLengthInPixels) {
    return std::clamp(std::min(22 / std::cbrt(std::max(1, barCount)) - 0.7, meanLengthInPixels / 8),
                      barCount <= mostBarsAsTubes ? 2.6 : 0.0, 8.0);
}

std::vector<double> widthsOf(const std::vector<int>& bars, const Elements& elements, double usual) {
    const std::vector<double> sizes =
        transformed(bars, [&](int bar) { return std::sqrt(elements.member(bar).area); });
    const auto [thinnest, thickest] = std::ranges::minmax(sizes);
    // The thickest is at most a third over the usual width, and the thinnest stays in sight.
    const double scale = usual * std::min(1.35, std::sqrt(thickest / thinnest)) / thickest;
    return transformed(allIndices(static_cast<int>(bars.size())), [&](int i) {
        const double width = thickest < 1.05 * thinnest ? usual : scale * sizes[i];
        return std::max(std::min(2.0, usual),
                        std::round(elements.traitsOf(bars[i]).isCable ? std::min(width, usual / 3) : width));
    });
}

double latticeOpacity(double totalLength, double width, double zoom) {
    return std::clamp(std::pow(45 * zoom / (totalLength * width), 0.4), 0.15, 1.0);
}

}  // namespace sway
