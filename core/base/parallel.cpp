#include "core/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <array>
#include <bit>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/base/memory.h"

#ifdef __linux__
#include <malloc.h>
#include <sys/resource.h>
#endif

extern "C" void openblas_set_num_threads(int count);  // NOLINT(readability-identifier-naming)

namespace sway {

namespace {

/// With `isolated`, a thread that waits for the loop takes only its chunks. Otherwise it takes any work.
void runChunks(std::ptrdiff_t items, double operations, const std::function<void(Chunk)>& work,
               std::ptrdiff_t grain, [[maybe_unused]] bool isolated) {
    // A smaller chunk would not repay waking a thread. A power of two divides evenly among most processors.
    constexpr double operationsPerChunk = 1.5e5;
    const std::ptrdiff_t grains = items / grain;
    const double worthwhile = std::min(operations / operationsPerChunk, static_cast<double>(grains));
    const auto count = static_cast<int>(
        std::bit_floor(static_cast<unsigned>(std::clamp<double>(worthwhile, 1, Chunk::maxCount))));
    if (count == 1) {
        work({.size = items});
        return;
    }
    // An exception that reached TBB would cancel the loops nested in other chunks, which would then go on
    // with half-written results.
    std::array<std::exception_ptr, Chunk::maxCount> failures;
    const auto startOf = [&](int index) { return index == count ? items : grains * index / count * grain; };
    const auto runChunk = [&](int index) {
        try {
            work({index, startOf(index), startOf(index + 1) - startOf(index)});
        } catch (...) {
            failures.at(index) = std::current_exception();
        }
    };
#ifdef __SANITIZE_THREAD__
    // The sanitizer cannot see TBB's synchronisation. With a thread for each chunk it checks all pairs.
    for (std::vector<std::jthread> threads; std::ssize(threads) < count;) {
        threads.emplace_back(runChunk, static_cast<int>(threads.size()));
    }
#else
    // A worker looks for more work for about a millisecond before it sleeps. It yields meanwhile, so a
    // renderer loses little, and the next loop of a series need not wake it.
    const auto loop = [&] { tbb::parallel_for(0, count, runChunk, tbb::simple_partitioner()); };
    isolated ? tbb::this_task_arena::isolate(loop) : loop();
#endif
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

}  // namespace

// Isolation keeps a thread that waits for this loop from starting a long task of an outer one.
void parallelFor(std::ptrdiff_t items, double operations, const std::function<void(Chunk)>& work,
                 std::ptrdiff_t grain) {
    runChunks(items, operations, work, grain, true);
}

void parallelInvoke(double operations, const std::function<void()>& first,
                    const std::function<void()>& second) {
    const auto work = [&](Chunk tasks) {
        for (std::ptrdiff_t task = tasks.first; task < tasks.end(); ++task) {
            (task == 0 ? first : second)();
        }
    };
    runChunks(2, operations, work, 1, false);
}

// TBB's workers serve every thread, and a priority that was lowered cannot be raised again. So this arena
// admits none of them. Its places go to threads that inherit the priority, and take chunks while they wait.
void runInBackground(const std::function<void()>& work) {
    yieldToTheRenderer();
#ifdef __SANITIZE_THREAD__
    work();
#else
    const auto places =
        static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    tbb::task_arena arena(places, places);
    tbb::task_group group;
    std::vector<std::jthread> threads;
    const tbb::task_handle pending = group.defer([] {});  // its destruction ends the waits
    try {
        while (std::ssize(threads) + 1 < places) {
            threads.emplace_back([&] { arena.execute([&] { group.wait(); }); });
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same results
    }
    arena.execute(work);
#endif
}

void yieldToTheRenderer() {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 12);  // on Linux, of the calling thread alone
#endif
}

void prepareNumerics() {
    // BLAS's own threads spin, and beside a busy renderer they make a factorisation several times slower.
    openblas_set_num_threads(1);
    if (addressSpaceIsLimited()) {  // each thread that calls BLAS takes a buffer of 128 MB
        static const tbb::global_control twoThreads(tbb::global_control::max_allowed_parallelism, 2);
    }
#ifdef __GLIBC__
    // Freed work arrays are kept for the next use, which saves their page faults.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

}  // namespace sway
