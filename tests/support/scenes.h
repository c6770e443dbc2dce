#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"

namespace sway::test {

/// A new folder, with a space and an accent in its name, that is removed afterward.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    [[nodiscard]] std::string write(const std::string& name, const std::string& content) const;
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path folder_;
};

/// `keys` is a scene's JSON without its braces and its version.
Scene sceneFrom(const std::string& keys, const std::vector<std::string>& overrides = {});
Scene open(const std::vector<std::string>& names, const std::vector<std::string>& overrides = {});
Analysis analyse(const Scene& scene);
std::shared_ptr<const sway::Setup> setUp(const Scene& scene);

/// k = m = 1 on node 2, which moves along x under a sudden unit force; no damping.
Scene oscillator(const std::vector<std::string>& overrides = {});
/// `masses` unit masses on unit springs along x, the first tied to the ground; `copies` separate ones.
Scene chain(int masses, int copies = 1, const std::vector<std::string>& overrides = {});
/// A square steel mast of `storeys` braced cubes of 2 m, fixed at its base, in a gusty wind.
Scene mast(int storeys, const std::vector<std::string>& overrides = {});

/// A node with no mass is pulled by a cable, and at t = 0.5 pushed, so that nothing holds it any more.
Scene masslessNodeLetGo();

/// The message of the `Error` that `work` throws.
template <class Error>
std::string messageOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

::testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words);
::testing::AssertionResult mentions(const Warnings& warnings, const std::vector<std::string>& words);
/// |got − wanted| ≤ tolerance · |wanted|, in the Frobenius norm.
::testing::AssertionResult isClose(const Matrix& got, const Matrix& wanted, double tolerance);

/// The value, or a failed test.
template <class T>
const T& valueOf(const std::optional<T>& optional) {
    if (!optional) {
        throw std::logic_error("a value is missing");
    }
    return *optional;
}

}  // namespace sway::test
