#include "core/model/defaults.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/edits.h"
#include "core/model/guessed_supports.h"
#include "core/model/loaded_nodes.h"
#include "core/model/node_sets.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// The classroom preset sets aside the material, loads and start that came with a physical model.
bool takesModelsOwn(const Scene& scene) {
    return !isClassroom(scene) || scene.model->preset == Preset::Classroom;
}

/// Removing the lowest bars must not lift the base to the nodes above them.
Supports onUneditedBase(const Scene& scene, Supports supports) {
    for (Support& support : supports) {
        if (support.set == Support::Set::Base && scene.baseline) {
            if (NodeList base = baseNodes(scene.unedited()->truss); base != baseNodes(scene.truss())) {
                support = support.onNodes(std::move(base));
            }
        }
    }
    return supports;
}

/// The model's groups, without what the scene sets for all members.
MemberGroups groupsUnder(const Material& scene, MemberGroups groups) {
    for (MemberGroup& group : groups) {
        const auto yieldTo = [](const auto& ofScene, auto& own) {
            if (ofScene) {
                own.reset();
            }
        };
        yieldTo(scene.element, group.settings.element);
        yieldTo(scene.section, group.settings.section);
        yieldTo(scene.youngsModulus, group.settings.youngsModulus);
        yieldTo(scene.shearModulus, group.settings.shearModulus);
        yieldTo(scene.density, group.settings.density);
        yieldTo(scene.width, group.settings.width);
    }
    std::erase_if(groups, [](const MemberGroup& group) { return group.settings == MemberSettings{}; });
    return groups;
}

/// Adds groups that scale the section of each bar to `areaOf(bar)`, where it has both.
void scaleSections(Material& material, const Truss& truss, const auto& areaOf) {
    const auto setsSection = [](const MemberGroup& group) { return group.settings.section.has_value(); };
    if (!material.section && std::ranges::none_of(material.members, setsSection)) {
        return;
    }
    std::vector<MemberSettings> settings(truss.barCount(), {.section = material.section});
    for (const MemberGroup& group : filtered(material.members, setsSection)) {
        for (const int bar : group.bars.in(truss)) {
            settings[bar].section = group.settings.section;
        }
    }
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        std::optional<Section>& section = settings[bar].section;
        const std::optional<double> area = areaOf(bar);
        section = section && area ? std::optional(withArea(*section, *area)) : std::nullopt;
    }
    std::ranges::move(groupedSettings(truss, settings), std::back_inserter(material.members));
}

/// Writes what the groups give over `values`. `valueOf` takes the settings of a group.
void overrule(PerBar& values, const MemberGroups& groups, const Truss& truss, const auto& valueOf) {
    for (const MemberGroup& group : groups) {
        if (const std::optional<double> value = std::invoke(valueOf, group.settings)) {
            values.resize(std::max(truss.barCount(), 1), values.front());
            std::ranges::for_each(group.bars.in(truss), [&](int bar) { values[bar] = *value; });
        }
    }
}

/// A named shape faces the wind with its larger side, and anything else with √area.
PerBar widthsOf(const Material& given, const PerBar& area, const Truss& truss) {
    const auto outerSize = [](const MemberSettings& settings) -> std::optional<double> {
        if (!settings.section) {
            return std::nullopt;
        }
        const SectionConstants own = constantsOf(*settings.section);
        return settings.section->shape == Section::Shape::General ? std::sqrt(own.area)
                                                                  : std::max(own.depth, own.width);
    };
    PerBar width = given.width.value_or(transformed(area, [](double one) { return std::sqrt(one); }));
    if (!given.width) {
        if (const std::optional<double> ofAll = outerSize({.section = given.section})) {
            width = {*ofAll};
        }
        overrule(width, given.members, truss, outerSize);
    }
    overrule(width, given.members, truss, &MemberSettings::width);
    return width;
}

/// The scene's loads come first, then the model's. The result is empty if neither has any.
const std::optional<Loads>& givenLoads(const Scene& scene) {
    return scene.loads || !takesModelsOwn(scene) ? scene.loads : scene.model->loads;
}

void announce(Warnings* warnings, std::string text) {
    if (warnings != nullptr) {
        warnings->push_back(std::move(text));
    }
}

/// The nodes that a load pushes in some of `directions` and that `supports` leave free there.
struct LoadsAcross {
    Directions directions;
    NodeList nodes;
};

LoadsAcross loadsAcross(const Scene& scene, Directions directions, const Supports& supports) {
    const std::optional<Loads>& loads = givenLoads(scene);
    if (!loads || directions.none()) {
        return {};
    }
    const std::vector<Directions> loaded = loadedDirections(scene.truss(), *loads);
    const std::vector<Directions> fixed = fixedDirections(scene.truss(), supports);
    LoadsAcross across;
    for (const int node : scene.truss().usedNodes()) {
        if (const Directions unresisted = loaded[node] & directions & ~fixed[node]; unresisted.any()) {
            across.directions |= unresisted;
            across.nodes.push_back(node);
        }
    }
    return across;
}

