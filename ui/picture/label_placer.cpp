#include "ui/picture/label_placer.h"

#include <algorithm>

namespace sway {
namespace {

constexpr int inkCell = 2;  // pixels

/// The width of a byte of UTF-8 in the wide font, as a part of the type's size.
double widthOfLetter(unsigned char byte) {
    if ((byte & 0xC0U) == 0x80) {
        return 0;
    }
    if (std::string_view(" .,:/()fijlrt\xC2").find(static_cast<char>(byte)) != std::string_view::npos) {
        return 0.35;
    }
    return byte > 0xDF || byte == 'm' || byte == 'M' || byte == '=' || byte == '+' ? 0.88 : 0.66;
}

/// Whether a line along a side of `a` parts the two.
bool isPartedFrom(const TextBox& a, const TextBox& b) {
    const Vec3 along = heading(a.angle);
    const Vec3 apart{b.centre.x - a.centre.x, b.centre.y - a.centre.y};
    const Vec3 turn = heading(b.angle - a.angle);
    const double cosine = std::abs(turn[0]);
    const double sine = std::abs(turn[1]);
    return std::abs(dot(apart, along)) >= a.halfWidth + cosine * b.halfWidth + sine * b.halfHeight ||
           std::abs(cross(apart, along)[2]) >= a.halfHeight + sine * b.halfWidth + cosine * b.halfHeight;
}

}  // namespace

bool TextBox::overlaps(const TextBox& other) const {
    const double reach = halfWidth + halfHeight + other.halfWidth + other.halfHeight;
    return std::abs(centre.x - other.centre.x) < reach && std::abs(centre.y - other.centre.y) < reach &&
           !isPartedFrom(*this, other) && !isPartedFrom(other, *this);
}

TextBox boxOf(const TextLabel& label) {
    double width = 0;
    for (const unsigned char byte : label.text) {
        width += widthOfLetter(byte);
    }
    const double halfWidth = 0.5 * label.size * width;
    const double toCentre = 1 - static_cast<int>(label.alignment);
    return {{label.at.x + toCentre * halfWidth, label.at.y}, halfWidth, 0.58 * label.size, label.angle};
}

void LabelPlacer::begin(const Projection& projection, std::vector<Layer> drawn) {
    projection_ = projection;
    drawn_ = std::move(drawn);
    ink_.clear();
    taken_.clear();
}

void LabelPlacer::drawInk() {
    const int columns = projection_.width / inkCell + 1;
    ink_.assign(static_cast<std::size_t>(columns) * (projection_.height / inkCell + 1), false);
    for (const Layer& layer : drawn_) {
        for (std::size_t i = 0; i < layer.lines.size(); i += 2) {
            const std::optional<ScreenPoint> from = projection_.onScreen(layer.vertices[layer.lines[i]]);
            const std::optional<ScreenPoint> to = projection_.onScreen(layer.vertices[layer.lines[i + 1]]);
            const double length = from && to ? std::hypot(to->x - from->x, to->y - from->y) : -1;
            const int steps = length >= 0 ? 1 + static_cast<int>(std::min(length / inkCell, 2000.0)) : -1;
            for (int step = 0; step <= steps && from && to; ++step) {
                const double x = from->x + (to->x - from->x) * step / steps;
                const double y = from->y + (to->y - from->y) * step / steps;
                if (x >= 0 && x < projection_.width && y >= 0 && y < projection_.height) {
                    ink_[static_cast<int>(y / inkCell) * columns + static_cast<int>(x / inkCell)] = true;
                }
            }
        }
    }
}

double LabelPlacer::inkUnder(const TextBox& box) {
    if (ink_.empty()) {
        drawInk();
    }
    const int columns = projection_.width / inkCell + 1;
    const Vec3 along = heading(box.angle);
    const auto halfColumns = static_cast<int>(box.halfWidth / inkCell);
    const auto halfRows = static_cast<int>(box.halfHeight / inkCell);
    int count = 0;
    for (int row = -halfRows; row <= halfRows; ++row) {
        for (int column = -halfColumns; column <= halfColumns; ++column) {
            const double x = box.centre.x + inkCell * (column * along[0] - row * along[1]);
            const double y = box.centre.y + inkCell * (column * along[1] + row * along[0]);
            if (x >= 0 && x < projection_.width && y >= 0 && y < projection_.height &&
                ink_[static_cast<int>(y / inkCell) * columns + static_cast<int>(x / inkCell)]) {
                ++count;
            }
        }
    }
    return count * inkCell / 8.0;
}

double LabelPlacer::textUnder(const TextBox& box) const {
    constexpr double costPerSquarePixel = 1.0 / 60;
    double cost = 0;
    for (const TextBox& text : taken_) {
        cost += box.overlaps(text) ? costPerSquarePixel * 4 * text.halfWidth * text.halfHeight : 0;
    }
    return cost;
}

bool LabelPlacer::isFree(const TextBox& box) const {
    const Vec3 along = heading(box.angle);
    const double wide = std::abs(along[0]) * box.halfWidth + std::abs(along[1]) * box.halfHeight;
    const double high = std::abs(along[1]) * box.halfWidth + std::abs(along[0]) * box.halfHeight;
    const auto& [x, y] = box.centre;
    return x > wide && x < projection_.width - wide && y > high && y < projection_.height - high &&
           std::ranges::none_of(taken_, [&](const TextBox& other) { return box.overlaps(other); });
}

std::optional<TextBox> LabelPlacer::place(std::optional<Key> key, const std::vector<Place>& places,
                                          double mostCost) {
    constexpr int picturesToWait = 200;
    const bool isNew = !key || !memory_.contains(*key);
    Memory unkept;
    Memory& memory = key ? memory_[*key] : unkept;
    const auto isOpen = [&](std::size_t i) { return i < places.size() && isFree(places[i].box); };
    const auto bestBut = [&](std::uint64_t excluded) {
        std::optional<std::size_t> best;
        double least = mostCost;
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (((excluded >> i) & 1U) == 0 && places[i].cost < least && isOpen(i)) {
                if (const double cost = places[i].cost + inkUnder(places[i].box); cost < least) {
                    least = cost;
                    best = i;
                }
            }
        }
        return best;
    };
    if (memory.place && !isOpen(*memory.place)) {
        memory.left |= std::uint64_t{1} << *memory.place;
        memory.place = bestBut(memory.left);
    } else if (!memory.place) {
        const std::optional<std::size_t> best = bestBut(0);
        memory.picturesWithRoom = best ? memory.picturesWithRoom + 1 : 0;
        if (isNew || memory.picturesWithRoom > picturesToWait) {
            memory = {.place = best};
        }
    }
    if (!memory.place) {
        return std::nullopt;
    }
    reserve(places[*memory.place].box);
    return taken_.back();
}

std::size_t LabelPlacer::clearest(std::optional<Key> key, const std::vector<Place>& places) {
    if (const auto known = key ? memory_.find(*key) : memory_.end(); known != memory_.end()) {
        return known->second.place.value_or(0);
    }
    std::size_t best = 0;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const TextBox& box = places[i].box;
        double cost = places[i].cost + textUnder(box);
        cost += cost < least ? 3 * inkUnder(box) : 0;
        // What lies just beside it needs room for its values.
        cost += cost < least ? 0.5 * inkUnder({box.centre, box.halfWidth + 70, box.halfHeight + 25}) : 0;
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    if (key) {
        memory_[*key] = {.place = best};
    }
    return best;
}

}  // namespace sway
