#include <QTemporaryDir>

#include "core/analysis/analysis.h"
#include "core/base/text.h"
#include "core/io/json_text.h"
#include "core/io/pending_file.h"
#include "core/model/node_sets.h"
#include "tests/bench/measure.h"
#include "tests/support/lattices.h"

namespace sway::bench {
namespace {

Json towerForOpenSees(const Assembly& assembly, int count) {
    const Truss& truss = assembly.truss();
    Json tower{
        {"nodes", transformed(truss.nodes(), &Vec3::coordinates)},
        {"bars", transformed(truss.bars(), [](const Bar& bar) { return Bar{bar[0] + 1, bar[1] + 1}; })},
        {"held", truss.nodeNumbers().of(baseNodes(truss))},
        {"count", count}};
    const Member& member = assembly.elements.member(0);
    tower.update({{"area", member.area},
                  {"e", member.stiffness * member.length / member.area},
                  {"mass", member.mass / member.length}});
    if (!assembly.elements.beams().empty()) {
        const Beam& beam = assembly.elements.beams().front().beam;
        tower.update({{"g", beam.shearModulus},
                      {"j", beam.constants.j},
                      {"iy", beam.constants.iy},
                      {"iz", beam.constants.iz}});
    }
    return tower;
}

/// The tower has 4 × 4 × 400 nodes, 2 m apart in plan and 1 m in height.
void benchTowerModes(const std::string& name, const std::vector<test::GridStep>& bracing, ElementKind element,
                     int goal) {
    constexpr int count = 20;
    Scene scene = test::latticeBox({4, 4, 400}, bracing, 2);
    scene.material = {.area = PerBar{0.002}, .element = element};
    const QTemporaryDir folder;
    const QString file = folder.filePath("tower.json");
    writeFile(file.toStdString(), towerForOpenSees(assemble(scene), count).dump());

    Vector values;
    Vector wanted;
    const auto solve = [&] {
        Analysis analysis;
        analysis.setScene(scene);
        values = lowestModes(*analysis.structure(), {.count = count}).values;
    };
    // OpenSees's eigen solves with whichever sparse solver is set. UmfPack is so slow here that it runs once.
    for (const auto& [solver, rounds] : {std::pair{"UmfPack", 1}, {"SuperLU", 3}}) {
        const auto ask = [&] {
            const auto [seconds, answer] = runPeer("peer_opensees.py", {file.toStdString(), solver});
            wanted = Eigen::Map<const Vector>(answer.data(), std::ssize(answer));
            return seconds;
        };
        const auto [ours, theirs] = inTurn([&] { return timeOf(solve, 3); }, ask, rounds);
        const double apart = largestOf((values - wanted).cwiseQuotient(wanted));
        print({"20 modes of " + name, formatted("{}, within {:.0e}", inUnits(ours), apart),
               formatted("OpenSees with {}: {}", solver, inUnits(theirs)),
               formatNumber(theirs / ours, 3) + "× faster", formatted("{}×, 1e-5", goal),
               theirs >= goal * ours && apart <= 1e-5});
    }
}

}  // namespace

void benchPinnedModes() {
    benchTowerModes("a tower of 6,400 nodes", test::fullyBraced, ElementKind::PinnedBar, 30);
}

void benchWeldedModes() {
    benchTowerModes("a welded tower", test::bracedUpright, ElementKind::Beam, 25);
}

}  // namespace sway::bench
