#pragma once

#include "core/model/scene.h"
#include "ui/picture/picture.h"

namespace sway {

constexpr Colour rgb(std::uint32_t hex) {
    return {((hex >> 16U) & 255U) / 255.0, ((hex >> 8U) & 255U) / 255.0, (hex & 255U) / 255.0};
}

constexpr Colour dimmed(const Colour& colour, double light) {
    return {light * colour[0], light * colour[1], light * colour[2]};
}

/// `part` of the way from one colour to another.
constexpr Colour mixed(const Colour& from, const Colour& to, double part) {
    return {from[0] + part * (to[0] - from[0]), from[1] + part * (to[1] - from[1]),
            from[2] + part * (to[2] - from[2])};
}

enum class Theme : std::uint8_t { Dark, Light };

/// The colours of a theme.
struct Palette {
    Colour backgroundTop, backgroundBottom, grid, outline, ghost, probe, text, faintText, caution, fixed,
        partlyFixed, wind, force, selected, mechanism, body, link, reaction;
    Colour paper;  ///< It fills open symbols.
    Colour litGround, shadow;
    std::array<Colour, 2> diagrams;  ///< Of positive and negative values, or of the two planes of bending.
    /// The colour maps run from the low end of the colour bar to the high end. Magnitudes move away from the
    /// background's lightness at an even rate. Signed values run from blue through a dull grey at zero to
    /// red, so that loaded bars stand out.
    SharedArray<Colour> magnitudes, signedValues;

    [[nodiscard]] const SharedArray<Colour>& colourMap(ResultField field) const;
};

const Palette& paletteOf(Theme theme);

}  // namespace sway
