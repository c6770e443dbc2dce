#pragma once

#include "ui/export/page/page_arrays.h"
#include "ui/picture/layer_builder.h"
#include "ui/picture/palette.h"

namespace sway {

/// Such as "#ff8000".
std::string cssColour(const Colour& colour);

/// Makes `SymbolsData` of ui/export/player/data.ts: the supports, the loads, the numbers and the earthquake,
/// as the player draws them round the members.
class PageSymbols {
public:
    /// All must outlive it.
    PageSymbols(const Setup& setup, const Wireframe& wireframe, const Display& display, Theme theme);

    [[nodiscard]] Json data(PageArrays& arrays) const;

    /// What a recording keeps of a frame beside its shape: the driving frequency, the earthquake's clock,
    /// each signal's value, and the place and the force of each axle. `points` are the wireframe's, as drawn.
    [[nodiscard]] Vector readingsOf(const Snapshot& snapshot, const Vector& points) const;

private:
    /// It lies `part` of the way between two points of the wireframe.
    struct Place {
        std::array<int, 2> ends{};
        double part = 0;
    };

    [[nodiscard]] Place placeOn(int member, double position) const;
    [[nodiscard]] Json supportsData(const PictureContext& context) const;
    [[nodiscard]] Json arrowsData(const PictureContext& context) const;
    [[nodiscard]] Json numbersData() const;
    [[nodiscard]] Json earthquakeData(PageArrays& arrays) const;
    [[nodiscard]] Json valueData(Quantity quantity, double value) const;

    const Setup* setup_;
    const Wireframe* wireframe_;
    const Display* display_;
    Theme theme_;
    Loads loads_;
    std::vector<Signal> signals_;             ///< The loads that are switched on have these.
    std::vector<int> signalled_;              ///< The first load with each of them.
    std::vector<std::pair<int, int>> axles_;  ///< Each has its load and its rank.
};

}  // namespace sway
