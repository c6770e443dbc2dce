#include "core/elements/corotational.h"

#include <cmath>
#include <type_traits>

#include "core/elements/jet.h"

namespace sway {

namespace {

/// The places of the six strains among the twelve motions of a segment that lies on its chord.
constexpr std::array<int, 6> placesOfStrains{6, 5, 11, 9, 4, 10};

/// The variables are the move of the end against the start, and then the turns of the two nodes.
constexpr int planeVariables = 4;
constexpr int spaceVariables = 9;

/// Rodrigues's formula, with a series where the angle is too small to divide by.
template <class Number>
Triple<Number> rotated(const Triple<Number>& rotation, const Triple<Number>& vector) {
    const Number square = dot(rotation, rotation);
    const bool isSmall = square.value < 1e-3;
    const auto series = [&](double a, double b, double c, double d) {
        return a + square * (b + square * (c + d * square));
    };
    const Number angle = isSmall ? Number{} : sqrt(square);
    const Number first = isSmall ? series(1, -1.0 / 6, 1.0 / 120, -1.0 / 5040) : sin(angle) / angle;
    const Number second =
        isSmall ? series(0.5, -1.0 / 24, 1.0 / 720, -1.0 / 40320) : (1 + -1 * cos(angle)) / square;
    const Triple<Number> across = cross(rotation, vector);
    return vector + first * across + second * cross(rotation, across);
}

/// With it, the two angles of bending are the parts of one vector, so a round rod bends alike in any plane.
template <class Number>
Number angleOverSine(const Number& squaredSine, const Number& cosine) {
    using std::atan2, std::sqrt;
    const auto valueOf = [](const Number& number) {
        if constexpr (std::is_same_v<Number, double>) {
            return number;
        } else {
            return number.value;
        }
    };
    if (const Number& s = squaredSine; valueOf(s) < 1e-3 && valueOf(cosine) > 0) {
        return 1 + s * (1.0 / 6 + s * (3.0 / 40 + s * (15.0 / 336 + (105.0 / 3456) * s)));
    }
    const Number sine = sqrt(squaredSine);
    return atan2(sine, cosine) / sine;
}

/// The derivatives of the variables by the twelve motions.
template <int N>
Eigen::Matrix<double, N, 12> variablesByMotions() {
    constexpr int moves = N == planeVariables ? 2 : 3;
    constexpr int turns = (N - moves) / 2;
    Eigen::Matrix<double, N, 12> map = Eigen::Matrix<double, N, 12>::Zero();
    for (int axis = 0; axis < moves; ++axis) {
        map(axis, axis) = -1;
        map(axis, 6 + axis) = 1;
    }
    for (int turn = 0; turn < turns; ++turn) {
        map(moves + turn, 6 - turns + turn) = map(moves + turns + turn, 12 - turns + turn) = 1;
    }
    return map;
}

}  // namespace

/// Works out the strains in plain numbers, or in jets.
template <class Number>
class CorotationalSegment::Kinematics {
public:
    Kinematics(const CorotationalSegment& segment, const Ends& ends, const Spins& spins = {})
        : segment_(&segment), ends_(&ends), spins_(spins) {
        for (const int end : {0, 1}) {
            rotations_.at(end) = Rotation::about(ends.at(end).rotation);
        }
        Point apart;
        for (int axis = 0; axis < segment.dimension_; ++axis) {
            apart[axis] = variable(ends[1].displacement[axis] - ends[0].displacement[axis], axis);
        }
        if (const auto& [first, second] = segment.arms_; segment.arms_ != Offsets{}) {
            apart = apart + (carried(1, second) - Point::of(second)) - (carried(0, first) - Point::of(first));
        }
        const Point drawn = Point::of(segment.length_ * segment.axes_[0]);
        const Point span = drawn + apart;
        using std::sqrt;
        const Number length = sqrt(dot(span, span));
        x = (Number{1} / length) * span;
        strains[0] = dot(drawn + span, apart) / (segment.length_ + length);
        segment.dimension_ == 2 ? bendInPlane() : bendInSpace();
        addBowing();
    }

    using Point = Triple<Number>;

    std::array<Number, 6> strains{};
    Point x, z;  ///< The axes that follow the chord. A plane model leaves out z.

    /// The derivatives of the strains by the variables.
    [[nodiscard]] auto gradients() const {
        Eigen::Matrix<double, 6, Number::Gradient::RowsAtCompileTime> rows;
        for (int strain = 0; strain < 6; ++strain) {
            rows.row(strain) = strains.at(strain).gradient;
        }
        return rows;
    }

private:
    static constexpr bool isPlain = std::is_same_v<Number, double>;

