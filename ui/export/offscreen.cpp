#include "ui/export/offscreen.h"

#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QCoreApplication>
#include <QProcess>
#include <stdexcept>

namespace sway {

OffscreenWindow::OffscreenWindow(int width, int height) {
    window_->SetOffScreenRendering(1);
    window_->SetMultiSamples(4);
    window_->SetSize(width, height);
}

OffscreenWindow::~OffscreenWindow() = default;

std::span<const unsigned char> OffscreenWindow::pixels() {
    window_->GetRGBACharPixelData(0, 0, window_->GetSize()[0] - 1, window_->GetSize()[1] - 1, /*front=*/1,
                                  pixels_);
    return {pixels_->GetPointer(0), static_cast<std::size_t>(pixels_->GetNumberOfValues())};
}

std::string probeOffscreenGraphics() {
    OffscreenWindow offscreen(16, 16);
    const vtkNew<vtkRenderer> renderer;
    renderer->SetBackground(1, 0, 0);
    offscreen.window().AddRenderer(renderer);
    offscreen.window().Render();
    if (offscreen.pixels().empty() || offscreen.pixels().front() != 255) {
        throw std::runtime_error("the OpenGL driver drew nothing.");
    }
    const QString report = offscreen.window().ReportCapabilities();
    return report.section("OpenGL renderer string:", 1).section('\n', 0, 0).trimmed().toStdString();
}

std::string requireOffscreenGraphics() {
    QProcess probe;
    probe.start(QCoreApplication::applicationFilePath(), {graphicsProbeArgument});
    if (!probe.waitForFinished(60'000) || probe.exitStatus() != QProcess::NormalExit ||
        probe.exitCode() != 0) {
        throw std::runtime_error(
            "no OpenGL driver was found to draw the frames with. Install your graphics driver, or Mesa's "
            "software "
            "one (on Debian or Ubuntu: sudo apt-get install libegl-mesa0 libgl1-mesa-dri).");
    }
    return probe.readAllStandardOutput().trimmed().toStdString();
}

}  // namespace sway
