#include "tests/support/model_files.h"

#include <cmath>

namespace sway::test {

Segments segments(const std::vector<std::pair<Vec3, Vec3>>& ends) {
    const auto rounded = [](Vec3 point) {
        for (double& value : point.coordinates) {
            value = std::round(1e9 * value) / 1e9;
        }
        return point.coordinates;
    };
    Segments all;
    for (const auto& [from, to] : ends) {
        all.insert({rounded(from), rounded(to)});
    }
    return all;
}

Segments segmentsOf(const Scene& scene) {
    std::vector<std::pair<Vec3, Vec3>> ends;
    for (const auto& [from, to] : scene.truss().bars()) {
        ends.emplace_back(scene.truss().nodes()[from], scene.truss().nodes()[to]);
    }
    return segments(ends);
}

Segments tripod() {
    const Vec3 top{1, 1, 2.5};
    return segments({{{0, 0, 0}, top}, {{4, 0, 0}, top}, {{0, 3, 0}, top}});
}

Scene openFiles(const Files& files, const std::vector<std::string>& overrides) {
    const Scratch scratch;
    std::vector<std::string> paths;
    for (const auto& [name, content] : files) {
        paths.push_back(scratch.write(name, content));
    }
    return open(paths, overrides);
}

std::string refusalOf(const Files& files, const std::vector<std::string>& overrides) {
    return messageOf<InputError>([&] { openFiles(files, overrides); });
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    if (text.find(old) == std::string::npos) {
        throw std::logic_error("the text has no " + old);
    }
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

std::vector<std::string> everydayForms(const std::string& text) {
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char letter : replaced(text, "\n", "\r\n")) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    return {text, replaced(text, "\n", "\r\n"),   replaced(text, "\n", "\r"), "\xEF\xBB\xBF" + text, little,
            big,  text.substr(0, text.size() - 1)};
}

void expectTripod(const std::string& name, const std::string& text) {
    for (const std::string& form : everydayForms(text)) {
        EXPECT_EQ(segmentsOf(openFiles({{name, form}})), tripod()) << form;
    }
}

}  // namespace sway::test
