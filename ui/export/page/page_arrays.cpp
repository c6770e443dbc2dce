#include "ui/export/page/page_arrays.h"

#include <QByteArray>

#include "core/model/lists.h"

namespace sway {

int PageArrays::add(const std::vector<int>& values) {
    QByteArray bytes;
    for (const int value : values) {
        // A zigzag varint has the sign in its lowest bit, and seven bits in each byte.
        auto rest = static_cast<unsigned>(value < 0 ? -2 * value - 1 : 2 * value);
        for (; rest >= 128; rest /= 128) {
            bytes += static_cast<char>(128 + rest % 128);
        }
        bytes += static_cast<char>(rest);
    }
    // Qt writes the length before the zlib stream, and no stream at all for no bytes.
    const QByteArray stream =
        bytes.isEmpty() ? QByteArray::fromHex("789c030000000001") : qCompress(bytes).mid(4);
    const std::string text = stream.toBase64().toStdString();
    const auto index = std::ranges::find(packed_, text) - packed_.begin();
    if (index == std::ssize(packed_)) {
        packed_.push_back(text);
    }
    return static_cast<int>(index);
}

Json PageArrays::add(const Matrix& columns, int parts, const std::function<Index(Index)>& before) {
    std::vector<int> values;
    std::vector<double> scales;
    for (const auto& column : columns.colwise()) {
        const double scale = scales.emplace_back(largestOf(column) / parts);
        const auto wholeAt = [&](Index row) {
            return row < 0 || scale == 0 ? 0 : std::lround(column[row] / scale);
        };
        for (Index row = 0; row < columns.rows(); ++row) {
            values.push_back(static_cast<int>(wholeAt(row) - wholeAt(before(row))));
        }
    }
    return {{"values", add(values)}, {"scales", scales}};
}

Json PageArrays::addSeries(const Matrix& columns, int parts) {
    return add(columns, parts, [](Index row) { return row - 1; });
}

Json PageArrays::addShapes(const Matrix& columns, int parts, const Wireframe& wireframe) {
    std::vector<int> parents =
        transformed(allIndices(wireframe.pointCount()), [](int point) { return point - 1; });
    for (const Wireframe::Segment& segment : wireframe.segments()) {
        parents[std::ranges::max(segment.ends)] = std::ranges::min(segment.ends);
    }
    return add(columns, parts, [&](Index row) { return 3 * parents[row / 3] + row % 3; });
}

}  // namespace sway
