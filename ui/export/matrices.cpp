#include "core/assembly/load_patterns.h"
#include "core/dynamics/stepper.h"
#include "core/io/mat_file.h"
#include "core/model/defaults.h"
#include "core/model/text.h"
#include "ui/export/export.h"

namespace sway {
namespace {

constexpr const char* note =
    "M*u'' + C*u' + K*u = f with u = B*v. K is positive semidefinite: a bar adds +k*l*l' to its diagonal "
    "blocks, "
    "the opposite sign to the MATH661 course's. K, M, B, f and fixed have d*N rows, before supports; row "
    "d*(i-1)+k "
    "is node i, direction k, and B is zero where fixed is 1. N = B'*M*B, L = B'*K*B, D = alpha*N + beta*L, "
    "g = B'*f. f is the mean load, and G(:,j) the reduced load at t(j), so that N*v'' + D*v' + L*v = G. "
    "bars holds rows of X, from 1.";

MatVariable dense(const char* name, const Matrix& values) {
    return {.name = name,
            .kind = MatVariable::Kind::Dense,
            .rows = static_cast<std::size_t>(values.rows()),
            .columns = static_cast<std::size_t>(values.cols()),
            .values = {values.reshaped().begin(), values.reshaped().end()}};
}

MatVariable sparse(const char* name, const SparseMatrix& values) {
    return {.name = name,
            .kind = MatVariable::Kind::Sparse,
            .rows = static_cast<std::size_t>(values.rows()),
            .columns = static_cast<std::size_t>(values.cols()),
            .entries = entriesOf(values)};
}

MatVariable basisOf(const ReducedModel& model) {
    const DofMap& dofs = model.system->dofs;
    if (model.hasModes()) {
        return dense("B", dofs.toNodes(model.vectors()));
    }
    const int d = model.system->truss().dimension();
    Triplets ones;
    for (Index unknown = 0; unknown < model.size(); ++unknown) {
        ones.emplace_back(d * dofs.nodeOf(unknown) + dofs.directionOf(unknown), unknown, 1);
    }
    return sparse("B", sparseFrom(model.system->assembly->mass.rows(), model.size(), ones));
}

}  // namespace

void writeMatrices(Performance& performance, const std::filesystem::path& file) {
    constexpr Index mostValues = 200'000'000;  // a Level 5 variable ends at 2 GB
    const Setup& setup = performance.setup();
    const ReducedModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const Truss& truss = assembly.truss();
    const int d = truss.dimension();
    const Index count = performance.frameCount();
    if (model.size() * count > mostValues) {
        throw InputError("v would have over 200 million values; give a shorter --duration or a lower --fps.");
    }
    Matrix times(1, count);
    Matrix coordinates(model.size(), count);
    Matrix loads(model.size(), count);
    for (Index frame = 0; frame < count; ++frame) {
        const Simulation& simulation = performance.runAt(frame).simulation();
        times(0, frame) = simulation.time();
        coordinates.col(frame) = simulation.state().position;
        loads.col(frame) = forceAt(model, simulation.excitation(), simulation.time());
    }
    const Matrix positions = Matrix::NullaryExpr(truss.nodeCount(), d, [&](Index node, Index axis) {
        return truss.nodes()[node][static_cast<int>(axis)];
    });
    const Matrix bars = Matrix::NullaryExpr(
        truss.barCount(), 2, [&](Index bar, Index end) { return truss.bars()[bar][end] + 1.0; });
    const Matrix fixed =
        Vector::Ones(assembly.mass.rows()) - model.system->dofs.toNodes(Vector::Ones(model.system->size()));
    const auto reduced = [&](const char* name, const SparseMatrix& values) {
        return model.hasModes() ? dense(name, values) : sparse(name, values);
    };
    writeMatFile(file, {dense("X", positions),
                        dense("bars", bars),
                        sparse("K", assembly.stiffness),
                        sparse("M", assembly.mass),
                        basisOf(model),
                        dense("f", meanForce(assembly, loadsOf(setup.scene))),
                        dense("fixed", fixed),
                        reduced("N", model.mass),
                        reduced("D", model.damping()),
                        reduced("L", model.stiffness),
                        dense("g", model.loads * model.excitation.meanAmplitudes()),
                        dense("t", times),
                        dense("v", coordinates),
                        dense("G", loads),
                        dense("alpha", Matrix::Constant(1, 1, model.rayleigh.alpha)),
                        dense("beta", Matrix::Constant(1, 1, model.rayleigh.beta)),
                        {.name = "note", .text = note}});
}

}  // namespace sway
