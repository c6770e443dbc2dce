#pragma once

namespace sway {

/// Under a limit on the address space (ulimit -v), takes now the buffers that OpenBLAS would take later,
/// since it ends the program if it cannot have them. Throws SolveError if there is no room.
void reserveBlasBuffers();

}  // namespace sway
