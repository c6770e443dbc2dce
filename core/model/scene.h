#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/basis_types.h"
#include "core/model/joints.h"
#include "core/model/lesson.h"
#include "core/model/load.h"
#include "core/model/model.h"

namespace sway {

/// Where the model came from. With neither an example nor files, it is written out in the scene.
struct ModelSource {
    std::optional<std::string> example;
    std::optional<double> detail;              ///< It multiplies the number of bays in an example's lattices.
    std::vector<std::filesystem::path> files;  ///< The paths are absolute.
    ImportOptions import;

    bool operator==(const ModelSource&) const = default;
};

/// The keys by which a scene file changes its source's bars. Added bars are numbered on from the last.
struct BarChanges {
    struct Area {
        std::vector<std::int64_t> bars;
        double area = 0;

        bool operator==(const Area&) const = default;
    };

    std::vector<Bar> added;
    std::vector<std::int64_t> removed;
    std::vector<Area> areas;  ///< A later entry overrules an earlier one.

    bool operator==(const BarChanges&) const = default;
};

/// What the source gave, kept for as long as only bars are edited. The user can go back to it, defaults are
/// guessed from it, and a scene file holds only the difference from it.
struct Baseline {
    std::shared_ptr<const Model> model;  ///< It has the same nodes as the edited model.
    Material material;                   ///< This is the scene's, with the values of removed bars too.
    /// These are kept as the file had them, since an override or a logged edit may change just one key.
    BarChanges written;

    bool operator==(const Baseline&) const = default;
};

/// Rayleigh damping C = αM + βK, given by a ratio or by its coefficients.
struct Damping {
    std::optional<double> ratio;
    std::optional<double> mass;       ///< α, 1/s
    std::optional<double> stiffness;  ///< β, s

    bool operator==(const Damping&) const = default;
};

/// How equilibrium takes the deformation into account.
enum class Geometry : std::uint8_t {
    Linear,     ///< Not at all.
    Stiffened,  ///< By the geometric stiffness of the axial forces under the mean loads.
    Nonlinear,  ///< It holds in the deformed shape.
};

/// What a nonlinear run adds to its basis, without which that would lock.
enum class Enrichment : std::uint8_t { None, Derivatives, Growing };

struct BasisSettings {
    static constexpr int usualSize = 30;
    static constexpr int largestSize = 2000;

    BasisType type = BasisType::Auto;
    std::optional<int> size;  ///< If it is unset, the usual size applies, and `auto` grows as it needs.
    Shared<Table> file;       ///< BasisType::File takes its vectors from these columns.
    NodeList staticNodes;     ///< The static shapes of these nodes are added to the basis.
    Enrichment enrichment = Enrichment::Growing;

    [[nodiscard]] bool choosesItsSize() const { return type == BasisType::Auto && !size; }
    bool operator==(const BasisSettings&) const = default;
};

enum class Integrator : std::uint8_t { Exact, Newmark, Rk4, Verlet, Euler };

struct TimeSettings {
    std::optional<double> step;      ///< s
    std::optional<double> duration;  ///< s
    std::optional<Integrator> integrator;

    bool operator==(const TimeSettings&) const = default;
};

/// A result with a value at every node or on every bar, by which the structure can be coloured.
enum class ResultField : std::uint8_t {
    Displacement,
    Force,
    Stress,
    Error,
    PeakForce,
    Moment,
    MaxStress,
    EulerShare
};

/// A force that is drawn as a diagram along each member.
enum class Diagram : std::uint8_t { None, Axial, Shear, Moment, Torque };
enum class Labels : std::uint8_t { None, Nodes, Bars, Both };

/// The camera circles a point near the model's centre, always upright.
struct Camera {
    double azimuth = 0;    ///< It is in degrees, anticlockwise from above. At 0, x points right.
    double elevation = 0;  ///< It is in degrees above the horizon.
    double zoom = 1;       ///< At 1 the model fills the picture.
    Vec3 shift;            ///< The point looked at moves along x, away and up by this many model sizes.
    bool flat = false;     ///< A flat view has no perspective.

