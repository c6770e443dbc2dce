#include <algorithm>
#include <set>
#include <utility>

#include "core/io/models/abaqus_mesh.h"
#include "core/io/models/readers.h"
#include "core/io/number_text.h"
#include "core/model/text.h"

namespace sway {
namespace {

using Thing = AbaqusMesh::Thing;
using Kind = AbaqusMesh::Element::Kind;
using Keyword = AbaqusKeyword;

double beamArea(const std::string& shape, const AbaqusRow& row) {
    const auto d = [&](std::size_t k) { return row.real(k - 1); };
    if (shape.empty() || shape == "GENERAL" || shape == "NONLINEARGENERAL") {
        return d(1);
    }
    if (shape == "RECT") {
        return d(1) * d(2);
    }
    if (shape == "CIRC") {
        return row.text(1).empty() ? pi * d(1) * d(1) : pi * d(1) * d(2) / 4;  // CalculiX gives two diameters
    }
    if (shape == "PIPE" || shape == "THICKPIPE") {
        return pi * d(2) * (2 * d(1) - d(2));
    }
    if (shape == "BOX") {
        return d(1) * d(2) - (d(1) - d(3) - d(5)) * (d(2) - d(4) - d(6));
    }
    if (shape == "I") {
        return d(3) * d(5) + d(4) * d(6) + (d(2) - d(5) - d(6)) * d(7);
    }
    if (shape == "L") {
        return d(1) * d(3) + (d(2) - d(3)) * d(4);
    }
    if (shape == "TRAPEZOID") {
        return (d(1) + d(3)) / 2 * d(2);
    }
    throw InputError(
        formatted("the shape {} is not known; give its area with SECTION=GENERAL.", inQuotes(shape)));
}

Directions heldBy(const AbaqusRow& row) {
    static const std::map<std::string, Directions> named{
        {"ENCASTRE", 0b111}, {"PINNED", 0b111}, {"XSYMM", 0b001},  {"YSYMM", 0b010},
        {"ZSYMM", 0b100},    {"XASYMM", 0b110}, {"YASYMM", 0b101}, {"ZASYMM", 0b011}};
    if (const auto found = named.find(abaqusName(row.text(1))); found != named.end()) {
        return found->second;
    }
    const std::int64_t first = row.whole(1);
    const std::int64_t last = std::max(first, row.whole(2, first));
    Directions directions;
    for (int axis = 0; axis < 3; ++axis) {
        directions[axis] = first <= axis + 1 && axis + 1 <= last;
    }
    return directions;
}

/// It asks for an analysis or an output, or matters only through a keyword that is named as skipped.
bool isHarmless(const std::string& name) {
    static const std::set<std::string> names{"AMPLITUDE",    "ASSEMBLY",    "BUCKLE",
                                             "CONDUCTIVITY", "CONTROLS",    "DYNAMIC",
                                             "ENDASSEMBLY",  "ENDLOADCASE", "ENDSTEP",
                                             "EXPANSION",    "FILEFORMAT",  "FREQUENCY",
                                             "HEADING",      "LOADCASE",    "MODALDYNAMIC",
                                             "MONITOR",      "RESTART",     "SPECIFICHEAT",
                                             "STATIC",       "SURFACE",     "TRANSVERSESHEARSTIFFNESS"};
    return names.contains(name) || name.ends_with("PRINT") || name.ends_with("OUTPUT") ||
           name.ends_with("FILE");
}

bool isLoad(const Keyword& keyword) {
    return keyword.name == "CLOAD" || keyword.name == "DLOAD";
}

class AbaqusModel {
public:
    explicit AbaqusModel(const std::vector<Keyword>& keywords)
        : mesh_(keywords, draft_), sectionOf_(mesh_.elements().size(), -1) {}

    Draft read() {
        const std::vector<AbaqusMesh::Other>& all = mesh_.others();
        // The first load case ends with the step, or the *LOAD CASE, that has the first load.
        auto end = std::ranges::find_if(all, [](const auto& other) { return isLoad(*other.keyword); });
        end = std::find_if(end == all.end() ? all.begin() : end, all.end(), [](const auto& other) {
            return other.keyword->name == "ENDSTEP" || other.keyword->name == "ENDLOADCASE";
        });
        std::for_each(all.begin(), end, [&](const auto& other) { take(*other.keyword, other.instance); });
        if (std::any_of(end, all.end(), [](const auto& other) {
                return isLoad(*other.keyword) || other.keyword->name == "BOUNDARY";
            })) {
            draft_.warnings.emplace_back("Only the deck's first load case is used.");
        }
        if (step_ != nullptr && end == all.end()) {
            step_->fail("this step has no *END STEP, so the file seems to be cut off.");
        }
        for (const auto& [node, directions] : held_) {
            draft_.prescribe(node, prescribed_[node]);
            draft_.fix(node, directions);
        }
        addBars();
        return std::move(draft_);
    }

private:
    struct Stuff {
        std::optional<double> modulus;
        double density = 0;
    };
    struct Section {
        const Keyword* keyword = nullptr;
        double area = 0;
        std::optional<Stuff> own;  ///< instead of a material's
    };

