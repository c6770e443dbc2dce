#pragma once

#include <filesystem>
#include <string_view>

namespace sway {

/// A file that is written beside its destination and takes its place only when complete, so that a failure
/// leaves no partial file and does not harm an existing one.
class PendingFile {
public:
    /// Throws InputError at once if the destination or its folder cannot be written to.
    explicit PendingFile(const std::filesystem::path& destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Where to write meanwhile.
    [[nodiscard]] const std::filesystem::path& path() const { return temporary_; }
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
};

void writeFile(const std::filesystem::path& path, std::string_view content);

}  // namespace sway
