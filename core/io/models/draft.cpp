#include "core/io/models/draft.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/model/text.h"
#include "core/model/topology.h"

namespace sway {
namespace {

std::vector<int> ascendingOrder(const std::vector<std::int64_t>& numbers) {
    std::vector<int> order(numbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return numbers[i]; });
    return order;
}

/// Leaves an empty list as it is.
template <class T>
void reorder(std::vector<T>& values, const std::vector<int>& order) {
    std::vector<T> sorted(values.empty() ? 0 : order.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        sorted[i] = values[order[i]];
    }
    values = std::move(sorted);
}

template <class T>
void rekey(std::map<int, T>& values, const NodeList& newIndex) {
    for (const auto& [node, value] : std::exchange(values, {})) {
        values[newIndex[node]] = value;
    }
}

/// Returns how many there were.
std::int64_t dropDoubled(std::vector<Bar>& bars) {
    const std::vector<int> doubled = doubledBars(bars);
    for (const int bar : doubled) {
        bars[bar][0] = -1;
    }
    std::erase_if(bars, [](const Bar& bar) { return bar[0] < 0; });
    return std::ssize(doubled);
}

std::optional<PerBar> compacted(PerBar values) {
    if (values.empty()) {
        return std::nullopt;
    }
    values.resize(std::ranges::count(values, values.front()) == std::ssize(values) ? 1 : values.size());
    return values;
}

}  // namespace

int Draft::addNode(const Vec3& position, std::optional<std::int64_t> number) {
    requireWithinLimits(kind_ == Kind::Drawing ? nodeCount() / 10.0 : nodeCount() + 1,
                        0);  // a drawing's will merge
    if (!(norm(position) < 1e100)) {
        throw InputError(
            formatted("the point ({}, {}, {}) is not finite.", position[0], position[1], position[2]));
    }
    if (number) {
        if (!indexOfNumber_.emplace(*number, nodeCount()).second) {
            throw InputError(formatted("node {} is defined twice.", *number));
        }
        nodeNumbers_.push_back(*number);
    }
    nodes_.push_back(position);
    return nodeCount() - 1;
}

int Draft::addBar(int from, int to, std::optional<std::int64_t> number) {
    requireWithinLimits(0, barCount() + 1);
    if (number) {
        barNumbers_.push_back(*number);
    }
    bars_.push_back({from, to});
    return barCount() - 1;
}

void Draft::addPath(const NodeList& nodes, bool closed) {
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        addBar(nodes[i - 1], nodes[i]);
    }
    if (closed && nodes.size() > 2 && nodes_[nodes.back()] != nodes_[nodes.front()]) {
        addBar(nodes.back(), nodes.front());
    }
}

void Draft::addFace(const NodeList& corners) {
    requireWithinLimits(0, static_cast<double>(edges_.size()) / 2);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        edges_.push_back({corners[i], corners[(i + 1) % corners.size()]});
    }
}

int Draft::indexOf(std::int64_t number) const {
    const auto found = indexOfNumber_.find(number);
    if (found == indexOfNumber_.end()) {
        throw InputError(formatted("node {} does not exist.", number));
    }
    return found->second;
}

int Draft::unusedNodeCount() const {
    std::vector<bool> used(nodes_.size());
    for (const auto& [from, to] : bars_) {
        used[from] = used[to] = true;
    }
    return static_cast<int>(std::ranges::count(used, false));
}

void Draft::fix(int node, Directions directions) {
    if (directions.any()) {
        fixed_[node] |= directions;
    }
}

void Draft::addForce(int node, const Vec3& force) {
    if (force != Vec3{}) {
        forces_[node] = forces_[node] + force;
    }
}

void Draft::addMass(int node, double mass, Directions directions) {
    for (int axis = 0; axis < 3 && mass != 0; ++axis) {
        masses_[node][axis] += directions[axis] ? mass : 0;
    }
}

void Draft::noteBeams(std::int64_t count) {
    if (count > 0) {
        warnings.push_back(formatted("Beams are taken as bars, with pinned ends and no bending: {}.",
                                     counted(count, "element")));
    }
}

