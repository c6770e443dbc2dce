#include <algorithm>
#include <utility>

#include "core/io/models/nastran_bulk.h"
#include "core/io/models/readers.h"
#include "core/io/number_text.h"
#include "core/model/text.h"

namespace sway {
namespace {

using Card = NastranCard;

struct Section {
    std::int64_t material = 0;
    double area = 0;
    double extraMass = 0;  ///< per length
};

/// Of a PBARL or a PBEAML, whose dimensions start on the second line and are followed by the extra mass.
Section librarySection(const Card& card) {
    const std::string shape = uppercase(card.text(3));
    const auto d = [&](std::size_t k) { return card.real(7 + k); };
    const auto with = [&](std::size_t dimensions, double area) {
        return Section{card.whole(1), area, card.real(8 + dimensions, 0)};
    };
    if (shape == "ROD") {
        return with(1, pi * d(1) * d(1));
    }
    if (shape == "TUBE" || shape == "TUBE2") {
        const double inner = shape == "TUBE" ? d(2) : d(1) - d(2);
        return with(2, pi * (d(1) * d(1) - inner * inner));
    }
    if (shape == "BAR") {
        return with(2, d(1) * d(2));
    }
    if (shape == "BOX") {
        return with(4, d(1) * d(2) - (d(1) - 2 * d(4)) * (d(2) - 2 * d(3)));
    }
    if (shape == "L" || shape == "T") {
        return with(4, d(1) * d(3) + (d(2) - d(3)) * d(4));
    }
    if (shape == "CHAN") {
        return with(4, 2 * d(1) * d(4) + (d(2) - 2 * d(4)) * d(3));
    }
    if (shape == "I") {
        return with(6, d(2) * d(5) + d(3) * d(6) + (d(1) - d(5) - d(6)) * d(4));
    }
    throw InputError(formatted("the shape {} is not known; give its area with a PBAR.", inQuotes(shape)));
}

Section sectionOf(const Card& card) {
    if (card.name.ends_with('L')) {
        return librarySection(card);
    }
    if (card.name == "PTUBE") {
        const double wall = card.real(3, 0) > 0 ? card.real(3) : card.real(2) / 2;
        return {card.whole(1), pi * wall * (card.real(2) - wall), card.real(4, 0)};
    }
    const std::size_t extraMass = card.name == "PROD" ? 5 : (card.name == "PBAR" ? 6 : 7);
    return {card.whole(1), card.real(2), card.real(extraMass, 0)};
}

/// The translations among digits such as 1246.
Directions translations(std::int64_t components) {
    Directions directions;
    for (const char digit : std::to_string(components)) {
        if (digit < '0' || digit > '6') {
            throw InputError(formatted("{} is not a list of the components 1 to 6.", components));
        }
        if (digit >= '1' && digit <= '3') {
            directions.set(digit - '1');
        }
    }
    return directions;
}

class NastranModel {
public:
    explicit NastranModel(const NastranDeck& deck) : deck_(&deck), bulk_(deck) {}

