#pragma once

#include "core/io/scene_file.h"
#include "tests/support/scenes.h"

namespace sway::test {

inline const std::filesystem::path lessonFolder =
    std::filesystem::path(SWAYLAB_SOURCE_DIR) / "data" / "lessons";

/// Step 0 is the lesson's start.
inline Scene lesson(const std::string& name, std::size_t step) {
    const Scene start = open({(lessonFolder / (name + ".json")).string()});
    return step == 0 ? start : sceneOfStep(start, step - 1);
}

/// The scene of a step whose text makes the claims in `words`.
inline Scene claiming(const std::string& name, std::size_t step, const std::vector<std::string>& words) {
    Scene scene = lesson(name, step);
    EXPECT_TRUE(mentions(step == 0 ? scene.lesson->text : scene.lesson->steps[step - 1].text, words));
    return scene;
}

}  // namespace sway::test
