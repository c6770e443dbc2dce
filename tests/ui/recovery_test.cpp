#include <gtest/gtest.h>

#include <QDirIterator>
#include <QPushButton>
#include <QStandardPaths>

#include "core/io/scene_file.h"
#include "tests/ui/window_fixture.h"

namespace sway::test {
namespace {

class Crash : public Window {
protected:
    static QStringList copies() {
        QStringList files;
        for (QDirIterator file(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation),
                               {"unsaved.json"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();) {
            files << file.next();
        }
        return files;
    }

    /// Leaves the files of a window that was killed after an edit, and starts another.
    void killAfterAnEdit(const std::string& path) {
        session().start(open({"a-frame"}), path);
        session().document().edit("size", [](Scene& scene) { scene.basis.size = 3; });
        ASSERT_TRUE(eventually([] { return copies().size() == 1; }));
        EXPECT_EQ(MainWindow(requireWindowGraphics(), "").findChild<QWidget*>("recoveryBanner"), nullptr)
            << "its window is alive";
        const std::filesystem::path folder =
            std::filesystem::path(copies().front().toStdString()).parent_path();
        std::filesystem::copy(folder, folder.parent_path() / "killed");
        reopen();
        ASSERT_EQ(copies().size(), 1) << "a window that closes removes its own";
        start(open({"pylon"}));
    }

    void answer(const QString& text) {
        for (QPushButton* button : find("recoveryBanner").findChildren<QPushButton*>()) {
            if (button->text() == text) {
                click(*button, button->rect().center());
                return;
            }
        }
    }
};

TEST_F(Crash, TheNextStartRestoresTheUnsavedScene) {
    const Scratch scratch;
    killAfterAnEdit(scratch.path("mine.json"));
    EXPECT_TRUE(mentions(banner("recovery"), {"unsaved changes to mine.json"}));
    answer("Restore");
    ASSERT_TRUE(eventually([&] { return scene().basis.size == 3; }));
    EXPECT_TRUE(window->isWindowModified());
    find<QAction>("save").trigger();
    EXPECT_EQ(open({scratch.path("mine.json")}).basis.size, 3);
    EXPECT_TRUE(eventually([] { return copies().isEmpty(); }));
}

TEST_F(Crash, TheUnsavedSceneCanBeDiscarded) {
    killAfterAnEdit("");
    answer("Discard");
    EXPECT_TRUE(eventually([&] { return copies().isEmpty() && banner("recovery").empty(); }));
}

}  // namespace
}  // namespace sway::test
