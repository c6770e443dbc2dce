// The scene format. Each key is described once, with its type and range, for both reading and writing.

#include "core/io/scene_schema.h"

#include "core/io/data_files.h"
#include "core/io/joint_schema.h"
#include "core/io/model_schema.h"
#include "core/io/scene_codecs.h"
#include "core/model/defaults.h"
#include "core/model/text.h"

namespace sway {
namespace {

using namespace codec;  // NOLINT(google-build-using-namespace)

void describeRecord(Fields& fields, Signal& signal, const Path& path) {
    Record record = fields.reading() ? Record{} : *signal.record;
    fields.rareField("file", record.file, {}, path);
    if (record.file.empty()) {
        fields.requiredField("times", record.times, ListOf{anyNumber});
        fields.requiredField("values", record.values, ListOf{anyNumber});
    } else {
        fields.field("step", record.step, positive);
    }
    if (fields.reading()) {
        fields.checkComplete();
        signal.record = share(record.file.empty() ? record : readRecord(record.file, record.step));
        const std::optional<std::string> fault = faultOf(*signal.record);
        fields.require(!fault, "", fault.value_or(""));
    }
}

void describeSignal(Fields& fields, Signal& signal, const Path& path) {
    using enum Signal::Type;
    fields.field("type", signal.type,
                 Choice<Signal::Type>{{"constant", "ramp", "sine", "gust", "sweep", "record"}});
    if (signal.type == Signal::Type::Record) {
        describeRecord(fields, signal, path);
    }
    if (signal.type == Sine) {
        fields.requiredField("frequency", signal.frequency, positive);
    }
    if (signal.type == Gust) {
        fields.field("start", signal.start, nonNegative);
    }
    if (signal.type == Sweep) {
        fields.requiredField("from", signal.from, nonNegative);
        fields.requiredField("to", signal.to, nonNegative);
    }
    if (signal.type == Ramp || signal.type == Gust || signal.type == Sweep) {
        fields.requiredField("duration", signal.duration, positive);
    }
}

Object<Signal> signalCodec(const Path& path) {
    return {[path](Fields& entry, Signal& signal) { describeSignal(entry, signal, path); }};
}

void describeWind(Fields& fields, WindLoad& wind) {
    fields.field("speed", wind.speed, nonNegative);
    fields.field("direction", wind.direction, anyNumber);
    fields.field("exponent", wind.exponent, Number{0, 1});
    fields.field("turbulence", wind.turbulence, Number{0, 1});
    fields.field("seed", wind.seed, Whole<std::int64_t>{});
    fields.field("drag_coefficient", wind.dragCoefficient, nonNegative);
    fields.field("air_density", wind.airDensity, nonNegative);
}

void describeVector(Fields& fields, VectorLoad& vector, const Truss& truss, const Path& path) {
    std::optional<std::vector<double>> values;
    if (!fields.reading() && vector.forces->file.empty()) {
        values = vector.forces->values;
    }
    fields.field("values", values, ListOf{anyNumber});
    if (values) {
        const std::size_t size = static_cast<std::size_t>(truss.dimension()) * truss.nodeCount();
        fields.require(values->size() == size, "values",
                       formatted("there are {}, and the model needs {}.", values->size(), size));
        vector.forces = share(Table{.rows = size, .columns = 1, .values = std::move(*values)});
    } else {
        fields.requiredField("file", vector.forces,
                             TableFile{path, [&](const auto& file) { return readLoadVector(file, truss); }});
    }
}

void describeLoad(Fields& fields, Load& load, const Scene& scene, const Path& path) {
    const Truss& truss = scene.truss();
    const std::vector<decltype(Load::kind)> defaults{
        PointLoad{},  HeightLoad{}, defaultWind(unitsOf(scene)), defaultGravity(unitsOf(scene)),
        VectorLoad{}, GroundLoad{}};
    std::optional<std::size_t> type = fields.reading() ? std::nullopt : std::optional(load.kind.index());
    fields.field("type", type,
                 Choice<std::size_t>{{"point", "height", "wind", "gravity", "vector", "ground"}});
    fields.require(type.has_value(), "",
                   "the key \"type\" is missing: point, height, wind, gravity, vector or ground.");
    if (fields.reading()) {
        load.kind = defaults[type.value_or(0)];
    }
    std::visit(
        Overloaded{
            [&](PointLoad& point) {
                fields.requiredField("node", point.node, Node{.truss = &truss, .mustBeUsed = true});
                fields.requiredField("force", point.force, Point{truss.dimension()});
            },
            [&](HeightLoad& wind) {
                fields.field("gradient", wind.gradient, anyNumber);
                fields.field("direction", wind.direction, anyNumber);
            },
            [&](WindLoad& wind) { describeWind(fields, wind); },
            [&](GravityLoad& gravity) { fields.field("acceleration", gravity.acceleration, anyNumber); },
            [&](VectorLoad& vector) { describeVector(fields, vector, truss, path); },
            [&](GroundLoad& ground) {
                fields.requiredField("acceleration", ground.acceleration, Point{truss.dimension()});
            },
        },
        load.kind);
    fields.rareField("signal", load.signal, {}, signalCodec(path));
    fields.rareField("enabled", load.enabled, true, Flag{});
}

void describeSupport(Fields& fields, Support& support, const Truss& truss, const Object<Signal>& signal) {
    const int d = truss.dimension();
    std::optional<Directions> fixed = support.fixed.any() ? std::optional(support.fixed) : std::nullopt;
    Support set = support;
    fields.requiredField("nodes", set, NodeSet{&truss});
    fields.field("fix", fixed, Axes{d});
    fields.rareField("displacement", support.displacement, {}, Point{d});
    if (fields.reading() || support.displacement != Vec3{}) {
        fields.rareField("signal", support.signal, {}, signal);
    }
    fields.field("normal", support.normal, Point{d});
    fields.field("stiffness", support.stiffness, PerDirection{d});
    support.set = set.set;
    support.nodes = set.nodes;
    support.fixed = fixed.value_or(support.normal || support.stiffness ? Directions{} : allDirections(d));
    fields.require(support.normal != Vec3{}, "normal", "it is zero, so it has no direction.");
    for (int axis = 0; axis < d; ++axis) {
        fields.require(support.displacement[axis] == 0 || support.fixed[axis], "displacement",
                       formatted(R"({} is not among the directions in "fix", so it cannot be prescribed.)",
                                 "xyz"[axis]));
    }
}

void describeDamping(Fields& fields, Damping& damping) {
    fields.field("ratio", damping.ratio, nonNegative);
    fields.field("mass", damping.mass, nonNegative);
    fields.field("stiffness", damping.stiffness, nonNegative);
    fields.require(!damping.ratio || (!damping.mass && !damping.stiffness), "",
                   R"(give either "ratio", or "mass" and "stiffness".)");
}

void describeBasis(Fields& fields, BasisSettings& basis, const Truss& truss, const Path& path) {
    fields.field("type", basis.type, Choice<BasisType>{basisTypeNames()});
    fields.rareField("file", basis.file, {},
                     TableFile{path, [&](const auto& file) { return readBasis(file, truss); }});
    if (fields.reading() && basis.type == BasisType::File && basis.file) {
        basis.size = static_cast<int>(basis.file->columns);  // all of them, unless a size is given
    }
    fields.field("size", basis.size, Whole<int>{1, 1e9});
    fields.rareField("static_nodes", basis.staticNodes, {}, ListOf{Node{&truss}});
    fields.checkKeys();
    fields.require(basis.type != BasisType::File || basis.file, "",
                   R"(the type "file" needs the key "file".)");
}

void describeTime(Fields& fields, TimeSettings& time) {
    fields.field("step", time.step, positive);
    fields.field("duration", time.duration, positive);
    fields.field("integrator", time.integrator, Choice<Integrator>{integratorNames()});
}

void describeCamera(Fields& fields, Camera& camera) {
    fields.field("azimuth", camera.azimuth, anyNumber);
    fields.field("elevation", camera.elevation, Number{-90, 90});
    fields.field("zoom", camera.zoom, Number{0.01, 1e4});
    fields.rareField("shift", camera.shift, {}, Point{3});
    fields.field("flat", camera.flat, Flag{});
}

void describeView(Fields& fields, ViewSettings& view, const Truss& truss, const Bodies& bodies) {
    fields.rareField("colour", view.colour, Colouring::Displacement,
                     Choice<Colouring>{{"displacement", "force", "stress", "error", "peak_force"}});
    fields.field("colour_limit", view.colourLimit, positive);
    fields.field("scale", view.scale, positive);
    fields.field("speed", view.speed, positive);
    fields.rareField("outline", view.outline, false, Flag{});
    fields.rareField("reactions", view.reactions, false, Flag{});
    fields.rareField("labels", view.labels, Labels::None, Choice<Labels>{{"none", "nodes", "bars", "both"}});
    fields.group("units", [&](Fields& group) {
        group.field("length", view.units.length, UnitName{&lengthUnits()});
        group.field("force", view.units.force, UnitName{&forceUnits()});
        group.field("stress", view.units.stress, UnitName{&stressUnits()});
    });
    fields.field("camera", view.camera, Object<Camera>{describeCamera});
    fields.rareField("probed_nodes", view.probedNodes, {}, ListOf{Node{&truss}});
    fields.rareField("probed_bars", view.probedBars, {}, ListOf{BarNumber{&truss}});
    fields.rareField("probed_bodies", view.probedBodies, {}, ListOf{Choice<int>{namesOf(bodies)}});
}

void describeStep(Fields& fields, Lesson::Step& step) {
    fields.requiredField("label", step.label, Text{});
    fields.rareField("text", step.text, {}, Text{});
    fields.rareField("set", step.changes, {}, Overrides{});
    fields.field("mode", step.mode, Whole<int>{1, BasisSettings::largestSize});
    fields.field("plot", step.plot, Name{plotNames()});
    fields.rareField("do", step.actions, {},
                     ListOf{Choice<Lesson::Action>{
                         {"keep", "forget", "reset", "fit", "gust", "static", "release", "measure"}}});
}

void describeLesson(Fields& fields, Shared<Lesson>& shared, const std::filesystem::path& folder) {
    std::optional<Lesson> whole = shared ? std::optional(*shared) : std::nullopt;
    fields.field("lesson", whole, Object<Lesson>{[&](Fields& entry, Lesson& lesson) {
                     entry.requiredField("title", lesson.title, Text{});
                     entry.field("text", lesson.text, Text{});
                     entry.rareField("controls", lesson.controls, {}, ListOf{Name{controlNames()}});
                     entry.rareField("plot", lesson.plot, Lesson{}.plot, Name{plotNames()});
                     entry.field("steps", lesson.steps, ListOf{Object<Lesson::Step>{describeStep}});
                     lesson.folder = folder;
                 }});
    shared = whole ? share(*whole) : Shared<Lesson>{};
}

void describeScene(Fields& fields, Scene& scene, const std::filesystem::path& folder, const Scene& known) {
    int version = sceneFormatVersion;
    fields.requiredField("swaylab", version, Whole<int>{1, 1e9});
    fields.require(
        version == sceneFormatVersion, "swaylab",
        formatted("the scene has format version {}, and this Swaylab reads version {}; update Swaylab.",
                  version, sceneFormatVersion));
    fields.field("preset", scene.preset, Choice<Preset>{{"physical", "classroom"}});
    fields.field("units", scene.units, Object<Units>{[](Fields& entry, Units& units) {
                     entry.field("length", units.length, UnitName{&lengthUnits()});
                     entry.field("force", units.force, UnitName{&forceUnits()});
                 }});
    std::vector<Repair> repairs;
    if (fields.reading() || scene.truss().nodeCount() > 0) {
        fields.group("model", [&](Fields& model) { repairs = describeModel(model, scene, folder, known); });
    }
    if (!scene.model) {
        fields.checkKeys({"bodies", "joints", "constraints", "supports", "loads", "damping", "basis", "time",
                          "initial", "compare", "view", "lesson"});
    }
    describeLinkage(fields, scene, signalCodec({folder}), known);
    const Truss& truss = scene.truss();
    fields.field("supports", scene.supports, ListOf{Object<Support>{[&](Fields& entry, Support& support) {
                     describeSupport(entry, support, truss, signalCodec({folder}));
                 }}});
    fields.field(
        "loads", scene.loads,
        ListOf{Object<Load>{[&](Fields& entry, Load& load) { describeLoad(entry, load, scene, {folder}); }}});
    fields.group("damping", [&](Fields& group) { describeDamping(group, scene.damping); });
    fields.group("basis", [&](Fields& group) { describeBasis(group, scene.basis, truss, {folder}); });
    fields.group("time", [&](Fields& group) { describeTime(group, scene.time); });
    fields.field("initial", scene.initial, Choice<InitialState>{{"rest", "static"}});
    fields.rareField("compare", scene.compare, {}, Compared{{folder}, &truss});
    fields.group("view", [&](Fields& group) { describeView(group, scene.view, truss, scene.bodies); });
    describeLesson(fields, scene.lesson, folder);
    for (const Repair repair : repairs) {
        scene = at("model.repairs", [&] { return repaired(scene, repair); });
    }
}

}  // namespace

Scene sceneFromJson(const Json& document, const std::filesystem::path& folder, const Scene& known) {
    Scene scene;
    Fields::read({.value = &document}, [&](Fields& fields) { describeScene(fields, scene, folder, known); });
    return scene;
}

Json sceneToJson(Scene scene, const std::filesystem::path& folder) {
    return Fields::write([&](Fields& fields) { describeScene(fields, scene, folder, {}); });
}

}  // namespace sway
