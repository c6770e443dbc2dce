#include "core/elements/elements.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/elements/beam_segment.h"

namespace sway {

namespace {

/// A bar does not read the rotations, and is quicker without them.
auto motionFor(const BarElement& /*bar*/, const Elements& elements, const Vector& displacements) {
    return [&](int node) { return NodeMotion{elements.layout().at(displacements, node)}; };
}

auto motionFor(const BeamElement& /*beam*/, const Elements& elements, const Vector& displacements) {
    return elements.motionIn(displacements);
}

}  // namespace

std::vector<Member> makeMembers(const Truss& truss, const MaterialInUse& material, Warnings& warnings) {
    std::vector<Member> members;
    members.reserve(truss.barCount());
    std::vector<int> lengthless;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        const Bar& ends = truss.bars()[bar];
        Member& member =
            members.emplace_back(Member{.index = bar,
                                        .ends = ends,
                                        .height = 0.5 * (truss.heightOf(ends[0]) + truss.heightOf(ends[1])),
                                        .area = valueFor(material.area, bar),
                                        .width = valueFor(material.width, bar)});
        if (!truss.hasLength(bar)) {
            lengthless.push_back(bar);
            continue;
        }
        member.length = norm(truss.span(bar));
        member.direction = (1 / member.length) * truss.span(bar);
        member.stiffness = material.stiffness == StiffnessSource::Unit
                               ? 1
                               : valueFor(material.youngsModulus, bar) * member.area / member.length;
        member.mass = valueFor(material.density, bar) * member.area * member.length;
    }
    if (!lengthless.empty()) {
        const Bar& first = truss.bars()[lengthless.front()];
        warnings.push_back(
            formatted("Left out: {} of zero length; the first is bar {}, from node {} to node {}.",
                      counted(std::ssize(lengthless), "bar"), truss.barNumbers()[lengthless.front()],
                      truss.numberOf(first[0]), truss.numberOf(first[1])));
    }
    return members;
}

Elements::Elements(const DofLayout& layout, const std::vector<Member>& members,
                   const std::vector<Beam>& beams, const std::vector<int>& divisions,
                   std::vector<MemberTraits> traits)
    : layout_(layout), count_(static_cast<int>(members.size())), traits_(std::move(traits)) {
    auto& bars = std::get<std::vector<BarElement>>(arrays_);
    bars.reserve(members.size() - beams.size());
    auto nextBeam = beams.begin();
    for (const Member& member : members) {
        if (nextBeam != beams.end() && nextBeam->index == member.index) {
            ++nextBeam;
        } else {
            bars.push_back({member});
        }
    }
    if (!beams.empty()) {
        addBeams(members, beams, divisions);
    }
    for (int index = 0; index < std::ssize(traits_); ++index) {
        const BeamElement* own = beam(index);
        if (members[index].length == 0 ||
            (own != nullptr && (own->beam.releases[0] | own->beam.releases[1])[0])) {
            traits_[index] = {};  // It has no axial force.
        }
    }
}

void Elements::addBeams(const std::vector<Member>& members, const std::vector<Beam>& beams,
                        const std::vector<int>& divisions) {
    assertThat(beams.size() == divisions.size(), "each beam has its number of divisions");
    auto& elements = std::get<std::vector<BeamElement>>(arrays_);
    elements.reserve(beams.size());
    int innerNodes = 0;
    double totalLength = 0;
    for (std::size_t place = 0; place < beams.size(); ++place) {
        const Beam& beam = beams[place];
        Member member = members[beam.index];
        member.direction = beam.axes[0];
        member.length = beam.length;
        member.stiffness = beam.youngsModulus * beam.constants.area / beam.length;
        member.mass = beam.density * beam.constants.area * beam.length;
        elements.push_back({member, beam, divisions[place], layout_.nodeCount() + innerNodes,
                            count_ + innerNodes, beam.length * member.direction[layout_.dimension() - 1]});
        innerNodes += divisions[place] - 1;
        totalLength += beam.length;
    }
    // With the mean length of a segment as the arm, the rows of K are all of about one size.
    layout_ =
        layout_.withRotations(innerNodes, totalLength / (static_cast<double>(beams.size()) + innerNodes));

    resisted_.resize(layout_.meshNodeCount());
    for (const BeamElement& element : elements) {
        for (int place = 0; place <= element.divisions; ++place) {
            for (const Vec3& axis : element.resistedAxesAt(place)) {
                resisted_[element.nodeAt(place)].add(layout_.dimension() == 3 ? axis : Vec3{0, 0, axis[2]});
            }
        }
    }
}

const Member& Elements::member(int index) const {
    const Member* found = nullptr;
    visitOne(index, [&](const Member& element) { found = &element; });
    return *found;
}

const BeamElement* Elements::beam(int index) const {
    const auto found = std::ranges::lower_bound(beams(), index, {}, &Member::index);
    return found != beams().end() && found->index == index ? &*found : nullptr;
}

