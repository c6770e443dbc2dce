#include "core/study/data_doubts.h"

#include <set>

#include "core/model/defaults.h"

namespace sway {

Warnings doubtsAboutData(const Scene& scene) {
    std::set<std::string> doubts;  // one file may serve several times
    const auto note = [&](const auto& data) { doubts.insert(data.doubts.begin(), data.doubts.end()); };
    const auto noteAny = [&](const auto& shared) {
        if (shared) {
            note(*shared);
        }
    };
    for (Load& load : loadsOf(scene)) {
        noteAny(load.signal.record);
        for (const LoadKey& key : keysOf(load.kind)) {
            if (const auto* table = std::get_if<Shared<Table>*>(&key.value)) {
                noteAny(**table);
            }
        }
    }
    for (const Support& support : scene.supports.value_or(Supports{})) {
        noteAny(support.signal.record);
    }
    for (const Joint& joint : scene.joints) {
        for (const Joint::Coordinate& coordinate : joint.coordinates) {
            noteAny(coordinate.imposed.value_or(Imposed{}).signal.record);
        }
    }
    noteAny(scene.basis.file);
    if (const auto& own = scene.compare.result) {
        note(own->basis);
        note(own->coordinates);
    }
    return {doubts.begin(), doubts.end()};
}

}  // namespace sway
