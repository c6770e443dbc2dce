#pragma once

#include "ui/picture/label_placer.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// The plane on which the mouse draws. That of a plane model is z = 0.
struct WorkPlane {
    int axis = 2;      ///< It is at right angles to this axis.
    double level = 0;  ///< All its points have this coordinate along that axis.

    bool operator==(const WorkPlane&) const = default;
};

/// What a click would do. Its places are in the model's coordinates.
struct Preview {
    std::optional<Vec3> place;
    std::optional<Vec3> from;  ///< A line leads from here to the place.
    bool isArrow = false;      ///< That line is a force.
    bool isOnModel = false;    ///< The place is a node, or lies on a member.
    std::string text;

    bool operator==(const Preview&) const = default;
};

/// What the window draws in aid of drawing. No export has it.
struct Sketch {
    WorkPlane plane;
    double spacing = 1;
    Preview preview;
};

/// The lines of the work plane. They fill a flat view, and in perspective cover the sheet. Lines that would
/// crowd are left out. A node that has no member yet is a dot.
Layer gridLayer(const PictureContext& context, const Sketch& sketch);

/// A flat view has coordinates along its edges. In perspective the axes are named at their ends. They give
/// way to the `labels` that are there, and to a `panel`.
void labelGrid(const PictureContext& context, const Sketch& sketch, const std::optional<TextBox>& panel,
               std::vector<TextLabel>& labels);

/// The preview's marks. Its text is added to `labels`.
Layer previewLayer(const PictureContext& context, const Preview& preview, std::vector<TextLabel>& labels);

}  // namespace sway
