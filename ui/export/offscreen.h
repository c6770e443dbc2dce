#pragma once

#include <vtkNew.h>

#include <span>
#include <string>

class vtkRenderWindow;
class vtkUnsignedCharArray;

namespace sway {

/// A render window that needs no display. VTK crashes when it finds no OpenGL driver, so call
/// requireOffscreenGraphics() before making one.
class OffscreenWindow {
public:
    OffscreenWindow(int width, int height);
    ~OffscreenWindow();
    OffscreenWindow(const OffscreenWindow&) = delete;
    OffscreenWindow& operator=(const OffscreenWindow&) = delete;

    [[nodiscard]] vtkRenderWindow& window() { return *window_; }
    /// The last rendering as RGBA bytes, from the bottom row up.
    [[nodiscard]] std::span<const unsigned char> pixels();

private:
    vtkNew<vtkRenderWindow> window_;
    vtkNew<vtkUnsignedCharArray> pixels_;
};

/// Renders once and returns the driver's name. May crash: it is meant for a child process.
std::string probeOffscreenGraphics();

/// The argument with which this program runs probeOffscreenGraphics() and nothing else.
constexpr const char* graphicsProbeArgument = "--probe-graphics";

/// Runs the probe in a child process and returns the driver's name. Throws with advice if there is none.
/// Needs a QCoreApplication.
std::string requireOffscreenGraphics();

}  // namespace sway
