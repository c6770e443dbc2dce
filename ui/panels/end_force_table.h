#pragma once

#include <QWidget>
#include <array>

#include "core/model/member.h"
#include "core/model/scene.h"

class QLabel;

namespace sway {

struct Display;

/// The forces on the cuts at the two ends of a beam, in its own axes.
class EndForceTable : public QWidget {
public:
    EndForceTable();

    /// A force below `rounding` is written as 0.
    void setForces(const Scene& scene, const Display& display, int member,
                   const std::array<SectionForces, 2>& ends, double rounding);

private:
    using Row = std::array<QLabel*, 3>;  ///< It has a name, and a value for each end.

    Row heading_{};
    std::array<Row, 6> rows_{};  ///< They are in the order of Motions.
};

}  // namespace sway
