#pragma once

#include <QObject>

#include "core/model/unit_labels.h"
#include "ui/picture/sketch.h"

namespace sway {

enum class DrawingTool : std::uint8_t { Select, Member, Move, Support, Force, Mass, Erase };

/// A roller stands on level ground, and a wall roller against a wall.
enum class SupportChoice : std::uint8_t { Pin, Roller, WallRoller, Clamp };
inline constexpr std::array supportChoiceNames{"Pin", "Roller", "Wall roller", "Clamp"};

/// What the next click draws. Values are in the scene's units.
struct DrawingOptions {
    bool isOpen = false;  ///< The palette and the grid show, and a loose structure is no error.
    DrawingTool tool = DrawingTool::Select;
    ElementKind element = ElementKind::PinnedBar;
    SupportChoice support = SupportChoice::Pin;
    double force = 1;
    double forcePerLength = 1;
    bool spreadsForce = false;  ///< The force tool loads a member along its length.
    double mass = 1;
    bool snapsToGrid = true;
    WorkPlane plane;

    bool operator==(const DrawingOptions&) const = default;
};

/// The unit of the force tool's load. It is that of a drawing even before the first step makes the scene one,
/// so that it does not change under the user's hand.
ShownUnit unitOfForceTool(Scene scene, const DrawingOptions& options);

/// What the palette, the tools and the view share while the user draws. None of it belongs to the scene.
class DrawingMode : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const DrawingOptions& options() const { return options_; }
    [[nodiscard]] bool uses(DrawingTool tool) const { return options_.tool == tool; }
    /// Where the member that is being drawn begins, or the node that is to be moved lies.
    [[nodiscard]] const std::optional<Vec3>& anchor() const { return anchor_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }

    /// Takes the options that suit a model which has just been opened.
    void startWith(const Scene& scene);
    /// Takes the force and the mass that are usual in the scene's units.
    void takeValuesFor(const Scene& scene);
    void setOptions(DrawingOptions options);
    template <class Value>
    void set(Value DrawingOptions::* option, const std::type_identity_t<Value>& value) {
        DrawingOptions changed = options_;
        changed.*option = value;
        setOptions(changed);
    }
    /// Opens the palette too.
    void use(DrawingTool tool);
    /// Ends the chain of members, or else puts the tool away. Returns whether there was either to do.
    bool stepBack();
    void setAnchor(const std::optional<Vec3>& anchor);
    void setPreview(Preview preview);

Q_SIGNALS:
    /// The options or the anchor have changed.
    void changed();
    void previewChanged();
    /// It stands for a click at that place.
    void placeTyped(const sway::Vec3& /*place*/);
    /// It says why a click or a typed value did nothing.
    void refused(const QString& /*reason*/);

private:
    DrawingOptions options_;
    std::optional<Vec3> anchor_;
    Preview preview_;
};

}  // namespace sway
