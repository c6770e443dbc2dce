#include "core/model/copies.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/model/edits.h"
#include "core/model/member_edits.h"
#include "core/model/node_sets.h"
#include "core/model/overlaps.h"
#include "core/model/topology.h"

namespace sway {
namespace {

/// For each node, its place among `nodes`, or −1.
std::vector<int> placesAmong(const NodeList& nodes, const Truss& truss) {
    std::vector<int> places(truss.nodeCount(), -1);
    for (int place = 0; const int node : nodes) {
        places.at(node) = place++;
    }
    return places;
}

std::vector<int> barsAmong(const std::vector<int>& places, const Truss& truss) {
    return filtered(allIndices(truss.barCount()), [&](int bar) {
        return std::ranges::all_of(truss.bars()[bar], [&](int node) { return places[node] >= 0; });
    });
}

PointMass placedMass(PointMass point, const Placement& placement) {
    point.offset = placement.ofVector(point.offset);
    if (placement.flippedAxis) {
        // Of the products xy, xz and yz, the one without the flipped axis keeps its sign.
        point.products = Placement{.flippedAxis = 2 - *placement.flippedAxis}.ofMoment(point.products);
    }
    return point;
}

Support placedSupport(Support support, const Placement& placement) {
    support.displacement = placement.ofVector(support.displacement);
    support.rotation = placement.ofMoment(support.rotation);
    if (support.normal) {
        support.normal = placement.ofVector(*support.normal);
    }
    return support;
}

/// Works out one call of withCopies(). Copy 0 is the model as it was.
class Copier {
public:
    Copier(const Scene& scene, const Copies& copies)
        : old_(detached(scene)),
          copies_(&copies),
          places_(placesAmong(copies.nodes, old_.truss())),
          bars_(barsAmong(places_, old_.truss())) {
        constexpr std::int64_t most = 1'000'000;
        if (const std::int64_t size = count() * std::max(std::ssize(copies.nodes),
                                                         std::ssize(bars_) + std::ssize(copies.crossMembers));
            size > most) {
            throw InputError(
                formatted("the copies would have {}, and the limit is a million.", counted(size, "member")));
        }
        placements_.insert(placements_.end(), copies.placements.begin(), copies.placements.end());
        placeNodes();
        placeMembers();
        splitMembers();
        dropDoubledMembers();
    }

    [[nodiscard]] Scene result() const {
        const Truss& old = old_.truss();
        const auto grown = [](const Numbering& numbers, int before, std::ptrdiff_t after) {
            return numbers.edited(before, allIndices(before), static_cast<int>(after) - before);
        };
        Scene scene = withTruss(old_, {old.dimension(), nodes_, transformed(pieces_, &Piece::ends),
                                       grown(old.nodeNumbers(), old.nodeCount(), std::ssize(nodes_)),
                                       grown(old.barNumbers(), old.barCount(), std::ssize(pieces_))});
        copyProperties(scene);
        if (scene.material.pointMasses) {
            copyMasses(*scene.material.pointMasses);
        }
        if (scene.supports && copies_->haveSupports) {
            copySupports(*scene.supports);
        }
        if (scene.loads) {
            copyNodalLoads(*scene.loads, scene.truss().layout());
            copyLineLoads(*scene.loads, scene.truss());
            copyTraffic(*scene.loads);
        }
        return withoutUnusedLoads(std::move(scene));
    }

private:
    /// A member of the result, which is the whole or a stretch of its source's image.
    struct Piece {
        Bar ends{};
        int source = 0;
        int copy = 0;
        const CrossMember* across = nullptr;
        std::array<double, 2> stretch{0, 1};
    };

    [[nodiscard]] int count() const { return static_cast<int>(copies_->placements.size()); }
    [[nodiscard]] bool isInPart(int node) const { return node < std::ssize(places_) && places_[node] >= 0; }
    [[nodiscard]] int imageOf(int node, int copy) const { return images_[copy][places_[node]]; }

