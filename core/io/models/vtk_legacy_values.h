#pragma once

#include <cstdint>
#include <vector>

#include "core/io/models/byte_cursor.h"

namespace sway {

/// Reads what follows the keywords of a legacy VTK file. Memory grows with what the file holds, never with
/// what it declares.
class LegacyVtkValues : public ByteCursor {
public:
    explicit LegacyVtkValues(std::string_view bytes);

    /// In lower case.
    std::string keyword();
    void expect(std::string_view wanted);

    /// With its %20 and the like decoded.
    std::string name();
    std::int64_t count();

    /// Each reads the values of an array from the end of its heading, and passes its METADATA.
    std::vector<double> numbers(std::string_view type, std::int64_t items, std::int64_t components = 1);
    std::vector<std::string> strings(std::string_view type, std::int64_t items, std::int64_t components = 1);

    static bool holdsStrings(std::string_view type);

private:
    std::string_view requiredWord();
    double numberFromText();
    std::string_view packedString();
    void skipMetadata(std::int64_t components);
};

}  // namespace sway
