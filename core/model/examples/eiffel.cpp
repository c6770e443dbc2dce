// The tower is built as the real one is: lattice columns at the corners of four legs, large crosses between
// them, and ring girders at the platforms. One quarter is described and turned four times. Metres, z up.

#include <algorithm>
#include <cmath>
#include <span>

#include "core/model/examples/examples.h"
#include "core/model/examples/lattice.h"

namespace sway {
namespace {

using GirderSection = Lattice::GirderSection;

enum TowerPart : std::uint8_t { Chords, Lacing, Bracing, Platforms, Arches, Spire };
constexpr std::array<double, 6> partTonnes{1550, 600, 2450, 2100, 500, 100};
constexpr double ironDensity = 7800;      // kg/m³
constexpr double plateThickness = 0.075;  // m: a bar's area over its width in the wind, shelter included

constexpr std::array<double, 30> panelLevels{0,   13.5,  26.5,  39,  51,    57.6,  69,    80,    90.5, 100.5,
                                             110, 115.7, 127,   138, 148.5, 158.5, 168,   177.5, 187,  196,
                                             205, 214,   222.5, 231, 239,   247,   254.5, 262,   269,  276};
constexpr int firstFloor = 5;
constexpr int secondFloor = 11;
constexpr int thirdFloor = 29;

struct Knot {
    double height;
    double value;
};

/// Exponential between knots, which is how the tower's outline curves.
double interpolate(std::span<const Knot> knots, double height) {
    const auto upper =
        std::ranges::lower_bound(knots.begin() + 1, knots.end() - 1, height, {}, &Knot::height);
    const Knot& a = upper[-1];
    const Knot& b = *upper;
    return a.value * std::pow(b.value / a.value, (height - a.height) / (b.height - a.height));
}

/// Half the side of a column.
double columnRadius(double height) {
    return interpolate(std::to_array<Knot>({{0, 0.9}, {276, 0.28}}), height);
}

/// From the tower's axis to the centre of an outer column.
double outerOffset(double height) {
    constexpr auto outline =
        std::to_array<Knot>({{0, 62.5}, {57.6, 32.6}, {115.7, 17.6}, {196, 8.8}, {276, 4.9}});
    return interpolate(outline, height) - columnRadius(height);
}

/// From the middle of a face to the centre of an inner column. The legs meet at about 200 m.
double innerOffset(double height) {
    constexpr auto gap = std::to_array<Knot>(
        {{0, 41}, {26.5, 29.4}, {57.6, 18.6}, {115.7, 6.9}, {158.5, 2.9}, {196, 0.75}, {276, 0.5}});
    return interpolate(gap, height);
}

/// How a part's sections shrink with height. With the masses above, this sets the sway at 0.3 Hz.
double taper(int part, double height) {
    return std::exp(-height / (part == Chords ? 75 : (part == Lacing ? 150 : 400)));
}

Vec3 turned(Vec3 point, int quarters) {
    for (int i = 0; i < quarters; ++i) {
        point = {-point[1], point[0], point[2]};
    }
    return point;
}

struct LatticeColumn {
    std::vector<GirderSection> atLevel;  ///< by index into panelLevels
    NodeList nodes;
};

/// Seen from above in the quarter x, y > 0.
struct Leg {
    LatticeColumn corner;
    LatticeColumn onXFace;
    LatticeColumn onYFace;
    LatticeColumn inner;  ///< ends at the second floor
};

class TowerBuilder {
public:
    explicit TowerBuilder(double detail) : detail_(detail) {}