void Draft::noteMissing(const std::string& thing, std::int64_t number) {
    if (++missingCount_ <= 5) {
        firstMissing_.push_back(formatted("{} {}", thing, number));
    }
}

void Draft::mergeEnds(std::optional<double> tolerance) {
    NodeList merged = firstAtSamePlace(
        nodes_, tolerance.value_or(coincidenceTolerance(nodes_, bars_.empty() ? edges_ : bars_)));
    int count = 0;
    for (int node = 0; node < nodeCount(); ++node) {
        if (merged[node] == node) {
            nodes_[count] = nodes_[node];
            merged[node] = count++;
        } else {
            merged[node] = merged[merged[node]];
        }
    }
    nodes_.resize(count);
    for (std::vector<Bar>* list : {&bars_, &edges_}) {
        for (Bar& bar : *list) {
            bar = {merged[bar[0]], merged[bar[1]]};
        }
    }
    const auto points =
        static_cast<std::int64_t>(std::erase_if(bars_, [](const Bar& bar) { return bar[0] == bar[1]; }));
    const std::int64_t doubled = dropDoubled(bars_);
    if (points + doubled > 0) {
        warnings.push_back(formatted("Ends that meet were merged, and then dropped: {}{}{}.",
                                     doubled > 0 ? counted(doubled, "doubled bar") : "",
                                     doubled > 0 && points > 0 ? " and " : "",
                                     points > 0 ? counted(points, "bar") + " of zero length" : ""));
    }
}

void Draft::sortByNumber() {
    if (!std::ranges::is_sorted(nodeNumbers_)) {
        const std::vector<int> order = ascendingOrder(nodeNumbers_);
        NodeList newIndex(order.size());
        for (int node = 0; node < nodeCount(); ++node) {
            newIndex[order[node]] = node;
        }
        reorder(nodes_, order);
        reorder(nodeNumbers_, order);
        for (Bar& bar : bars_) {
            bar = {newIndex[bar[0]], newIndex[bar[1]]};
        }
        rekey(fixed_, newIndex);
        rekey(displacements_, newIndex);
        rekey(normals_, newIndex);
        rekey(forces_, newIndex);
        rekey(masses_, newIndex);
        for (MatrixEntry& entry : stiffness) {
            for (int* unknown : {&entry.row, &entry.column}) {
                *unknown = dimension * newIndex[*unknown / dimension] + *unknown % dimension;
            }
        }
    }
    const std::vector<int> order = ascendingOrder(barNumbers_);
    reorder(barNumbers_, order);
    if (const auto twice = std::ranges::adjacent_find(barNumbers_); twice != barNumbers_.end()) {
        warnings.push_back(formatted(
            "Two bars have the number {}, so the bars are numbered from 1 in the file's order.", *twice));
        barNumbers_.clear();
    } else if (!order.empty()) {
        reorder(bars_, order);
        for (PerBar* values : {&area, &youngsModulus, &density}) {
            reorder(*values, order);
        }
    }
}

void Draft::turnUpright(int up) {
    // A rotation, never a mirror image: the file's axis k becomes sign[k] times axis target[k].
    std::array target{0, 1, 2};
    std::array sign{1.0, 1.0, 1.0};
    std::swap(target[up], target[dimension - 1]);
    sign[dimension - 1] = -1;
    const auto turn = [&](Vec3& vector) {
        const Vec3 old = vector;
        for (int axis = 0; axis < 3; ++axis) {
            vector[target[axis]] = sign[axis] * old[axis] + 0.0;
        }
    };
    std::ranges::for_each(nodes_, turn);
    std::ranges::for_each(forces_ | std::views::values, turn);
    std::ranges::for_each(displacements_ | std::views::values, turn);
    std::ranges::for_each(normals_ | std::views::values | std::views::join, turn);
    for (auto& [node, mass] : masses_) {
        std::swap(mass[up], mass[dimension - 1]);
    }
    for (auto& [node, directions] : fixed_) {
        const Directions old = directions;
        directions.set(up, old[dimension - 1]).set(dimension - 1, old[up]);
    }
    if (gravity) {
        turn(*gravity);
    }
    for (MatrixEntry& entry : stiffness) {
        for (int* unknown : {&entry.row, &entry.column}) {
            const int axis = *unknown % dimension;
            entry.value *= sign[axis];
            *unknown += target[axis] - axis;
        }
    }
}

