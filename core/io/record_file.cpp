#include "core/io/record_file.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <regex>

#include "core/io/number_text.h"
#include "core/io/record_lines.h"
#include "core/io/record_text.h"
#include "core/io/text_file.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// The heading speaks first, and then the titles from the nearest up.
void describeColumn(RecordColumn& column, const std::vector<std::string>& titles) {
    std::vector<std::string> texts{column.heading};
    texts.insert(texts.end(), titles.rbegin(),
                 titles.rbegin() + std::min<std::ptrdiff_t>(40, std::ssize(titles)));
    for (const std::string& text : texts) {
        column.quantity = column.quantity ? column.quantity : quantityIn(text);
        if (!column.unit && column.quantity == Quantity::Acceleration) {
            column.unit = accelerationUnitIn(text);
        }
    }
}

/// PEER's format: a few lines of text, the last with the count and the step; then the values.
RecordFile readPeerFile(const std::filesystem::path& path) {
    const std::string text = readTextFile(path);
    const std::regex keyed(R"(npts\s*=\s*(\d+).*dt\s*=\s*([-+.\ded]+))");
    const std::regex bare(R"(^\s*(\d+)\s+([-+.\ded]+)\s+npts)");
    RecordFile file{.path = path};
    RecordColumn& column = file.columns.emplace_back();
    std::vector<std::string> titles;
    double count = 0;
    std::size_t number = 0;
    for (const std::string_view line : splitLines(text)) {
        ++number;
        if (!file.step) {
            const std::string& lower = titles.emplace_back(lowercase(line.substr(0, 200)));
            if (std::smatch match;
                std::regex_search(lower, match, keyed) || std::regex_search(lower, match, bare)) {
                count = parseCell(match.str(1)).value_or(0);
                file.step = parseCell(match.str(2));
            }
            continue;
        }
        for (const std::string_view cell : split(line, " \t,", false)) {
            const std::vector<double> values = parseTouching(cell);
            // Past the count there may be padding, or a closing remark.
            if (values.empty() && static_cast<double>(column.values.size()) < count) {
                throw InputError(formatted("{}, line {}: {} is not a finite number.", path.string(), number,
                                           inQuotes(cell)));
            }
            column.values.insert(column.values.end(), values.begin(), values.end());
        }
    }
    if (!file.step) {
        throw InputError(
            formatted("{}: a PEER record needs a line such as \"NPTS= 1559, DT= .02 SEC\".", path.string()));
    }
    if (static_cast<double>(column.values.size()) < count) {
        throw InputError(formatted("{}: the file is cut off: it has {} of its {} values.", path.string(),
                                   column.values.size(), count));
    }
    column.values.resize(static_cast<std::size_t>(count));
    describeColumn(column, titles);
    if (const std::string extension = extensionOf(path); !column.quantity && extension != ".at2") {
        column.quantity = extension == ".vt2" ? Quantity::Speed : Quantity::Length;
    }
    return file;
}

/// Times are seen to ascend, or at least begin to, so that a slip among them is reported as such.
bool looksLikeTimes(const std::vector<double>& values) {
    std::size_t rises = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        rises += values[i] > values[i - 1] ? 1 : 0;
    }
    return values.size() > 1 && 10 * rises >= 9 * (values.size() - 1);
}

/// In one series, a value is nearer to the next on its line than to the one below it.
bool runsAlongLines(const std::vector<RecordLines::Line>& lines) {
    double along = 0;
    double down = 0;
    for (std::size_t row = 0; row + 1 < lines.size(); ++row) {
        const std::vector<double>& values = lines[row].values;
        for (std::size_t i = 0; i + 1 < values.size() && i < lines[row + 1].values.size(); ++i) {
            along += std::abs(values[i + 1] - values[i]);
            down += std::abs(lines[row + 1].values[i] - values[i]);
        }
    }
    return along <= 1.5 * down;
}

