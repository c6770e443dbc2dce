#pragma once

#include "core/model/scene.h"

namespace sway {

/// A kind of structure that a few numbers describe.
struct Template {
    struct Parameter {
        std::string name;
        std::string unit;  ///< It is empty for a count.
        double least = 0;
        double usual = 0;
        double most = 0;
    };
    using Values = std::vector<double>;

    std::string name;
    std::vector<Parameter> parameters;
    Model (*generate)(const Values& values);

    [[nodiscard]] Values usualValues() const { return transformed(parameters, &Parameter::usual); }
};

const std::vector<Template>& templates();

/// A new, self-contained scene in SI, which stands for all values within the parameters' ranges.
Scene makeFromTemplate(const Template& kind, const Template::Values& values);

}  // namespace sway
