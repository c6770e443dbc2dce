#pragma once

#include "core/model/drawing.h"
#include "core/model/unit_labels.h"
#include "ui/tools/snapping.h"

namespace sway {

/// Each click draws a member from the place of the last. A drag draws one, but in space only from the
/// structure, since a drag elsewhere turns the view.
class MemberTool : public Tool {
public:
    explicit MemberTool(const ToolContext& context) : Tool(context) {
        QObject::connect(&drawing(), &DrawingMode::placeTyped, context.widget, [this](const Vec3& place) {
            if (isInUse()) {
                goTo(place);
            }
        });
        // After an undo, the chain goes on from where the member that was taken back began.
        QObject::connect(&session().document(), &Document::changed, context.widget, [this] {
            if (isInUse() && drawing().anchor() && last_ && session().scene().model == last_->model) {
                drawing().setAnchor(last_->from);
            }
        });
    }

    void hover(const QPointF& mouse) override {
        if (!isInUse()) {
            return;
        }
        const std::optional<Snap> snap = snapAt(mouse);
        if (!snap) {
            drawing().setPreview({});
            return;
        }
        const Scene& scene = session().scene();
        const std::optional<Vec3>& from = drawing().anchor();
        std::string text = "(" + describePlace(snap->place, scene.truss().dimension()) + ")";
        if (from && *from != snap->place) {
            text = withUnit(scene, norm(snap->place - *from), Quantity::Length, 4) + " to " + text;
        }
        drawing().setPreview(
            {.place = snap->place, .from = from, .isOnModel = snap->isOnModel(), .text = text});
    }

    bool press(const QMouseEvent& event) override {
        if (!isInUse() || event.modifiers() != Qt::NoModifier) {
            return false;
        }
        if (event.button() == Qt::RightButton) {
            drawing().setAnchor({});
        }
        start_ = snapAt(event.position());
        return event.button() == Qt::LeftButton && event.type() == QEvent::MouseButtonPress && start_ &&
               (start_->isOnModel() || session().scene().truss().dimension() == 2);
    }

    void drag(const Drag& drag) override {
        if (const std::optional<Snap> start = std::exchange(start_, std::nullopt)) {
            setAnchor(start->place);
        }
        hover(drag.position);
    }

    void release(const QMouseEvent& event) override {
        click(event);
        drawing().setAnchor({});
    }

    bool click(const QMouseEvent& event) override {
        if (const std::optional<Snap> snap = isInUse() ? snapAt(event.position()) : std::nullopt) {
            goTo(snap->place);
        }
        return isInUse();
    }

    bool doubleClick(const QMouseEvent& /*event*/) override {
        if (isInUse()) {
            drawing().setAnchor({});
        }
        return isInUse();
    }

private:
    struct Step {
        std::shared_ptr<const Model> model;  ///< This is the model before it.
        Vec3 from;
    };

    [[nodiscard]] bool isInUse() const { return drawing().uses(DrawingTool::Member); }

    [[nodiscard]] std::optional<Snap> snapAt(const QPointF& mouse) const {
        const Snapper snapper(context());
        return snapper.at(mouse, snapper.usablePlane(), drawing().anchor());
    }

    /// The work plane follows, so that the next member can be drawn level with this place.
    void setAnchor(const Vec3& place) {
        const int axis = Snapper(context()).usablePlane().axis;
        drawing().setAnchor(place);
        drawing().set(&DrawingOptions::plane, {axis, place[axis]});
    }

    void goTo(const Vec3& place) {
        const std::optional<Vec3> from = drawing().anchor();
        if (from == place) {
            drawing().setAnchor({});
            return;
        }
        last_.reset();
        if (from) {
            const Step step{session().scene().model, *from};
            if (!session().draw("draw a member", [&](Scene& scene) {
                    scene = withMember(scene, *from, place, drawing().options().element);
                })) {
                return;
            }
            last_ = session().scene().model == step.model ? std::nullopt : std::optional(step);
        }
        setAnchor(place);
    }

    std::optional<Snap> start_;
    std::optional<Step> last_;
};

}  // namespace sway
