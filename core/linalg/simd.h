#pragma once

namespace sway {

/// Holds four doubles, on which the compiler works at once with whatever instructions the processor has.
using Quad [[gnu::vector_size(32)]] = double;

#ifdef __x86_64__
inline bool hasAvx2() {
    return __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("fma") != 0;
}

template <class Kernel>
[[gnu::target("avx2,fma"), gnu::flatten]] auto runWithAvx2(const Kernel& kernel) {
    return kernel();
}
#endif

/// Calls `kernel`, with all that it calls compiled a second time for AVX2. So the program is fast on a recent
/// x86-64 processor, and still runs on any.
template <class Kernel>
auto runVectorised(const Kernel& kernel) {
#ifdef __x86_64__
    if (hasAvx2()) {
        return runWithAvx2(kernel);
    }
#endif
    return kernel();
}

}  // namespace sway