    void placeNodes() {
        const Truss& old = old_.truss();
        nodes_ = old.nodes();
        std::vector<Vec3> all = nodes_;
        for (const Placement& placement : copies_->placements) {
            for (const int node : copies_->nodes) {
                all.push_back(placement.ofVector(nodes_[node]) + placement.shift);
            }
        }
        tolerance_ = std::max(coincidenceTolerance(nodes_, old.bars()), 1e-9 * old.bounds().size());
        NodeList merged = firstAtSamePlace(all, tolerance_);
        images_ = {copies_->nodes};
        for (int copy = 1, node = old.nodeCount(); copy <= count(); ++copy) {
            for (NodeList& images = images_.emplace_back(); images.size() < copies_->nodes.size(); ++node) {
                if (merged[node] == node) {
                    merged[node] = static_cast<int>(nodes_.size());
                    nodes_.push_back(all[node]);
                } else {
                    merged[node] = merged[merged[node]];
                }
                images.push_back(merged[node]);
            }
        }
    }

    void placeMembers() {
        const Truss& old = old_.truss();
        for (int bar = 0; bar < old.barCount(); ++bar) {
            pieces_.push_back({old.bars()[bar], bar});
        }
        for (int copy = 1; copy <= count(); ++copy) {
            for (const int bar : bars_) {
                const auto [from, to] = old.bars()[bar];
                pieces_.push_back({{imageOf(from, copy), imageOf(to, copy)}, bar, copy});
            }
        }
        // These come last, so that they give way to the copies' own members.
        for (int copy = 1; copy <= count(); ++copy) {
            for (const CrossMember& member : copies_->crossMembers) {
                const Bar ends{imageOf(member.ends[0], copy - 1), imageOf(member.ends[1], copy)};
                pieces_.push_back({ends, member.like, copy, &member});
            }
        }
        std::erase_if(pieces_,
                      [](const Piece& piece) { return piece.copy > 0 && piece.ends[0] == piece.ends[1]; });
    }

    /// The model's members keep their indices for their first stretches. A member that passed a node of its
    /// own copy without a joint, as a brace may, still does.
    void splitMembers() {
        const Truss& old = old_.truss();
        const Truss unsplit(old.dimension(), nodes_, transformed(pieces_, &Piece::ends), {}, {},
                            filtered(allIndices(static_cast<int>(nodes_.size())),
                                     [&](int node) { return node >= old.nodeCount(); }));
        std::vector<NodeList> inner = findNodesOnBars(unsplit, tolerance_);
        const std::vector<NodeList> nodesOfCopies = transformed(images_, sortedUnique);
        std::vector<Piece> pieces(old.barCount());
        for (int bar = 0; bar < unsplit.barCount(); ++bar) {
            const Piece& whole = pieces_[bar];
            std::erase_if(inner[bar], [&](int node) {
                return whole.copy == 0 ? node < old.nodeCount()
                                       : whole.across == nullptr &&
                                             std::ranges::binary_search(nodesOfCopies[whole.copy], node);
            });
            Piece rest = whole;
            const auto add = [&](const Piece& piece) {
                (whole.copy == 0 && piece.stretch[0] == 0 ? pieces[bar] : pieces.emplace_back()) = piece;
            };
            for (const int node : inner[bar]) {
                Piece first = rest;
                first.ends[1] = rest.ends[0] = node;
                first.stretch[1] = rest.stretch[0] =
                    norm(nodes_[node] - nodes_[whole.ends[0]]) / norm(unsplit.span(bar));
                add(first);
            }
            add(rest);
        }
        pieces_ = std::move(pieces);
    }

    void dropDoubledMembers() {
        const std::vector<int> doubled = doubledBars(transformed(pieces_, &Piece::ends));
        const std::vector<int> kept = filtered(allIndices(static_cast<int>(pieces_.size())), [&](int bar) {
            return pieces_[bar].copy == 0 || !std::ranges::binary_search(doubled, bar);
        });
        pieces_ = transformed(kept, [&](int bar) { return pieces_[bar]; });
    }

