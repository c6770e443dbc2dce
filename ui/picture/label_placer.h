#pragma once

#include <map>

#include "ui/picture/picture.h"

namespace sway {

/// A rectangle on the screen, in pixels.
struct TextBox {
    ScreenPoint centre;
    double halfWidth = 0;
    double halfHeight = 0;
    double angle = 0;  ///< It is turned anticlockwise by so many degrees.

    [[nodiscard]] bool overlaps(const TextBox& other) const;
};

/// The room that a line of text takes.
TextBox boxOf(const TextLabel& label);

/// Finds places for text that cover no other text, and as little as can be of what is drawn.
///
/// A label with a key does not flicker while the structure moves. It keeps its place from one picture to the
/// next, and never goes back to one that it had to leave. If it has none left, it stays away until there has
/// been room for it for some seconds.
class LabelPlacer {
public:
    enum class Subject : std::uint8_t { Member, Moment, Load, LineLoad, Axle, Reaction, FreeBody };
    using Key = std::pair<Subject, int>;

    struct Place {
        TextBox box;
        double cost = 0;  ///< Covering 8 pixels of a line costs about 1.
    };

    /// Starts a picture. Text keeps off the lines of `drawn` where it can.
    void begin(const Projection& projection, std::vector<Layer> drawn);
    /// The next picture is laid out afresh.
    void forget() { memory_.clear(); }

    /// No text will cover this.
    void reserve(const TextBox& box) { taken_.push_back(box); }
    /// Reserves the best of the places that are free and cost no more than `mostCost`, and returns it. A key
    /// must come with the same choices each time, of which there are at most 64.
    std::optional<TextBox> place(std::optional<Key> key, const std::vector<Place>& places,
                                 double mostCost = HUGE_VAL);
    /// The index of the place that hides least, for a panel that must go somewhere. Text counts for much.
    [[nodiscard]] std::size_t clearest(std::optional<Key> key, const std::vector<Place>& places);
    /// How much of the drawn lines a box covers, in the units of a place's cost.
    [[nodiscard]] double inkUnder(const TextBox& box);
    /// The same for the text and the panels that it touches.
    [[nodiscard]] double textUnder(const TextBox& box) const;

private:
    struct Memory {
        std::optional<std::size_t> place;
        std::uint64_t left = 0;  ///< It has a bit for each place that it had to leave.
        int picturesWithRoom = 0;
    };

    [[nodiscard]] bool isFree(const TextBox& box) const;
    void drawInk();

    Projection projection_;
    std::vector<Layer> drawn_;
    std::vector<bool> ink_;  ///< A coarse raster of their lines, which is made when it is first needed.
    std::vector<TextBox> taken_;
    std::map<Key, Memory> memory_;
};

}  // namespace sway
