#pragma once

#include "core/assembly/assembly.h"

// What all loads on bars share. Inline, since a turbulent wind calls these several times for each bar.

namespace sway {

inline LoadedBar loadedBar(const Assembly& assembly, int bar) {
    const Truss& truss = assembly.truss();
    const Bar& ends = truss.bars()[bar];
    const Member& member = assembly.members[bar];
    return {.ends = ends,
            .direction = member.direction,
            .length = member.length,
            .area = member.area,
            .width = member.width,
            .height = 0.5 * (truss.heightOf(ends[0]) + truss.heightOf(ends[1]))};
}

/// Adds half of `force` at each end, to a pattern of dN rows.
inline void shareBetweenEnds(double* pattern, int dimension, const Bar& ends, const Vec3& force) {
    for (const int node : ends) {
        for (int k = 0; k < dimension; ++k) {
            pattern[dimension * node + k] += 0.5 * force[k];
        }
    }
}

}  // namespace sway