Directions Draft::flatDirections() const {
    Box bounds{nodes_[bars_[0][0]], nodes_[bars_[0][0]]};
    for (const auto& [from, to] : bars_) {
        bounds.include(nodes_[from]);
        bounds.include(nodes_[to]);
    }
    Directions flat;
    for (int axis = 0; axis < dimension; ++axis) {
        flat[axis] = bounds.extent()[axis] <= 1e-8 * bounds.size();
    }
    return flat;
}

void Draft::flatten(std::optional<int> up) {
    if (dimension == 2 &&
        std::ranges::any_of(nodes_, [&](const Vec3& node) { return node[2] != nodes_.front()[2]; })) {
        skip("the third coordinate of a plane model");
    }
    const bool loadedAcross =
        std::ranges::any_of(forces_, [](const auto& entry) { return entry.second[2] != 0; });
    if (dimension == 3 && kind_ != Kind::Deck && flatDirections()[2] && up != 2 && stiffness.empty() &&
        !loadedAcross) {
        dimension = 2;
    }
    for (Vec3& node : nodes_) {
        node[2] = dimension == 2 ? 0 : node[2];
    }
    if (gravity && dimension == 2) {
        (*gravity)[2] = 0;
    }
    if (oftenHasYUp && !up && dimension == 3) {
        warnings.emplace_back(
            "z is taken to be up, but the program that wrote this file usually has y up; model.import.up = "
            "\"y\" stands the model up.");
    }
    if (up && *up >= dimension) {
        throw InputError("model.import.up is \"z\", but the model is plane and has only x and y.");
    }
    if (up && *up != dimension - 1) {
        turnUpright(*up);
    }
}

void Draft::giveMaterial(Model& model) {
    if (kind_ == Kind::Deck && masses_.empty() && !gravity &&
        std::ranges::count(density, 0.0) == std::ssize(density)) {
        warnings.emplace_back(
            "The file gives no mass, so the density of steel is assumed; model.density sets another.");
        density.clear();
        if (!youngsModulus.empty() && youngsModulus.front() < 1e9) {
            warnings.back() += formatted(
                " Its modulus of {} suggests that it is not in m and N; the scene's units say what it is in.",
                formatNumber(youngsModulus.front()));
        }
    }
    model.material = {.youngsModulus = compacted(std::move(youngsModulus)),
                      .area = compacted(std::move(area)),
                      .density = compacted(std::move(density)),
                      .massMatrix = massMatrix};
    std::vector<PointMass> points;
    for (const auto& [node, mass] : masses_) {
        const double common = *std::min_element(mass.data(), mass.data() + dimension);
        if (common > 0) {
            points.push_back({node, common});
        }
        for (int axis = 0; axis < dimension; ++axis) {
            if (mass[axis] > common) {
                points.push_back({node, mass[axis] - common, Directions().set(axis)});
            }
        }
    }
    if (!points.empty()) {
        model.material.pointMasses = std::move(points);
    }
}

void Draft::giveSupports(Model& model) const {
    if (dimension == 3 && stiffness.empty()) {
        model.heldFlat = flatDirections();
    }
    std::map<std::pair<unsigned long, std::array<double, 3>>, Support> alike;
    bool holdsMore = !normals_.empty();
    for (const auto& [node, directions] : fixed_) {
        if (const Directions held = directions & allDirections(dimension); held.any()) {
            Vec3 moved = displacements_.contains(node) ? displacements_.at(node) : Vec3{};
            moved[2] = dimension == 2 ? 0 : moved[2];
            alike
                .try_emplace({held.to_ulong(), moved.coordinates},
                             Support{.fixed = held, .displacement = moved})
                .first->second.nodes.push_back(node);
            holdsMore = holdsMore || (held & ~model.heldFlat).any() || moved != Vec3{};
        }
    }
    if (holdsMore) {
        Supports& supports = model.supports.emplace();
        std::ranges::copy(alike | std::views::values, std::back_inserter(supports));
        for (const auto& [node, normals] : normals_) {
            std::ranges::transform(normals, std::back_inserter(supports), [&](const Vec3& normal) {
                return Support{.nodes = {node}, .normal = normal};
            });
        }
    }
}

