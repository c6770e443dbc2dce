#include "core/linalg/threads.h"

extern "C" void openblas_set_num_threads(int count);  // NOLINT(readability-identifier-naming)

namespace sway {

void useSingleThreadedBlas() {
    openblas_set_num_threads(1);
}

}  // namespace sway
