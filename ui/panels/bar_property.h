#pragma once

#include "core/model/defaults.h"
#include "ui/panels/fields.h"

namespace sway {

/// A number that every bar has, and the field that edits it.
struct BarProperty {
    const char* text;
    Quantity quantity;
    std::optional<PerBar> Material::* given;
    PerBar MaterialInUse::* inUse;
    Range range;
    NumberField* field = nullptr;
};

}  // namespace sway
