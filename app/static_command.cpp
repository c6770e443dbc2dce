#include <algorithm>
#include <numeric>

#include "app/command.h"
#include "core/analysis/comparison.h"
#include "core/analysis/diagnosis.h"
#include "core/analysis/end_forces.h"
#include "core/analysis/statics.h"
#include "core/base/text.h"
#include "core/model/defaults.h"

namespace sway {
namespace {

/// A table of the columns of `values` that are not zero; of the largest only, if there are many.
std::string tabulate(const std::string& title, const std::string& unit, std::vector<std::string> heading,
                     const ConstMatrixRef& values, const std::function<std::string(int)>& label,
                     bool keepZeros) {
    constexpr std::size_t mostRows = 20;
    constexpr std::size_t rowsOfMany = 5;
    if (values.size() == 0) {
        return "";
    }
    const double noise = 1e-12 * values.cwiseAbs().maxCoeff();
    std::vector<int> shown(values.cols());
    std::iota(shown.begin(), shown.end(), 0);
    std::erase_if(shown, [&](int i) { return !keepZeros && values.col(i).norm() <= noise; });
    std::string text = unit.empty() ? title : formatted("{} ({})", title, unit);
    if (shown.size() > mostRows) {
        text += formatted(", the {} largest of {}; --json gives all", rowsOfMany, shown.size());
        std::ranges::stable_sort(shown, std::greater(), [&](int i) { return values.col(i).norm(); });
        shown.resize(rowsOfMany);
    }
    heading.resize(1 + values.rows());
    std::vector<std::vector<std::string>> rows{heading};
    for (const int i : shown) {
        rows.push_back({label(i)});
        for (const double value : values.col(i)) {
            rows.back().push_back(formatNumber(std::abs(value) > noise ? value : 0, 6));
        }
    }
    return text + "\n" + formatTable(rows);
}

void reportLinkage(const Scene& scene, const Equilibrium& result, Report& report) {
    const int d = scene.truss().dimension();
    const auto asJson = [](const Vec3& vector, int size) { return valuesAsJson(asVector(vector, size)); };
    Matrix moves(d, std::ssize(scene.bodies));
    Matrix forces(d, std::ssize(scene.joints));
    Matrix turns(3, moves.cols());
    Matrix moments(3, forces.cols());
    report.json["bodies"] = Json::object();
    report.json["joints"] = Json::array();
    for (Index body = 0; body < moves.cols(); ++body) {
        const BodyState& state = result.linkage.bodies[body];
        moves.col(body) = asVector(state.displacement, d);
        turns.col(body) = asVector(state.rotation.vector()) / radians(1);
        report.json["bodies"][scene.bodies[body].name] = {{"displacement", asJson(state.displacement, d)},
                                                          {"rotation", valuesAsJson(turns.col(body))}};
    }
    for (Index joint = 0; joint < forces.cols(); ++joint) {
        const JointState& state = result.linkage.joints[joint];
        forces.col(joint) = asVector(state.force, d);
        moments.col(joint) = asVector(state.moment);
        report.json["joints"].push_back(
            {{"force", asJson(state.force, d)},
             {"moment", asJson(state.moment, 3)},
             {"determinate", static_cast<bool>(result.constraintReport.determinate[joint])}});
    }
    const ConstraintReport& constraintReport = result.constraintReport;
    report.json.update({{"method", nameOf(constraintReport.method)},
                        {"unknowns", constraintReport.unknowns},
                        {"redundant", constraintReport.redundant.size()},
                        {"redundant_rows", constraintReport.redundant},
                        {"constraint_error", result.linkage.violation}});
    report.text += tabulate(
        "Bodies' displacements", unitLabel(scene, Quantity::Length), {"body", "x", "y", "z"}, moves,
        [&](int body) { return scene.bodies[body].name; }, true);
    report.text += tabulate(
        "Joints' forces on end b", unitLabel(scene, Quantity::Force), {"joint", "x", "y", "z"}, forces,
        [&](int joint) {
            return formatted("{} ({}){}", joint + 1,
                             describeJoint(scene.joints[joint], scene.truss(), scene.bodies),
                             constraintReport.determinate[joint] ? "" : ", not unique");
        },
        true);
    if (!turns.isZero(1e-9)) {
        report.text += tabulate(
            "Bodies' rotations", "°", {"body", "x", "y", "z"}, turns,
            [&](int body) { return scene.bodies[body].name; }, false);
    }
    if (moments.norm() > 1e-9 * forces.norm() * scene.truss().bounds().size()) {
        report.text += tabulate(
            "Joints' moments on end b", unitLabel(scene, Quantity::Moment), {"joint", "x", "y", "z"}, moments,
            [](int joint) { return std::to_string(joint + 1); }, false);
    }
    if (!result.linkage.joints.empty()) {
        report.text += formatted("Held by the {} method: {}, {}.\n", nameOf(constraintReport.method),
                                 counted(constraintReport.unknowns, "unknown"),
                                 counted(std::ssize(constraintReport.redundant), "redundant row"));
    }
    if (result.forces) {
        const Balance& balance = result.forces->balance;
        report.json["balance"] = {{"reactions", asJson(balance.held, d)},
                                  {"loads", asJson(balance.loads, d)}};
        report.text += tabulate(
            "Balance", unitLabel(scene, Quantity::Force), {"sum of", "x", "y", "z"},
            sideBySide(asVector(balance.held, d), asVector(balance.loads, d)),
            [](int row) { return row == 0 ? "reactions" : "loads"; }, true);
    }
}

std::string labelOfBar(const Truss& truss, int bar) {
    return formatted("{} ({}-{})", truss.barNumbers()[bar], truss.numberOf(truss.bars()[bar][0]),
                     truss.numberOf(truss.bars()[bar][1]));
}

void reportBeams(const Scene& scene, const Equilibrium& result, Report& report) {
    const Truss& truss = scene.truss();
    const DofLayout& layout = result.layout;
    const auto byNode = [&](const auto& vectorAt) {
        Matrix columns(layout.rotationCount(), layout.nodeCount());
        for (int node = 0; node < layout.nodeCount(); ++node) {
            columns.col(node) = asVector(vectorAt(node)).tail(columns.rows());
        }
        return columns;
    };
    const auto nodeLabel = [&](int node) { return std::to_string(truss.numberOf(node)); };
    const bool isPlane = truss.dimension() == 2;
    using Heading = std::vector<std::string>;
    const Heading axes = isPlane ? Heading{"node", "rz"} : Heading{"node", "rx", "ry", "rz"};
    const Matrix rotations =
        byNode([&](int node) { return layout.rotationAt(result.displacements, node); }) / radians(1);
    report.json.update({{"rotations", columnsAsJson(rotations)},
                        {"reaction_moments", nullptr},
                        {"max_moments", nullptr},
                        {"max_stresses", nullptr},
                        {"end_forces", nullptr}});
    report.text += tabulate("Rotations", "°", axes, rotations, nodeLabel, true);
    if (!result.forces) {
        return;
    }

    const std::vector<MemberForces>& members = result.forces->members;
    const Matrix moments = byNode([&](int node) { return layout.momentAt(result.forces->reactions, node); });
    const Matrix endForces = endForcesOf(members, truss.dimension());
    const auto ofEach = [&](double MemberForces::* value) { return valuesOf(members, value); };
    report.json.update({{"reaction_moments", columnsAsJson(moments)},
                        {"max_moments", valuesAsJson(ofEach(&MemberForces::largestMoment))},
                        {"max_stresses", valuesAsJson(ofEach(&MemberForces::largestStress))},
                        {"end_forces", columnsAsJson(endForces)}});

    const std::string unit = unitLabel(scene, Quantity::Moment);
    const auto barLabel = [&](int bar) { return labelOfBar(truss, bar); };
    const Index perEnd = endForces.rows() / 2;
    if (!moments.isZero(0)) {
        report.text += tabulate("Reaction moments", unit, axes, moments, nodeLabel, false);
    }
    report.text += tabulate(
        "End forces, in the members' axes",
        unit.empty() ? "" : unitLabel(scene, Quantity::Force) + ", " + unit,
        isPlane ? Heading{"member", "x", "y", "rz"} : Heading{"member", "x", "y", "z", "rx", "ry", "rz"},
        endForces.reshaped(perEnd, 2 * endForces.cols()).eval(),
        [&](int end) {
            return formatted("{} at node {}", truss.barNumbers()[end / 2],
                             truss.numberOf(truss.bars()[end / 2].at(end % 2)));
        },
        true);
    report.text += tabulate("Largest bending moments", unit, {"member (nodes)", "size"},
                            ofEach(&MemberForces::largestMoment).transpose(), barLabel, true);
    report.text +=
        tabulate("Largest stresses", unitLabel(scene, Quantity::Stress), {"member (nodes)", "size"},
                 ofEach(&MemberForces::largestStress).transpose(), barLabel, true);
}

void solve(const Scene& scene, Report& report) {
    Analysis analysis;
    analysis.setScene(scene);
    const Equilibrium result = report.timed("setup", [&] { return solveStatic(analysis); });
    const Truss& truss = scene.truss();
    const auto byNode = [&](const Vector& nodal) { return translationsByNode(result.layout, nodal); };
    const auto nodeLabel = [&](int node) { return std::to_string(truss.numberOf(node)); };
    const auto barLabel = [&](int bar) { return labelOfBar(truss, bar); };
    const std::vector<std::string> axes{"node", "x", "y", "z"};

    report.warnings = result.warnings;
    append(report.warnings, explainOverlaps(analysis));
    report.json = {{"displacements", columnsAsJson(byNode(result.displacements))},
                   {"reactions", nullptr},
                   {"axial_forces", nullptr}};
    report.text = tabulate("Displacements", unitLabel(scene, Quantity::Length), axes,
                           byNode(result.displacements), nodeLabel, true);
    if (result.forces) {
        const std::string unit = unitLabel(scene, Quantity::Force);
        report.json["reactions"] = columnsAsJson(byNode(result.forces->reactions));
        report.json["axial_forces"] = valuesAsJson(result.forces->axial);
        report.text += tabulate("Reactions", unit, axes, byNode(result.forces->reactions), nodeLabel, false);
        report.text += tabulate("Axial forces", unit, {"bar (nodes)", "tension +"},
                                result.forces->axial.transpose(), barLabel, true);
    }
    if (result.layout.hasRotations()) {
        reportBeams(scene, result, report);
    }
    reportLinkage(scene, result, report);
    if (const Shared<OwnResult>& own = scene.compare.result; own && own->isStatic()) {
        const ReferenceSolution ours(*analysis.drawnStructure()->system, result.displacements, result.breaks);
        reportErrors(report, "difference", "your result",
                     ours.measure(ownResultAt(*own, 0, 1).value_or(result.displacements), result.breaks),
                     !result.forces);
    } else if (own) {
        report.warnings.emplace_back(
            "Your result is a history, so it is compared by the simulate command, not here.");
    }
}

}  // namespace

CommandBody defineStatic(CLI::App& /*command*/) {
    return solve;
}

}  // namespace sway
