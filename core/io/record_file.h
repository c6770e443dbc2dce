#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model/signal.h"

// Records from PEER files, text columns and MAT files. All that reads throws InputError.

namespace sway {

/// One series of values in a record's file.
struct RecordColumn {
    int number = 1;  ///< among the file's columns, from 1
    std::string heading;
    std::vector<double> values;
    std::optional<Quantity> quantity;  ///< an acceleration, a speed or a length, if the file says so
    std::optional<Unit> unit;          ///< of an acceleration, if the file names it
};

/// What a file holds, before a series of it is chosen.
struct RecordFile {
    std::filesystem::path path;
    std::vector<double> times;       ///< s; empty if it has none
    bool timesCountSamples = false;  ///< they are 1, 2, 3, …, and so give way to a step
    std::optional<double> step;      ///< s, if its heading gives one in place of times
    std::vector<RecordColumn> columns;
    /// The values of a file with no times and several on a line, line by line, if they could be one series.
    std::optional<RecordColumn> lineByLine;
    Warnings doubts;
};

RecordFile readRecordFile(const std::filesystem::path& path);

/// The chosen column, or else the file's only series. `step` is for a file that gives no times.
Record recordFrom(const RecordFile& file, std::optional<double> step, std::optional<int> column);

inline Record readRecord(const std::filesystem::path& path, std::optional<double> step,
                         std::optional<int> column = {}) {
    return recordFrom(readRecordFile(path), step, column);
}

/// Empty if the record is fit for use; else what is wrong with it.
std::optional<std::string> faultOf(const Record& record);

/// Empty if there are `count` times and they ascend; else what is wrong with them.
std::optional<std::string> faultOfTimes(const std::vector<double>& times, std::size_t count);

}  // namespace sway
