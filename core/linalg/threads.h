#pragma once

namespace sway {

/// Keeps BLAS on the calling thread. Its own threads spin, and beside a busy renderer they make a
/// factorisation several times slower. Call once, at the start.
void useSingleThreadedBlas();

}  // namespace sway
