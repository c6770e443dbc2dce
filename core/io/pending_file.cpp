#include "core/io/pending_file.h"

#include <cerrno>
#include <fstream>
#include <random>

#include "core/model/errors.h"
#include "core/model/text.h"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace sway {
namespace {

/// Otherwise a power cut could leave the new name on an empty file.
void flushToDisk([[maybe_unused]] const std::filesystem::path& file) {
#ifndef _WIN32
    if (const int descriptor = ::open(file.c_str(), O_RDONLY); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
#endif
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

}  // namespace

PendingFile::PendingFile(const std::filesystem::path& destination) {
    std::error_code error;
    destination_ =
        std::filesystem::weakly_canonical(std::filesystem::absolute(destination), error);  // through links
    if (error || (std::filesystem::exists(destination_, error) &&
                  !std::filesystem::is_regular_file(destination_, error))) {
        throw InputError(
            formatted("{}: cannot be written, since it is not an ordinary file.", destination.string()));
    }
    // Renaming would get round the file's own protection.
    if (std::filesystem::exists(destination_, error) &&
        !std::fstream(destination_, std::ios::in | std::ios::out)) {
        throw InputError(formatted("{}: cannot be replaced: {}.", destination.string(), lastSystemError()));
    }
    temporary_ = destination_.parent_path() / formatted(".swaylab-{:08x}.part", std::random_device()());
    if (!std::ofstream(temporary_)) {
        throw InputError(formatted("{}: cannot be written: {}.", destination.string(), lastSystemError()));
    }
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    std::filesystem::remove(temporary_, ignored);
}

void PendingFile::commit() {
    std::error_code error;
    if (const auto existing = std::filesystem::status(destination_, error);
        std::filesystem::exists(existing)) {
        std::filesystem::permissions(temporary_, existing.permissions(), error);
    }
    flushToDisk(temporary_);
    std::filesystem::rename(temporary_, destination_, error);
    if (error) {
        throw std::runtime_error(
            formatted("{}: cannot be written: {}.", destination_.string(), error.message()));
    }
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
    PendingFile pending(path);
    std::ofstream file(pending.path(), std::ios::binary);
    file << content;
    file.close();
    if (!file) {
        throw std::runtime_error(formatted("{}: cannot be written: {}.", path.string(), lastSystemError()));
    }
    pending.commit();
}

}  // namespace sway
