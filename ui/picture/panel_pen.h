#pragma once

#include "ui/picture/callouts.h"

namespace sway {

using TextLines = std::vector<std::string>;

/// Draws on a panel that lies flat on the picture, in pixels of a 640-line picture from its lower left
/// corner. It uses triangles alone, since the overlay's lines would lie under the panel's background.
class PanelPen {
public:
    PanelPen(Picture& picture, LayerBuilder& overlay, const PictureContext& context, const Vec3& corner)
        : picture_(picture), overlay_(overlay), context_(context), corner_(corner) {}

    /// How a vector of the model looks on the screen.
    [[nodiscard]] Vec3 seen(const Vec3& vector) const;
    /// Its unit vector there. One that points at the viewer is drawn aslant.
    [[nodiscard]] Vec3 directionOf(const Vec3& vector) const;

    void fill(const std::vector<Vec3>& corners, const Colour& colour);
    void rectangle(const Vec3& low, const Vec3& high, const Colour& colour);
    void disc(const Vec3& centre, double radius, const Colour& colour);

    void line(const Vec3& from, const Vec3& to, double width, const Colour& colour);

    void arrow(const Vec3& from, const Vec3& to, const Colour& colour);

    /// Half a turn on one `side` of the centre, anticlockwise if the moment points at the viewer.
    void arc(const Vec3& centre, double radius, const Vec3& side, const Vec3& moment, const Colour& colour);

    [[nodiscard]] static TextLabel label(const std::string& text, const Colour& colour);
    void write(TextLabel text, const Vec3& at, TextLabel::Alignment alignment);

    /// The lines will stand on that side of the point, once finishNotes() is called.
    void note(TextLines lines, const Vec3& at, const Vec3& side, const Colour& colour);

    /// Writes the notes within `cell`, and not within `kept` of its middle. One that finds no room by its
    /// point goes to a corner, and a faint line leads there.
    void finishNotes(const Box& cell, double kept);

    [[nodiscard]] static Vec3 leftOf(const Vec3& along) { return normalised({-along[1], along[0]}); }

private:
    struct Note {
        TextLines lines;
        Vec3 at, side;
        Colour colour;
    };

    [[nodiscard]] Vec3 placeOf(const Vec3& at) const { return corner_ + context_.pixel * at; }

    Picture& picture_;
    LayerBuilder& overlay_;
    const PictureContext& context_;
    Vec3 corner_;
    LayerBuilder ink_;
    std::vector<Note> notes_;
};

}  // namespace sway
