#include "core/io/tables/headings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/model/text.h"

namespace sway {
namespace {

using enum Column;

bool isAmong(std::string_view word, std::string_view list) {
    if (word.empty() || word.find(' ') != std::string_view::npos) {
        return false;
    }
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

/// Lower case, Cyrillic too, with accents, spaces and punctuation gone.
std::string simplified(std::string_view text) {
    constexpr std::string_view latin = "aaaaaaaceeeeiiiidnooooo-ouuuuyts";  // for U+00C0 and U+00E0 on
    const std::string lower = lowercase(text);
    std::string key;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        const auto lead = static_cast<unsigned char>(lower[at]);
        const auto next = static_cast<unsigned char>(at + 1 < lower.size() ? lower[at + 1] : 0);
        if (lead == 0xC3) {
            key += latin[next % 32];
            ++at;
        } else if (lead == 0xD0 && next >= 0x90 && next < 0xB0) {
            key +=
                {next < 0xA0 ? '\xD0' : '\xD1', static_cast<char>(next < 0xA0 ? next + 0x20 : next - 0x20)};
            ++at;
        } else if (std::string_view(" \r\n_-.:#'\"/").find(lower[at]) == std::string_view::npos) {
            key += lower[at];
        }
    }
    return key;
}

constexpr std::string_view nodeWords =
    "node nodes joint point vertex knoten punkt noeud nœud nodo nudo no nod knoop knooppunt wezel węzeł узел "
    "节点 節点 n p pt v";
constexpr std::string_view barWords =
    "bar member element elem edge line rod stab barre barra asta stang staaf pret pręt стержень элемент 杆件 "
    "单元 部材";
constexpr std::string_view idWords =
    "id no nr num number nummer numero index idx label name tag n° № номер 编号 番号";
constexpr std::string_view fixWords =
    "fix fixed pinned fixity support supports supported restraint restrained constraint constrained bc lager "
    "auflager fest fixiert appui apoyo fijo vincolo apoio restricao stod опора 约束 支座 拘束";
constexpr std::string_view forceWords =
    "f p force load kraft last charge fuerza carga forza carico forca сила 荷载 荷重";

/// Whether `key` is a word of each list, in either order.
bool joins(std::string_view key, std::string_view first, std::string_view second) {
    for (std::size_t cut = 1; cut < key.size() && key.size() < 40; ++cut) {
        const std::string_view head = key.substr(0, cut);
        const std::string_view tail = key.substr(cut);
        if ((isAmong(head, first) && isAmong(tail, second)) ||
            (isAmong(head, second) && isAmong(tail, first))) {
            return true;
        }
    }
    return false;
}

std::optional<Column> nodeColumn(const std::string& key) {
    constexpr std::array axes{"x", "y", "z"};
    for (int axis = 0; axis < 3; ++axis) {
        if (key == axes[axis] || joins(key, axes[axis],
                                       "coord coords coordinate koord koordinate coordonnee coordenada "
                                       "coordinata pos position node nod координата 坐标 座標")) {
            return along(X, axis);
        }
        if (joins(key, axes[axis], fixWords)) {
            return along(FixX, axis);
        }
        if (joins(key, axes[axis], forceWords)) {
            return along(ForceX, axis);
        }
    }
    if (isAmong(key, fixWords)) {
        return Fix;
    }
    if (isAmong(key, "mass masse masa massa pointmass масса 质量 質量")) {
        return Mass;
    }
    return isAmong(key, idWords) || isAmong(key, nodeWords) || joins(key, nodeWords, idWords)
               ? std::optional(Id)
               : std::nullopt;
}

std::optional<Column> barColumn(const std::string& key) {
    constexpr std::string_view starts =
        "from start begin source first von anfang anfangs debut origine desde inicio inicial inizio da van "
        "fran начало 起点 始点";
    constexpr std::string_view ends =
        "to end target second nach bis ende fin extremite hasta final fine fim naar till конец 终点 終点";
    static const std::vector<std::pair<Column, std::string_view>> properties{
        {Area,
         "a area areas sectionarea crosssection crosssectionarea crosssectionalarea flache flaeche "
         "querschnitt querschnittsflache aire oppervlakte tvarsnittsarea pole площадь 面积 截面积 断面積"},
        {Radius, "radius rayon radio raggio raio радиус 半径"},
        {Diameter, "diameter dia durchmesser diametre diametro диаметр 直径"},
        {Modulus,
         "e modulus young youngs youngmodulus youngsmodulus elasticmodulus modulusofelasticity elasticity "
         "emodul emod elastizitatsmodul module moduledyoung modulo modulodeyoung moduloelastico модуль "
         "弹性模量 ヤング率"},
        {Density,
         "rho ρ density dichte densite massevolumique densidad densita densidade densitet dichtheid "
         "плотность 密度"}};
    if (key == "i" || isAmong(key, starts) || joins(key, nodeWords, starts) ||
        joins(key, nodeWords, "1 i a") || key == "end1") {
        return From;
    }
    if (key == "j" || isAmong(key, ends) || joins(key, nodeWords, ends) || joins(key, nodeWords, "2 j b") ||
        key == "end2") {
        return To;
    }
    for (const auto& [column, words] : properties) {
        if (isAmong(key, words)) {
            return column;
        }
    }
    return isAmong(key, idWords) || isAmong(key, barWords) || joins(key, barWords, idWords)
               ? std::optional(Id)
               : std::nullopt;
}

bool containsAny(std::string_view name, std::string_view list) {
    const std::string key = simplified(name);
    return std::ranges::any_of(split(list, " ", false),
                               [&](std::string_view word) { return key.find(word) != std::string::npos; });
}

/// A unit such as "cm" or "cm2", raised to `power`.
std::optional<double> lengthToThe(std::string_view unit, int power) {
    for (const Unit& length : lengthUnits()) {
        if (unit == length.name + (power == 1 ? "" : std::to_string(power))) {
            return std::pow(length.inSi, power);
        }
    }
    return std::nullopt;
}

std::optional<double> lookUp(const std::map<std::string_view, double>& sizes, std::string_view unit) {
    const auto found = sizes.find(unit);
    return found == sizes.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Heading readHeading(std::string_view text) {
    Heading heading;
    std::size_t cut = text.find_first_of("([");
    for (const std::string_view mark : {" in ", "/", "_", " ", ","}) {
        for (std::size_t at = text.find(mark); at != std::string_view::npos && cut == std::string_view::npos;
             at = text.find(mark, at + 1)) {
            if (at > 0 && isUnit(trimmed(text.substr(at + mark.size())))) {
                cut = at;
                heading.unit = trimmed(text.substr(at + mark.size()));
            }
        }
    }
    if (heading.unit.empty() && cut != std::string_view::npos) {
        heading.unit = trimmed(text.substr(cut), "()[] -");
    }
    heading.key = simplified(text.substr(0, cut));
    heading.ofNodes = nodeColumn(heading.key);
    heading.ofBars = barColumn(heading.key);
    return heading;
}

int knownHeadings(const std::vector<std::string>& cells) {
    constexpr std::size_t widest = 64;
    return static_cast<int>(std::count_if(
        cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(std::min(cells.size(), widest)),
        [](const std::string& cell) {
            const Heading heading = readHeading(cell);
            return heading.ofNodes || heading.ofBars;
        }));
}

bool namesEnds(const std::vector<std::string>& cells) {
    const auto has = [&](Column column) {
        return std::ranges::any_of(cells, [&](const std::string& cell) {
            // "I", "J", "N1" and "N2" may as well be the names of nodes.
            return cell.size() > 2 - (column == To && lowercase(cell) == "to" ? 1U : 0U) &&
                   readHeading(cell).ofBars == column;
        });
    };
    return has(From) && has(To);
}

bool hintsAtNodes(std::string_view name) {
    return containsAny(name, "point nod coord koord vert joint xy knoten punkt noeud nudo узл 节点 節点");
}

bool hintsAtBars(std::string_view name) {
    return containsAny(name,
                       "line bar edge conn conec memb elem stab topo link asta aste стерж 杆 单元 部材");
}

bool isTotal(std::string_view word) {
    return isAmong(
        simplified(word),
        "total totals sum summe gesamt somme suma totale summa count mean average итого 合计 合計");
}

bool isUnit(std::string_view text) {
    using enum Quantity;
    return std::ranges::any_of(std::array{Length, Area, Force, Stress, Mass, Density},
                               [&](Quantity quantity) { return unitInSi(text, quantity).has_value(); });
}

std::optional<double> unitInSi(std::string_view unit, Quantity quantity) {
    constexpr double psi = poundForce / (0.0254 * 0.0254);
    static const std::map<std::string_view, double> forces{{"n", 1},
                                                           {"dan", 10},
                                                           {"kn", 1e3},
                                                           {"mn", 1e6},
                                                           {"kgf", 9.80665},
                                                           {"lb", poundForce},
                                                           {"lbs", poundForce},
                                                           {"lbf", poundForce},
                                                           {"kip", 1e3 * poundForce},
                                                           {"kips", 1e3 * poundForce}};
    static const std::map<std::string_view, double> stresses{{"pa", 1},    {"kpa", 1e3}, {"mpa", 1e6},
                                                             {"gpa", 1e9}, {"psi", psi}, {"ksi", 1e3 * psi}};
    static const std::map<std::string_view, double> masses{
        {"g", 1e-3}, {"kg", 1}, {"t", 1e3}, {"lb", 0.45359237}, {"lbm", 0.45359237}};
    std::string text = lowercase(unit);
    std::erase_if(text, [](char letter) {
        return letter == ' ' || letter == '^' || letter == '*' || letter == '\xC2' || letter == '\xB7';
    });
    std::ranges::replace(text, '\xB2', '2');  // what is left of ² and ³
    std::ranges::replace(text, '\xB3', '3');
    if (text.ends_with("⁴")) {
        text.replace(text.size() - 3, 3, "4");
    }
    // A consistent system's mass is force·s²/length.
    const auto inertial = [&](int power) -> std::optional<double> {
        const std::size_t cut = text.find("s2/");
        const auto force = lookUp(forces, std::string_view(text).substr(0, cut));
        const auto length =
            cut == std::string::npos ? std::nullopt : lengthToThe(text.substr(cut + 3), power);
        return force && length ? std::optional(*force / *length) : std::nullopt;
    };
    const auto per = [&](const std::map<std::string_view, double>& above,
                         int power) -> std::optional<double> {
        const std::vector<std::string_view> parts = split(text, "/", true);
        const auto top = lookUp(above, parts.front());
        const auto bottom = lengthToThe(parts.back(), power);
        return parts.size() == 2 && top && bottom ? std::optional(*top / *bottom) : std::nullopt;
    };
    switch (quantity) {
        case Quantity::Length:
            return lengthToThe(text, 1);
        case Quantity::Area:
            return lengthToThe(text, 2);
        case Quantity::Force:
            return unit == "mN" ? 1e-3 : lookUp(forces, text);
        case Quantity::Stress:
            return stresses.contains(text) ? lookUp(stresses, text) : per(forces, 2);
        case Quantity::Mass:
            return masses.contains(text) ? lookUp(masses, text) : inertial(1);
        case Quantity::Density:
            return per(masses, 3) ? per(masses, 3) : inertial(4);
        default:
            return std::nullopt;
    }
}

}  // namespace sway
