#include "ui/window/flat_picture_view.h"

#include <QPainter>
#include <QtMath>

#include "ui/painting/picture_painter.h"
#include "ui/painting/vector_file.h"

namespace sway {

void FlatPictureView::setPicture(const std::optional<Picture>& picture) {
    if (picture) {
        picture_ = *picture;
        picture_.isTransparent = true;
        setFixedHeight(qCeil(picture_.projection.height / devicePixelRatioF()));
        update();
    }
    setVisible(picture.has_value());
}

void FlatPictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
    painter.setFont(printFont());
    paintPicture(painter, picture_);
}

}  // namespace sway
