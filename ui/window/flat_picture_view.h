#pragma once

#include <QWidget>

#include "ui/picture/picture.h"

namespace sway {

/// Shows a picture without OpenGL, pixel for pixel. It is hidden while it has none.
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
