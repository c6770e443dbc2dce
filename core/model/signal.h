#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/table.h"
#include "core/model/units.h"

namespace sway {

/// Samples of a signal: linear between them, and 0 outside.
struct Record {
    std::filesystem::path file;  ///< empty if the samples are written in the scene
    std::optional<double> step;  ///< s, for a file that has no times
    std::optional<int> column;   ///< of the file, from 1, if it has several
    std::vector<double> times;   ///< ascending
    std::vector<double> values;
    std::optional<Quantity> quantity;  ///< an acceleration, a speed or a length, if its file says so
    Warnings doubts;                   ///< about how its file was read

    bool operator==(const Record&) const = default;
};

/// A factor on a load, as a function of time. Times are in s and frequencies in Hz.
struct Signal {
    enum class Type : std::uint8_t { Constant, Ramp, Sine, Gust, Sweep, Record };

    Type type = Type::Constant;
    double start = 0;      ///< gust
    double duration = 1;   ///< ramp, gust, sweep
    double frequency = 1;  ///< sine
    double from = 0;       ///< sweep
    double to = 1;         ///< sweep
    Shared<Record> record;

    bool operator==(const Signal&) const = default;
};

/// As scenes write them, in the order of Signal::Type.
inline const std::vector<std::string>& signalNames() {
    static const std::vector<std::string> names{"constant", "ramp", "sine", "gust", "sweep", "record"};
    return names;
}

inline const std::string& nameOf(Signal::Type type) {
    return signalNames()[static_cast<std::size_t>(type)];
}

}  // namespace sway
