#include "ui/picture/palette.h"

#include <algorithm>

#include "core/playback/snapshot.h"

namespace sway {
namespace {

using Triple = Eigen::Array3d;

/// Blends two sRGB colours along a straight line in CIELAB. That is an affine function of f(X/Xn), f(Y/Yn)
/// and f(Z/Zn), where f is a cube root that turns linear near black, so the line is straight in these too.
Colour mixInLab(const Colour& from, const Colour& to, double part) {
    const Eigen::Matrix3d rgbToXyz{
        {0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}};
    const Eigen::Matrix3d xyzToRgb{
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.204, 1.057}};
    const Triple white(0.9505, 1, 1.089);
    const auto fOf = [&](const Triple& srgb) -> Triple {
        const Triple linear = (srgb > 0.04045).select(((srgb + 0.055) / 1.055).pow(2.4), srgb / 12.92);
        const Triple ratio = (rgbToXyz * linear.matrix()).array() / white;
        return (ratio > 0.008856).select(ratio.pow(1.0 / 3), 7.787 * ratio + 16.0 / 116);
    };
    const Triple f = (1 - part) * fOf(Triple(from.data())) + part * fOf(Triple(to.data()));
    const Triple xyz = white * (f.cube() > 0.008856).select(f.cube(), (f - 16.0 / 116) / 7.787);
    const Triple linear = (xyzToRgb * xyz.matrix()).array().max(0);
    Triple srgb = (linear > 0.0031308).select(1.055 * linear.pow(1 / 2.4) - 0.055, 12.92 * linear);
    srgb /= std::max(1.0, srgb.maxCoeff());  // A colour that is too bright is dimmed until it fits.
    return {srgb[0], srgb[1], srgb[2]};
}

/// Evenly spaced stops, blended in CIELAB so that equal steps look equal.
std::vector<Colour> blend(const std::vector<Colour>& stops) {
    std::vector<Colour> colours(colourMapSize, stops.front());
    for (std::size_t i = 1; i < colours.size(); ++i) {
        const double place = static_cast<double>((stops.size() - 1) * i) / (colourMapSize - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        colours[i] = mixInLab(stops[stop], stops[stop + 1], place - static_cast<double>(stop));
    }
    return colours;
}

}  // namespace

const SharedArray<Colour>& Palette::colourMap(ResultField field) const {
    return describe(field).isSigned ? signedValues : magnitudes;
}

const Palette& paletteOf(Theme theme) {
    static const Palette dark{
        .backgroundTop = rgb(0x0a0f1e),
        .backgroundBottom = rgb(0x1c2740),
        .grid = rgb(0x44567c),
        .outline = rgb(0x46536e),
        .ghost = rgb(0xd5dbe6),
        .probe = rgb(0xffe066),
        .text = rgb(0xf0f3f8),
        .faintText = rgb(0xaab6cc),
        .caution = rgb(0xffc857),
        .fixed = rgb(0x5fe0a0),
        .partlyFixed = rgb(0xd6e86a),
        .wind = rgb(0x8fd3ff),
        .force = rgb(0xff9de2),
        .selected = rgb(0xffffff),
        .mechanism = rgb(0xff4d4d),
        .body = rgb(0x58e6d9),
        .link = rgb(0xdde4f0),
        .reaction = rgb(0x7dffb0),
        .paper = rgb(0x131b2f),
        .litGround = rgb(0x33456e),
        .shadow = rgb(0x05070f),
        .diagrams = {rgb(0xffab6b), rgb(0x5cc8ff)},
        .magnitudes = blend({rgb(0x6f8ff0), rgb(0xd48ce0), rgb(0xffa494), rgb(0xffcf70), rgb(0xf7f5a0)}),
        .signedValues = blend({rgb(0x5cc8ff), rgb(0x4f93d6), rgb(0x787d8a), rgb(0xdb6a58), rgb(0xffa062)})};
    static const Palette light{
        .backgroundTop = rgb(0xffffff),
        .backgroundBottom = rgb(0xe9eef6),
        .grid = rgb(0xaab4c6),
        .outline = rgb(0xb4bdcd),
        .ghost = rgb(0x6b7280),
        .probe = rgb(0xe08a00),
        .text = rgb(0x10151f),
        .faintText = rgb(0x3d4860),
        .caution = rgb(0x9a5200),
        .fixed = rgb(0x1fa866),
        .partlyFixed = rgb(0xa3ab1c),
        .wind = rgb(0x1672b8),
        .force = rgb(0xc0268f),
        .selected = rgb(0x00b4f0),
        .mechanism = rgb(0xe01818),
        .body = rgb(0x12b3a6),
        .link = rgb(0x3d4860),
        .reaction = rgb(0x0c8a4a),
        .paper = rgb(0xffffff),
        .litGround = rgb(0xffffff),
        .shadow = rgb(0x9aa3b5),
        .diagrams = {rgb(0xc8480e), rgb(0x1260b8)},
        .magnitudes = blend({rgb(0x2f8fc7), rgb(0x5a62cc), rgb(0x8f36a6), rgb(0x9c1558), rgb(0x6b0c0c)}),
        .signedValues = blend({rgb(0x003f9e), rgb(0x2f7fd0), rgb(0xa0a4ad), rgb(0xe0583a), rgb(0xa30f0f)})};
    return theme == Theme::Dark ? dark : light;
}

}  // namespace sway
