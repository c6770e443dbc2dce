#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/vec3.h"

namespace sway {

/// Red, green and blue, each in [0, 1].
using Colour = std::array<double, 3>;
using Rgba = std::array<std::uint8_t, 4>;
constexpr std::size_t colourMapSize = 256;

/// A point of a picture, in single precision.
struct Vertex {
    float x, y, z;

    Vertex(const Vec3& at) : x(at[0]), y(at[1]), z(at[2]) {}
    operator Vec3() const { return {x, y, z}; }
};

/// An array that never changes, so that successive pictures can share it and a renderer can keep its copy.
template <class T>
class SharedArray : public std::span<const T> {
public:
    SharedArray() = default;
    SharedArray(std::vector<T> values) : owner_(std::make_shared<const std::vector<T>>(std::move(values))) {
        std::span<const T>::operator=(*owner_);
    }

private:
    std::shared_ptr<const std::vector<T>> owner_;
};

/// Dots, lines and triangles that are drawn in one style. Sizes are in pixels.
struct Layer {
    SharedArray<Vertex> vertices;
    SharedArray<int> dots, lines, triangles;  ///< Each takes one, two or three indices of vertices.

    // A layer has at most one of the next three arrays. With none, all of it has `colour`.
    SharedArray<Rgba> vertexColours;
    SharedArray<Rgba> lineColours;
    /// Each vertex's place on `colourMap`, from 0 to 1. A line passes through the colours between its ends'.
    SharedArray<float> levels;
    SharedArray<Colour> colourMap;  ///< It has colourMapSize colours.
    Colour colour{1, 1, 1};
    double opacity = 1;
    double brightness = 1;  ///< It multiplies every colour.

    double lineWidth = 1;
    double dotSize = 1;
    bool isLit = false;  ///< Lines are shaded as tubes, and dots as balls.

    [[nodiscard]] bool isEmpty() const { return dots.empty() && lines.empty() && triangles.empty(); }
};

/// A place in pixels from the lower left corner.
struct ScreenPoint {
    double x = 0;
    double y = 0;
};

/// One line of text.
struct TextLabel {
    enum class Alignment : std::uint8_t { Left, Centre, Right };

    std::string text;
    ScreenPoint at;  ///< The line is centred on this height.
    int size = 0;    ///< in pixels
    Colour colour{};
    Alignment alignment = Alignment::Left;
    bool isBold = false;
    Colour backdrop{};
    double backdropOpacity = 0;
    bool hasWideFont = false;  ///< It is set in the font that has a true minus, whether it needs that or not.
    double angle = 0;          ///< It is turned anticlockwise about `at`, by so many degrees.
};

struct PictureSize {
    int width = 1;
    int height = 1;

    bool operator==(const PictureSize&) const = default;
};

/// The camera of a picture: how space is mapped to its pixels.
struct Projection : PictureSize {
    Vec3 focus;  ///< It is seen in the middle.
    Vec3 right{1, 0, 0}, up{0, 0, 1}, towardEye{0, -1, 0};
    double halfHeight = 1;  ///< of what is seen at the focus
    double distance = 10;   ///< from the focus to the eye
    double depth = 4;       ///< Nothing is further than this before or behind the focus.
    bool isParallel = true;

    /// Empty for a point behind the eye.
    [[nodiscard]] std::optional<ScreenPoint> onScreen(const Vec3& point) const {
        const Vec3 offset = point - focus;
        const double away = isParallel ? 1 : 1 - dot(offset, towardEye) / distance;
        const double scale = 0.5 * height / (halfHeight * away);
        const ScreenPoint at{0.5 * width + scale * dot(offset, right),
                             0.5 * height + scale * dot(offset, up)};
        return away > 0 ? std::optional(at) : std::nullopt;
    }
};

/// All that is drawn, as plain geometry, colours and text. A renderer or a writer draws the members in their
/// order here, and decides nothing. A copy is cheap.
struct Picture {
    Projection projection;
    Colour backgroundTop{}, backgroundBottom{};
    bool isTransparent = false;     ///< It has no background.
    std::array<Layer, 2> backdrop;  ///< They are in space, behind all the other layers.
    std::vector<Layer> layers;      ///< They are in space, and what is nearer hides what is further.
    std::vector<Layer> foreground;  ///< They are in space too, but nothing above hides them.
    Layer overlay;  ///< Its vertices are screen points. It lies over them, and under the text.
    std::vector<TextLabel> labels;
};

}  // namespace sway