    Draft read() {
        bulk_.forEach({"PARAM"}, [&](const Card& card) { readParameter(card); });
        bulk_.forEach({"GRID"}, [&](const Card& card) {
            if (draft_.hasNode(card.whole(0)) &&
                bulk_.find({"GRID"}, card.whole(0), "node").fields == card.fields) {
                return;  // an exact repeat
            }
            draft_.addNode(bulk_.positionOf(card), card.whole(0));
            displacementSystems_.push_back(bulk_.gridField(card, 5));
            held_.push_back(translations(bulk_.gridField(card, 6)));
        });
        bulk_.forEach({"CROD", "CONROD", "CTUBE"}, [&](const Card& card) {
            readBar(card);
            if (card.name != "CONROD" && !card.text(4).empty()) {  // the older form, with two on a card
                readBar({card.name, {card.fields.begin() + 4, card.fields.end()}, card.line});
            }
        });
        const int rods = draft_.barCount();
        bulk_.forEach({"CBAR", "CBEAM"}, [&](const Card& card) { readBar(card); });
        draft_.noteBeams(draft_.barCount() - rods);
        readMasses();
        readSupports();
        readLoads();
        // These ask for an analysis or an output, or matter only through cards that are named as skipped.
        bulk_.forEach({"DCONADD", "DCONSTR", "DEQATN", "DESVAR", "DLINK",  "DOPTPRM", "DRESP1", "DRESP2",
                       "DSCREEN", "DTABLE",  "EIGB",   "EIGC",   "EIGR",   "EIGRL",   "FREQ",   "FREQ1",
                       "FREQ2",   "MAT1",    "MDLPRM", "NLPARM", "PBAR",   "PBARL",   "PBEAM",  "PBEAML",
                       "PELAS",   "PLOTEL",  "PROD",   "PSHELL", "PSOLID", "PTUBE",   "TSTEP"},
                      [](const Card&) {});
        for (const auto& [name, count] : bulk_.unread()) {
            draft_.skip(name, count);
        }
        return std::move(draft_);
    }

private:
    void readParameter(const Card& card) {
        const std::string name = uppercase(card.text(0));
        if (name == "WTMASS") {
            massScale_ = requirePositive(card.real(1), "mass scale");
        } else if (name == "COUPMASS" &&
                   parseCell(card.text(1)).value_or(uppercase(card.text(1)) == "YES" ? 1 : 0) > 0) {
            draft_.massMatrix = MassMatrix::Consistent;
            draft_.warnings.emplace_back(
                "COUPMASS is taken as the consistent mass matrix, from which Nastran's coupled mass of a rod "
                "differs a little.");
        } else if (name == "INREL" && card.real(1, 0) != 0) {
            draft_.skip("inertia relief");
        } else if (name == "G" && card.real(1, 0) != 0) {
            draft_.skip("structural damping");
        }
    }

    void readBar(const Card& card) {
        const std::size_t ends = card.name == "CONROD" ? 1 : 2;
        const Card& property = ends == 1 ? card
                                         : bulk_.find({"PROD", "PTUBE", "PBAR", "PBARL", "PBEAM", "PBEAML"},
                                                      card.whole(1, card.whole(0)), "property");
        const Card* blamed = &property;
        atCurrent([&] { return blamed == &card ? "" : blamed->place(); },
                  [&] {
                      const Section section = ends == 1
                                                  ? Section{card.whole(3), card.real(4), card.real(7, 0)}
                                                  : sectionOf(property);
                      draft_.area.push_back(requirePositive(section.area, "area"));
                      const double extraDensity =
                          requireNonNegative(section.extraMass, "non-structural mass") / section.area;
                      const Card& material = bulk_.find({"MAT1"}, section.material, "material");
                      blamed = &material;
                      if (material.real(7, 0) != 0) {
                          draft_.skip("structural damping of a bar (GE)");
                      }
                      const bool byShear = material.text(1).empty() && !material.text(2).empty();
                      draft_.youngsModulus.push_back(requirePositive(
                          byShear ? 2 * (1 + material.real(3, -1)) * material.real(2) : material.real(1),
                          "modulus"));
                      draft_.density.push_back(
                          massScale_ * (requireNonNegative(material.real(4, 0), "density") + extraDensity));
                  });
        draft_.addBar(node(card, ends), node(card, ends + 1), card.whole(0));
    }

    [[nodiscard]] int node(const Card& card, std::size_t field) const {
        return draft_.indexOf(card.whole(field));
    }

    /// The model's axes that span the same space as a node's own `components`; empty if there are none.
    std::optional<Directions> alongAxes(int index, Directions components) {
        const Placement own = bulk_.directionsAt(displacementSystems_[index], draft_.position(index));
        Directions directions;
        for (int axis = 0; axis < 3; ++axis) {
            double share = 0;
            for (int k = 0; k < 3; ++k) {
                share += components[k] ? own.axes[k][axis] * own.axes[k][axis] : 0;
            }
            if (std::min(share, 1 - share) > 1e-10) {
                return std::nullopt;
            }
            directions[axis] = share > 0.5;
        }
        return directions;
    }

