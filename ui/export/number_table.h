#pragma once

#include <cstddef>
#include <fstream>
#include <future>
#include <span>
#include <string>
#include <vector>

namespace sway {

/// Writes a CSV file of numbers, each with the fewest digits that read back as the same double. That takes
/// longer than a reduced step, so rows are gathered in batches, which other threads turn into text.
class NumberTable {
public:
    NumberTable(const std::string& file, const std::vector<std::string>& names);

    /// These two throw std::runtime_error if the file cannot be written.
    void addRow(std::span<const double> row);
    void finish();

private:
    void startWriting();
    void writeBatch(bool onAllCores);

    std::ofstream out_;
    std::size_t width_;
    std::vector<double> gathered_;
    std::vector<double> batch_;
    std::vector<std::string> texts_;  ///< Each chunk of the batch has one.
    std::future<void> writing_;       ///< It is last, since it must end before the rest goes.
};

}  // namespace sway
