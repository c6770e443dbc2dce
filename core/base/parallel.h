#pragma once

#include <cstddef>
#include <functional>

// Parallel loops whose results do not depend on the number of cores. Work is cut into chunks by its size
// alone, and only the choice of a thread for each chunk is left to oneTBB. A sum must keep one partial sum
// for each chunk, and add them in the order of the chunks.

namespace sway {

/// A chunk is a run of consecutive items of a loop.
struct Chunk {
    static constexpr int maxCount = 16;

    int index = 0;
    std::ptrdiff_t first = 0;
    std::ptrdiff_t size = 0;

    [[nodiscard]] std::ptrdiff_t end() const { return first + size; }
};

/// Calls `work` on chunks that cover `items` once and start at multiples of `grain`. `operations` estimates
/// the multiplications of the whole loop; a cheap loop is one chunk on the calling thread. Loops may be
/// nested. If chunks throw, the exception of the first of them is rethrown when all have ended.
void parallelFor(std::ptrdiff_t items, double operations, const std::function<void(Chunk)>& work,
                 std::ptrdiff_t grain = 1);

/// Runs two independent tasks, side by side if `operations` repay it. A thread that is done with one helps
/// with the loops and tasks inside the other, so a recursion of these keeps all cores busy.
void parallelInvoke(double operations, const std::function<void()>& first,
                    const std::function<void()>& second);

/// Lowers the priority of the calling thread for good, and runs `work`, whose loops get that priority too.
void runInBackground(const std::function<void()>& work);

/// Lets the renderer go before this thread and those that it starts; only on Linux does that have an effect.
/// It does not allocate, so a child process may call it before exec.
void yieldToTheRenderer();

/// Call this once at the start, to set up the threads and the allocator for numerical work.
void prepareNumerics();

}  // namespace sway
