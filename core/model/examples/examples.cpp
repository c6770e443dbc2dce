#include "core/model/examples/examples.h"

#include <algorithm>

#include "core/base/text.h"

namespace sway {

const std::vector<Example>& examples() {
    static const std::vector<Example> all{
        {"eiffel", "Eiffel Tower", makeEiffelTower},
        {"eiffel-large", "Eiffel Tower, in full detail",
         [](double detail) { return makeEiffelTower(3.85 * detail); }},
        {"a-frame", "A-frame", [](double /*detail*/) { return makeAFrame(); }},
        {"bridge", "Bridge", makeBridge},
        {"dome", "Dome", makeDome},
        {"pylon", "Pylon", makePylon},
        {"storey-frame", "Storey frame", makeStoreyFrame},
        {"footbridge", "Footbridge", makeFootbridge},
        {"guyed-mast", "Guyed mast", makeGuyedMast},
        {"cable-stayed", "Cable-stayed bridge", makeCableStayedBridge},
    };
    return all;
}

std::vector<std::string> exampleNames() {
    return namesOf(examples());
}

Model makeExample(const std::string& name, double detail) {
    const auto example = std::ranges::find(examples(), name, &Example::name);
    if (example == examples().end()) {
        throw InputError(formatted("there is no example \"{}\".{}", name, suggestion(name, exampleNames())));
    }
    Model model = example->generate(detail);
    model.units = Units{};
    model.supports =
        model.supports.value_or(Supports{{.set = Support::Set::Base,
                                          .fixed = allDirections(model.truss.dimension()),
                                          .fixedRotations = allRotations(model.truss.dimension())}});
    model.loads = model.loads.value_or(
        Loads{{.kind = WindLoad{.turbulence = 0.2, .seed = 4}}});  // its first gust comes at once
    model.initial = InitialState::Static;  // a sudden load would nearly double the peaks
    return model;
}

}  // namespace sway
