#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sway {

/// What turns a scene into a lesson.
struct Lesson {
    enum class Action : std::uint8_t { Keep, Forget, Reset, Fit, Gust, Static, Release, Measure };

    /// Its scene is the lesson's with the changes of every step up to it, so steps can be taken in any order.
    struct Step {
        std::string label;
        std::string text;
        std::vector<std::string> changes;  ///< KEY=VALUE
        std::optional<int> mode;           ///< to show, from 1
        std::optional<std::string> plot;   ///< instead of the lesson's
        std::vector<Action> actions;

        bool operator==(const Step&) const = default;
    };

    std::string title;
    std::string text;
    std::vector<std::string> controls;  ///< the panels that a presentation shows
    std::string plot = "none";          ///< the tab that is open
    std::vector<Step> steps;
    std::filesystem::path folder;  ///< that the paths in its steps are relative to

    bool operator==(const Lesson&) const = default;
};

/// The first word of each panel's title, in lower case.
inline const std::vector<std::string>& controlNames() {
    static const std::vector<std::string> names{"supports",   "basis",       "wind",  "edit",
                                                "bodies",     "constraints", "model", "compare",
                                                "integrator", "material",    "loads"};
    return names;
}

/// "none", and the plots' tabs in their order.
inline const std::vector<std::string>& plotNames() {
    static const std::vector<std::string> names{"none",        "probes", "spectrum",    "phase",
                                                "response",    "energy", "coordinates", "modes",
                                                "convergence", "pod",    "matrices"};
    return names;
}

}  // namespace sway