    Model build() {
        for (int quarter = 0; quarter < 4; ++quarter) {
            legs_[quarter] = {.corner = addColumn(outerOffset, outerOffset, thirdFloor, quarter),
                              .onXFace = addColumn(outerOffset, innerOffset, thirdFloor, quarter),
                              .onYFace = addColumn(innerOffset, outerOffset, thirdFloor, quarter),
                              .inner = addColumn(innerOffset, innerOffset, secondFloor, quarter)};
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
            braceQuarter(quarter);
        }
        const NodeList firstGirder = addPlatform(firstFloor, 35.4, 4, 1400e3);
        addPlatform(secondFloor, 20.5, 3.2, 800e3);
        addPlatform(thirdFloor, 8.6, 5, 400e3);
        for (int quarter = 0; quarter < 4; ++quarter) {
            addArch(quarter, firstGirder);
        }
        addSpire();
        const auto volumeOf = [](double tonnes) { return 1000 * tonnes / ironDensity; };
        const PerBar areas = lattice_.areas(transformed(partTonnes, volumeOf), taper);
        return {.truss = lattice_.truss(),
                .name = "Eiffel Tower",
                .material = {.youngsModulus = PerBar{1.9e11},
                             .area = areas,
                             .density = PerBar{ironDensity},
                             .width = transformed(areas, [](double area) { return area / plateThickness; }),
                             .pointMasses = pointMasses_}};
    }

private:
    [[nodiscard]] int baysIn(double length, double bayLength) const {
        return std::max(1, static_cast<int>(std::lround(detail_ * length / bayLength)));
    }

    LatticeColumn addColumn(double (*xOffset)(double), double (*yOffset)(double), int topLevel, int quarter) {
        const auto sectionAt = [&](double z) {
            const double r = columnRadius(z);
            const auto corner = [&](double dx, double dy) {
                return turned({xOffset(z) + dx, yOffset(z) + dy, z}, quarter);
            };
            return lattice_.addSection({corner(r, r), corner(-r, r), corner(-r, -r), corner(r, -r)});
        };
        std::vector<GirderSection> sections{sectionAt(0)};
        LatticeColumn column{.atLevel = sections};
        for (int level = 1; level <= topLevel; ++level) {
            const double below = panelLevels[level - 1];
            const int bays = baysIn(panelLevels[level] - below, 2.45);
            for (int bay = 1; bay <= bays; ++bay) {
                sections.push_back(sectionAt(std::lerp(below, panelLevels[level], 1.0 * bay / bays)));
            }
            column.atLevel.push_back(sections.back());
        }
        lattice_.addGirder(sections, Chords, Lacing, Lattice::Lacing::Zigzag);
        column.nodes = nodesOf(sections);
        return column;
    }

    /// The corners of `section`, those nearest to `other` first.
    [[nodiscard]] GirderSection facing(GirderSection section, const GirderSection& other) const {
        const Vec3 target = 0.5 * (lattice_.position(other[0]) + lattice_.position(other[2]));
        std::ranges::stable_sort(section, {},
                                 [&](int node) { return norm(lattice_.position(node) - target); });
        return section;
    }

    /// The two corners of each column that face the other, in matching order.
    [[nodiscard]] std::array<Bar, 2> facingPairs(const GirderSection& a, const GirderSection& b) const {
        const auto ordered = [&](const GirderSection& section) {
            const Vec3 step = lattice_.position(section[1]) - lattice_.position(section[0]);
            return step[0] + step[1] > 0 ? Bar{section[0], section[1]} : Bar{section[1], section[0]};
        };
        return {ordered(facing(a, b)), ordered(facing(b, a))};
    }

    /// A strut at the top of the panel below `level`, and a cross in it; both double, one for each skin.
    void addPanel(const LatticeColumn& a, const LatticeColumn& b, int level, bool crossed = true) {
        const auto [aLow, bLow] = facingPairs(a.atLevel[level - 1], b.atLevel[level - 1]);
        const auto [aHigh, bHigh] = facingPairs(a.atLevel[level], b.atLevel[level]);
        for (int skin = 0; skin < 2; ++skin) {
            lattice_.addBar(aHigh[skin], bHigh[skin], Bracing);
            if (crossed) {
                lattice_.addBar(aLow[skin], bHigh[skin], Bracing);
                lattice_.addBar(bLow[skin], aHigh[skin], Bracing);
            }
        }
    }

