#include "ui/window/drawing_palette.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolButton>

#include "core/model/drawing.h"
#include "ui/panels/look.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

struct ToolEntry {
    DrawingTool tool;
    const char* name;
    Qt::Key key;
    const char* tip;
    Qt::CursorShape cursor = Qt::CrossCursor;
};

constexpr std::array<ToolEntry, 7> toolEntries{{
    {DrawingTool::Select, "Select", Qt::Key_V, "Read a node or a member, or pluck a node", Qt::ArrowCursor},
    {DrawingTool::Member, "Member", Qt::Key_A, "Add bars or beams, click by click"},
    {DrawingTool::Support, "Support", Qt::Key_S, "Put a pin, a roller or a clamp under a node"},
    {DrawingTool::Force, "Force", Qt::Key_O,
     "Add a force, the structure's own weight, a wind or an earthquake"},
    {DrawingTool::Mass, "Mass", Qt::Key_W, "Put a point mass on a node"},
    {DrawingTool::Move, "Move", Qt::Key_N, "Drag a node to a new place", Qt::SizeAllCursor},
    {DrawingTool::Erase, "Erase", Qt::Key_E, "Remove what you click"},
}};

/// Its buttons drop their names when the plots and the tables leave too little height.
class ToolColumn : public QWidget {
protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const QList<QToolButton*> buttons = findChildren<QToolButton*>();
        for (QToolButton* button : buttons) {
            const int needed = button->iconSize().height() + fontMetrics().height() + 6;
            button->setToolButtonStyle(height() / buttons.size() < needed ? Qt::ToolButtonIconOnly
                                                                          : Qt::ToolButtonTextUnderIcon);
        }
    }
};

void addPlaneActions(QMenu& menu, Session& session) {
    DrawingMode& drawing = session.drawing();
    QList<QAction*> actions;
    for (int axis = 0;
         const char* name : {"Draw on a side plane", "Draw on a front plane", "Draw on a level plane"}) {
        actions << menu.addAction(name, QKeySequence(Qt::Key_X + axis), &drawing, [&drawing, axis] {
            drawing.set(&DrawingOptions::plane,
                        {axis, drawing.anchor().value_or(drawing.preview().place.value_or(Vec3{}))[axis]});
        });
        ++axis;
    }
    for (const auto& [name, key, steps] :
         {std::tuple("Raise the plane", Qt::Key_Up, 1), std::tuple("Lower the plane", Qt::Key_Down, -1)}) {
        actions << menu.addAction(name, key, &drawing, [&session, &drawing, steps] {
            WorkPlane plane = drawing.options().plane;
            const double spacing = gridOf(session.scene()).spacing;
            plane.level = spacing * (std::round(plane.level / spacing) + steps);
            drawing.set(&DrawingOptions::plane, plane);
        });
    }
    const auto enable = [&session, actions] {
        for (QAction* action : actions) {
            const DrawingMode& mode = session.drawing();
            action->setEnabled((mode.uses(DrawingTool::Member) || mode.uses(DrawingTool::Move)) &&
                               session.scene().truss().dimension() == 3);
        }
    };
    QObject::connect(&drawing, &DrawingMode::changed, &menu, enable);
    QObject::connect(&session, &Session::modelOpened, &menu, enable);
}

}  // namespace

QAction* addDrawingActions(QMenu& menu, Session& session, QWidget& view) {
    DrawingMode& drawing = session.drawing();
    QAction* open = menu.addAction(themedIcon("draw"), "&Draw", &drawing,
                                   [&drawing](bool on) { drawing.set(&DrawingOptions::isOpen, on); });
    open->setCheckable(true);
    open->setToolTip("Show the tools that change this structure. File > New starts another.");
    QObject::connect(&drawing, &DrawingMode::changed, open,
                     [&drawing, open] { open->setChecked(drawing.options().isOpen); });
    menu.addSeparator();
    auto* tools = new QActionGroup(&menu);
    for (const ToolEntry& entry : toolEntries) {
        QAction* action =
            tools->addAction(menu.addAction(themedIcon(QString(entry.name).toLower()), entry.name, entry.key,
                                            &drawing, [&drawing, &view, &entry] {
                                                drawing.use(entry.tool);
                                                view.setFocus();
                                            }));
        const QString key = QKeySequence(entry.key).toString();
        action->setObjectName(QString("tool") + entry.name);
        action->setCheckable(true);
        action->setIconText(QString("%1 %2").arg(entry.name, "(" + key + ")"));
        action->setToolTip(action->iconText() + ": " + entry.tip);
        QObject::connect(&drawing, &DrawingMode::changed, action, [&drawing, &view, &entry, action] {
            if (drawing.uses(entry.tool)) {
                action->setChecked(true);
                view.setCursor(entry.cursor);
            }
        });
    }
    QObject::connect(&session, &Session::modelOpened, &view, [&drawing, &view] {
        if (drawing.uses(DrawingTool::Member)) {
            view.setFocus();  // Typed numbers are meant for the new drawing, and not for the last field in
                              // use.
        }
    });
    menu.addSeparator();
    addPlaneActions(menu, session);
    return open;
}

QWidget* withDrawingPalette(QWidget& view, const QMenu& menu, Session& session) {
    QWidget* palette = named("drawingPalette", new ToolColumn);
    QBoxLayout* column = layOut(palette, Qt::Vertical, {5, 3, 5, 3}, 3, {});
    for (QAction* action : menu.findChild<QActionGroup*>()->actions()) {
        auto* button = named(action->objectName() + "Button", new QToolButton);
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({20, 20});
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        button->setMaximumHeight(52);
        button->setMinimumWidth(button->sizeHint().width());
        column->addWidget(button, 1);
    }
    column->addStretch();
    QWidget* bar = makeDrawingBar(session, view);
    QWidget* status = makeDrawingStatus(session);
    bar->setMinimumWidth(320);  // The options must not widen the window.

    auto* whole = new QWidget;
    layOut(whole, Qt::Horizontal, {}, 0,
           {palette, layOut(nullptr, Qt::Vertical, {}, 0, {bar, status, Stretched{&view}})})
        ->setStretch(1, 1);
    const auto show = [=, &session] {
        for (QWidget* part : {palette, bar, status}) {
            part->setVisible(session.drawing().options().isOpen);
        }
    };
    QObject::connect(&session.drawing(), &DrawingMode::changed, whole, show);
    show();
    return whole;
}

}  // namespace sway
