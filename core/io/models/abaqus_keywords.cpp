#include "core/io/models/abaqus_keywords.h"

#include <algorithm>

#include "core/io/number_text.h"
#include "core/model/text.h"

namespace sway {
namespace {

bool isRemark(std::string_view line) {
    return trimmed(line).starts_with("**");
}

bool isKeyword(std::string_view line) {
    return trimmed(line).starts_with('*') && !isRemark(line);
}

}  // namespace

AbaqusRow::AbaqusRow(const DeckLine& line)
    : cells(split(trimmed(line.text), ",", true)), goesOn(trimmed(line.text).ends_with(',')) {
    std::ranges::transform(cells, cells.begin(), [](std::string_view cell) { return trimmed(cell); });
}

double AbaqusRow::real(std::size_t i, std::optional<double> blank) const {
    if (text(i).starts_with('<')) {
        throw InputError(inQuotes(text(i)) +
                         " is a *PARAMETER, which is not worked out; write its value in.");
    }
    return blank && text(i).empty() ? *blank : requireNumber(text(i));
}

std::int64_t AbaqusRow::whole(std::size_t i, std::optional<std::int64_t> blank) const {
    return blank && text(i).empty() ? *blank : requireWhole(text(i));
}

std::string AbaqusKeyword::operator[](const std::string& parameter) const {
    const auto found = parameters.find(parameter);
    return found == parameters.end() ? "" : found->second;
}

void AbaqusKeyword::forEachRow(const std::function<void(const AbaqusRow&)>& take) const {
    for (const DeckLine* row : rows) {
        atCurrent([&] { return row->place(); }, [&] { take(AbaqusRow(*row)); });
    }
}

double AbaqusKeyword::fromRow(std::size_t index, const std::function<double(const AbaqusRow&)>& read) const {
    const DeckLine row = index < rows.size() ? *rows[index] : DeckLine{"", line->file, line->number};
    return at(row.place(), [&] { return read(AbaqusRow(row)); });
}

void AbaqusKeyword::fail(const std::string& cause) const {
    throw InputError(line->place() + ": " + cause);
}

std::string abaqusName(std::string_view text) {
    std::string name = uppercase(text);
    std::erase_if(name, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"'; });
    return name;
}

std::optional<DeckText::Include> findAbaqusInclude(std::span<const std::string_view> lines) {
    if (!isKeyword(lines[0])) {
        return std::nullopt;
    }
    for (const std::string_view part : split(lines[0], ",", false)) {
        if (abaqusName(part).starts_with("INPUT=")) {
            return DeckText::Include{std::string(trimmed(part.substr(part.find('=') + 1), " \t\"'")),
                                     abaqusName(lines[0]).starts_with("*INCLUDE") ? 1U : 0U};
        }
    }
    return std::nullopt;
}

std::vector<AbaqusKeyword> parseAbaqusKeywords(const DeckText& text) {
    std::vector<AbaqusKeyword> keywords;
    bool goesOn = false;
    for (const DeckLine& line : text.lines()) {
        if (isRemark(line.text)) {
            continue;
        }
        const bool begins = isKeyword(line.text);
        if (!begins && (!goesOn || line.text.find('=') == std::string_view::npos)) {
            goesOn = false;
            if (!keywords.empty()) {
                keywords.back().rows.push_back(&line);
            }
            continue;
        }
        const AbaqusRow row(line);
        if (begins) {
            keywords.push_back({.name = abaqusName(row.text(0)).substr(1), .line = &line});
        }
        for (std::size_t i = begins ? 1 : 0; i < row.cells.size(); ++i) {
            const std::string part = abaqusName(row.cells[i]);
            const std::size_t equals = part.find('=');
            keywords.back().parameters[part.substr(0, equals)] =
                equals == std::string::npos ? "" : part.substr(equals + 1);
        }
        goesOn = row.goesOn;
    }
    return keywords;
}

}  // namespace sway
