// The scene format. One description of each key, with its range and meaning, serves reading, writing and
// help.

#include "core/io/scene_schema.h"

#include "core/base/text.h"
#include "core/io/bar_changes.h"
#include "core/io/data_files.h"
#include "core/io/schema_parts.h"

namespace sway {
namespace {

using namespace codec;  // NOLINT(google-build-using-namespace)

/// One value that is not negative for each direction, or one for all.
struct PerDirection {
    int dimension = 3;

    [[nodiscard]] Vec3 read(const JsonPlace& place) const {
        Vec3 values = place.value->is_number() ? Vec3{} : Point{dimension}.read(place);
        for (int axis = 0; axis < dimension; ++axis) {
            values[axis] = nonNegative.read(place.value->is_number() ? place : place.item(axis));
        }
        return values;
    }
    [[nodiscard]] Json write(const Vec3& values) const { return Point{dimension}.write(values); }
};

/// A list of nodes, "base" or "all". Reading gives a support with nothing else set, so this key comes first.
struct NodeSet {
    const Truss* truss = nullptr;

    [[nodiscard]] Support read(const JsonPlace& place) const {
        if (place.value->is_string()) {
            return {.set = readChoice(place, {"base", "all"}) == 0 ? Support::Set::Base : Support::Set::All};
        }
        return {.nodes = ListOf{nodeIn(*truss)}.read(place)};
    }
    [[nodiscard]] Json write(const Support& support) const {
        if (support.set == Support::Set::Listed) {
            return ListOf{nodeIn(*truss)}.write(support.nodes);
        }
        return support.set == Support::Set::Base ? "base" : "all";
    }
};

/// "full", "linear", "none", or the files of the user's own result.
struct Compared {
    Path path;
    const Truss* truss = nullptr;

    [[nodiscard]] Comparison read(const JsonPlace& place) const {
        if (*place.value == "full" || *place.value == "linear" || *place.value == "none") {
            return {.full = *place.value == "full", .linear = *place.value == "linear"};
        }
        place.expect(place.value->is_string() || (place.value->is_array() && !place.value->empty()),
                     R"("full", "linear", "none", or the file or files of your own result)");
        const auto files =
            place.value->is_string() ? std::vector{path.read(place)} : ListOf{path}.read(place);
        return {.result = at(place.path, [&] { return share(readOwnResult(files, *truss)); })};
    }
    [[nodiscard]] Json write(const Comparison& comparison) const {
        if (comparison.linear) {
            return "linear";
        }
        return comparison.result ? ListOf{path}.write(comparison.result->files)
                                 : Json(comparison.full ? "full" : "none");
    }
};

/// One of some names, kept as it is.
struct Name {
    std::vector<std::string> names;

    [[nodiscard]] std::string read(const JsonPlace& place) const { return names[readChoice(place, names)]; }
    [[nodiscard]] static Json write(const std::string& name) { return name; }
    [[nodiscard]] std::string values() const { return joined(names); }
};

struct UnitName {
    const std::vector<Unit>* units = nullptr;

