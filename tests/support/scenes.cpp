#include "tests/support/scenes.h"

#include <algorithm>
#include <fstream>
#include <random>

#include "core/base/text.h"
#include "core/io/scene_file.h"

namespace sway::test {

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() /
              formatted("swaylab tést {:08x}", std::random_device()())) {
    std::filesystem::create_directories(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
        found.push_back(entry.path().filename().string());
    }
    std::ranges::sort(found);
    return found;
}

Scene open(const std::vector<std::string>& names, const std::vector<std::string>& overrides) {
    return openScene({.names = names, .overrides = overrides});
}

Scene sceneFrom(const std::string& keys, const std::vector<std::string>& overrides) {
    const Scratch scratch;
    return open({scratch.write("scene.json", "{\"swaylab\": 1, " + keys + "}")}, overrides);
}

Analysis analyse(const Scene& scene) {
    Analysis analysis;
    analysis.setScene(scene);
    return analysis;
}

std::shared_ptr<const sway::Setup> setUp(const Scene& scene) {
    return std::make_shared<sway::Setup>(analyse(scene).setup());
}

Scene oscillator(const std::vector<std::string>& overrides) {
    return chain(1, 1, overrides);
}

Scene chain(int masses, int copies, const std::vector<std::string>& overrides) {
    std::vector<std::string> nodes;
    std::vector<std::string> bars;
    std::vector<std::string> points;
    std::vector<std::string> anchors;
    for (int copy = 0; copy < copies; ++copy) {
        for (int i = 0; i <= masses; ++i) {
            nodes.push_back(formatted("[{}, {}]", i, copy));
            if (i == 0) {
                anchors.push_back(std::to_string(nodes.size()));
            } else {
                bars.push_back(formatted("[{}, {}]", nodes.size() - 1, nodes.size()));
                points.push_back(formatted(R"({{"node": {}, "mass": 1}})", nodes.size()));
            }
        }
    }
    return sceneFrom(formatted(R"("model": {{"nodes": [{}], "bars": [{}], "point_masses": [{}],
                                               "youngs_modulus": 1, "area": 1, "density": 0}},
                                    "supports": [{{"nodes": [{}]}}, {{"nodes": "all", "fix": "y"}}],
                                    "loads": [{{"type": "point", "node": 2, "force": [1, 0]}}],
                                    "damping": {{"ratio": 0}})",
                               joined(nodes), joined(bars), joined(points), joined(anchors)),
                     overrides);
}

Scene mast(int storeys, const std::vector<std::string>& overrides) {
    std::vector<std::string> nodes;
    std::vector<std::string> bars;
    const auto join = [&](int from, int to) { bars.push_back(formatted("[{}, {}]", from + 1, to + 1)); };
    for (int level = 0; level <= storeys; ++level) {
        for (int corner = 0; corner < 4; ++corner) {
            nodes.push_back(
                formatted("[{}, {}, {}]", corner == 1 || corner == 2 ? 2 : 0, corner < 2 ? 0 : 2, 2 * level));
            const int node = 4 * level + corner;
            const int next = 4 * level + (corner + 1) % 4;
            if (level > 0) {
                join(node, next);
                join(node - 4, node);
                join(node - 4, next);
                join(next - 4, node);
            }
            if (level > 0 && corner < 2) {
                join(node, node + 2);
            }
        }
    }
    return sceneFrom(formatted(R"("model": {{"nodes": [{}], "bars": [{}], "area": 0.001}},
                                    "supports": [{{"nodes": "base"}}], "loads": [{{"type": "wind", "speed": 30}}])",
                               joined(nodes), joined(bars)),
                     overrides);
}

::testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words) {
    for (const std::string& word : words) {
        if (text.find(word) == std::string::npos) {
            return ::testing::AssertionFailure() << "\"" << word << "\" is not in: " << text;
        }
    }
    return ::testing::AssertionSuccess();
}

::testing::AssertionResult mentions(const Warnings& warnings, const std::vector<std::string>& words) {
    return mentions(joined(warnings, " "), words);
}

::testing::AssertionResult isClose(const Matrix& got, const Matrix& wanted, double tolerance) {
    if (got.rows() != wanted.rows() || got.cols() != wanted.cols()) {
        return ::testing::AssertionFailure() << formatted("the shape is {} × {}, not {} × {}", got.rows(),
                                                          got.cols(), wanted.rows(), wanted.cols());
    }
    if ((got - wanted).norm() <= tolerance * wanted.norm()) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << "the relative difference is " << (got - wanted).norm() / wanted.norm();
}

Scene masslessNodeLetGo() {
    return sceneFrom(
        R"("model": {"nodes": [[0, 0], [1, 0], [2, 0]], "bars": [[1, 2], [2, 3]], "area": 1e-4, "density": 0,
        "point_masses": [{"node": 2, "mass": 10}], "members": [{"bars": [2], "element": "cable"}]},
        "supports": [{"nodes": [1]}, {"nodes": [2, 3], "fix": "y"}], "time": {"duration": 2, "step": 0.01},
        "loads": [{"type": "point", "node": 3, "force": [200, 0], "signal": {"type": "sine", "frequency": 1}}])");
}

}  // namespace sway::test
