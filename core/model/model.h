#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/errors.h"
#include "core/model/import_options.h"
#include "core/model/load.h"
#include "core/model/member_settings.h"
#include "core/model/rayleigh.h"
#include "core/model/support.h"
#include "core/model/truss.h"
#include "core/model/units.h"

namespace sway {

enum class Preset : std::uint8_t { Physical, Classroom };
enum class StiffnessSource : std::uint8_t { Physical, Unit, File };
enum class MassMatrix : std::uint8_t { Lumped, Consistent };
enum class InitialState : std::uint8_t { Rest, Static };

/// One value for every bar, or one for each in the order of the truss's bars.
using PerBar = std::vector<double>;

inline double valueFor(const PerBar& values, int bar) {
    return values[values.size() == 1 ? 0 : bar];
}

struct PointMass {
    int node = 0;
    double mass = 0;
    Directions directions{0b111};  ///< It has inertia in these directions only.
    Vec3 inertia;                  ///< Its rotary inertia about the world's axes through its centre.
    Vec3 products;                 ///< The entries xy, xz and yz of that tensor, such as −∫xy dm.
    Vec3 offset;                   ///< Its centre is at the end of this rigid arm from the node.

    /// Whether it resists the node's turning.
    [[nodiscard]] bool hasRotaryInertia() const { return inertia != Vec3{} || offset != Vec3{}; }

    bool operator==(const PointMass&) const = default;
};

/// What the bars are made of. Whatever is unset falls to the model's own value, then to the preset's.
struct Material {
    std::optional<PerBar> youngsModulus;
    std::optional<PerBar> area;
    std::optional<PerBar> density;
    std::optional<PerBar> width;  ///< This is the width that faces the wind.
    std::optional<StiffnessSource> stiffness;
    std::optional<MassMatrix> massMatrix;
    std::optional<std::vector<PointMass>> pointMasses;

    std::optional<ElementKind> element;
    std::optional<Section> section;  ///< Its area overrules `area`.
    std::optional<PerBar> shearModulus;
    std::optional<int> divisions;    ///< The number of elements in each beam; by default as many as it needs.
    int modesToResolve = 0;          ///< The default must make at least so many of the lowest modes accurate.
    int bucklingModesToResolve = 0;  ///< The same for the modes of buckling.
    MemberGroups members;            ///< They overrule all of the above.

    bool operator==(const Material&) const = default;
};

inline constexpr std::array perBarProperties{&Material::youngsModulus, &Material::area, &Material::density,
                                             &Material::width, &Material::shearModulus};

/// Rows and columns are those of the truss's DofLayout. Repeated entries add up.
struct MatrixEntry {
    int row = 0;
    int column = 0;
    double value = 0;

    bool operator==(const MatrixEntry&) const = default;
};

/// What a file offers to ImportOptions::layers and ImportOptions::loadCase.
struct FileContents {
    struct Layer {
        std::string name;
        bool hidden = false;  ///< The layer is switched off or frozen.

        bool operator==(const Layer&) const = default;
    };

    std::vector<Layer> layers;
    std::vector<std::string> loadCases;  ///< Each reads like "subcase 10 (Snow)".

    bool operator==(const FileContents&) const = default;
};

/// Tells apart the models that were opened or made. Edits and copies of a model keep its id.
enum class ModelId : std::uint64_t { None, Last = UINT64_MAX };
ModelId newModelId();

/// A truss, and whatever came with it from a file or a generator. Scenes share it, so an edit changes a copy.
struct Model {
    Truss truss;
    std::string name;
    Preset preset = Preset::Physical;
    Material material;
    /// An area that the user gave to one bar overrules every material. The list is empty if there is none.
    std::vector<std::optional<double>> assignedAreas;
    std::vector<MatrixEntry> storedStiffness;  ///< It is unchecked, and may have either sign.
    std::optional<Units> units;
    std::optional<Supports> supports;
    std::optional<Loads> loads;
    bool lostLoads = false;  ///< The file's loads could not be read, so no default takes their place.
    Directions heldFlat;     ///< It is flat in these directions; supportsOf() holds those with no load.
    bool supportsOnlyFlat = false;  ///< `supports` only keep it in its plane, so the rest are guessed.
    std::optional<Rayleigh> damping;
    InitialState initial = InitialState::Rest;
    ImportOptions imported;  ///< This records the tables, columns, layers and load case that were taken.
    FileContents contents;
    Warnings warnings;
    std::vector<std::filesystem::path> formerFiles;  ///< It came from these, before its nodes were edited.
    ModelId id = newModelId();
};

/// Points `model` at a copy of itself that nothing else shares yet, and returns that copy.
inline Model& copyToEdit(std::shared_ptr<const Model>& model) {
    const auto copy = std::make_shared<Model>(*model);
    model = copy;
    return *copy;
}

}  // namespace sway
