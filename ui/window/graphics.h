#pragma once

#include <string>

namespace sway {

struct GraphicsDriver {
    std::string name;
    bool software = true;  ///< the processor draws, so costly effects are left off
};

/// Call before the QApplication exists. Throws with advice if there is no display, and arranges for Qt to
/// give advice and exit, instead of aborting, if it cannot use the one there is.
void prepareGraphics();

/// Call once the QApplication exists. Throws with advice if there is no usable OpenGL driver.
GraphicsDriver requireWindowGraphics();

}  // namespace sway
