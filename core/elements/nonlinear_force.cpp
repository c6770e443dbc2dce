#include "core/elements/nonlinear_force.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace sway {

NonlinearForce::NonlinearForce(const Elements& elements, std::vector<bool> spins, const Vector& springs)
    : layout_(elements.layout()),
      memberCount_(elements.size()),
      perSegment_(layout_.dimension() == 2 ? 3 : 6),
      spins_(std::move(spins)),
      emptyMatrix_(elements.emptyMatrix()) {
    elements.forEach([&](const Member& member) {
        const MemberTraits traits = elements.traitsOf(member.index);
        if (const BeamElement* beam = elements.beam(member.index)) {
            for (int piece = 0; piece < beam->divisions; ++piece) {
                segments_.push_back({{*beam, piece, layout_.dimension()},
                                     beam->length / beam->divisions,
                                     traits.prestress,
                                     member.index,
                                     piece == beam->middleSegment()});
            }
        } else if (member.length > 0) {
            rods_.push_back({member.ends, member.length * member.direction, member.length, member.stiffness,
                             traits.prestress, member.index, traits.isCable});
        }
    });
    for (Index row = 0; row < springs.size(); ++row) {
        if (springs[row] > 0) {
            sprungRows_.push_back(row);
        }
    }
    springs_ = springs(sprungRows_);
    rodStiffness_.resize(std::ssize(rods_));
    rodPrestress_.resize(std::ssize(rods_));
    for (Index index = 0; const Rod& rod : rods_) {
        rodStiffness_[index] = rod.stiffness;
        rodPrestress_[index] = rod.prestress;
        shortestRod_ = std::min(shortestRod_, rod.length);
        if (rod.isCable) {
            cables_.push_back(index);
        }
        ++index;
    }
}

void NonlinearForce::forEachSegment(const auto& visit) const {
    parallelFor(std::ssize(segments_), 4000.0 * static_cast<double>(segments_.size()), [&](Chunk chunk) {
        for (Index index = chunk.first; index < chunk.end(); ++index) {
            visit(index);
        }
    });
}

CorotationalSegment::Strains NonlinearForce::ofSegment(const Vector& values, Index segment) const {
    Segment::Strains own = Segment::Strains::Zero();
    own.head(perSegment_) = values.segment(rowOf(segment), perSegment_);
    return own;
}

CorotationalSegment::Ends NonlinearForce::endsOf(const Segment& segment, const Vector& displacements) const {
    const auto [first, second] = segment.nodes();
    return {NodeMotion{layout_.at(displacements, first), layout_.rotationAt(displacements, first)},
            {layout_.at(displacements, second), layout_.rotationAt(displacements, second)}};
}

CorotationalSegment::Spins NonlinearForce::spinsOf(const Segment& segment) const {
    return spins_.empty() ? Segment::Spins{}
                          : Segment::Spins{spins_[segment.nodes()[0]], spins_[segment.nodes()[1]]};
}

Vector NonlinearForce::strains(const Vector& displacements) const {
    Vector all(rowOf(std::ssize(segments_)) + springs_.size());
    all.tail(springs_.size()) = displacements(sprungRows_);
    parallelFor(std::ssize(rods_), 30.0 * static_cast<double>(rods_.size()), [&](Chunk chunk) {
        for (Index index = chunk.first; index < chunk.end(); ++index) {
            const Rod& rod = rods_[index];
            all[index] = elongationOf(rod.span, rod.length, apart(displacements, rod.ends));
        }
    });
    forEachSegment([&](Index index) {
        const Segment& segment = segments_[index];
        const Segment::Strains own = segment.strains(endsOf(segment, displacements));
        all.segment(rowOf(index), perSegment_) = own.head(perSegment_);
    });
    return all;
}

Vector NonlinearForce::strainChanges(const Vector& displacements, const Vector& change) const {
    Vector all(rowOf(std::ssize(segments_)) + springs_.size());
    all.tail(springs_.size()) = change(sprungRows_);
    std::ranges::transform(rods_, all.begin(), [&](const Rod& rod) {
        return dot(normalised(rod.span + apart(displacements, rod.ends)), apart(change, rod.ends));
    });
    forEachSegment([&](Index index) {
        const Segment& segment = segments_[index];
        const auto [first, second] = endsOf(segment, change);
        EndValues motions;
        motions << Eigen::Vector3d(first.displacement.data()), Eigen::Vector3d(first.rotation.data()),
            Eigen::Vector3d(second.displacement.data()), Eigen::Vector3d(second.rotation.data());
        const Segment::Strains own =
            segment.gradient(endsOf(segment, displacements), spinsOf(segment)).lazyProduct(motions);
        all.segment(rowOf(index), perSegment_) = own.head(perSegment_);
    });
    return all;
}