    bool operator==(const Camera&) const = default;
};

/// The sheet on which a structure is drawn.
struct DrawingGrid {
    double spacing = 1;
    Box extent;  ///< The picture frames at least this, however little has been drawn.

    bool operator==(const DrawingGrid&) const = default;
};

/// Which text and keys a picture has.
struct ShownCaptions {
    bool title = true;
    bool colourBar = true;
    bool notes = true;         ///< The time, the scales, and whatever qualifies the result.
    bool diagnostics = false;  ///< The notes also tell how the result was computed.

    bool operator==(const ShownCaptions&) const = default;
};

/// How the results are shown. Whatever is unset is fitted to the motion.
struct ViewSettings {
    ResultField colour = ResultField::Displacement;
    std::optional<double> colourLimit;  ///< The colour bar ends at this value.
    std::optional<double> scale;        ///< It magnifies the deformation; 1 is true to scale.
    std::optional<double> speed;        ///< simulated seconds per second
    bool outline = false;               ///< The undeformed truss is drawn too.
    bool reactions = false;             ///< The reactions are drawn as arrows.
    bool values = false;                ///< Forces are written on the members, loads and reactions.
    std::optional<int> freeBody;        ///< This node's free-body diagram is drawn.
    Diagram diagram = Diagram::None;
    Labels labels = Labels::None;
    bool trail = false;  ///< A probe leaves a trail.
    ShownCaptions captions;
    DisplayUnits units;
    std::optional<Camera> camera;
    std::optional<DrawingGrid> grid;
    NodeList probedNodes;
    std::vector<int> probedBars;
    std::vector<int> probedBodies;

    bool operator==(const ViewSettings&) const = default;
};

/// What is drawn as a ghost and measured against the run: at most one of these.
struct Comparison {
    bool full = false;
    bool linear = false;  ///< The same scene with linear geometry.
    Shared<OwnResult> result;

    bool operator==(const Comparison&) const = default;
};

/// Everything that a user can set. It is a value: panels, the command line, undo and saving all copy it.
/// What is unset has a default; see defaults.h.
struct Scene {
    ModelSource source;
    std::shared_ptr<const Model> model;
    Shared<Baseline> baseline;  ///< It is unset while the model is as its source gave it.
    std::optional<Preset> preset;
    std::optional<Units> units;
    Material material;
    std::optional<Supports> supports;
    std::optional<Loads> loads;
    Bodies bodies;
    Joints joints;
    ConstraintSettings constraints;
    std::optional<Geometry> geometry;
    Damping damping;
    BasisSettings basis;
    TimeSettings time;
    std::optional<InitialState> initial;
    Comparison compare;
    ViewSettings view;
    Shared<Lesson> lesson;

    [[nodiscard]] const Truss& truss() const { return model->truss; }
    /// Returns the model before its bars were edited, and before joints brought further nodes into use.
    [[nodiscard]] const std::shared_ptr<const Model>& unedited() const {
        return baseline ? baseline->model : model;
    }
    [[nodiscard]] ModelId modelId() const { return model ? model->id : ModelId::None; }
    /// Whether a node's index means the same in both: they are edits of one model, with no node added or
    /// removed.
    [[nodiscard]] bool hasNodesOf(const Scene& other) const {
        return modelId() == other.modelId() && (!model || truss().hasRowsOf(other.truss()));
    }
    /// Whether they are edits of one model, so that a node's number means the same in both.
    [[nodiscard]] bool isEditOf(const Scene& other) const {
        return modelId() == other.modelId() && (!model || truss().dimension() == other.truss().dimension());
    }
    bool operator==(const Scene&) const = default;
};

inline const std::vector<std::string>& enumNames(Geometry /*any*/) {
    static const std::vector<std::string> names{"linear", "stiffened", "nonlinear"};
    return names;
}

inline const std::vector<std::string>& enumNames(Integrator /*any*/) {
    static const std::vector<std::string> names{"exact", "newmark", "rk4", "verlet", "euler"};
    return names;
}

}  // namespace sway
