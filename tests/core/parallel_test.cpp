#include "core/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "core/linalg/eigensolver.h"
#include "core/linalg/tall.h"
#include "tests/support/scenes.h"

#ifdef __linux__
#include <sys/resource.h>

#include "tests/support/lattices.h"
#endif

namespace sway::test {
namespace {

/// Runs `work` as if the machine had that many cores.
void withThreads(int count, const std::function<void()>& work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
    tbb::task_arena(count).execute(work);
}

/// Counts the threads of a loop whose chunks call `visit`, and then wait until `expected` threads have come.
std::size_t threadsInALoop(std::size_t expected, const std::function<void()>& visit) {
    std::mutex mutex;
    std::condition_variable arrival;
    std::set<std::thread::id> threads;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    parallelFor(Chunk::maxCount, HUGE_VAL, [&](Chunk) {
        std::unique_lock lock(mutex);
        visit();
        threads.insert(std::this_thread::get_id());
        arrival.notify_all();
        arrival.wait_until(lock, deadline, [&] { return threads.size() >= expected; });
    });
    return threads.size();
}

/// Returns the five-point Laplacian of a square grid with fixed edges.
SparseMatrix gridLaplacian(int side) {
    Triplets entries;
    for (int point = 0; point < side * side; ++point) {
        entries.emplace_back(point, point, 4);
        for (const int neighbour : {point % side > 0 ? point - 1 : -1, point - side}) {
            if (neighbour >= 0) {
                entries.emplace_back(point, neighbour, -1);
                entries.emplace_back(neighbour, point, -1);
            }
        }
    }
    return sparseFrom(side * side, side * side, entries);
}

TEST(Parallel, ChunksCoverEveryItemOnceAndStartAtMultiplesOfTheGrain) {
    for (const int items : {0, 1, 7, 100, 1001}) {
        for (const int grain : {1, 8, 512}) {
            std::vector<std::atomic<int>> visits(items);
            const auto visit = [&](Chunk chunk) {
                EXPECT_EQ(chunk.first % grain, 0);
                for (std::ptrdiff_t item = chunk.first; item < chunk.end(); ++item) {
                    ++visits.at(item);
                }
            };
            parallelFor(items, HUGE_VAL, visit, grain);
            EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), items);
        }
    }
}

TEST(Parallel, EightThreadsTakePartWhenTheyAreAllowed) {
    withThreads(8, [] { EXPECT_EQ(threadsInALoop(8, [] {}), 8U); });
}

TEST(Parallel, TheFirstChunksExceptionPassesThroughAndCutsNoOtherLoopShort) {
    withThreads(8, [] {
        std::atomic<std::ptrdiff_t> done = 0;
        const auto countThenFail = [&] {
            parallelFor(1000, HUGE_VAL, [&](Chunk chunk) { done += chunk.size; });
            throw SolveError("second");
        };
        EXPECT_THROW(parallelInvoke(HUGE_VAL, [] { throw Cancelled(); }, countThenFail), Cancelled);
        EXPECT_EQ(done, 1000);
    });
}

#ifdef __linux__
TEST(Parallel, ALoopRunsAtThePriorityOfItsCaller) {
    const int normal = getpriority(PRIO_PROCESS, 0);
    const auto expectPriority = [](int priority) {
        EXPECT_EQ(threadsInALoop(4, [&] { EXPECT_EQ(getpriority(PRIO_PROCESS, 0), priority); }), 4U);
    };
    withThreads(4, [&] {
        std::jthread([&] {
            runInBackground([&] {
                expectPriority(std::min(normal + 12, 19));
                std::this_thread::sleep_for(std::chrono::milliseconds(50));  // until its threads sleep
                expectPriority(std::min(normal + 12, 19));
            });
        }).join();
        expectPriority(normal);
    });
}
#endif

TEST(Parallel, ADissectedLatticeHasTheSameModesAndMechanismsOnAnyNumberOfThreads) {
    const auto resultsWith = [](int threads) {
        std::pair<Matrix, Matrix> results;
        withThreads(threads, [&] {
            results.first =
                lowestModes(*analyse(latticeBox({11, 11, 11}, fullyBraced)).structure(), {.count = 3})
                    .vectors;
            results.second =
                valueOf(analyse(latticeBox({11, 11, 11}, bracedInOnePlane)).structure()->nullSpace)
                    .vectors(2);
        });
        return results;
    };
    const auto serial = resultsWith(1);
    EXPECT_EQ(serial.first.cols() + serial.second.cols(), 5);
    for (const int threads : {2, 7}) {
        EXPECT_TRUE(resultsWith(threads) == serial) << threads;
    }
}

TEST(Parallel, ModesSolvesAndProductsAreTheSameToTheLastBitOnAnyNumberOfThreads) {
    constexpr int side = 150;
    const SparseMatrix stiffness = gridLaplacian(side);
    const SparseMatrix mass(Vector::Ones(side * side).asDiagonal());
    const Matrix tall = randomMatrix(side * side, 40, 1);
    const Matrix thin = randomMatrix(side * side, 11, 2);
    const Matrix small = randomMatrix(40, 11, 3);
    const auto resultsWith = [&](int threads) {
        std::vector<Matrix> results;
        withThreads(threads, [&] {
            const Factorisation factor = valueOf(Factorisation::ofPositiveDefinite(stiffness));
            const Eigenpairs modes =
                lowestEigenpairs({.stiffness = &stiffness, .mass = &mass, .factor = &factor}, {.count = 6});
            Matrix difference = thin;
            subtractCombinations(difference, tall, small);
            results = {modes.values,
                       modes.vectors,
                       factor.solve(thin),
                       factor.solve(thin.col(0)),
                       symmetricTimes(stiffness, thin),
                       innerProducts(tall, thin),
                       combinations(tall, small),
                       difference};
        });
        return results;
    };
    const std::vector<Matrix> serial = resultsWith(1);
    EXPECT_NEAR(serial[0](0) / (8 * std::pow(std::sin(pi / (2 * (side + 1))), 2)), 1, 1e-10);
    EXPECT_TRUE(isClose(stiffness * serial[2], thin, 1e-12));
    EXPECT_TRUE(isClose(stiffness * serial[3], thin.col(0), 1e-12));
    EXPECT_TRUE(isClose(serial[4], stiffness * thin, 1e-14));
    EXPECT_TRUE(isClose(serial[5], tall.transpose() * thin, 1e-13));
    EXPECT_TRUE(isClose(serial[6], tall * small, 1e-14));
    EXPECT_TRUE(isClose(serial[7], thin - tall * small, 1e-14));
    for (const int threads : {2, 8}) {
        const std::vector<Matrix> parallel = resultsWith(threads);
        for (std::size_t result = 0; result < serial.size(); ++result) {
            EXPECT_TRUE(parallel[result] == serial[result]) << "result " << result << ", threads " << threads;
        }
    }
}

}  // namespace
}  // namespace sway::test
