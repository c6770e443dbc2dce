#include <algorithm>
#include <map>
#include <span>

#include "core/io/containers.h"
#include "core/io/number_text.h"
#include "core/io/tables/grid_files.h"
#include "core/io/tables/number_style.h"
#include "core/io/text_file.h"

namespace sway {
namespace {

using Pieces = std::vector<std::string_view>;

/// Returns the text from the start of one piece of a text to the end of a later one.
std::string_view spanning(std::string_view first, std::string_view last) {
    return {std::to_address(first.begin()), std::to_address(last.end())};
}

bool isComment(std::string_view line) {
    line = trimmed(line);
    return (line.starts_with('#') && !isBrokenNumber(line.substr(0, line.find_first_of(",;\t ")))) ||
           line.starts_with('%') || line.starts_with("//");
}

/// `separator` is a space for any run of white space. Quotes protect separators.
Pieces splitCells(std::string_view line, char separator) {
    Pieces cells;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        const char letter = at < line.size() ? line[at] : separator;
        quoted = at < line.size() && quoted != (letter == '"');
        if (quoted || (letter != separator && (separator != ' ' || letter != '\t'))) {
            continue;
        }
        std::string_view cell = trimmed(line.substr(start, at - start), " \t\"'");
        for (const std::string_view space : {"\u00A0", "\u200B", "\uFEFF"}) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
        if (separator == ' ' && !cells.empty() && (cell.starts_with('[') || cell.starts_with('('))) {
            cells.back() = spanning(cells.back(), cell);  // A unit belongs to the name before it.
        } else if (separator != ' ' || !cell.empty()) {
            cells.push_back(cell);
        }
        start = at + 1;
    }
    return cells;
}

char separatorOf(std::string_view line) {
    for (const char separator : {';', '|'}) {
        if (splitCells(trimmed(line, " ;"), separator).size() > 1) {
            return separator;
        }
    }
    const Pieces words = splitCells(line, ' ');
    const auto hasNoOtherComma = [](std::string_view word) {
        return !contains(word, ',') || (std::ranges::count(word, ',') == 1 && trimmed(word, ",") == word &&
                                        trimmed(word, "0123456789+-−.,eEdD").empty());
    };
    const bool onlyDecimalCommas = words.size() > 1 && std::ranges::all_of(words, hasNoOtherComma);
    if (splitCells(line, ',').size() > 1 && !onlyDecimalCommas &&
        (!contains(line, '\t') || contains(line, ",\t"))) {
        return ',';
    }
    return contains(line, '\t') ? '\t' : (words.size() > 1 ? ' ' : '\0');
}

/// A space before three digits may only group thousands.
bool holdsTwoNumbers(std::string_view cell) {
    const Pieces parts = splitCells(cell, ' ');
    return parts.size() > 1 && parseCell(parts[0]) && parseCell(parts[1]) &&
           parts[1].find_first_not_of("0123456789") != 3 && parts[1].size() != 3;
}

/// Chooses by a vote of the last lines, which are the likeliest to be data.
char chooseSeparator(const Pieces& lines) {
    std::map<char, int> votes;
    std::map<std::ptrdiff_t, int> tabCounts;
    bool spacedNumbers = false;
    int asked = 0;
    for (auto line = lines.rbegin(); line != lines.rend() && asked < 200; ++line) {
        const std::string_view start = trimmed(*line, " \t\",;");
        const char separator = isComment(*line) || start.empty() ? '\0' : separatorOf(*line);
        if (separator == '\0') {
            continue;
        }
        ++asked;
        const bool isData = start.find_first_of("0123456789+-.") == 0;
        votes[separator] += isData ? 1000 : 1;
        if (separator == '\t' && isData) {
            ++tabCounts[std::ranges::count(*line, '\t')];
            spacedNumbers = spacedNumbers || std::ranges::any_of(splitCells(*line, '\t'), holdsTwoNumbers);
        }
    }
    if (votes.empty()) {
        return ';';  // There is a single column.
    }
    const char commonest =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    const bool onlyAligns = spacedNumbers || (votes[' '] >= 1000 && tabCounts.size() > 1);
    return commonest == '\t' && onlyAligns ? ' ' : commonest;
}

/// A quoted cell may hold line breaks. Its further lines are left blank, so the rest keep their numbers.
void joinQuotedLines(Pieces& lines) {
    const auto hasOddQuotes = [](std::string_view line) { return std::ranges::count(line, '"') % 2 == 1; };
    for (std::size_t first = 0; first < lines.size(); ++first) {
        const std::string_view line = lines[first];
        const std::size_t quote = line.rfind('"');
        if (quote == std::string_view::npos || !hasOddQuotes(line) ||
            (quote > 0 && line.find_first_of(",;\t", quote - 1) != quote - 1)) {
            continue;
        }
        const std::span rest =
            std::span(lines).subspan(first + 1).first(std::min<std::size_t>(20, lines.size() - first - 1));
        if (const auto last = std::ranges::find_if(rest, hasOddQuotes); last != rest.end()) {
            lines[first] = spanning(line, *last);
            std::fill(rest.begin(), last + 1, std::string_view());
        }
    }
}

}  // namespace

Grid readTextGrid(const std::filesystem::path& path, std::optional<DecimalMark> decimal, Warnings& warnings) {
    const std::string text = readTextFile(path);
    if (contains(text, '\0')) {
        refuse("{}: this is not a text file, nor of any format that Swaylab reads.", path.string());
    }
    return gridOfText(text, path, 0, decimal, warnings);
}

Grid gridOfText(std::string_view text, const std::filesystem::path& source, char separator,
                std::optional<DecimalMark> decimal, Warnings& warnings) {
    Pieces lines = splitLines(text);
    joinQuotedLines(lines);
    for (std::string_view& line : lines) {
        if (!isComment(line) && trimmed(line).find_first_of("0123456789+-.") == 0) {
            line = line.substr(0, std::min({line.find(" # "), line.find("\t# "), line.find(" % ")}));
        }
    }
    separator = separator != 0 ? separator : chooseSeparator(lines);
    if (const std::string_view hint = trimmed(lines.front(), "\"");
        lowercase(hint.substr(0, 4)) == "sep=" && hint.size() == 5) {
        separator = hint.back();  // Excel writes this hint.
        lines.front() = {};
    }
    NumberStyle style;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (const std::string_view cell :
             isComment(lines[line]) ? Pieces{} : splitCells(lines[line], separator)) {
            style.observe(cell, line + 1);
        }
    }
    style.decide(source.string(), separator, decimal, warnings);
    Grid grid({.kind = separator == ' ' ? Grid::Kind::Spaced : Grid::Kind::Separated,
               .file = source.string(),
               .name = source.filename().string(),
               .place = source.string()});
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const bool comment = isComment(lines[line]);
        const Pieces cells = splitCells(comment ? trimmed(lines[line], " #%/") : lines[line], separator);
        if (std::ranges::all_of(cells, &std::string_view::empty)) {
            continue;
        }
        grid.beginRow(static_cast<std::int64_t>(line) + 1, comment);
        for (int column = 0; column < std::ssize(cells); ++column) {
            if (const std::optional<double> value = comment ? std::nullopt : style.read(cells[column])) {
                grid.add(column, *value);
            } else {
                grid.add(column, withPlainSpaces(cells[column]));
            }
        }
    }
    return grid;
}

}  // namespace sway