    static Number variable(double value, [[maybe_unused]] int index) {
        Number number{value};
        if constexpr (!isPlain) {
            number.gradient[index] = 1;
        }
        return number;
    }

    /// A vector that is fixed in a node, as that has turned.
    [[nodiscard]] Point carried(int end, const Vec3& drawn) const {
        const Vec3 now = rotations_.at(end)(drawn);
        Point point = Point::of(now);
        if constexpr (!isPlain) {
            const bool isPlane = segment_->dimension_ == 2;
            const int firstAxis = isPlane ? 2 : 0;
            const int offset = isPlane ? end : 3 + 3 * end;  // from an axis to its variable
            if (!isPlane && !spins_.at(end)) {
                const Vec3& turn = ends_->at(end).rotation;
                return rotated(Point{variable(turn[0], offset), variable(turn[1], offset + 1),
                                     variable(turn[2], offset + 2)},
                               Point::of(drawn));
            }
            // exp(δ) d = d + δ × d + ½ δ × (δ × d) + …
            for (int i = firstAxis; i < 3; ++i) {
                for (int k = 0; k < 3; ++k) {
                    point[k].gradient[offset + i] = cross(unitAxis(i), now)[k];
                    for (int j = firstAxis; j < 3 && Number::hessianSize > 0; ++j) {
                        const double both = 0.5 * (now[i] * unitAxis(j)[k] + now[j] * unitAxis(i)[k]);
                        point[k].hessian(offset + i, offset + j) = both - (i == j ? now[k] : 0);
                    }
                }
            }
        }
        return point;
    }

    void bendInPlane() {
        using std::atan2;
        for (const int end : {0, 1}) {
            if (!segment_->releases_.at(end)[5]) {
                const Point tangent = carried(end, segment_->axes_[0]);
                strains.at(1 + end) =
                    atan2(x.x * tangent.y - x.y * tangent.x, x.x * tangent.x + x.y * tangent.y);
            }
        }
    }

    /// The z of an end's section, but for its length and its part along the chord. At a pin only the pin's
    /// own axis is shared with the node.
    [[nodiscard]] Point zOfEnd(int end) const {
        const Motions released = segment_->releases_.at(end);
        if (released[5] && !released[4]) {
            return carried(end, segment_->axes_[2]);
        }
        if (!released[4] && !released[5]) {
            // The least rotation that takes its tangent to the chord carries it.
            const Point tangent = carried(end, segment_->axes_[0]);
            const Point own = carried(end, segment_->axes_[2]);
            return own - (dot(own, x) / (1 + dot(tangent, x))) * (tangent + x);
        }
        const Point fromY = cross(x, carried(end, segment_->axes_[1]));
        return released[4] && !released[5] ? fromY : fromY + carried(end, segment_->axes_[2]);
    }

    [[nodiscard]] Point squareToChord(const Point& vector) const {
        using std::sqrt;
        const Point normal = vector - dot(vector, x) * x;
        return (Number{1} / sqrt(dot(normal, normal))) * normal;
    }

    void bendInSpace() {
        using std::asin, std::atan2;
        const Releases& releases = segment_->releases_;
        if (segment_->carriesTorque_) {
            const Point first = squareToChord(zOfEnd(0));
            const Point second = squareToChord(zOfEnd(1));
            strains[3] = atan2(dot(x, cross(first, second)), dot(first, second));
            z = squareToChord(first + second);
        } else if ((releases[0] & releases[1] & hinge) != hinge) {
            const bool startTurns = releases[0][3] && (releases[1] & hinge) != hinge;
            z = squareToChord(zOfEnd(startTurns ? 1 : 0));
        }
        const Point y = cross(z, x);
        for (const int end : {0, 1}) {
            const Motions released = releases.at(end);
            if (!released[4] && !released[5]) {
                const Point tangent = carried(end, segment_->axes_[0]);
                const Number towardY = dot(tangent, y);
                const Number towardZ = dot(tangent, z);
                const Number stretch = angleOverSine(towardY * towardY + towardZ * towardZ, dot(tangent, x));
                strains.at(1 + end) = stretch * towardY;
                strains.at(4 + end) = -1 * (stretch * towardZ);
            } else if (!released[5]) {
                strains.at(1 + end) = -1 * asin(dot(x, carried(end, segment_->axes_[1])));
            } else if (!released[4]) {
                strains.at(4 + end) = asin(dot(x, carried(end, segment_->axes_[2])));
            }
        }
    }