/// Editing or converting a flat model writes the hold on its plane into the scene, where a later load may
/// come to rest on it.
void warnOfLoadsOnHeldPlane(const Scene& scene, Supports supports, Warnings& warnings) {
    Directions plane;
    std::erase_if(supports, [&](const Support& support) {
        const bool holdsAll = support.set == Support::Set::All && support.isPlain();
        plane |= holdsAll ? support.fixed : Directions();
        return holdsAll;
    });
    if (const LoadsAcross across = loadsAcross(scene, plane, supports); across.directions.any()) {
        warnings.push_back(
            formatted("Every node is held in {}, so that part of the load on {} moves nothing.",
                      directionLetters(across.directions), nameNodes(scene.truss(), across.nodes)));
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

Material givenMaterial(const Scene& scene) {
    Material material = scene.material;
    const Material& own = scene.model->material;
    const Truss& truss = scene.truss();
    const auto fill = [&](auto property) {
        if (!(material.*property)) {
            material.*property = own.*property;
        }
    };
    fill(&Material::element);
    fill(&Material::divisions);
    material.members = groupsUnder(scene.material, own.members);
    if (takesModelsOwn(scene)) {
        std::ranges::for_each(perBarProperties, fill);
        fill(&Material::massMatrix);
        fill(&Material::pointMasses);
        fill(&Material::section);
    } else {
        for (MemberGroup& group : material.members) {
            const MemberSettings& all = group.settings;
            group.settings = {.element = all.element,
                              .orientation = all.orientation,
                              .releases = all.releases,
                              .offsets = all.offsets};
        }
    }
    if (const std::optional<PerBar>& area = scene.material.area; area && !scene.material.section) {
        scaleSections(material, truss, [&](int bar) { return valueFor(*area, bar); });
    }
    std::ranges::copy(scene.material.members, std::back_inserter(material.members));
    if (const auto& assigned = scene.model->assignedAreas; !assigned.empty()) {
        scaleSections(material, truss, [&](int bar) { return assigned[bar]; });
    }
    return material;
}

MaterialInUse materialOf(const Scene& scene) {
    const Material given = givenMaterial(scene);
    const Truss& truss = scene.truss();
    const auto preset = [&](double steel, Quantity quantity) {
        return PerBar{isClassroom(scene) ? 1 : unitsOf(scene).fromSi(steel, quantity)};
    };
    const auto areaOf = [](const MemberSettings& settings) {
        return settings.section ? std::optional(constantsOf(*settings.section).area) : std::nullopt;
    };
    PerBar area = given.section ? PerBar{constantsOf(*given.section).area}
                                : given.area.value_or(preset(0.01, Quantity::Area));
    overrule(area, given.members, truss, areaOf);
    const std::vector<std::optional<double>>& assigned = scene.model->assignedAreas;
    area.resize(std::max(area.size(), assigned.size()), area.front());
    for (std::size_t bar = 0; bar < assigned.size(); ++bar) {
        area[bar] = assigned[bar].value_or(area[bar]);
    }
    MaterialInUse material{
        .youngsModulus = given.youngsModulus.value_or(preset(2e11, Quantity::Stress)),
        .area = area,
        .density = given.density.value_or(preset(7850, Quantity::Density)),
        .width = widthsOf(given, area, truss),
        .stiffness =
            given.stiffness.value_or(isClassroom(scene) ? StiffnessSource::Unit : StiffnessSource::Physical),
        .massMatrix = given.massMatrix,
        .pointMasses = given.pointMasses.value_or(std::vector<PointMass>{}),
    };
    overrule(material.youngsModulus, given.members, truss, &MemberSettings::youngsModulus);
    overrule(material.density, given.members, truss, &MemberSettings::density);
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
    if (const auto& own = scene.model->damping; own && !given.ratio && takesModelsOwn(scene)) {
        return {.mass = own->alpha, .stiffness = own->beta};
    }
    return {.ratio = given.ratio.value_or(isClassroom(scene) ? 0 : 0.02)};
}

Supports supportsOf(const Scene& scene, Warnings* warnings) {
    const Model& model = *scene.unedited();
    const auto inForce = [&](const Supports& all) {
        return onUneditedBase(scene, hasBeams(scene) ? all : withoutRotations(all));
    };
    if (scene.supports) {
        if (warnings != nullptr) {
            warnOfLoadsOnHeldPlane(scene, *scene.supports, *warnings);
        }
        return inForce(*scene.supports);
    }
    Supports supports = model.supports.value_or(Supports{});
    if ((!model.supports || model.supportsOnlyFlat) && model.truss.barCount() > 0) {
        Warnings ignored;
        Supports guess =
            guessSupports(model.truss, nodalForceSizes(scene.truss(), givenLoads(scene).value_or(Loads{})),
                          warnings != nullptr ? *warnings : ignored);
        for (Support& support : guess) {
            support.fixedRotations = allRotations(model.truss.dimension());
        }
        supports.insert(supports.begin(), guess.begin(), guess.end());
    }
    return withPlaneHeld(scene, inForce(supports), warnings);
}

Supports withPlaneHeld(const Scene& scene, Supports others, Warnings* warnings) {
    const Directions flat = scene.model->heldFlat;
    const LoadsAcross across = loadsAcross(scene, flat, others);
    if (across.directions.any() && !hasBeams(scene)) {
        announce(
            warnings,
            formatted("The model is {0}, and a load on {1} acts in {2}, across it. Pin-jointed bars cannot "
                      "resist that, and {2} is not held, since that would hide the load.",
                      flat.count() > 1 ? "straight" : "flat", nameNodes(scene.truss(), across.nodes),
                      directionLetters(across.directions)));
    }
    if (const Directions held = flat & ~across.directions; held.any()) {
        announce(warnings,
                 formatted("The model is flat, so every node is held in {}.", directionLetters(held)));
        others.push_back({.set = Support::Set::All, .fixed = held});
    }
    return others;
}

Loads loadsOf(const Scene& scene, Warnings* warnings) {
    if (const std::optional<Loads>& given = givenLoads(scene)) {
        if (!scene.loads && given->empty() && scene.model->lostLoads) {
            announce(warnings,
                     "The file's loads could not be used, and none is put in their place; the scene's "
                     "\"loads\" can give them.");
        }
        return *given;
    }
    const Directions held = scene.model->heldFlat;
    // With x and y both held, the supports would take all of a wind.
    if (scene.unedited()->truss.barCount() == 0 || (held[0] && held[1])) {
        announce(warnings, "No loads were given, so gravity acts.");
        return {{.kind = usual<GravityLoad>(unitsOf(scene))}};
    }
    const std::optional<int> span = spanAxis(scene.unedited()->truss);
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

bool hasSteadyLoads(const Scene& scene) {
    const auto isSteady = [](const Load& load) {
        const auto is = [&]<class... Kinds>(const Kinds&...) {
            return (std::holds_alternative<Kinds>(load.kind) || ...);
        };
        return !load.enabled || (load.signal.type == Signal::Type::Constant &&
                                 is(PointLoad{}, LineLoad{}, GravityLoad{}, VectorLoad{}));
    };
    const auto standsStill = [](const Support& support) {
        return support.signal.type == Signal::Type::Constant;
    };
    return scene.bodies.empty() && std::ranges::all_of(loadsOf(scene), isSteady) &&
           std::ranges::all_of(scene.supports.value_or(Supports{}), standsStill);
}

Scene withWeightOnBareSpan(Scene scene) {
    const Truss& truss = scene.unedited()->truss;
    if (truss.dimension() == 2 && truss.barCount() > 0 && spanAxis(truss) == 0 && !givenLoads(scene) &&
        !isClassroom(scene) && !scene.lesson) {
        scene.loads = Loads{{.kind = usual<GravityLoad>(unitsOf(scene))}};
        copyToEdit(scene.model)
            .warnings.emplace_back("No loads were given, so the span carries its own weight.");
    }
    return scene;
}

Scene selfContained(Scene scene) {
    const Model& model = *scene.model;
    scene.material = givenMaterial(scene);
    for (MemberGroup& group : scene.material.members) {
        group.bars.keepThoseOf(model.truss, model.truss);
    }
    if (!model.assignedAreas.empty()) {
        scene.material.area = materialOf(scene).area;
    }
    if (scene.supports) {  // They keep their clamps, for when the truss is welded.
        scene.supports = onUneditedBase(scene, *scene.supports);
    } else if (model.supports || model.heldFlat.any() || scene.baseline) {
        scene.supports = supportsOf(scene);
    }
    if (model.loads || model.heldFlat.any()) {
        scene.loads = loadsOf(scene);
    }
    if (model.damping) {
        scene.damping = dampingOf(scene);
    }
    if (initialStateOf(scene) != InitialState::Rest) {
        scene.initial = initialStateOf(scene);
    }
    if (model.preset != Preset::Physical) {
        scene.preset = presetOf(scene);
    }
    scene.units = scene.units ? scene.units : model.units;
    scene.source = {};
    scene.baseline = {};
    scene.model = std::make_shared<Model>(
        Model{.truss = model.truss.nodeCount() > 0 ? model.truss.asNew() : model.truss,
              .name = model.name,
              .storedStiffness = model.storedStiffness,
              .warnings = model.warnings,
              .id = model.id});
    return withJointedNodes(std::move(scene));
}

bool startsAfresh(const Scene& before, const Scene& after) {
    return !before.isEditOf(after) || presetOf(before) != presetOf(after) ||
           unitsOf(before) != unitsOf(after) || before.material.stiffness != after.material.stiffness;
}

void requireSomethingToAnalyse(const Scene& scene) {
    if (scene.truss().barCount() == 0 && (scene.truss().nodeCount() > 0 || scene.bodies.empty())) {
        throw InputError(
            "the model has no bars, so there is nothing to analyse; add a bar between two nodes.");
    }
}

}  // namespace sway