    /// A horizontal bar across the inside, which keeps the cross-section square.
    void addPlanBrace(const LatticeColumn& a, const LatticeColumn& b, int level) {
        const GirderSection& from = a.atLevel[level];
        const GirderSection& to = b.atLevel[level];
        lattice_.addBar(facing(from, to)[0], facing(to, from)[0], Bracing);
    }

    void braceQuarter(int quarter) {
        const Leg& leg = legs_[quarter];
        const Leg& next = legs_[(quarter + 1) % 4];
        for (int level = 1; level <= thirdFloor; ++level) {
            addPanel(leg.corner, leg.onXFace, level);
            addPanel(leg.corner, leg.onYFace, level);
            addPlanBrace(leg.onXFace, leg.onYFace, level);
            if (level <= secondFloor) {
                addPanel(leg.inner, leg.onXFace, level);
                addPanel(leg.inner, leg.onYFace, level);
                addPlanBrace(leg.corner, leg.inner, level);
            } else {
                addPanel(leg.onYFace, next.onXFace, level);
                addPanel(leg.onYFace, legs_[(quarter + 3) % 4].onXFace, level, false);
                addPlanBrace(leg.onXFace, next.onXFace, level);
                addPlanBrace(leg.onYFace, next.onYFace, level);
            }
            if (level == firstFloor || level == secondFloor) {
                addPanel(leg.inner, next.inner, level);
            }
        }
    }

    /// A square ring girder. Each corner of its cross-section is a height and a distance from the axis.
    std::vector<GirderSection> addRing(const std::array<Knot, 4>& corners, int baysPerSide) {
        std::vector<GirderSection> sections;
        for (int quarter = 0; quarter < 4; ++quarter) {
            for (int bay = 0; bay < baysPerSide; ++bay) {
                std::array<Vec3, 4> points;
                std::ranges::transform(corners, points.begin(), [&](const Knot& corner) {
                    const double along = corner.value * (2.0 * bay / baysPerSide - 1);
                    return turned({corner.value, along, corner.height}, quarter);
                });
                sections.push_back(lattice_.addSection(points));
            }
        }
        std::vector<GirderSection> closed = sections;
        closed.push_back(sections.front());
        lattice_.addGirder(closed, Platforms, Platforms, Lattice::Lacing::Crossed);
        return sections;
    }

    /// A girder around the legs and a gallery that overhangs it. Returns the girder's nodes.
    NodeList addPlatform(int level, double galleryOffset, double galleryHeight, double load) {
        const double floor = panelLevels[level];
        const double below = panelLevels[level - 1];
        const auto face = [](double z) { return outerOffset(z) + columnRadius(z); };
        const int bays =
            2 * std::max(2, static_cast<int>(std::lround(std::sqrt(detail_) * face(floor) / 4.2)));
        const NodeList girder = nodesOf(addRing({{{below, face(below) + 0.3},
                                                  {floor, face(floor) + 0.3},
                                                  {floor, face(floor) - 2.4},
                                                  {below, face(below) - 2.4}}},
                                                bays));
        const NodeList floorNodes =
            filtered(girder, [&](int node) { return lattice_.position(node)[2] >= floor; });
        for (const Leg& leg : legs_) {
            for (const LatticeColumn* column : {&leg.corner, &leg.onXFace, &leg.onYFace}) {
                for (const int node : nodesOf({column->atLevel[level - 1], column->atLevel[level]})) {
                    lattice_.tieToNearest(node, girder, 3, Platforms);
                }
                for (const int node : column->atLevel[level - 1]) {
                    lattice_.tieToNearest(node, floorNodes, 1, Platforms);  // the posts that carry the weight
                }
            }
        }
        const std::vector<GirderSection> gallery = addRing({{{floor + 0.4, galleryOffset},
                                                             {floor + galleryHeight, galleryOffset},
                                                             {floor + galleryHeight, face(floor) - 1},
                                                             {floor + 0.4, face(floor) + 0.6}}},
                                                           bays);
        for (std::size_t station = 0; station < gallery.size(); ++station) {
            const GirderSection& section = gallery[station];
            lattice_.addBar(section[0], girder[4 * station], Platforms);  // the bracket under the overhang
            lattice_.tieToNearest(section[3], girder, 4, Platforms);
            lattice_.addBar(section[2], girder[4 * station + 2], Platforms);
        }
        for (const int node : girder) {
            pointMasses_.push_back({.node = node, .mass = load / static_cast<double>(girder.size())});
        }
        return girder;
    }

