#include "core/model/defaults.h"

#include <algorithm>
#include <cmath>

#include "core/model/bar_edits.h"
#include "core/model/guessed_supports.h"
#include "core/model/joint_edits.h"
#include "core/model/node_sets.h"
#include "core/model/text.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// The classroom preset sets aside the material, loads and start that came with a physical model.
bool takesModelsOwn(const Scene& scene) {
    return !isClassroom(scene) || scene.model->preset == Preset::Classroom;
}

/// Removing the lowest bars must not lift the base to the nodes above them.
Supports onOriginalBase(const Scene& scene, Supports supports) {
    for (Support& support : supports) {
        if (support.set == Support::Set::Base && scene.model->original) {
            if (NodeList base = baseNodes(scene.model->original->truss); base != baseNodes(scene.truss())) {
                support.set = Support::Set::Listed;
                support.nodes = std::move(base);
            }
        }
    }
    return supports;
}

void announce(Warnings* warnings, std::string text) {
    if (warnings != nullptr) {
        warnings->push_back(std::move(text));
    }
}

}  // namespace

Preset presetOf(const Scene& scene) {
    return scene.preset.value_or(scene.model->preset);
}

Units unitsOf(const Scene& scene) {
    return scene.units.value_or(scene.model->units.value_or(Units{}));
}

bool isClassroom(const Scene& scene) {
    return presetOf(scene) == Preset::Classroom;
}

bool unitsAreAssumed(const Scene& scene) {
    return !isClassroom(scene) && !scene.units && !scene.model->units;
}

MaterialInUse materialOf(const Scene& scene) {
    const Material none;
    const Material& given = scene.material;
    const Material& own = takesModelsOwn(scene) ? scene.model->material : none;
    const auto inUse = [&](std::optional<PerBar> Material::* property, double steel, Quantity quantity) {
        const double preset = isClassroom(scene) ? 1 : unitsOf(scene).fromSi(steel, quantity);
        const PerBar values = (given.*property).value_or((own.*property).value_or(PerBar{preset}));
        return property == &Material::area ? editedAreas(*scene.model, values)
                                           : forEditedBars(*scene.model, values);
    };
    MaterialInUse material{
        .youngsModulus = inUse(&Material::youngsModulus, 2e11, Quantity::Stress),
        .area = inUse(&Material::area, 0.01, Quantity::Area),
        .density = inUse(&Material::density, 7850, Quantity::Density),
        .stiffness =
            given.stiffness.value_or(isClassroom(scene) ? StiffnessSource::Unit : StiffnessSource::Physical),
        .massMatrix = given.massMatrix.value_or(own.massMatrix.value_or(MassMatrix::Lumped)),
        .pointMasses = given.pointMasses.value_or(own.pointMasses.value_or(std::vector<PointMass>{})),
    };
    PerBar squareSide = material.area;
    std::ranges::transform(squareSide, squareSide.begin(), [](double area) { return std::sqrt(area); });
    const std::optional<PerBar>& width = given.width ? given.width : own.width;
    material.width = width ? forEditedBars(*scene.model, *width) : squareSide;
    return material;
}

InitialState initialStateOf(const Scene& scene) {
    return scene.initial.value_or(takesModelsOwn(scene) ? scene.model->initial : InitialState::Rest);
}

Damping dampingOf(const Scene& scene) {
    const Damping& given = scene.damping;
    if (given.mass || given.stiffness) {
        return {.mass = given.mass.value_or(0), .stiffness = given.stiffness.value_or(0)};
    }
    return {.ratio = given.ratio.value_or(isClassroom(scene) ? 0 : 0.02)};
}

