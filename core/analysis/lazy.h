#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace sway {

/// A result that the first thread to ask for it computes. If that throws, the next one tries again.
template <class Value>
class Lazy {
public:
    const Value& get(const auto& compute) {
        const std::scoped_lock lock(mutex_);
        if (!value_) {
            ready_ = &value_.emplace(compute());
        }
        return *ready_;
    }

    /// It never waits, and is null until the result is there.
    [[nodiscard]] const Value* ifReady() const { return ready_; }

private:
    std::mutex mutex_;
    std::optional<Value> value_;
    std::atomic<const Value*> ready_ = nullptr;
};

}  // namespace sway