    void addBowing() {
        const StrainMatrix& g = segment_->bowing_;
        for (int a = 1; a < (segment_->dimension_ == 2 ? 3 : 6); a += 3) {
            const Number& first = strains.at(a);
            const Number& second = strains.at(a + 1);
            strains[0] = strains[0] + first * (0.5 * g(a, a) * first + g(a, a + 1) * second) +
                         (0.5 * g(a + 1, a + 1)) * (second * second);
        }
    }

    const CorotationalSegment* segment_;
    const Ends* ends_;
    Spins spins_;
    std::array<Rotation, 2> rotations_;
};

CorotationalSegment::CorotationalSegment(const BeamElement& element, int index, int dimension)
    : nodes_{element.nodeAt(index), element.nodeAt(index + 1)},
      dimension_(dimension),
      length_(element.length / element.divisions),
      axes_(element.beam.axes),
      carriesTorque_(element.beam.carriesTorque()) {
    for (const int end : {0, 1}) {
        if (index == end * (element.divisions - 1)) {
            arms_.at(end) = element.beam.offsets.at(end);
            releases_.at(end) = element.beam.releases.at(end);
        }
    }
    const BeamSegment linear(element, index);
    stiffness_ = linear.localStiffness()(placesOfStrains, placesOfStrains);
    bowing_ = linear.localGeometricStiffness()(placesOfStrains, placesOfStrains);
}

CorotationalSegment::Strains CorotationalSegment::strains(const Ends& ends) const {
    return Strains(Kinematics<double>(*this, ends).strains.data());
}

Eigen::Matrix<double, 6, 12> CorotationalSegment::gradient(const Ends& ends, const Spins& spins) const {
    const auto in = [&]<int N>(std::integral_constant<int, N>) -> Eigen::Matrix<double, 6, 12> {
        return Kinematics<Jet<N, 1>>(*this, ends, spins).gradients().lazyProduct(variablesByMotions<N>());
    };
    return dimension_ == 2 ? in(std::integral_constant<int, planeVariables>())
                           : in(std::integral_constant<int, spaceVariables>());
}

EndMatrix CorotationalSegment::tangent(const Ends& ends, const Spins& spins, double factor,
                                       const Strains& stresses) const {
    const auto in = [&]<int N>(std::integral_constant<int, N>) -> EndMatrix {
        const Kinematics<Jet<N, 2>> kinematics(*this, ends, spins);
        const Eigen::Matrix<double, 6, N> j = kinematics.gradients();
        const Eigen::Matrix<double, 6, N> dj = factor * stiffness_.lazyProduct(j);
        Eigen::Matrix<double, N, N> sum = j.transpose().lazyProduct(dj);
        for (int strain = 0; strain < 6; ++strain) {
            sum += stresses[strain] * kinematics.strains.at(strain).hessian;
        }
        const Eigen::Matrix<double, N, 12> map = variablesByMotions<N>();
        const Eigen::Matrix<double, N, 12> right = sum.lazyProduct(map);
        return map.transpose().lazyProduct(right);
    };
    return dimension_ == 2 ? in(std::integral_constant<int, planeVariables>())
                           : in(std::integral_constant<int, spaceVariables>());
}

CorotationalSegment::Chord CorotationalSegment::chord(const Ends& ends) const {
    const Kinematics<double> now(*this, ends);
    const Vec3 x{now.x.x, now.x.y, now.x.z};
    Chord chord{.rotation = Rotation::between(axes_[0], x)};
    if (const Vec3 z{now.z.x, now.z.y, now.z.z}; z != Vec3{}) {
        const Vec3 swung = chord.rotation(axes_[2]);
        chord.rotation =
            Rotation::about(std::atan2(dot(cross(swung, z), x), dot(swung, z)) * x) * chord.rotation;
    }
    for (const int end : {0, 1}) {
        const auto& [displacement, rotation] = ends.at(end);
        chord.displacements.at(end) =
            displacement + (Rotation::about(rotation)(arms_.at(end)) - arms_.at(end));
    }
    return chord;
}

EndValues CorotationalSegment::localMotion(const Strains& strains) {
    EndValues motion = EndValues::Zero();
    motion(placesOfStrains) = strains;
    motion[3] = -strains[3] / 2;
    motion[9] = strains[3] / 2;
    return motion;
}

}  // namespace sway