    void readMasses() {
        bulk_.forEach({"CONM2"}, [&](const Card& card) {
            draft_.addMass(node(card, 1), massScale_ * requireNonNegative(card.real(3, 0), "mass"));
            if (card.vector(4) != (card.whole(2, 0) == -1 ? draft_.position(node(card, 1)) : Vec3{})) {
                draft_.skip("offset of a CONM2");
            }
        });
        std::map<std::int64_t, double> masses;
        bulk_.forEach({"PMASS"}, [&](const Card& card) {
            for (std::size_t field = 0; !card.text(field).empty(); field += 2) {
                masses[card.whole(field)] = requireNonNegative(card.real(field + 1, 0), "mass");
            }
        });
        bulk_.forEach({"CMASS1", "CMASS2"}, [&](const Card& card) {
            const std::int64_t property = card.name == "CMASS1" ? card.whole(1, card.whole(0)) : 0;
            if (property != 0 && !masses.contains(property)) {
                throw InputError(formatted("property {} does not exist as a PMASS.", property));
            }
            const double mass =
                property != 0 ? masses[property] : requireNonNegative(card.real(1, 0), "mass");
            const std::size_t end = card.whole(2, 0) != 0 ? 2 : 4;
            const bool grounded = card.whole(6 - end, 0) == 0 && card.whole(end + 1, 0) != 0;
            if (const auto directions =
                    grounded ? alongAxes(node(card, end), translations(card.whole(end + 1))) : std::nullopt) {
                draft_.addMass(node(card, end), massScale_ * mass, *directions);
            } else {
                draft_.skip(card.name + " that is not on one node and along an axis");
            }
        });
    }

    /// The set that the case control selects, else the first that combines others, else the first.
    std::optional<std::int64_t> chooseSet(const std::string& command, const char* combiner,
                                          std::initializer_list<const char*> members) {
        std::set<std::int64_t> combined;
        bulk_.forEach({combiner}, [&](const Card& card) { combined.insert(card.whole(0)); });
        std::set<std::int64_t>& all = sets_[command] = combined;
        bulk_.forEach(members, [&](const Card& card) { all.insert(card.whole(0)); });
        if (const auto chosen = deck_->selected.find(command); chosen != deck_->selected.end()) {
            if (!all.contains(chosen->second)) {
                draft_.skip(
                    formatted("{} = {}, a set with no card that Swaylab reads", command, chosen->second));
            }
            return chosen->second;
        }
        if (all.empty()) {
            return std::nullopt;
        }
        const std::int64_t first = *(combined.empty() ? all : combined).begin();
        draft_.warnings.push_back(
            formatted("The deck selects no {} set, so set {} is used.", command, first));
        return first;
    }

    std::int64_t memberSet(const std::string& command, std::int64_t set) {
        if (set != 0 && !sets_[command].contains(set)) {
            draft_.skip(formatted("{} set {}, which has no card that Swaylab reads", command, set));
        }
        return set;
    }

    void readSupports() {
        const std::optional<std::int64_t> chosen = chooseSet("SPC", "SPCADD", {"SPC", "SPC1"});
        std::set<std::int64_t> sets{chosen.value_or(0)};
        bulk_.forEach({"SPCADD"}, [&](const Card& card) {
            for (std::size_t field = 1; field < card.fields.size() && card.whole(0) == chosen; ++field) {
                sets.insert(memberSet("SPC", card.whole(field, 0)));
            }
        });
        std::map<int, Vec3> prescribed;  // along the node's own axes
        bulk_.forEach({"SPC"}, [&](const Card& card) {
            for (std::size_t field = 1;
                 field <= 4 && !card.text(field).empty() && sets.contains(card.whole(0)); field += 3) {
                hold(card.whole(field), card.whole(field + 1, 0));
                for (int k = 0; k < 3 && draft_.hasNode(card.whole(field)); ++k) {
                    if (translations(card.whole(field + 1, 0))[k] && card.real(field + 2, 0) != 0) {
                        prescribed[draft_.indexOf(card.whole(field))][k] = card.real(field + 2);
                    }
                }
            }
        });
        bulk_.forEach({"SPC1"}, [&](const Card& card) {
            if (sets.contains(card.whole(0))) {
                holdList(card);
            }
        });
        for (int index = 0; index < draft_.nodeCount(); ++index) {
            atCurrent([&] { return *deck_->cards.front().line->file + ", a GRID's field CD"; },
                      [&] {
                          support(index, held_[index],
                                  prescribed.contains(index) ? prescribed.at(index) : Vec3{});
                      });
        }
    }

