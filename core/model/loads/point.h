#pragma once

#include "core/model/loads/kind.h"

namespace sway {

struct PointLoad {
    static constexpr const char* name = "point";
    static constexpr const char* label = "Point force";

    int node = 0;
    Vec3 force;

    LoadKeys keys() {
        return {{"node", &node, "Node", "where it acts"},
                {"force", &force, "Force", "a vector", Quantity::Force}};
    }
    [[nodiscard]] std::string summary(const Truss& truss, const WithUnit& withUnit) const {
        return formatted("Force of {} on node {}", withUnit(norm(force), Quantity::Force),
                         truss.numberOf(node));
    }
    [[nodiscard]] Vec3 forceOn(const Truss&, int at) const { return at == node ? force : Vec3{}; }
    bool operator==(const PointLoad&) const = default;
};

}  // namespace sway
