#include <gtest/gtest.h>
#include <vtkLogger.h>

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDrag>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QStandardItemModel>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <iostream>
#include <random>

#include "core/base/text.h"
#include "core/model/drawing.h"
#include "tests/ui/window_fixture.h"
#include "ui/lessons/catalogue.h"
#include "ui/picture/captions.h"
#include "ui/window/viewport.h"

namespace sway::test {
namespace {

/// Works the window at random. The threads' timing makes two runs of a SWAYLAB_MONKEY_SEED drift apart.
class Monkey : public Window {
protected:
    int below(std::ptrdiff_t count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    template <class List>
    auto oneOf(const List& list) {
        return list[below(std::ssize(list))];
    }

    /// Calls `use` on a control of this kind that a user could reach, if there is one.
    template <class Widget, class Use>
    std::string onAny(const QWidget& within, const Use& use) {
        QList<Widget*> widgets = within.findChildren<Widget*>();
        widgets.removeIf([&](const Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->window() != window.get() ||
                   widget->objectName() == "exportButton";
        });
        if (widgets.isEmpty()) {
            return "nothing";
        }
        Widget& widget = *oneOf(widgets);
        const std::string name = widget.objectName().toStdString();
        return name + " " + use(widget).toStdString();
    }

    QPoint anywhere() {
        const auto positions = window->viewport().picker().nodePositions();
        const std::optional<QPointF> node =
            positions.empty() || below(3) == 0 ? std::nullopt : oneOf(positions);
        const QRect area = window->viewport().rect();
        return node && area.contains(node->toPoint()) ? node->toPoint()
                                                      : QPoint(below(area.width()), below(area.height()));
    }

    std::string useControl(const QWidget& within) {
        switch (below(5)) {
            case 0:
                return onAny<QSlider>(within, [&](QSlider& slider) {
                    slider.setValue(slider.minimum() + below(slider.maximum() - slider.minimum() + 1));
                    return QString::number(slider.value());
                });
            case 1:
                return onAny<QComboBox>(within, [&](QComboBox& choice) {
                    QTest::keyClick(&choice, oneOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down,
                                                              Qt::Key_Home, Qt::Key_End}));
                    return choice.currentText();
                });
            case 2:
                return onAny<QLineEdit>(within, [&](QLineEdit& field) {
                    QString text = oneOf(QStringList{"0", "-1", "0.01", "0.5", "2", "7", "40", "1e-9",
                                                     "1e-30", "1e12", "1e30", "1e300", "1-3", "x", ""});
                    field.setFocus();
                    field.selectAll();
                    QTest::keyClick(&field, Qt::Key_Delete);
                    QTest::keyClicks(&field, text);
                    if (below(3) == 0) {
                        return text + " and no Enter";
                    }
                    QTest::keyClick(&field, Qt::Key_Return);
                    return text;
                });
            default:
                return onAny<QAbstractButton>(within, [](QAbstractButton& button) {
                    const QString text = button.text();
                    QTest::mouseClick(&button, Qt::LeftButton, {}, QPoint(6, button.height() / 2));
                    return text;
                });
        }
    }

    /// The controls of members and supports show only for a selection, in panels that are seldom unfolded.
    std::string editSelection() {
        const Truss& truss = scene().truss();
        if (truss.barCount() > 0 && (session().selection().empty() || below(4) == 0)) {
            const int bar = below(truss.barCount());
            below(2) == 0 ? session().selection().selectBar(bar)
                          : session().selection().select({truss.bars()[bar][0], truss.bars()[bar][below(2)]});
        }
        auto& heading = find<QAbstractButton>(oneOf(QStringList{
            "Edit the structure", "Edit the structure", "Supports", "Material and damping", "All loads"}));
        heading.setChecked(true);
        return useControl(*heading.parentWidget());
    }

