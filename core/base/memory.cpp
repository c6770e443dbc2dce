#include "core/base/memory.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <optional>
#include <sstream>

#include "core/base/errors.h"
#include "core/base/text.h"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sway {

namespace {

/// Reads the number after `key` in one of Linux's status files, or the first number if there is no key.
std::optional<double> statusNumber(const std::string& file, const std::string& key = "") {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (double value = 0; line.starts_with(key) && std::istringstream(line.substr(key.size())) >> value) {
            return value;
        }
    }
    return std::nullopt;
}

/// The limit is in bytes, and infinite if there is none.
double addressSpaceLimit() {
#ifndef _WIN32
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        return static_cast<double>(limit.rlim_cur);
    }
#endif
    return HUGE_VAL;
}

/// Estimates the bytes that this process could still take without swapping.
double availableMemory() {
    if (const char* given = std::getenv("SWAYLAB_MEMORY_GB"); given != nullptr && *given != '\0') {
        std::istringstream text(given);
        double gigabytes = 0;
        std::string unit;
        const bool isNumber = static_cast<bool>(text >> gigabytes);
        text >> unit;
        if (!isNumber || gigabytes < 0 || (!unit.empty() && unit[0] != 'G' && unit[0] != 'g')) {
            throw InputError(formatted(
                "SWAYLAB_MEMORY_GB: \"{}\" is not a number of gigabytes, such as 8 or 0.5.", given));
        }
        return 1e9 * gigabytes;
    }
    const auto own = [](const std::string& key) {
        return 1024 * statusNumber("/proc/self/status", key).value_or(0);
    };
    double available = std::min(1024 * statusNumber("/proc/meminfo", "MemAvailable:").value_or(HUGE_VAL),
                                statusNumber("/sys/fs/cgroup/memory.max").value_or(HUGE_VAL) - own("VmRSS:"));
#ifdef _WIN32
    if (MEMORYSTATUSEX status{sizeof(MEMORYSTATUSEX)}; GlobalMemoryStatusEx(&status)) {
        available = static_cast<double>(status.ullAvailPhys);
    }
#else
    available = std::min(
        available, static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)));
#endif
    return std::max(std::min(available, addressSpaceLimit() - own("VmSize:")), 0.0);
}

}  // namespace

void requireMemory(double bytes, const std::string& job, const std::string& advice) {
    constexpr double notWorthAsking = 2e7;
#ifdef __GLIBC__
    if (constexpr double large = 3e8; bytes > large) {
        malloc_trim(0);  // The allocator keeps freed memory in pieces that so large an array cannot use.
    }
#endif
    if (const double available = bytes > notWorthAsking ? availableMemory() : HUGE_VAL; bytes > available) {
        throw SolveError(formatted("{} would take about {} GB of memory, and {} GB is free. {}", job,
                                   formatNumber(bytes / 1e9, 2), formatNumber(available / 1e9, 2), advice));
    }
}

bool addressSpaceIsLimited() {
    return addressSpaceLimit() < HUGE_VAL;
}

bool hasAddressSpaceFor([[maybe_unused]] std::size_t bytes) {
#ifdef _WIN32
    return true;
#else
    void* room = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
#endif
}

void preferLargePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 2U << 20U;
    if (std::align(page, page, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % page, MADV_HUGEPAGE);
    }
#endif
}

}  // namespace sway
