#include "core/analysis/end_forces.h"
#include "core/assembly/load_patterns.h"
#include "core/base/memory.h"
#include "core/dynamics/stepper.h"
#include "core/io/mat_file.h"
#include "core/model/defaults.h"
#include "core/playback/probe.h"
#include "ui/export/export.h"

namespace sway {
namespace {

constexpr const char* note =
    "M*u'' + C*u' + K*u = f with u = B*v. K is positive semidefinite: a bar adds +k*l*l' to its diagonal "
    "blocks, the opposite sign to the MATH661 course's. K, M, B, f and fixed have d*N rows, before supports; "
    "row d*(i-1)+k is node i, direction k, and B is zero where fixed is 1. N = B'*M*B, L = B'*K*B, "
    "D = alpha*N + beta*L, g = B'*f. f is the mean load, and G(:,j) the reduced load at t(j), so that "
    "N*v'' + D*v' + L*v = G. bars holds rows of X, from 1.";

constexpr const char* constraintsNote =
    "With Ks, L = B'*(K + Ks)*B. With moving supports, u = B*v + U*s, and g and G include their loads. With "
    "joints, G includes the joints' mean forces over the last step, and bodies has d rows of displacements "
    "for each body.";

constexpr const char* frameNote =
    "In a frame, r*N rows of rotations in radians follow the d*N: row d*N+r*(i-1)+k is node i, axis k, with "
    "r = 1 in a plane and 3 in space. Their forces are moments. Any further rows belong to the points at "
    "which the beams are divided. Column j of max_moments has each member's largest bending moment at t(j), "
    "and that of end_forces, member by member, the d forces and r moments on its start and on its end, in "
    "its own axes.";

constexpr const char* stiffenedNote =
    "The geometry is stiffened, so L also has the geometric stiffness of the mean loads, which K does not.";

constexpr const char* nonlinearNote =
    "The geometry is nonlinear, so no reduced matrices describe the motion. Column j of u is the "
    "displacement at t(j), and that of forces has each member's axial force. K and M are those of the drawn "
    "shape. K, M, f, fixed and u have d*N rows, before supports; row d*(i-1)+k is node i, direction k. bars "
    "holds rows of X, from 1.";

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

/// Puts nodal rows in the file's order and units: all of the user's nodes come first, and rotations are
/// angles.
class FileRows {
public:
    explicit FileRows(const DofLayout& layout) {
        Triplets forMotions;
        Triplets forForces;
        const auto append = [&](Index first, Index end, double arm) {
            for (Index row = first; row < end; ++row) {
                forMotions.emplace_back(forMotions.size(), row, 1 / arm);
                forForces.emplace_back(forForces.size(), row, arm);
            }
        };
        const Index firstInner = layout.row(layout.nodeCount());
        const Index firstInnerRotation = layout.rotationRow(layout.nodeCount(), layout.firstRotationAxis());
        append(0, firstInner, 1);
        append(layout.translationRows(), firstInnerRotation, layout.arm());
        append(firstInner, layout.translationRows(), 1);
        append(firstInnerRotation, layout.size(), layout.arm());
        motions = sparseFrom(layout.size(), layout.size(), forMotions);
        forces = sparseFrom(layout.size(), layout.size(), forForces);
    }

    /// A stiffness or a mass.
    [[nodiscard]] SparseMatrix of(const SparseMatrix& matrix) const {
        return forces * matrix * SparseMatrix(forces.transpose());
    }

    SparseMatrix motions;  ///< It multiplies a displacement.
    SparseMatrix forces;   ///< It multiplies a force.
};

/// The forces in a frame's members at each instant. They are left out if they would outweigh all the rest.
class BeamHistories {
public:
    BeamHistories(const ExportTask& task, const DofLayout& layout) : dimension_(layout.dimension()) {
        constexpr Index mostValues = 20'000'000;
        const Index members = task.timeline.setup().scene.truss().barCount();
        const Index rows = 2 * std::ssize(motionsIn(dimension_)) * members;
        if (!layout.hasRotations() || !task.timeline.hasForces()) {
            return;
        }
        if (rows * task.timeline.frameCount() > mostValues) {
            task.summary.warnings.emplace_back(
                "end_forces and max_moments are left out, since they would have over 20 million values. A "
                "shorter --duration or a lower --fps keeps them.");
            return;
        }
        endForces_.resize(rows, task.timeline.frameCount());
        moments_.resize(members, task.timeline.frameCount());
    }

