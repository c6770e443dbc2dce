#pragma once

#include "core/analysis/setup.h"

namespace sway {

/// Remembers the two states of a run that are likeliest to hold its peaks, at a cost that does not grow with
/// the model.
class PeakStates {
public:
    explicit PeakStates(const CoupledModel& model);

    /// Returns whether it is the most strained so far.
    bool consider(const State& state);

    [[nodiscard]] double displacement() const;
    [[nodiscard]] int furthestNode() const;
    [[nodiscard]] double rotation() const;
    /// The nodal displacement with the most strain energy.
    [[nodiscard]] Vector mostStrained() const;
    [[nodiscard]] double ofBodies() const { return ofBodies_; }

private:
    const CoupledModel* model_;
    Matrix supportGram_;  ///< UᵀU
    State furthest_;
    State mostStrained_;
    double largestSize_ = 0;
    double largestStrain_ = 0;
    double ofBodies_ = 0;
};

/// The largest values that a run reaches, for choosing scales.
struct Peaks {
    double displacement = 0;
    double force = 0;     ///< 1% of the bars pass it, so that a few do not wash out the colours of the rest.
    double stress = 0;    ///< 1% of the bars pass it too.
    int node = 0;         ///< This node moves furthest.
    double ofBodies = 0;  ///< The largest displacement of a body.

    // These are 0 for a truss, but for the last, which is then `stress`.
    double rotation = 0;  ///< The largest of any node, in radians.
    double shear = 0;     ///< 1% of the members pass this and the following.
    double torque = 0;
    double moment = 0;
    double maxStress = 0;
    double eulerShare = 1;  ///< Its colours always end where a member buckles.
};

/// How large a motion looks. A beam that twists moves no node, so a rotation counts as an arc of 8% of the
/// model's size, and no scale that is fitted to this turns a section by much more than a radian.
inline double apparentSize(const Truss& truss, double displacement, double rotation) {
    return std::max(displacement, 0.08 * truss.bounds().size() * rotation);
}

/// The member forces, the displacement and the rotation of one state.
Peaks peaksOf(const Assembly& assembly, const Vector& displacements, const SpanLoads& loads,
              const MemberLaw& law = {});

/// What is being watched of a structure. Under steady loads, a start from rest overshoots to twice the static
/// response, and that may be long past.
struct PresentMotion {
    bool isStatic = false;
    std::shared_ptr<const CoupledModel> model;  ///< The state belongs to it. It may be null.
    State state;
};

/// Looks at a run of the default duration, and at the static response with every signal at its peak. Under
/// steady loads, a linear run goes on from the present motion.
Peaks estimatePeaks(const Setup& setup, const Progress& progress = {}, const PresentMotion& present = {});

}  // namespace sway