    /// The arch under the first platform, leaning with the face between this leg and the next.
    void addArch(int quarter, const NodeList& girder) {
        constexpr double centreHeight = 16.5;
        constexpr double outerRadius = 30;
        constexpr double innerRadius = 26.2;
        constexpr double springing = radians(8);
        const int bays = 2 * baysIn(20, std::sqrt(detail_));
        std::vector<GirderSection> sections;
        for (int station = 0; station <= bays; ++station) {
            const double angle = std::lerp(springing, pi - springing, 1.0 * station / bays);
            const auto corner = [&](double radius, double depth) {
                const double z = centreHeight + radius * std::sin(angle);
                return turned({radius * std::cos(angle), outerOffset(z) + depth, z}, quarter);
            };
            // The arch thins toward its feet, where it runs into the legs.
            const double inner =
                std::lerp(outerRadius - 0.8, innerRadius, std::min(1.0, 1.7 * std::sin(angle)));
            sections.push_back(lattice_.addSection({corner(outerRadius, 0.7), corner(outerRadius, -0.7),
                                                    corner(inner, -0.7), corner(inner, 0.7)}));
        }
        lattice_.addGirder(sections, Arches, Arches, Lattice::Lacing::Zigzag);
        NodeList frame = girder;
        for (const LatticeColumn* column : {&legs_[quarter].onYFace, &legs_[(quarter + 1) % 4].onXFace}) {
            frame.insert(frame.end(), column->nodes.begin(), column->nodes.end());
        }
        for (const GirderSection& section : sections) {
            lattice_.tieToNearest(section[0], frame, 2, Arches);
            lattice_.tieToNearest(section[1], frame, 1, Arches);
        }
    }

    /// The cupola, the lantern and the mast.
    void addSpire() {
        constexpr auto outline = std::to_array<Knot>({{277, 4.2},
                                                      {281.5, 4.2},
                                                      {284, 3.9},
                                                      {286, 3.1},
                                                      {287.5, 2},
                                                      {289, 1.3},
                                                      {291.5, 1.3},
                                                      {293, 0.7},
                                                      {295, 0.35},
                                                      {297.5, 0.25}});
        const std::vector<GirderSection> sections = transformed(outline, [&](const Knot& knot) {
            const auto [z, r] = knot;
            return lattice_.addSection({{{r, r, z}, {-r, r, z}, {-r, -r, z}, {r, -r, z}}});
        });
        lattice_.addGirder(sections, Spire, Spire, Lattice::Lacing::Crossed);
        for (const GirderSection& section : sections) {  // both diagonals, so that it sways alike in x and y
            lattice_.addBar(section[0], section[2], Spire);
            lattice_.addBar(section[1], section[3], Spire);
        }
        const int tip = lattice_.addNode({0, 0, 300});
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Leg& leg = legs_[quarter];
            lattice_.addBar(sections.back()[quarter], tip, Spire);
            for (const LatticeColumn* column : {&leg.corner, &leg.onXFace, &leg.onYFace}) {
                for (const int station : {0, 1}) {
                    lattice_.tieToNearest(sections[station][quarter], nodesOf({column->atLevel.back()}), 2,
                                          Spire);
                }
            }
        }
    }

    double detail_;
    Lattice lattice_;
    std::array<Leg, 4> legs_;
    std::vector<PointMass> pointMasses_;
};

}  // namespace

Model makeEiffelTower(double detail) {
    return TowerBuilder(detail).build();
}

}  // namespace sway
