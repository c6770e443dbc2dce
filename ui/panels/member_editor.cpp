#include <algorithm>

#include "core/model/beams.h"
#include "core/model/edits.h"
#include "core/model/member_edits.h"
#include "ui/panels/panels.h"
#include "ui/panels/section_editor.h"

namespace sway {
namespace {

/// Bit 0 of `ends` puts a hinge at the start, and bit 1 at the end.
Releases hingesAt(int ends, Motions possible = hinge) {
    const auto at = [&](int end) { return (ends & end) != 0 ? hinge & possible : Motions{}; };
    return {at(1), at(2)};
}

/// Edits the selected members: their kind, section, hinges, orientation, prestress and strength, and the load
/// along them.
class MemberEditor : public Panel {
public:
    explicit MemberEditor(Session& session) : Panel(session) {
        connect(&selection(), &Selection::changed, this, &MemberEditor::refresh);
    }

private:
    [[nodiscard]] std::vector<int> bars() const { return selection().barsIn(scene().truss()); }

    void set(const QString& label, const MemberSettings& settings) {
        tryEdit(label, [&](const Scene& now) { return withMemberSettings(now, bars(), settings); });
    }

    void orient(const Vec3& toward) {
        if (toward != Vec3{}) {
            set("orientation", {.orientation = toward});
        } else {
            tryEdit("orientation", [&](const Scene& now) { return withoutOrientation(now, bars()); });
        }
    }

    /// The first line load on just these members; null if there is none.
    [[nodiscard]] LineLoad* loadIn(Loads& loads, const std::vector<int>& members) const {
        for (Load& load : loads) {
            if (auto* line = std::get_if<LineLoad>(&load.kind);
                line != nullptr && line->bars.in(scene().truss()) == members) {
                return line;
            }
        }
        return nullptr;
    }

    void setLineLoad(const Vec3& force) {
        editLoads("line load", [&, members = bars()](Loads& loads) {
            if (LineLoad* line = loadIn(loads, members)) {
                line->force = force;
            } else if (force != Vec3{}) {
                loads.push_back({.kind = LineLoad{BarSet::of(scene().truss(), members), force}});
            }
        });
    }

    void showHinges(const std::optional<Releases>& releases, const std::vector<int>& members) {
        const Truss& truss = scene().truss();
        for (const int end : {0, 1}) {
            hinges_->setItemText(
                1 + end, members.size() == 1
                             ? qFormatted("At node {}", truss.numberOf(truss.bars()[members.front()].at(end)))
                             : std::array{"At the start of each", "At the end of each"}.at(end));
        }
        int index = hinges_->count() - 1;
        while (index >= 0 && releases != hingesAt(index, allMotions(truss.dimension()))) {
            --index;
        }
        hinges_->setPlaceholderText(releases ? "Other releases" : "They differ");
        hinges_->setCurrentIndex(index);
    }

    void refresh() override {
        const std::vector<int> members = bars();
        setVisible(!members.empty());
        if (members.empty()) {
            return;
        }
        const int dimension = scene().truss().dimension();
        const MemberSettings common = commonSettings(scene(), members);
        const bool stored = analyses().assembly() && analyses().assembly()->usesStoredStiffness;
        setEnabled(!stored);
        kind_->setPlaceholderText("They differ");
        kind_->setCurrentIndex(common.element ? static_cast<int>(*common.element) : -1);

        const PerBar areas = materialOf(scene()).area;
        const double area = valueFor(areas, members.front());
        const bool alike =
            std::ranges::all_of(members, [&](int bar) { return valueFor(areas, bar) == area; });
        const bool areBars = common.element && common.element != ElementKind::Beam;
        section_.show(scene(), common, area, areBars && alike ? "Only an area" : "They differ");
        form().setRowVisible(area_, !common.section);
        area_->setValue(alike ? std::optional(area) : std::nullopt);

        form().setRowVisible(hinges_, !areBars);
        showHinges(common.releases, members);
        form().setRowVisible(orientation_, !areBars && dimension == 3);
        form().setRowVisible(turn_, !areBars && dimension == 3);
        orientation_->setValue(common.orientation, allDirections(dimension));

        prestress_->setValue(common.prestress);
        strength_->setPlaceholderText(common.strength ? "never breaks" : "they differ");
        strength_->setValue(common.strength == 0 ? std::nullopt : common.strength);
        Loads loads = loadsInForce();
        const LineLoad* load = loadIn(loads, members);
        lineLoad_->setValue(load != nullptr ? std::optional(load->force) : std::nullopt,
                            allDirections(dimension));
    }

    QComboBox* kind_ = addRow({"Kind",
                               {},
                               "A bar is pinned at its ends, and only stretches. A beam is joined rigidly, "
                               "and bends. A cable only pulls."},
                              makeChoice("selectionElement", {"Bar", "Beam", "Cable"}, [this](int to) {
                                  set("kind of members", {.element = static_cast<ElementKind>(to)});
                              }));
    SectionEditor section_{form(), "selectionSection",
                           [this](const MemberSettings& settings) { set("section", settings); }};
    NumberField* area_ = addRow(
        {"Area", Quantity::Area, "Of the selected members. Stiffness EA/L and mass both grow with it."},
        new NumberField("selectionArea", positiveRange, [this](double to) {
            tryEdit("area of bars", [&](const Scene& now) { return withArea(now, bars(), to); });
        }));
    QComboBox* hinges_ =
        addRow({"Hinges", {}, "A hinge passes on forces, but no moment"},
               makeChoice("selectionHinges", {"None", "", "", "At both ends"},
                          [this](int ends) { set("hinges", {.releases = hingesAt(ends)}); }));
    VectorField* orientation_ = addRow(
        {"Depth along",
         {},
         "The direction of the section's depth, which is the member's y.\nBy default that is up, or x in a "
         "column. Zeros go back to that."},
        new VectorField("selectionOrientation", {}, [this](const Vec3& toward) { orient(toward); }));
    QAbstractButton* turn_ = addRow(
        {" "}, makeButton("turnSections", "Turn by 90°", "Turn each section about its member's axis", [this] {
            tryEdit("orientation", [&](const Scene& now) { return withSectionsTurned(now, bars()); });
        }));
    NumberField* prestress_ =
        addRow({"Prestress", Quantity::Force, "The axial force at the drawn length. Tension is positive."},
               new NumberField("selectionPrestress", {},
                               [this](double to) { set("prestress", {.prestress = to}); }));
    NumberField* strength_ = addRow(
        {"Strength", Quantity::Force, "It breaks at an axial force of this size, in tension or compression"},
        makeOptionalField("selectionStrength", nonNegativeRange, "", [this](std::optional<double> to) {
            set("strength", {.strength = to.value_or(0)});
        }));
    VectorField* lineLoad_ =
        addRow({"Load", Quantity::ForcePerLength, "Spread evenly on each member, along the world's axes"},
               new VectorField("selectionLineLoad", {}, [this](const Vec3& force) { setLineLoad(force); }));
};

}  // namespace

QWidget* makeMemberEditor(Session& session) {
    return new MemberEditor(session);
}

}  // namespace sway