    /// A drawing that opens with rigid joints, and a frame in space with a hinge, a brace and a line load.
    [[nodiscard]] std::vector<std::string> writeFrames() const {
        return {scratch_.write("portal.obj", "v 0 0 0\nv 0 3 0\nv 6 3 0\nv 6 0 0\nl 1 2 3 4\n"),
                scratch_.write("bent.json", R"({"swaylab": 1, "model": {
                    "nodes": [[0, 0, 0], [0, 0, 3], [4, 0, 3], [4, 3, 3], [4, 3, 0]],
                    "bars": [[1, 2], [2, 3], [3, 4], [4, 5], [2, 5]], "element": "beam",
                    "members": [{"bars": [3], "hinges": "end"}, {"bars": [5], "element": "bar"}]},
                    "loads": [{"type": "line", "bars": [2], "force": [0, 0, -1000]}]})")};
    }

    std::string exportSomething() {
        if (!find<QAction>("exportAction").isEnabled()) {
            find<QAbstractButton>("exportingCancel").click();
            return "cancel the export";
        }
        find<QAction>("exportAction").trigger();
        const std::string file = oneOf(std::vector<std::string>{"a.csv", "a.png", "a.mp4"});
        std::filesystem::remove(scratch_.path(file));
        find<QLineEdit>("exportFile").setText(QString::fromStdString(scratch_.path(file)));
        find<QAbstractButton>("export").click();
        return "export " + file;
    }

    /// Several strokes follow each other, since one alone would seldom make anything stand.
    std::string draw() {
        if (below(12) == 0) {
            session().document().replace(newScene(2 + below(2), {}), {});
        }
        const QString tool = oneOf(QStringList{"Member", "Member", "Member", "Support", "Support", "Force",
                                               "Mass", "Move", "Move", "Erase", "Select"});
        find<QAction>("tool" + tool).trigger();
        for (int stroke = below(4); stroke >= 0; --stroke) {
            if (below(4) == 0 || tool == "Move") {
                drag(window->viewport(), anywhere(), anywhere());
            } else if (below(6) == 0) {
                for (const char letter :
                     oneOf(std::vector<std::string>{"3", "0", "2, 1", "@1,1,1", "4<60", "1e30", "-"})) {
                    QTest::keyClick(window->windowHandle(), letter);
                }
                QTest::keyClick(window->windowHandle(), Qt::Key_Return);
            } else {
                QTest::mouseClick(&window->viewport(), Qt::LeftButton, {}, anywhere());
            }
            QTest::qWait(below(10));
        }
        return "draw with " + tool.toStdString();
    }

    /// Chance alone would seldom leave linear geometry.
    std::string destabilise() {
        const int lot = below(3);
        if (lot == 0) {
            session().setGeometry(static_cast<Geometry>(below(3)));
            return "choose a geometry";
        }
        if (lot == 1 && scene().truss().barCount() > 0) {
            session().breakMember(below(scene().truss().barCount()));
            return "break a member";
        }
        auto& tabs = find<QTabWidget>("plotTabs");
        find<QAction>("showPlots").setChecked(true);
        tabs.setCurrentIndex(tabs.count() - 1);
        return useControl(*tabs.currentWidget());
    }