    void take(const Keyword& keyword, const std::string& instance) {
        const std::string& name = keyword.name;
        if (name == "MATERIAL") {
            material_ = keyword["NAME"];
            materials_[material_] = {};
        } else if (name == "ELASTIC") {
            materials_[material_].modulus = keyword.fromRow(
                0, [](const AbaqusRow& row) { return requirePositive(row.real(0), "modulus"); });
            if (keyword.rows.size() > 1 || !(keyword["TYPE"].empty() || keyword["TYPE"].starts_with("ISO"))) {
                draft_.skip("*ELASTIC's values after the first modulus");
            }
        } else if (name == "DENSITY") {
            materials_[material_].density = keyword.fromRow(
                0, [](const AbaqusRow& row) { return requireNonNegative(row.real(0), "density"); });
        } else if (name == "SOLIDSECTION" || name == "BEAMSECTION" || name == "BEAMGENERALSECTION" ||
                   name == "FRAMESECTION") {
            readSection(keyword, instance);
        } else if (name == "MASS") {
            readMass(keyword, instance);
        } else if (name == "STEP") {
            if (keyword.parameters.contains("NLGEOM") && keyword["NLGEOM"] != "NO") {
                draft_.skip("NLGEOM");
            }
            step_ = &keyword;
            supportsWereCleared_ = false;
        } else if (name == "BOUNDARY") {
            readBoundary(keyword, instance);
        } else if (isLoad(keyword)) {
            keyword.forEachRow([&](const AbaqusRow& row) {
                name == "CLOAD" ? readForce(row, instance) : readGravity(row, instance);
            });
            if (!keyword["AMPLITUDE"].empty()) {
                draft_.skip("amplitude of a load");
            }
        } else if (!isHarmless(name)) {
            draft_.skip(uppercase(AbaqusRow(*keyword.line).text(0)));
        }
    }

    std::vector<int> elementsOf(const Keyword& keyword, const std::string& instance) {
        return at(keyword.line->place(),
                  [&] { return mesh_.indicesOf(Thing::Element, keyword["ELSET"], instance); });
    }

    void readSection(const Keyword& keyword, const std::string& instance) {
        std::vector<int> elements = elementsOf(keyword, instance);
        std::erase_if(elements, [&](int element) { return mesh_.elements()[element].kind == Kind::Other; });
        if (elements.empty()) {
            return;
        }
        if (keyword.name == "SOLIDSECTION" &&
            keyword.fromRow(0, [](const AbaqusRow& row) { return row.text(0).empty() ? 0 : 1; }) == 0) {
            draft_.warnings.push_back(keyword.line->place() + ": the section gives no area, so it is 1.");
        }
        Section section{&keyword};
        section.area = keyword.fromRow(0, [&](const AbaqusRow& row) {
            return requirePositive(
                keyword.name == "SOLIDSECTION" ? row.real(0, 1) : beamArea(keyword["SECTION"], row), "area");
        });
        if (keyword["MATERIAL"].empty() && keyword.name != "SOLIDSECTION") {
            // The row between, the section's direction, may be blank, and is then not among the rows.
            const bool blank =
                keyword.rows.size() == 2 && keyword.rows[1]->number > keyword.rows[0]->number + 1;
            section.own = {
                keyword.fromRow(blank ? 1 : 2,
                                [](const AbaqusRow& row) { return requirePositive(row.real(0), "modulus"); }),
                keyword["DENSITY"].empty() ? 0 : at(keyword.line->place(), [&] {
                    return requireNonNegative(requireNumber(keyword["DENSITY"]), "density");
                })};
        }
        for (const int element : elements) {
            sectionOf_[element] = static_cast<int>(sections_.size());
        }
        sections_.push_back(section);
    }

    void readMass(const Keyword& keyword, const std::string& instance) {
        const double mass =
            keyword.fromRow(0, [](const AbaqusRow& row) { return requireNonNegative(row.real(0), "mass"); });
        for (const int index : elementsOf(keyword, instance)) {
            const AbaqusMesh::Element& element = mesh_.elements()[index];
            if (element.kind == Kind::Mass) {
                draft_.addMass(at(element.line->place(), [&] { return draft_.indexOf(element.ends[0]); }),
                               mass);
            }
        }
        if (keyword["TYPE"] == "ANISOTROPIC") {
            draft_.skip("anisotropy of a *MASS");
        }
    }