    void support(int index, Directions components, const Vec3& displacement) {
        const Placement own = bulk_.directionsAt(displacementSystems_[index], draft_.position(index));
        if (const std::optional<Directions> directions = alongAxes(index, components)) {
            Vec3 moved = own.direction(displacement);
            for (int k = 0; k < 3; ++k) {
                moved[k] = (*directions)[k] ? moved[k] : 0;
            }
            draft_.fix(index, *directions);
            if (moved != Vec3{}) {
                draft_.prescribe(index, moved);
            }
            return;
        }
        for (int k = 0; k < 3; ++k) {
            if (components[k]) {
                draft_.addRoller(index, own.axes.at(k));
            }
        }
        if (displacement != Vec3{}) {
            draft_.skip("prescribed displacement of an inclined support, held at zero instead");
        }
    }

    void hold(std::int64_t number, std::int64_t components) {
        if (draft_.hasNode(number)) {
            held_[draft_.indexOf(number)] |= translations(components);
        } else {
            draft_.noteMissing("node", number);
        }
    }

    void holdList(const Card& card) {
        std::int64_t previous = 0;
        bool through = false;
        for (std::size_t field = 2; field < card.fields.size(); ++field) {
            if (uppercase(card.text(field)) == "THRU") {
                through = true;
            } else if (!card.text(field).empty()) {
                const std::int64_t last = card.whole(field);
                const std::int64_t first =
                    std::exchange(through, false) ? std::min(previous + 1, last) : last;
                requireWithinLimits(static_cast<double>(last - first) / 20, 0);  // ids have 8 digits
                for (std::int64_t number = first; number <= last; ++number) {
                    hold(number, card.whole(1, 0));
                }
                previous = last;
            }
        }
    }

    void readLoads() {
        const std::optional<std::int64_t> chosen = chooseSet("LOAD", "LOAD", {"FORCE", "FORCE1", "GRAV"});
        std::map<std::int64_t, double> factors;
        bulk_.forEach({"LOAD"}, [&](const Card& card) {
            for (std::size_t field = 2; field < card.fields.size() && card.whole(0) == chosen; field += 2) {
                if (!card.text(field).empty()) {
                    factors[memberSet("LOAD", card.whole(field + 1))] += card.real(1) * card.real(field);
                }
            }
        });
        if (chosen && factors.empty()) {
            factors[*chosen] = 1;
        }
        bulk_.forEach({"FORCE", "FORCE1", "GRAV"}, [&](const Card& card) {
            const auto factor = factors.find(card.whole(0));
            if (factor == factors.end()) {
                return;
            }
            if (card.name == "GRAV") {
                draft_.gravity = draft_.gravity.value_or(Vec3{}) +
                                 factor->second * card.real(2) *
                                     bulk_.directionsAt(card.whole(1, 0), {}).direction(card.vector(3));
                return;
            }
            const int index = node(card, 1);
            const Vec3 force =
                card.name == "FORCE"
                    ? card.real(3, 0) * bulk_.directionsAt(card.whole(2, 0), draft_.position(index))
                                            .direction(card.vector(4))
                    : card.real(2) *
                          unitAlong(draft_.position(node(card, 4)) - draft_.position(node(card, 3)));
            draft_.addForce(index, factor->second * force);
        });
        if (deck_->subcases > 1) {
            draft_.warnings.push_back(
                formatted("Of the deck's {} subcases, only the first with a load is used.", deck_->subcases));
        }
    }

    const NastranDeck* deck_;
    NastranBulk bulk_;
    Draft draft_{Draft::Kind::Deck};
    double massScale_ = 1;
    std::map<std::string, std::set<std::int64_t>> sets_;
    std::vector<std::int64_t> displacementSystems_;  ///< of each node
    std::vector<Directions> held_;                   ///< in those systems
};

}  // namespace

Draft readNastran(const std::filesystem::path& path) {
    const DeckText text(path, findNastranInclude);
    const NastranDeck deck = parseNastranDeck(text);
    Draft draft = NastranModel(deck).read();
    if (deck.lacksEnd) {
        const std::string fault = text.lines().back().place() + ": the deck ends without ENDDATA";
        if (draft.unusedNodeCount() > 0) {
            throw InputError(formatted(
                "{}, and leaves {} unused, so it seems to be cut off. If it is whole, add that line.", fault,
                counted(draft.unusedNodeCount(), "node")));
        }
        draft.warnings.push_back(fault + ", so it may be cut off.");
    }
    return draft;
}

}  // namespace sway