    std::string act() {
        const int lot = below(285);
        if (lot >= 260) {
            return destabilise();
        }
        if (lot >= 200) {
            return draw();
        }
        if (lot < 2) {
            window->resize(1100 + below(300), 640 + below(200));
            return "resize";
        }
        if (lot < 80) {
            return useControl(*window);
        }
        if (lot < 120) {
            return editSelection();
        }
        if (lot < 150) {
            QTest::mouseClick(&window->viewport(), Qt::LeftButton,
                              oneOf(std::array{Qt::NoModifier, Qt::ControlModifier, Qt::AltModifier}),
                              anywhere());
            return "pick";
        }
        if (lot < 156) {
            drag(window->viewport(), anywhere(), anywhere(),
                 below(3) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
            return "drag";
        }
        if (lot < 176) {
            below(3) > 0 ? session().document().history().undo() : session().document().history().redo();
            return "undo or redo";
        }
        if (lot < 190) {
            const QKeySequence key = oneOf(QStringList{"Space", "G", "K", "R", "F", "P", "M", "T", "C", ".",
                                                       "Del", "PgDown", "Esc", "2"});
            for (QAction* action : window->actions()) {
                if (action->shortcut() == key) {
                    action->trigger();
                }
            }
            find<QTabWidget>("plotTabs").setCurrentIndex(below(find<QTabWidget>("plotTabs").count()));
            return key.toString().toStdString();
        }
        if (lot < 193) {
            session().cancel();
            return "cancel";
        }
        if (lot < 196) {
            session().loader().open({{oneOf(frames_)}});
            return "open a frame";
        }
        if (lot < 199) {
            const std::string input =
                below(8) == 0 ? scratch_.write("broken.json", "{") : oneOf(readCatalogue()).input;
            session().loader().open({{input == "eiffel-large" ? "eiffel" : input}}, true);
            return "open " + input;
        }
        return exportSomething();
    }

    void expectOnlyNumbers() {
        QStringList texts;
        for (const QLabel* label : window->findChildren<QLabel*>()) {
            texts << (label->isVisible() ? label->text() : "");
        }
        if (const PlaybackFrame& now = session().playback().frame(); now.setup) {
            const Captions captions = captionsFor(
                *now.setup, displayOf(now.snapshot, session().playback().display()), now.snapshot);
            texts << QString::fromStdString(joined(captions.facts) + " " + captions.time + " " +
                                            joined(captions.legend.value_or(ColourLegend{}).ticks));
            EXPECT_TRUE(std::ranges::all_of(now.snapshot.displacements,
                                            [](float value) { return std::isfinite(value); }));
        }
        EXPECT_EQ(texts.filter(QRegularExpression("\\b(nan|inf)\\b")).join('\n').toStdString(), "");
    }

    /// A job that is merely long can be cancelled.
    void expectNothingStale() {
        if (!QTest::qWaitFor([&] { return !session().isBusy(); }, 4000)) {
            session().cancel();
        }
        const bool playing = session().playback().isPlaying();
        session().playback().lookBack(HUGE_VAL);
        session().playback().setPlaying(playing);
        settle();
        const AnalysisQueue& analyses = session().analyses();
        const Scene wanted = withPulledNode(analyses.sceneInForce(), analyses.pulledNode());
        EXPECT_TRUE(session().playback().problem() || sameButForView(shown.setup->scene, wanted));
    }

private:
    std::mt19937 random_{static_cast<unsigned>(qEnvironmentVariableIntValue("SWAYLAB_MONKEY_SEED"))};
    Scratch scratch_;
    std::vector<std::string> frames_ = writeFrames();
};

TEST_F(Monkey, FindsNoCrashHangOrStaleResult) {
    const int actions = qEnvironmentVariableIntValue("SWAYLAB_MONKEY_ACTIONS");
    if (actions == 0) {
        GTEST_SKIP() << "set SWAYLAB_MONKEY_ACTIONS to run it";
    }
    vtkLogger::AddCallback(
        "monkey", [](void*, const vtkLogger::Message& error) { ADD_FAILURE() << error.message; }, nullptr,
        vtkLogger::VERBOSITY_ERROR);
    start(open({writeFrames().back()}));
    QObject::connect(&session().document(), &Document::changed, window.get(), [&] {
        if (below(4) == 0) {
            window->viewport().grabFramebuffer();  // Qt may repaint before the edit's first frame
        }
    });
    // To drag the selected text of a banner starts a loop that waits for a real mouse.
    QTimer endOfDrags;
    QObject::connect(&endOfDrags, &QTimer::timeout, &QDrag::cancel);
    endOfDrags.start(500);

    for (int action = 1; action <= actions && !HasFailure(); ++action) {
        std::cout << action << ": " << std::flush << act() << '\n';  // the trail, should it crash
        QTest::qWait(1 + below(10));
        for (QDialog* dialog : window->findChildren<QDialog*>(Qt::FindDirectChildrenOnly)) {
            dialog->reject();
        }
        expectOnlyNumbers();
        if (action % 40 == 0) {
            expectNothingStale();
        }
    }
    session().document().replace(open({"eiffel-large"}), {});
    ASSERT_TRUE(session().isBusy());
    QTest::qWait(300);
    window.reset();
    vtkLogger::RemoveCallback("monkey");
}

}  // namespace
}  // namespace sway::test