/// A wide table of a few lines may begin with rising values by chance.
bool beginsWithTimes(const std::vector<RecordColumn>& columns, const std::vector<RecordLines::Line>& lines) {
    return looksLikeTimes(columns.front().values) &&
           !(columns.size() > 3 && lines.size() < 10 && runsAlongLines(lines));
}

/// A row of times above a row of values is two columns.
void turnRowsIntoColumns(RecordLines& table) {
    const std::vector<RecordLines::Line> rows = table.lines;
    if (rows.size() == 2 && rows[0].values.size() > 2 && rows[0].values.size() == rows[1].values.size() &&
        table.headings.empty() && !table.startsWithClock && looksLikeTimes(rows[0].values)) {
        table.lines.clear();
        for (std::size_t i = 0; i < rows[0].values.size(); ++i) {
            table.lines.push_back({rows[0].number, {rows[0].values[i], rows[1].values[i]}});
        }
    }
}

/// Moves the column of times, if there is one, out of `file.columns`, and converts it to seconds.
void takeTimes(RecordFile& file, const RecordLines& table) {
    std::vector<RecordColumn>& columns = file.columns;
    auto times = std::ranges::find_if(columns, [](const RecordColumn& column) {
        return namesTime(column.heading) && looksLikeTimes(column.values);
    });
    if (table.startsWithClock || times == columns.end()) {
        times = columns.begin();
    }
    // Two short columns are times and values even if one time is out of order.
    const bool isPair = columns.size() == 2 && times->heading.empty() && table.lines.size() < 10;
    const bool isNamed = table.startsWithClock || namesTime(times->heading);
    if (columns.size() < 2 || !(isNamed || isPair || beginsWithTimes(columns, table.lines))) {
        return;
    }
    const std::string heading = times->heading;
    file.times = std::move(times->values);
    columns.erase(times);
    if (columns.size() > 1 && columns[0].number == 1 && namesIndex(columns[0].heading)) {
        columns.erase(columns.begin());
    }
    const std::string place = file.path.string();
    std::optional<double> unit = table.startsWithClock ? 1 : timeUnitIn(heading);
    for (const std::string& title : table.titles) {
        unit = unit ? unit : timeUnitInTitle(title);
    }
    if (!unit &&
        (heading.find_first_of("([") != std::string::npos || (!heading.empty() && namesIndex(heading)))) {
        file.doubts.push_back(
            formatted("{}: the column {} is taken as times in seconds.", place, inQuotes(heading)));
    }
    // Seconds of the day or of an epoch dwarf the record's length.
    const double first = file.times.front();
    const double start = first * unit.value_or(1);
    const bool isClock = start >= 1000 && first > file.times.back() - first;
    if (isClock && !table.startsWithClock) {
        file.doubts.push_back(formatted(
            "{}: the times begin at {:.15g}, so they are taken as clock times, and counted from the first.",
            place, first));
    }
    for (double& time : file.times) {
        time = (time - (isClock || table.startsWithClock ? first : 0)) * unit.value_or(1);
    }
}

RecordFile readColumnFile(const std::filesystem::path& path) {
    RecordLines table = readRecordLines(path);
    turnRowsIntoColumns(table);
    RecordFile file{.path = path, .doubts = table.doubts};
    const std::size_t width = table.lines.front().values.size();
    file.columns.resize(width);
    RecordColumn all;
    for (const RecordLines::Line& line : table.lines) {
        // Only the last line of a series that runs along the lines may be short.
        const bool mayBeShort = &line == &table.lines.back() && !table.startsWithClock &&
                                !beginsWithTimes(file.columns, table.lines);
        if (line.values.size() > width || (line.values.size() < width && !mayBeShort)) {
            throw InputError(formatted("{}, line {}: there are {} where the lines above have {}.",
                                       path.string(), line.number, counted(std::ssize(line.values), "value"),
                                       width));
        }
        for (std::size_t i = 0; i < line.values.size(); ++i) {
            file.columns[i].values.push_back(line.values[i]);
        }
        all.values.insert(all.values.end(), line.values.begin(), line.values.end());
    }
    for (std::size_t i = 0; i < width; ++i) {
        file.columns[i].number = static_cast<int>(i) + 1;
        file.columns[i].heading = table.headings.empty() ? "" : table.headings[i];
    }
    if (table.lines.size() == 1 || table.lines.back().values.size() < width) {
        file.columns = {all};
    }
    takeTimes(file, table);
    for (RecordColumn& column : file.columns) {
        describeColumn(column, table.titles);
    }
    if (!file.times.empty()) {
        return file;
    }
    for (const std::string& title : table.titles) {
        file.step = file.step ? file.step : stepIn(title);
    }
    if (file.columns.size() > 1 && table.headings.empty() && runsAlongLines(table.lines)) {
        describeColumn(all, table.titles);
        file.lineByLine = std::move(all);
    }
    return file;
}

