#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

#include "core/model/drawing.h"
#include "core/model/templates.h"
#include "tests/ui/window_fixture.h"

namespace sway::test {
namespace {

class Modelling : public Window {
protected:
    void startWithWarren() { start(makeFromTemplate(templates().front(), {5, 20, 3, 10})); }
    [[nodiscard]] QUndoStack& history() const { return session().document().history(); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        window->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), patience));
        QTest::keyClick(window->windowHandle(), key, modifiers);
    }
    void typeKeys(const std::string& text) const {
        for (const char letter : text) {
            letter == '\n' ? press(Qt::Key_Return) : QTest::keyClick(window->windowHandle(), letter);
            QTest::qWait(1);
        }
    }
    void openDialog(Qt::Key key) {
        press(key, Qt::ControlModifier);
        ASSERT_TRUE(QTest::qWaitForWindowActive(&find("previewDialog"), patience));
    }

    QTableView& table(bool ofMembers) {
        if (!find("tables").isVisible()) {
            press(Qt::Key_D);
        }
        find<QTabWidget>("tableTabs").setCurrentIndex(ofMembers ? 1 : 0);
        QTest::qWait(30);
        return find<QTableView>(ofMembers ? "membersTable" : "nodesTable");
    }
    static QModelIndex cellIn(const QTableView& view, int row, const QString& heading) {
        int column = 0;
        while (column < view.model()->columnCount() &&
               !view.model()->headerData(column, Qt::Horizontal).toString().startsWith(heading)) {
            ++column;
        }
        return view.model()->index(row, column);
    }
    void clickCell(QTableView& view, int row, const QString& heading) {
        view.scrollTo(cellIn(view, row, heading));
        click(*view.viewport(), view.visualRect(cellIn(view, row, heading)).center());
    }
    void paste(const QString& text) const {
        QApplication::clipboard()->setText(text);
        press(Qt::Key_V, Qt::ControlModifier);
    }
};

TEST_F(Modelling, ATemplateFollowsItsParametersAndIsOneStepOfUndo) {
    start(mast(2));
    const Scene before = scene();
    openDialog(Qt::Key_T);
    choose("templateKind", "Pratt");
    type("templateBaysField", "4");
    type("templateSpanField", "16");
    settle();
    // The first bay of the lower chord has R · 4 m / 3 m, with R = 15 kN.
    EXPECT_NEAR(shown.snapshot.axialForces.at(0), 20e3, 1);
    QTest::keyClick(&find("templateBaysSlider"), Qt::Key_End);
    EXPECT_EQ(scene().truss().nodeCount(), 40);
    click("previewOk");
    EXPECT_EQ(scene().truss().nodeCount(), 40);
    EXPECT_EQ(history().count(), 1);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(scene() == before);
}

TEST_F(Modelling, CancelLeavesNoTrace) {
    startWithWarren();
    session().edit("damping", [](Scene& edited) { edited.damping.ratio = 0.1; });
    history().undo();
    settle();
    const Scene before = scene();
    const QPoint corner = positionOf(5);
    for (const Qt::Key key : {Qt::Key_T, Qt::Key_D, Qt::Key_M, Qt::Key_R}) {
        session().selection().select({4, 5, 10});
        openDialog(key);
        EXPECT_FALSE(scene() == before);
        session().refit();
        click("previewCancel");
        EXPECT_TRUE(scene() == before);
        EXPECT_EQ(session().selection().nodes(), (NodeList{4, 5, 10}));
        settle();
        EXPECT_LE((positionOf(5) - corner).manhattanLength(), 10);
        EXPECT_TRUE(history().canRedo() && !history().canUndo());
        EXPECT_TRUE(session().document().unsaved().empty());
    }
}

TEST_F(Modelling, AnEditKeepsThePreviewAndUndoDropsIt) {
    startWithWarren();
    openDialog(Qt::Key_M);
    session().edit("damping", [](Scene& edited) { edited.damping.ratio = 0.1; });
    EXPECT_EQ(window->findChild<QDialog*>("previewDialog"), nullptr);
    EXPECT_EQ(scene().truss().nodeCount(), 21);
    EXPECT_EQ(history().count(), 2);
    openDialog(Qt::Key_R);
    history().undo();
    EXPECT_EQ(window->findChild<QDialog*>("previewDialog"), nullptr);
    EXPECT_EQ(scene().truss().nodeCount(), 21);
}

TEST_F(Modelling, ATemplateKeepsItsButtonsInPlaceAndIsWhatACopyActsOn) {
    start(open({"a-frame"}));
    openDialog(Qt::Key_T);
    const QPoint button = find("previewOk").mapToGlobal(QPoint());
    for (const char* kind : {"Storey frame", "Warren"}) {
        choose("templateKind", kind);
        settle();
        EXPECT_EQ(find("previewOk").mapToGlobal(QPoint()), button) << kind;
    }
    const int nodes = scene().truss().nodeCount();
    find<QAction>("spaceAction").trigger();
    EXPECT_EQ(scene().truss().nodeCount(), 2 * nodes);
    EXPECT_NE(nodes, 8);
}

