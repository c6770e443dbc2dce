#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sway {

/// What turns a scene into a lesson.
struct Lesson {
    enum class Action : std::uint8_t { Keep, Forget, Reset, Fit, Gust, Static, Release, Measure, Trace };

    /// Its scene is the lesson's with the changes of every step up to it, so steps can be taken in any order.
    struct Step {
        std::string label;
        std::string text;
        std::vector<std::string> changes;  ///< Each is written as KEY=VALUE.
        std::optional<int> mode;           ///< This mode is shown; modes count from 1.
        std::optional<int> buckling;       ///< The same for a mode of buckling.
        std::vector<std::int64_t> breaks;  ///< The members with these numbers break.
        std::optional<std::string> plot;   ///< This tab is open instead of the lesson's.
        std::vector<Action> actions;

        [[nodiscard]] bool does(Action action) const { return std::ranges::count(actions, action) > 0; }
        bool operator==(const Step&) const = default;
    };

    std::string title;
    std::string text;
    std::vector<std::string> controls;  ///< These panels are unfolded.
    /// A presentation shows these sliders. If they are unset, it shows the panels.
    std::optional<std::vector<std::string>> sliders;
    std::string plot = "none";  ///< This tab of the plots is open.
    std::vector<Step> steps;
    std::filesystem::path folder;  ///< The paths in its steps are relative to this.

    bool operator==(const Lesson&) const = default;
};

/// A panel is named by the first word of its title, in lower case.
inline const std::vector<std::string>& controlNames() {
    static const std::vector<std::string> names{"supports",   "basis",       "wind",  "edit",
                                                "bodies",     "constraints", "model", "compare",
                                                "integrator", "material",    "loads"};
    return names;
}

inline const std::vector<std::string>& sliderNames() {
    static const std::vector<std::string> names{"wind",      "direction", "basis", "damping",
                                                "frequency", "load",      "speed", "step"};
    return names;
}

/// The names are "none", and then the plots' tabs in their order.
inline const std::vector<std::string>& plotNames() {
    static const std::vector<std::string> names{
        "none",  "probes",      "spectrum", "phase",    "response",  "energy", "coordinates",
        "modes", "convergence", "pod",      "matrices", "influence", "path"};
    return names;
}

}  // namespace sway
