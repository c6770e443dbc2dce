#include "core/io/pending_file.h"

#include "core/io/text_file.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

TEST(FileTransaction, NothingIsReplacedUntilItsCommit) {
    const Scratch scratch;
    const std::string first = scratch.write("a", "old");
    FileTransaction transaction;
    writeFile(first, "new");
    writeFile(scratch.path("b"), "new");
    EXPECT_EQ(readBytes(first), "old");
    transaction.commit();
    EXPECT_EQ(readBytes(first) + readBytes(scratch.path("b")), "newnew");
    EXPECT_EQ(scratch.names().size(), 2U);
}

TEST(FileTransaction, AFileThatCannotTakeItsPlaceUndoesThoseBeforeIt) {
    const Scratch scratch;
    const std::string first = scratch.write("a", "old");
    FileTransaction transaction;
    for (const char* name : {"a", "b", "c"}) {
        writeFile(scratch.path(name), "new");
    }
    std::filesystem::create_directory(scratch.path("c"));
    EXPECT_TRUE(
        mentions(messageOf<std::runtime_error>([&] { transaction.commit(); }), {"c: cannot be written"}));
    EXPECT_EQ(readBytes(first), "old");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("b")));
    EXPECT_EQ(scratch.names().size(), 2U);
}

}  // namespace
}  // namespace sway::test
