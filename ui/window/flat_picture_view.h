#pragma once

#include <QWidget>

#include "ui/picture/picture.h"

namespace sway {

/// Shows the triangles of a picture's overlay, and its level text, pixel for pixel. It is hidden while it has
/// no picture.
class FlatPictureView : public QWidget {
public:
    FlatPictureView() { hide(); }

    void setPicture(const std::optional<Picture>& picture);
    [[nodiscard]] const Picture& picture() const { return picture_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Picture picture_;
};

}  // namespace sway