Vector NonlinearForce::stresses(const Vector& strains, const SharedBreaks& breaks) const {
    const Index rods = std::ssize(rods_);
    Vector all(strains.size());
    all.head(rods) = rodPrestress_ + rodStiffness_.cwiseProduct(strains.head(rods));
    all.tail(all.size() - rods).setZero();
    all.tail(springs_.size()) = springs_.cwiseProduct(strains.tail(springs_.size()));
    for (const Index cable : cables_) {
        all[cable] = std::max(all[cable], 0.0);
    }
    for (Index index = 0; breaks && index < rods; ++index) {
        all[index] = isBroken(breaks, rods_[index].member) ? 0 : all[index];
    }
    for (Index index = 0; index < std::ssize(segments_); ++index) {
        if (const Segment& segment = segments_[index]; !segment.isLost(breaks)) {
            Segment::Strains own = segment.stiffness().lazyProduct(ofSegment(strains, index));
            own[0] += segment.prestress;
            all.segment(rowOf(index), perSegment_) = own.head(perSegment_);
        }
    }
    return all;
}

double NonlinearForce::energy(const Vector& strains, const SharedBreaks& breaks) const {
    return 0.5 * squaresOf(stresses(strains, breaks)).first;
}

std::pair<double, double> NonlinearForce::squaresOf(const Vector& stresses) const {
    double energy = stresses.tail(springs_.size()).cwiseAbs2().cwiseQuotient(springs_).sum();
    double squares = stresses.head(std::ssize(rods_)).squaredNorm();
    energy += stresses.head(std::ssize(rods_)).cwiseAbs2().cwiseQuotient(rodStiffness_).sum();
    const auto over = [](double square, double stiffness) { return stiffness > 0 ? square / stiffness : 0; };
    for (Index index = 0; index < std::ssize(segments_); ++index) {
        const Segment::Strains s = ofSegment(stresses, index);
        const Segment::StrainMatrix& d = segments_[index].stiffness();
        energy += over(s[0] * s[0], d(0, 0)) + over(s[3] * s[3], d(3, 3));
        for (const int a : {1, 4}) {  // The second moment of a plane is eliminated against the first.
            const double share = over(d(a, a + 1), d(a, a));
            energy += over(s[a] * s[a], d(a, a)) +
                      over(std::pow(s[a + 1] - share * s[a], 2), d(a + 1, a + 1) - share * d(a, a + 1));
        }
        squares += s[0] * s[0] + s.tail<5>().squaredNorm() / (layout_.arm() * layout_.arm());
    }
    return {energy, squares};
}

Vector NonlinearForce::axialForces(const Vector& stresses) const {
    Vector forces = Vector::Zero(memberCount_);
    for (Index index = 0; const Rod& rod : rods_) {
        forces[rod.member] = stresses[index++];
    }
    for (Index index = 0; const Segment& segment : segments_) {
        if (const double force = stresses[rowOf(index++)];
            std::abs(force) > std::abs(forces[segment.member])) {
            forces[segment.member] = force;
        }
    }
    return forces;
}

Vector NonlinearForce::force(const Vector& displacements, const Vector& stresses) const {
    Vector nodal = Vector::Zero(layout_.size());
    nodal(sprungRows_) = stresses.tail(springs_.size());
    const auto addRods = [&](Vector& sum, Index first, Index end) {
        for (Index index = first; index < end; ++index) {
            if (const Rod& rod = rods_[index]; stresses[index] != 0) {
                const Vec3 span = rod.span + apart(displacements, rod.ends);
                const Vec3 pull = (stresses[index] / norm(span)) * span;
                layout_.add(sum, rod.ends[0], -1 * pull);
                layout_.add(sum, rod.ends[1], pull);
            }
        }
    };
    const Index rods = std::ssize(rods_);
    Vector ofSecondHalf;  // More parts would cost more to add up than they save.
    parallelInvoke(
        30.0 * static_cast<double>(rods), [&] { addRods(nodal, 0, rods / 2); },
        [&] { addRods(ofSecondHalf.setZero(nodal.size()), rods / 2, rods); });
    nodal += ofSecondHalf;
    std::vector<EndValues> onEnds(segments_.size(), EndValues::Zero());
    forEachSegment([&](Index index) {
        const Segment& segment = segments_[index];
        if (const Segment::Strains own = ofSegment(stresses, index); !own.isZero(0)) {
            onEnds[index] = segment.gradient(endsOf(segment, displacements), spinsOf(segment))
                                .transpose()
                                .lazyProduct(own);
        }
    });
    for (std::size_t index = 0; index < segments_.size(); ++index) {
        for (const Index end : {0, 1}) {
            const auto own = onEnds[index].segment<6>(6 * end);
            layout_.add(nodal, segments_[index].nodes().at(end), {own[0], own[1], own[2]});
            layout_.addMoment(nodal, segments_[index].nodes().at(end), {own[3], own[4], own[5]});
        }
    }
    return nodal;
}