    [[nodiscard]] MemberSettings settingsOf(const Piece& piece, MemberSettings settings) const {
        const Placement& placement = placements_[piece.copy];
        if (piece.across != nullptr) {
            settings.overrule({.element = piece.across->kind});
            settings.orientation.reset();
            settings.releases.reset();
            settings.offsets.reset();
        }
        if (settings.orientation) {
            settings.orientation = placement.ofVector(*settings.orientation);
        }
        if (settings.offsets) {
            settings.offsets = {placement.ofVector(settings.offsets->front()),
                                placement.ofVector(settings.offsets->back())};
        }
        return settingsOfStretch(settings, piece.stretch);
    }

    void copyProperties(Scene& scene) const {
        for (const auto property : perBarProperties) {
            if (const std::optional<PerBar>& values = old_.material.*property; values && values->size() > 1) {
                scene.material.*property =
                    transformed(pieces_, [&](const Piece& piece) { return (*values)[piece.source]; });
            }
        }
        std::vector<MemberSettings> settings = settingsOfEach(old_);
        settings.emplace_back();  // Lone nodes have no member for their cross members to be like.
        scene.material.members = groupedSettings(scene.truss(), transformed(pieces_, [&](const Piece& piece) {
                                                     return settingsOf(piece, settings[piece.source]);
                                                 }));
    }

    /// `nodes` has the node of each of some things. Calls add(thing, image, placement) for each image of such
    /// a node that has no such thing from the model or from an earlier copy.
    void forEachVacantImage(const NodeList& nodes, const auto& add) const {
        std::vector<int> takenBy(nodes_.size(), count() + 1);
        std::ranges::for_each(nodes, [&](int node) { takenBy[node] = 0; });
        for (int copy = 1; copy <= count(); ++copy) {
            for (int thing = 0; thing < std::ssize(nodes); ++thing) {
                if (isInPart(nodes[thing]) && takenBy[imageOf(nodes[thing], copy)] >= copy) {
                    takenBy[imageOf(nodes[thing], copy)] = copy;
                    add(thing, imageOf(nodes[thing], copy), placements_[copy]);
                }
            }
        }
    }

    void copyMasses(std::vector<PointMass>& masses) const {
        forEachVacantImage(transformed(masses, &PointMass::node),
                           [&](int mass, int image, const Placement& placement) {
                               masses.push_back(placedMass(masses[mass], placement));
                               masses.back().node = image;
                           });
    }

    void copySupports(Supports& supports) const {
        NodeList held;
        std::vector<std::size_t> entries;
        for (std::size_t entry = 0; entry < supports.size(); ++entry) {
            held.insert(held.end(), supports[entry].nodes.begin(), supports[entry].nodes.end());
            entries.resize(held.size(), entry);
        }
        const Supports kinds = transformed(supports, [](const Support& one) { return one.onNodes({}); });
        forEachVacantImage(held, [&](int thing, int image, const Placement& placement) {
            const Support& kind = kinds[entries[thing]];
            const Support placed = placedSupport(kind, placement);
            (placed == kind ? supports[entries[thing]] : supports.emplace_back(placed))
                .nodes.push_back(image);
        });
        for (Support& support : supports) {
            support.nodes = sortedUnique(support.nodes);
        }
    }

    void copyNodalLoads(Loads& loads, const DofLayout& layout) const {
        NodeList loaded;
        std::vector<std::size_t> entries;
        std::vector<std::vector<double>> vectors(loads.size());
        for (std::size_t entry = 0; entry < loads.size(); ++entry) {
            if (loads[entry].isNodalForce()) {
                forEachNodalForce(loads[entry].kind, old_.truss(), [&](int node, const Vec3&) {
                    loaded.push_back(node);
                    entries.push_back(entry);
                });
            }
            if (const auto* vector = std::get_if<VectorLoad>(&loads[entry].kind)) {
                vectors[entry] = vector->forces->values;
            }
        }
        forEachVacantImage(loaded, [&](int thing, int image, const Placement& placement) {
            Load load = loads[entries[thing]];
            if (auto* point = std::get_if<PointLoad>(&load.kind)) {
                *point = {image, placement.ofVector(point->force), placement.ofMoment(point->moment)};
                loads.push_back(std::move(load));
            } else if (std::vector<double>& values = vectors[entries[thing]]; !values.empty()) {
                layout.add(values, image, placement.ofVector(layout.at(values, loaded[thing])));
            }
        });
        for (std::size_t entry = 0; entry < vectors.size(); ++entry) {
            if (!vectors[entry].empty()) {
                loads[entry].kind = VectorLoad{
                    share(Table{.rows = vectors[entry].size(), .columns = 1, .values = vectors[entry]})};
            }
        }
    }