const RecordColumn& chosenColumn(const RecordFile& file, std::optional<int> number) {
    if (!number && (file.lineByLine || file.columns.size() == 1)) {
        return file.lineByLine ? *file.lineByLine : file.columns.front();
    }
    std::vector<std::string> choices;
    for (const RecordColumn& column : file.columns) {
        if (column.number == number) {
            return column;
        }
        choices.push_back(
            formatted("{}{}", column.number, column.heading.empty() ? "" : " (" + column.heading + ")"));
    }
    throw InputError(formatted(
        "{}: {}; choose one with the signal's \"column\": {}.", file.path.string(),
        number ? formatted("column {} holds no values", *number) : "the file has several columns of values",
        joinedBriefly(choices, 20)));
}

}  // namespace

RecordFile readRecordFile(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".at2" || extension == ".vt2" || extension == ".dt2" ? readPeerFile(path)
                                                                             : readColumnFile(path);
}

Record recordFrom(const RecordFile& file, std::optional<double> step, std::optional<int> column) {
    const std::string place = file.path.string();
    const RecordColumn& chosen = chosenColumn(file, column);
    Record record{file.path, step, column, file.times, chosen.values, chosen.quantity, file.doubts};
    if (step && !file.times.empty()) {
        throw InputError(formatted("{}: the file has its own times, so leave out \"step\".", place));
    }
    if (!step && !file.step && file.times.empty()) {
        throw InputError(
            formatted("{}: the file has values but no times; add a first column of ascending times, "
                      "or give the signal a \"step\".",
                      place));
    }
    if (step && file.step && std::abs(*step - *file.step) > 1e-6 * *step) {
        record.doubts.push_back(formatted("{}: the file gives a step of {} s, and the signal's {} s is used.",
                                          place, *file.step, *step));
    }
    for (std::size_t i = 0; file.times.empty() && i < record.values.size(); ++i) {
        record.times.push_back(step.value_or(file.step.value_or(0)) * static_cast<double>(i));
    }
    if (file.lineByLine && !column && !file.step) {
        record.doubts.push_back(
            formatted("{}: its {} values on each line are read in turn, as one series. If each column "
                      "is a series of its own, choose one with the signal's \"column\".",
                      place, file.columns.size()));
    }
    if (const auto fault = faultOf(record)) {
        throw InputError(formatted("{}: {}", place, *fault));
    }
    return record;
}

std::optional<std::string> faultOf(const Record& record) {
    return record.values.size() < 2 ? "a record needs at least two samples."
                                    : faultOfTimes(record.times, record.values.size());
}

std::optional<std::string> faultOfTimes(const std::vector<double>& times, std::size_t count) {
    if (times.size() != count) {
        return formatted("there are {} for {}.", counted(std::ssize(times), "time"),
                         counted(static_cast<std::int64_t>(count), "sample"));
    }
    const auto stall = std::ranges::adjacent_find(times, std::not_fn(std::less()));
    if (stall != times.end()) {
        return formatted("the times must increase, but sample {} has {} after {}.", stall - times.begin() + 2,
                         stall[1], stall[0]);
    }
    return std::nullopt;
}

}  // namespace sway
