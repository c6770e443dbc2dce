#include "ui/export/number_table.h"

#include <charconv>
#include <stdexcept>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

namespace sway {
namespace {

void requireWritten(const std::ofstream& out) {
    if (!out) {
        throw std::runtime_error("the table cannot be written; the disk may be full.");
    }
}

}  // namespace

NumberTable::NumberTable(const std::string& file, const std::vector<std::string>& names)
    : out_(file, std::ios::binary), width_(names.size()), texts_(Chunk::maxCount) {
    out_ << joined(names, ",") << '\n';
    requireWritten(out_);
}

void NumberTable::addRow(std::span<const double> row) {
    assertThat(row.size() == width_, "a row has a number for each column");
    gathered_.insert(gathered_.end(), row.begin(), row.end());
    if (constexpr std::size_t batchSize = 100'000; gathered_.size() >= batchSize) {
        startWriting();
    }
}

void NumberTable::finish() {
    startWriting();
    writing_.get();
    out_.close();
    requireWritten(out_);
}

void NumberTable::startWriting() {
    // More threads would only take the core from the run, unless that has to wait for them.
    const bool isBehind =
        writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (writing_.valid()) {
        writing_.get();
    }
    batch_.swap(gathered_);
    gathered_.clear();
    writing_ = std::async(std::launch::async, [this, isBehind] { writeBatch(isBehind); });
}

void NumberTable::writeBatch(bool onAllCores) {
    constexpr std::size_t longestCell = 25;  // As in -2.2250738585072014e-308 and its comma.
    const double operationsPerNumber = onAllCores ? 100 : 0;
    const auto rowCount = static_cast<std::ptrdiff_t>(batch_.size() / width_);
    parallelFor(rowCount, operationsPerNumber * static_cast<double>(batch_.size()), [&](Chunk rows) {
        std::string& text = texts_[rows.index];
        text.resize(longestCell * width_ * rows.size);
        char* end = text.data();
        for (std::ptrdiff_t row = rows.first; row < rows.end(); ++row) {
            for (const double number : std::span(batch_).subspan(row * width_, width_)) {
                end = std::to_chars(end, end + longestCell, number).ptr;
                *end++ = ',';
            }
            end[-1] = '\n';
        }
        text.resize(end - text.data());
    });
    for (std::string& text : texts_) {
        out_ << text;
        text.clear();
    }
    requireWritten(out_);
}

}  // namespace sway
