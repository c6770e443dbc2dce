#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/table.h"

namespace sway {

/// Samples of a signal: linear between them, and 0 outside.
struct Record {
    std::filesystem::path file;  ///< empty if the samples are written in the scene
    std::optional<double> step;  ///< s, for a file that has no times
    std::vector<double> times;   ///< ascending
    std::vector<double> values;
    Warnings doubts;  ///< about how its file was read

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

}  // namespace sway
