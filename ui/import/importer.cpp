#include "ui/import/importer.h"

#include "core/io/model_files.h"
#include "core/model/defaults.h"
#include "core/model/guessed_supports.h"
#include "core/model/text.h"
#include "core/model/unit_labels.h"
#include "core/study/diagnosis.h"

namespace sway {
namespace {

std::optional<Supports> supportsFor(const Model& model, ImportChoices::Held held) {
    using enum ImportChoices::Held;
    if (held == AsGiven) {
        return std::nullopt;
    }
    const Directions all = allDirections(model.truss.dimension());
    Supports supports;
    if (held == AtBase) {
        supports.push_back({.set = Support::Set::Base, .fixed = all});
    } else if (held == AtEnds) {
        supports.push_back({.nodes = endNodes(model.truss), .fixed = all});
    }
    if (model.heldFlat.any()) {
        supports.push_back({.set = Support::Set::All, .fixed = model.heldFlat});
    }
    return supports;
}

}  // namespace

ImportOutcome Importer::read(const ImportChoices& choices) {
    const ModelSource& source = choices.source;
    Scene scene{
        .source = source, .preset = choices.preset, .units = choices.units, .material = choices.material};
    try {
        if (areTables(source.files) && (!tables_ || decimal_ != source.import.decimal)) {
            tables_.reset();
            decimal_ = source.import.decimal;
            tables_ = std::make_shared<TableFiles>(source.files, decimal_);
        }
        if (last_.model && last_.source == source && (!tables_ || last_.units == scene.units)) {
            scene.model = last_.model;
        } else {
            ImportOptions options = source.import;
            options.units = scene.units;
            scene.model = tables_ ? std::make_shared<Model>(tables_->model(options)) : loadModel(source);
        }
    } catch (const std::exception& error) {
        return {.tables = tables_, .error = error.what()};
    }
    if (const auto& substance = choices.substance) {
        Material& material = scene.material;
        material.youngsModulus = material.youngsModulus.value_or(
            PerBar{unitsOf(scene).fromSi(substance->modulus, Quantity::Stress)});
        material.density =
            material.density.value_or(PerBar{unitsOf(scene).fromSi(substance->density, Quantity::Density)});
    }
    scene.supports = supportsFor(*scene.model, choices.held);
    last_ = scene;
    return {.tables = tables_, .scene = scene, .warnings = scene.model->warnings};
}

void Importer::weigh(ImportOutcome& outcome, const Progress& progress) {
    const Scene& scene = outcome.scene;
    try {
        Analysis analysis;
        analysis.setScene(scene, progress);
        const Diagnosis diagnosis = diagnose(analysis);
        const double mass = analysis.structure()->system->assembly->totalMass;
        outcome.facts = formatted(
            "Height {}     Mass {}     First period {}",
            withUnit(scene, scene.truss().height(), Quantity::Length), describeMass(scene, mass),
            diagnosis.firstPeriod ? withUnit(scene, *diagnosis.firstPeriod, Quantity::Time) : "none");
        outcome.warnings = analysis.structure()->warnings;
        for (const Finding& finding : diagnosis.findings) {
            outcome.warnings.push_back(finding.text);
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        outcome.facts = "It cannot be analysed";
        outcome.warnings.insert(outcome.warnings.begin(), error.what());
    }
}

}  // namespace sway
