#pragma once

#include "core/io/models/nastran_cards.h"

namespace sway {

/// What a bar needs of a property.
struct NastranSection {
    std::int64_t material = 0;
    double area = 0;
    double extraMass = 0;  ///< per length
};

/// Of a CONROD, PROD, PTUBE, PBAR(L) or PBEAM(L). The fields for bending and torsion are declared harmless;
/// a taper is left unread. Throws InputError.
NastranSection nastranSectionOf(const NastranCard& card);

}  // namespace sway