SparseMatrix NonlinearForce::tangent(const Vector& displacements, const TangentTerms& terms) const {
    BlockAssembler matrix = emptyMatrix_;
    for (Index index = 0; index < std::ssize(rods_); ++index) {
        if (const Rod& rod = rods_[index]; !isBroken(terms.breaks, rod.member)) {
            const Vec3 span = rod.span + apart(displacements, rod.ends);
            const double length = norm(span);
            matrix.addSpring(
                rod.ends, (1 / length) * span,
                rod.isActive(terms.strains[index], terms.breaks) ? terms.factor * rod.stiffness : 0,
                terms.stresses[index] / length);
        }
    }
    EndValues scales = EndValues::Ones();  // The rows of rotation hold arcs.
    scales.segment<3>(3) = scales.segment<3>(9) = Eigen::Vector3d::Constant(1 / layout_.arm());
    std::vector<EndMatrix> own(segments_.size());
    forEachSegment([&](Index index) {
        const Segment& segment = segments_[index];
        own[index].setZero();
        if (!segment.isLost(terms.breaks)) {
            own[index] = scales.asDiagonal() *
                         segment.tangent(endsOf(segment, displacements), spinsOf(segment), terms.factor,
                                         ofSegment(terms.stresses, index)) *
                         scales.asDiagonal();
        }
    });
    for (std::size_t index = 0; index < segments_.size(); ++index) {
        matrix.add(segments_[index].nodes(), own[index]);
    }
    SparseMatrix sum = std::move(matrix).finish();
    for (Index spring = 0; const Index row : sprungRows_) {
        sum.coeffRef(row, row) += terms.factor * springs_[spring++];
    }
    sum.makeCompressed();
    return sum;
}

SparseMatrix NonlinearForce::tangentAtRest(const Vector& displacements, const SharedBreaks& breaks) const {
    const Vector own = strains(displacements);
    return tangent(displacements, {own, stresses(own, breaks), 1, breaks});
}

/// For a bar with the direction e, the present length l and the end differences a and b,
///
///     f″ = (k l − N)/l² · [(e·a) b + (e·b) a + (a·b − 3 (e·a)(e·b)) e].
Vector NonlinearForce::secondDerivative(const Vector& displacements, const Vector& a, const Vector& b) const {
    Vector nodal = Vector::Zero(layout_.size());
    for (const Rod& rod : rods_) {
        const Vec3 span = rod.span + apart(displacements, rod.ends);
        const double length = norm(span);
        if (rod.isActive(elongationOf(rod.span, rod.length, apart(displacements, rod.ends)), {})) {
            const Vec3 e = (1 / length) * span;
            const Vec3 first = apart(a, rod.ends);
            const Vec3 second = apart(b, rod.ends);
            const Vec3 pull = ((rod.stiffness * rod.length - rod.prestress) / (length * length)) *
                              (dot(e, first) * second + dot(e, second) * first +
                               (dot(first, second) - 3 * dot(e, first) * dot(e, second)) * e);
            layout_.add(nodal, rod.ends[0], -1 * pull);
            layout_.add(nodal, rod.ends[1], pull);
        }
    }
    return nodal;
}

Matrix NonlinearForce::cablePulls(const Vector& displacements, Index most) const {
    const std::vector<Rod> cables = filtered(rods_, &Rod::isCable);
    Matrix pulls = Matrix::Zero(layout_.size(), std::min(most, std::ssize(cables)));
    for (Index column = 0; column < pulls.cols(); ++column) {
        const Rod& cable = cables[column];
        const Vec3 e = normalised(cable.span + apart(displacements, cable.ends));
        layout_.add(pulls.col(column), cable.ends[0], e);
        layout_.add(pulls.col(column), cable.ends[1], -1 * e);
    }
    return pulls;
}

NonlinearForce::Turn NonlinearForce::largestTurn(const Vector& change, const SharedBreaks& breaks) const {
    Turn largest;
    const auto consider = [&](int member, const Vec3& turn, double length) {
        if (const double square = dot(turn, turn) / (length * length);
            square > largest.angle || std::isnan(square)) {
            largest = {member, square};
        }
    };
    for (const Rod& rod : rods_) {
        consider(rod.member, isBroken(breaks, rod.member) ? Vec3{} : apart(change, rod.ends), rod.length);
    }
    for (const Segment& segment : segments_) {
        if (!segment.isLost(breaks)) {
            consider(segment.member, apart(change, segment.nodes()), segment.length);
            std::ranges::for_each(segment.nodes(), [&](int node) {
                consider(segment.member, layout_.rotationAt(change, node), 1);
            });
        }
    }
    return {largest.member, std::sqrt(largest.angle)};
}

bool NonlinearForce::surelyTurnsLessThan(const Vector& change, double angle) const {
    return segments_.empty() && 2 * std::sqrt(3.0) * change.lpNorm<Eigen::Infinity>() < angle * shortestRod_;
}

std::vector<Bar> NonlinearForce::links(const SharedBreaks& breaks) const {
    std::vector<Bar> pairs;
    for (const Rod& rod : rods_) {
        if (!isBroken(breaks, rod.member)) {
            pairs.push_back(rod.ends);
        }
    }
    for (const Segment& segment : segments_) {
        if (!segment.isLost(breaks)) {
            pairs.push_back(segment.nodes());
        }
    }
    return pairs;
}

}  // namespace sway