BlockAssembler Elements::emptyMatrix() const {
    BlockPairs coupled{layout_};
    coupled.pairs.reserve(count_);
    forEach([&](const auto& element) { element.addCouplings(coupled); });
    return BlockAssembler(coupled);
}

SparseMatrix Elements::stiffness(bool unit) const {
    BlockAssembler matrix = emptyMatrix();
    forEach([&](const auto& element) { element.addStiffness(matrix, unit); });
    return std::move(matrix).finish();
}

SparseMatrix Elements::geometricStiffness(const Vector& pieceForces) const {
    BlockAssembler matrix = emptyMatrix();
    forEach([&](const auto& element) { element.addGeometricStiffness(matrix, pieceForces); });
    return std::move(matrix).finish();
}

Vector Elements::pieceForces(const Vector& displacements, double prestress) const {
    Vector forces = axialForces(displacements, {.prestress = prestress});
    forces.conservativeResize(pieceCount());
    for (const BeamElement& element : beams()) {
        for (int piece = 0; piece < element.divisions && element.divisions > 1; ++piece) {
            const BeamSegment segment(element, piece);
            forces[element.spanLoadOf(piece)] = prestress * traitsOf(element.index).prestress +
                                                segment.stateOf(motionIn(displacements), {}).forces[6];
        }
    }
    return forces;
}

Vector Elements::prestressForce() const {
    Vector nodal = Vector::Zero(layout_.size());
    forEach([&](const Member& member) {
        const BeamElement* own = beam(member.index);
        for (const int end : {0, 1}) {
            const Vec3 force = ((end == 0 ? -1 : 1) * traitsOf(member.index).prestress) * member.direction;
            layout_.add(nodal, member.ends.at(end), force);
            layout_.addMoment(nodal, member.ends.at(end),
                              own != nullptr ? cross(own->beam.offsets.at(end), force) : Vec3{});
        }
    });
    return nodal;
}

double Elements::prestressForm() const {
    double sum = 0;
    forEach([&](const Member& member) {
        const double force = traitsOf(member.index).prestress;
        sum += force != 0 ? force * force / member.stiffness : 0;
    });
    return sum;
}

Elements::Response Elements::response(const Vector& displacements) const {
    assertThat(displacements.size() == layout_.size(), "a displacement has all rows of the layout");
    Response all{.axialForces = Vector(count_)};
    forEach([&](const auto& element) {
        const MemberResponse own = element.response(motionFor(element, *this, displacements));
        all.axialForces[element.index] = own.axialForce;
        all.strainEnergy += own.strainEnergy;
        all.squaredForces += own.squaredForce;
    });
    return all;
}

Vector Elements::axialForces(const Vector& displacements, const MemberLaw& law) const {
    assertThat(displacements.size() == layout_.size(), "a displacement has all rows of the layout");
    Vector forces(count_);
    const bool isProportional = law.isProportional();
    forEach([&](const auto& element) {
        const auto motionOf = motionFor(element, *this, displacements);
        forces[element.index] = isProportional ? element.axialForce(motionOf)
                                               : element.axialForce(motionOf, lawOf(element.index, law));
    });
    return forces;
}

double Elements::axialForce(int index, const MotionOfNode& motionOf, const MemberLaw& law) const {
    double force = 0;
    visitOne(index, [&](const auto& element) { force = element.axialForce(motionOf, lawOf(index, law)); });
    return force;
}

double Elements::stress(int index, double axialForce) const {
    double stress = 0;
    visitOne(index, [&](const auto& element) { stress = element.stress(axialForce); });
    return stress;
}

QuickAxialForces::QuickAxialForces(const Elements& elements)
    : gradients_(elements.size()),
      applies_(std::ranges::all_of(elements.beams(), &BeamElement::hasAxialForceGradient)) {
    assertThat(elements.layout().dimension() == 3, "quick forces are those of a space structure");
    elements.forEach([&](const auto& element) {
        const Vec3 gradient = element.axialForceGradient();
        Gradient& kept = gradients_[element.index];
        std::ranges::transform(element.ends, kept.firstRows.begin(),
                               [&](int node) { return elements.layout().row(node); });
        std::ranges::copy(gradient.coordinates, kept.values.begin());
        sensitivity_ = std::max(sensitivity_, norm(gradient));
    });
}

std::vector<float> QuickAxialForces::operator()(std::span<const float> displacements) const {
    std::vector<float> forces(gradients_.size());
    std::ranges::transform(gradients_, forces.begin(), [u = displacements](const Gradient& gradient) {
        const auto [i, j] = gradient.firstRows;
        const auto [x, y, z] = gradient.values;
        return x * (u[j] - u[i]) + y * (u[j + 1] - u[i + 1]) + z * (u[j + 2] - u[i + 2]);
    });
    return forces;
}

}  // namespace sway