    void record(Index frame, const LiveRun& run) {
        if (moments_.size() > 0) {
            const std::vector<MemberForces> members = membersIn(*run.setup(), run.simulation()).forcesOfAll();
            endForces_.col(frame) = endForcesOf(members, dimension_).reshaped();
            moments_.col(frame) = valuesOf(members, &MemberForces::largestMoment);
        }
    }

    void addTo(std::vector<MatVariable>& variables) const {
        if (moments_.size() > 0) {
            variables.insert(variables.end(),
                             {dense("end_forces", endForces_), dense("max_moments", moments_)});
        }
    }

private:
    int dimension_;
    Matrix endForces_;
    Matrix moments_;
};

/// What springs, moving supports, bodies and joints add. `bodies` has d rows for each.
std::vector<MatVariable> extrasOf(const CoupledModel& model, const FileRows& rows,
                                  const Matrix& supportMotions, const Matrix& bodies) {
    const System& system = *model.system;
    std::vector<MatVariable> extras;
    if (system.springs.size() > 0 || system.bracingScale > 0) {
        const SparseMatrix added =
            system.dofs.matrix() * system.bracing * SparseMatrix(system.dofs.matrix().transpose());
        extras.push_back(sparse(
            "Ks", rows.of(system.springs.size() > 0 ? plusDiagonal(added, 1, system.springs) : added)));
    }
    if (!system.motions.empty()) {
        extras.insert(extras.end(), {sparse("U", rows.motions * SparseMatrix(system.supportShapes)),
                                     dense("s", supportMotions)});
    }
    if (bodies.size() > 0) {
        extras.push_back(dense("bodies", bodies));
    }
    if (!extras.empty() || model.isCoupled()) {
        extras.push_back({.name = "note_constraints", .text = constraintsNote});
    }
    if (system.stiffening) {
        extras.push_back({.name = "note_stiffened", .text = stiffenedNote});
    }
    return extras;
}

std::vector<MatVariable> variablesOfStructure(const Setup& setup, const FileRows& rows) {
    const CoupledModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const Truss& truss = assembly.truss();
    const int d = truss.dimension();
    const Matrix positions = Matrix::NullaryExpr(truss.nodeCount(), d, [&](Index node, Index axis) {
        return truss.nodes()[node][static_cast<int>(axis)];
    });
    const Matrix bars = Matrix::NullaryExpr(
        truss.barCount(), 2, [&](Index bar, Index end) { return truss.bars()[bar][end] + 1.0; });
    const DofMap& dofs = model.system->dofs;
    const Matrix fixed =
        ((SparseMatrix(rows.motions * dofs.matrix()).cwiseAbs() * Vector::Ones(model.system->size()))
             .array() == 0)
            .cast<double>();
    std::vector<MatVariable> variables{dense("X", positions),
                                       dense("bars", bars),
                                       sparse("K", rows.of(assembly.stiffness)),
                                       sparse("M", rows.of(assembly.mass)),
                                       dense("f", rows.forces * meanForce(assembly, loadsOf(setup.scene))),
                                       dense("fixed", fixed)};
    if (assembly.layout().hasRotations()) {
        variables.push_back({.name = "note_frame", .text = frameNote});
    }
    return variables;
}

/// `what` has `rows` values at each of `count` instants, and `others` are held beside it.
void requireRoom(const char* what, Index rows, Index count, Index others) {
    constexpr Index mostValues = 200'000'000;  // a Level 5 variable ends at 2 GB
    if (rows * count > mostValues) {
        throw InputError(formatted(
            "{} would have over 200 million values; give a shorter --duration or a lower --fps.", what));
    }
    constexpr double copies = 3;  // as matrices, as variables, and on their way through matio
    requireMemory(copies * sizeof(double) * static_cast<double>(count * rows + others), "this MAT file",
                  "Give a shorter --duration or a lower --fps.");
}

/// The basis of a nonlinear run grows as it goes, so the file has the displacements themselves.
void writeLargeMotion(const ExportTask& task) {
    const Setup& setup = task.timeline.setup();
    const CoupledModel& model = *setup.dynamics.model;
    const DofLayout& layout = model.system->layout();
    const int d = layout.dimension();
    const Index count = task.timeline.frameCount();
    requireRoom("u", layout.size(), count, count * setup.scene.truss().barCount());
    const FileRows rows(layout);
    BeamHistories beams(task, layout);
    Matrix times(1, count);
    Matrix displacements(layout.size(), count);
    Matrix forces(setup.scene.truss().barCount(), count);
    Matrix bodies(d * std::ssize(setup.scene.bodies), count);
    for (Index frame = 0; frame < count; ++frame) {
        const LiveRun& run = task.timeline.runAt(frame);
        const State state = run.simulation().state();
        beams.record(frame, run);
        times(0, frame) = run.time();
        displacements.col(frame) = rows.motions * model.displacements(state);
        forces.col(frame) = model.axialForces(state);
        for (Index body = 0; body < std::ssize(state.linkage.bodies); ++body) {
            bodies.col(frame).segment(d * body, d) = asVector(state.linkage.bodies[body].displacement, d);
        }
    }
    std::vector<MatVariable> variables = variablesOfStructure(setup, rows);
    variables.insert(variables.end(), {dense("t", times),
                                       dense("u", displacements),
                                       dense("forces", forces),
                                       {.name = "note", .text = nonlinearNote}});
    if (bodies.size() > 0) {
        variables.push_back(dense("bodies", bodies));
    }
    beams.addTo(variables);
    writeMatFile(task.options.file, variables, task.timeline.progress());
    task.summary.files = {task.options.file};
}

void writeMatrices(const ExportTask& task) {
    if (task.timeline.setup().dynamics.isNonlinear()) {
        writeLargeMotion(task);
        return;
    }
    ExportTimeline& timeline = task.timeline;
    const Setup& setup = timeline.setup();
    const CoupledModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const Truss& truss = assembly.truss();
    const int d = truss.dimension();
    const Index count = timeline.frameCount();
    requireRoom("v", model.size(), count, count * (model.size() + 1) + model.vectors().size());
    BeamHistories beams(task, assembly.layout());
    Matrix times(1, count);
    Matrix coordinates(model.size(), count);
    Matrix loads(model.size(), count);
    Matrix supportMotions(std::ssize(model.system->motions), count);
    Matrix bodies(d * std::ssize(setup.scene.bodies), count);
    for (Index frame = 0; frame < count; ++frame) {
        const LiveRun& run = timeline.runAt(frame);
        const Simulation& simulation = run.simulation();
        beams.record(frame, run);
        times(0, frame) = simulation.time();
        const State state = simulation.state();
        coordinates.col(frame) = state.position;
        supportMotions.col(frame) = state.supportMotion;
        loads.col(frame) = forceAt(model, simulation.excitation(), simulation.time());
        if (state.midway) {
            loads.col(frame) += model.attachedRows.transpose() * state.midway->ofJoints;
        }
        for (Index body = 0; body < std::ssize(state.linkage.bodies); ++body) {
            bodies.col(frame).segment(d * body, d) = asVector(state.linkage.bodies[body].displacement, d);
        }
    }
    const FileRows rows(assembly.layout());
    const DofMap& dofs = model.system->dofs;
    const bool modal = model.hasModes();
    const auto reduced = [&](const char* name, const SparseMatrix& values) {
        return modal ? dense(name, values) : sparse(name, values);
    };
    std::vector<MatVariable> variables = variablesOfStructure(setup, rows);
    variables.insert(variables.end(), {modal ? dense("B", rows.motions * dofs.toNodes(model.vectors()))
                                             : sparse("B", rows.motions * dofs.matrix()),
                                       reduced("N", model.mass),
                                       reduced("D", model.damping()),
                                       reduced("L", model.stiffness()),
                                       dense("g", model.loads * model.excitation.meanAmplitudes()),
                                       dense("t", times),
                                       dense("v", coordinates),
                                       dense("G", loads),
                                       dense("alpha", Matrix::Constant(1, 1, model.rayleigh.alpha)),
                                       dense("beta", Matrix::Constant(1, 1, model.rayleigh.beta)),
                                       {.name = "note", .text = note}});
    std::ranges::move(extrasOf(model, rows, supportMotions, bodies), std::back_inserter(variables));
    beams.addTo(variables);
    writeMatFile(task.options.file, variables, timeline.progress());
    task.summary.files = {task.options.file};
}

}  // namespace

ExportFormat matFormat() {
    return {.extension = ".mat",
            .label = "MAT file of the matrices and v(t)",
            .contents =
                "X, bars, K, M, B, f and fixed, at full size and before supports;\n"
                "N, D, L and g; and v at every step t, from the present settings.",
            .isTable = true,
            .whyNoReplay = "a MAT file holds one basis",
            .write = writeMatrices};
}

}  // namespace sway
