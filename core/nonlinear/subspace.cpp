#include "core/nonlinear/subspace.h"

namespace sway {

namespace {

Matrix pseudoInverse(const Matrix& mass) {
    if (mass.size() == 0) {
        return mass;
    }
    const auto [values, vectors] = symmetricEigenpairs(mass);
    const Vector inverses = (values.array() > 1e-12 * largestOf(values)).select(values.cwiseInverse(), 0);
    return vectors * inverses.asDiagonal() * vectors.transpose();
}

void extend(Matrix& symmetric, const Vector& column) {
    symmetric.conservativeResize(column.size(), column.size());
    symmetric.rightCols(1) = column;
    symmetric.bottomRows(1) = column.transpose();
}

}  // namespace

Subspace::Subspace(const CoupledModel& model, const Vectors& grown)
    : model_(&model),
      unknownsToInterface_(unknownsToInterface(model)),
      toInterface_(model.coupling.toInterface),
      bracing_(plusDiagonal(model.system->bracing, 0, model.system->stiffnessScale)),
      grownVectors_(model.system->size(), 0) {
    if (isFull()) {
        // A trace of its own diagonal keeps a mass regular that an offset ties to fewer motions than it has
        // rows.
        const Vector diagonal = model.system->mass.diagonal();
        if (!massFactor_.factor(
                plusDiagonal(model.system->mass, 1, (diagonal.array() > 0).select(1e-14 * diagonal, 1)))) {
            throw SolveError("the masses are too large to compute with; check the units.");
        }
        return;
    }
    loads_ = model.loads;
    mass_ = model.mass;
    restTangent_ = model.stiffness();
    for (const auto& vector : grown) {
        append(vector);
    }
    inverseMass_ = pseudoInverse(mass_);
}

Vector Subspace::expand(const Vector& coordinates) const {
    if (isFull()) {
        return coordinates;
    }
    Vector unknowns = combinations(model_->vectors(), coordinates.head(model_->size()));
    if (!grown_.empty()) {
        unknowns += combinations(grownVectors_, coordinates.tail(grownVectors_.cols()));
    }
    return unknowns;
}

Vector Subspace::project(const Vector& force) const {
    if (isFull()) {
        return force;
    }
    Vector projected(size());
    projected.head(model_->size()) = innerProducts(model_->vectors(), force);
    if (!grown_.empty()) {
        projected.tail(grownVectors_.cols()) = innerProducts(grownVectors_, force);
    }
    return projected;
}

Vector Subspace::load(const Vector& amplitudes) const {
    return (isFull() ? model_->loads : loads_) * withoutSupportLoads(amplitudes, *model_->system);
}

Vector Subspace::massTimes(const Vector& rates) const {
    return isFull() ? Vector(model_->system->mass * rates) : Vector(mass_ * rates);
}

Vector Subspace::acceleration(const Vector& force) const {
    if (!isFull()) {
        return inverseMass_ * force;
    }
    return massFactor_.solve(Vector((Vector(model_->system->mass.diagonal()).array() > 0).select(force, 0)));
}

void Subspace::setTangent(const SparseMatrix& tangent) {
    if (isFull()) {
        sparseTangent_ = tangent + bracing_;
    } else {
        const SparseMatrix braced =
            model_->system->bracingScale > 0 ? SparseMatrix(tangent + bracing_) : tangent;
        tangent_ = grown_.empty() ? congruence(braced, model_->vectors())
                                  : congruence(braced, sideBySide(model_->vectors(), grownVectors_));
    }
}

void Subspace::setTangentOfRest(double factor) {
    assertThat(!isFull(), "a full model assembles its own tangent");
    tangent_ = factor * restTangent_;
}

bool Subspace::factor(double massFactor, double shift) {
    const System& system = *model_->system;
    if (isFull()) {
        SparseMatrix sum = sparseTangent_ + massFactor * system.mass;
        sum.diagonal() += shift * system.stiffnessScale;
        return sparseFactor_.factor(sum);
    }
    Matrix sum = tangent_ + massFactor * mass_;
    sum.diagonal().array() += shift * system.stiffnessScale.mean();
    return sum.allFinite() && factor_.factor(sum);
}

Matrix Subspace::solve(const Matrix& forces) const {
    return isFull() ? sparseFactor_.solve(forces) : factor_.solveAll(forces);
}

bool Subspace::grow(Vector vector) {
    const double before = vector.norm();
    if (model_->basis->added + std::ssize(grown_) >= mostAdded) {
        return false;
    }
    for (int pass = 0; pass < 2; ++pass) {
        vector -= expand(project(vector));
    }
    if (!(vector.norm() > 1e-9 * before)) {
        return false;
    }
    append(std::make_shared<const Vector>(vector.normalized()));
    inverseMass_ = pseudoInverse(mass_);
    return true;
}

void Subspace::append(std::shared_ptr<const Vector> vector) {
    const Vector& added = *grown_.emplace_back(std::move(vector));
    grownVectors_.conservativeResize(Eigen::NoChange, std::ssize(grown_));
    grownVectors_.rightCols(1) = added;
    extend(mass_, project(model_->system->mass * added));
    extend(restTangent_, project(symmetricTimes(model_->system->stiffness, added)));
    loads_.conservativeResize(size(), Eigen::NoChange);
    loads_.bottomRows(1) = model_->loadsAlong(added).transpose();
    toInterface_ = sideBySide(Matrix(toInterface_), unknownsToInterface_ * added).sparseView();
}

}  // namespace sway
