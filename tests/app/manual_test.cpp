#include <gtest/gtest.h>

#include <QProcess>

#include "core/base/text.h"
#include "core/io/text_file.h"
#include "tests/app/program.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

/// The insides of the code blocks of the README and docs/ that have one of these languages.
std::vector<std::string> blocksOfManual(const std::vector<std::string>& languages) {
    const std::filesystem::path root = SWAYLAB_SOURCE_DIR;
    std::string manual = readTextFile(root / "README.md");
    for (const std::filesystem::path& page : std::filesystem::directory_iterator(root / "docs")) {
        manual += page.extension() == ".md" ? readTextFile(page) : "";
    }
    std::vector<std::string> blocks;
    bool inside = false;
    for (const std::string_view line : splitLines(manual)) {
        if (line.starts_with("```")) {
            inside = std::ranges::count(languages, line.substr(3)) > 0;
            blocks.resize(blocks.size() + (inside ? 1 : 0));
        } else if (inside) {
            blocks.back() += std::string(line) + "\n";
        }
    }
    return blocks;
}

/// A folder to work in, with the user's files that the manual speaks of.
class Manual : public ::testing::Test {
protected:
    Manual() {
        std::filesystem::current_path(scratch.path(""));
        runProgram({"convert", "pylon", "-o", "EiffelPoints.mat"});
        std::string drawing = "0\nSECTION\n2\nENTITIES\n";
        for (const auto& [x, y, toX, toY] : {std::array{0, 0, 4, 0}, {0, 0, 2, 3}, {4, 0, 2, 3}}) {
            drawing += formatted("0\nLINE\n10\n{}\n20\n{}\n11\n{}\n21\n{}\n", x, y, toX, toY);
        }
        (void)scratch.write("bridge.dxf", drawing + "0\nENDSEC\n0\nEOF\n");
    }

    ~Manual() override { std::filesystem::current_path(before); }

    std::filesystem::path before = std::filesystem::current_path();
    Scratch scratch;
};

TEST_F(Manual, ItsCommandsRun) {
    int count = 0;
    for (const std::string& block : blocksOfManual({"sh"})) {
        for (const std::string_view line : splitLines(block)) {
            const QStringList words =
                QProcess::splitCommand(QString::fromStdString(std::string(line)).section(" #", 0, 0));
            if (words.size() < 2 || words.front() != "./run") {
                continue;
            }
            // What the window would open is simulated instead.
            const bool isCommand = QStringList{"info",     "static", "modes",   "buckling", "path",
                                               "simulate", "export", "convert", "keys"}
                                       .contains(words[1]);
            std::vector<std::string> arguments(isCommand ? 0 : 1, "simulate");
            for (const QString& word : words.mid(1)) {
                arguments.push_back(word.toStdString());
            }
            const Outcome outcome = runProgram(arguments);
            EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.errors;
            ++count;
        }
    }
    EXPECT_GE(count, 6);
}

TEST_F(Manual, ItsScenesAndTakesRun) {
    const std::vector<std::string> blocks = blocksOfManual({"json", "jsonc"});
    EXPECT_GE(blocks.size(), 4U);
    for (const std::string& block : blocks) {
        const std::string file = scratch.write("block.json", block);
        const Outcome outcome =
            block.find("\"events\"") == std::string::npos
                ? runProgram({"simulate", file})
                : runProgram({"export", "pylon", "--replay", file, "-o", "take.csv", "--to", "8"});
        EXPECT_EQ(outcome.status, 0) << block << outcome.errors;
    }
}

}  // namespace
}  // namespace sway::test
