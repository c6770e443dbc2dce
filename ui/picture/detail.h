#pragma once

#include <vector>

namespace sway {

/// How much of the picture is drawn.
struct Detail {
    bool smooth = true;  ///< It is anti-aliased, and has a shadow.
    double share = 1;    ///< of the bars

    bool operator==(const Detail&) const = default;
};

/// Chooses the detail of a moving picture from the time that its frames take. A GPU always gets all of it.
class DetailGovernor {
public:
    DetailGovernor(bool software, int barCount);

    [[nodiscard]] const Detail& detail() const { return detail_; }

    /// Takes the time of a frame that was drawn at detail().
    void noteFrame(double seconds);

private:
    bool software_;
    double leastShare_;
    Detail detail_;
    std::vector<double> times_;
};

}  // namespace sway