Supports supportsOf(const Scene& scene, Warnings* warnings) {
    const Model& model = *originalOf(scene.model);
    if (scene.supports) {
        return onOriginalBase(scene, *scene.supports);
    }
    Supports supports = model.supports.value_or(Supports{});
    if (!model.supports && model.truss.nodeCount() > 0) {
        const auto [guess, what] = guessSupport(model.truss);
        announce(warnings, formatted("No supports were given, so {} fixed ({}).", what,
                                     counted(std::ssize(nodesOf(model.truss, guess)), "node")));
        supports.push_back(guess);
    }
    if (model.heldFlat.any()) {
        announce(warnings, formatted("The model is flat, so every node is held in {}.",
                                     directionLetters(model.heldFlat)));
        supports.push_back({.set = Support::Set::All, .fixed = model.heldFlat});
    }
    return onOriginalBase(scene, supports);
}

Loads loadsOf(const Scene& scene, Warnings* warnings) {
    if (scene.loads) {
        return *scene.loads;
    }
    if (scene.model->loads && takesModelsOwn(scene)) {
        return *scene.model->loads;
    }
    if (scene.truss().nodeCount() == 0) {
        announce(warnings, "No loads were given, so gravity acts.");
        return {{.kind = usual<GravityLoad>(unitsOf(scene))}};
    }
    const std::optional<int> span = spanAxis(originalOf(scene.model)->truss);
    const Directions held = scene.model->heldFlat;
    const bool alongY = held[0] || (span == 0 && !held[1]);
    const double direction = alongY ? 90 : 0;
    const char* axis = alongY ? "y" : "x";
    if (isClassroom(scene)) {
        announce(warnings, formatted("No loads were given, so the classroom wind blows along {}.", axis));
        return {{.kind = HeightLoad{.direction = direction}}};
    }
    WindLoad wind = usual<WindLoad>(unitsOf(scene));
    wind.direction = direction;
    if (span) {
        wind.exponent = 0;  // a span's lowest node is not the ground
    }
    announce(warnings, formatted("No loads were given, so a wind of {} blows along {}.",
                                 withUnit(scene, wind.speed, Quantity::Speed), axis));
    return {{.kind = wind}};
}

Scene selfContained(Scene scene) {
    const Model& model = *scene.model;
    const PerBar areas = materialOf(scene).area;
    if (takesModelsOwn(scene)) {
        for (const auto property :
             {&Material::youngsModulus, &Material::area, &Material::density, &Material::width}) {
            if (!(scene.material.*property)) {
                scene.material.*property = model.material.*property;
            }
        }
        scene.material.massMatrix =
            scene.material.massMatrix ? scene.material.massMatrix : model.material.massMatrix;
        if (!scene.material.pointMasses) {
            scene.material.pointMasses = model.material.pointMasses;
        }
    }
    for (const auto property : {&Material::youngsModulus, &Material::density, &Material::width}) {
        if (std::optional<PerBar>& values = scene.material.*property) {
            values = forEditedBars(model, *values);
        }
    }
    if (scene.material.area || !model.edits.areas.empty()) {
        scene.material.area = areas;
    }
    if (model.supports || model.heldFlat.any() || model.original) {
        scene.supports = supportsOf(scene);
    }
    if (model.loads || model.heldFlat.any()) {
        scene.loads = loadsOf(scene);
    }
    if (initialStateOf(scene) != InitialState::Rest) {
        scene.initial = initialStateOf(scene);
    }
    if (model.preset != Preset::Physical) {
        scene.preset = presetOf(scene);
    }
    if (model.units) {
        scene.units = unitsOf(scene);
    }
    scene.source = {};
    const Truss& truss = model.truss;
    scene.model = std::make_shared<Model>(
        Model{.truss = model.edits.jointed.empty() ? truss
                                                   : Truss(truss.dimension(), truss.nodes(), truss.bars(),
                                                           truss.nodeNumbers(), truss.barNumbers()),
              .name = model.name,
              .storedStiffness = model.storedStiffness});
    return withJoints(scene, scene.joints);
}

bool startsAfresh(const Scene& before, const Scene& after) {
    return originalOf(before.model) != originalOf(after.model) || presetOf(before) != presetOf(after) ||
           unitsOf(before) != unitsOf(after) || before.material.stiffness != after.material.stiffness;
}

}  // namespace sway
