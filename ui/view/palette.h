#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/model/scene.h"

namespace sway {

/// Red, green and blue, each in [0, 1].
using Colour = std::array<double, 3>;

constexpr Colour rgb(std::uint32_t hex) {
    return {((hex >> 16U) & 255U) / 255.0, ((hex >> 8U) & 255U) / 255.0, (hex & 255U) / 255.0};
}

namespace palette {
constexpr Colour skyTop = rgb(0x0a0f1e);
constexpr Colour skyBottom = rgb(0x1c2740);
constexpr Colour grid = rgb(0x3a4a6b);
constexpr Colour outline = rgb(0x46536e);
constexpr Colour ghost = rgb(0x9dffd2);
constexpr Colour probe = rgb(0xffe066);
constexpr Colour text = rgb(0xf0f3f8);
constexpr Colour faintText = rgb(0xaab6cc);
constexpr Colour caution = rgb(0xffc857);
constexpr Colour fixed = rgb(0x5fe0a0);
constexpr Colour partlyFixed = rgb(0xd6e86a);
constexpr Colour wind = rgb(0x8fd3ff);
constexpr Colour force = rgb(0xff9de2);
constexpr Colour selected = rgb(0xffffff);
constexpr Colour mechanism = rgb(0xff4d4d);
}  // namespace palette

/// 256 colours from the low end of the colour bar to the high end. Magnitudes get lighter at an even rate;
/// signed values run from blue through a dim grey at zero to red, so that loaded bars stand out.
const std::vector<Colour>& colourMap(Colouring colouring);

inline bool isSigned(Colouring colouring) {
    return colouring == Colouring::Force || colouring == Colouring::Stress;
}

}  // namespace sway
