#pragma once

#include <functional>

#include "ui/export/video.h"

class QString;
class QWidget;

namespace sway {

/// Asks for a video's file, size, rate and length. It returns at once, and calls `onAccept` later.
void askForVideo(QWidget* parent, const QString& suggestedFile,
                 const std::function<void(const VideoOptions& options, const QString& file)>& onAccept);

}  // namespace sway
