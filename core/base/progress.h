#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <utility>

#include "core/base/errors.h"

namespace sway {

/// Lets a long computation tell its caller how far it is, and learn that it should stop.
struct Progress {
    std::stop_token stop;
    std::function<void(const std::string& activity, double fraction)> listener;

    /// `fraction` is in [0, 1], or negative when unknown. Throws Cancelled once a stop is requested.
    void report(const std::string& activity, double fraction = -1) const {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        if (listener) {
            listener(activity, fraction);
        }
    }
};

/// One nonlinear step can take seconds, and lies too deep to be handed a Progress. While a scope lives, such
/// work on its thread reports to `progress`, and so can be stopped.
class ProgressScope {
public:
    explicit ProgressScope(const Progress* progress) : outer_(std::exchange(innermost(), progress)) {}
    ~ProgressScope() { innermost() = outer_; }
    ProgressScope(const ProgressScope&) = delete;
    ProgressScope& operator=(const ProgressScope&) = delete;

    /// It is null outside any scope.
    static const Progress* current() { return innermost(); }

    static void report(const std::string& activity, double fraction = -1) {
        if (current() != nullptr) {
            current()->report(activity, fraction);
        }
    }

private:
    static const Progress*& innermost() {
        thread_local const Progress* progress = nullptr;
        return progress;
    }

    const Progress* outer_;
};

}  // namespace sway