void Draft::giveLoads(Model& model) {
    constexpr std::size_t mostPointLoads = 12;  // each takes a pattern and a basis vector of its own
    const Truss& truss = model.truss;
    if (const auto lost =
            std::erase_if(forces_, [&](const auto& entry) { return !truss.isUsed(entry.first); });
        lost > 0) {
        skip("force on a node that no bar reaches", static_cast<std::int64_t>(lost));
    }
    Loads loads;
    Table all{.rows = dimension * nodes_.size(), .columns = 1};
    all.values.resize(forces_.size() > mostPointLoads ? all.rows : 0);
    for (auto& [node, force] : forces_) {
        if (dimension == 2 && std::exchange(force[2], 0) != 0) {
            skip("force out of the plane");
        }
        if (all.values.empty()) {
            loads.push_back({.kind = PointLoad{node, force}});
        } else {
            std::copy_n(force.data(), dimension, all.values.begin() + std::ptrdiff_t{dimension} * node);
        }
    }
    if (!all.values.empty()) {
        loads.push_back({.kind = VectorLoad{share(std::move(all))}});
    }
    if (gravity && -(*gravity)[dimension - 1] == norm(*gravity)) {
        loads.push_back({.kind = GravityLoad{norm(*gravity)}});
    } else if (gravity) {
        loads.push_back({.kind = GroundLoad{Vec3{} - *gravity}});  // the same force, in any direction
    }
    if (!loads.empty()) {
        model.loads = std::move(loads);
    }
}

Model Draft::finish(const std::string& name, const ImportOptions& options) && {
    if (kind_ == Kind::Drawing) {
        mergeEnds(options.tolerance);
    } else if (options.tolerance) {
        throw InputError(
            R"(model.import.tolerance is for OBJ and DXF; other formats are merged by model.repairs = ["merge"].)");
    }
    if (!edges_.empty()) {
        std::ranges::copy_if(edges_, std::back_inserter(bars_),
                             [](const Bar& edge) { return edge[0] != edge[1]; });
        dropDoubled(bars_);
    }
    std::vector<std::string> skipped;
    const auto listSkipped = [&] {
        for (const auto& [what, count] : std::exchange(skipped_, {})) {
            skipped.push_back(formatted("{} × {}", count, what));
        }
        return joinedBriefly(skipped, 40);
    };
    if (bars_.empty()) {
        const std::string list = listSkipped();
        throw InputError(formatted("there are no bars in the file, among {}{}{}.",
                                   counted(nodeCount(), "node"), list.empty() ? "" : " and ", list));
    }
    sortByNumber();
    flatten(options.up);
    Model model{.truss = Truss(dimension, nodes_, bars_, Numbering(std::move(nodeNumbers_)),
                               Numbering(std::move(barNumbers_))),
                .name = name,
                .units = units};
    giveMaterial(model);
    giveSupports(model);
    giveLoads(model);
    if (!model.loads &&
        std::ranges::any_of(displacements_, [](const auto& entry) { return entry.second != Vec3{}; })) {
        model.loads.emplace();  // the load case is the motion of the supports
    }
    if (const std::string list = listSkipped(); !list.empty()) {
        warnings.push_back(formatted("Skipped, though it could change the answer: {}.", list));
    }
    if (missingCount_ > 0) {
        warnings.push_back(formatted(
            "Set members that do not exist are skipped: {}{}.", joined(firstMissing_),
            missingCount_ > std::ssize(firstMissing_) ? formatted(", … ({} in all)", missingCount_) : ""));
    }
    model.storedStiffness = std::move(stiffness);
    model.warnings = std::move(warnings);
    return model;
}

}  // namespace sway