TEST_F(Modelling, ABridgeIsRepeatedAndTakenIntoSpace) {
    startWithWarren();
    openDialog(Qt::Key_R);
    type("repeatOffsetX", "0");
    EXPECT_FALSE(find("previewOk").isEnabled());
    type("repeatOffsetX", "20");
    type("repeatCountField", "1");
    click("previewOk");
    EXPECT_EQ(scene().truss().bounds().extent(), (Vec3{40, 3}));
    find<QAction>("spaceAction").trigger();
    type("spaceSpacing", "5");
    click("previewOk");
    settle();
    EXPECT_EQ(scene().truss().bounds().extent(), (Vec3{40, 5, 3}));
    EXPECT_FALSE(session().playback().problem());
    EXPECT_EQ(history().count(), 2);
}

TEST_F(Modelling, AModelIsPastedIntoAnEmptySceneAndItsForcesAreCopiedOut) {
    start(newScene(2, Units{}));
    clickCell(table(false), 0, "x");
    paste("x\ty\tSupport\tFy (kN)\r\n0\t0\tpin\t\r\n8\t0\troller\t\r\n4\t3\t\t-6,5\r\n");
    QTableView& members = table(true);
    clickCell(members, 0, "From");
    paste("1\t2\n2\t3\n");
    clickCell(members, 2, "From");
    typeKeys("3\n1\n");
    EXPECT_EQ(history().count(), 3);
    settle();
    ASSERT_TRUE(eventually([&] { return !cellIn(members, 0, "Force").data().toString().isEmpty(); }));
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_C, Qt::ControlModifier);
    const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(lines.size(), 4);
    const int force = cellIn(members, 0, "Force").column();
    EXPECT_EQ(lines[0].split('\t')[force], "Force (kN)");
    EXPECT_NEAR(lines[1].split('\t')[force].toDouble(), 3.25 * 4 / 3, 1e-4);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(history().count(), 3);
    QTableView& nodes = table(false);
    EXPECT_NEAR(cellIn(nodes, 1, "Ry").data().toDouble(), 3.25, 1e-3);
}

TEST_F(Modelling, ABadCellIsNamedAndChangesNothing) {
    startWithWarren();
    const Scene before = scene();
    clickCell(table(false), 0, "x");
    paste("-1\t0\n4\tabc\n");
    EXPECT_TRUE(find("tablesMessage").isVisible());
    EXPECT_TRUE(mentions(find<QLabel>("tablesMessage").text().toStdString(), {"Row 2, column y", "abc"}));
    EXPECT_TRUE(scene() == before);
    typeKeys("-1.5\n");
    EXPECT_EQ(scene().truss().nodes()[0][0], -1.5);
    EXPECT_FALSE(find("tablesMessage").isVisible());
}

TEST_F(Modelling, SortedRowsFollowTheSelectionAndStayPutWhileItPlays) {
    start(mast(3));
    QTableView& members = table(true);
    ASSERT_TRUE(eventually([&] { return cellIn(members, 0, "Force").data().toDouble() != 0; }));
    const int force = cellIn(members, 0, "Force").column();
    const auto column = [&](const char* heading) {
        return transformed(allIndices(scene().truss().barCount()),
                           [&](int row) { return cellIn(members, row, heading).data().toDouble(); });
    };
    press(Qt::Key_Space);
    settle();
    members.scrollTo(members.model()->index(0, force));
    click(*members.horizontalHeader()->viewport(), {members.columnViewportPosition(force) + 20, 8});
    const std::vector<double> forces = column("Force");
    const std::vector<double> numbers = column("Member");
    EXPECT_TRUE(std::ranges::is_sorted(forces));
    press(Qt::Key_Space);

    session().selection().selectBar(static_cast<int>(numbers[5]) - 1);
    EXPECT_EQ(members.currentIndex().row(), 5);
    clickCell(members, 1, "Area");
    const int bar = static_cast<int>(numbers[1]) - 1;
    EXPECT_EQ(session().selection().bar(), bar);
    typeKeys("0.0");
    ASSERT_TRUE(eventually([&] { return column("Force") != forces; }));
    typeKeys("42\n");
    settle();
    EXPECT_EQ(scene().model->assignedAreas.at(bar), 0.042);
    EXPECT_EQ(column("Member"), numbers);
}

TEST_F(Modelling, DeleteEmptiesCellsOrRemovesRowsAndOneValueFillsMany) {
    startWithWarren();
    QTableView& nodes = table(false);
    clickCell(nodes, 1, "Fy");
    press(Qt::Key_Down, Qt::ShiftModifier);
    press(Qt::Key_Delete);
    EXPECT_EQ(valueOf(scene().loads).size(), 2);
    paste("-3\n");
    EXPECT_EQ(valueOf(scene().loads).size(), 4);
    clickCell(nodes, 3, "Node");
    press(Qt::Key_Delete);
    EXPECT_EQ(scene().truss().nodeCount(), 10);
    EXPECT_EQ(cellIn(nodes, 3, "Node").data().toInt(), 5);
}

}  // namespace
}  // namespace sway::test
