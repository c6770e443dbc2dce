#include "core/model/load_scaling.h"

#include <cmath>

namespace sway {
namespace {

void scaleKey(const LoadKey& key, double factor) {
    using enum Quantity;
    if (const auto* table = std::get_if<Shared<Table>*>(&key.value)) {
        Table scaled{.rows = (**table)->rows, .columns = (**table)->columns, .values = (**table)->values};
        std::ranges::for_each(scaled.values, [&](double& value) { value *= factor; });
        **table = share(std::move(scaled));
    } else if (key.quantity == Force || key.quantity == Moment || key.quantity == ForcePerLength ||
               key.quantity == Acceleration) {
        std::visit(
            Overloaded{[&](double* value) { *value *= factor; },
                       [&](std::optional<double>* value) { *value = factor * value->value_or(1); },
                       [&](Vec3* value) { *value = factor * *value; },
                       [&](MomentKey moment) { *moment.value = factor * *moment.value; }, [](const auto&) {}},
            key.value);
    }
}

}  // namespace

Loads scaledLoads(Loads loads, double factor) {
    for (Load& load : loads) {
        if (auto* wind = std::get_if<WindLoad>(&load.kind)) {
            wind->speed *= std::sqrt(factor);
        }
        for (const LoadKey& key : keysOf(load.kind)) {
            scaleKey(key, factor);
        }
    }
    return loads;
}

}  // namespace sway
