#pragma once

#include "core/assembly/system.h"

namespace sway {

/// Carries a displacement over to another assembly of the same nodes, whose members may be of other kinds or
/// be divided otherwise. A member that was no beam before takes the static curve between its ends.
Vector remeshed(const Vector& displacements, const Assembly& from, const Assembly& to);

/// The same for a system that may have other nodes. Those with the same number keep their motion, and the
/// rest take the motion that strains the members least.
Vector remeshed(const Vector& displacements, const Assembly& from, const System& to);

/// Extends the translations of the user's nodes, such as a file holds, by the other rows of `whole`.
Vector withOtherRowsOf(const Vector& translations, Vector whole);

}  // namespace sway
