#pragma once

#include "ui/export/export.h"
#include "ui/picture/picture_builder.h"

namespace sway {

/// Makes the pictures of an export's frames.
class ClipPictures {
public:
    ClipPictures(ExportTimeline& timeline, const ExportOptions& options,
                 PictureStyle::Background background = PictureStyle::Background::Graded);
    ~ClipPictures();

    /// Frames must be asked for in order.
    Picture at(std::int64_t frame);

private:
    class ProbeHistory;

    ExportTimeline* timeline_;
    double turntable_;
    Vec3 sway_;  ///< The loads move the structure along it, in picture space.
    PictureBuilder builder_;
    std::unique_ptr<ProbeHistory> history_;
};

/// The writer of a format with one picture to a file. It calls `save` for one frame, or for each of a
/// sequence.
void writeImages(const ExportTask& task,
                 const std::function<void(const Picture&, const std::filesystem::path&)>& save);

}  // namespace sway
