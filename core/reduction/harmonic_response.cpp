#include "core/reduction/harmonic_response.h"

#include <complex>

#include "core/linalg/orthonormal_set.h"
#include "core/linalg/tall.h"

namespace sway {

Matrix harmonicResponse(const ModalForm& modes, const Vector& force, const Harmonic& harmonic) {
    const std::complex<double> s(harmonic.growth, 2 * pi * harmonic.frequency);
    const Vector modalForce = modes.shapes.transpose() * force;
    Matrix modal(modes.size(), 2);
    for (Index i = 0; i < modes.size(); ++i) {
        const std::complex<double> x =
            modalForce[i] / (modes.mass[i] * s * (s + harmonic.damping.alpha) +
                             modes.stiffness[i] * (1.0 + harmonic.damping.beta * s));
        modal.row(i) << x.real(), x.imag();
    }
    return modes.shapes * modal;
}

Matrix harmonicResponse(const System& system, const Factorisation& stiffness, const Vector& force,
                        const Harmonic& harmonic) {
    constexpr Index spaceSize = 24;
    constexpr double detuning = 1.002;  // At a natural frequency, that mode would swamp all the others.
    const double shift = detuning * std::pow(2 * pi * harmonic.frequency, 2);
    const auto shifted = Factorisation::ofIndefinite(system.stiffness - shift * system.mass, &stiffness);
    const Factorisation& factor = shifted ? *shifted : stiffness;

    OrthonormalSet space(system.size(), {.limit = spaceSize});
    space.add(stiffness.solve(force));  // Heavy damping leaves the static shape.
    Matrix next = force;
    while (!space.full()) {
        const Index before = space.size();
        space.add(factor.solve(next));
        if (space.size() == before) {
            break;
        }
        next = symmetricTimes(system.mass, space.since(before));
    }
    if (space.size() == 0) {
        return Matrix::Zero(system.size(), 2);
    }
    const ModalForm modes =
        diagonalise(congruence(system.stiffness, space.vectors()), congruence(system.mass, space.vectors()));
    return combinations(space.vectors(),
                        harmonicResponse(modes, innerProducts(space.vectors(), force), harmonic));
}

}  // namespace sway