    /// The members on which a mirror turns the force round get a load of their own.
    void copyLineLoads(Loads& loads, const Truss& truss) const {
        Loads mirrored;
        for (Load& load : loads) {
            auto* line = std::get_if<LineLoad>(&load.kind);
            if (line == nullptr) {
                continue;
            }
            const std::vector<int> sources = line->bars.in(old_.truss());
            std::map<std::array<double, 3>, std::vector<int>> barsByForce;
            for (int bar = 0; bar < truss.barCount(); ++bar) {
                if (const Piece& piece = pieces_[bar];
                    piece.across == nullptr && std::ranges::binary_search(sources, piece.source)) {
                    barsByForce[placements_[piece.copy].ofVector(line->force).coordinates].push_back(bar);
                }
            }
            for (const auto& [force, bars] : barsByForce) {
                const LineLoad placed{BarSet::of(truss, bars), {force[0], force[1], force[2]}};
                if (placed.force != line->force) {
                    mirrored.push_back({placed, load.signal, load.enabled});
                } else if (std::ssize(bars) < truss.barCount() || line->bars.numbers) {
                    *line = placed;
                }
            }
        }
        loads.insert(loads.end(), mirrored.begin(), mirrored.end());
    }

    void copyTraffic(Loads& loads) const {
        const auto isCopied = [&](const Load& load) {
            return copies_->haveTraffic && load.moving() != nullptr &&
                   std::ranges::all_of(load.moving()->path, [&](int node) { return isInPart(node); });
        };
        for (const Load& load : filtered(loads, isCopied)) {
            for (int copy = 1; copy <= count(); ++copy) {
                auto& moving = std::get<MovingLoad>(loads.emplace_back(load).kind);
                moving.path = transformed(moving.path, [&](int node) { return imageOf(node, copy); });
                moving.force = placements_[copy].ofVector(moving.force);
            }
        }
    }

    Scene old_;
    const Copies* copies_;
    std::vector<int> places_;
    std::vector<int> bars_;  ///< These are the part's.
    std::vector<Placement> placements_{Placement{}};
    double tolerance_ = 0;
    std::vector<Vec3> nodes_;
    std::vector<NodeList> images_;  ///< Each copy has a node of the result for each node of the part.
    std::vector<Piece> pieces_;
};

}  // namespace

Scene withCopies(const Scene& scene, const Copies& copies) {
    return Copier(scene, copies).result();
}

Copies mirrorImage(const NodeList& nodes, int axis, double at) {
    return {nodes, {{2 * at * unitAxis(axis), axis}}};
}

Copies repetition(const Truss& truss, const NodeList& nodes, const Vec3& offset, int count, Joining joining) {
    Copies copies{nodes,
                  transformed(allIndices(count), [&](int copy) { return Placement{(copy + 1) * offset}; })};
    if (joining == Joining::None) {
        return copies;
    }
    const std::vector<int> bars = barsAmong(placesAmong(nodes, truss), truss);
    std::vector<int> barAt(truss.nodeCount());
    for (const std::vector<int>& some : {allIndices(truss.barCount()), bars}) {  // The part's own come first.
        for (const int bar : some) {
            barAt[truss.bars()[bar][0]] = barAt[truss.bars()[bar][1]] = bar;
        }
    }
    copies.crossMembers =
        transformed(nodes, [&](int node) { return CrossMember{{node, node}, barAt[node]}; });
    for (const int bar : joining == Joining::MembersAndBraces ? bars : std::vector<int>{}) {
        if (norm(cross(truss.span(bar), offset)) > 1e-6 * norm(truss.span(bar)) * norm(offset)) {
            copies.crossMembers.push_back({truss.bars()[bar], bar, ElementKind::PinnedBar});
        }
    }
    return copies;
}

}  // namespace sway
