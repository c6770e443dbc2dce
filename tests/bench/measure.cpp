#include "tests/bench/measure.h"

#include <cholmod.h>

#include <QProcess>
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>

#include "core/analysis/analysis.h"
#include "core/base/text.h"
#include "core/io/json_text.h"
#include "core/io/scene_file.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sway::bench {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double timeOf(const std::function<void()>& work, int runs) {
    std::vector<double> times(runs);
    for (double& time : times) {
        const double start = now();
        work();
        time = now() - start;
    }
    return median(times);
}

std::pair<double, double> inTurn(const std::function<double()>& ours, const std::function<double()>& beside,
                                 int rounds) {
    std::vector<std::pair<double, double>> pairs(rounds);
    for (auto& [first, second] : pairs) {
        first = ours();
        second = beside();
    }
    std::ranges::sort(pairs, {}, [](const auto& pair) { return pair.first / pair.second; });
    return pairs[pairs.size() / 2];
}

std::string inUnits(double seconds) {
    if (seconds < 1e-3) {
        return formatNumber(1e6 * seconds, 3) + " µs";
    }
    return seconds < 1 ? formatNumber(1e3 * seconds, 3) + " ms" : formatNumber(seconds, 3) + " s";
}

void print(const Row& row) {
    std::cout << "| "
              << joined({row.work, row.ours, row.beside, row.ratio, row.goal, row.met ? "yes" : "**no**"},
                        " | ")
              << " |\n"
              << std::flush;
}

std::pair<double, std::vector<double>> runPeer(const std::string& script,
                                               const std::vector<std::string>& arguments) {
    QStringList words{QString::fromStdString(SWAYLAB_PEERS "/" + script)};
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    python.start(qEnvironmentVariable("SWAYLAB_PYTHON", "python3"), words);
    if (!python.waitForFinished(-1) || python.exitCode() != 0) {
        throw std::runtime_error(script + " could not be run; tests/bench/run installs what it needs.");
    }
    const Json answer = Json::parse(python.readAllStandardOutput().toStdString());
    return {answer["seconds"].get<double>(), answer["values"].get<std::vector<double>>()};
}

double peakMemory() {
    double kilobytes = 0;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && (word != "VmHWM:" || !(status >> kilobytes));) {
    }
#ifdef __GLIBC__
    malloc_trim(0);  // What earlier work has freed must not count for the next.
#endif
    std::ofstream("/proc/self/clear_refs") << 5;
    return 1024 * kilobytes;
}

Scene tower(const std::vector<std::string>& overrides) {
    return openScene({{"eiffel-large"}, overrides});
}

Scene hugeTower(double part) {
    return tower({part < 1 ? "model.detail=1.28" : "model.detail=13.7", "basis.size=20"});
}

double timeOfCholmod(const Scene& scene) {
    Analysis analysis;
    analysis.setScene(scene);
    const SparseMatrix& k = analysis.structure()->system->stiffness;
    const SparseMatrix lower = k.triangularView<Eigen::Lower>();
    cholmod_common common;
    cholmod_start(&common);
    cholmod_sparse* a =
        cholmod_allocate_sparse(k.rows(), k.rows(), lower.nonZeros(), 1, 1, -1, CHOLMOD_REAL, &common);
    std::copy_n(lower.outerIndexPtr(), k.rows() + 1, static_cast<int*>(a->p));
    std::copy_n(lower.innerIndexPtr(), lower.nonZeros(), static_cast<int*>(a->i));
    std::copy_n(lower.valuePtr(), lower.nonZeros(), static_cast<double*>(a->x));
    const double seconds = timeOf(
        [&] {
            cholmod_factor* factor = cholmod_analyze(a, &common);
            cholmod_factorize(a, factor, &common);
            cholmod_free_factor(&factor, &common);
        },
        5);
    cholmod_free_sparse(&a, &common);
    cholmod_finish(&common);
    return seconds;
}

}  // namespace sway::bench