    void readBoundary(const Keyword& keyword, const std::string& instance) {
        if (keyword["OP"] == "NEW" && !std::exchange(supportsWereCleared_, true)) {
            held_.clear();
            prescribed_.clear();
        }
        const bool isDisplacement =
            (keyword["TYPE"].empty() || keyword["TYPE"] == "DISPLACEMENT") && keyword["AMPLITUDE"].empty();
        keyword.forEachRow([&](const AbaqusRow& row) {
            const Directions directions = heldBy(row);
            for (const int node : mesh_.indicesOf(Thing::Node, row.text(0), instance)) {
                held_[node] |= directions;
                for (int k = 0; k < 3 && isDisplacement; ++k) {
                    prescribed_[node][k] = directions[k] ? row.real(3, 0) : prescribed_[node][k];
                }
            }
            if (directions.any() && row.real(3, 0) != 0 && !isDisplacement) {
                draft_.skip("prescribed motion with a TYPE or an AMPLITUDE, held at zero instead");
            }
        });
    }

    void readForce(const AbaqusRow& row, const std::string& instance) {
        const std::int64_t component = row.whole(1);
        if (component < 1 || component > 3) {
            draft_.skip("*CLOAD that is not a force");
            return;
        }
        Vec3 force;
        force[static_cast<int>(component) - 1] = row.real(2);
        for (const int node : mesh_.indicesOf(Thing::Node, row.text(0), instance)) {
            draft_.addForce(node, force);
        }
    }

    void readGravity(const AbaqusRow& row, const std::string& instance) {
        if (abaqusName(row.text(1)) != "GRAV") {
            draft_.skip("*DLOAD " + abaqusName(row.text(1)));
            return;
        }
        const Vec3 acceleration = row.real(2) * unitAlong({row.real(3, 0), row.real(4, 0), row.real(5, 0)});
        const bool onAll =
            row.text(0).empty() ||
            mesh_.indicesOf(Thing::Element, row.text(0), instance).size() == mesh_.elements().size();
        if (onAll || draft_.gravity != acceleration) {
            draft_.gravity = draft_.gravity.value_or(Vec3{}) + acceleration;
            if (!onAll) {
                draft_.warnings.push_back(formatted(
                    "Gravity is given for {}, and is taken for the whole model.", inQuotes(row.text(0))));
            }
        }
    }

    [[nodiscard]] Stuff stuffOf(const Section& section) const {
        if (section.own) {
            return *section.own;
        }
        const std::string name = (*section.keyword)["MATERIAL"];
        const auto found = materials_.find(name);
        if (found == materials_.end() || !found->second.modulus) {
            section.keyword->fail(
                formatted("the material {} {}.", inQuotes(name),
                          found == materials_.end() ? "does not exist" : "has no *ELASTIC"));
        }
        return found->second;
    }

    void addBars() {
        std::vector<Stuff> stuffs(sections_.size());
        std::ranges::transform(sections_, stuffs.begin(),
                               [&](const Section& section) { return stuffOf(section); });
        bool isPlane = true;
        std::int64_t beams = 0;
        for (std::size_t index = 0; index < sectionOf_.size(); ++index) {
            const AbaqusMesh::Element& element = mesh_.elements()[index];
            if (element.kind != Kind::Rod && element.kind != Kind::Beam) {
                continue;
            }
            atCurrent([&] { return element.line->place(); },
                      [&] {
                          draft_.addBar(draft_.indexOf(element.ends[0]), draft_.indexOf(element.ends[1]),
                                        element.number);
                          if (sectionOf_[index] < 0 && !sections_.empty()) {
                              throw InputError(formatted(
                                  "element {} is in no section's set, so it has no area or material.",
                                  element.number));
                          }
                      });
            if (const int section = sectionOf_[index]; section >= 0) {
                draft_.area.push_back(sections_[section].area);
                draft_.youngsModulus.push_back(stuffs[section].modulus.value_or(0));
                draft_.density.push_back(stuffs[section].density);
            }
            isPlane = isPlane && element.isPlane;
            beams += element.kind == Kind::Beam ? 1 : 0;
        }
        draft_.dimension = isPlane ? 2 : 3;
        draft_.noteBeams(beams);
        if (sections_.empty()) {
            draft_.warnings.emplace_back(
                "The deck has no sections, so the default material and area are used.");
        }
    }

    Draft draft_{Draft::Kind::Deck};
    AbaqusMesh mesh_;
    std::vector<int> sectionOf_;  ///< of each element
    std::vector<Section> sections_;
    std::map<std::string, Stuff> materials_;
    std::string material_;  ///< the one being defined
    std::map<int, Directions> held_;
    std::map<int, Vec3> prescribed_;
    const Keyword* step_ = nullptr;
    bool supportsWereCleared_ = false;
};

}  // namespace

Draft readAbaqus(const std::filesystem::path& path) {
    const DeckText text(path, findAbaqusInclude);
    const std::vector<Keyword> keywords = parseAbaqusKeywords(text);
    return AbaqusModel(keywords).read();
}

}  // namespace sway