    [[nodiscard]] Unit read(const JsonPlace& place) const {
        return (*units)[readChoice(place, namesOf(*units))];
    }
    [[nodiscard]] static Json write(const Unit& unit) { return unit.name; }
    [[nodiscard]] std::string values() const { return joined(namesOf(*units)); }
};

void describeSupport(Fields& fields, Support& support, const Truss& truss, const Object<Signal>& signal) {
    const int d = truss.dimension();
    std::optional<Motions> fixed =
        Motions(support.fixed.to_ulong() | support.fixedRotations.to_ulong() << 3U);
    const auto usual = [&] {
        return support.normal || support.stiffness || support.rotationalStiffness ? Motions{} : allMotions(d);
    };
    if (fixed == usual() || fixed == Motions{}) {
        fixed.reset();
    }
    fields.requiredField("nodes", support, NodeSet{&truss}, "A list, \"base\" or \"all\"");
    fields.field("fix", fixed, MotionWords{d},
                 R"(The held directions and rotations, such as "xy" or "x rz"; by default all)");
    fields.rareField("displacement", support.displacement, {}, Point{d}, "A vector by which it moves");
    fields.rareField("rotation", support.rotation, {}, AngularValues{d, {-1e100, 1e100}},
                     "The degrees by which it turns");
    if (fields.reading() || support.moves()) {
        fields.rareField("signal", support.signal, {}, signal,
                         "Multiplies the displacement; has the keys of a load's signal");
    }
    fields.field("normal", support.normal, Point{d}, "Makes it a roller, held along this vector");
    fields.field("stiffness", support.stiffness, PerDirection{d},
                 "Makes it a spring: one number, or one for each direction");
    fields.field("rotational_stiffness", support.rotationalStiffness, AngularValues{d, nonNegative, true},
                 "Makes it a spring against turning, in moment per radian: one number, or one for each axis");
    const Motions held = fixed.value_or(usual());
    support.fixed = Directions(held.to_ulong());
    support.fixedRotations = Directions(held.to_ulong() >> 3U);
    fields.require(support.normal != Vec3{}, "normal", "it is zero, so it has no direction.");
    const Vec3 springs = support.rotationalStiffness.value_or(Vec3{});
    fields.require(springs == Vec3{} ||
                       std::ranges::any_of(allIndices(3),
                                           [&](int axis) { return springs[axis] > 0 && !held[3 + axis]; }),
                   "rotational_stiffness",
                   R"("fix" holds the same rotation, so the spring would do nothing; take it out of "fix".)");
    for (int motion = 0; motion < 6; ++motion) {
        fields.require(
            (motion < 3 ? support.displacement : support.rotation)[motion % 3] == 0 || held[motion],
            motion < 3 ? "displacement" : "rotation",
            formatted(R"({} is not among the directions in "fix", so it cannot be prescribed.)",
                      coordinateNames()[motion]));
    }
}

void describeDamping(Fields& fields, Damping& damping) {
    fields.field("ratio", damping.ratio, nonNegative,
                 "At the lowest frequency and at ten times it; 0.02, or 0 in the classroom");
    fields.field("mass", damping.mass, nonNegative, "α of C = αM + βK");
    fields.field("stiffness", damping.stiffness, nonNegative, "β of C = αM + βK");
    fields.require(!damping.ratio || (!damping.mass && !damping.stiffness), "",
                   R"(give either "ratio", or "mass" and "stiffness".)");
}

void describeBasis(Fields& fields, BasisSettings& basis, const Truss& truss, const Path& path) {
    fields.field("type", basis.type, Choice<BasisType>{namesOf(basisTypes())}, "What the motion is made of");
    fields.rareField("file", basis.file, {},
                     TableFile{path, [&](const auto& file) { return readBasis(file, truss); }},
                     "For the type \"file\": a column for each vector");
    if (fields.reading() && basis.type == BasisType::File && basis.file) {
        basis.size = static_cast<int>(basis.file->columns);  // all of them, unless a size is given
    }
    fields.field("size", basis.size, Whole<int>{1, 1e9},
                 "The number of vectors; by default 30, and more if auto needs them");
    fields.rareField("static_nodes", basis.staticNodes, {}, ListOf{nodeIn(truss)},
                     "Nodes whose static shapes are added");
    fields.rareField("enrichment", basis.enrichment, Enrichment::Growing,
                     Choice<Enrichment>{{"none", "derivatives", "growing"}},
                     "What a nonlinear run adds to the basis; by default it is growing");
    fields.checkKeys();
    fields.require(basis.type != BasisType::File || basis.file, "",
                   R"(the type "file" needs the key "file".)");
}

void describeTime(Fields& fields, TimeSettings& time) {
    fields.field("step", time.step, positive, "In s; by default 40 to the first period and to the loads");
    fields.field(
        "duration", time.duration, positive,
        "Of a command or an export, in s; by default until the loads have ended, and ten periods at least");
    fields.field("integrator", time.integrator, Choice<Integrator>{enumNames(Integrator{})},
                 "By default exact, where that applies");
}

void describeCamera(Fields& fields, Camera& camera) {
    fields.field("azimuth", camera.azimuth, anyNumber, "Degrees, anticlockwise from above");
    fields.field("elevation", camera.elevation, Number{-90, 90}, "Degrees above the horizon");
    fields.field("zoom", camera.zoom, Number{0.01, 1e4}, "At 1 the model fills the picture");
    fields.rareField("shift", camera.shift, {}, Point{3}, "Of the point looked at, in model sizes");
    fields.field("flat", camera.flat, Flag{}, "No perspective");
}

void describeGrid(Fields& fields, DrawingGrid& grid, int dimension) {
    fields.requiredField("spacing", grid.spacing, positive, "Between its lines");
    fields.requiredField("from", grid.extent.low, Point{dimension}, "The low corner of what is framed");
    fields.requiredField("to", grid.extent.high, Point{dimension}, "The high corner");
    fields.checkSound("to", [&]() -> std::optional<std::string> {
        if (grid.extent.size() > 0 && std::ranges::min(grid.extent.extent().coordinates) >= 0) {
            return std::nullopt;
        }
        return R"(it must lie beyond "from", and no coordinate may be smaller.)";
    });
}

void describeView(Fields& fields, ViewSettings& view, const Truss& truss, const Bodies& bodies) {
    fields.rareField("colour", view.colour, ResultField::Displacement,
                     Choice<ResultField>{{"displacement", "force", "stress", "error", "peak_force", "moment",
                                          "max_stress", "euler_share"}},
                     "What the colours show");
    fields.field("colour_limit", view.colourLimit, positive, "The end of the colour bar; by default fitted");
    fields.field("scale", view.scale, positive, "Of the deformation; by default fitted");
    fields.field("speed", view.speed, positive, "Simulated seconds per second; by default fitted");
    fields.rareField("outline", view.outline, false, Flag{}, "Also draw the undeformed truss");
    fields.rareField("reactions", view.reactions, false, Flag{}, "Draw the reactions");
    fields.rareField("values", view.values, false, Flag{},
                     "Write the forces on members, loads and reactions");
    fields.field("free_body", view.freeBody, nodeIn(truss), "A node whose free-body diagram is drawn");
    fields.rareField("diagram", view.diagram, Diagram::None,
                     Choice<Diagram>{{"none", "axial", "shear", "moment", "torque"}},
                     "A force to draw along the members");
    fields.rareField("labels", view.labels, Labels::None, Choice<Labels>{{"none", "nodes", "bars", "both"}},
                     "Numbers, on small models");
    fields.rareField("trail", view.trail, false, Flag{}, "Draw the recent path of each probed node");
    fields.group("captions", [&](Fields& group) {
        ShownCaptions& shown = view.captions;
        group.rareField("title", shown.title, true, Flag{}, "Write the title");
        group.rareField("colour_bar", shown.colourBar, true, Flag{}, "Draw the colour bar");
        group.rareField("notes", shown.notes, true, Flag{}, "Write the time, the scales and the cautions");
        group.rareField("diagnostics", shown.diagnostics, false, Flag{},
                        "Add the basis, its error and the balance of forces to the notes");
    });
    fields.group("units", [&](Fields& group) {
        group.field("length", view.units.length, UnitName{&lengthUnits()}, "To show displacements in");
        group.field("force", view.units.force, UnitName{&forceUnits()}, "To show forces in");
        group.field("stress", view.units.stress, UnitName{&stressUnits()}, "To show stresses in");
    });
    fields.field("camera", view.camera, Object<Camera>{describeCamera}, "Where the model is seen from");
    fields.field("grid", view.grid, Object<DrawingGrid>{[&](Fields& entry, DrawingGrid& grid) {
                     describeGrid(entry, grid, truss.dimension());
                 }},
                 "The sheet that the model is drawn on");
    fields.rareField("probed_nodes", view.probedNodes, {}, ListOf{nodeIn(truss)}, "Node numbers to plot");
    fields.rareField("probed_bars", view.probedBars, {},
                     ListOf{Numbered{&truss.barNumbers(), truss.barCount(), "bar"}}, "Bar numbers to plot");
    fields.rareField("probed_bodies", view.probedBodies, {}, ListOf{Choice<int>{namesOf(bodies)}},
                     "Bodies' names to plot");
}

void describeStep(Fields& fields, Lesson::Step& step) {
    fields.requiredField("label", step.label, Text{}, "Its button's text");
    fields.rareField("text", step.text, {}, Text{}, "What it says");
    fields.rareField("set", step.changes, {}, Overrides{}, "Scene values by dotted path");
    fields.field("mode", step.mode, Whole<int>{1, BasisSettings::largestSize},
                 "A mode to show in place of the run");
    fields.field("buckling", step.buckling, Whole<int>{1, BasisSettings::largestSize},
                 "A buckling mode to show in place of the run");
    fields.rareField("break", step.breaks, {}, ListOf{Whole<std::int64_t>{1, 1e15}},
                     "The numbers of members that break");
    fields.field("plot", step.plot, Name{plotNames()}, "Instead of the lesson's");
    fields.rareField("do", step.actions, {},
                     ListOf{Choice<Lesson::Action>{{"keep", "forget", "reset", "fit", "gust", "static",
                                                    "release", "measure", "trace"}}},
                     "What it does beside the change");
}

void describeLesson(Fields& fields, Shared<Lesson>& shared, const std::filesystem::path& folder) {
    std::optional<Lesson> whole = shared ? std::optional(*shared) : std::nullopt;
    fields.field("lesson", whole, Object<Lesson>{[&](Fields& entry, Lesson& lesson) {
                     entry.requiredField("title", lesson.title, Text{}, "In the gallery and above the steps");
                     entry.field("text", lesson.text, Text{}, "What it says at the start");
                     entry.rareField("controls", lesson.controls, {}, ListOf{Name{controlNames()}},
                                     "The panels that are unfolded");
                     entry.field("sliders", lesson.sliders, ListOf{Name{sliderNames()}},
                                 "A presentation shows these beside the text, in place of the panels");
                     entry.rareField("plot", lesson.plot, Lesson{}.plot, Name{plotNames()},
                                     "The tab that is open");
                     entry.field("steps", lesson.steps, ListOf{Object<Lesson::Step>{describeStep}},
                                 "Each adds its changes to those before");
                     lesson.folder = folder;
                 }},
                 "A text and steps that go with the scene");
    shared = whole ? share(*whole) : Shared<Lesson>{};
}

/// The keys that can be read only once the model is known.
void describeRest(Fields& fields, Scene& scene, const std::filesystem::path& folder, const Scene& known) {
    describeLinkage(fields, scene, signalCodec({folder}), known);
    const Truss& truss = scene.truss();
    fields.field("supports", scene.supports, ListOf{Object<Support>{[&](Fields& entry, Support& support) {
                     describeSupport(entry, support, truss, signalCodec({folder}));
                 }}},
                 "By default the model's own, or a guess");
    fields.field(
        "loads", scene.loads,
        ListOf{Object<Load>{[&](Fields& entry, Load& load) { describeLoad(entry, load, scene, {folder}); }}},
        "By default the model's own, or a wind");
    fields.field("geometry", scene.geometry, Choice<Geometry>{enumNames(Geometry{})},
                 "By default linear, or nonlinear if a member is a cable or has a prestress or a strength");
    fields.group("damping", [&](Fields& group) { describeDamping(group, scene.damping); });
    fields.group("basis", [&](Fields& group) { describeBasis(group, scene.basis, truss, {folder}); });
    fields.group("time", [&](Fields& group) { describeTime(group, scene.time); });
    fields.field("initial", scene.initial, Choice<InitialState>{{"rest", "static"}}, "The state at t = 0");
    fields.rareField("compare", scene.compare, {}, Compared{{folder}, &truss},
                     "\"full\", \"linear\", \"none\", or the files of your own result");
    fields.group("view", [&](Fields& group) { describeView(group, scene.view, truss, scene.bodies); });
    describeLesson(fields, scene.lesson, folder);
}

void describeScene(Fields& fields, Scene& scene, const std::filesystem::path& folder, const Scene& known) {
    describeVersion(fields);
    fields.field("preset", scene.preset, Choice<Preset>{{"physical", "classroom"}},
                 "The defaults: physical ones, or the course's");
    fields.field("units", scene.units, Object<Units>{[](Fields& entry, Units& units) {
                     entry.field("length", units.length, UnitName{&lengthUnits()}, "Of the coordinates");
                     entry.field("force", units.force, UnitName{&forceUnits()}, "Of the loads");
                 }},
                 "They convert the defaults and the labels; by default SI");
    std::vector<Repair> repairs;
    // A scene of bodies that never had a node has no key "model".
    if (fields.reading() || scene.bodies.empty() || scene.truss().nodeCount() > 0 ||
        scene.truss().nodeNumbers().nextAfterGap()) {
        fields.group("model", [&](Fields& model) { repairs = describeModel(model, scene, folder, known); });
    }
    if (!scene.model) {
        fields.checkKeys(
            keysOfScene([](Fields& later, Scene& empty) { describeRest(later, empty, {}, {}); }));
    }
    describeRest(fields, scene, folder, known);
    for (const Repair repair : repairs) {
        scene = at("model.repairs", [&] { return repaired(scene, repair); });
    }
}

}  // namespace

void describeVersion(Fields& fields) {
    int version = sceneFormatVersion;
    fields.requiredField("swaylab", version, Whole<int>{1, 1e9}, "The format version");
    fields.require(
        version == sceneFormatVersion, "",
        formatted("the file has format version {}, and this Swaylab reads version {}; update Swaylab.",
                  version, sceneFormatVersion));
}

Scene sceneFromJson(const Json& document, const std::filesystem::path& folder, const Scene& known,
                    std::vector<KeyHelp>* catalogue) {
    Scene scene;
    Fields::read({.value = &document, .catalogue = catalogue},
                 [&](Fields& fields) { describeScene(fields, scene, folder, known); });
    return scene;
}

Json sceneToJson(Scene scene, const std::filesystem::path& folder) {
    scene = withBarChangesRecorded(std::move(scene));
    return Fields::write([&](Fields& fields) { describeScene(fields, scene, folder, {}); });
}

}  // namespace sway
